"""MiniZinc data: one array of givens, perhaps one of regions, and numbers for the size."""

import re
from collections.abc import Iterator
from math import isqrt

from ..core.errors import InputError, excerpt, located
from ..core.wording import listed
from .document import Document, Item, only
from .text import lists
from .text.prose import quote


def claims(document: Document) -> bool:
    text = "\n".join(line.text for line in document.opening)
    return bool(re.search(r"=\s*(\[\s*\||array[12]d\s*\()", text))


def read(document: Document) -> Iterator[Item]:
    arrays, others = dict[str, lists.Tree](), dict[str, str]()
    for statement in re.sub(r"%.*|/\*(?s:.*?)(?:\*/|\Z)", "", document.text()).split(";"):
        if match := re.fullmatch(r"(?s)(?:[^=]*[:\s])?(\w+)\s*=\s*(.+)", statement.strip()):
            if array := re.search(r"(?s)\[(.*)\]", match[2]):  # `_` and `<>` are blanks
                rows = array[1].replace("<>", "_").replace(",", " ").split("|")
                arrays[match[1]] = [[*row.split()] for row in rows if row.strip()]
            else:
                others[match[1]] = match[2]
        elif statement.strip():
            raise InputError(f"{excerpt(statement.strip())} is not of the form `name = value;`")
    with located(listed(list(arrays)[:5]) or "its arrays"):
        puzzle = only(lists.read_tree([*arrays.values()], document))
    side = puzzle.grid.rows
    sizes = set(map(str, (side, isqrt(side), side**2, puzzle.grid.columns, len(puzzle.givens))))
    unused = (quote("a parameter", f"{name} = {x}") for name, x in others.items() if x not in sizes)
    yield puzzle.with_warnings(*unused)
