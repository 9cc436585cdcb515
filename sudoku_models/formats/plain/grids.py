"""Grids written a row to a line: where each ends, and which have a region map."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from ...core.cells import letters
from ...core.errors import InputError
from ...core.filling import BLANKS
from ...core.grid import default_box
from ...core.puzzle import Puzzle
from ...core.wording import counted
from .. import bare
from .rows import barred_widths

_UNCLEAR = "line {}: cannot tell which empty {} belong to the grid; write 0 or . in its blank cells"


class Row(NamedTuple):
    """A line that may be a row of a grid."""

    number: int
    line: str
    cells: Sequence[str]
    after_gap: bool = False
    doubtful: bool = False
    """Dashes or empty fields alone: a row of blanks, or else a border or a gap."""


class Block(NamedTuple):
    """The cells of one grid, and the line that it starts on."""

    number: int
    cells: Sequence[str]
    box: tuple[int, int] | None = None
    """The shape of a box, where the borders show that it is not the usual one."""


def usual_width(rows: Sequence[Row]) -> int:
    widths = Counter(len(row.cells) for row in rows if not row.doubtful)
    widths = widths or Counter(len(row.cells) for row in rows)
    return max(widths, key=lambda width: (widths[width], width))


def are_puzzle_lines(rows: Sequence[Row], variant: Puzzle | None) -> bool:
    """Whether these lines are a puzzle each, sound or not, rather than the rows of grids.

    Lines of 16 cells may be 4×4 puzzles or a 16×16's rows, and likewise for 25: the digits tell.
    """
    width = usual_width(rows)
    if variant is not None:
        return width in bare.cell_counts(variant.grid) or len(rows) < min(3, variant.grid.rows)
    if (
        len(rows) < max(3, width / 2)
        or sum(len(row.cells) == width for row in rows) <= len(rows) / 3
    ):
        return True
    if width not in (16, 25):
        return False
    small = {"1", "2", "3", "4", "5" if width == 25 else "4"}
    written = [cell for row in rows for cell in row.cells if cell not in f"{BLANKS}0xX"]
    if not written:
        return len(rows) != width
    return sum(cell in small for cell in written) > len(written) * 0.75


def last_end(rows: Sequence[Row]) -> int:
    """The last place in a run where a gap follows whole grids, or 0 if there is none."""
    width, count, end = usual_width(rows), 0, 0
    has_gaps = any(row.after_gap for row in rows[1:])
    for place, row in enumerate(rows):
        if count % width == 0 and (row.after_gap or not has_gaps):
            end = place
        count += not row.doubtful
    return end


def cut(rows: list[Row], variant: Puzzle | None) -> Iterator[Block | InputError]:
    """Cut a run of rows into grids. A gap between rows is a hint, since bands have gaps too."""
    try:
        rows = _without_margins(rows, variant)
    except InputError as error:
        yield error
        return
    start = 0
    while start < len(rows):
        ahead = rows[start : start + 4]
        width = usual_width(ahead)
        if _is_label(ahead[0], width) and not (variant and variant.grid.subgrids):
            start += 1
            continue
        height = variant.grid.rows if variant else width
        end = _end_of_grids(rows, start, height)
        try:
            yield from _blocks(rows[start:end], height, variant)
        except InputError as error:
            yield error
        start = end


def _is_label(row: Row, width: int) -> bool:
    """Whether a line above a grid just gives its size or its number."""
    return not row.doubtful and len(row.cells) < min(width - 1, 6) and len(row.line.split()) < 4


def _end_of_grids(rows: list[Row], start: int, height: int) -> int:
    """The first gap at which the rows make whole grids, or after which they cannot."""
    sure = doubtful = 0
    last_gap = None
    for end in range(start + 1, len(rows) + 1):
        doubtful += rows[end - 1].doubtful
        sure += not rows[end - 1].doubtful
        if end < len(rows) and not rows[end].after_gap:
            continue
        if (sure and sure % height == 0) or sure + doubtful == height:
            return end
        if sure > height:
            return last_gap or end
        last_gap = end
    return len(rows)


def _blocks(rows: list[Row], height: int, variant: Puzzle | None) -> Iterator[Block | InputError]:
    if all(row.doubtful for row in rows) and len(rows) != height:
        return
    first, width = rows[0].number, usual_width(rows)
    rows = _settle_doubts(rows, height, width)
    if len(rows) == height + 1 and _is_heading(rows[0].cells):
        rows = rows[1:]
    if len(rows) % height:
        found = f"line {first}: the grid has {counted(len(rows), 'row')} of {width} cells"
        if variant:
            raise InputError(f"{found}, but the variant has a {variant.grid}")
        raise InputError(f"{found}; expected {width} rows")
    for start in range(0, len(rows), height):
        grid = rows[start : start + height]
        expected = variant.grid.columns if variant else width
        uneven = [row for row in grid if len(row.cells) != expected]
        if uneven and not (variant and variant.grid.subgrids):
            row = uneven[0]
            yield InputError(
                f"line {row.number}: row {grid.index(row) + 1} has {len(row.cells)} cells, "
                f"expected {expected}"
            )
        else:
            yield Block(
                grid[0].number, [cell for row in grid for cell in row.cells], _tall_box(grid)
            )


def _tall_box(rows: list[Row]) -> tuple[int, int] | None:
    """The usual box on its end, if every row has its bars where such boxes would."""
    height, width = default_box(len(rows), len(rows)) or (0, 0)
    is_tall = height != width and all(barred_widths(r.line) == [height] * width for r in rows)
    return (width, height) if is_tall else None


def _settle_doubts(rows: list[Row], height: int, width: int) -> list[Row]:
    """Keep a doubtful line only if it is written in the grid's own blank and a row is wanting."""
    sure = [row for row in rows if not row.doubtful]
    if sure and len(sure) % height == 0:
        return sure
    blanks = {cell for row in sure or rows for cell in row.cells}
    kept = [r for r in rows if not r.doubtful or (len(r.cells) == width and r.cells[0] in blanks)]
    if len(kept) > height > len(sure) and (not sure or "" in blanks):
        above = len(list(takewhile(lambda row: row.doubtful, kept)))
        if not above and all(row.doubtful for row in kept[height:]):
            return kept[:height]
        raise InputError(_UNCLEAR.format(rows[0].number, "rows"))
    return kept


