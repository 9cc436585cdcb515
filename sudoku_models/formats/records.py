"""Records that have a puzzle in one field, and names, regions or other things in the rest."""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import chain
from typing import Any

from ..core.errors import InputError, excerpt, located
from ..core.puzzle import Puzzle
from . import bare, maps, nested
from .decoding import text_lines
from .document import Document, only
from .json_values import as_text
from .leftovers import may_be_rule, named, unread, warned
from .looks import is_iss
from .plain import lines, scanner
from .plain.rows import split_row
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
    "kind": r"variants?|((puzzle|sudoku|game)_?)?(type|kind)",
    "label": r"(.*_)?(solution|answer|solved|id)s?(_.*)?|index|source|author|date|seed"
    r"|rating|level",
}
"""What a field is for, by its name. Others are labels too, unless they look like rules."""

_PLAIN_KIND = re.compile(
    r"(classic|standard|normal|regular|plain|sudoku|easy|medium|hard|expert|\d+[x×]\d+|[\s_-])+"
)
_NOTHING = ("", "[]", "{}", "0", "no", "false", "none", "null", "nan", "n/a", "-")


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
        return (
            len(str(value)) >= lines.SHORTEST_FIELD
            and not _read_field(value, document).givens.complete
        )
    except InputError:
        return False


def from_record(record: Mapping[str, Any], field: str, document: Document) -> Puzzle:
    """The puzzle in `field`, with every other field used, known to be harmless, or reported."""
    others = {
        name: value
        for name, value in record.items()
        if name != field and role_of(name) != "label" and str(value).lower() not in _NOTHING
    }
    drawn = next((name for name in others if _is_regions(name, record, field)), None)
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
    if role == "kind" and not is_data and _PLAIN_KIND.fullmatch(text.lower()):
        return []
    is_rules = role in ("rules", "prose", "regions", "kind")
    is_flag = text.lower() in ("true", "yes", "1")
    if is_rules and (is_data or (is_flag and variant is None)):
        raise InputError(
            f"unknown key {excerpt(key)} beside the puzzle; it seems to hold rules, so it is not "
            "skipped. Write them in a spec: `sudoku-models variants killer` prints one"
        )
    is_suspect = (is_rules and variant is None) or may_be_rule(text, variant)
    is_grid = len(text) >= len(puzzle.grid.cells) and lines.has_blanks(text)
    return [unread(f"the field {excerpt(key)}", text)] if is_suspect or is_grid else []


def _is_regions(name: str, record: Mapping[str, Any], field: str) -> bool:
    """A field named for regions is held to be a map. Any other must prove to be one."""
    role, text = role_of(name), str(record[name])
    if role not in ("regions", None) or len(text) < lines.SHORTEST_FIELD:
        return False
    labels = _cells(text)
    is_sound = maps.is_map(labels) and len(labels) == len(_cells(record[field]))
    return is_sound or (role == "regions" and text.isalnum())


def _cells(value: object) -> list[str]:
    """The cells of a field, whether it is a list, rows of text or one line."""
    return list(split_row(" ".join(re.sub(r"[\[\]'\"]", " ", str(value)).split())))


def _read_field(value: object, document: Document) -> Puzzle:
    text = str(value)
    if puzzle := lines.quickly(text, document.variant):
        return puzzle
    if is_iss(text) and text.startswith("."):
        from . import iss

        return bare.under(document.variant, iss.parse(text))
    part = document.with_lines(text_lines(text))
    try:
        return only(nested.read(part) if text.startswith("[") else scanner.read(part))
    except InputError as error:
        raise InputError(str(error).removeprefix("line 1: ")) from None
