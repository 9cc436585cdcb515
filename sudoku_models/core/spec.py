"""The top-level keys of a spec, and the grid that they describe."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, PlainValidator, WithJsonSchema

from .cells import HOLE, LAYER_NAME, Cell, RegionMap, as_regions, in_order
from .errors import InputError, excerpt, located, unknown_name
from .fields import IN_ORDER, REGIONS_SCHEMA, Cells, SpecData, Whole
from .filling import Filling, as_filling, holes_in
from .grid import Grid, Layer, Look, default_box, rectangle
from .labels import Labels
from .limits import MAX_DIGIT, MAX_DIGITS, MAX_LAYERS, MAX_NESTING, MAX_SIDE, MAX_WORTH, MIN_SIDE
from .objective import Objective
from .rule import AnyRule, within_limits

_LAYOUT_WORDS = ("boxes", "none")
_FLAGS = {
    **dict.fromkeys(("true", "t", "yes", "y", "on", "1", "1.0"), True),
    **dict.fromkeys(("false", "f", "no", "n", "off", "0", "0.0"), False),
}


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
    if word not in _FLAGS:
        raise InputError(f'should be true, false, "rows" or "columns", got {excerpt(value)}')
    return _FLAGS[word]


def _not_too_many(rules: object) -> object:
    if isinstance(rules, dict):
        raise InputError("expected a list of rules; in TOML, start each with [[rules]]")
    return within_limits(rules, levels=MAX_NESTING + 1)


_SIDE = {"type": "integer", "minimum": 1, "maximum": MAX_SIDE}
_Size = Annotated[
    tuple[Whole, Whole],
    BeforeValidator(_square_if_one),
    WithJsonSchema({"anyOf": [_SIDE, {"type": "array", "items": _SIDE, "maxItems": 2}]}),
]
_Lines = Annotated[
    bool | Literal["rows", "columns"],
    PlainValidator(_as_lines),
    WithJsonSchema({"enum": [True, False, "rows", "columns"]}),
]
_Box = Annotated[tuple[Whole, Whole], IN_ORDER]
_Worths = Annotated[tuple[Annotated[Whole, Field(ge=0, le=MAX_WORTH)], ...], IN_ORDER]
_Layout = Annotated[str | RegionMap, PlainValidator(_as_layout), WithJsonSchema(REGIONS_SCHEMA)]
_Written = Annotated[Any, WithJsonSchema({"type": ["string", "array", "object"]})]


class _Shape(SpecData):
    """The keys that a puzzle and a layer share."""

    size: _Size = Field((9, 9), description="The side of the grid, or [rows, columns].")
    digits: tuple[Whole, ...] | None = Field(None, description="The digits, if not 1 to size.")
    regions: _Layout = Field("boxes", description='"boxes", "none", a map, or lists of cells.')
    box: _Box | None = Field(None, description="A box's [rows, columns].")
    lines: _Lines = Field(True, description="Whether digits differ in each row and column.")
    holes: Cells | None = Field(None, description="Cells that do not exist, like # in givens.")
    givens: _Written = Field("", description="The grid as text, with . for a blank.")

    def _bare_grid(self, subgrids: tuple[Cell, ...] = (), labels: Labels | None = None) -> Grid:
        """The cells and digits, which is enough to read labels by."""
        with located("digits"):
            digits = self._digits(9 if subgrids else max(self.size))
        grid = _plain(self.size, digits, subgrids, labels)
        if self.holes:
            with located("holes"):
                grid.require_own_cells(self.holes)
            grid = replace(grid, holes=frozenset(self.holes))
        with located("givens"):
            if holes := holes_in(grid, self.givens):
                grid = replace(grid, holes=grid.holes | holes.intersection(grid.cells))
        if grid.holes and not grid.cells:
            raise InputError("every cell is a hole")
        return grid

    def _with_groups(self, bare: Grid, **others: Any) -> Grid:
        """The grid with its lines and regions, and with `others` for further fields."""
        _, rows, columns = bare.frames[0]
        one_way = None if isinstance(self.lines, bool) else self.lines
        layout = self._layout(rows, columns, bare.holes)
        shape = bare.rows, bare.columns, bare.digits
        grid = Grid(
            *shape, layout, self.lines is True, bare.subgrids, bare.holes, one_way, **others
        )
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

    def _require_size(self, least: int) -> None:
        if not least <= min(self.size) <= max(self.size) <= MAX_SIDE:
            raise InputError(
                "size: {}×{} is outside the limits of {} to {} a side".format(
                    *self.size, least, MAX_SIDE
                )
            )


class LayerSpec(_Shape):
    """A further grid of unknowns. Unless they are given, it has the grid's shape and digits."""

    size: _Size = Field((9, 9), description="The side, or [rows, columns], if not the grid's.")
    digits: tuple[Whole, ...] | None = Field(None, description="Its values, if not the digits.")
    regions: _Layout = Field("none", description='"boxes", "none", a map, or lists of cells.')
    lines: _Lines = Field(False, description="Whether values differ in each row and column.")
    counts: bool = Field(True, description="Whether it tells solutions apart.")
    look: Look = Field("digits", description="How a solution draws it.")

    def layer(self, name: str, under: Grid) -> Layer:
        if not re.fullmatch(LAYER_NAME, name):
            raise InputError("a name is a letter, then letters, digits or _, up to 40 in all")
        inherited: dict[str, Any] = {"digits": self.digits or under.digits}
        if "size" not in self.model_fields_set:
            whole = rectangle(Cell(1, 1), under.rows, under.columns)
            holes = (*(self.holes or ()), *(cell for cell in whole if cell not in under))
            inherited |= {"size": (under.rows, under.columns), "holes": holes}
        spec = self.model_copy(update=inherited)
        spec._require_size(least=1)
        grid = spec._with_groups(spec._bare_grid())
        with located("givens"):
            givens = tuple(as_filling(grid, self.givens).items())
        return Layer(name, grid, self.counts, self.look, givens)


