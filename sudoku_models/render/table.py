"""Words in a grid, between walls of box-drawing characters."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import zip_longest

from rich.cells import cell_len

from ..core.cells import Cell, Region
from ..core.grid import Grid
from .lettering import printable

_JOINTS = " ╵╷│╴┘┐┤╶└┌├─┴┬┼"
"""Indexed by the arms that meet: 1 up, 2 down, 4 left, 8 right."""
_TERMINAL_WIDTH, _WIDEST_UNFOLDED = 80, 100
_HEADING_ROW = -1
_Words = dict[Cell, str]


def pad(words: str, width: int, filler: str = " ") -> str:
    return words + filler * (width - cell_len(words))


def beside(first: list[str], second: list[str]) -> list[str]:
    """Two blocks side by side, or one above the other where the terminal is too narrow."""
    width = max(map(cell_len, first))
    if width + 3 + max(map(cell_len, second)) > _TERMINAL_WIDTH:
        return [*first, "", *second]
    pairs = zip_longest(first, second, fillvalue="")
    return [f"{pad(left, width)}   {right}".rstrip() for left, right in pairs]


def table(
    grid: Grid,
    groups: Sequence[Region],
    written: Mapping[Cell, str],
    starred: Collection[Cell] = (),
    headings: tuple[Sequence[str], Sequence[str]] = ((), ()),
) -> list[str]:
    """Cells between walls. A group's label is set into the wall above its first cell.

    Words may also be `written` in holes, and in row and column 0. Where the columns have labels,
    a wide table is folded into equal blocks that each fit a terminal, such as a month's weeks.
    """
    entries: _Words = {**dict.fromkeys(grid.cells, "."), **written}
    top, left = min(entries)
    rows, columns = range(min(top, 1), grid.rows + 1), range(min(left, 1), grid.columns + 1)
    owners = {cell: list[int]() for cell in entries}
    for number, (_, cells) in enumerate(groups):
        for cell in cells:
            owners.get(cell, []).append(number)
    letters: _Words = {min(cells): printable(label) for label, cells in groups if label}
    entries |= {Cell(_HEADING_ROW, number): words for number, words in enumerate(headings[1], 1)}
    # A column has room for the space or star that follows each entry.
    widths = dict.fromkeys(columns, 1)
    for (_, column), words in (*entries.items(), *letters.items()):
        widths[column] = max(widths[column], cell_len(words) + 1)
    if starred:  # a star alone between two words would seem to belong to both
        widths = {column: width + (width > 2) for column, width in widths.items()}
        entries |= {cell: f"{entries[cell]}*" for cell in starred}
    if any(len(written[cell]) > 1 for cell in written if cell not in grid):  # Kakuro's totals
        entries = {at: words.center(widths[at[1]] - 1) for at, words in entries.items()}
    labels = dict(enumerate(headings[0], 1))
    margin = max((cell_len(label) + 1 for label in headings[0]), default=0)
    sizes = [size for size in range(len(columns), 3, -1) if len(columns) % size == 0]
    for size in (*sizes, 7, 4) if grid.labels and grid.labels.columns else [len(columns)]:
        blocks = (
            {c: widths[c] for c in columns[n : n + size]} for n in range(0, len(columns), size)
        )
        lines = [
            (pad(labels.get(row, ""), margin) + line).rstrip()
            for block in blocks
            for row, line in _block(rows, block, owners, entries, letters)
        ]
        if max(map(cell_len, lines)) <= _WIDEST_UNFOLDED:
            break
    return lines


def _block(
    rows: range,
    widths: Mapping[int, int],
    owners: Mapping[Cell, list[int]],
    entries: _Words,
    letters: _Words,
) -> Iterator[tuple[int, str]]:
    """The lines of some columns, each with its row, or 0. Walls part cells of unlike groups.

    A grid line takes up room only if some wall lies on it.
    """
    owner = {(row, c): groups for (row, c), groups in owners.items() if c in widths}.get

    def wall_left(row: int, column: int) -> bool:
        return owner((row, column - 1)) != owner((row, column))

    def wall_above(row: int, column: int) -> bool:
        return owner((row - 1, column)) != owner((row, column))

    edges = [*widths, max(widths) + 1]
    gutters = {column for column in edges if any(wall_left(row, column) for row in rows)}

    def line(row: int, is_wall: bool) -> str:
        text = ""
        for column in edges:
            filler = "─" if is_wall and wall_above(row, column) else " "
            arms = 3 * wall_left(row, column)
            if is_wall:
                arms = wall_left(row - 1, column) + 2 * wall_left(row, column)
                arms += 4 * wall_above(row, column - 1) + 8 * wall_above(row, column)
            if column in gutters:
                text += _JOINTS[arms] + filler
            words = (letters if is_wall else entries).get(Cell(row, column), "")
            text += pad(words, widths[column], filler) if column in widths else ""
        return text

    if (_HEADING_ROW, max(widths)) in entries:
        yield 0, line(_HEADING_ROW, is_wall=False)
    for row in range(rows.start, rows.stop + 1):
        if any(wall_above(row, column) for column in widths):
            yield 0, line(row, is_wall=True)
        if row in rows:
            yield row, line(row, is_wall=False)
