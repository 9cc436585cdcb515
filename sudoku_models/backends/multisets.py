"""The multisets of digits that make a sum, of which a 0-1 model can select one."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from ..core.cells import Cell
from ..core.primitives import Is, Linear, Variable
from ..implied.distinct import peers
from .interface import Task

Multiset = tuple[int, ...]
"""Values in rising order."""

MOST_MULTISETS = 300
_MOST_VARIABLES = 12


class Side(NamedTuple):
    """The open variables of a sum that share a weight, and each multiset that they may hold."""

    weight: int
    variables: list[Variable]
    multisets: list[Multiset]


def split_sum(task: Task, linear: Linear) -> tuple[list[Side], int] | None:
    """A sum as one side, or an equation as two, and the least that the sides add up to.

    None if it is neither, or has too many multisets. A cage has one side, and an arrow two.
    """
    if any(isinstance(term, Is) for _, term in linear.terms):
        return None
    groups: dict[int, list[Variable]] = {}
    fixed = 0
    for (weight, _), variable in zip(linear.terms, linear.scope, strict=True):
        if variable in task.fixed:
            fixed += weight * task.fixed[variable]
        else:
            groups.setdefault(weight, []).append(variable)
    if linear.low is None or linear.high is None or len(groups) > 1 + (linear.low == linear.high):
        return None
    if not 1 < max(map(len, groups.values()), default=0) <= _MOST_VARIABLES:
        return None
    sides = []
    for weight, variables in groups.items():
        least, most = task.reach([(w, it) for w in groups if w != weight for it in groups[w]])
        ends = (linear.low - fixed - most) / weight, (linear.high - fixed - least) / weight
        found = multisets(_repeats(task, variables), len(variables), min(ends), max(ends))
        sides.append(Side(weight, variables, list(islice(found, MOST_MULTISETS + 1))))
        if len(sides[-1].multisets) > MOST_MULTISETS:
            return None
    return sides, linear.low - fixed


def multisets(repeats: Mapping[int, int], size: int, low: float, high: float) -> Iterator[Multiset]:
    """Each way to take `size` values, none more often than it `repeats`, with a sum in a range.

    >>> list(multisets({1: 1, 2: 2, 3: 1, 4: 1}, 3, 8, 8))
    [(1, 3, 4), (2, 2, 4)]
    """
    pool = [value for value in sorted(repeats) for _ in range(repeats[value])]

    def extend(taken: Multiset, start: int) -> Iterator[Multiset]:
        total, lacking = sum(taken), size - len(taken)
        if not lacking:
            yield taken
            return
        most_after = sum(pool[len(pool) - lacking + 1 :])
        for place in range(start, len(pool) - lacking + 1):
            if total + sum(pool[place : place + lacking]) > high:
                return
            is_new = place == start or pool[place] != pool[place - 1]
            if is_new and total + pool[place] + most_after >= low:
                yield from extend((*taken, pool[place]), place + 1)

    return extend((), 0)


def _repeats(task: Task, variables: Sequence[Variable]) -> dict[int, int]:
    """How often each value can occur: in the most of its variables of which no two are peers."""
    index, seen = task.network.grid.index, task.network.derived(peers)

    def differ(one: Variable, other: Variable) -> bool:
        if isinstance(one, Cell) and isinstance(other, Cell):
            return bool((seen[index[one]] >> index[other]) & 1)
        return False

    @cache
    def most_apart(spots: tuple[Variable, ...]) -> int:
        if not spots:
            return 0
        first, rest = spots[0], spots[1:]
        beside_first = tuple(other for other in rest if not differ(first, other))
        return max(1 + most_apart(beside_first), most_apart(rest))

    spots: dict[int, tuple[Variable, ...]] = {}
    for variable in variables:
        for value in task.domains[variable]:
            spots[value] = (*spots.get(value, ()), variable)
    return {value: most_apart(own) for value, own in spots.items()}
