"""Cells, digit symbols, and labelled groups of cells."""

import operator
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, pairwise, product
from math import isqrt
from typing import Any, NamedTuple, Self, TypeVar

from .errors import InputError, excerpt, located
from .limits import MAX_SIDE
from .naming import naming_in_force

SYMBOLS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
"""`SYMBOLS[digit]` is how a digit is written."""

LAYER_NAME = r"[A-Za-z][A-Za-z0-9_]{0,39}"
HOLE = "#"

_CELL_NAME = re.compile(rf"\s*(?:({LAYER_NAME})\.)?r(\d{{1,4}})c(\d{{1,4}})\s*", re.IGNORECASE)
_ON_LAYER = re.compile(rf"\s*({LAYER_NAME})\.(.+)")
_ROW_END = re.compile(r"[\r\n/]")
_SEPARATOR = re.compile(r"[\s,;]+")
_NO_REGION = "."
_SETS = (set, frozenset)
_T = TypeVar("_T")


class Cell(NamedTuple):
    """A position, counted from 1. It equals the plain tuple `(row, column)`."""

    row: int
    column: int

    def __str__(self) -> str:
        return f"r{self.row}c{self.column}"

    def __repr__(self) -> str:
        return str(self)

    def shifted(self, down: int, right: int) -> "Cell":
        return _CELLS[self[0] + down, self[1] + right]


class LayerCell(Cell):
    """A cell of a layer, written `shade.r1c2`. Its third item keeps it apart from the grid's."""

    __slots__ = ()

    def __new__(cls, row: int, column: int, layer: str) -> Self:
        return tuple.__new__(cls, (row, column, layer))

    @property
    def layer(self) -> str:
        return str(tuple.__getitem__(self, 2))

    def __str__(self) -> str:
        return f"{self.layer}.r{self.row}c{self.column}"

    def shifted(self, down: int, right: int) -> "LayerCell":
        return LayerCell(self.row + down, self.column + right, self.layer)


class _Cells(dict[tuple[int, int], Cell]):
    """Looking a cell up is several times quicker than making it."""

    def __missing__(self, place: tuple[int, int]) -> Cell:
        cell = Cell(*place)
        if max(map(abs, place)) <= 2 * MAX_SIDE:
            self[place] = cell
        return cell


_CELLS = _Cells()


CellLike = Cell | tuple[int, int] | list[int] | str


def as_cell(value: object) -> Cell:
    """Read `"r1c2"`, `[1, 2]`, `"shade.r1c2"`, or labels where a puzzle's are in force.

    >>> as_cell("R1C2") == as_cell([1, 2]) == (1, 2)
    True
    """
    if isinstance(value, Cell) and type(value.row) is type(value.column) is int:
        return value
    if isinstance(value, str):
        return _named(value) or _only(value, _labelled(value))
    if isinstance(value, tuple | list) and len(value) == 2 and all(map(_is_whole, value)):
        return _CELLS[operator.index(value[0]), operator.index(value[1])]
    raise _not_a_cell(value)


@lru_cache(maxsize=4096)
def _named(name: str) -> Cell | None:
    if not (match := _CELL_NAME.fullmatch(name)):
        return None
    row, column = int(match[2]), int(match[3])
    return LayerCell(row, column, match[1]) if match[1] else _CELLS[row, column]


def _labelled(text: str) -> list[Cell]:
    if (naming := naming_in_force()) is None:
        raise _not_a_cell(text)
    if places := naming.places(text):
        return [_CELLS[place] for place in places]
    if (match := _ON_LAYER.fullmatch(text)) and (places := naming.places(match[2])):
        return [LayerCell(row, column, match[1]) for row, column in places]
    raise naming.unknown_place(text)


def _only(text: str, cells: list[Cell]) -> Cell:
    if len(cells) > 1:
        raise InputError(f"{excerpt(text)} is {len(cells)} cells, where one is needed")
    return cells[0]


def _not_a_cell(value: object) -> InputError:
    return InputError(f'{excerpt(value)} is not a cell; write "r1c2" or [1, 2]')


def _is_whole(value: object) -> bool:
    return hasattr(value, "__index__") and not isinstance(value, bool)