class Spec(_Shape):
    """A Sudoku variant, and perhaps a puzzle of it."""

    name: str = Field("", description="A title.")
    description: str = Field("", description="The rules in words.")
    subgrids: Cells | None = Field(None, description="Top-left cells of overlapping grids.")
    worths: _Worths | None = Field(None, description="What each digit counts in a sum.")
    multipliers: str | None = Field(None, description="A layer that multiplies cells' worths.")
    layers: dict[str, LayerSpec] | None = Field(None, description="Further grids, by name.")
    entries: _Written = Field("", description="Digits that a player has added to the givens.")
    candidates: _Written = Field((), description="A player's pencil marks: digits by cell.")
    warnings: tuple[str, ...] = Field((), description="What an import may have missed.")
    rules: Annotated[tuple[AnyRule, ...], BeforeValidator(_not_too_many)] = ()
    objective: Objective | None = None
    labels: Labels | None = None

    @classmethod
    def read(cls, keys: dict[str, Any]) -> "Spec":
        """Validate the keys, of which some may name cells and digits by their labels."""
        if not keys.get("labels") and not isinstance(keys.get("objective"), dict):
            return cls(**keys)
        shape = {key: keys[key] for key in _NAMING_KEYS if key in keys}
        if keys.get("lines") is False and "digits" not in keys and "regions" in keys:
            shape["regions"] = keys["regions"]  # they may decide the digits
        with cls(**shape).bare_grid().naming.in_force():
            return cls(**keys)

    def bare_grid(self) -> Grid:
        self._require_size(least=MIN_SIDE)
        return self._bare_grid(self.subgrids or (), self.labels)

    def grid(self) -> Grid:
        bare = self.bare_grid()
        if self.worths is not None and len(self.worths) != len(bare.digits):
            raise InputError(f"worths: expected {len(bare.digits)} numbers, got {len(self.worths)}")
        if self.worths is not None and list(self.digits or bare.digits) != list(bare.digits):
            raise InputError("worths: list the digits in rising order, to match their worths")
        layers = self._layers(bare)
        grid = self._with_groups(
            bare,
            worths=self.worths,
            multipliers=self.multipliers,
            layers=layers,
            labels=self.labels,
        )
        if self.multipliers is not None:
            with located("multipliers"):
                grid.layer_over(self.multipliers)
        return grid

    def _layers(self, under: Grid) -> tuple[Layer, ...]:
        specs, layers = self.layers or {}, []
        if len(specs) > MAX_LAYERS:
            raise InputError(f"layers: {len(specs):,} is past the limit of {MAX_LAYERS}")
        for name, spec in specs.items():
            with located(f"layer {name}"):
                layers.append(spec.layer(name, under))
        return tuple(layers)


