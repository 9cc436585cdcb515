"""A player's pencil marks: the digits still open in some cells."""

from collections.abc import Iterable, Mapping

from .cells import Cell, by_cell
from .errors import InputError, excerpt, located
from .filling import Symbols, read_digit
from .grid import Grid


def as_candidates(grid: Grid, value: object) -> dict[Cell, tuple[int, ...]]:
    """Read a mapping from cell to digits, or one group of digits a cell in reading order."""
    if isinstance(value, str):
        value = value.split()
    if isinstance(value, list | tuple):
        if not value:
            return {}
        if len(value) != len(grid.cells):
            raise InputError(f"found {len(value)} cells, but the {grid} has {len(grid.cells)}")
        value = dict(zip(grid.cells, value, strict=True))
    if not isinstance(value, Mapping):
        raise InputError(f"expected digits by cell, got {excerpt(value)}")
    with grid.naming.in_force():
        written_in = by_cell(value)
    marks = {}
    for cell, written in written_in.items():
        grid.require_own_cells([cell])
        with located(str(cell)):
            digits = [read_digit(grid, token) for token in _one_by_one(written, grid)]
        marks[cell] = tuple(sorted({digit for digit in digits if digit is not None}))
    return dict(sorted(marks.items()))


def _one_by_one(marks: object, grid: Grid) -> Iterable[object]:
    """A cell's marks are symbols run together, unless they are parted, or are one number."""
    if not isinstance(marks, Iterable):
        return [marks] if marks in grid.digits else map(Symbols, str(marks))
    if isinstance(marks, str) and grid.labels:
        parts = [part.strip() for part in marks.split(",")]
        if all(grid.naming.digit(part) is not None for part in parts):
            return parts
    if isinstance(marks, str) and len(words := marks.replace(",", " ").split()) > 1:
        return words
    return marks


def marks_beyond_sight(
    grid: Grid, digits: Mapping[Cell, int], left: Mapping[Cell, Iterable[int]]
) -> dict[Cell, list[int]]:
    """The digits `left` in open cells, where that says more than the digits in their groups do."""
    in_sight: dict[Cell, set[int]] = {cell: set() for cell in grid.cells}
    for _, cells in grid.groups:
        placed = [digits[cell] for cell in cells if cell in digits]
        for cell in cells:
            in_sight[cell].update(placed)
    marks = {}
    for cell in left.keys() - digits.keys():
        unseen = set(grid.digits) - in_sight[cell]
        if not unseen.issubset(left[cell]):
            marks[cell] = sorted(unseen.intersection(left[cell]))
    return marks
