"""Records that have a puzzle in one field, and names, regions or other things in the rest."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import chain
from typing import Any

from ..core.errors import InputError, excerpt, located
from ..core.puzzle import Puzzle
from . import maps
from .decoding import text_lines
from .document import Document, only
from .json_values import as_text
from .text import lines, lists, scanner
from .text.prose import is_title, quote
from .text.tokens import SHORTEST_PUZZLE, Line, is_map

_ROLES = {
    "puzzle": r"((initial|start|starting|input|unsolved|sudoku)_?)?"
    r"(puzzle|quiz|quizze|given|question|problem|board|grid|sudoku|task|mission)s?"
    r"(_?(str|string))?|input|initial|start|link|url|data|value",
    "name": r"(puzzle_?)?(name|title)",
    "regions": r"(region|jigsaw|boxe?)s?(_?map)?|layout|map",
    "side": r"n|size|side|(n_?|num_)?(rows|cols|columns)|width|height",
    "prose": r"rules?(_?(text|set))?|instructions",
    "kind": r"variants?|((puzzle|sudoku|game)_?)?(type|kind)",
    "label": r"(.*_)?(solution|answer|solved|id)s?(_.*)?|index|source|author|date|seed"
    r"|rating|level",
    "rules": r"(rule|constraint|visual|box_|extra).*|totals|signs|dots|lines|odd|even|(.*_)?"
    r"(cage|killer|kenken|kakuro|diagonal|jigsaw|irregular|windoku|hyper|disjoint|anti|knight"
    r"|(non)?consecutive|thermo|arrow|sandwich|kropki|renban|whisper|palindrome|futoshiki"
    r"|inequalit|greater|clueless|samurai|latin|sums?\b|xv\b).*",
}
"""What a field is for, by its name."""

_PLAIN_KIND = r"(classic|standard|normal|regular|plain|sudoku|easy|medium|hard|expert|[\dx×\s_-])+"
_NOTHING = ("", "[]", "{}", "0", "no", "false", "none", "null", "nan", "n/a", "-")


@lru_cache(maxsize=256)
def role_of(field: str) -> str | None:
    name = re.sub(r"[\s-]+", "_", field.strip().lower())
    return next((role for role, names in _ROLES.items() if re.fullmatch(names, name)), None)


def puzzle_field(record: Mapping[str, Any], document: Document) -> str | None:
    """The field that holds the puzzle: by its content, and among equals by its name."""
    by_name = [field for field in record if role_of(field) == "puzzle"]
    for field in chain(by_name, (field for field in record if role_of(field) is None)):
        with suppress(InputError):
            is_long = len(str(record[field])) >= SHORTEST_PUZZLE
            if is_long and not read_field(record[field], document).givens.complete:
                return field
    return by_name[0] if by_name else None


def read_field(value: object, document: Document) -> Puzzle:
    """The puzzle in some text, a list or a link."""
    if puzzle := lines.read_common(text := str(value), document.variant):
        return puzzle
    part = Document(text_lines(text), document.variant)
    try:
        puzzle = only(lists.read(part) if text.startswith("[") else scanner.read(part))
    except InputError as error:
        raise InputError(str(error).removeprefix("line 1: ")) from None
    return puzzle.with_warnings(*part.warnings)


def from_record(record: Mapping[str, Any], field: str, document: Document) -> Puzzle:
    """The puzzle in `field`, with every other field used, known to be harmless, or reported."""
    others = {
        key: value
        for key, value in record.items()
        if key != field and role_of(key) != "label" and str(value).lower() not in _NOTHING
    }
    with located(field):
        if drawn := next((key for key in others if _is_regions(key, record, field)), None):
            labels = _cells(others.pop(drawn))
            puzzle = maps.with_map(_cells(record[field]), labels, document.variant)
        else:
            puzzle = read_field(record[field], document)
    name, warnings = "", list[str]()
    for key, value in others.items():
        if role_of(key) == "name":
            name = name or " ".join(as_text(value).split())
        else:
            warnings += _account_for(key, as_text(value), puzzle, document.variant)
    return puzzle.with_name(name).with_warnings(*warnings)


def _account_for(key: str, text: str, puzzle: Puzzle, variant: Puzzle | None) -> list[str]:
    role, grid, is_data = role_of(key), puzzle.grid, text.startswith(("[", "{", "("))
    if role == "side" and text.isdecimal():
        if float(text) not in (grid.rows, grid.columns, len(grid.cells), grid.rows**0.5):
            raise InputError(f"{key} is {text}, but the puzzle has a {grid}")
    elif role in ("rules", "prose", "regions", "kind"):
        if is_data or (text.lower() in ("true", "yes", "1") and not variant):
            raise InputError(
                f"unknown key {excerpt(key)} beside the puzzle; it seems to hold rules, so it is "
                "not skipped. Write them in a spec: `sudoku-models variants killer` prints one"
            )
        if role == "prose" and not variant:
            from .foreign.unseen import prose_warnings

            return list(prose_warnings(text))
        is_plain = role == "kind" and len(text) > 1 and re.fullmatch(_PLAIN_KIND, text.lower())
        if not variant and not is_plain:
            return [quote(f"the field {excerpt(key)}", text)]
    elif _may_matter(text, variant) or (
        text[len(grid.cells) - 1 :] and lines.unsolved_in(Line(text))
    ):
        return [quote(f"the field {excerpt(key)}", text)]
    return []


def _may_matter(text: str, variant: Puzzle | None) -> bool:
    """Whether a field is prose, or has a tag such as `killer`."""
    tags = map(role_of, re.findall("[A-Za-z]+", text[:200]))
    return not is_title(text) or (not variant and "rules" in tags)


def _is_regions(key: str, record: Mapping[str, Any], field: str) -> bool:
    """A field named for regions is held to be a map. Any other must prove to be one."""
    role, text = role_of(key), str(record[key])
    if role not in ("regions", None) or len(text) < SHORTEST_PUZZLE:
        return False
    is_sound = is_map(labels := _cells(text)) and len(labels) == len(_cells(record[field]))
    return is_sound or (role == "regions" and text.isalnum())


def _cells(value: object) -> list[str]:
    """The cells of a field, whether it is a list, rows of text or one line."""
    return list(Line(re.sub(r"[\s\[\]'\"]+", " ", str(value))).cells)
