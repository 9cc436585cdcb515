"""Ways of building primitives that several families of rules share."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import product, repeat
from typing import Any

from ..core.cells import Cell
from ..core.grid import Grid
from ..core.primitives import (
    Automaton,
    Is,
    Linear,
    Primitive,
    Table,
    Term,
    Variable,
    unknown_sum,
)

Digits = tuple[int, ...]
Rows = frozenset[tuple[int, ...]]
Machine = tuple[Hashable, Callable[[Any, int], Any], Callable[[Any], object]]
"""The `start`, `step` and `accepts` of `Automaton.explore`."""


def never(cell: Cell) -> Table:
    """What a clue that nothing can satisfy lowers to."""
    return Table((cell,), frozenset())


_literal = partial(tuple.__new__, Is)  # `Is(*pair)`, without a call into Python


def holding(cells: Iterable[Cell], digits: Iterable[int]) -> list[Is]:
    """Terms that add up to the number of `cells` holding one of `digits`."""
    return list(map(_literal, product(cells, digits)))


def weighted(weight: int, terms: Iterable[Term]) -> tuple[tuple[int, Term], ...]:
    return tuple(zip(repeat(weight), terms))


def implies(fact: Is, *outcomes: Is, label: str = "") -> Linear:
    """If `fact` is true, so is one of `outcomes`."""
    return Linear(((-1, fact), *weighted(1, outcomes)), low=0, label=label)


def same_sum(groups: Sequence[Sequence[Cell]], grid: Grid) -> Iterator[Primitive]:
    """Every group has one sum. It gets an unknown only where no group can stand for it."""
    if len(groups) < 2:
        return
    shortest, *others = sorted(groups, key=len)
    reach = [grid.sums_of(group) for group in groups]
    if len(shortest) == 1 or len(others) == 1:
        yield from (Linear.equal(grid.worths_of(g), grid.worths_of(shortest)) for g in others)
    elif sums := range(max(each.start for each in reach), min(each.stop for each in reach)):
        total = unknown_sum("the common sum", sums)
        yield from (Linear.equal(grid.worths_of(group), [total]) for group in groups)
    else:
        yield never(shortest[0])


def reading(
    variables: Sequence[Variable], values: Digits, design: Callable[..., Machine], *settings: Any
) -> Automaton:
    """The automaton of `design(*settings)`, whose transitions equal clues share."""
    shared = _explore(len(variables), values, design, *settings)
    return Automaton(tuple(variables), shared.transitions, shared.accepting)


@lru_cache(maxsize=1024)
def _explore(
    length: int, values: Digits, design: Callable[..., Machine], *settings: Any
) -> Automaton:
    return Automaton.explore([Cell(0, 0)] * length, values, *design(*settings))
