"""Tables with a header and a puzzle in each row, which are streamed."""

import re
from collections.abc import Iterator
from itertools import chain, count, islice
from typing import NamedTuple

from ..core.errors import InputError, excerpt
from ..core.puzzle import Puzzle
from .document import Document, Item, each
from .leftovers import named
from .plain.lines import SHORTEST_FIELD, holds_puzzle
from .plain.rows import is_aside
from .records import from_record, puzzle_field
from .tables import csv_rows, delimiter_of

_SAMPLED_ROWS = 5
_LONGEST_NAME = 60


class _Header(NamedTuple):
    line: str
    delimiter: str
    names: list[str]
    field: str
    """The name of the column of puzzles."""


def claims(document: Document) -> bool:
    return _header(document) is not None


def read(document: Document) -> Iterator[Item]:
    """Stream the rows of a table."""
    header = _header(document)
    if header is None:
        raise InputError("found no header above a column of puzzles")
    place = header.names.index(header.field)

    def from_row(fields: list[str]) -> Puzzle:
        if len(written := "".join(fields[place : place + 1])) < SHORTEST_FIELD:
            raise InputError(f"{excerpt(written)} is not a puzzle")
        names = chain(header.names, map("field {}".format, count(len(header.names) + 1)))
        puzzle = from_record(dict(zip(names, fields, strict=False)), header.field, document)
        return puzzle if puzzle.name else named(puzzle, _label_before(fields[:place]))

    def body() -> Iterator[str]:
        is_below = False
        for line in document.lines:
            is_header = line == header.line  # files that were joined repeat it
            yield line if is_below and not is_header and not is_aside(line) else ""
            is_below = is_below or is_header

    rows = (
        (number, fields) for number, fields in csv_rows(body(), header.delimiter) if any(fields)
    )
    return each("line", rows, from_row)


def _label_before(fields: list[str]) -> str:
    return ",".join(x for x in fields if 0 < len(x) < _LONGEST_NAME and not holds_puzzle(x))


def _header(document: Document) -> _Header | None:
    """The last line of names above a row that has as many fields, one of them a puzzle."""
    titles = document.heading[:-1] if re.search(r"\d", document.first) else document.heading
    for place, line in reversed(list(enumerate(titles[:10]))):
        delimiter = delimiter_of(line)
        if line.count('"') % 2 or len(names := _names(line, delimiter)) < 2:
            continue
        below = csv_rows(islice(document.stated(), place + 1, None), delimiter)
        for _, fields in islice(below, _SAMPLED_ROWS):
            fits = len(names) - 1 <= len(fields) > 1 and not any(fields[len(names) :])
            record = dict(zip(names, fields, strict=False))
            has_room = fits and any(len(field) >= SHORTEST_FIELD for field in fields)
            if has_room and (field := puzzle_field(record, document)):
                return _Header(line, delimiter, names, field)
    return None


def _names(line: str, delimiter: str) -> list[str]:
    """A different name for each column, or none if fewer than two are written."""
    [(_, written)] = csv_rows([line], delimiter)
    if sum(map(bool, written)) < 2:
        return []
    return [x if written.count(x) == 1 else f"{x} {n}" for n, x in enumerate(written, 1)]
