"""What text and pictures alike need to know of a puzzle: its marks, its words, its pencil marks."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import ceil, sqrt
from typing import Any, NamedTuple, Self, get_args

from ..core.cells import SYMBOLS, Cell, Region, RegionMap, as_cell
from ..core.errors import InputError, excerpt, located, unknown_name
from ..core.filling import Filling
from ..core.grid import Grid, rectangle
from ..core.known import Subject
from ..core.labels import Labels
from ..core.layers import layer_marks
from ..core.marks import Area, Colour, Mark, RunTotal
from ..core.puzzle import Puzzle
from ..core.report import Report
from ..core.view import NO_BLAME, View
from ..core.wording import listed
from ..logic.step import Position, Step
from .lettering import printable
from .repeats import repeats

CELL_NAME = re.compile(r"\br(\d+)c(\d+)\b")


def marks_of(puzzle: Puzzle, digits: Mapping[Cell, int] | None = None) -> list[Mark]:
    """The marks of every rule, each once, and of the layers, as far as `digits` has filled them."""
    rules, shared = repeats(puzzle)
    marks = dict.fromkeys(shared)
    for rule in rules:
        with located(f"the marks of {rule.title}"):
            marks |= {_check_mark(mark, puzzle.grid): None for mark in rule.picture(puzzle.grid)}
    return [*marks, *layer_marks(digits if isinstance(digits, Filling) else puzzle.givens)]


def solid_cells(grid: Grid, marks: Iterable[Mark]) -> dict[Cell, tuple[str, str]]:
    """The holes, each with its totals down and across. A total outside brings its whole border."""
    totals = {(m.cell, m.direction): printable(m.text) for m in marks if isinstance(m, RunTotal)}
    top = min((1, *(cell.row for cell, _ in totals)))
    left = min((1, *(cell.column for cell, _ in totals)))
    frame = rectangle(Cell(top, left), grid.rows + 1 - top, grid.columns + 1 - left)
    return {
        cell: (totals.get((cell, "down"), ""), totals.get((cell, "across"), ""))
        for cell in frame
        if cell in grid.holes or 0 in cell
    }


def _check_mark(mark: object, grid: Grid) -> Mark:
    """A user's rule may give lists for tuples, numbers for words, or an unknown colour."""
    if not isinstance(mark, Mark):
        raise InputError(f"{excerpt(mark)} is not one of the shapes in sudoku_models.marks")
    changes: dict[str, Any] = {}
    for key, value in vars(mark).items():
        if key == "cells":
            changes[key] = tuple(map(as_cell, value))
            grid.require_cells(changes[key])
        elif key == "cell":
            changes[key] = as_cell(value)
        elif key == "points":
            changes[key] = tuple(map(tuple, value))
        elif key == "centre":
            changes[key] = tuple(value)
        elif key in ("label", "text"):
            changes[key] = str(value)
        elif key in ("colour", "fill", "border") and value not in (None, *get_args(Colour)):
            raise unknown_name("colour", value, get_args(Colour))
    return replace(mark, **changes)


def digit_words(puzzle: Puzzle) -> dict[int, str]:
    """How each digit is written: as its label if it has one."""
    return {digit: printable(puzzle.grid.symbol(digit)) for digit in puzzle.grid.digits}


def headings(puzzle: Puzzle, coordinates: bool) -> tuple[list[str], list[str]]:
    """What stands beside the rows and above the columns: their labels, or else their numbers."""
    grid, labels = puzzle.grid, puzzle.labels or Labels()
    rows, columns = list(map(printable, labels.rows)), list(map(printable, labels.columns))
    if coordinates:
        rows = rows or [f"r{number}" for number in range(1, grid.rows + 1)]
        columns = columns or [f"c{number}" for number in range(1, grid.columns + 1)]
    return rows, columns


def mark_legend(puzzle: Puzzle) -> list[str]:
    """Pencil marks have no room for labels, so a line says whose they are."""
    if not (puzzle.labels and puzzle.labels.digits):
        return []
    pairs = (f"{SYMBOLS[digit]} is {label}" for digit, label in digit_words(puzzle).items())
    return [f"In pencil marks, {listed(pairs)}."]


def lettered_regions(grid: Grid) -> tuple[Region, ...]:
    """The regions whose names a reader cannot work out: irregular ones, and a samurai's boxes."""
    return grid.regions if isinstance(grid.layout, RegionMap) or grid.subgrids else ()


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
        if all(cell in digits for cell in cells) and not puzzle.grid.multipliers:
            yield name, f"{members} (sum {sum(puzzle.grid.worth(digits[c]) for c in cells)})"
        else:
            yield name, members


class Contents(NamedTuple):
    """A puzzle or a position, as it is drawn."""

    puzzle: Puzzle
    digits: Mapping[Cell, int]
    marks: Mapping[Cell, tuple[int, ...]]
    """The pencil marks of the cells that have no digit yet."""
    known: Mapping[Subject, int]
    """What is decided of layers and totals."""

    @classmethod
    def of(cls, state: Puzzle | Position) -> Self:
        puzzle, placed = (state, {}) if isinstance(state, Puzzle) else (state.puzzle, state.digits)
        # Clues that clash are not all placed, but must all be seen.
        digits = {**placed, **puzzle.entries, **puzzle.givens}
        marks = {cell: left for cell, left in state.candidates.items() if cell not in digits}
        return cls(puzzle, digits, marks, _sole_values(state.known))

    @property
    def candidates(self) -> list[tuple[Cell, int]]:
        return [(cell, digit) for cell, digits in self.marks.items() for digit in digits]

    def findings_of(self, step: Step) -> dict[Subject, int]:
        """What a step, or a part of one, adds to `known`."""
        found = _sole_values(step.known).items()
        return {subject: value for subject, value in found if subject not in self.known}


def _sole_values(known: Mapping[Subject, Sequence[int]]) -> dict[Subject, int]:
    return {subject: values[0] for subject, values in known.items() if len(values) == 1}


def view_of(thing: object) -> View:
    """A report gives its own view. Anything else is shown as it is."""
    if isinstance(thing, View):
        return thing
    if isinstance(thing, Report):
        return thing.view()
    if isinstance(thing, Filling):
        return View("", Puzzle._on(thing.grid), (thing,))
    if isinstance(thing, Puzzle | Position):
        return View("", thing)
    return View(str(thing), thing if isinstance(thing, Step) else None)


def contents_of(subject: object) -> Contents | None:
    """None for the subject of a view that has no grid."""
    state = subject.position if isinstance(subject, Step) else subject
    return Contents.of(state) if isinstance(state, Puzzle | Position) else None


def needs_coordinates(view: View) -> bool:
    """Whether the words speak of places on the grid."""
    return view.blame != NO_BLAME or bool(CELL_NAME.search(view.words))


def keypad(grid: Grid) -> tuple[int, int]:
    """The rows and columns in which a cell's pencil marks stand."""
    columns = ceil(sqrt(len(grid.digits)))
    return ceil(len(grid.digits) / columns), columns
