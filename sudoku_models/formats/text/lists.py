"""Lists of rows: as Python objects, or pasted from Python, NumPy or JSON."""

import re
from collections.abc import Iterator

from ...core.errors import InputError, excerpt
from ...core.limits import MAX_NESTING
from ...core.sheets import is_blank
from ..document import Document, Item
from ..json_values import too_deep
from ..maps import Block, Piece, assemble
from . import cages, triples
from .prose import quote
from .scanner import Scanner
from .tokens import SHORTEST_SURE_LINE, as_cell_text

Tree = list["Tree | str"]

_START = r"""\s*([\w ]+=\s*)?([\w.]+\()?(\[\s*(\[|\(|$)|\(\s*[(\[]|\[(?=[^\]]*,)|\[[^\]]{31,}\])"""
_TOKEN = r"""[\[\]()]|"[^"\n]*"|'[^'\n]*'|#.*|//.*|\w+\s*=\s*[\w.]*|[^\s,\[\]()]+"""
_CODE = r"[\w.]*(array|matrix|DataFrame)|[^\"']*=[\s\w.]*|#.*|//.*|;"
_CODE_OUTSIDE = r"\w+\s*=\s*([\w.]*(array|matrix|DataFrame))?|[\w.]*(array|matrix)|#.*|//.*|;"


def claims(document: Document) -> bool:
    return bool(re.match(_START, document.first.text[:200]))


def read(document: Document) -> Iterator[Item]:
    document.skip_titles()
    open_lists: list[Tree] = [[]]
    outside = []
    for token in re.findall(_TOKEN, document.text()):
        if token in "[(":
            open_lists.append([])
            if len(open_lists) > MAX_NESTING:
                raise too_deep()
        elif len(open_lists) == 1:
            outside += [] if re.fullmatch(_CODE_OUTSIDE, token) else [token]
        elif token in "])":
            finished = open_lists.pop()
            open_lists[-1].append(finished)
        elif not re.fullmatch(_CODE, token):
            open_lists[-1].append(token.strip("\"' "))
    if len(open_lists) > 1:
        raise InputError("a list is not closed")
    if outside:
        document.warnings.append(quote("the text round the list", " ".join(outside)))
    return read_tree(open_lists[0], document)


def read_tree(tree: Tree, document: Document) -> Iterator[Item]:
    """The puzzles in a list of rows, a flat list, a list of triples, or a list of any of them."""
    if not (grids := list(_grids(tree))):
        raise InputError("there is no puzzle in the list")
    if len(grids) > 3 and all(_is_pair(row) for grid in grids for row in grid):
        lists = (f"{n}: {grid}".replace("'", "") for n, grid in enumerate(grids, 1))
        return cages.read(document.with_lines(lists))
    return assemble(_pieces(grids, document), document.variant)


def _pieces(grids: list[Tree], document: Document) -> Iterator[Piece]:
    for number, grid in enumerate(grids, 1):
        place = f"grid {number}: " if grids[1:] else ""
        try:
            if all(isinstance(item, str) and len(as_cell_text(item)) > 3 for item in grid):
                yield from Scanner(document.with_lines(map(str, grid))).pieces()
            else:
                yield _from_rows([grid] if _is_flat(grid) else grid, place, document)
        except InputError as error:
            yield InputError(f"{place}{error}")


def _from_rows(grid: Tree, place: str, document: Document) -> Piece:
    rows = [[as_cell_text(str(cell).removesuffix(".")) for cell in row] for row in grid]
    width, variant = len(rows[0]), document.variant
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise InputError(f"row {number} has {len(row)} cells, but row 1 has {width}")
    if variant and variant.labels:
        return variant.replace(givens=rows)
    if width == 3 and not triples.could_be_grid(len(rows), variant):
        return triples.from_rows(rows, variant)
    if len(rows) not in (1, width, variant and variant.grid.rows):
        raise InputError(f"the list has {len(rows)} rows of {width} cells; expected {width} rows")
    return Block([cell for row in rows for cell in row], place)


def as_tree(value: object, depth: int = 0) -> Tree | str:
    """Python's lists and tuples, and NumPy's arrays, with text for each cell."""
    if depth > MAX_NESTING:
        raise too_deep()
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [as_tree(item, depth + 1) for item in value]
    if not isinstance(value, str | int | float | None):
        raise InputError(f"expected a digit, a blank or a list of them, got {excerpt(value)}")
    return "" if is_blank(value) else str(value)


def _is_flat(tree: Tree | str) -> bool:
    return isinstance(tree, list) and all(isinstance(item, str) for item in tree)


def _is_pair(tree: Tree | str) -> bool:
    return bool(re.fullmatch(r"\['\d\d?', '\d\d?'\]", str(tree)))


def _is_row(tree: Tree | str) -> bool:
    """A list of text such as `"1..4"` is a grid in itself."""
    is_grid = len(tree) > 3 and all(len(item) == len(tree) and "." in item for item in tree[:2])
    return _is_flat(tree) and len(tree) < SHORTEST_SURE_LINE and not is_grid


def _grids(tree: Tree) -> Iterator[Tree]:
    if tree and (_is_flat(tree) or (all(map(_is_row, tree)) and (tree[1:] or _is_pair(tree[0])))):
        yield tree
        return
    for item in tree:
        if isinstance(item, str):
            raise InputError("a list mixes cells with lists")
        yield from _grids(item)
