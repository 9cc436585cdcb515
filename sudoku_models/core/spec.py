"""The top-level keys of a spec, and the grid that they describe."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field, PlainValidator, WithJsonSchema

from .cells import Cell, RegionMap, as_regions
from .errors import InputError, located, unknown_name
from .fields import REGIONS_SCHEMA, Cells, SpecData, Whole
from .grid import Grid, default_box, shared
from .limits import MAX_DIGIT, MAX_DIGITS, MAX_NESTING, MAX_SIDE, MIN_SIDE
from .objective import Objective
from .rule import AnyRule, within_limits

_LAYOUT_WORDS = ("boxes", "none")


def _square_if_one(size: object) -> object:
    return size if isinstance(size, list | tuple) else (size, size)


def _as_layout(value: object) -> str | RegionMap:
    if isinstance(value, str):
        word = value.strip().lower()
        if word in _LAYOUT_WORDS:
            return word
        if word.isalpha() and len(word) < MIN_SIDE**4:
            raise unknown_name("layout", value, _LAYOUT_WORDS)
    return as_regions(value)


def _not_too_many(rules: object) -> object:
    if isinstance(rules, dict):
        raise InputError("expected a list of rules; in TOML, start each with [[rules]]")
    return within_limits(rules, levels=MAX_NESTING + 1)


_SIDE = {"type": "integer", "minimum": MIN_SIDE, "maximum": MAX_SIDE}
_Size = Annotated[
    tuple[Whole, Whole],
    BeforeValidator(_square_if_one),
    WithJsonSchema({"anyOf": [_SIDE, {"type": "array", "items": _SIDE, "maxItems": 2}]}),
]
_Layout = Annotated[str | RegionMap, PlainValidator(_as_layout), WithJsonSchema(REGIONS_SCHEMA)]
_Written = Annotated[Any, WithJsonSchema({"type": ["string", "array", "object"]})]


class Labels(SpecData):
    """Words to print in place of numbers, as in a roster."""

    digits: tuple[str, ...] = ()
    rows: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    regions: tuple[str, ...] = ()

    def fit(self, grid: Grid) -> None:
        """Raise `InputError` if a list has the wrong length for `grid`."""
        sizes = {"digits": len(grid.digits), "rows": grid.rows, "columns": grid.columns}
        for key, size in sizes.items():
            if (found := len(getattr(self, key))) not in (0, size):
                raise InputError(f"{key}: expected {size} labels, got {found}")


class Spec(SpecData):
    """A Sudoku variant, and perhaps a puzzle of it."""

    name: str = Field("", description="A title.")
    description: str = Field("", description="The rules in words.")
    size: _Size = Field((9, 9), description="The side of the grid, or [rows, columns].")
    digits: tuple[Whole, ...] | None = Field(None, description="The digits, if not 1 to size.")
    regions: _Layout = Field("boxes", description='"boxes", "none", a map, or lists of cells.')
    box: tuple[Whole, Whole] | None = Field(None, description="A box's [rows, columns].")
    lines: bool = Field(True, description="Whether digits differ in each row and column.")
    subgrids: Cells | None = Field(None, description="Top-left cells of overlapping grids.")
    givens: _Written = Field("", description="The grid as text, with . for a blank.")
    entries: _Written = Field("", description="Digits that a player has added to the givens.")
    candidates: _Written = Field((), description="A player's pencil marks: digits by cell.")
    warnings: tuple[str, ...] = Field((), description="What an import may have missed.")
    rules: Annotated[tuple[AnyRule, ...], BeforeValidator(_not_too_many)] = ()
    objective: Objective | None = None
    labels: Labels | None = None

    def grid(self) -> Grid:
        rows, columns = self.size
        if not MIN_SIDE <= min(self.size) <= max(self.size) <= MAX_SIDE:
            raise InputError(
                f"size: {rows}×{columns} is outside the limits of {MIN_SIDE} to {MAX_SIDE} a side"
            )
        with located("digits"):
            digits = self._digits()
        frame = (len(digits), len(digits)) if self.subgrids else self.size
        if self.lines and max(frame) > len(digits):
            raise InputError(f"digits: {len(digits)} are too few for a line of {max(frame)} cells")
        grid = Grid(rows, columns, digits, self._layout(frame), self.lines, self.subgrids or ())
        with located("subgrids"):
            for corner in grid.subgrids:
                far = corner.shifted(len(digits) - 1, len(digits) - 1)
                if min(corner) < 1 or far.row > rows or far.column > columns:
                    raise InputError(f"the grid from {corner} to {far} sticks out of the {grid}")
        with located("regions"):
            if isinstance(self.regions, RegionMap):
                grid.require_regions(self.regions)  # equal grids may come from unlike maps
            _check_regions(grid := shared(grid), usual_size=max(frame))
        return grid

    def _digits(self) -> tuple[int, ...]:
        if self.digits is None:
            return tuple(range(1, (9 if self.subgrids else max(self.size)) + 1))
        if not 0 < len(set(self.digits)) == len(self.digits) <= MAX_DIGITS:
            raise InputError(f"expected from 1 to {MAX_DIGITS} different numbers")
        if not 0 <= min(self.digits) <= max(self.digits) <= MAX_DIGIT:
            raise InputError(f"each must be from 0 to {MAX_DIGIT}")
        return tuple(sorted(self.digits))

    def _layout(self, frame: tuple[int, int]) -> tuple[int, int] | RegionMap | None:
        if self.regions != "boxes":
            if self.box:
                raise InputError('box: a box shape needs regions = "boxes"')
            return self.regions if isinstance(self.regions, RegionMap) else None
        rows, columns = frame
        box = self.box or default_box(rows, columns)
        if box is None:
            raise InputError(
                f'regions: no boxes tile a {rows}×{columns} grid; give a map, or "none"'
            )
        if min(box) < 1 or rows % box[0] or columns % box[1]:
            raise InputError(f"box: {box[0]}×{box[1]} boxes do not tile a {rows}×{columns} grid")
        return box


def _check_regions(grid: Grid, usual_size: int) -> None:
    """A layout's regions are all one size, so that a slip in a map is never a new puzzle."""
    allowed = {usual_size, len(grid.digits)} if grid.lines else set(range(len(grid.digits) + 1))
    sizes = [len(cells) for _, cells in grid.regions]
    expected = max(allowed, key=lambda size: (sizes.count(size), size))
    owner: dict[Cell, str] = {}
    for label, cells in grid.regions:
        name = f"region {label}" if isinstance(grid.layout, RegionMap) else "a box"
        if len(cells) != expected:
            raise InputError(f"{name} has {len(cells)} cells, expected {expected}")
        for cell in cells if isinstance(grid.layout, RegionMap) else ():
            if owner.setdefault(cell, label) != label:
                raise InputError(f"{cell} is in both region {owner[cell]} and {name}")
