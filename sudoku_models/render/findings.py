"""What is known of a puzzle's layers and totals: shading, small digits, walls and links."""

from collections.abc import Iterator, Mapping
from math import dist

from ..core.cells import SYMBOLS, LayerCell
from ..core.grid import Layer
from ..core.known import Join, Subject
from ..core.marks import middle
from ..core.wording import listed
from .card import KeyEntry
from .geometry import Plane
from .layout import Contents
from .palette import TINTS, TONES
from .scene import INK, MUTED, XY, Box, Font, Item, Pen, Text

_PLAIN, _MARKED = Pen(TONES["green"].strong, opacity=0.16), Pen(INK, opacity=0.25)


def signs(plane: Plane, known: Mapping[Subject, int], colour: str = "") -> Iterator[Item]:
    """A `colour` makes them stand out from what was known before."""
    for subject, value in known.items():
        if isinstance(subject, Join):
            one, other = (plane.at(cell[:2]) for cell in subject)
            if dist(one, other) == plane.side:
                yield _border(middle([one, other]), plane.side, value, one[1] == other[1], colour)
            elif colour:
                yield from (_frame(end, plane.side, colour) for end in (one, other))
        elif isinstance(subject, LayerCell):
            layer, centre = plane.grid.layer(subject.layer), plane.at(subject[:2])
            if layer.lies_on(plane.grid):
                yield from _value(layer, value, centre, plane.side)
                if colour and layer.look != "regions":
                    yield _frame(centre, plane.side, colour)


def _border(centre: XY, side: float, joined: int, in_a_row: bool, colour: str) -> Box:
    """A wall runs along the edge between two cells, and a link is a short bar across it."""
    across, along = (14, 6) if joined else (4, side + 4)
    if colour:
        across, along = across + 3, along + 3
    width, height = (across, along) if in_a_row else (along, across)
    return Box(centre, width, height, 2, Pen(colour or (TONES["blue"].strong if joined else INK)))


def _frame(centre: XY, side: float, colour: str) -> Box:
    return Box(centre, side - 6, side - 6, 3, Pen(None, colour, 2.5))


def _value(layer: Layer, value: int, centre: XY, side: float) -> Iterator[Item]:
    """A wash over the cell, or a small digit in its corner, or both for a region."""
    rank = layer.grid.digits.index(value)
    if layer.look in ("shading", "circles"):
        yield Box(centre, side, side, 0, _MARKED if rank else _PLAIN)
        return
    if layer.look == "regions":
        yield Box(centre, side, side, 0, Pen(TINTS[rank % len(TINTS)].strong, opacity=0.2))
    corner = (centre[0] + max(side / 2 - 7, 0), centre[1] + max(side / 2 - 8, 0))
    yield Text(corner, SYMBOLS[value], Font(12, MUTED, bold=True))


def key(written: Contents, known: Mapping[Subject, int]) -> Iterator[KeyEntry]:
    """An entry for each kind of sign that `known` brings."""
    grid, entries = written.puzzle.grid, dict[str, tuple[Item, ...]]()
    for subject, value in known.items():
        if isinstance(subject, Join):
            sample = _border((2, 0), 14, value, True, "")
            entries["link: one region" if value else "wall"] = (sample,)
        elif isinstance(subject, LayerCell) and (layer := grid.layer(subject.layer)).lies_on(grid):
            is_wash = layer.look in ("shading", "circles")
            meaning = f"{layer.name} is {value}" if is_wash else f"{layer.name}, in a corner"
            if layer.look == "shading" and layer.grid.digits == (0, 1):
                meaning = "shaded" if value else "not shaded"
            entries[meaning] = tuple(_value(layer, value, (2, 0), 16))
    return (KeyEntry(entries[meaning], meaning) for meaning in sorted(entries))


def totals(written: Contents) -> list[str]:
    """A line for the named unknowns that are decided, if there are any."""
    found = [f"{name} = {value}" for name, value in written.known.items() if isinstance(name, str)]
    return [f"Found so far: {listed(found)}."] if found else []
