"""JSON objects: a setter's puzzle, a spec, or a record that has a puzzle in one field."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

from ..core.errors import InputError
from ..core.puzzle import Puzzle
from . import bare, foreign, pls, records
from .document import Document, Item, each, stated_lines
from .json_values import as_table, json_values
from .spec import SPEC_KEYS, from_keys, parse_spec
from .text import triples

_TELLING_KEYS = SPEC_KEYS - {"name", "givens"}


def claims(document: Document) -> bool:
    if document.first.text.strip() == "[":
        return bool(re.match(r"\s*\[\s*\{", "".join(x.raw for x in islice(document.stated(), 2))))
    return bool(re.match(r"\s*(\[\s*)?\{", document.first.text))


def read(document: Document) -> Iterator[Item]:
    """The puzzles in an object, a list of objects, or one object a line, which is streamed."""
    document.skip_titles()
    lines = (line.raw.strip() for line in document.stated())
    first = next(lines, "")
    # A first line that is broken off is known by the whole one after it.
    is_open = first.startswith("[") or first.endswith(("{", "[", ",", ":"))
    if not (_is_object(first) or (not is_open and _is_object(next(lines, "")))):
        yield from _from_text(document.text(), document)
        return
    for line in stated_lines(document.lines):
        try:
            if line.raw.lstrip().startswith(("{", "[")):
                yield from _from_text(line.raw, document)
            else:
                yield records.read_field(line.raw, document)
        except InputError as error:
            yield InputError(f"line {line.number}: {error}")


def _is_object(line: str) -> bool:
    try:
        return line.startswith("{") and bool(list(json_values(line)))
    except InputError:
        return False


def _from_text(text: str, document: Document) -> Iterator[Item]:
    values = [item for value in json_values(text) for item in _members(value)]
    read_one = partial(from_object, document=document)
    if len(values) < 2:
        return map(read_one, values)
    names = list(as_table(values[0]))
    if len(places := triples.header_places(names)) == 3:  # such as {"row": 1, "col": 2, "value": 3}
        rows = [[str(as_table(item).get(names[place])) for place in places] for item in values]
        if any(len(item) != len(names) for item in values):
            raise InputError("the objects do not all have the same keys")
        return iter([triples.from_rows(rows, document.variant)])
    return each("object", enumerate(values, 1), read_one)


def _members(value: Any) -> list[Any]:
    """The objects in a list, which may be wrapped as in `{"puzzles": [{...}, {...}]}`."""
    match list(value.items()) if isinstance(value, dict) else None:
        case [(key, [dict(), *_] as members)] if records.role_of(key) == "puzzle":
            return list(members)
    return value if isinstance(value, list) else [value]


def from_object(value: object, document: Document) -> Puzzle:
    data, variant = as_table(value), document.variant
    keys = {key.lower(): item for key, item in data.items()}
    if not keys:
        raise InputError("the object is empty")
    if puzzle := foreign.read_object(data):
        return bare.under(variant, puzzle)
    if isinstance(keys.get("spec"), str):  # as `generate` writes it
        return bare.under(variant, parse_spec(keys["spec"], document.folder))
    if keys.keys() == {"n", "clues"} and "-1" in str(keys["clues"]):  # XCSP3's quasigroups
        return pls.from_text(f"{keys['n']} {keys['clues']}", variant)
    telling = _TELLING_KEYS.intersection(keys) - {isinstance(keys.get("rules"), str) and "rules"}
    others = {key: item for key, item in keys.items() if key not in _TELLING_KEYS}
    field = None if telling and "givens" in keys else records.puzzle_field(others, document)
    if field and not isinstance(keys[field], dict):
        return records.from_record(keys, field, document)
    stated = {
        key: item
        for key, item in data.items()
        if records.role_of(key) != "label" and key.lower() not in ("title", "difficulty")
    }
    if keys.keys() & {"regions", "givens", "size"} == {"regions", "givens"}:
        stated["size"] = records.read_field(keys["givens"], Document([])).grid.rows
    return bare.under(variant, from_keys(stated, document.folder))
