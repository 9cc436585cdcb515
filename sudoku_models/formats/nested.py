"""Lists of rows: as Python objects, or pasted from Python, NumPy or JSON."""

import re
from collections.abc import Iterable, Iterator

from ..core.errors import InputError, excerpt
from ..core.limits import MAX_NESTING
from ..core.sheets import is_blank
from . import cages, triples
from .document import Document, Item
from .maps import Block, Piece, Words, assembled
from .plain import scanner
from .plain.rows import SHORTEST_SURE_LINE, tidied, without_comment

Tree = list["Tree | str"]

_START = re.compile(
    r"""\s*([\w ]+=\s*)?([\w.]+\()?(\[\s*(\[|\(|$)|\(\s*[(\[]|\[(?=[^\]]*,)|\[[^\]]{31,}\])"""
)
_TOKEN = re.compile(r"""[\[\]()]|"[^"\n]*"|'[^'\n]*'|#.*|//.*|\w+\s*=\s*[\w.]*|[^\s,\[\]()]+""")
_CODE = re.compile(r"[\w.]*(array|matrix|DataFrame)|.*=.*|#.*|//.*|;")
_TOO_DEEP = f"the lists are nested past the limit of {MAX_NESTING}"


def claims(document: Document) -> bool:
    return bool(_START.match(without_comment(document.first[:200])))


def read(document: Document) -> Iterator[Item]:
    tree, outside = parse(document.text())
    return read_tree(tree, document, [Words("the text round the list", outside)])


def read_tree(tree: Tree, document: Document, above: Iterable[Words] = ()) -> Iterator[Item]:
    """The puzzles in a list of rows, a flat list, a list of triples, or a list of any of them."""
    return assembled([*above, *_pieces(tree, document)], document.variant)


def _pieces(tree: Tree, document: Document) -> Iterator[Piece]:
    grids = list(_grids(tree))
    if len(grids) > 3 and all(_is_pair(row) for grid in grids for row in grid):
        lists = (" ".join(f"({row[0]},{row[1]})" for row in grid) for grid in grids)
        yield from cages.read(document.with_lines(f"{n}: {x}" for n, x in enumerate(lists, 1)))
        return
    for number, grid in enumerate(grids, 1):
        place = f"grid {number}" if len(grids) > 1 else ""
        try:
            if all(isinstance(item, str) and len(tidied(item)) > 3 for item in grid):
                yield from scanner.pieces(document.with_lines(map(str, grid)))
            else:
                yield _from_rows(grid, place, document)
        except InputError as error:
            yield InputError(f"{place}: {error}" if place else str(error))


def _from_rows(grid: Tree, place: str, document: Document) -> Piece:
    written = [grid] if _is_flat(grid) else grid
    rows = [[tidied(str(cell).removesuffix(".")) for cell in row] for row in written]
    width, variant = len(rows[0]), document.variant
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise InputError(f"row {number} has {len(row)} cells, but row 1 has {width}")
    if width == 3 and not triples.could_be_grid(rows, variant):
        return triples.from_rows(rows, variant)
    if variant and variant.labels:
        return variant.with_givens(rows)
    if len(rows) not in (1, width) and not (variant and len(rows) == variant.grid.rows):
        raise InputError(f"the list has {len(rows)} rows of {width} cells; expected {width} rows")
    return Block(place, [cell for row in rows for cell in row])


def parse(text: str) -> tuple[Tree, str]:
    """The lists in some code, and the words outside them."""
    open_lists: list[Tree] = [[]]
    outside = []
    for token in _TOKEN.findall(text):
        if token in "[(":
            if len(open_lists) > MAX_NESTING:
                raise InputError(_TOO_DEEP)
            open_lists.append([])
        elif token in "])":
            if len(open_lists) == 1:
                raise InputError(f"a {token} closes nothing")
            finished = open_lists.pop()
            open_lists[-1].append(finished)
        elif len(open_lists) == 1:
            outside.append("" if token.startswith(("#", "//")) else token)
        elif token[0] in "\"'" or not _CODE.fullmatch(token):
            open_lists[-1].append(token.strip("\"'").strip())
    if len(open_lists) > 1:
        raise InputError("a list is not closed")
    return open_lists[0], " ".join(outside)


def as_tree(value: object, depth: int = 0) -> Tree | str:
    """Python's lists and tuples, and NumPy's arrays, with text for each cell."""
    if depth > MAX_NESTING:
        raise InputError(_TOO_DEEP)
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [as_tree(item, depth + 1) for item in value]
    if value is not None and not isinstance(value, str | int | float):
        raise InputError(f"expected a digit, a blank or a list of them, got {excerpt(value)}")
    return "" if is_blank(value) else str(value)


def _is_flat(tree: Tree | str) -> bool:
    return isinstance(tree, list) and all(isinstance(item, str) for item in tree)


def _is_pair(tree: Tree | str) -> bool:
    return _is_flat(tree) and len(tree) == 2 and all(len(item) <= 2 for item in tree)


def _is_row(tree: Tree | str) -> bool:
    """A list of text such as `"1..4"` is a grid in itself."""
    return _is_flat(tree) and len(tree) < SHORTEST_SURE_LINE and not _is_text_grid(tree)


def _is_text_grid(tree: Tree | str) -> bool:
    return len(tree) > 3 and all(len(item) == len(tree) and "." in item for item in tree[:2])


def _grids(tree: Tree) -> Iterator[Tree]:
    if tree and (_is_flat(tree) or (all(map(_is_row, tree)) and (tree[1:] or _is_pair(tree[0])))):
        yield tree
        return
    for item in tree:
        if isinstance(item, str):
            raise InputError("a list mixes cells with lists")
        yield from _grids(item)
