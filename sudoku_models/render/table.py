"""Words in a grid, between walls of box-drawing characters."""

from collections.abc import Collection, Mapping, Sequence
from itertools import zip_longest

from rich.cells import cell_len

from ..core.cells import Cell, Region
from ..core.grid import Grid
from .lettering import printable

_JOINTS = " ╵╷│╴┘┐┤╶└┌├─┴┬┼"
"""Indexed by the arms that meet: 1 up, 2 down, 4 left, 8 right."""
_TERMINAL_WIDTH, _WIDEST_UNFOLDED = 80, 100
_HEADING_ROW = -1


def padded(words: str, width: int, filler: str = " ") -> str:
    return words + filler * (width - cell_len(words))


def beside(first: list[str], second: list[str]) -> list[str]:
    """Two blocks side by side, or one above the other where the terminal is too narrow."""
    width = max(map(cell_len, first))
    if width + 3 + max(map(cell_len, second)) > _TERMINAL_WIDTH:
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
        stars = {cell: f"{written.get(cell, '.')}*" for cell in starred}
        self.written = dict.fromkeys(grid.cells, ".") | dict(written) | stars
        self.row_labels = dict(enumerate(row_labels, 1))
        self.column_labels = dict(enumerate(column_labels, 1))
        self.letters = {min(cells): printable(label) for label, cells in groups if label}
        self.owners: dict[tuple[int, int], list[int]] = {cell: [] for cell in self.written}
        for number, (_, cells) in enumerate(groups):
            for cell in cells:
                self.owners.get(cell, []).append(number)
        top, left = min(self.written)
        self.rows = range(min(top, 1), grid.rows + 1)
        self.widths = {
            column: self._width(column, starred) for column in range(min(left, 1), grid.columns + 1)
        }
        self.centred = any(len(written[cell]) > 1 for cell in written if cell not in grid)
        """Among Kakuro's totals, a digit stands in the middle of its column."""

    def _width(self, column: int, starred: Collection[Cell]) -> int:
        """The width of a column, with the space or star that follows each entry."""
        entries = [self.column_labels.get(column, "")]
        for cell in (Cell(row, column) for row in self.rows):
            words = self.written.get(cell, "")
            entries += [words[:-1] if cell in starred else words, self.letters.get(cell, "")]
        width = max(map(cell_len, entries)) + 1
        # A star alone between two words would seem to belong to both.
        return width + 1 if starred and width > 2 else width

    def lines(self) -> list[str]:
        return _Block(self, list(self.widths)).lines()

    def folded(self) -> list[str]:
        """In equal blocks of columns that each fit a terminal, such as the weeks of a month."""
        columns = list(self.widths)
        sizes = [size for size in range(len(columns), 3, -1) if len(columns) % size == 0]
        for size in (*sizes, 7, 4):
            blocks = (_Block(self, columns[n : n + size]) for n in range(0, len(columns), size))
            lines = [line for block in blocks for line in block.lines()]
            if max(map(cell_len, lines)) <= _WIDEST_UNFOLDED:
                break
        return lines


class _Block:
    """Some of a table's columns. A wall lies around them, and between cells of unlike groups."""

    def __init__(self, table: Table, columns: Sequence[int]) -> None:
        self._table = table
        self._owners = {cell: owners for cell, owners in table.owners.items() if cell[1] in columns}
        self._widths = {column: table.widths[column] for column in columns}
        self._edges = [*columns, columns[-1] + 1]
        self._gutters = {n for n in self._edges if any(self._wall_left(r, n) for r in table.rows)}

    def lines(self) -> list[str]:
        table = self._table
        labelled = (
            [("", self._line(_HEADING_ROW, table.column_labels))] if table.column_labels else []
        )
        for row in range(table.rows.start, table.rows.stop + 1):
            if any(self._wall_above(row, column) for column in self._widths):
                labelled.append(("", self._rule(row)))
            if row in table.rows:
                entries = {n: table.written.get(Cell(row, n), "") for n in self._widths}
                labelled.append((table.row_labels.get(row, ""), self._line(row, entries)))
        margin = max((cell_len(label) + 1 for label in table.row_labels.values()), default=0)
        return [(padded(label, margin) + line).rstrip() for label, line in labelled]

    def _wall_left(self, row: int, column: int) -> bool:
        return self._owners.get((row, column - 1)) != self._owners.get((row, column))

    def _wall_above(self, row: int, column: int) -> bool:
        return self._owners.get((row - 1, column)) != self._owners.get((row, column))

    def _line(self, row: int, entries: Mapping[int, str]) -> str:
        line = ""
        for column in self._edges:
            if column in self._gutters:
                line += "│ " if self._wall_left(row, column) else "  "
            if width := self._widths.get(column):
                words = entries.get(column, "")
                indent = (width - 1 - len(words)) // 2 if self._table.centred else 0
                line += padded(" " * indent + words, width)
        return line

    def _rule(self, row: int) -> str:
        line = ""
        for column in self._edges:
            filler = "─" if self._wall_above(row, column) else " "
            if column in self._gutters:
                up, down = self._wall_left(row - 1, column), self._wall_left(row, column)
                left, right = self._wall_above(row, column - 1), self._wall_above(row, column)
                line += _JOINTS[up + 2 * down + 4 * left + 8 * right] + filler
            if width := self._widths.get(column):
                line += padded(self._table.letters.get(Cell(row, column), ""), width, filler)
        return line