def _is_heading(cells: Sequence[str]) -> bool:
    """Whether the cells just count the columns: 0 1 2, 1 2 3 or A B C."""
    count = range(len(cells))
    headings = ([str(n) for n in count], [str(n + 1) for n in count], [letters(n) for n in count])
    written = [cell.upper() for cell in cells]
    return len(cells) > 2 and (written in headings or written == list("ABCDEFGHJ"))


def _without_margins(rows: list[Row], variant: Puzzle | None) -> list[Row]:
    """Drop a table's labels, and the empty columns that a spreadsheet leaves round it."""
    sure = [row for row in rows if not row.doubtful]
    if len(sure) < 2 or any(isinstance(row.cells, str) for row in sure):
        return rows
    top = sure[0].cells
    has_no_corner = len(top) < len(sure[1].cells) and _is_heading(top)
    if has_no_corner or (not top[0] and _is_heading(top[1:])):
        rows, sure = rows[rows.index(sure[0]) + 1 :], sure[1:]
    if usual_width(sure) > len(sure) and _is_heading([row.cells[0] for row in sure]):
        return [row._replace(cells=row.cells[1:]) for row in rows]
    width = usual_width(sure)
    used = {n for row in sure for n, cell in enumerate(row.cells) if cell}
    left, right = min(used), max(used) + 1
    blanks_are_written = any(cell in ("0", ".") for row in sure for cell in row.cells)
    most_rows = len(sure if blanks_are_written else rows)
    fitting = [
        side
        for side in range(max(width, right), right - left - 1, -1)
        if (side == variant.grid.columns if variant else len(sure) % side == 0)
        or (not variant and len(sure) <= side <= most_rows)
    ]
    side = min(fitting, key=lambda side: side not in bare.USUAL_SIDES, default=None)
    if side is None or side == width or not (blanks_are_written or side in bare.USUAL_SIDES):
        return rows
    if not blanks_are_written and left and right < width and right - left < side:
        raise InputError(_UNCLEAR.format(rows[0].number, "columns"))
    start = left if right - left == side else max(0, right - side)
    return [row._replace(cells=row.cells[start : start + side]) for row in rows]


def puzzles(blocks: list[Block], variant: Puzzle | None) -> Iterator[Puzzle | InputError]:
    """Take from the front of `blocks` one puzzle, with its map if one stands before or after."""
    first = blocks.pop(0)
    first_is_map = bare.is_region_map(first.cells)
    try:
        if blocks and bare.is_region_map(blocks[0].cells) != first_is_map:
            second = blocks.pop(0)
            givens, labels = (second, first) if first_is_map else (first, second)
            yield bare.with_regions(givens.cells, labels.cells, variant)
        elif first_is_map and "".join(first.cells).isalpha():
            yield bare.with_regions("." * len(first.cells), first.cells, variant)
        elif first.box:
            empty = Puzzle(size=first.box[0] * first.box[1], box=first.box)
            yield bare.under(variant, bare.from_cells(first.cells, empty))
        else:
            yield bare.from_symbols(first.cells, variant)
    except InputError as error:
        yield InputError(f"line {first.number}: {error}")
