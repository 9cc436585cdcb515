"""Grids for a terminal, with their regions in box-drawing characters."""

from collections.abc import Collection, Mapping, Sequence
from itertools import zip_longest

from ..core.cells import SYMBOLS, Cell, Region
from ..core.filling import Filling
from ..core.grid import Grid
from ..core.marks import Area, Outline
from ..core.puzzle import Puzzle
from ..logic.step import Position, Step
from ..solving.result import Result
from .layout import bare_puzzle, digit_words, headings, lettered_regions, marks_of, roster_lines
from .lettering import columns_of, printable

_JOINTS = " ╵╷│╴┘┐┤╶└┌├─┴┬┼"
"""Indexed by the arms that meet: 1 up, 2 down, 4 left, 8 right."""
_TERMINAL_WIDTH = 80


def text(thing: Puzzle | Result | Filling | Position | Step, *, coordinates: bool = False) -> str:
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
    match thing:
        case Filling():
            return "\n".join(_filled(bare_puzzle(thing.grid), thing, coordinates))
        case Puzzle():
            return "\n".join(_filled(thing, {**thing.entries, **thing.givens}, coordinates))
        case Position():
            return _pencil_marks(thing, coordinates)
        case Result():
            return _solutions(thing, coordinates)
        case Step():
            return printable(thing.text)
    raise TypeError(f"cannot show a {type(thing).__name__} as a grid")


def _solutions(result: Result, coordinates: bool) -> str:
    if result.digits is None:
        return text(result.puzzle, coordinates=coordinates)
    if result.other is None:
        return "\n".join(_filled(result.puzzle, result.digits, coordinates))
    first, second = (
        _filled(result.puzzle, digits, coordinates, result.differences)
        for digits in (result.digits, result.other)
    )
    return "\n".join([*_beside(first, second), "* differs between these two solutions"])


def _beside(first: list[str], second: list[str]) -> list[str]:
    """Two blocks side by side, or one above the other where the terminal is too narrow."""
    width = max(map(columns_of, first))
    if width + 3 + max(map(columns_of, second)) > _TERMINAL_WIDTH:
        return [*first, "", *second]
    pairs = zip_longest(first, second, fillvalue="")
    return [f"{_padded(left, width)}   {right}".rstrip() for left, right in pairs]


def _pencil_marks(position: Position, coordinates: bool) -> str:
    written = {
        cell: "".join(SYMBOLS[digit] for digit in digits) or "!"
        for cell, digits in position.candidates.items()
    }
    return "\n".join(_tables(position.puzzle, written, coordinates))


def _filled(
    puzzle: Puzzle, digits: Mapping[Cell, int], coordinates: bool, starred: Collection[Cell] = ()
) -> list[str]:
    words = digit_words(puzzle)
    written = {cell: words[digit] for cell, digit in digits.items()}
    roster = list(roster_lines(puzzle, digits)) if puzzle.labels and digits else []
    width = max((columns_of(name) for name, _ in roster), default=0)
    return [
        *_tables(puzzle, written, coordinates, starred),
        *(f"{_padded(name, width)}  {members}" for name, members in roster),
    ]


def _tables(
    puzzle: Puzzle, written: Mapping[Cell, str], coordinates: bool, starred: Collection[Cell] = ()
) -> list[str]:
    """The grid. With coordinates, lettered areas that have no walls get a map of their own."""
    grid, (rows, columns) = puzzle.grid, headings(puzzle, coordinates)
    walled = _walled(puzzle)
    if not coordinates:
        unlettered = [Region("", cells) for _, cells in walled]
        return _Table(grid, unlettered, written, starred, rows, columns).lines()
    lines = _Table(grid, walled, written, starred, rows, columns).lines()
    areas = [mark for mark in marks_of(puzzle) if isinstance(mark, Area) and mark.label]
    unwalled = [area for area in areas if (area.label, area.cells) not in walled]
    if letters := {cell: printable(area.label) for area in unwalled for cell in area.cells}:
        return _beside(lines, _Table(grid, (), letters, (), rows, columns).lines())
    return lines


