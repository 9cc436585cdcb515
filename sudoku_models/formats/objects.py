"""JSON objects: a setter's puzzle, a spec, or a record that has a puzzle in one field."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice

from ..core.errors import InputError, located
from ..core.puzzle import Puzzle
from ..core.spec import Spec
from . import bare, records, triples
from .document import Document, Item, each, only
from .json_values import as_table, json_values
from .plain import scanner
from .spec import from_keys, parse_spec

_SPEC_KEYS = {"format", *Spec.model_fields} - {"name", "givens"}
_BESIDE_A_SPEC = {"title", "difficulty"}


def claims(document: Document) -> bool:
    if document.first.strip() == "[":
        return any(line.lstrip().startswith("{") for line in islice(document.stated(), 2))
    return bool(re.match(r"\s*(\[\s*)?\{", document.first))


def read(document: Document) -> Iterator[Item]:
    """The puzzles in an object, a list of objects, or one object a line, which is streamed."""
    above = len(document.heading) - 1
    if not _is_one_a_line(islice(document.stated(), above, None)):
        yield from _from_text(document.text(), document)
        return
    for number, line in islice(document.numbered(), above, None):
        try:
            if line.lstrip().startswith(("{", "[")):
                yield from _from_text(line, document)
            else:
                yield only(scanner.read(document.with_lines([line])))
        except InputError as error:
            yield InputError(f"line {number}: {str(error).removeprefix('line 1: ')}")


def _is_one_a_line(lines: Iterator[str]) -> bool:
    """Whether the first line is a whole object, or a broken one with a whole one next."""
    first = next(lines, "").strip()
    if first.startswith("[") or first.endswith(("{", "[", ",", ":")):
        return _is_whole_object(first)
    return _is_whole_object(first) or _is_whole_object(next(lines, ""))


def _is_whole_object(line: str) -> bool:
    try:
        return line.lstrip().startswith("{") and bool(list(json_values(line)))
    except InputError:
        return False


def _from_text(text: str, document: Document) -> Iterator[Item]:
    values = [item for value in json_values(text) for item in _members(value)]
    if cells := triples.from_objects(values, document.variant):
        return iter([cells])
    read_one = partial(from_object, document=document)
    return (
        iter([read_one(values[0])])
        if len(values) == 1
        else each("object", enumerate(values, 1), read_one)
    )


def _members(value: object) -> list[object]:
    """The objects in a list, which may be wrapped as in `{"puzzles": [{...}, {...}]}`."""
    if isinstance(value, dict) and len(value) == 1:
        [(key, inner)] = value.items()
        is_collection = isinstance(inner, list) and {*map(type, inner)} == {dict}
        if is_collection and records.role_of(key) == "puzzle":
            value = inner
    return value if isinstance(value, list) else [value]


def from_object(value: object, document: Document) -> Puzzle:
    from . import fpuzzles, sudokumaker, sudokupad

    data, variant = as_table(value), document.variant
    keys = {key.lower(): item for key, item in data.items()}
    if not keys:
        raise InputError("the object is empty")
    sites = {"SudokuMaker": sudokumaker, "f-puzzles": fpuzzles, "SudokuPad": sudokupad}
    for name, site in sites.items():
        if site.recognises(data) or site.recognises(keys):
            with located(name):
                return bare.under(variant, site.from_json(data))
    if isinstance(keys.get("spec"), str):
        return bare.under(variant, parse_spec(keys["spec"], document.folder))
    is_prose = isinstance(keys.get("rules"), str)
    spec_keys = _SPEC_KEYS.intersection(keys) - ({"rules"} if is_prose else set())
    others = {key: item for key, item in keys.items() if key not in _SPEC_KEYS}
    field = None if spec_keys and "givens" in keys else records.puzzle_field(others, document)
    if field and not isinstance(keys[field], dict):
        return records.from_record(keys, field, document)
    stated = {
        key: item
        for key, item in data.items()
        if records.role_of(key) != "label" and key.lower() not in _BESIDE_A_SPEC
    }
    if "regions" in keys and "givens" in keys and "size" not in keys:
        givens = records.from_record({"givens": keys["givens"]}, "givens", Document([]))
        stated["size"] = givens.grid.rows
    return bare.under(variant, from_keys(stated, document.folder))
