"""JSON objects: f-puzzles, SudokuPad, a spec, or a record that has a puzzle in one field."""

from collections.abc import Iterator
from typing import Any

from ..core.errors import InputError, excerpt, located
from ..core.puzzle import Puzzle
from . import bare, fpuzzles, sudokupad
from .json_values import as_table, json_values
from .nested import read_nested
from .plain.rows import is_comment, is_fence
from .plain.scanner import Item, only, read_text
from .spec import from_keys, parse_spec

_PUZZLE_FIELDS = ("puzzle", "quiz", "board", "grid", "sudoku", "givens")
_RECORD_FIELDS = {
    *("id", "index", "title", "source", "author", "date", "seed"),
    *("solution", "answer", "difficulty", "level", "rating"),
}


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


def is_whole_object(line: str) -> bool:
    """Whether a line holds a JSON object from its start to its end."""
    try:
        return line.lstrip().startswith("{") and bool(list(json_values(line)))
    except InputError:
        return False


def read_json_lines(lines: Iterator[str], variant: Puzzle | None) -> Iterator[Item]:
    """Stream one object a line, with an error in the place of each bad one."""
    stated = (
        (number, line)
        for number, line in enumerate(lines, 1)
        if line.strip() and not is_comment(line) and not is_fence(line)
    )
    for number, line in stated:
        try:
            if line.lstrip().startswith(("{", "[")):
                yield from read_json(line, variant)
            else:
                yield _bare_givens(line, variant)
        except InputError as error:
            yield InputError(f"line {number}: {error}")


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
    if field not in (None, "givens"):
        extra = excerpt(min(stated.keys() - {field, "name"}))
        raise InputError(
            f"unknown key {extra} beside {field!r}; it may be a rule, so is not skipped"
        )
    if field and "regions" in stated and "size" not in stated:
        stated["size"] = _bare_givens(stated[field], None).grid.rows
    return bare.under(variant, from_keys(stated if field else data))


def _bare_givens(value: Any, variant: Puzzle | None) -> Puzzle:
    if isinstance(value, list):
        return only(read_nested(str(value), variant))
    try:
        return only(read_text(str(value).splitlines(), variant))
    except InputError as error:
        raise InputError(str(error).removeprefix("line 1: ")) from None
