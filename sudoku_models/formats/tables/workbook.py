"""Excel and OpenDocument workbooks, as rows and as the CSV that their sheets would be saved as."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from ...core.errors import InputError
from ...core.limits import MAX_DOCUMENT_BYTES
from ...core.sheets import Rows
from ..decoding import too_large
from .delimited import csv_lines

_MOST_UNPACKED = 50_000_000
_CELL = r'<(?:\w+:)?c r="(\w+)"'
_FORMULA = rf'{_CELL}(?![^>]*t="str")[^>]*+><f[^>]*+>(?:[^<]*+</f>)?'
_NO_VALUE = "cell {} has a formula with no stored value; open the workbook and save it again"
_FAULTS = {
    # A sheet is loaded as a full rectangle, so one stray cell far away would fill the memory.
    r'<(?:\w+:)?(?:c r="|mergeCell ref="\w+:)([A-Z]{3}\d+|[A-Z]+\d{6,})': (
        "cell {} is past the limit of column ZZ or row 99,999"
    ),
    # Both of these would be loaded as empty cells.
    rf'{_CELL}[^>]*? t="e"': "cell {} holds an error, such as #DIV/0!",
    rf"{_FORMULA}(?:<v ?/>|<v></v>|</c>)": _NO_VALUE,
    # A program that computes no formulas may store 0, and ask for them to be computed on loading.
    rf'(?s)\A(?=.*?fullCalcOnLoad="1").*?{_FORMULA}<v>0</v>': _NO_VALUE,
    # OpenDocument's merged ranges cannot be loaded, so only a title may be one.
    r'((?:/>|cell>)\s*<table:table-cell [^>]*columns|table:number-rows)-spanned="(?!1")': (
        "it has merged cells, which are not read from .ods; save it as .xlsx"
    ),
}
_MARGIN = 2
"""A sheet ends at its last digit, but a grid whose blanks are empty cells may go further."""


def read(data: bytes, rest: Iterable[bytes]) -> dict[str, Rows]:
    """The visible sheets that hold anything."""
    for chunk in rest:
        if len(data := data + chunk) > MAX_DOCUMENT_BYTES:
            raise too_large("the workbook or archive")
    _require_sound(data)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        return {name: rows for name in names if (rows := _rows(book.get_sheet_by_name(name)))}
    except CalamineError:
        raise InputError(
            "this is an archive or an Office file, but no workbook that can be read; "
            "unpack it, or save it as CSV"
        ) from None


def _require_sound(data: bytes) -> None:
    """A damaged archive is left for the reader of workbooks to refuse."""
    with suppress(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(part.file_size for part in archive.infolist()) > _MOST_UNPACKED:
            raise InputError(f"unpacked, it is past the limit of {_MOST_UNPACKED:,} bytes")
        xml = b"".join(map(archive.read, archive.namelist())).decode("latin-1")
        for pattern, fault in _FAULTS.items():
            if found := re.search(pattern, xml):
                raise InputError(fault.format(found[1]))


def _rows(sheet: CalamineSheet) -> Rows:
    """A merged value fills its range."""
    rows: Rows = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        if top < len(rows) and left < len(rows[top]):
            rows += [[] for _ in range(len(rows), bottom + 1)]
            for row in rows[top : bottom + 1]:
                row += [""] * (left - len(row))
                row[left : right + 1] = [rows[top][left]] * (right + 1 - left)
    return rows


def as_lines(sheets: dict[str, Rows]) -> Iterator[str]:
    """The sheets as CSV with a margin, and a form feed after each."""
    for rows in sheets.values():
        width = max(map(len, rows)) + _MARGIN
        padded = (_without_merged_title(row) + [""] * width for row in rows + [[]] * _MARGIN)
        yield from csv_lines(row[:width] for row in padded)
        yield "\f"


def _without_merged_title(row: list[object]) -> list[object]:
    words = list(set(filter(None, row)))
    return words if len(words) == 1 and re.search(r"\D{3}", str(words[0])) else row
