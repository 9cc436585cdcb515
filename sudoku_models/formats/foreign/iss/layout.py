"""The items that describe the grid itself."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import ceil, isqrt

from ....core.cells import Cell, Region, RegionMap, letters
from ....core.errors import InputError, excerpt, located
from ....core.grid import Grid, rectangle, shared
from ....core.rule import Rule
from ....core.spec import Spec
from ....rules import Regions
from ..setters import Keys
from .syntax import MAX_SIDE, Item, cell_name, every_item, read_number

_MOST_ARGUMENTS = {"Shape": 3, "RegionSize": 1, "NoBoxes": 0, "Jigsaw": 2, "Var": 3}
KINDS = _MOST_ARGUMENTS.keys()
CHAOS = "CC"
"""The prefix of the cells that number the regions of a chaos construction, and so their layer."""
MISSING_DIGITS = {"DGC": "row", "DGR": "column", "DGB": "box"}
"""The cells for what Doppelganger's houses lack. Those for the rows stand in a column."""
Groups = tuple[tuple[Cell, ...], ...]


def box_shape(rows: int, columns: int, area: int) -> tuple[int, int] | None:
    """The squarest box of that area that tiles the grid, wide before tall."""
    heights = (height for height in range(isqrt(area), 1, -1) if area % height == 0)
    shapes = (shape for h in heights for shape in ((h, area // h), (area // h, h)))
    return next(((h, w) for h, w in shapes if rows % h == 0 and columns % w == 0), None)


@dataclass(frozen=True)
class Layout:
    """A grid as ISS sees it."""

    keys: Keys
    """The spec keys of the grid."""
    grid: Grid
    box: tuple[int, int] | None
    """The default box, on which some rules rest even where the boxes are switched off."""
    boxes: Groups
    pieces: Groups
    """The jigsaw's regions."""

    @cached_property
    def named(self) -> dict[str, Cell]:
        """Each cell of the grid and of its layers, by its usual name."""
        found = {cell_name(cell): cell for cell in self.grid.cells}
        for layer in self.grid.layers:
            for number, cell in enumerate(layer.cells, 1):
                found[f"{layer.name}{number if len(layer.cells) > 1 else ''}"] = cell
        return found

    @property
    def has_chaos(self) -> bool:
        return CHAOS in self.keys.get("layers", ())

    @property
    def regions(self) -> Groups:
        return self.boxes or self.pieces

    def leftover_rules(self) -> Iterator[Rule]:
        """The boxes and pieces that could not be the grid's own regions."""
        own = {cells for _, cells in self.grid.regions}
        if extra := [cells for cells in self.boxes + self.pieces if cells not in own]:
            yield Regions(regions=extra)


def _tiles(rows: int, columns: int, box: tuple[int, int] | None) -> Groups:
    boxes = shared(Grid(rows, columns, (), box)).regions
    return tuple(cells for _, cells in boxes)


def read_layout(items: list[Item]) -> Layout:
    stated = [(i.kind, *i.args) for i in items if i.kind in KINDS or i.kind == "ChaosConstruction"]
    # The missing digits follow from the grid, so they get cells only where a clue names them.
    has_lacks = any(item.kind == "Doppelganger" for item in items)
    words = (word for item in every_item(items) for word in item.args) if has_lacks else ()
    lacks = sorted(MISSING_DIGITS.keys() & {word[:3] for word in words})
    return _layout(tuple(stated), tuple(lacks))


@lru_cache(maxsize=32)
def _layout(items: tuple[tuple[str, ...], ...], lacks: tuple[str, ...]) -> Layout:
    found = {kind: [args for named, *args in items if named == kind] for kind in KINDS}
    for kind, most in _MOST_ARGUMENTS.items():
        if extra := [word for args in found[kind] for word in args[most:] if word]:
            raise InputError(f"{kind}: unexpected argument {excerpt(extra[0])}")
    with located("Shape"):
        rows, columns, digits, raw = _shape(_only(found["Shape"]) or ["9x9"])
    with located("RegionSize"):
        size = read_number((_only(found["RegionSize"]) or [str(max(rows, columns))])[0])
        if not 1 <= size <= len(digits) and found["RegionSize"]:
            raise InputError(f"a region of {size} cells does not suit {len(digits)} digits")
    with located("Jigsaw"):
        pieces = tuple(p for args in found["Jigsaw"] for p in _pieces(args, rows, columns, size))
    box = box_shape(rows, columns, size)
    boxes = () if raw or found["NoBoxes"] else _tiles(rows, columns, box)
    keys: Keys = {"size": (rows, columns), "digits": digits, "lines": not raw}
    usual = raw or size in (max(rows, columns), len(digits))
    if boxes and usual:
        keys["box"] = box
    elif usual and not boxes and pieces and len(found["Jigsaw"]) == 1:
        named = tuple(Region(letters(number), cells) for number, cells in enumerate(pieces))
        keys["regions"] = RegionMap(named, (rows, columns))
    else:
        keys["regions"] = "none"
    with located("Var"):
        layers = _variables(found["Var"], columns)
    for prefix in lacks:
        layers[prefix] = _strip(rows, box[1] if box and prefix == "DGB" else columns)
    if any(kind == "ChaosConstruction" for kind, *_ in items):
        count, left_over = divmod(rows * columns, size)
        if left_over or count > len(digits):
            raise InputError(f"ChaosConstruction: regions of {size} cells do not suit the grid")
        layers[CHAOS] = {"digits": digits[:count], "look": "regions"}
    if layers:
        keys["layers"] = layers
    return Layout(keys, Spec(**keys).grid(), box, boxes, pieces)


def _variables(declared: list[list[str]], columns: int) -> dict[str, Keys]:
    """The layer of each Var. One that gives only a count is laid out in rows like the grid's."""
    layers: dict[str, Keys] = {}
    for prefix, _, size, *_ in ([*args, "", "", ""] for args in declared):
        shape = re.fullmatch(r"(?:([1-9]\d{0,3})x)?([1-9]\d{0,3})", size or "1")
        if not shape or not re.fullmatch("[A-Z]+", prefix):
            got = f"{excerpt(prefix)} and {excerpt(size)}"
            raise InputError(f"expected capital letters, and a size such as 8 or 9x9, got {got}")
        width = int(shape[2]) if shape[1] else columns
        layer = _strip(int(shape[1] or 1) * int(shape[2]), width)
        if layers.setdefault(f"V{prefix}", layer) != layer:
            raise InputError(f"{prefix} is given twice, with different sizes")
    return layers


def _strip(count: int, width: int) -> Keys:
    """A layer of `count` cells in rows of `width`, of which the last may be short."""
    width = min(width, count)
    rows = ceil(count / width)
    holes = [Cell(rows, width - place) for place in range(rows * width - count)]
    return {"size": (rows, width), "holes": holes or None}


def _only(settings: list[list[str]]) -> list[str] | None:
    if any(other != settings[0] for other in settings):
        raise InputError("is given twice, with different values")
    return settings[0] if settings else None


def _shape(args: list[str]) -> tuple[int, int, tuple[int, ...], bool]:
    size, values, kind, *_ = [*args, "", ""]
    sides = re.fullmatch(r"(\d{1,3})x(\d{1,3})", size)
    span = re.fullmatch(r"(?:(\d{1,3})-)?(\d{1,3})|", values)
    if not sides or not span or kind not in ("", "Raw", "Sudoku"):
        raise InputError(f"expected a shape such as 6x6 or 9x9~0-8, got {excerpt('~'.join(args))}")
    rows, columns = int(sides[1]), int(sides[2])
    if max(rows, columns) > MAX_SIDE:
        raise InputError(f"{size} is past ISS's limit of {MAX_SIDE} a side")
    digits = range(int(span[1] or 1), int(span[2] or max(rows, columns)) + 1)
    return rows, columns, tuple(digits), kind == "Raw"


def _pieces(args: list[str], rows: int, columns: int, size: int) -> Groups:
    *shape, labels = list(filter(None, args)) or [""]  # older strings repeat the shape first
    if shape and shape != [f"{rows}x{columns}"]:
        raise InputError(f"the map is for {excerpt(shape[0])}, but the Shape is {rows}x{columns}")
    if len(labels) != rows * columns:
        raise InputError(f"the map has {len(labels)} cells, expected {rows * columns}")
    groups: dict[str, list[Cell]] = {}
    for label, cell in zip(labels, rectangle(Cell(1, 1), rows, columns), strict=True):
        groups.setdefault(label, []).append(cell)
    # One group of another size stands for the cells that are in no region.
    if len(odd := [label for label, cells in groups.items() if len(cells) != size]) > 1:
        raise InputError(f"region {odd[0]} has {len(groups[odd[0]])} cells, expected {size}")
    return tuple(tuple(cells) for cells in groups.values() if len(cells) == size)
