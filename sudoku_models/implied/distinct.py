"""Which cells must differ, and which parts of a sum therefore hold no repeats."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..core.cells import Cell
from ..core.network import Network
from ..core.primitives import AllDifferent, Is, Linear


def peers(network: Network) -> list[int]:
    """For each cell, by its number, the set of bits of the other cells that must differ from it."""
    index = network.grid.index
    seen = [0] * len(index)
    for group in network.constraints:
        if isinstance(group, AllDifferent) and not group.when:
            numbers = [index[cell] for cell in group.variables if isinstance(cell, Cell)]
            members = 0
            for number in numbers:
                members |= 1 << number
            for number in numbers:
                seen[number] |= members
    return [others & ~(1 << number) for number, others in enumerate(seen)]


class DistinctPart(NamedTuple):
    """Cells of a sum that share a weight and all differ."""

    weight: int
    cells: tuple[Cell, ...]


def distinct_parts(network: Network, linear: Linear) -> list[DistinctPart]:
    """Greedily split a sum's cells into parts. Cells that also have an indicator stay out."""
    index, seen = network.grid.index, network.derived(peers)
    indicated = {term.variable for _, term in linear.terms if isinstance(term, Is)}
    parts: list[tuple[int, list[Cell]]] = []
    sees_all: list[int] = []
    for weight, term in linear.terms:
        if not isinstance(term, Cell) or term in indicated:
            continue
        number = index[term]
        for place, (part_weight, cells) in enumerate(parts):
            if part_weight == weight and (sees_all[place] >> number) & 1:
                cells.append(term)
                sees_all[place] &= seen[number]
                break
        else:
            parts.append((weight, [term]))
            sees_all.append(seen[number])
    return [DistinctPart(weight, tuple(cells)) for weight, cells in parts]


def combinations(
    digits: Sequence[int], size: int, low: int, high: int
) -> Iterator[tuple[int, ...]]:
    """Each set of `size` of the rising `digits` whose sum is from `low` to `high`.

    >>> list(combinations(range(1, 10), 3, 8, 8))
    [(1, 2, 5), (1, 3, 4)]
    """
    if size == 0:
        if low <= 0 <= high:
            yield ()
        return
    most_after = sum(digits[len(digits) - size + 1 :])
    for place in range(len(digits) - size + 1):
        first = digits[place]
        if sum(digits[place : place + size]) > high:
            return
        if first + most_after >= low:
            for rest in combinations(digits[place + 1 :], size - 1, low - first, high - first):
                yield first, *rest
