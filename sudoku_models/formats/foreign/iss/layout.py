"""The items that describe the grid itself."""

import re
from collections import defaultdict
from functools import lru_cache
from math import ceil, isqrt
from typing import NamedTuple

from ....core.cells import Cell, Region, RegionMap, letters
from ....core.errors import InputError, excerpt, located
from ....core.grid import Grid, rectangle, shared
from ....core.puzzle import Puzzle
from ..setters import Keys
from .syntax import MAX_SIDE, Item, cell_name, read_number

MOST_ARGUMENTS = {"Shape": 3, "RegionSize": 1, "NoBoxes": 0, "Jigsaw": 2, "Var": 3}
CHAOS = "CC"
"""The prefix of the cells that number the regions of a chaos construction, and so their layer."""
MISSING_DIGITS = {"DGC": "row", "DGR": "column", "DGB": "box"}
"""The cells for what Doppelganger's houses lack. Those for the rows stand in a column."""
_SETTINGS = {*MOST_ARGUMENTS, "ChaosConstruction", "FullRankTies"}

Groups = list[tuple[Cell, ...]]


class Layout(NamedTuple):
    """A grid as ISS sees it."""

    empty: Puzzle
    """The grid, with a rule for any boxes or pieces that could not be its own regions."""
    box: tuple[int, int] | None
    """The default box, on which some rules rest even where the boxes are switched off."""
    boxes: Groups
    pieces: Groups
    """The jigsaw's regions."""
    cells: dict[str, Cell]
    """Each cell of the grid and of its layers, by its usual name."""
    has_chaos: bool
    allows_ties: bool


