"""Soft rules: how a solver may miss one, and how a result says that it did."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from .filling import Filling
from .grid import Grid
from .primitives import AllDifferent, Is, Linear, Primitive, Table, Unknown, extent, unknown_sum
from .wording import listed

_PLACES_TOLD = 8


class Breach(NamedTuple):
    """A soft rule that a grid breaks."""

    rule: str
    cost: Fraction
    where: tuple[str, ...]

    def __str__(self) -> str:
        places = list(self.where[:_PLACES_TOLD])
        if rest := self.where[_PLACES_TOLD:]:
            places.append(f"and {len(rest)} more")
        said = f"{self.rule} is broken, at a cost of {float(self.cost):.15g}"
        return f"{said}: {'; '.join(places)}" if places else said


def with_slack(primitive: Primitive, grid: Grid) -> Iterator[Primitive | Unknown]:
    """The primitive made soft, and the unknowns that add up to how far it is missed.

    A sum is missed by its distance from its bounds, and any other primitive by 1.
    """
    of = f" of {primitive.label}" if primitive.label else ""
    if not isinstance(primitive, Linear):
        yield (broken := Unknown(f"the breach{of}"))
        yield primitive.only_if(Is(broken, 0))
        return
    terms, low, high = list(primitive.terms), primitive.low, primitive.high
    least, most = extent(terms, grid.values_in)
    if low is not None and low > least:
        yield (short := unknown_sum(f"the shortfall{of}", range(low - least + 1)))
        terms.append((1, short))
    if high is not None and high < most:
        yield (excess := unknown_sum(f"the excess{of}", range(most - high + 1)))
        terms.append((-1, excess))
    yield Linear(tuple(terms), low, high, label=primitive.label)


def faults(primitives: Iterable[Primitive], digits: Filling) -> Iterator[str]:
    """The places at which a grid plainly breaks a rule's groups and tables."""
    for each in primitives:
        if isinstance(each, AllDifferent | Table) and not each.when:
            cells = [variable for variable in each.scope if not isinstance(variable, Unknown)]
            row = tuple(digits.at(cells))
            holds = row in each.rows if isinstance(each, Table) else len(set(row)) == len(row)
            if not holds and len(cells) == len(each.scope):
                yield each.label or listed(cells)
