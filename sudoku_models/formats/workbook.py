"""Excel and OpenDocument workbooks, as the CSV that their sheets would be saved as."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from ..core.cells import letters
from ..core.errors import InputError, excerpt
from .bare import LARGEST_SIDE, USUAL_SIDES

_MOST_UNPACKED = 50_000_000
# A sheet is loaded as a full rectangle, so one stray cell far away would fill the memory.
_FAR_CELL = re.compile(rb'<(\w+:)?c r="([A-Z]{3}|[A-Z]+\d{6})')
# An error would be loaded as an empty cell.
_ERROR_CELL = re.compile(rb'<(?:\w+:)?c r="(\w+)"[^>]{0,99} t="e"')
_LONGEST_CELL = 2
_EMPTY_EDGES = 2
"""How many of a grid's last rows or columns may be missing from a sheet for being empty."""
_ADVICE = "write 0 or . in its blank cells"

_Row = list[Any]
_Filled = dict[tuple[int, int], Any]
"""The cells that hold anything, by their row and column from 0."""


def sheet_lines(data: bytes, doubts: list[str]) -> Iterator[str]:
    """The visible sheets that hold anything, with a blank line between two."""
    _require_sound(data)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        sheets = {x: book.get_sheet_by_name(x).to_python(skip_empty_area=False) for x in names}
    except CalamineError:
        raise InputError(
            "this is an archive or an Office file, but no workbook that can be read; "
            "unpack it, or save it as CSV"
        ) from None
    for number, name in enumerate(filter(sheets.get, names)):
        if number:
            yield ""
        yield from csv_lines(_with_empty_edges(sheets[name], f"sheet {excerpt(name)}", doubts))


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


def _with_empty_edges(rows: list[_Row], sheet: str, doubts: list[str]) -> Iterator[_Row]:
    """A sheet ends at its last digit, but a grid whose blanks are empty cells may go further."""
    top = 0
    for _, group in groupby(rows, _has_words):
        run = list(group)
        filled = {(r, c): x for r, row in enumerate(run) for c, x in enumerate(row) if x != ""}
        if side := _side_of_grid(filled):
            down, across, is_sure = _corner(filled, side, sheet)
            if not is_sure:
                doubts.append(
                    f"{sheet}: the grid was taken to start at {letters(across)}{top + down + 1}, "
                    f"but an empty row or column at its edge leaves that open; {_ADVICE}"
                )
            for r in range(down, down + side):
                yield [filled.get((r, c), "") for c in range(across, across + side)]
        else:
            yield from run
        top += len(run)


def _has_words(row: _Row) -> bool:
    return any(isinstance(item, str) and len(item) > _LONGEST_CELL for item in row)


def _side_of_grid(filled: _Filled) -> int | None:
    """The side of the one grid that these cells make, if its blanks are empty cells."""
    if not filled or _has_words([*filled.values()]) or any(x in (0, ".") for x in filled.values()):
        return None
    axes = list(zip(*filled, strict=True))
    height, width = (max(places) - min(places) + 1 for places in axes)
    largest = max((int(x) for x in filled.values() if isinstance(x, int | float)), default=0)
    side = max(height, width, largest)
    is_square = all(max(places) + 1 >= side - _EMPTY_EDGES for places in axes)
    has_blanks = len(filled) < height * width
    is_map = side < 10 and any(str(x).isalpha() for x in filled.values())
    is_likely = side in USUAL_SIDES or side == largest <= LARGEST_SIDE
    return side if is_square and has_blanks and is_likely and not is_map else None


def _corner(filled: _Filled, side: int, sheet: str) -> tuple[int, int, bool]:
    """The row and column at which a grid starts, and whether its digits allow no others."""
    axes = list(zip(*filled, strict=True))
    downs, acrosses = (range(max(0, max(x) + 1 - side), min(x) + 1) for x in axes)
    is_sure = len(downs) == len(acrosses) == 1
    if not is_sure and (downs[0] or acrosses[0]):
        raise InputError(
            f"{sheet}: cannot tell which empty rows and columns belong to the grid; {_ADVICE}"
        )
    return downs[0], acrosses[0], is_sure


def csv_lines(rows: Iterable[Iterable[Any]]) -> Iterator[str]:
    for row in rows:
        text = io.StringIO()
        csv.writer(text).writerow(map(_as_shown, row))
        yield from text.getvalue().splitlines()


def _as_shown(item: object) -> object:
    return f"{item:.15g}" if isinstance(item, float) else item
