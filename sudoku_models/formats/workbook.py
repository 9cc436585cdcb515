"""Excel and OpenDocument workbooks, as the CSV that their sheets would be saved as."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from ..core.errors import InputError

_MOST_UNPACKED = 50_000_000
# A sheet is loaded as a full rectangle, so one stray cell far away would fill the memory.
_FAR_CELL = re.compile(rb'<(\w+:)?c r="([A-Z]{3}|[A-Z]+\d{6})')
# An error would be loaded as an empty cell.
_ERROR_CELL = re.compile(rb'<(?:\w+:)?c r="(\w+)"[^>]{0,99} t="e"')
_LONGEST_CELL = 4
_EMPTY_EDGES = 2
"""How many of a grid's last rows or columns may be missing from a sheet for being empty."""


def sheet_lines(data: bytes) -> Iterator[str]:
    """The visible sheets that hold anything, with a blank line between two."""
    _require_sound(data)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        sheets = [book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in names]
    except CalamineError:
        raise InputError(
            "this is an archive or an Office file, but no workbook that can be read; "
            "unpack it, or save it as CSV"
        ) from None
    for number, rows in enumerate(filter(None, sheets)):
        if number:
            yield ""
        yield from csv_lines(_with_empty_edges(rows))


def _require_sound(data: bytes) -> None:
    """A damaged archive is left for the reader of workbooks to refuse."""
    with (
        suppress(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError),
        zipfile.ZipFile(io.BytesIO(data)) as archive,
    ):
        if sum(part.file_size for part in archive.infolist()) > _MOST_UNPACKED:
            raise InputError(f"unpacked, it is past the limit of {_MOST_UNPACKED:,} bytes")
        for sheet in (archive.read(name) for name in archive.namelist() if "worksheets/" in name):
            if _FAR_CELL.search(sheet):
                raise InputError("a sheet reaches past the limit of column ZZ or row 99,999")
            if broken := _ERROR_CELL.search(sheet):
                raise InputError(f"cell {broken[1].decode()} holds an error, such as #DIV/0!")


def _with_empty_edges(rows: list[list[Any]]) -> list[list[Any]]:
    """A sheet ends at its last digit, but a grid whose blanks are empty cells may go further.

    Such a grid is taken to start in the first column, and in the first row below any titles.
    """
    titles = [place for place, row in enumerate(rows) if _is_title(row)]
    body = rows[max(titles, default=-1) + 1 :]
    filled = [(r, c, x) for r, row in enumerate(body) for c, x in enumerate(row) if x != ""]
    if not filled or any(item in (0, ".") for _, _, item in filled):
        return rows
    downs, acrosses, items = zip(*filled, strict=True)
    spans = [max(places) - min(places) + 1 for places in (downs, acrosses)]
    side = max(*spans, *(int(item) for item in items if isinstance(item, int | float)))
    height, width = max(downs) + 1, len(rows[0])
    if not all(0 <= side - extent <= _EMPTY_EDGES for extent in (height, width)):
        return rows
    return [row + [""] * (side - width) for row in rows] + [[""] * side] * (side - len(body))


def _is_title(row: list[Any]) -> bool:
    written = [item for item in row if item != ""]
    return any(len(str(item)) > _LONGEST_CELL for item in written) and len(written) < 3


def csv_lines(rows: Iterable[Iterable[Any]]) -> Iterator[str]:
    for row in rows:
        text = io.StringIO()
        csv.writer(text).writerow(map(_as_shown, row))
        yield from text.getvalue().splitlines()


def _as_shown(item: object) -> object:
    return f"{item:.15g}" if isinstance(item, float) else item
