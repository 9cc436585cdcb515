"""The filter for each kind of primitive."""

from functools import lru_cache

from ..core.primitives import AllDifferent, Is, Linear, Primitive, Table, Variable
from ..implied.partitions import Partition
from .all_different import AllDifferentFilter
from .automaton import AutomatonFilter
from .filter import Filter, Translated
from .linear import LinearFilter
from .regions import PartitionFilter
from .table import PairFilter, RowFilter
from .variables import Alphabet, domain_of, rank_of
from .words import MOST_VALUES, Word, only


def filter_for(
    primitive: Primitive | Partition, alphabets: tuple[Alphabet, ...], parts: list[list[int]]
) -> Filter:
    """`parts` are a sum's, as `implied.distinct.split` gives them."""
    if isinstance(primitive, Linear):
        return _sum_filter(primitive, alphabets, parts)
    if isinstance(primitive, Partition):
        return PartitionFilter(primitive)
    if isinstance(primitive, Table):
        return (PairFilter if len(alphabets) == 2 else RowFilter)(alphabets, primitive.rows)
    # The others compare the values of different variables, so they need one alphabet.
    common = tuple(sorted(frozenset().union(*set(alphabets))))
    if len(common) > MOST_VALUES:
        raise OverflowError("the values do not fit a word")
    made: Filter
    if isinstance(primitive, AllDifferent):
        made = AllDifferentFilter(len(alphabets))
    else:
        made = AutomatonFilter(primitive, common)
    if alphabets.count(common) == len(alphabets):
        return made
    return Translated(made, [_meanings(alphabet, common) for alphabet in alphabets])


def _meanings(alphabet: Alphabet, common: Alphabet) -> list[int]:
    known = rank_of(alphabet)
    return [] if alphabet == common else [domain_of((value,), known) for value in common]


def _sum_filter(linear: Linear, alphabets: tuple[Alphabet, ...], parts: list[list[int]]) -> Filter:
    """A variable that the sum has indicators of is translated into what it adds."""
    weights: dict[Variable, int] = dict.fromkeys(linear.scope, 0)
    bonuses: dict[Variable, tuple[tuple[int, int], ...]] = {}
    for weight, term in linear.terms:
        if isinstance(term, Is):
            bonuses[term.variable] = (*bonuses.get(term.variable, ()), (term.value, weight))
        else:
            weights[term] = weight
    seen = list(alphabets)
    if not bonuses:
        return LinearFilter(linear, list(weights.values()), seen, parts)
    meanings: list[list[int]] = [[]] * len(seen)
    for place, variable in enumerate(linear.scope):
        if variable in bonuses:
            seen[place], meanings[place] = _worths(
                seen[place], weights[variable], bonuses[variable]
            )
            weights[variable] = 1
    return Translated(LinearFilter(linear, list(weights.values()), seen, parts), meanings)


@lru_cache(maxsize=1024)
def _worths(
    alphabet: Alphabet, weight: int, bonuses: tuple[tuple[int, int], ...]
) -> tuple[Alphabet, list[int]]:
    """What a variable can add to a sum, and for each amount the domain that adds it."""
    bonus = dict(bonuses)
    domains: dict[int, int] = {}
    for rank, value in enumerate(alphabet):
        worth = weight * value + bonus.get(value, 0)
        alike: Word = domains.get(worth, 0)
        domains[worth] = alike | only(rank)
    worths = tuple(sorted(domains))
    return worths, [domains[worth] for worth in worths]
