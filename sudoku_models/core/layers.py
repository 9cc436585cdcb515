"""How a puzzle's layers are drawn."""

from collections.abc import Iterator, Mapping

from .cells import SYMBOLS, Cell
from .filling import Filling
from .grid import Layer
from .marks import Area, Caption, Label, Mark, Shape

_CORNERS = ((0.32, 0.32), (-0.32, 0.32), (0.32, -0.32), (-0.32, -0.32))


def layer_marks(digits: Filling) -> Iterator[Mark]:
    """The marks of a solution's layers, or of the layers' givens where it has none."""
    grid, corners = digits.grid, list(_CORNERS)
    for layer in grid.layers:
        values = digits.layers.get(layer.name) or dict(layer.givens)
        if not values:
            continue
        if not layer.lies_on(grid) or (layer.look == "digits" and not corners):
            yield Caption(f"{layer.name}: {Filling(layer.grid, dict(values.items()))}")
        elif layer.look == "digits":
            yield from _small_digits(values, *corners.pop(0))
        else:
            yield from _drawn(layer, values)


def _small_digits(values: Mapping[Cell, int], down: float, right: float) -> Iterator[Mark]:
    for cell, value in values.items():
        yield Label((cell.row + down, cell.column + right), SYMBOLS[value], 0.28)


def _drawn(layer: Layer, values: Mapping[Cell, int]) -> Iterator[Mark]:
    is_complete = len(values) == len(layer.grid.cells)
    plain = layer.grid.digits[0]
    marked = tuple(cell for cell, value in values.items() if value != plain)
    if layer.look == "regions":
        for label in sorted(set(values.values())):
            cells = tuple(cell for cell, value in values.items() if value == label)
            yield Area(cells, bordered=is_complete)
    elif not is_complete:  # a given plain cell has to differ from an undecided one
        for cell, value in values.items():
            yield Shape(cell, width=0.8, fill="paper" if value == plain else "grey")
    elif layer.look == "circles":
        yield from (Shape(cell, width=0.8, fill=None, border="red") for cell in marked)
    elif marked:
        yield Area(marked, colour="grey")
