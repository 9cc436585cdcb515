"""The rows of a table, and the headings, labels and empty columns that are not its cells."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ...core.cells import letters
from ...core.errors import InputError
from ...core.puzzle import Puzzle
from .. import bare

UNCLEAR = "line {}: cannot tell which empty {} belong to the grid; write 0 or . in its blank cells"


class Row(NamedTuple):
    """A line that may be a row of a grid."""

    number: int
    line: str
    cells: Sequence[str]
    after_gap: bool = False
    doubtful: bool = False
    """Dashes or empty fields alone: a row of blanks, or else a border or a gap."""


def sure_rows(rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if not row.doubtful]


def usual_width(rows: Sequence[Row]) -> int:
    widths = Counter(len(row.cells) for row in sure_rows(rows) or rows)
    return max(widths, key=lambda width: (widths[width], width))


def is_heading(cells: Sequence[str]) -> bool:
    """Whether the cells just count: 0 1 2, 1 2 3, A B C or r1 r2 r3."""
    count = range(len(cells))
    headings = ([str(n) for n in count], [str(n + 1) for n in count], [letters(n) for n in count])
    written = [re.sub(r"^[A-Z_ ]+(?=\d)", "", cell.upper()) for cell in cells]
    return len(cells) > 2 and (written in headings or written == list("ABCDEFGHJ"))


def _is_table(rows: list[Row]) -> bool:
    sure = sure_rows(rows)
    return len(sure) > 1 and not any(isinstance(row.cells, str) for row in sure)


def without_labels(rows: list[Row]) -> list[Row]:
    """Drop the heading above a table, and the labels on its left."""
    if not _is_table(rows):
        return rows
    top, *below = sure_rows(rows)
    margin = min(next((n for n, x in enumerate(row.cells) if x), 0) for row in (top, *below))
    if (
        margin
        and is_heading(top.cells[margin + 1 :])
        and is_heading([r.cells[margin] for r in below])
    ):
        return without_labels([row._replace(cells=row.cells[margin:]) for row in rows])
    has_labels = is_heading([row.cells[0] for row in below])
    has_corner = (has_labels or not top.cells[0]) and is_heading(top.cells[1:])
    if has_corner or (len(top.cells) < len(below[0].cells) and is_heading(top.cells)):
        rows = rows[rows.index(top) + 1 :]
    sure = sure_rows(rows)
    if usual_width(sure) > len(sure) and is_heading([row.cells[0] for row in sure]):
        return [row._replace(cells=row.cells[1:]) for row in rows]
    return rows


def without_margins(rows: list[Row], variant: Puzzle | None) -> list[Row]:
    """Drop the empty columns that a spreadsheet leaves round a table."""
    sure = sure_rows(rows)
    used = {place for row in sure for place, cell in enumerate(row.cells) if cell}
    if not _is_table(rows) or not used:
        return rows
    width, left, right = usual_width(sure), min(used), max(used) + 1
    blanks_are_written = any(cell in ("0", ".") for row in sure for cell in row.cells)
    most_rows = len(sure if blanks_are_written else rows)
    likely = (variant.grid.columns, *bare.USUAL_SIDES) if variant else bare.USUAL_SIDES
    sides = [
        side
        for side in range(max(width, right), right - left - 1, -1)
        if len(sure) % side == 0
        or len(sure) <= side <= most_rows
        or (variant and side == likely[0])
    ]
    side = min(sides, key=lambda side: side not in likely, default=width)
    if side == width or not (blanks_are_written or side in likely):
        return rows
    if not blanks_are_written and left and right < width and right - left < side:
        raise InputError(UNCLEAR.format(rows[0].number, "columns"))
    start = left if right - left == side else max(0, right - side)
    return [row._replace(cells=row.cells[start : start + side]) for row in rows]
