"""Rules made of other rules."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator

from ..core.errors import InputError, located
from ..core.filling import Filling
from ..core.grid import Grid
from ..core.limits import MAX_NESTING, MAX_RULES
from ..core.marks import Caption, Mark
from ..core.primitives import Is, Primitive, Unknown
from ..core.rule import AnyRule, Rule
from ..core.wording import listed
from ._fields import NOT_EMPTY


def _within_limits(rules: object) -> object:
    """Measure the nesting level by level, before anything recurses into it."""
    level, count = [rules], 0
    for _ in range(MAX_NESTING):
        members = [rule for group in level if isinstance(group, list | tuple) for rule in group]
        if (count := count + len(members)) > MAX_RULES:
            raise InputError(f"holds more than the limit of {MAX_RULES:,} rules")
        inner = (
            r.get("rules") if isinstance(r, Mapping) else getattr(r, "rules", None) for r in members
        )
        if not (level := [group for group in inner if group]):
            return rules
    raise InputError(f"nested past the limit of {MAX_NESTING}")


def _all_hard(rules: tuple[Rule, ...]) -> tuple[Rule, ...]:
    for rule in rules:
        if rule.penalty is not None:
            raise InputError(f"{rule.title} has a penalty; only the outermost rule may be soft")
    return rules


class _Composite(Rule):
    rules: Annotated[
        tuple[AnyRule, ...], NOT_EMPTY, AfterValidator(_all_hard), BeforeValidator(_within_limits)
    ]

    def marks(self, grid: Grid) -> Iterator[Mark]:
        return (mark for rule in self.rules for mark in rule.marks(grid))


def _lowered(rule: Rule, grid: Grid) -> list[Primitive]:
    title = rule.title
    with located(title):
        return [replace(each, label=each.label or title) for each in rule.constraints(grid)]


class And(_Composite, type="and"):
    """All of `rules` hold. It makes them one alternative of an `or`, or one soft rule."""

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        return (each for rule in self.rules for each in _lowered(rule, grid))

    def holds(self, digits: Filling) -> bool:
        return all(rule.holds(digits) for rule in self.rules)


class Or(_Composite, type="or"):
    """At least one of `rules` holds."""

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        choice = Unknown(f"the alternative of {self.title}", range(1, len(self.rules) + 1))
        for number, rule in enumerate(self.rules, 1):
            yield from (each.only_if(Is(choice, number)) for each in _lowered(rule, grid))

    def holds(self, digits: Filling) -> bool:
        return any(rule.holds(digits) for rule in self.rules)

    def marks(self, grid: Grid) -> Iterator[Mark]:
        yield from super().marks(grid)
        yield Caption(f"At least one holds: {listed((rule.title for rule in self.rules), 'or')}.")