def in_order(items: _T) -> _T:
    """Refuse a set where order matters."""
    if isinstance(items, _SETS):
        raise InputError("the order matters here, and a set has none; give a list")
    return items


def as_path(value: object) -> tuple[Cell, ...]:
    """Read a list of cells and ranges, or their names in one string. A cell may come twice.

    >>> as_path("r1c3-r1c1, r2c2")
    (r1c3, r1c2, r1c1, r2c2)
    """
    if isinstance(value, (list, tuple)):
        if plain := _plain_cells(value):
            return plain
    elif isinstance(value, str):
        value = _items_of(value)
    elif not isinstance(value, Iterable) or isinstance(value, Mapping):
        raise InputError(f'expected a list of cells such as ["r1c1", "r1c2"], got {excerpt(value)}')
    cells: list[Cell] = []
    for item in in_order(value):
        if not isinstance(item, str):
            cells.append(as_cell(item))
        elif cell := _named(item):
            cells.append(cell)
        else:
            cells += _along(item) if _is_range(item) else _labelled(item)
    if not cells:
        raise InputError("needs at least one cell")
    return tuple(cells)


def _plain_cells(items: Sequence[Any]) -> tuple[Cell, ...]:
    """The quick way for what most lists are: all cells, or all their names. Otherwise empty."""
    kinds = set(map(type, items))
    if kinds not in ({Cell}, {str}):
        return ()
    cells: tuple[Any, ...] = tuple(map(_CELLS.get if Cell in kinds else _named, items))
    return cells if all(cells) else ()


def _items_of(text: str) -> list[str]:
    """Commas part the items. So do spaces, except in labels."""
    if (naming := naming_in_force()) is None:
        return text.replace(",", " ").split()
    if naming.places(text):
        return [text]
    items = []
    for part in text.split(","):
        words = part.split()
        items += words if all(map(_is_range, words)) else [part.strip()]
    return items


def _is_range(written: str) -> bool:
    return _named(written.partition("-")[0]) is not None


