"""Grids written a row to a line: where each ends, and what round it is not its cells."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...core.cells import letters
from ...core.errors import InputError
from ...core.grid import Grid, default_box
from ...core.wording import counted
from ..bare import ANY_BLANK, SMALLEST_SIDE, USUAL_SIDES, in_pieces
from ..document import Document
from ..maps import Block
from .tokens import BARS, Line

_DOUBT = "which empty rows and columns belong to the grid; write 0 or . in its blank cells"


class Row(NamedTuple):
    """A line that may be a row of a grid."""

    line: Line
    cells: Sequence[str]
    after_gap: bool
    is_sure: bool
    """Dashes or empty fields alone are not: they are a row of blanks, or a border or a gap."""


def sure_rows(rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if row.is_sure]


def usual_width(rows: Sequence[Row]) -> int:
    widths = Counter(len(row.cells) for row in sure_rows(rows) or rows)
    return max(sorted(widths, reverse=True), key=widths.__getitem__)


def _known_grid(document: Document, width: int) -> Grid | None:
    """The variant's grid, unless the rows may be those of a square of another size."""
    if document.variant is None:
        return None
    grid = document.variant.grid
    is_usual = len(grid.cells) == grid.rows**2 == grid.columns**2 >= SMALLEST_SIDE**2
    return grid if not is_usual or width in (grid.columns, len(grid.cells)) else None


def are_puzzles(rows: Sequence[Row], document: Document) -> bool:
    """Whether these lines are a puzzle each, sound or not, rather than the rows of grids.

    Lines of 16 cells may be 4×4 puzzles or a 16×16's rows, and likewise for 25: the digits tell.
    """
    if document.format in ("line", "lines", "grid", "ss", "sdk", "sdx"):
        return document.format.startswith("line")
    width = usual_width(rows)
    if grid := _known_grid(document, width):
        return width in grid.cell_counts or len(rows) < min(3, grid.rows)
    alike = sum(len(row.cells) == width for row in rows)
    if len(rows) < max(3, width / 2) or alike <= len(rows) / 3:
        return True
    small = {16: "1234", 25: "12345"}.get(width, "")
    written = [cell in {*small} for row in rows for cell in row.cells if cell not in ANY_BLANK]
    return bool(small) and (sum(written) > len(written) * 0.75 if written else len(rows) != width)


def blocks(rows: list[Row], document: Document) -> Iterator[Block | InputError]:
    """Cut a run of rows into grids, with an error in the place of each bad one."""
    while rows:
        end = len(rows)
        try:
            rows = _without_margins(rows, document)
            width = usual_width(rows[:4])
            grid = _known_grid(document, width)
            height, width = (grid.rows, grid.columns) if grid else (width, width)
            if grid and len(grid.cells) < height * width:  # its holes may be left out
                width = 0
            if len(rows[0].cells) < min(width - 1, 6) and len(rows[0].line.fields) < 4:
                end = 1  # the size of the grid, its number, or a short rule
                continue
            end = _end_of_grids(rows, height)
            whole = _without_doubts(rows[:end], height, document)
            if len(whole) % height:
                wanted = f"the variant has a {grid}" if grid else f"expected {height} rows"
                found = f"{counted(len(whole), 'row')} of {usual_width(whole)} cells"
                raise InputError(f"line {whole[0].line.number}: the grid has {found}; {wanted}")
            for start in range(0, len(whole), height):
                yield _block(whole[start : start + height], width)
        except InputError as error:
            yield error
        finally:
            rows = rows[end:]


def _end_of_grids(rows: list[Row], height: int) -> int:
    """The first gap at which the rows make whole grids, or after which they cannot.

    A gap is only a hint, since bands have gaps too.
    """
    sure, last_gap = 0, None
    for end, row in enumerate(rows, 1):
        sure += row.is_sure
        if end == len(rows) or rows[end].after_gap:
            if (sure and sure % height == 0) or end == height:
                return end
            if sure > height:
                return last_gap or end
            last_gap = end
    return len(rows)


