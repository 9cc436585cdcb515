"""The keys that give a grid its cells, digits and groups, for a puzzle or a layer."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field, PlainValidator, WithJsonSchema

from .cells import HOLE, Cell, RegionMap, as_regions, in_order
from .errors import InputError, excerpt, located, unknown_name
from .fields import IN_ORDER, REGIONS_SCHEMA, Cells, SpecData, Whole
from .filling import holes_in
from .grid import Grid, default_box, rectangle
from .limits import MAX_DIGIT, MAX_DIGITS, MAX_SIDE, MIN_SIDE

_LAYOUT_WORDS = ("boxes", "none")


def _square_if_one(size: object) -> object:
    return size if isinstance(in_order(size), list | tuple) else (size, size)


def _as_layout(value: object) -> str | RegionMap:
    if isinstance(value, str):
        word = value.strip().lower()
        if word in _LAYOUT_WORDS:
            return word
        if word.isalpha() and len(word) < MIN_SIDE**4:
            raise unknown_name("layout", value, _LAYOUT_WORDS)
    return as_regions(value)


def _as_lines(value: object) -> bool | str:
    word = str(value).strip().lower()
    if word in ("rows", "columns"):
        return word
    if flag := re.fullmatch(r"(t|true|y|yes|on|1|1\.0)|f|false|no?|off|0|0\.0", word):
        return bool(flag[1])
    raise InputError(f'should be true, false, "rows" or "columns", got {excerpt(value)}')


def replayable(value: object, depth: int = 2) -> object:
    """Turn iterators into lists, since some keys are read more than once."""
    if depth and isinstance(value, (list, tuple, Iterator)):
        return [replayable(item, depth - 1) for item in value]
    return value


_SIDE = {"type": "integer", "minimum": 1, "maximum": MAX_SIDE}
Size = Annotated[
    tuple[Whole, Whole],
    BeforeValidator(_square_if_one),
    WithJsonSchema({"anyOf": [_SIDE, {"type": "array", "items": _SIDE, "maxItems": 2}]}),
]
Lines = Annotated[
    bool | Literal["rows", "columns"],
    PlainValidator(_as_lines),
    WithJsonSchema({"enum": [True, False, "rows", "columns"]}),
]
_Box = Annotated[tuple[Whole, Whole], IN_ORDER]
Layout = Annotated[str | RegionMap, PlainValidator(_as_layout), WithJsonSchema(REGIONS_SCHEMA)]
Written = Annotated[
    Any, BeforeValidator(replayable), WithJsonSchema({"type": ["string", "array", "object"]})
]


class Shape(SpecData):
    """The keys that a puzzle and a layer share."""

    model_config = ConfigDict(validate_default=False)  # most keys keep theirs, and it takes time

    size: Size = Field((9, 9), description="The side of the grid, or [rows, columns].")
    digits: tuple[Whole, ...] | None = Field(None, description="The digits, if not 1 to size.")
    regions: Layout = Field("boxes", description='"boxes", "none", a map, or lists of cells.')
    box: _Box | None = Field(None, description="A box's [rows, columns].")
    lines: Lines = Field(True, description="Whether digits differ in each row and column.")
    holes: Cells | None = Field(None, description="Cells that do not exist, like # in givens.")
    givens: Written = Field("", description="The grid as text, with . for a blank.")

    def _bare_grid(self, least_side: int, usual_digits: int, **others: Any) -> Grid:
        """The cells and digits, which is enough to read labels by."""
        rows, columns = self.size
        if not least_side <= min(self.size) <= max(self.size) <= MAX_SIDE:
            raise InputError(
                f"size: {rows}×{columns} is outside the limits of {least_side} to {MAX_SIDE} a side"
            )
        with located("digits"):
            grid = Grid(rows, columns, self._digits(usual_digits), **others)
        for corner in grid.subgrids:
            far = corner.shifted(len(grid.digits) - 1, len(grid.digits) - 1)
            if not {corner, far}.issubset(rectangle(Cell(1, 1), rows, columns)):
                raise InputError(
                    f"subgrids: the grid from {corner} to {far} sticks out of the {grid}"
                )
        if grid.labels:
            with located("labels"):
                grid.labels.fit(grid)
        if self.holes:
            with located("holes"):
                grid.require_own_cells(self.holes)
            grid = replace(grid, holes=frozenset(self.holes))
        with located("givens"):
            if holes := holes_in(grid, self.givens):
                grid = replace(grid, holes=grid.holes | (holes & grid.cell_set))
        if not grid.cells:
            raise InputError("every cell is a hole")
        return grid

    def _with_groups(self, bare: Grid, **others: Any) -> Grid:
        """The grid with its lines and regions, and with `others` for further fields."""
        _, rows, columns = bare.frames[0]
        one_way = None if isinstance(self.lines, bool) else self.lines
        layout = self._layout(rows, columns, bare.holes)
        grid = replace(bare, layout=layout, lines=self.lines is True, one_way=one_way, **others)
        if isinstance(layout, RegionMap):
            with located("regions"):
                grid.require_regions(layout)  # equal grids may come from unlike maps
        return _checked(grid)

    def _digits(self, usual_count: int) -> tuple[int, ...]:
        if self.digits is None:
            return tuple(range(1, (self._largest_uneven_region() or usual_count) + 1))
        if not 0 < len(set(self.digits)) == len(self.digits) <= MAX_DIGITS:
            raise InputError(f"expected from 1 to {MAX_DIGITS} different numbers")
        if not 0 <= min(self.digits) <= max(self.digits) <= MAX_DIGIT:
            raise InputError(f"each must be from 0 to {MAX_DIGIT}")
        return tuple(sorted(self.digits))

    def _largest_uneven_region(self) -> int | None:
        """With no lines, regions that differ in size decide the digits, as in Suguru."""
        if self.lines or not isinstance(self.regions, RegionMap):
            return None
        sizes = {len(cells) for label, cells in self.regions if label != HOLE}
        fits_the_side = len(sizes) <= 1 and max(sizes, default=0) <= max(self.size)
        return None if fits_the_side else min(max(sizes), MAX_DIGIT)

    def _layout(
        self, rows: int, columns: int, holes: frozenset[Cell]
    ) -> tuple[int, int] | RegionMap | None:
        if self.regions != "boxes":
            if self.box:
                raise InputError('box: a box shape needs regions = "boxes"')
            if not isinstance(self.regions, RegionMap):
                return None
            if not holes:
                return self.regions
            kept = (r for r in self.regions if r.label != HOLE or not holes.issuperset(r.cells))
            return RegionMap(tuple(kept), self.regions.shape)
        box = self.box or default_box(rows, columns)
        if box is None:
            raise InputError(
                f'regions: no boxes tile a {rows}×{columns} grid; give a map, or "none"'
            )
        if min(box) < 1 or rows % box[0] or columns % box[1]:
            raise InputError(f"box: {box[0]}×{box[1]} boxes do not tile a {rows}×{columns} grid")
        return box


@lru_cache(maxsize=32)
def _checked(grid: Grid) -> Grid:
    """The first of equal grids, whose groups are already built and found sound."""
    lines = grid.groups[: len(grid.groups) - len(grid.regions)]
    if (longest := max([len(cells) for _, cells in lines], default=0)) > len(grid.digits):
        raise InputError(f"digits: {len(grid.digits)} are too few for a line of {longest} cells")
    with located("regions"):
        _check_region_sizes(grid)
        if isinstance(grid.layout, RegionMap) and grid.layout.shape is None:
            _check_listed_regions(grid)
    return grid


def _check_region_sizes(grid: Grid) -> None:
    """Beside full lines, regions are all one size, so that a slip in a map is no new puzzle."""
    sizes = [len(cells) for _, cells in grid.regions]
    usual = max(grid.frames[0][1:])
    expected = usual if sizes.count(usual) > sizes.count(len(grid.digits)) else len(grid.digits)
    may_differ = not grid.lines or bool(grid.holes)
    for (label, _), size in zip(grid.regions, sizes, strict=True):
        if size > len(grid.digits) or (size != expected and not may_differ):
            name = f"region {label}" if isinstance(grid.layout, RegionMap) else "a box"
            wanted = f"at most {len(grid.digits)}" if may_differ else expected
            raise InputError(f"{name} has {size} cells, expected {wanted}")


def _check_listed_regions(grid: Grid) -> None:
    """Unlike a map, lists can name a cell twice, or a layer's."""
    owner: dict[Cell, str] = {}
    for label, cells in grid.regions:
        for cell in cells:
            if owner.setdefault(cell, label) != label:
                raise InputError(f"{cell} is in both region {owner[cell]} and region {label}")
    grid.require_own_cells(owner)
