"""What text and pictures alike need to know of a puzzle: its marks, its words, its pencil marks."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil, sqrt

from ..core.cells import SYMBOLS, Cell, Region
from ..core.grid import Grid
from ..core.marks import Area, Mark
from ..core.puzzle import Puzzle
from ..logic.step import Position
from .lettering import printable


def marks_of(puzzle: Puzzle) -> list[Mark]:
    """The marks of every rule, each once."""
    return list(dict.fromkeys(mark for rule in puzzle.rules for mark in rule.marks(puzzle.grid)))


def digit_words(puzzle: Puzzle) -> dict[int, str]:
    """How each digit is written: as its label if it has one."""
    digits = puzzle.grid.digits
    labels = puzzle.labels.digits if puzzle.labels else ()
    return dict(zip(digits, map(printable, labels or [SYMBOLS[d] for d in digits]), strict=True))


def named_regions(puzzle: Puzzle, marks: Sequence[Mark]) -> list[Region]:
    """The regions that `labels.regions` names: the grid's own, or else the rules' areas."""
    regions = [cells for _, cells in puzzle.grid.regions]
    regions = regions or [mark.cells for mark in marks if isinstance(mark, Area)]
    names = puzzle.labels.regions if puzzle.labels else ()
    return list(map(Region, map(printable, names), regions))


def roster_lines(puzzle: Puzzle, digits: Mapping[Cell, int]) -> Iterator[tuple[str, str]]:
    """Each named region, with its members and, once it is full, their sum."""
    words = digit_words(puzzle)
    for name, cells in named_regions(puzzle, marks_of(puzzle)):
        members = ", ".join(words[digits[cell]] if cell in digits else "?" for cell in cells)
        if all(cell in digits for cell in cells):
            yield name, f"{members} (sum {sum(digits[cell] for cell in cells)})"
        else:
            yield name, members


def open_candidates(position: Position) -> dict[Cell, tuple[int, ...]]:
    """The pencil marks of the cells that have no digit yet."""
    placed = position.digits
    return {cell: left for cell, left in position.candidates.items() if cell not in placed}


def keypad(grid: Grid) -> tuple[int, int]:
    """The rows and columns in which a cell's pencil marks stand."""
    columns = ceil(sqrt(len(grid.digits)))
    return ceil(len(grid.digits) / columns), columns
