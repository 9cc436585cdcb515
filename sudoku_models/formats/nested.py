"""Lists pasted from Python, NumPy or JSON."""

import re
from collections.abc import Iterator

from ..core.errors import InputError
from ..core.limits import MAX_NESTING
from ..core.puzzle import Puzzle
from . import bare
from .plain.rows import tidied
from .plain.scanner import read_text

_TOKEN = re.compile(r"""[\[\]()]|"[^"\n]*"|'[^'\n]*'|#.*|//.*|\w+\s*=\s*[\w.]*|[^\s,\[\]()]+""")
_CALL = re.compile(r"[\w.]*(array|matrix)|.*=.*|#.*|//.*|;|const|let|var")

_Tree = list["_Tree | str"]


def read_nested(text: str, variant: Puzzle | None) -> Iterator[Puzzle | InputError]:
    """The grids in a list of rows, a flat list, or a list of either."""
    grids = list(_grids(_parse(text)))
    for number, grid in enumerate(grids, 1):
        place = f"grid {number}: " if len(grids) > 1 else ""
        try:
            if all(isinstance(item, str) and len(item) > 3 and item != "None" for item in grid):
                yield from read_text(map(str, grid), variant)
            else:
                yield bare.from_symbols(_cells(grid), variant)
        except InputError as error:
            yield InputError(f"{place}{error}")


def _parse(text: str) -> _Tree:
    open_lists: list[_Tree] = [[]]
    for token in _TOKEN.findall(text):
        if token in "[(":
            if len(open_lists) > MAX_NESTING:
                raise InputError(f"the lists are nested past the limit of {MAX_NESTING}")
            open_lists.append([])
        elif token in "])":
            if len(open_lists) == 1:
                raise InputError(f"a {token} closes nothing")
            finished = open_lists.pop()
            open_lists[-1].append(finished)
        elif len(open_lists) > 1 and (token[0] in "\"'" or not _CALL.fullmatch(token)):
            open_lists[-1].append(token.strip("\"' "))
    if len(open_lists) > 1:
        raise InputError("a list is not closed")
    return open_lists[0]


def _is_flat(tree: _Tree | str) -> bool:
    return isinstance(tree, list) and all(isinstance(item, str) for item in tree)


def _grids(tree: _Tree) -> Iterator[_Tree]:
    rows_of_a_grid = len(tree) > 1 and all(_is_flat(row) and len(row) < 36 for row in tree)
    if tree and (rows_of_a_grid or _is_flat(tree)):
        yield tree
        return
    for item in tree:
        if isinstance(item, str):
            raise InputError("a list mixes cells with lists")
        yield from _grids(item)


def _cells(grid: _Tree) -> list[str]:
    rows = [grid] if _is_flat(grid) else grid
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(f"row {number} has {len(row)} cells, but row 1 has {len(rows[0])}")
    return [tidied(str(cell).removesuffix(".")) for row in rows for cell in row]
