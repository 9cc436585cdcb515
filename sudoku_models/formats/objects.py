"""JSON objects: f-puzzles, SudokuPad, a spec, or a record that has a puzzle in one field."""

from collections.abc import Iterator
from typing import Any

from ..core.errors import InputError, located
from ..core.puzzle import Puzzle
from . import bare, fpuzzles, sudokupad
from .json_values import as_table, json_values
from .nested import read_nested
from .plain.scanner import Item, only, read_text
from .spec import from_keys, parse_spec

_PUZZLE_FIELDS = ("puzzle", "quiz", "board", "grid", "sudoku", "givens")
_RECORD_FIELDS = {"id", "title", "source", "author", "solution", "difficulty", "level", "rating"}


def read_json(text: str, variant: Puzzle | None) -> Iterator[Item]:
    """The puzzles in an object, a list of objects, or one object a line."""
    values = [x for value in json_values(text) for x in (value if type(value) is list else [value])]
    if len(values) == 1:
        yield _from_object(values[0], variant)
        return
    for number, value in enumerate(values, 1):
        try:
            yield _from_object(value, variant)
        except InputError as error:
            yield InputError(f"object {number}: {error}")


def _from_object(value: object, variant: Puzzle | None) -> Puzzle:
    data = as_table(value)
    keys = {key.lower(): item for key, item in data.items()}
    if fpuzzles.recognises(keys):
        with located("f-puzzles"):
            return bare.under(variant, fpuzzles.from_json(data))
    if sudokupad.recognises(data):
        with located("SudokuPad"):
            return bare.under(variant, sudokupad.from_json(data))
    if isinstance(keys.get("spec"), str):
        return bare.under(variant, parse_spec(keys["spec"]))
    if not keys:
        raise InputError("the object is empty")
    stated = {key: item for key, item in keys.items() if key not in _RECORD_FIELDS}
    field = next((field for field in _PUZZLE_FIELDS if field in stated), None)
    if field and stated.keys() <= {field, "name"}:
        with located(field):
            return _bare_givens(stated[field], variant)
    if field and "regions" in stated and "size" not in stated:
        stated["size"] = _bare_givens(stated[field], None).grid.rows
    return bare.under(variant, from_keys(stated if field else data))


def _bare_givens(value: Any, variant: Puzzle | None) -> Puzzle:
    if isinstance(value, list):
        return only(read_nested(str(value), variant))
    return only(read_text(str(value).splitlines(), variant))
