"""Tables with a header and a puzzle in each row, which are streamed."""

import re
from collections.abc import Iterator
from itertools import chain, count, islice

from ...core.errors import InputError, excerpt
from ...core.puzzle import Puzzle
from ..document import Document, Item, each
from ..records import from_record, puzzle_field
from ..text.prose import prose_warnings
from ..text.tokens import SHORTEST_PUZZLE, Line, is_aside
from .delimited import csv_rows, delimiter_of

_SAMPLE = 6
"""How many lines may be the header, and how many rows are tried below each."""


def claims(document: Document) -> bool:
    return _header(document) is not None


def read(document: Document) -> Iterator[Item]:
    if (found := _header(document)) is None:
        raise InputError("found no header above a column of puzzles")
    header, delimiter, names, field = found
    document.warnings += prose_warnings(document.heading[: document.heading.index(header)])

    def from_row(fields: list[str]) -> Puzzle:
        record = dict(zip(chain(names, map("field {}".format, count(len(names) + 1))), fields))  # noqa: B905
        if len(written := record.get(field, "")) < SHORTEST_PUZZLE:
            raise InputError(f"{excerpt(written)} is not a puzzle")
        puzzle = from_record(record, field, document)
        labels = (x for x in fields[: names.index(field)] if x and not Line(x).puzzles)
        return puzzle.with_name(puzzle.name or ",".join(x for x in labels if len(x) < 60))

    body = (  # files that were joined repeat the header
        "" if number < header.number or line == header.raw or is_aside(line) else line
        for number, line in enumerate(document.lines, 1)
    )
    return each("line", (row for row in csv_rows(body, delimiter) if any(row[1])), from_row)


def _header(document: Document) -> tuple[Line, str, list[str], str] | None:
    """The last line of names above a row that has a puzzle, and the name of that field."""
    for line in reversed(document.heading[:_SAMPLE]):
        is_names = line.is_words or not re.search(r"\d", line.text)
        if not is_names or line.is_whole_puzzle or line.raw.count('"') % 2:
            continue
        lines = islice(document.ahead(), line.number - 1, None)
        rows = csv_rows(lines, delimiter := delimiter_of([line.raw]))
        _, written = next(rows, (0, []))
        if sum(map(bool, written)) < 2:
            continue
        names = [x if written.count(x) == 1 else f"{x} {n}" for n, x in enumerate(written, 1)]
        for _, fields in islice(rows, _SAMPLE):
            fits = len(names) - 1 <= len(fields) > 1 and not any(fields[len(names) :])
            record = dict(zip(names, fields, strict=False))
            has_room = fits and max(map(len, fields)) >= SHORTEST_PUZZLE
            if has_room and (field := puzzle_field(record, document)):
                return line, delimiter, names, field
    return None
