"""The one table with headings in a CSV file, a workbook or a data frame."""

import re
from collections.abc import Iterable
from itertools import chain

from ...core.errors import InputError
from ...core.grid import Grid
from ...core.numbers import is_number
from ...core.sheets import Rows, is_blank
from ..document import Document
from ..text.prose import prose_warnings, quote
from ..text.tokens import Line
from .delimited import csv_rows, delimiter_of
from .writing import FORMULA


def read_table(document: Document, grid: Grid) -> Rows:
    """A rectangle of items, without the titles above it or the empty rows and columns round it.

    Of several sheets, the first that is mostly labels and numbers has the table.
    """

    def is_known(item: object) -> bool:
        naming = grid.naming
        return is_number(item) or naming.names_line(item) or naming.digit(item) is not None

    def likeness(name: str) -> tuple[bool, bool]:
        known = [is_known(item) for item in chain(*sheets[name]) if not is_blank(item)]
        return sum(known) > 2, sum(known) > 0.6 * len(known)

    sheets = document.sheets or {"": _csv_table(document)}
    name = max(sheets, key=likeness)
    for other in sheets:
        if other != name:
            document.warnings.append(quote(f"the sheet {other!r}", _text(chain(*sheets[other]))))
    rows = [row for row in sheets[name] if row]
    # A heading has a word for each column, so a title is what fills under half of them.
    widest, titles = max(map(len, map(_filled, rows)), default=0), []
    for number, row in enumerate(rows, 1):
        words = _filled(row)
        if len(words) > max(1, (widest - 1) // 2) or any(map(is_known, words[:1])):
            break
        titles.append(Line(_text(row), number))
    if list(map(len, rows)) == [grid.columns] * grid.rows and not _text(x.text for x in titles):
        return rows  # it has no headings, so an empty row or column is no margin
    document.warnings += prose_warnings(titles)
    rows = list(filter(_filled, rows[len(titles) :]))
    used = [place for row in rows for place, item in enumerate(row) if not is_blank(item)]
    if not used:
        raise InputError("there is no table in it")
    left, right = min(used), max(used) + 1
    return [(row + [""] * right)[left:right] for row in rows]


def _csv_table(document: Document) -> Rows:
    """Comments and Markdown's rules become empty rows. A label loses what kept it from running."""
    lines = document.text().split("\n")
    lines = [re.sub(r'^([\s"]*(#\s|//).*|[-:|+= ]*-{3}[-:|+= ]*$)', "", line) for line in lines]
    rows = csv_rows(lines, delimiter_of(lines))
    return [[re.sub(f"^'(?={FORMULA})", "", field) for field in fields] for _, fields in rows]


def _filled(row: Iterable[object]) -> list[object]:
    """Its items, with a title that is merged across the row counted once."""
    items = [item for item in row if not is_blank(item)]
    return items[:1] if len(set(items)) == 1 and not is_number(items[0]) else items


def _text(row: Iterable[object]) -> str:
    return ", ".join(map(str, _filled(row)))
