"""MiniZinc data: one array of givens, perhaps one of regions, and numbers for the size."""

import re
from collections.abc import Iterator
from math import isqrt

from ..core.errors import InputError, excerpt, located
from ..core.wording import listed
from . import nested
from .document import Document, Item, only
from .leftovers import unread, warned

_ARRAY = re.compile(r"=\s*(\[\s*\||array[12]d\s*\()")
_STATEMENT = re.compile(r"(?:[^=]*[:\s])?(\w+)\s*=\s*(.+)", re.DOTALL)
_COMMENT = re.compile(r"%.*|/\*(?s:.*?)(?:\*/|\Z)")


def claims(document: Document) -> bool:
    return bool(_ARRAY.search("\n".join(document.opening or document.heading)))


def read(document: Document) -> Iterator[Item]:
    arrays, others = dict[str, str](), dict[str, str]()
    for statement in map(str.strip, _COMMENT.sub("", document.text()).split(";")):
        if match := _STATEMENT.fullmatch(statement):
            (arrays if "[" in match[2] else others)[match[1]] = match[2]
        elif statement:
            raise InputError(f"{excerpt(statement)} is not of the form `name = value;`")
    if not arrays:
        raise InputError("there is no array of givens in it")
    with located(listed(list(arrays)[:5])):
        puzzle = only(nested.read_tree([_rows(value) for value in arrays.values()], document))
    side = puzzle.grid.rows
    sizes = {side, side * side, puzzle.grid.columns, len(puzzle.givens)}
    if isqrt(side) ** 2 == side:
        sizes.add(isqrt(side))
    unused = (f"{name} = {x}" for name, x in others.items() if x not in map(str, sizes))
    yield warned(puzzle, *(unread("a parameter", text) for text in unused))


def _rows(array: str) -> nested.Tree:
    """One row for a flat array, and `_` or `<>` for a blank."""
    inside = array[array.index("[") + 1 :].rpartition("]")[0].replace("<>", "_")
    rows = (row.replace(",", " ").split() for row in inside.split("|"))
    return [list(row) for row in rows if row]
