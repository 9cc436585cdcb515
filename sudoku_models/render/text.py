"""Puzzles, results and positions as text for a terminal."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import reduce
from os import PathLike

from rich.cells import cell_len

from ..core.cells import SYMBOLS, Cell, Region
from ..core.filling import Filling
from ..core.grid import Layer
from ..core.marks import Area, Mark, Outline
from ..core.puzzle import Puzzle
from ..core.report import Report
from ..core.view import View
from ..formats.reading import Source, load
from ..logic.step import Position, Step
from .layout import (
    Contents,
    contents_of,
    digit_words,
    headings,
    lettered_regions,
    mark_legend,
    marks_of,
    needs_coordinates,
    roster_lines,
    solid_cells,
    view_of,
)
from .lettering import printable
from .table import beside, pad, table

_LAYER_SIGNS = {"shading": "·█", "circles": "·o"}


def text(thing: Source | Report | Filling | Position | Step, *, coordinates: bool = False) -> str:
    """A compact grid for a terminal. A puzzle with `labels` prints as a roster.

    A result with several solutions shows two, and `*` marks where they differ. A position shows
    its pencil marks. `coordinates` numbers the rows and columns, and letters the regions.

    >>> print(text(Puzzle(size=4, givens="1.../..2./.3../...4")))
    ┌─────┬─────┐
    │ 1 . │ . . │
    │ . . │ 2 . │
    ├─────┼─────┤
    │ . 3 │ . . │
    │ . . │ . 4 │
    └─────┴─────┘
    """
    if isinstance(thing, PathLike | Iterable) and not isinstance(thing, Filling):
        thing = load(thing)
    if isinstance(thing, Step):
        return printable(thing.text)
    view = view_of(thing)
    if (written := contents_of(view.subject)) is None:
        raise TypeError(f"cannot show a {type(thing).__name__} as a grid")
    return "\n".join(_grids(view, written, coordinates))


def page(thing: object) -> str:
    """A report for the terminal: its grids, then its words.

    The words stand alone for a step, and for a puzzle of which they name no part.
    """
    view = view_of(thing)
    lines, named = view.words.splitlines(), needs_coordinates(view)
    written = None if isinstance(view.subject, Step) else contents_of(view.subject)
    if written and view.solutions:
        lines = [written.puzzle.name, *_grids(view, written, False), *lines]
    elif written and (named or not lines or isinstance(view.subject, Position)):
        lines = [*_grids(view, written, named), *lines]
    return "\n".join(map(printable, lines)).lstrip("\n")


def _grids(view: View, written: Contents, coordinates: bool) -> list[str]:
    puzzle = written.puzzle
    if isinstance(view.subject, Position):
        left = view.subject.candidates.items()
        marks = {cell: "".join(SYMBOLS[digit] for digit in digits) or "!" for cell, digits in left}
        return [*_tables(puzzle, marks_of(puzzle), marks, coordinates), *mark_legend(puzzle)]
    fillings = view.solutions or [written.digits]
    first, *others = (
        _digits_and_layers(puzzle, digits, coordinates, view.framed) for digits in fillings
    )
    if not others:
        return first
    note = "* differs between" if view.framed else "Only the layers differ between"
    return [*reduce(beside, others, first), f"{note} these two solutions"]


def _digits_and_layers(
    puzzle: Puzzle, digits: Mapping[Cell, int], coordinates: bool, starred: Collection[Cell]
) -> list[str]:
    words = digit_words(puzzle)
    written = {cell: words[digit] for cell, digit in digits.items()}
    lines = _tables(puzzle, marks_of(puzzle, digits), written, coordinates, starred)
    found = digits.layers if isinstance(digits, Filling) else {}
    layers = (
        _layer(each, found.get(each.name) or dict(each.givens)) for each in puzzle.grid.layers
    )
    roster = list(roster_lines(puzzle, digits)) if puzzle.labels and digits else []
    width = max((cell_len(name) for name, _ in roster), default=0)
    return [
        *reduce(beside, filter(None, layers), lines),
        *(f"{pad(name, width)}  {members}" for name, members in roster),
    ]


def _layer(layer: Layer, values: Mapping[Cell, int]) -> list[str]:
    """A layer as a small grid with its name under it, or nothing while it is empty."""
    digits, signs = layer.grid.digits, _LAYER_SIGNS.get(layer.look, "")
    symbols = signs if len(signs) == len(digits) else [SYMBOLS[digit] for digit in digits]
    written = {cell: symbols[digits.index(value)] for cell, value in values.items()}
    return [*table(layer.grid, (), written), printable(layer.name)] if values else []


def _tables(
    puzzle: Puzzle,
    marks: Sequence[Mark],
    written: Mapping[Cell, str],
    coordinates: bool,
    starred: Collection[Cell] = (),
) -> list[str]:
    """The grid. With coordinates, lettered areas that have no walls get a map of their own."""
    grid, walled = puzzle.grid, _wall_groups(puzzle, marks)
    written = {**written, **dict(_solid(solid_cells(grid, marks)))}
    groups = walled if coordinates else [Region("", cells) for _, cells in walled]
    lines = table(grid, groups, written, starred, headings(puzzle, coordinates))
    areas = [mark for mark in marks if isinstance(mark, Area) and mark.label and coordinates]
    unwalled = [area for area in areas if (area.label, area.cells) not in walled]
    if letters := {cell: printable(area.label) for area in unwalled for cell in area.cells}:
        return beside(lines, table(grid, (), letters, (), headings(puzzle, True)))
    return lines


def _solid(totals: Mapping[Cell, tuple[str, str]]) -> Iterator[tuple[Cell, str]]:
    r"""`#` for a hole. In Kakuro, `16\7` has the total down and then the total across."""
    width = max((len(total) for both in totals.values() for total in both), default=0)
    for cell, (down, across) in totals.items():
        split = f"{down:>{width}}\\{across:<{width}}"
        yield cell, split if down or across else "#" * len(split)


def _wall_groups(puzzle: Puzzle, marks: Sequence[Mark]) -> Sequence[Region]:
    """The groups that get walls: the grid's regions, or else bordered areas, or else cages."""
    if puzzle.grid.regions:
        return lettered_regions(puzzle.grid) or [Region("", c) for _, c in puzzle.grid.regions]
    areas = [mark for mark in marks if isinstance(mark, Area) and mark.bordered]
    cages = [mark for mark in marks if isinstance(mark, Outline)]
    return [Region(mark.label, mark.cells) for mark in areas or cages]
