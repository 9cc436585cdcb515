"""Records that have a puzzle in one field: JSON objects, and the rows of a table with a header."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import chain, islice
from typing import Any, NamedTuple

from ..core.errors import InputError, excerpt, located
from ..core.puzzle import Puzzle
from . import bare, iss, maps, nested
from .decoding import text_lines
from .document import Document, Item, each, only
from .json_values import as_text
from .leftovers import may_be_rule, named, unread, warned
from .plain import lines, scanner
from .plain.rows import is_aside, split_row
from .tables import csv_rows, delimiter_of
from .unseen import prose_warnings

_ROLES = {
    "puzzle": r"((initial|start|starting|input|unsolved|sudoku)_?)?"
    r"(puzzle|quiz|quizze|given|question|problem|board|grid|sudoku|task|mission)s?"
    r"(_?(str|string))?|input|initial|start|link|url|data|value",
    "name": r"(puzzle_?)?(name|title)",
    "regions": r"(region|jigsaw|boxe?)s?(_?map)?|layout|map",
    "side": r"size|side|(n_?|num_)?(rows|cols|columns)|width|height",
    "prose": r"rules?(_?(text|set))?|instructions",
    "rules": r"rule.*|constraint.*|visual.*|box_.*|extra.*|totals|signs|dots|lines|odd|even",
    "label": r"(.*_)?(solution|answer|solved|id)s?(_.*)?|index|source|author|date|seed"
    r"|rating|level",
}
"""What a field is for, by its name. Others are labels too, unless they look like rules."""

_NOTHING = ("", "[]", "{}", "0", "no", "false", "none", "null", "nan", "n/a", "-")
_SAMPLED_ROWS = 5


@lru_cache(maxsize=256)
def role_of(field: str) -> str | None:
    name = re.sub(r"[\s-]+", "_", field.strip().lower())
    role = next((role for role, names in _ROLES.items() if re.fullmatch(names, name)), None)
    return role or ("rules" if may_be_rule(name.replace("_", " "), None) else None)


def puzzle_field(record: Mapping[str, Any], document: Document) -> str | None:
    """The field that holds the puzzle: by its content, and among equals by its name."""
    by_name = [field for field in record if role_of(field) == "puzzle"]
    if len(by_name) == 1 and _is_unsolved(record[by_name[0]], document):
        return by_name[0]
    fields = [*by_name, *(field for field in record if role_of(field) is None)]
    unsolved = (field for field in fields if _is_unsolved(record[field], document))
    return next(chain(unsolved, by_name), None)


def _is_unsolved(value: object, document: Document) -> bool:
    if isinstance(value, str) and lines.quickly(value, document.variant):
        return True
    try:
        return len(str(value)) >= 16 and not _read_field(value, document).givens.complete
    except InputError:
        return False


def from_record(record: Mapping[str, Any], field: str, document: Document) -> Puzzle:
    """The puzzle in `field`, with every other field used, known to be harmless, or reported."""
    others = {
        name: value
        for name, value in record.items()
        if name != field and role_of(name) != "label" and str(value).lower() not in _NOTHING
    }
    drawn = next((name for name in others if _is_regions(name, others[name])), None)
    with located(field):
        if drawn:
            labels = _cells(others.pop(drawn))
            puzzle = maps.with_map(_cells(record[field]), labels, document.variant)
        else:
            puzzle = _read_field(record[field], document)
    name, warnings = "", list[str]()
    for key, value in others.items():
        if role_of(key) == "name":
            name = name or " ".join(as_text(value).split())
        else:
            warnings += _account_for(key, value, puzzle, document.variant)
    return warned(named(puzzle, name), *warnings)


def _account_for(key: str, value: object, puzzle: Puzzle, variant: Puzzle | None) -> list[str]:
    role, text = role_of(key), as_text(value)
    is_data = not isinstance(value, str | int | float) or text.startswith(("[", "{"))
    if role == "side" and text.isdecimal():
        grid = puzzle.grid
        if int(text) not in (grid.rows, grid.columns, len(grid.cells), grid.rows**0.5):
            raise InputError(f"{key} is {text}, but the puzzle has a {grid}")
        return []
    if role == "prose" and not is_data:
        return [] if variant else list(prose_warnings(text))
    is_rules = role in ("rules", "prose", "regions")
    is_flag = text.lower() in ("true", "yes", "1")
    if is_rules and (is_data or (is_flag and variant is None)):
        raise InputError(
            f"unknown key {excerpt(key)} beside the puzzle; it seems to hold rules, so it is not "
            "skipped. Write them in a spec: `sudoku-models variants killer` prints one"
        )
    is_suspect = (is_rules and variant is None) or may_be_rule(text, variant)
    is_grid = len(text) >= len(puzzle.grid.cells) and lines.has_blanks(text)
    return [unread(f"the field {excerpt(key)}", text)] if is_suspect or is_grid else []


def _is_regions(name: str, value: object) -> bool:
    if role_of(name) not in ("regions", None) or len(text := str(value)) < 16:
        return False
    return maps.is_map(_cells(text)) or (role_of(name) == "regions" and text.isalnum())


def _cells(value: object) -> list[str]:
    """The cells of a field, whether it is a list, rows of text or one line."""
    return list(split_row(" ".join(re.sub(r"[\[\]'\"]", " ", str(value)).split())))


def _read_field(value: object, document: Document) -> Puzzle:
    text = str(value)
    if puzzle := lines.quickly(text, document.variant):
        return puzzle
    if iss.recognises(text) and text.startswith("."):
        return bare.under(document.variant, iss.parse(text))
    part = document.with_lines(text_lines(text))
    try:
        return only(nested.read(part) if text.startswith("[") else scanner.read(part))
    except InputError as error:
        raise InputError(str(error).removeprefix("line 1: ")) from None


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
        if len(fields) <= place or any(fields[len(header.names) :]):
            raise InputError(f"found {len(fields)} fields, but the header has {len(header.names)}")
        if len(fields[place]) < bare.SMALLEST_SIDE:
            raise InputError(f"{excerpt(fields[place])} is not a puzzle")
        puzzle = from_record(dict(zip(header.names, fields, strict=False)), header.field, document)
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
    return ",".join(
        field for field in fields if 0 < len(field) < 60 and not lines.holds_puzzle(field)
    )


def _header(document: Document) -> _Header | None:
    """The last line of names above a row that has as many fields, one of them a puzzle."""
    titles = document.heading[:-1] if re.search(r"\d", document.first) else document.heading
    for place in reversed(range(min(len(titles), 10))):
        line = titles[place]
        delimiter = delimiter_of(line)
        if delimiter not in line or line.count('"') % 2:
            continue
        [(_, written)] = csv_rows([line], delimiter)
        names = [x if x and written.count(x) == 1 else f"{x} {n}" for n, x in enumerate(written, 1)]
        below = csv_rows(islice(document.stated(), place + 1, None), delimiter)
        for _, fields in islice(below, _SAMPLED_ROWS):
            record = dict(zip(names, fields, strict=False))
            fits = len(names) - 1 <= len(fields) > 1 and not any(fields[len(names) :])
            has_room = fits and any(len(field) >= 16 for field in fields)
            if has_room and (field := puzzle_field(record, document)):
                return _Header(line, delimiter, names, field)
    return None
