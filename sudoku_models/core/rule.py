"""The base of every rule, and the registry of rule types."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Literal, TypeGuard

from pydantic import Field, PlainSerializer, PlainValidator, WithJsonSchema

from .cells import Cell, LayerCell, Region, RegionMap
from .errors import InputError, excerpt, located, unknown_name
from .fields import Cells, Number, SpecData
from .filling import Filling
from .grid import Grid
from .limits import MAX_NESTING, MAX_RULES
from .marks import Caption, Line, Mark, Outline
from .primitives import AllDifferent, Primitive, Unknown
from .soft import faults, with_slack
from .wording import Wording, capitalized

RULE_TYPES: dict[str, type["Rule"]] = {}
Place = Literal["lines", "cages", "single_cells", "edges", "corners", "views", "diagonals"]
"""Where a generator may lay a clue. A view is a row or a column, seen from one end."""
Keys = dict[str, object]
_Penalty = Annotated[Number, Field(gt=0)] | None
_LONGEST_VALUE = 600
_PLAIN = frozenset({type(None), bool, int, float, str})
_CELL_TYPES = frozenset({Cell, LayerCell})


class Rule(SpecData):
    """A rule is frozen data that states its meaning twice: as primitives, and as a plain check.

    Subclass it as `class Whisper(Rule, type="whisper")`. That registers the type, and the
    annotated fields become its spec keys.
    """

    kind: ClassVar[str] = "rule"
    """The rule's `type` in a spec."""
    also_called: ClassVar[tuple[str, ...]] = ()
    """What else people call it. A spec that says one of these is told the type."""
    legend: ClassVar[str] = ""
    """The rule in a player's words, where its own `marks` have no `Caption` to say it."""
    laid_on: ClassVar[Place | None] = None
    """Where a generator may lay it."""
    presets: ClassVar[Mapping[str, Keys]] = {}
    """Further names under which a generator lays it, each with the keys that the name fixes."""
    has_unit: ClassVar[bool] = False
    """Whether `misses` and `relaxed` say how far it is missed, so that it takes `penalty_each`."""

    name: str | None = Field(None, description="What messages and steps call the rule.")
    penalty: _Penalty = Field(
        None, description="Makes the rule soft: a grid may break it, at this cost."
    )
    penalty_each: _Penalty = Field(
        None, description="Makes it soft, at this cost for each unit that it is missed."
    )
    draw: bool = Field(True, description="Whether pictures show the rule.")

    def __init_subclass__(
        cls, type: str | None = None, also_called: str = "", **options: Any
    ) -> None:
        super().__init_subclass__(**options)
        if type is None:
            return
        earlier = RULE_TYPES.get(type, cls)
        # Running a notebook cell again defines the same class anew, which is no clash.
        if (earlier.__module__, earlier.__qualname__) != (cls.__module__, cls.__qualname__):
            raise InputError(f"the rule type {type!r} is already taken by {earlier.__name__}")
        cls.kind, cls.also_called = type, tuple(also_called.split())
        RULE_TYPES[type] = cls

    def __repr_args__(self) -> list[tuple[str, object]]:
        """The keys that few rules use show only where they are set."""
        return [pair for pair in self if pair not in (("penalty_each", None), ("draw", True))]

    @abstractmethod
    def constraints(self, grid: Grid) -> Iterable[Primitive]:
        """The rule as primitives, for the logic and the solvers."""

    def beside(
        self, grid: Grid, groups: Sequence[Region], rules: Iterable["Rule"]
    ) -> Iterable[Primitive]:
        """Its primitives where it is hard, and may lean on the groups and rules that also bind."""
        return self.constraints(grid)

    @abstractmethod
    def holds(self, digits: Filling) -> bool:
        """Whether a full grid obeys the rule. Must not go through the primitives."""

    def marks(self, grid: Grid) -> Iterable[Mark]:
        """How the rule is drawn."""
        return ()

    def picture(self, grid: Grid) -> list[Mark]:
        """The marks that are drawn. Those on a layer's cells have no place on the grid."""
        return list(self.marks(grid)) if self.draw and not self.names_layer else []

    def captions(self, grid: Grid) -> list[str]:
        """The rule in words, for a player who sees its picture. Equal clues share them."""
        marks = self.picture(grid)
        colours = [m.colour for m in marks if isinstance(m, Line) and m.colour != "ink"]
        lead = f"{capitalized(colours[0])} lines: " if colours else ""
        if texts := [lead + mark.text for mark in marks if isinstance(mark, Caption)]:
            return texts
        return [self.legend if marks and vars(type(self)).get("legend") else self.in_words()]

    def in_words(self) -> str:
        """The rule with no picture: its docstring's summary, with its values in place of keys."""
        fields = type(self).model_fields
        summary = " ".join((type(self).__doc__ or "").strip().split("\n\n")[0].split())
        values = {k: v for k, v in self if k not in ("name", "draw") and v is not None}
        in_place = {k: v for k, v in values.items() if f"`{k}`" in summary and type(v) is not bool}
        said = re.sub(r"`(\w+)`", lambda key: _spelling(in_place.get(key[1], key[1])), summary)
        for key, value in values.items():
            if key not in in_place and value != fields[key].default:
                said += f" {capitalized(key)}: {_spelling(value)}."
        return f"{capitalized(self.title)}: {said.strip()}"

    def wording(self, grid: Grid) -> Iterable[Wording]:
        """How steps speak of the rule: once for each clue in it, which they take as a whole.

        By default, the primitives that share a `label` are a clue of that name.
        """
        kind = "rule" if self.kind == "rule" else f"{self.kind} rule"
        yield Wording(f"the {kind} at {self.place}" if self.place else f"the {kind}")
        labelled: dict[str, list[Cell]] = {}
        for each in self.constraints(grid):
            if each.label:
                cells = (variable for variable in each.scope if isinstance(variable, Cell))
                labelled.setdefault(each.label, []).extend(cells)
        for label, bound in labelled.items():
            yield Wording(label, cells=tuple(dict.fromkeys(bound)))

    @property
    def partition(self) -> str:
        """The layer, if any, that it parts into connected regions of one size with no repeat."""
        return ""

    @property
    def is_soft(self) -> bool:
        """Whether a grid may break it, at a cost."""
        return bool(self.penalty or self.penalty_each)

    def misses(self, digits: Filling) -> Iterable[tuple[str, int]]:
        """Each place at which a full grid breaks the rule, in words, with by how many units."""
        return ((place, 1) for place in faults(self.constraints(digits.grid), digits))

    def relaxed(self, grid: Grid) -> Iterable[Primitive | Unknown]:
        """Its primitives with room to miss them, and unknowns that add up to the units missed."""
        return (part for each in self.constraints(grid) for part in with_slack(each, grid))

    @classmethod
    def forms(cls, cells: tuple[Cell, ...], solution: Filling) -> Iterable[Keys]:
        """The keys that a generator tries on some cells. It keeps the clues that hold.

        By default, one further key that the rule needs takes each number up to the cells' sum.
        """
        needed = [key for key, field in cls.model_fields.items() if field.is_required()]
        needed = [key for key in needed if key != "cells"]
        if not needed:
            return [{"cells": cells}]
        return ({"cells": cells, needed[0]: n} for n in range(sum(solution.worths(cells)) + 1))

    def as_example(self) -> tuple[Place, Keys, int | None] | None:
        """For a type that is laid by example: the place, shared keys and size of its copies."""
        return None

    @classmethod
    def is_built_in(cls) -> bool:
        """A user's subclass is not, since it may mean something else than the rule it extends."""
        return cls.__module__.startswith("sudoku_models.")

    def fit(self, grid: Grid) -> None:
        """Raise `InputError` if the rule makes no sense on `grid`. Extend it to ask for more."""
        for part in _parts(self):
            if isinstance(part, tuple):
                grid.require_cells(part)
            elif isinstance(part, RegionMap):
                grid.require_regions(part)
            else:
                fit_each([part], grid)

    def named_cells(self) -> Iterator[Cell]:
        """The cells that the rule's fields mention."""
        for part in _parts(self):
            if isinstance(part, tuple):
                yield from part
            elif isinstance(part, RegionMap):
                yield from (cell for _, cells in part for cell in cells)
            else:
                yield from part.named_cells()

    @property
    def names_layer(self) -> bool:
        """Whether it names a cell of a layer."""
        return LayerCell in map(type, self.named_cells())

    @property
    def place(self) -> str:
        """Where the rule is, for its default name."""
        for value in self.__dict__.values():
            if type(value) is tuple and value and type(value[0]) is Cell:
                return str(value[0])
            if type(value) not in _PLAIN:
                break
        return str(next(self.named_cells(), ""))

    @property
    def title(self) -> str:
        """The rule's `name`, or else its type and place: `cage r1c1`."""
        return self.name or f"{self.kind} {self.place}".strip()

    def to_spec(self) -> dict[str, Any]:
        if RULE_TYPES.get(self.kind, Rule).__qualname__ != type(self).__qualname__:
            name = type(self).__name__
            raise InputError(f'{name} cannot be saved without a type: class {name}(..., type="")')
        return {"type": self.kind, **super().to_spec()}


