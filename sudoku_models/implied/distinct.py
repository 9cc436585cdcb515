"""Which cells must differ, and which parts of a sum therefore hold no repeats."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from ..core.cells import Cell
from ..core.network import Network
from ..core.primitives import AllDifferent, Is, Linear

Parts = list[list[int]]
"""Places in a sum's scope. The cells of a part share a weight and all differ."""


def peers(network: Network) -> list[int]:
    """For each cell, by its number, the set of bits of the other cells that must differ from it."""
    index = network.grid.index
    seen = [0] * len(index)
    for group in network.constraints:
        if isinstance(group, AllDifferent) and not group.when:
            numbers = [index[cell] for cell in group.variables if isinstance(cell, Cell)]
            members = sum({1 << number for number in numbers})
            for number in numbers:
                seen[number] |= members
    return [others & ~(1 << number) for number, others in enumerate(seen)]


def plain_weights(linear: Linear) -> list[int]:
    """For each place in the scope, the weight of a cell that counts by its digit alone, or 0."""
    if len(linear.terms) == len(linear.scope):
        return [weight if isinstance(term, Cell) else 0 for weight, term in linear.terms]
    weights = {term: weight for weight, term in linear.terms if isinstance(term, Cell)}
    indicated = {term.variable for _, term in linear.terms if isinstance(term, Is)}
    return [0 if each in indicated else weights.get(each, 0) for each in linear.scope]  # type: ignore[arg-type]


def split(
    numbers: Sequence[int], weights: list[int], seen: list[int], order: Sequence[int] = ()
) -> Parts:
    """Put each place, in order, in the first part that it fits. One of weight 0 stays alone."""
    parts: Parts = []
    growing: list[list[int]] = []  # a part's number, its weight, and the cells that see all of it
    for place in order or range(len(numbers)):
        number, weight = numbers[place], weights[place]
        for each in growing:
            if each[1] == weight and (each[2] >> number) & 1:
                parts[each[0]].append(place)
                each[2] &= seen[number]
                break
        else:
            if weight:
                growing.append([len(parts), weight, seen[number]])
            parts.append([place])
    return parts


def largest_first(numbers: Sequence[int], groups: Sequence[Sequence[int]]) -> list[int]:
    """The places in the group that holds most of some numbers, then in the next, and so on."""
    places = {number: place for place, number in enumerate(numbers)}
    order: list[int] = []
    while len(best := max(map(set(places).intersection, groups), key=len, default=set())) > 1:
        order += sorted(map(places.pop, best))
    return [*order, *places.values()]


def split_sum(network: Network, linear: Linear) -> Parts:
    index = network.grid.index
    numbers = [index[each] if isinstance(each, Cell) else 0 for each in linear.scope]
    return split(numbers, plain_weights(linear), network.derived(peers))


class DistinctPart(NamedTuple):
    """Cells of a sum that share a weight and all differ."""

    weight: int
    cells: tuple[Cell, ...]


def distinct_parts(network: Network, linear: Linear) -> list[DistinctPart]:
    """A sum's cells, in parts. Cells that also have an indicator stay out."""
    weights, cells = plain_weights(linear), cast("tuple[Cell, ...]", linear.scope)
    return [
        DistinctPart(weights[part[0]], tuple([cells[place] for place in part]))
        for part in split_sum(network, linear)
        if weights[part[0]]
    ]
