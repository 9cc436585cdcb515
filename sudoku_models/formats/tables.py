"""Tables with headings: reading their rows from CSV or a workbook, and writing a grid as one."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..core.errors import InputError, located
from ..core.files import write_whole
from ..core.filling import Filling
from ..core.limits import MAX_DOCUMENT_BYTES
from .decoding import file_lines, too_large

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx")

_LONGEST_SHEET_NAME = 31
_FORMULA = r"[=+\-@\t\r]"
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(\.\d{3})+")
_DECIMAL_COMMA = re.compile(rf"(-?\d+|{_THOUSANDS.pattern}),\d+")
_NOT_A_ROW = re.compile(r"""[\s"]*(#\s|//)|"?sep=.|[-:|+= ]*-{3}[-:|+= ]*$""")


def delimiter_of(line: str) -> str:
    """The mark between a header's fields. Commas come last, as they are also inside words."""
    bare = re.sub(r'"[^"]*"', "", line)
    return max("\t;|,", key=bare.count)


def csv_rows(lines: Iterable[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row's fields, after the number of the line on which it ends."""
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    try:
        for fields in reader:
            yield reader.line_num, [field.strip() for field in fields]
    except csv.Error as error:
        raise InputError(f"line {reader.line_num}: {error}; is a quote left open?") from None


def read_table(path: Path) -> list[list[str]]:
    """The one table in a CSV file or a workbook, as `table_in` gives it."""
    with located(path):
        return table_in(file_lines(path))


def table_in(lines: Iterable[str]) -> list[list[str]]:
    """A rectangle of fields, without the titles above it or the empty rows and columns round it."""
    stated, size = [], 0
    for line in lines:
        if (size := size + len(line) + 1) > MAX_DOCUMENT_BYTES:
            raise too_large("the table")
        if line.strip() and not _NOT_A_ROW.match(line):
            stated.append(line)
    delimiter = max(
        map(delimiter_of, stated[:5]), key=lambda mark: _spread(stated, mark), default=","
    )
    rows = [row for _, row in csv_rows(stated, delimiter) if any(row)]
    if delimiter != "," and any(_DECIMAL_COMMA.fullmatch(field) for row in rows for field in row):
        rows = [list(map(_with_decimal_point, row)) for row in rows]
    rows = [list(map(_tidied, row)) for row in rows]
    while len(rows) > 1 and _is_title(rows[0], rows[1:]):
        del rows[0]
    used = [place for row in rows for place, field in enumerate(row) if field]
    if not used:
        raise InputError("there is no table in it")
    left, right = min(used), max(used) + 1
    return [(row + [""] * right)[left:right] for row in rows]


def _spread(lines: list[str], mark: str) -> tuple[int, bool]:
    return sum(mark in line for line in lines), mark != ","


def _is_title(row: list[str], below: list[list[str]]) -> bool:
    """A heading has a word for each column, so a title is what fills under half of them."""
    written = [field for field in row if field]
    widest = max(sum(map(bool, other)) for other in below[:20])
    return not written[0][0].isdigit() and len(written) < widest / 2 and bool(row[0] or row[1])


def _with_decimal_point(field: str) -> str:
    """Where commas mark decimals, points part the thousands."""
    is_number = _DECIMAL_COMMA.fullmatch(field) or _THOUSANDS.fullmatch(field)
    return field.replace(".", "").replace(",", ".") if is_number else field


def _tidied(field: str) -> str:
    return re.sub(rf"^'(?={_FORMULA})", "", re.sub(r"^(-?\d+)\.0+$", r"\1", field))


def require_table_suffix(path: Path) -> None:
    if path.suffix.lower() not in TABLE_SUFFIXES:
        raise InputError(f"cannot write a table to {path}; name a {', '.join(TABLE_SUFFIXES)} file")


def write_table(digits: Filling, path: Path) -> None:
    """Write a grid under its headings. A workbook also gets a sheet for each layer.

    Labels stay text, even those that look like formulas.
    """
    require_table_suffix(path)
    suffix = path.suffix.lower()
    write_whole(path, _workbook(digits) if suffix == ".xlsx" else _csv(digits, suffix))


def _headed_rows(digits: Filling) -> list[list[str | int | None]]:
    sheet = digits.table()
    labelled = ([label, *row] for label, row in zip(sheet.rows, sheet.values, strict=True))
    return [["", *sheet.columns], *labelled]


def _csv(digits: Filling, suffix: str) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t" if suffix == ".tsv" else ",", lineterminator="\n")
    for row in _headed_rows(digits):
        writer.writerow(f"'{x}" if isinstance(x, str) and re.match(_FORMULA, x) else x for x in row)
    # Excel takes a file for UTF-8 only if it has a byte-order mark.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig", "replace")


def _workbook(digits: Filling) -> bytes:
    from xlsxwriter import Workbook

    data = io.BytesIO()
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with Workbook(data, options) as book:
        bold = book.add_format({"bold": True})
        for place, (name, grid) in enumerate([("Solution", digits), *digits.layers.items()]):
            sheet = book.add_worksheet(f"{place} {name}"[:_LONGEST_SHEET_NAME] if place else name)
            for number, (label, *values) in enumerate(_headed_rows(grid)):
                sheet.write(number, 0, label, bold)
                sheet.write_row(number, 1, values, None if number else bold)
            sheet.freeze_panes(1, 1)
            sheet.autofit()
    return data.getvalue()
