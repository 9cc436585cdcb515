"""Cells, digit symbols, and labelled groups of cells."""

import operator
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import starmap
from math import isqrt
from typing import Any, NamedTuple, Self, TypeVar

from .errors import InputError, excerpt, located
from .naming import naming_in_force
from .ranges import Place, read_range

SYMBOLS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
"""`SYMBOLS[digit]` is how a digit is written."""

LAYER_NAME = r"[A-Za-z][A-Za-z0-9_]{0,39}"
HOLE = "#"

_CELL_NAME = re.compile(r"\s*r(\d{1,4})c(\d{1,4})\s*", re.IGNORECASE)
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
        return _cell_at(self[0] + down, self[1] + right)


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


_cell_at = lru_cache(maxsize=8192)(Cell)
"""Looking a cell up is several times quicker than making it."""

CellLike = Cell | tuple[int, int] | list[int] | str


def as_cell(value: object) -> Cell:
    """Read `"r1c2"`, `[1, 2]`, `"shade.r1c2"`, or labels where a puzzle's are in force.

    >>> as_cell("R1C2") == as_cell([1, 2]) == (1, 2)
    True
    """
    if isinstance(value, Cell) and type(value.row) is type(value.column) is int:
        return value
    if isinstance(value, str):
        if len(cells := _cells_in(value)) > 1:
            raise InputError(f"{excerpt(value)} is {len(cells)} cells, where one is needed")
        return cells[0]
    if isinstance(value, tuple | list) and len(value) == 2 and all(map(_is_whole, value)):
        return _cell_at(*map(operator.index, value))
    raise _not_a_cell(value)


def _cells_in(text: str) -> list[Cell]:
    """The cells of a name, a label or a range of either, perhaps on a layer."""
    if cell := _cell_named(text):
        return [cell]
    if places := _places_in(text):
        return list(starmap(_cell_at, places))
    if on_layer := _ON_LAYER.fullmatch(text):
        layer, rest = on_layer.groups()
        if places := _places_in(rest.replace(f"{layer}.", "")):  # each corner may name it again
            return [LayerCell(*place, layer) for place in places]
    if re.search(rf"-\s*{LAYER_NAME}\.[rR]\d", text):
        raise InputError(f"{excerpt(text)} changes layer; name the layer at its start")
    naming = naming_in_force()
    raise naming.unknown_place(text) if naming else _not_a_cell(text)


@lru_cache(maxsize=4096)
def _cell_named(name: str) -> Cell | None:
    match = _CELL_NAME.fullmatch(name)
    return _cell_at(*map(int, match.groups())) if match else None


def _places_in(text: str) -> list[Place]:
    naming = naming_in_force()
    return read_range(text, _cell_named) or (naming.places(text) if naming else [])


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
    if isinstance(value, str):
        value = _items_of(value)
    if not isinstance(value, Iterable) or isinstance(value, Mapping):
        raise InputError(f'expected a list of cells such as ["r1c1", "r1c2"], got {excerpt(value)}')
    cells: list[Cell] = []
    for item in in_order(value):
        cells += _cells_in(item) if isinstance(item, str) else [as_cell(item)]
    if not cells:
        raise InputError("needs at least one cell")
    return tuple(cells)


def _items_of(text: str) -> list[str]:
    """Commas part the items. So do spaces, except in labels."""
    if (naming := naming_in_force()) is None:
        return text.replace(",", " ").split()
    if naming.places(text):
        return [text]
    items = []
    for part in text.split(","):
        words = part.split()
        items += words if all(map(_CELL_NAME.search, words)) else [part.strip()]
    return items


def by_cell(table: Mapping[Any, _T]) -> dict[Cell, _T]:
    """Read the keys of a table as cells. Two spellings of one cell must not hide each other."""
    cells = as_cells(list(map(as_cell, table))) if table else ()
    return dict(zip(cells, table.values(), strict=True))


def as_cells(value: object) -> tuple[Cell, ...]:
    """Read a list of cells in which none comes twice. A set is put in reading order."""
    cells = _cells_with_repeats(value)
    if len(set(cells)) < len(cells):
        raise InputError(f"{Counter(cells).most_common(1)[0][0]} is listed twice")
    return cells


def as_cell_union(value: object) -> tuple[Cell, ...]:
    """Read cells and ranges that may overlap, such as spells of leave."""
    return tuple(dict.fromkeys(_cells_with_repeats(value)))


def _cells_with_repeats(value: object) -> tuple[Cell, ...]:
    return tuple(sorted(as_path(list(value)))) if isinstance(value, _SETS) else as_path(value)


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
    widths = list(map(len, rows))
    width = max(dict.fromkeys(widths), key=widths.count, default=0)
    members: defaultdict[str, list[Cell]] = defaultdict(list)
    for row, labels in enumerate(rows, 1):
        if len(labels) != width:
            raise InputError(f"row {row} of the map has {len(labels)} labels, expected {width}")
        for column, label in enumerate(labels, 1):
            members[label].append(_cell_at(row, column))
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
