"""Grids drawn with borders in which a blank is a space, so that only its place gives a cell."""

import re
from collections.abc import Iterator
from itertools import groupby, islice, pairwise

from ..document import Document, Item
from . import scanner

_BAR = r"[|!¦\u2502\u2503\u2506\u2507\u250a\u250b\u2551]"
_STROKE = r"[-=+\u2500\u2501\u2504\u2505\u2508\u2509\u2550]"


def claims(document: Document) -> bool:
    lines = list(islice(document.ahead(), document.opening[-1].number))
    return list(_with_dots(lines)) != lines


def read(document: Document) -> Iterator[Item]:
    return scanner.read(document.with_lines(_with_dots(document.text().split("\n"))))


def _with_dots(lines: list[str]) -> Iterator[str]:
    for _, group in groupby(lines, lambda line: bool(re.search(f"{_BAR}|{_STROKE}", line))):
        drawing = list(group)
        rows = [row for row in drawing if re.search(_BAR, row) and not re.search(_STROKE, row)]
        dotted = _rows_with_dots(rows)
        yield from (dotted.get(line, line) for line in drawing)


def _rows_with_dots(rows: list[str]) -> dict[str, str]:
    """Each row with a dot for each blank. None, if they have no such blanks or no even bars."""
    bars = {tuple(bar.start() for bar in re.finditer(_BAR, row)) for row in rows}
    if len(bars) != 1 or len(rows) < 4 or re.search(r"[._*?·]", "".join(rows)):
        return {}
    [edges] = bars
    width = edges[1] - edges[0] if edges[1:] else edges[0] + 1
    if edges[0] >= width - 2 and any(row[edges[-1] + 1 :].strip() for row in rows):
        edges = (-1, *edges, edges[-1] + width)  # it has no frame
    count, spare = divmod(len(rows), len(edges) - 1 or 1)
    if len(edges) < 3 or spare:
        return {}
    dotted, places = {}, set()
    for row in rows:
        boxes = []
        for left, right in pairwise(edges):
            cells = ["."] * count  # they share the room between two bars evenly
            pattern = r"\S+" if len(rows) > 9 or count == 1 else r"\S"
            for digit in re.finditer(pattern, row[left + 1 : right]):
                place = sum(digit.span()) * count // (2 * (right - left - 1))
                if cells[place] != ".":
                    return {}
                cells[place] = digit[0]
                places.add(place)
            boxes.append(" ".join(cells))
        dotted[row] = f"{row[: max(0, edges[0])]}| {' | '.join(boxes)} |{row[edges[-1] + 1 :]}"
    is_table = len(places) == 1 < count  # of several grids, with a bar after every cell
    return dotted if "." in "".join(dotted.values()) and not is_table else {}