def _walled(puzzle: Puzzle) -> Sequence[Region]:
    """The groups that get walls: the grid's regions, or else bordered areas, or else cages."""
    if puzzle.grid.regions:
        return lettered_regions(puzzle.grid) or [Region("", c) for _, c in puzzle.grid.regions]
    marks = marks_of(puzzle)
    areas = [mark for mark in marks if isinstance(mark, Area) and mark.bordered]
    cages = [mark for mark in marks if isinstance(mark, Outline)]
    return [Region(mark.label, mark.cells) for mark in areas or cages]


def _padded(words: str, width: int, filler: str = " ") -> str:
    return words + filler * (width - columns_of(words))


class _Table:
    """Cells between walls. A grid line takes up room only if some wall lies on it.

    A group's label is set into the wall above its first cell.
    """

    def __init__(
        self,
        grid: Grid,
        groups: Sequence[Region],
        written: Mapping[Cell, str],
        starred: Collection[Cell] = (),
        row_labels: Sequence[str] = (),
        column_labels: Sequence[str] = (),
    ) -> None:
        self.grid = grid
        self.starred = set(starred)
        self.written = {cell: written.get(cell, ".") for cell in grid.cells}
        self.row_labels = dict(enumerate(row_labels, 1))
        self.column_labels = dict(enumerate(column_labels, 1))
        self.owners: dict[tuple[int, int], list[int]] = {cell: [] for cell in grid.cells}
        self.letters = {min(cells): printable(label) for label, cells in groups if label}
        for number, (_, cells) in enumerate(groups):
            for cell in cells:
                self.owners.get(cell, []).append(number)
        self.widths = {column: self._width(column) for column in range(1, grid.columns + 1)}
        self.gutters = {
            column
            for column in range(1, grid.columns + 2)
            if any(self._wall_left(row, column) for row in range(1, grid.rows + 1))
        }

    def lines(self) -> list[str]:
        labelled = [("", self._heading())] if self.column_labels else []
        for row in range(1, self.grid.rows + 2):
            if any(self._wall_above(row, column) for column in self.widths):
                labelled.append(("", self._rule(row)))
            if row <= self.grid.rows:
                labelled.append((self.row_labels.get(row, ""), self._row(row)))
        margin = max((columns_of(label) + 1 for label in self.row_labels.values()), default=0)
        return [(_padded(label, margin) + line).rstrip() for label, line in labelled]

    def _width(self, column: int) -> int:
        """The width of a column, with the space or star that follows each entry."""
        cells = self.grid.column(column)
        entries = [*map(self.written.__getitem__, cells), *(self.letters.get(c, "") for c in cells)]
        width = max(map(columns_of, [*entries, self.column_labels.get(column, "")])) + 1
        # A star alone between two words would seem to belong to both.
        return width + bool(self.starred and width > 2)

    def _wall_left(self, row: int, column: int) -> bool:
        return self.owners.get((row, column - 1)) != self.owners.get((row, column))

    def _wall_above(self, row: int, column: int) -> bool:
        return self.owners.get((row - 1, column)) != self.owners.get((row, column))

    def _heading(self) -> str:
        return "".join(
            "  " * (column in self.gutters) + _padded(label, self.widths[column])
            for column, label in self.column_labels.items()
        )

    def _row(self, row: int) -> str:
        line = ""
        for column in range(1, self.grid.columns + 2):
            if column in self.gutters:
                line += "│ " if self._wall_left(row, column) else "  "
            cell = Cell(row, column)
            entry = self.written.get(cell, "") + "*" * (cell in self.starred)
            line += _padded(entry, self.widths.get(column, 0))
        return line

    def _rule(self, row: int) -> str:
        line = ""
        for column in range(1, self.grid.columns + 2):
            filler = "─" if self._wall_above(row, column) else " "
            if column in self.gutters:
                up, down = self._wall_left(row - 1, column), self._wall_left(row, column)
                left, right = self._wall_above(row, column - 1), self._wall_above(row, column)
                line += _JOINTS[up + 2 * down + 4 * left + 8 * right] + filler
            letter = self.letters.get(Cell(row, column), "")
            line += _padded(letter, self.widths.get(column, 0), filler)
        return line
