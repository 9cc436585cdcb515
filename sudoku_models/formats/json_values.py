"""JSON from outside, whose every value may be of the wrong kind."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ..core.errors import InputError, excerpt
from ..core.limits import MAX_NESTING

MAX_DEPTH = 2 * MAX_NESTING + 4
"""A rule inside a rule is two levels down: a list, then a table."""

_WHOLE = re.compile(r"(-?[0-9]{1,12})(\.0+)?")
_SPACE = re.compile(r"[\s,]*")


def json_values(text: str) -> Iterator[Any]:
    """The values in a JSON document, or in several that follow one another."""
    decoder = json.JSONDecoder(strict=False, object_pairs_hook=_each_key_once)
    position = len(text) - len(text.lstrip())
    while position < len(text):
        try:
            value, position = decoder.raw_decode(text, position)
        except RecursionError:
            raise too_deep() from None
        except ValueError as error:
            raise InputError(f"not valid JSON: {error}") from None
        _require_shallow(value)
        yield value
        position = space.end() if (space := _SPACE.match(text, position)) else position


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Left to itself, the decoder keeps the last of two values, which could drop a rule."""
    table: dict[str, Any] = {}
    for key, value in pairs:
        if table.setdefault(key, value) is not value and table[key] != value:
            raise InputError(f"the key {excerpt(key)} is given twice")
    return table


def too_deep() -> InputError:
    return InputError(f"the input is nested past the limit of {MAX_NESTING}")


def _require_shallow(value: Any) -> None:
    level: list[Any] = [[value]]
    for _ in range(MAX_DEPTH + 1):
        lists = (item.values() if isinstance(item, dict) else item for item in level)
        level = [x for items in lists for x in items if isinstance(x, list | dict)]
    if level:
        raise too_deep()


def as_list(value: object) -> list[Any]:
    """A list, which is empty where the value is missing."""
    if value is None or isinstance(value, list):
        return value or []
    raise InputError(f"expected a list, got {excerpt(value)}")


def as_table(value: object) -> dict[str, Any]:
    """An object, which is empty where the value is missing."""
    if value is None or isinstance(value, dict):
        return value or {}
    raise InputError(f"expected an object, got {excerpt(value)}")


def printable(text: str) -> str:
    """Text that can be printed and saved, without the half pairs that JavaScript allows."""
    return text.encode(errors="replace").decode()


def as_text(value: object) -> str:
    return "" if value is None else printable(str(value)).strip()


def whole(value: object) -> int | None:
    """The whole number that a number or a string states, or None if it states none."""
    match = _WHOLE.fullmatch(str(value).strip())
    return int(match[1]) if match else None
