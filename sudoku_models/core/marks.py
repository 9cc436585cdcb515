"""Neutral shapes with which a rule asks to be drawn.

A point is `(row, column)` in cell units. A cell's centre is the cell itself, an edge lies at a
half, and row or column 0 is just outside the grid.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from .cells import Cell

Point = tuple[float, float]
Colour = Literal[
    "ink", "paper", "grey", "red", "orange", "yellow", "green", "teal", "blue", "purple", "pink"
]
"""`ink` and `paper` are the colours of the digits and of the cells."""


def middle(cells: Sequence[Point]) -> Point:
    """The point at the centre of some cells: the edge between two, the corner among four."""
    return sum(row for row, _ in cells) / len(cells), sum(col for _, col in cells) / len(cells)


@dataclass(frozen=True)
class Outline:
    """A dashed line just inside a group of cells, with a small label in its first corner."""

    cells: tuple[Cell, ...]
    label: str = ""


@dataclass(frozen=True)
class Area:
    """A tinted group of cells. With no `colour`, it gets one that its neighbours lack."""

    cells: tuple[Cell, ...]
    label: str = ""
    colour: Colour | None = None
    bordered: bool = False
    """Whether it has a thick border, like a box."""


@dataclass(frozen=True)
class Line:
    """A line through points. `width` is in cells."""

    points: tuple[Point, ...]
    colour: Colour = "grey"
    width: float = 0.2
    dashed: bool = False
    arrowhead: bool = False


@dataclass(frozen=True)
class Shape:
    """A dot, bulb or pill, perhaps with text inside. Sizes are in cells."""

    centre: Point
    form: Literal["round", "square", "diamond"] = "round"
    width: float = 0.75
    height: float | None = None
    """The width, unless given."""
    fill: Colour | None = "paper"
    border: Colour | None = "ink"
    text: str = ""


@dataclass(frozen=True)
class Label:
    """Text centred on a point. `size` is in cells."""

    centre: Point
    text: str
    size: float = 0.4


@dataclass(frozen=True)
class RunTotal:
    """A total in a solid cell that is split by a diagonal, as in Kakuro."""

    cell: Cell
    """The hole before the run, or a place in row or column 0."""
    direction: Literal["across", "down"]
    text: str


@dataclass(frozen=True)
class Caption:
    """Words under the grid, for a rule that has no place on it."""

    text: str


Mark = Outline | Area | Line | Shape | Label | RunTotal | Caption
