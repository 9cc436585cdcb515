"""SudokuPad's lines, arrows and shapes, placed on the grid's cells."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby, pairwise, product
from math import ceil, floor
from typing import Any

from ....core.cells import Cell
from ....core.errors import InputError, located
from ....core.limits import MAX_RULES, MAX_SIDE
from ...json_values import as_list, as_table, as_text

Point = tuple[float, float]
"""A row and a column, with a cell's centre at its own whole numbers."""

_NEAR = 0.12


@dataclass(eq=False)
class Stroke:
    """A line or an arrow."""

    points: list[Point]
    look: str
    """Its colour and thickness, which strokes of one meaning share."""

    @property
    def cells(self) -> list[Cell]:
        """The cells passed through. A straight stretch may skip the centres on its way."""
        corners = [Cell(round(row), round(column)) for row, column in self.points]
        path = corners[:1]
        for start, end in pairwise(corners):
            down, right = end.row - start.row, end.column - start.column
            length = max(abs(down), abs(right))
            if length and down % length == 0 == right % length:
                steps = range(1, length + 1)
                path += [start.shifted(down // length * n, right // length * n) for n in steps]
            else:
                path.append(end)
        return [cell for cell, _ in groupby(path)]


@dataclass(eq=False)
class Shape:
    """A disc or a rectangle, perhaps with text."""

    centre: Point
    size: Point
    rounded: bool
    fill: str
    text: str

    @property
    def cells(self) -> list[Cell]:
        """The cell that it is in, the two of an edge, or the four of a corner."""
        spans = (
            {round(at)} if abs(at - round(at)) < 0.5 - _NEAR else {floor(at), ceil(at)}
            for at in self.centre
        )
        return sorted(Cell(*position) for position in product(*spans))

    @property
    def covered(self) -> list[Cell]:
        """The cells whose centres lie under it."""
        spans = (
            range(ceil(at - extent / 2), floor(at + extent / 2) + 1)
            for at, extent in zip(self.centre, self.size, strict=True)
        )
        return [Cell(*position) for position in product(*spans)]

    @property
    def is_dark(self) -> bool:
        return self.fill in ("black", "#000", "#000f") or self.fill.startswith("#000000")


class Drawings:
    """All that is drawn. Whatever is given a meaning goes into `used`."""

    def __init__(self, data: dict[str, Any], origin: tuple[int, int]) -> None:
        self._origin = origin
        found: dict[str, list[Any]] = {}
        for key in ("lines", "arrows", "overlays", "underlays"):
            with located(key):
                items = as_list(data.get(key))
                if len(items) > MAX_RULES:
                    raise InputError(f"{len(items):,} is past the limit of {MAX_RULES:,}")
                read = self._stroke if key in ("lines", "arrows") else self._shape
                found[key] = [read(as_table(item)) for item in items]
        self.lines: list[Stroke] = found["lines"]
        self.arrows: list[Stroke] = found["arrows"]
        self.shapes: list[Shape] = found["overlays"] + found["underlays"]
        self.used: set[Stroke | Shape] = set()

    def left(self) -> Counter[str]:
        """How many drawings of each kind have no meaning yet."""
        kinds: dict[str, list[Any]]
        kinds = {"line": self.lines, "arrow": self.arrows, "shape": self.shapes}
        return Counter({kind: len(set(items) - self.used) for kind, items in kinds.items()})

    def marked_edges(self) -> list[list[Cell]]:
        """The pairs of cells with an unexplained mark between them."""
        return [s.cells for s in self.shapes if s not in self.used and len(s.cells) == 2]

    def _point(self, written: object) -> Point:
        pair = as_list(written)
        if len(pair) != 2:
            raise InputError("a position needs a row and a column")
        row, column = map(_length, pair)
        return row + 0.5 - self._origin[0], column + 0.5 - self._origin[1]

    def _stroke(self, keys: dict[str, Any]) -> Stroke:
        points = list(map(self._point, as_list(keys.get("wayPoints"))))
        return Stroke(points, f"{keys.get('color')} {keys.get('thickness')}")

    def _shape(self, keys: dict[str, Any]) -> Shape:
        return Shape(
            self._point(keys.get("center")),
            (_length(keys.get("height", 0)), _length(keys.get("width", 0))),
            bool(keys.get("rounded")),
            as_text(keys.get("backgroundColor")).lower(),
            as_text(keys.get("text")),
        )


def _length(value: Any) -> float:
    """A distance in cells. One that is far off the board, or no number, is put just off it."""
    far = 3 * MAX_SIDE
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        return -far
    return number if abs(number) < far else -far