def _without_margins(rows: list[Row], document: Document) -> list[Row]:
    """A table without the heading above it, the labels on its left, and the empty columns."""
    sure = sure_rows(rows)
    used = sorted({place for row in sure for place, cell in enumerate(row.cells) if cell})
    if not used or any(isinstance(row.cells, str) for row in sure[1:]):
        return rows
    left, side = used[0], used[-1] + 1 - used[0]
    top, *below = (row.cells[left:][:side] for row in sure)
    cells = {cell for row in below for cell in row}
    has_gaps = {"0", "."}.isdisjoint([*cells, *top[1:]])  # any blanks are empty fields too
    labels = ["".join(row[:1]) for row in (top, *below)]
    if side == len(sure) and _counts_up(top[-len(below) :]) and _counts_up(labels[1:]):
        return _cut(sure[1:], left + 1, len(below))
    width = usual_width(sure)
    has_room = side == len(sure) + 1 or ("" in cells and side == len(sure) < width - left)
    if has_room and _counts_up(labels):
        return _cut(sure, left + 1, len(sure))
    if _counts_up(top) and str(side + 1) not in cells:
        height = rows.index(sure[-1]) - rows.index(sure[0])
        # 1 2 3 may be a row of digits, so it heads only a whole grid.
        if side in (height, len(below)) or (height < side < len(rows) and top[0] != "1"):
            rows, sure = rows[rows.index(sure[0]) + 1 :], sure[1:]
        elif "" in cells and height < side < len(rows) and not document.sheets:
            raise InputError(f"line {rows[0].line.number}: cannot tell {_DOUBT}")
    if has_gaps:  # so its rows and digits must tell its size
        largest = max(
            (side for side in USUAL_SIDES if str(side) in {*cells, *top}), default=SMALLEST_SIDE
        )
        side = max(side, largest, len(sure) if len(sure) < 1.5 * side else 0)
    if side >= width or (len(rows if has_gaps else sure) == width and not document.sheets):
        return rows
    return _cut(rows, _start(used, side, rows, document), side)


def _cut(rows: list[Row], left: int, width: int) -> list[Row]:
    return [row._replace(cells=row.cells[left : left + width]) for row in rows]


def _counts_up(cells: Sequence[str]) -> bool:
    """Whether the cells just count: 0 1 2, 1 2 3, A B C or r1 r2 r3."""
    written = [re.sub(r"^[A-Z_ ]+(?=\d)", "", cell.upper()) for cell in cells]
    numbers = list(map(str, range(len(cells) + 1)))
    counts = numbers[:-1], numbers[1:], [*map(letters, range(len(cells)))], [*"ABCDEFGHJ"]
    return len(cells) > 2 and written in counts


def _start(used: list[int], side: int, rows: list[Row], document: Document) -> int:
    """Where a grid starts along one axis, given the places at which it has digits."""
    starts = range(max(0, used[-1] + 1 - side), used[0] + 1)
    if len(starts) != 1:
        if not document.sheets or 0 not in starts:
            raise InputError(f"line {rows[0].line.number}: cannot tell {_DOUBT}")
        corner = f"A{rows[0].line.number}"
        document.warnings.append(
            f"the grid was taken to start at {corner}, but it is open {_DOUBT}"
        )
    return starts[0]


def _without_doubts(rows: list[Row], height: int, document: Document) -> list[Row]:
    """Keep a doubtful line only if it is written in the grid's own blank and a row is wanting."""
    sure, width = sure_rows(rows), usual_width(rows)
    blanks = {cell for row in sure or rows for cell in row.cells}
    kept = [r for r in rows if r.is_sure or (len(r.cells) == width and r.cells[0] in blanks)]
    used = [place for place, row in enumerate(kept) if row.is_sure]
    if "" in blanks and len(kept) > height > len(sure) > 0:
        return kept[_start(used, height, kept, document) :][:height]
    # Among several grids, empty rows are gaps only if they all fall between two.
    are_gaps = all(grid[-1] - grid[0] == height - 1 for grid in in_pieces(used, height))
    if "" in blanks and len(sure) > height and not are_gaps:
        if len(kept) % height or document.sheets:
            raise InputError(f"line {rows[0].line.number}: cannot tell {_DOUBT}")
        return kept
    return sure if len(sure) % height == 0 and (sure or len(rows) != height) else kept


def _block(rows: list[Row], width: int) -> Block | InputError:
    """One grid, whose rows have `width` cells unless that is 0."""
    for number, row in enumerate(rows, 1):
        if width and len(row.cells) != width:
            found = f"row {number} has {len(row.cells)} cells, expected {width}"
            return InputError(f"line {row.line.number}: {found}")
    place, cells = f"line {rows[0].line.number}: ", [cell for row in rows for cell in row.cells]
    bars = set(map(_barred_widths, rows))
    if width and len(bars) > 2 and "" not in cells:
        return InputError(
            f"{place}the bars differ from row to row, so this seems to hold regions drawn as "
            "walls, which are not read; put a map with a letter a cell below the givens"
        )
    down, across = default_box(len(rows), len(rows)) or (0, 0)
    is_tall = down != across and bars == {(down,) * across}
    return Block(cells, place, (across, down) if is_tall else None)


def _barred_widths(row: Row) -> tuple[int, ...]:
    """How many cells lie between one bar of a row and the next."""
    cell = r"\S" if isinstance(row.cells, str) else r"\S+"
    widths = [len(re.findall(cell, piece)) for piece in re.split(BARS, row.line.text)]
    return tuple(filter(None, widths)) if widths[1:] else ()
