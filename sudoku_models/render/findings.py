"""What logic has found of a puzzle's layers so far, cell by cell."""

from collections.abc import Iterator

from ..core.cells import SYMBOLS, Cell
from ..core.grid import Grid, Layer
from .card import KeyEntry
from .geometry import Plane
from .palette import TINTS, TONES
from .scene import INK, MUTED, XY, Box, Font, Item, Pen, Text

_PLAIN, _MARKED = Pen(TONES["green"].strong, opacity=0.16), Pen(INK, opacity=0.25)


def found(plane: Plane, name: str, cell: Cell, value: int) -> Iterator[Item]:
    """A wash over the cell, or a small digit in its corner, or both for a region."""
    layer = plane.grid.layer(name)
    if layer.lies_on(plane.grid) and (cell, value) not in layer.givens:
        yield from _sign(layer, value, plane.at(cell), plane.side)


def _sign(layer: Layer, value: int, centre: XY, side: float) -> Iterator[Item]:
    rank = layer.grid.digits.index(value)
    if layer.look in ("shading", "circles"):
        yield Box(centre, side, side, 0, _MARKED if rank else _PLAIN)
        return
    if layer.look == "regions":
        yield Box(centre, side, side, 0, Pen(TINTS[rank % len(TINTS)].strong, opacity=0.2))
    corner = (centre[0] + max(side / 2 - 7, 0), centre[1] + max(side / 2 - 8, 0))
    yield Text(corner, SYMBOLS[value], Font(12, MUTED, bold=True))


def key(grid: Grid) -> Iterator[KeyEntry]:
    for layer in grid.layers:
        if not layer.lies_on(grid):
            continue
        plain, *others = layer.grid.digits
        meanings = {plain: f"{layer.name}, in a corner"}
        if layer.look in ("shading", "circles"):
            meanings = {value: f"{layer.name} is {value}" for value in (plain, *others[:1])}
        for value, meaning in meanings.items():
            yield KeyEntry(tuple(_sign(layer, value, (2, 0), 16)), meaning)
