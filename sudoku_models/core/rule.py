"""The base of every rule, and the registry of rule types."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, ClassVar, TypeGuard

from pydantic import Field, PlainSerializer, PlainValidator, WithJsonSchema

from .cells import Cell, RegionMap
from .errors import InputError, excerpt, located, unknown_name
from .fields import Cells, Number, SpecData
from .filling import Filling
from .grid import Grid
from .limits import MAX_NESTING, MAX_RULES
from .marks import Mark, Outline
from .primitives import AllDifferent, Primitive
from .wording import Wording

RULE_TYPES: dict[str, type["Rule"]] = {}
TYPE_SYNONYMS: dict[str, str] = {}
"""What else people call a rule type. These are suggested, never read."""


class Rule(SpecData):
    """A rule is frozen data that states its meaning twice: as primitives, and as a plain check.

    Subclass it as `class Whisper(Rule, type="whisper")`. That registers the type, and the
    annotated fields become its spec keys.
    """

    kind: ClassVar[str] = "rule"
    """The rule's `type` in a spec."""

    name: str | None = Field(None, description="What messages and steps call the rule.")
    penalty: Annotated[Number, Field(gt=0)] | None = Field(
        None, description="Makes the rule soft: a grid may break it, at this cost."
    )

    def __init_subclass__(cls, type: str | None = None, **options: Any) -> None:
        super().__init_subclass__(**options)
        if type is None:
            return
        earlier = RULE_TYPES.get(type, cls)
        # Running a notebook cell again defines the same class anew, which is no clash.
        if (earlier.__module__, earlier.__qualname__) != (cls.__module__, cls.__qualname__):
            raise InputError(f"the rule type {type!r} is already taken by {earlier.__name__}")
        cls.kind = type
        RULE_TYPES[type] = cls

    @abstractmethod
    def constraints(self, grid: Grid) -> Iterable[Primitive]:
        """The rule as primitives, for the logic and the solvers."""

    @abstractmethod
    def holds(self, digits: Filling) -> bool:
        """Whether a full grid obeys the rule. Must not go through the primitives."""

    def marks(self, grid: Grid) -> Iterable[Mark]:
        """How the rule is drawn."""
        return ()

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
    def place(self) -> str:
        """Where the rule is, for its default name."""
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


def fit_each(rules: Iterable[Rule], grid: Grid) -> None:
    """Raise `InputError`, with the rule's title, for one that makes no sense on `grid`."""
    for rule in rules:
        try:
            rule.fit(grid)
        except InputError as error:
            raise InputError(f"{rule.title}: {error}") from None


def _parts(holder: Iterable[object]) -> Iterator[tuple[Cell, ...] | RegionMap | Rule]:
    """The runs of cells, the maps and the rules inside a rule's fields."""
    for item in vars(holder).values() if isinstance(holder, SpecData) else holder:
        if item is None or isinstance(item, int | str):
            continue
        if isinstance(item, Cell):
            yield (item,)
        elif isinstance(item, RegionMap | Rule) or _is_run(item):
            yield item
        elif isinstance(item, tuple | list | frozenset | SpecData):
            yield from _parts(item)


def _is_run(item: object) -> TypeGuard[tuple[Cell, ...]]:
    return isinstance(item, tuple) and {*map(type, item)} == {Cell}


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
        raise unknown_name("rule type", written, RULE_TYPES, TYPE_SYNONYMS)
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


class Distinct(Rule, type="all-different"):
    """No digit repeats among `cells`. A grid's rows, columns and boxes are rules of this type."""

    cells: Cells

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        yield AllDifferent(self.cells)

    def holds(self, digits: Filling) -> bool:
        return len(set(digits.at(self.cells))) == len(self.cells)

    def marks(self, grid: Grid) -> Iterator[Mark]:
        yield Outline(self.cells)

    def wording(self, grid: Grid) -> Iterator[Wording]:
        yield Wording(f"the group at {self.place}", "has no repeated digit")