def _spelling(value: object) -> str:
    if isinstance(value, RegionMap):
        value = tuple(cells for _, cells in value)
    text = ", ".join(map(str, value)) if type(value) is tuple else str(value)
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}..."


def type_synonyms() -> dict[str, str]:
    """The type that each other name stands for: the first, where several share it."""
    rules = reversed(RULE_TYPES.values())
    return {name: rule.kind for rule in rules for name in (*rule.also_called, *rule.presets)}


def fit_each(rules: Iterable[Rule], grid: Grid) -> None:
    """Raise `InputError`, with the rule's title, for one that makes no sense on `grid`."""
    for rule in rules:
        try:
            rule.fit(grid)
            if rule.penalty_each and rule.penalty:
                raise InputError("give either penalty or penalty_each")
            if rule.penalty_each and not rule.has_unit:
                raise InputError("has no unit for penalty_each to charge; give penalty instead")
        except InputError as error:
            raise InputError(f"{rule.title}: {error}") from None


def _parts(holder: Iterable[object]) -> Iterator[tuple[Cell, ...] | RegionMap | Rule]:
    """The runs of cells, the maps and the rules inside a rule's fields."""
    for item in vars(holder).values() if isinstance(holder, SpecData) else holder:
        if type(item) in _PLAIN:
            continue
        if isinstance(item, Cell):
            yield (item,)
        elif _is_run(item) or isinstance(item, RegionMap | Rule):
            yield item
        elif isinstance(item, tuple | list | frozenset | SpecData):
            yield from _parts(item)


