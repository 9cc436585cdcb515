"""The top-level keys of a spec, and the grid that they describe."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from .cells import LAYER_NAME, Cell
from .errors import InputError, located
from .fields import IN_ORDER, Cells, Whole
from .filling import as_filling
from .grid import Grid, Layer, Look, rectangle
from .labels import Labels
from .limits import MAX_DIGIT, MAX_LAYERS, MAX_NESTING, MAX_WORTH, MIN_SIDE
from .naming import Naming
from .objective import Objective
from .rule import AnyRule, within_limits
from .shape import Layout, Lines, Shape, Size, Written, replayable
from .sheets import without_remarks

TABLE_KEYS = ("givens", "entries", "costs", "weights", "nearest")
"""The keys of a spec or its objective that may hold a table."""

SIZING_KEYS = ("size", "digits", "lines", "subgrids", "labels", "worths")
NAMING_KEYS = (*SIZING_KEYS, "holes", "givens")


def _not_too_many(rules: object) -> object:
    if isinstance(rules, dict):
        raise InputError("expected a list of rules; in TOML, start each with [[rules]]")
    return within_limits(rules, levels=MAX_NESTING + 1)


_Worths = Annotated[tuple[Annotated[Whole, Field(ge=0, le=MAX_WORTH)], ...], IN_ORDER]


class LayerSpec(Shape):
    """A further grid of unknowns. Unless they are given, it has the grid's shape and digits."""

    size: Size = Field((9, 9), description="The side, or [rows, columns], if not the grid's.")
    digits: tuple[Whole, ...] | None = Field(None, description="Its values, if not the digits.")
    regions: Layout = Field("none", description='"boxes", "none", a map, or lists of cells.')
    lines: Lines = Field(False, description="Whether values differ in each row and column.")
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
        grid = spec._with_groups(spec._bare_grid(least_side=1, usual_digits=len(under.digits)))
        with located("givens"):
            givens = tuple(as_filling(grid, self.givens).items())
        return Layer(name, grid, self.counts, self.look, givens)


class Spec(Shape):
    """A Sudoku variant, and perhaps a puzzle of it."""

    name: str = Field("", description="A title.")
    description: str = Field("", description="The rules in words.")
    subgrids: Cells | None = Field(None, description="Top-left cells of overlapping grids.")
    worths: _Worths | None = Field(None, description="What each digit counts in a sum.")
    multipliers: str | None = Field(None, description="A layer that multiplies cells' worths.")
    layers: dict[str, LayerSpec] | None = Field(None, description="Further grids, by name.")
    entries: Written = Field("", description="Digits that a player has added to the givens.")
    candidates: Written = Field((), description="A player's pencil marks: digits by cell.")
    known: Written = Field((), description="What a player knows of layers and totals.")
    warnings: tuple[str, ...] = Field((), description="What an import may have missed.")
    rules: Annotated[tuple[AnyRule, ...], BeforeValidator(_not_too_many)] = ()
    objective: Objective | None = None
    labels: Labels | None = None

    @classmethod
    def read(cls, keys: dict[str, Any]) -> "Spec":
        """Validate the keys, of which some may name cells and digits by their labels."""
        if not keys.get("labels") and not isinstance(keys.get("objective"), dict):
            return cls(**keys)
        keys = keys | {key: replayable(keys[key]) for key in NAMING_KEYS if key in keys}
        naming, remarks = cls.bare_grid_for(keys, *SIZING_KEYS).naming, list[str]()
        keys |= _without_remarks(keys, naming, remarks)
        if isinstance(objective := keys.get("objective"), dict):
            keys["objective"] = objective | _without_remarks(objective, naming, remarks)
        if remarks:
            keys["warnings"] = [*keys.get("warnings", ()), *remarks]
        with naming.in_force():  # holes go by labels too, and then labels pass over them
            grid = cls.bare_grid_for(keys, *NAMING_KEYS)
        with grid.naming.in_force():
            return cls(**keys | {"labels": grid.labels, "holes": sorted(grid.holes) or None})

    @classmethod
    def bare_grid_for(cls, keys: dict[str, Any], *wanted: str) -> Grid:
        """The cells and digits that the `wanted` keys give."""
        if keys.get("lines") is False and "digits" not in keys:
            wanted += ("regions",)  # they may decide the digits
        return cls(**{key: keys[key] for key in wanted if key in keys}).bare_grid()

    def bare_grid(self) -> Grid:
        usual = 9 if self.subgrids else max(self.size)
        if self.lines is not True:  # then the side says little about how many people there are
            listed = (self.labels and self.labels.digits) or self.worths or ()
            usual = min(len(listed), MAX_DIGIT) or usual
        return self._bare_grid(MIN_SIDE, usual, subgrids=self.subgrids or (), labels=self.labels)

    def grid(self) -> Grid:
        bare = self.bare_grid()
        if self.worths is not None and len(self.worths) != len(bare.digits):
            raise InputError(f"worths: expected {len(bare.digits)} numbers, got {len(self.worths)}")
        if self.worths is not None and list(self.digits or bare.digits) != list(bare.digits):
            raise InputError("worths: list the digits in rising order, to match their worths")
        layers = self._layers(bare)
        grid = self._with_groups(
            bare, worths=self.worths, multipliers=self.multipliers, layers=layers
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


def _without_remarks(keys: dict[str, Any], naming: Naming, remarks: list[str]) -> dict[str, Any]:
    return {key: without_remarks(keys[key], naming, remarks) for key in TABLE_KEYS if key in keys}