def _along(written: str) -> list[Cell]:
    """The cells of `r1c1-r1c4`, or of `r1c1-r1c4-r3c4`, which turns a corner."""
    corners = [as_cell(name) for name in written.split("-")]
    layers = [getattr(corner, "layer", None) for corner in corners]
    if set(layers) - {layers[0], None}:
        raise InputError(f"{excerpt(written)} changes layer; name the layer at its start")
    cells = corners[:1]
    for start, end in pairwise(corners):
        down, right = end.row - start.row, end.column - start.column
        if down and right:  # it could mean a diagonal or a block
            raise InputError(f"{start}-{end} is not along a row or a column; list its cells")
        if (steps := abs(down + right)) >= MAX_SIDE:
            raise InputError(f"{start}-{end} is past the limit of {MAX_SIDE} a side")
        for _ in range(steps):
            cells.append(cells[-1].shifted(down // steps, right // steps))
    return cells


def by_cell(table: Mapping[Any, _T]) -> dict[Cell, _T]:
    """Read the keys of a table as cells. Two spellings of one cell must not hide each other."""
    cells = as_cells(list(map(as_cell, table))) if table else ()
    return dict(zip(cells, table.values(), strict=True))


def as_cells(value: object) -> tuple[Cell, ...]:
    """Read a list of cells in which none comes twice. A set is put in reading order."""
    cells = tuple(sorted(as_path(list(value)))) if isinstance(value, _SETS) else as_path(value)
    if len(set(cells)) < len(cells):
        raise InputError(f"{Counter(cells).most_common(1)[0][0]} is listed twice")
    return cells


def as_cell_union(value: object) -> tuple[Cell, ...]:
    """Read cells and ranges that may overlap, such as spells of leave."""
    return tuple(dict.fromkeys(as_cells(value) if isinstance(value, _SETS) else as_path(value)))


def letters(number: int) -> str:
    """The label of the `number`-th group, from 0: A to Z, then AA, AB and so on."""
    lead, last = divmod(number, 26)
    return (letters(lead - 1) if lead else "") + SYMBOLS[10 + last]


class Region(NamedTuple):
    """A labelled group of cells."""

    label: str
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class RegionMap:
    """Regions, read from a map with one label a cell or from lists of cells."""

    regions: tuple[Region, ...]
    shape: tuple[int, int] | None = field(default=None, compare=False)
    """The rows and columns of the map, where the regions were drawn as one."""

    def __iter__(self) -> Iterator[Region]:
        return iter(self.regions)

    def __len__(self) -> int:
        return len(self.regions)

    def to_spec(self) -> str | list[list[str]] | dict[str, list[str]]:
        """The spec value that reads back as these regions."""
        if self.shape:
            return self._drawn(*self.shape)
        named = {label: [str(cell) for cell in cells] for label, cells in self}
        unnamed = list(named) == [letters(number) for number in range(len(self))]
        return list(named.values()) if unnamed else named

    def _drawn(self, rows: int, columns: int) -> str:
        label_of = {cell: label for label, cells in self for cell in cells}
        gap = " " if any(len(label) > 1 for label, _ in self) else ""
        return "".join(
            gap.join(label_of.get(Cell(row, c), _NO_REGION) for c in range(1, columns + 1)) + "\n"
            for row in range(1, rows + 1)
        )


def as_regions(value: object) -> RegionMap:
    """Read a map (`.` is in no region), a list of cell lists, or a table from label to cells.

    >>> [(label, cells) for label, cells in as_regions("AA/B.")]
    [('A', (r1c1, r1c2)), ('B', (r2c1,))]
    """
    if isinstance(value, RegionMap):
        return value
    if isinstance(value, str):
        found = _read_map(value)
    elif isinstance(value, Mapping):
        found = RegionMap(tuple(_region(str(label), cells) for label, cells in value.items()))
    elif isinstance(value, Iterable):
        found = _read_lists(_listed(value))
    else:
        raise InputError(f"expected a map or a list of cell lists, got {excerpt(value)}")
    if not found:
        raise InputError("needs at least one region")
    return found


def _listed(items: Iterable[Any]) -> list[Any]:
    """The rows of an array as lists. A set of regions is put in reading order."""
    if isinstance(items, _SETS):
        return sorted(map(as_cells, items))
    return items.tolist() if hasattr(items, "tolist") else list(items)


def _read_lists(items: list[Any]) -> RegionMap:
    """Lists of cells, or else the rows of a map."""
    if all(isinstance(row, str) and not _names_cells(row) for row in items):
        return _read_map("\n".join(items))
    if all(isinstance(row, list | tuple) and row and all(map(_is_label, row)) for row in items):
        return _read_map("\n".join(" ".join(map(str, row)) for row in items))
    return RegionMap(tuple(_region(letters(n), cells) for n, cells in enumerate(items)))


def _names_cells(text: str) -> bool:
    naming = naming_in_force()
    return bool(_CELL_NAME.search(text) or (naming and naming.places(text.partition(",")[0])))


def _is_label(item: object) -> bool:
    return _is_whole(item) or (isinstance(item, str) and len(item.strip()) == 1)


def _region(label: str, cells: object) -> Region:
    with located(f"region {label}"):
        return Region(label, as_cells(cells))


def _read_map(text: str) -> RegionMap:
    rows = _rows_of_labels(text)
    widths = [len(row) for row in rows] or [0]
    width = max(dict.fromkeys(widths), key=widths.count)
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise InputError(f"row {number} of the map has {len(row)} labels, expected {width}")
    places = map(_CELLS.__getitem__, product(range(1, len(rows) + 1), range(1, width + 1)))
    members: defaultdict[str, list[Cell]] = defaultdict(list)
    for cell, label in zip(places, chain(*rows), strict=True):
        members[label].append(cell)
    members.pop(_NO_REGION, None)
    regions = [Region(label, tuple(cells)) for label, cells in members.items()]
    return RegionMap(tuple(regions), (len(rows), width))


def _rows_of_labels(text: str) -> Sequence[Sequence[str]]:
    lines = [line.strip() for line in _ROW_END.split(text) if line.strip()]
    if len(lines) == 1 and {*map(len, words := lines[0].split())} == {len(words)}:
        lines = words
    rows: Sequence[Sequence[str]] = lines
    if any(map(_SEPARATOR.search, lines)):
        rows = list(map(_SEPARATOR.split, lines))
    if len(rows) == 1 and (side := isqrt(len(rows[0]))) ** 2 == len(rows[0]):
        return [rows[0][start : start + side] for start in range(0, side * side, side)]
    return rows
