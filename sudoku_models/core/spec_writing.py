"""The spec keys that make a given grid."""

from typing import Any

from .cells import RegionMap
from .filling import Filling
from .grid import Grid, Layer, default_box
from .spec import LayerSpec


def grid_keys(grid: Grid) -> dict[str, Any]:
    """The keys that make this grid, without those that have their default values."""
    keys = _shape_keys(grid)
    plain_digits = tuple(range(1, max(grid.rows, grid.columns) + 1))
    sized_by_regions = not grid.lines and isinstance(grid.layout, RegionMap)
    if grid.digits == plain_digits and not grid.subgrids and not sized_by_regions:
        del keys["digits"]
    if grid.layout == default_box(grid.rows, grid.columns) and not grid.subgrids:
        keys.pop("box", None)
    if keys["regions"] == "boxes":
        del keys["regions"]
    if grid.lines:
        del keys["lines"]
    optional = {
        "subgrids": [str(corner) for corner in grid.subgrids],
        "holes": [str(cell) for cell in sorted(grid.holes)],
        "worths": list(grid.worths or ()),
        "multipliers": grid.multipliers,
        "layers": {layer.name: _layer_keys(layer, grid) for layer in grid.layers},
    }
    return keys | {key: value for key, value in optional.items() if value}


def _shape_keys(grid: Grid) -> dict[str, Any]:
    keys: dict[str, Any] = {
        "size": grid.rows if grid.rows == grid.columns else [grid.rows, grid.columns],
        "digits": list(grid.digits),
    }
    if isinstance(grid.layout, tuple):
        keys |= {"regions": "boxes", "box": list(grid.layout)}
    else:
        keys["regions"] = grid.layout.to_spec() if grid.layout else "none"
    return keys | {"lines": grid.one_way or grid.lines}


def _layer_keys(layer: Layer, under: Grid) -> dict[str, Any]:
    keys = _shape_keys(layer.grid) | {"counts": layer.counts, "look": layer.look}
    if layer.lies_on(under):
        del keys["size"]
    if layer.givens or "size" in keys:
        keys["givens"] = Filling(layer.grid, dict(layer.givens)).to_spec()
    usual = {key: field.default for key, field in LayerSpec.model_fields.items()}
    usual["digits"] = list(under.digits)
    return {key: value for key, value in keys.items() if value != usual[key]}
