"""SudokuPad's lines, arrows and shapes, placed on the grid's cells."""

from itertools import pairwise, product
from math import ceil, floor
from typing import Any

from ....core.cells import Cell
from ....core.errors import InputError
from ....core.limits import MAX_SIDE
from ...json_values import as_list, as_text
from ..setters import Keys

_NEAR = 0.12


class Stroke:
    """A line or an arrow."""

    def __init__(self, keys: Keys, origin: Cell) -> None:
        self.points = [_point(each, origin) for each in as_list(keys.get("wayPoints"))]
        self.look = f"{keys.get('color')} {keys.get('thickness')}"
        """What the strokes of one meaning share."""
        corners = [Cell(round(row), round(column)) for row, column in self.points]
        self.cells = corners[:1]
        """The cells passed through. A straight stretch may skip the centres on its way."""
        for start, end in pairwise(corners):
            down, right = end.row - start.row, end.column - start.column
            length = max(abs(down), abs(right))
            is_straight = not down or not right or abs(down) == abs(right)
            for n in range(1 if is_straight else length, length + 1):
                self.cells.append(start.shifted(down * n // length, right * n // length))


class Shape:
    """A disc or a rectangle, perhaps with text."""

    def __init__(self, keys: Keys, origin: Cell) -> None:
        self.centre = _point(keys.get("center"), origin)
        self.size = [_length(keys.get(key, 0)) for key in ("height", "width")]
        self.is_round = bool(keys.get("rounded"))
        fill = as_text(keys.get("backgroundColor")).lower()
        self.is_dark = fill[:7] in ("black", "#000", "#000f", "#000000")
        self.text = as_text(keys.get("text"))
        self.cells = self.covered(0.5 + _NEAR, 0.5 + _NEAR)
        """The cell that it is in, the two of an edge, or the four of a corner."""

    def covered(self, *reach: float) -> list[Cell]:
        """The cells whose centres lie within so many rows and columns of its own."""
        extents = zip(self.centre, reach, strict=True)
        spans = (range(ceil(at - half), floor(at + half) + 1) for at, half in extents)
        return [Cell(*position) for position in product(*spans)]


def _point(written: object, origin: Cell) -> tuple[float, float]:
    """A row and a column, with a cell's centre at its own whole numbers."""
    if len(pair := as_list(written)) != 2:
        raise InputError("a position needs a row and a column")
    return _length(pair[0]) + 0.5 - origin.row, _length(pair[1]) + 0.5 - origin.column


def _length(value: Any) -> float:
    """A distance in cells. One that is far off the board, or no number, is put just off it."""
    far = 3 * MAX_SIDE
    try:
        return float(value) if abs(float(value)) < far else -far
    except (TypeError, ValueError, OverflowError):
        return -far
