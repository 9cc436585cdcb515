"""Words in a grid, between walls of box-drawing characters."""

from collections.abc import Collection, Mapping, Sequence
from itertools import zip_longest

from ..core.cells import Cell, Region
from ..core.grid import Grid
from .lettering import columns_of, printable

_JOINTS = " ╵╷│╴┘┐┤╶└┌├─┴┬┼"
"""Indexed by the arms that meet: 1 up, 2 down, 4 left, 8 right."""
_TERMINAL_WIDTH, _WIDEST_UNFOLDED = 80, 100


def padded(words: str, width: int, filler: str = " ") -> str:
    return words + filler * (width - columns_of(words))


def beside(first: list[str], second: list[str]) -> list[str]:
    """Two blocks side by side, or one above the other where the terminal is too narrow."""
    width = max(map(columns_of, first))
    if width + 3 + max(map(columns_of, second)) > _TERMINAL_WIDTH:
        return [*first, "", *second]
    pairs = zip_longest(first, second, fillvalue="")
    return [f"{padded(left, width)}   {right}".rstrip() for left, right in pairs]


class Table:
    """Cells between walls. A grid line takes up room only if some wall lies on it.

    A group's label is set into the wall above its first cell. Words may also be `written` in
    holes, and in row and column 0.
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
        self._written = dict.fromkeys(grid.cells, ".") | dict(written)
        self._starred = set(starred)
        self._row_labels = dict(enumerate(row_labels, 1))
        self._column_labels = dict(enumerate(column_labels, 1))
        self._letters = {min(cells): printable(label) for label, cells in groups if label}
        self._owners: dict[tuple[int, int], list[int]] = {cell: [] for cell in self._written}
        for number, (_, cells) in enumerate(groups):
            for cell in cells:
                self._owners.get(cell, []).append(number)
        top, left = min(self._written)
        self._rows = range(min(top, 1), grid.rows + 1)
        self._widths = {n: self._width(n) for n in range(min(left, 1), grid.columns + 1)}
        self._totals = any("\\" in self._written[cell] for cell in written if cell not in grid)

    def lines(self) -> list[str]:
        return self._block(list(self._widths))

    def folded(self) -> list[str]:
        """In equal blocks of columns that each fit a terminal, such as the weeks of a month."""
        columns = list(self._widths)
        sizes = [size for size in range(len(columns), 3, -1) if len(columns) % size == 0]
        for size in (*sizes, 7, 4):
            starts = range(0, len(columns), size)
            lines = [line for n in starts for line in self._block(columns[n : n + size])]
            if max(map(columns_of, lines)) <= _WIDEST_UNFOLDED:
                break
        return lines

    def _width(self, column: int) -> int:
        """The width of a column, with the space or star that follows each entry."""
        cells = [Cell(row, column) for row in self._rows]
        entries = [
            words.get(cell, "") for cell in cells for words in (self._written, self._letters)
        ]
        width = max(map(columns_of, [*entries, self._column_labels.get(column, "")])) + 1
        # A star alone between two words would seem to belong to both.
        return width + bool(self._starred and width > 2)

    def _block(self, columns: Sequence[int]) -> list[str]:
        walls = _Walls({cell: own for cell, own in self._owners.items() if cell[1] in columns})
        widths = {column: self._widths[column] for column in columns} | {columns[-1] + 1: 0}
        gutters = {n for n in widths if any(walls.left(row, n) for row in self._rows)}
        labelled = [("", self._heading(widths, gutters))] if self._column_labels else []
        for row in range(self._rows.start, self._rows.stop + 1):
            if any(walls.above(row, column) for column in columns):
                labelled.append(("", self._rule(row, widths, gutters, walls)))
            if row in self._rows:
                line = self._row(row, widths, gutters, walls)
                labelled.append((self._row_labels.get(row, ""), line))
        margin = max((columns_of(label) + 1 for label in self._row_labels.values()), default=0)
        return [(padded(label, margin) + line).rstrip() for label, line in labelled]

    def _entry(self, words: str, width: int) -> str:
        """Among Kakuro's totals, a digit stands in the middle of its column."""
        indent = (width - 1 - len(words)) // 2 if self._totals else 0
        return padded(" " * indent + words, width) if width else ""

    def _heading(self, widths: Mapping[int, int], gutters: Collection[int]) -> str:
        line = ""
        for column, width in widths.items():
            line += "  " if column in gutters else ""
            line += self._entry(self._column_labels.get(column, ""), width)
        return line

    def _row(
        self, row: int, widths: Mapping[int, int], gutters: Collection[int], walls: "_Walls"
    ) -> str:
        line = ""
        for column, width in widths.items():
            if column in gutters:
                line += "│ " if walls.left(row, column) else "  "
            star = "*" if (cell := Cell(row, column)) in self._starred else ""
            line += self._entry(self._written.get(cell, "") + star, width)
        return line

    def _rule(
        self, row: int, widths: Mapping[int, int], gutters: Collection[int], walls: "_Walls"
    ) -> str:
        line = ""
        for column, width in widths.items():
            filler = "─" if walls.above(row, column) else " "
            if column in gutters:
                line += walls.joint(row, column) + filler
            if width:
                line += padded(self._letters.get(Cell(row, column), ""), width, filler)
        return line


class _Walls:
    """A wall lies between cells whose groups differ, and around all the cells."""

    def __init__(self, owners: Mapping[tuple[int, int], list[int]]) -> None:
        self._owners = owners

    def left(self, row: int, column: int) -> bool:
        return self._owners.get((row, column - 1)) != self._owners.get((row, column))

    def above(self, row: int, column: int) -> bool:
        return self._owners.get((row - 1, column)) != self._owners.get((row, column))

    def joint(self, row: int, column: int) -> str:
        """The character at a cell's top left corner."""
        up, down = self.left(row - 1, column), self.left(row, column)
        left, right = self.above(row, column - 1), self.above(row, column)
        return _JOINTS[up + 2 * down + 4 * left + 8 * right]
