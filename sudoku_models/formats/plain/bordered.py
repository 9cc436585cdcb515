"""Grids drawn with borders in which a blank is a space, so that only its place gives a cell."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from ..document import Document, Item
from . import scanner
from .rows import plain

_BAR = re.compile(r"[|!¦\u2502\u2503\u2506\u2507\u250a\u250b\u2551]")
_STROKE = re.compile(r"[-=+\u2500\u2501\u2504\u2505\u2508\u2509\u2550]")
_WRITTEN_BLANK = re.compile(r"[._*?·]")


def claims(document: Document) -> bool:
    drawings = (list(lines) for is_drawn, lines in groupby(document.opening, _is_drawn) if is_drawn)
    first = next(drawings, [])
    # Blank lines are not in the opening, so the first drawing may run on into a second.
    return any(_filled_in(first[:end]) for end in range(min(len(first), 60), 3, -1))


def read(document: Document) -> Iterator[Item]:
    return scanner.read(document.with_lines(_with_dots(document.text().split("\n"))))


def _with_dots(lines: list[str]) -> Iterator[str]:
    for _, group in groupby(map(plain, lines), _is_drawn):
        drawing = list(group)
        yield from _filled_in(drawing) or drawing


def _is_drawn(line: str) -> bool:
    return bool(_BAR.search(line) or _STROKE.search(line))


def _is_row(line: str) -> bool:
    return bool(_BAR.search(line)) and not _STROKE.search(line)


def _filled_in(drawing: list[str]) -> list[str] | None:
    """The drawing with a dot for each blank, or None if it has no such blanks or no even bars."""
    rows = list(filter(_is_row, drawing))
    bars = {tuple(bar.start() for bar in _BAR.finditer(row)) for row in rows}
    if len(bars) != 1 or len(rows) < 4 or any(map(_WRITTEN_BLANK.search, rows)):
        return None
    [places] = bars
    spans = [(left + 1, right) for left, right in pairwise(places)]
    width = spans[0][1] - spans[0][0] if spans else places[0]
    if places[0] >= width - 1 and any(row[places[-1] + 1 :].strip() for row in rows):
        spans = [(0, places[0]), *spans, (places[-1] + 1, places[-1] + 1 + width)]  # no frame
    if len(spans) < 2 or len(rows) % len(spans):
        return None
    count = len(rows) // len(spans)
    filled = {}
    for row in rows:
        boxes = [_cells(row[a:b].ljust(b - a), count, len(rows)) for a, b in spans]
        if None in boxes:
            return None
        inside = " | ".join(" ".join(cells or ()) for cells in boxes)
        filled[row] = f"{row[: max(0, spans[0][0] - 1)]}| {inside} |{row[spans[-1][1] + 1 :]}"
    has_blanks = any("." in row for row in filled.values())
    return [filled.get(line, line) for line in drawing] if has_blanks else None


def _cells(text: str, count: int, side: int) -> list[str] | None:
    """The cells between two bars, which share the room evenly. None if two digits fall in one."""
    cells = ["."] * count
    for digit in re.finditer(r"\S+" if side > 9 or count == 1 else r"\S", text):
        place = (digit.start() + digit.end()) * count // (2 * len(text))
        if cells[place] != ".":
            return None
        cells[place] = digit[0]
    return cells
