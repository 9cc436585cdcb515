"""Grids written a row to a line: whether some lines are grids, and where each ends."""

from collections.abc import Iterator, Sequence

from ...core.errors import InputError
from ...core.filling import BLANKS
from ...core.grid import Grid, default_box
from ...core.puzzle import Puzzle
from ...core.wording import counted
from .. import bare
from ..maps import Block
from .margins import (
    UNCLEAR,
    Row,
    is_heading,
    sure_rows,
    usual_width,
    without_labels,
    without_margins,
)
from .rows import barred_widths

_MOST_ROWS = 5_000


def _known_grid(variant: Puzzle | None, width: int) -> Grid | None:
    """The variant's grid, unless the rows may be those of a square of another size."""
    if variant is None:
        return None
    grid = variant.grid
    is_usual = len(grid.cells) == grid.rows**2 == grid.columns**2 >= bare.SMALLEST_SIDE**2
    return grid if not is_usual or width in (grid.columns, len(grid.cells)) else None


def are_puzzles(rows: Sequence[Row], variant: Puzzle | None) -> bool:
    """Whether these lines are a puzzle each, sound or not, rather than the rows of grids.

    Lines of 16 cells may be 4×4 puzzles or a 16×16's rows, and likewise for 25: the digits tell.
    """
    width = usual_width(rows)
    if grid := _known_grid(variant, width):
        return width in bare.cell_counts(grid) or len(rows) < min(3, grid.rows)
    alike = sum(len(row.cells) == width for row in rows)
    if len(rows) < max(3, width / 2) or alike <= len(rows) / 3:
        return True
    if width not in (16, 25):
        return False
    small = {"1", "2", "3", "4", "5" if width == 25 else "4"}
    written = [cell for row in rows for cell in row.cells if cell not in f"{BLANKS}0xX"]
    if not written:
        return len(rows) != width
    return sum(cell in small for cell in written) > len(written) * 0.75


def ends_before(run: Sequence[Row], row: Row) -> bool:
    """Whether a long run holds whole grids, and `row` starts another."""
    if len(run) >= _MOST_ROWS:
        return True
    may_start = row.after_gap or not any(earlier.after_gap for earlier in run[-30:])
    return may_start and len(sure_rows(run)) % max(1, usual_width(run[-30:])) == 0


def blocks(rows: list[Row], variant: Puzzle | None) -> Iterator[Block | InputError]:
    """Cut a run of rows into grids. A gap between rows is a hint, since bands have gaps too."""
    try:
        rows = without_margins(without_labels(rows), variant)
    except InputError as error:
        yield error
        return
    while rows:
        width = usual_width(rows[:4])
        grid = _known_grid(variant, width)
        has_holes = bool(grid and len(grid.cells) < grid.rows * grid.columns)
        if _gives_size(rows[0], width) and not has_holes:
            rows = rows[1:]
            continue
        height = grid.rows if grid else width
        end = _end_of_grids(rows, height)
        try:
            for whole in _whole_grids(rows[:end], height, grid):
                yield _block(whole, None if has_holes else grid.columns if grid else height)
        except InputError as error:
            yield error
        rows = rows[end:]


def _gives_size(row: Row, width: int) -> bool:
    """Whether a line above a grid just gives its size or its number."""
    return not row.doubtful and len(row.cells) < min(width - 1, 6) and len(row.line.split()) < 4


def _end_of_grids(rows: list[Row], height: int) -> int:
    """The first gap at which the rows make whole grids, or after which they cannot."""
    sure, last_gap = 0, None
    for end, row in enumerate(rows, 1):
        sure += not row.doubtful
        if end < len(rows) and not rows[end].after_gap:
            continue
        if (sure and sure % height == 0) or end == height:
            return end
        if sure > height:
            return last_gap or end
        last_gap = end
    return len(rows)


def _whole_grids(rows: list[Row], height: int, grid: Grid | None) -> list[list[Row]]:
    if not sure_rows(rows) and len(rows) != height:
        return []
    first, width = rows[0].number, usual_width(rows)
    rows = _without_doubts(rows, height, width)
    if len(rows) == height + 1 and is_heading(rows[0].cells):
        rows = rows[1:]
    if len(rows) % height:
        found = f"line {first}: the grid has {counted(len(rows), 'row')} of {width} cells"
        raise InputError(
            found + (f", but the variant has a {grid}" if grid else f"; expected {width} rows")
        )
    return [rows[start : start + height] for start in range(0, len(rows), height)]


def _without_doubts(rows: list[Row], height: int, width: int) -> list[Row]:
    """Keep a doubtful line only if it is written in the grid's own blank and a row is wanting."""
    sure = sure_rows(rows)
    if sure and len(sure) % height == 0:
        return sure
    blanks = {cell for row in sure or rows for cell in row.cells}
    kept = [r for r in rows if not r.doubtful or (len(r.cells) == width and r.cells[0] in blanks)]
    if len(kept) > height > len(sure) and (not sure or "" in blanks):
        places = [place for place, row in enumerate(kept) if not row.doubtful] or [1, 1]
        top, bottom = places[0], places[-1] + 1
        if bottom - top > height or (top and bottom - top < height):
            raise InputError(UNCLEAR.format(rows[0].number, "rows"))
        return kept[top : top + height]
    return kept


def _block(rows: list[Row], width: int | None) -> Block | InputError:
    """One grid, whose rows have `width` cells unless it has holes."""
    for number, row in enumerate(rows, 1):
        if width and len(row.cells) != width:
            found = f"row {number} has {len(row.cells)} cells, expected {width}"
            return InputError(f"line {row.number}: {found}")
    place, cells = f"line {rows[0].number}", [cell for row in rows for cell in row.cells]
    bars = {barred_widths(row.line) for row in rows}
    if width and len(bars) > 2 and "" not in cells:
        return InputError(
            f"{place}: the bars differ from row to row, so this seems to hold regions drawn as "
            "walls, which are not read; put a map with a letter a cell below the givens"
        )
    down, across = default_box(len(rows), len(rows)) or (0, 0)
    is_tall = down != across and bars == {(down,) * across}
    return Block(place, cells, (across, down) if is_tall else None)
