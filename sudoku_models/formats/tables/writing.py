"""Writing a grid under its headings, as CSV or as a workbook."""

import io
import re
from pathlib import Path

from ...core.errors import InputError
from ...core.files import write_whole
from ...core.filling import Filling
from ...core.sheets import Rows
from .delimited import csv_lines

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx")
FORMULA = r"[=+\-@\t\r]"
"""How the text starts that a spreadsheet would run."""

_LONGEST_SHEET_NAME = 31


def require_table_suffix(path: Path) -> None:
    if path.suffix.lower() not in TABLE_SUFFIXES:
        raise InputError(f"cannot write a table to {path}; name a {', '.join(TABLE_SUFFIXES)} file")


def write_table(digits: Filling, path: Path) -> None:
    """Labels stay text, even those like formulas. A workbook also gets a sheet for each layer."""
    require_table_suffix(path)
    suffix = path.suffix.lower()
    write_whole(path, _workbook(digits) if suffix == ".xlsx" else _csv(digits, suffix))


def _headed_rows(digits: Filling) -> Rows:
    labels, columns, values = digits.table()
    return [["", *columns], *([label, *row] for label, row in zip(labels, values, strict=True))]


def _csv(digits: Filling, suffix: str) -> bytes:
    rows = (
        [f"'{x}" if re.match(FORMULA, str(x)) else x for x in row] for row in _headed_rows(digits)
    )
    text = "\n".join(csv_lines(rows, "\t" if suffix == ".tsv" else ",")) + "\n"
    # Excel takes a file for UTF-8 only if it has a byte-order mark.
    return text.encode("utf-8" if text.isascii() else "utf-8-sig", "replace")


def _workbook(digits: Filling) -> bytes:
    from xlsxwriter import Workbook

    data = io.BytesIO()
    with Workbook(data, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True})
        for place, (name, grid) in enumerate([("Solution", digits), *digits.layers.items()]):
            sheet = book.add_worksheet(f"{place} {name}"[:_LONGEST_SHEET_NAME] if place else name)
            sheet.add_write_handler(str, type(sheet).write_string)  # `write` runs `{=1+1}`
            sheet.set_row(0, None, bold)
            sheet.set_column(0, 0, None, bold)
            for number, row in enumerate(_headed_rows(grid)):
                sheet.write_row(number, 0, row)
            sheet.freeze_panes(1, 1)
            sheet.autofit()
    return data.getvalue()