def box_shape(rows: int, columns: int, area: int) -> tuple[int, int] | None:
    """The squarest box of that area that tiles the grid, wide before tall."""
    heights = (height for height in range(isqrt(area), 1, -1) if area % height == 0)
    shapes = (shape for h in heights for shape in ((h, area // h), (area // h, h)))
    return next(((h, w) for h, w in shapes if rows % h == 0 and columns % w == 0), None)


def read_layout(top: list[Item], text: str) -> Layout:
    """The layout of a string, given its top-level items."""
    # The missing digits follow from the grid, so they get cells only where a clue names them.
    lacks = re.findall("~(DG[RCB])", text) if ".Doppelganger" in text else ()
    settings = [(kind, *args) for kind, args, _ in top if kind in _SETTINGS]
    return _layout(tuple(settings), frozenset(lacks))


@lru_cache(maxsize=32)
def _layout(settings: tuple[tuple[str, ...], ...], lacks: frozenset[str]) -> Layout:
    found = defaultdict(list)
    for kind, *args in settings:
        if extra := "~".join(args[MOST_ARGUMENTS.get(kind, 1) :]).strip("~"):
            raise InputError(f"{kind}: unexpected argument {excerpt(extra)}")
        found[kind].append(args)
    with located("Shape"):
        rows, columns, digits, is_raw = _shape(_only(found["Shape"]) or "9x9")
    size = side = max(rows, columns)
    with located("RegionSize"):
        if stated := _only(found["RegionSize"]):
            size = read_number(stated)
        if found["RegionSize"] and not 1 <= size <= len(digits):
            raise InputError(f"a region of {size} cells does not suit {len(digits)} digits")
    with located("Jigsaw"):
        pieces = [piece for args in found["Jigsaw"] for piece in _pieces(args, rows, columns, size)]
    box = box_shape(rows, columns, size)
    tiles = () if is_raw or found["NoBoxes"] else shared(Grid(rows, columns, (), box)).regions
    boxes = [cells for _, cells in tiles]
    keys: Keys = {"size": (rows, columns), "digits": digits, "lines": not is_raw}
    may_be_own = is_raw or size in (side, len(digits))
    if may_be_own and boxes:
        keys["box"] = box
        others = [piece for piece in pieces if piece not in boxes]
    elif may_be_own and pieces and len(found["Jigsaw"]) == 1:
        named = tuple(Region(letters(number), cells) for number, cells in enumerate(pieces))
        keys["regions"], others = RegionMap(named, (rows, columns)), []
    else:
        keys["regions"], others = "none", boxes + pieces
    with located("Var"):
        layers = _variables(found["Var"], columns)
    for prefix in sorted(lacks):
        layers[prefix] = _strip(rows, box[1] if box and prefix == "DGB" else columns)
    if found["ChaosConstruction"]:
        count, left_over = divmod(rows * columns, size)
        if left_over or count > len(digits):
            raise InputError(f"ChaosConstruction: regions of {size} cells do not suit the grid")
        layers[CHAOS] = {"digits": digits[:count], "look": "regions"}
    rules = [{"type": "regions", "regions": others}] if others else []
    empty = Puzzle(**keys, layers=layers or None, rules=rules)
    cells = dict(_names(rows, columns))
    for layer in empty.grid.layers:
        for number, cell in enumerate(layer.cells, 1):
            cells[f"{layer.name}{number if len(layer.cells) > 1 else ''}"] = cell
    return Layout(
        empty, box, boxes, pieces, cells, CHAOS in layers, ["any"] in found["FullRankTies"]
    )


@lru_cache(maxsize=8)
def _names(rows: int, columns: int) -> dict[str, Cell]:
    return {cell_name(cell): cell for cell in rectangle(Cell(1, 1), rows, columns)}


def _variables(declared: list[list[str]], columns: int) -> dict[str, Keys]:
    """The layer of each Var. One that gives only a count is laid out in rows like the grid's."""
    layers: dict[str, Keys] = {}
    for prefix, _, size, *_ in ([*args, "", "", ""] for args in declared):
        shape = re.fullmatch(r"(?:([1-9]\d{0,3})x)?([1-9]\d{0,3})", size or "1")
        if not shape or not re.fullmatch("[A-Z]+", prefix):
            got = f"{excerpt(prefix)} and {excerpt(size)}"
            raise InputError(f"expected capital letters, and a size such as 8 or 9x9, got {got}")
        layer = _strip(int(shape[1] or 1) * int(shape[2]), int(shape[2]) if shape[1] else columns)
        if layers.setdefault(f"V{prefix}", layer) != layer:
            raise InputError(f"{prefix} is given twice, with different sizes")
    return layers


def _strip(count: int, width: int) -> Keys:
    """A layer of `count` cells in rows of `width`, of which the last may be short."""
    width = min(width, count)
    rows = ceil(count / width)
    holes = [Cell(rows, width - place) for place in range(rows * width - count)]
    return {"size": (rows, width), "holes": holes or None}


def _only(settings: list[list[str]]) -> str:
    """The arguments of a setting that may be repeated, but not changed."""
    first, *others = {"~".join(args).rstrip("~") for args in settings} or [""]
    if others:
        raise InputError("is given twice, with different values")
    return first


def _shape(text: str) -> tuple[int, int, tuple[int, ...], bool]:
    """The rows, the columns, the digits, and whether rows and columns allow repeats."""
    pattern = r"(\d{1,3})x(\d{1,3})(?:~(?:(?:(\d{1,3})-)?(\d{1,3}))?(?:~Sudoku|(~Raw))?)?"
    if not (found := re.fullmatch(pattern, text)):
        raise InputError(f"expected a shape such as 6x6 or 9x9~0-8, got {excerpt(text)}")
    rows, columns = int(found[1]), int(found[2])
    if not 1 <= min(rows, columns) <= max(rows, columns) <= MAX_SIDE:
        raise InputError(f"{rows}x{columns} is outside ISS's limits of 1 to {MAX_SIDE} a side")
    digits = range(int(found[3] or 1), int(found[4] or max(rows, columns)) + 1)
    return rows, columns, tuple(digits), bool(found[5])


def _pieces(args: list[str], rows: int, columns: int, size: int) -> Groups:
    *shape, labels = list(filter(None, args)) or [""]  # older strings repeat the shape first
    if shape and shape != [f"{rows}x{columns}"]:
        raise InputError(f"the map is for {excerpt(shape[0])}, but the Shape is {rows}x{columns}")
    if len(labels) != rows * columns:
        raise InputError(f"the map has {len(labels)} cells, expected {rows * columns}")
    groups = defaultdict(list)
    for label, cell in zip(labels, _names(rows, columns).values(), strict=True):
        groups[label].append(cell)
    # One group of another size stands for the cells that are in no region.
    if len(odd := [label for label, cells in groups.items() if len(cells) != size]) > 1:
        raise InputError(f"region {odd[0]} has {len(groups[odd[0]])} cells, expected {size}")
    return [tuple(cells) for cells in groups.values() if len(cells) == size]
