"""A network's variables, numbered: the cells, the others that tell solutions apart, the rest."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import Any

from ..core.grid import Grid
from ..core.primitives import Unknown, Variable
from .words import Word, below, only, ranks

Alphabet = tuple[int, ...]
"""The values that a variable may take, in rising order."""


@lru_cache(maxsize=256)
def rank_of(alphabet: Alphabet) -> dict[int, int]:
    return {value: rank for rank, value in enumerate(alphabet)}


def domain_of(values: Collection[int], known: dict[int, int]) -> Word:
    """The domain of those of some values whose ranks are `known`."""
    domain: Word = 0
    for value in values:
        if value in known:
            domain |= only(known[value])
    return domain


def values_in(domain: Word, alphabet: Alphabet) -> list[int]:
    values = []
    for rank in ranks(domain):
        values.append(alphabet[rank])
    return values


def end_to_end(lists: Sequence[Collection[int]]) -> tuple[list[int], list[int]]:
    """Some lists as one, so that it fits an array; and where each starts, and the last ends."""
    items: list[int] = []
    starts = [0]
    for each in lists:
        items.extend(each)
        starts.append(len(items))
    return items, starts


class Variables:
    numbers: dict[Variable, int]
    cells: int
    distinguishing: int
    digits: Alphabet
    alphabets: list[Alphabet]
    known: list[dict[int, int]]  # for each variable, the rank of each value
    full: list[int]  # and the domain of them all

    def __init__(
        self, grid: Grid, distinguishing: Sequence[Any], unknowns: Sequence[Unknown]
    ) -> None:
        self.numbers = dict(grid.index)  # type: ignore[arg-type]
        self.cells, self.distinguishing = len(self.numbers), len(distinguishing)
        self.digits = grid.digits
        self.alphabets = [self.digits] * self.cells
        self.known = [rank_of(self.digits)] * self.cells
        self.full = [below(len(self.digits))] * self.cells
        for unknown in (*distinguishing[self.cells :], *unknowns):
            if unknown not in self.numbers:
                self.numbers[unknown] = len(self.numbers)
                self.alphabets.append(alphabet := tuple(unknown.values))
                self.known.append(rank_of(alphabet))
                self.full.append(below(len(alphabet)))

    def domains(self, assumptions: Mapping[Variable, Collection[int]]) -> list[int]:
        domains = self.full.copy()
        for variable, values in assumptions.items():
            # A global constraint has no use for the unknowns of the primitives that it replaces.
            if (number := self.numbers.get(variable)) is not None:
                domains[number] = domain_of(values, self.known[number])
        return domains