_NAMING_KEYS = ("size", "digits", "lines", "subgrids", "holes", "givens", "labels")


def grid_keys(grid: Grid) -> dict[str, Any]:
    """The keys that make this grid, without those that have their default values."""
    keys = _shape_keys(grid)
    plain_digits = tuple(range(1, max(grid.rows, grid.columns) + 1))
    sized_by_regions = not grid.lines and isinstance(grid.layout, RegionMap)
    if grid.digits == plain_digits and not grid.subgrids and not sized_by_regions:
        del keys["digits"]
    if grid.layout == default_box(grid.rows, grid.columns) and not grid.subgrids:
        keys.pop("box", None)
    if keys["regions"] == "boxes":
        del keys["regions"]
    if grid.lines:
        del keys["lines"]
    optional = {
        "subgrids": [str(corner) for corner in grid.subgrids],
        "holes": [str(cell) for cell in sorted(grid.holes)],
        "worths": list(grid.worths or ()),
        "multipliers": grid.multipliers,
        "layers": {layer.name: _layer_keys(layer, grid) for layer in grid.layers},
    }
    return keys | {key: value for key, value in optional.items() if value}


def _shape_keys(grid: Grid) -> dict[str, Any]:
    keys: dict[str, Any] = {
        "size": grid.rows if grid.rows == grid.columns else [grid.rows, grid.columns],
        "digits": list(grid.digits),
    }
    if isinstance(grid.layout, tuple):
        keys |= {"regions": "boxes", "box": list(grid.layout)}
    else:
        keys["regions"] = grid.layout.to_spec() if grid.layout else "none"
    return keys | {"lines": grid.one_way or grid.lines}


def _layer_keys(layer: Layer, under: Grid) -> dict[str, Any]:
    keys = _shape_keys(layer.grid) | {"counts": layer.counts, "look": layer.look}
    if layer.lies_on(under):
        del keys["size"]
    if layer.givens or "size" in keys:
        keys["givens"] = Filling(layer.grid, dict(layer.givens)).to_spec()
    usual = {key: field.default for key, field in LayerSpec.model_fields.items()}
    usual["digits"] = list(under.digits)
    return {key: value for key, value in keys.items() if value != usual[key]}


@lru_cache(maxsize=32)
def _plain(
    size: tuple[int, int],
    digits: tuple[int, ...],
    subgrids: tuple[Cell, ...],
    labels: Labels | None,
) -> Grid:
    grid = Grid(*size, digits, subgrids=subgrids, labels=labels)
    whole = set(rectangle(Cell(1, 1), *size))
    for corner in subgrids:
        far = corner.shifted(len(digits) - 1, len(digits) - 1)
        if corner not in whole or far not in whole:
            raise InputError(f"subgrids: the grid from {corner} to {far} sticks out of the {grid}")
    if labels:
        with located("labels"):
            labels.fit(grid)
    return grid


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
        if size > len(grid.digits) if may_differ else size != expected:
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
