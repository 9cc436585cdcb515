"""Rules made of other rules."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator

from ..core.errors import InputError, located
from ..core.filling import Filling
from ..core.grid import Grid
from ..core.marks import Caption, Mark
from ..core.primitives import Is, Primitive, Unknown
from ..core.rule import AnyRule, Rule, within_limits
from ..core.wording import listed
from ._declared import Declared
from ._fields import NOT_EMPTY


def _all_hard(rules: tuple[Rule, ...]) -> tuple[Rule, ...]:
    for rule in rules:
        if rule.is_soft:
            raise InputError(f"{rule.title} has a penalty; only the outermost rule may be soft")
    return rules


class _Composite(Declared):
    rules: Annotated[
        tuple[AnyRule, ...], NOT_EMPTY, AfterValidator(_all_hard), BeforeValidator(within_limits)
    ]

    def marks(self, grid: Grid) -> Iterator[Mark]:
        return (mark for rule in self.rules for mark in rule.picture(grid))

    def _numbered(self) -> str:
        return " ".join(f"({n}) {rule.in_words()}" for n, rule in enumerate(self.rules, 1))

    def _demands(self, grid: Grid) -> Iterator[str]:
        """What each of the rules asks for."""
        for rule in self.rules:
            clues = list(rule.wording(grid))
            yield str(clues[0]) if len(clues) == 1 else f"{rule.title} holds"


def _parts_of(rule: Rule, grid: Grid) -> list[Primitive]:
    """A rule's primitives, labelled with its title."""
    title = rule.title
    with located(title):
        return [each.tagged("", each.label or title, each.when) for each in rule.constraints(grid)]


class And(_Composite, type="and"):
    """All of `rules` hold. It makes them one alternative of an `or`, or one soft rule."""

    called = "the rule at {place}"
    claim = "says that {_demands:and}"

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        return (each for rule in self.rules for each in _parts_of(rule, grid))

    def holds(self, digits: Filling) -> bool:
        return all(rule.holds(digits) for rule in self.rules)

    def misses(self, digits: Filling) -> Iterator[tuple[str, int]]:
        return ((rule.title, 1) for rule in self.rules if not rule.holds(digits))

    def captions(self, grid: Grid) -> list[str]:
        if not self.draw or self.names_layer:
            return [self.in_words()]
        return [caption for rule in self.rules for caption in rule.captions(grid)]

    def in_words(self) -> str:
        return f"All of these must hold: {self._numbered()}"


class Or(_Composite, type="or"):
    """At least one of `rules` holds."""

    called = "the choice at {place}"
    claim = "says that {_demands:or}"

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        choice = Unknown(f"the alternative of {self.title}", range(1, len(self.rules) + 1))
        for number, rule in enumerate(self.rules, 1):
            yield from (each.only_if(Is(choice, number)) for each in _parts_of(rule, grid))

    def holds(self, digits: Filling) -> bool:
        return any(rule.holds(digits) for rule in self.rules)

    def captions(self, grid: Grid) -> list[str]:
        return [self.in_words()]

    def in_words(self) -> str:
        return f"At least one of these must hold: {self._numbered()}"

    def marks(self, grid: Grid) -> Iterator[Mark]:
        """An alternative's own caption would read as a fact."""
        marks = list(super().marks(grid))
        yield from (mark for mark in marks if not isinstance(mark, Caption))
        titles = f"At least one holds: {listed((rule.title for rule in self.rules), 'or')}."
        yield Caption(self.in_words() if Caption in map(type, marks) else titles)