def _is_run(item: object) -> TypeGuard[tuple[Cell, ...]]:
    return type(item) is tuple and _CELL_TYPES.issuperset(map(type, item))


def as_rule(value: object) -> Rule:
    """Make a rule from its spec keys, which include `type`."""
    if isinstance(value, Rule):
        return value
    if not isinstance(value, Mapping):
        raise InputError(f"expected a rule, got {excerpt(value)}")
    keys = {str(key): item for key, item in value.items()}
    if "type" not in keys:
        raise InputError("the key 'type' is missing")
    written = keys.pop("type")
    kind = str(written) if str(written) in RULE_TYPES else str(written).strip().lower()
    if kind not in RULE_TYPES:
        raise unknown_name("rule type", written, RULE_TYPES, type_synonyms())
    with located(kind):
        return RULE_TYPES[kind](**keys)


def within_limits(rules: object, *, levels: int = MAX_NESTING) -> object:
    """Measure a list of rules level by level, before anything recurses into it."""
    level, count = [rules], 0
    for _ in range(levels):
        members = [rule for group in level if isinstance(group, list | tuple) for rule in group]
        if (count := count + len(members)) > MAX_RULES:
            raise InputError(f"{count:,} rules is past the limit of {MAX_RULES:,}")
        inner = (
            r.get("rules") if isinstance(r, Mapping) else vars(r).get("rules")
            for r in members
            if isinstance(r, Mapping | Rule)
        )
        if not (level := [group for group in inner if group]):
            return rules
    raise InputError(f"nested past the limit of {MAX_NESTING}")


AnyRule = Annotated[
    Rule,
    PlainValidator(as_rule),
    PlainSerializer(lambda rule: rule.to_spec()),
    WithJsonSchema({"type": "object", "required": ["type"]}),
]
"""The type of a field that holds another rule."""


class Distinct(Rule, type="all-different", also_called="distinct unique"):
    """No digit repeats among `cells`. A grid's rows, columns and boxes are rules of this type."""

    cells: Cells
    legend = "Digits do not repeat in a cage with no number."

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        yield AllDifferent(self.cells)

    def holds(self, digits: Filling) -> bool:
        return len(set(digits.at(self.cells))) == len(self.cells)

    def marks(self, grid: Grid) -> Iterator[Mark]:
        yield Outline(self.cells)

    def wording(self, grid: Grid) -> Iterator[Wording]:
        yield Wording(f"the group at {self.place}", "has no repeated digit")
