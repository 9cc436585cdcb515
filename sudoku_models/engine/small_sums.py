"""A sum on a few cells, as the list of all its fillings: slow to make, but quick to filter by."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, permutations, product
from math import inf

Parts = tuple[tuple[int, int], ...]
"""For each part of a sum, its weight and how many cells it has. Those of a part all differ."""


class Fillings:
    """For each cell and digit, the set of the fillings that have the one in the other."""

    def __init__(self, parts: Parts, digits: tuple[int, ...], low: float, high: float) -> None:
        self._having = [dict.fromkeys(digits, 0) for _, size in parts for _ in range(size)]
        filling = 1
        for shares in product(*(permutations(digits, size) for _, size in parts)):
            total = sum([weight * sum(own) for (weight, _), own in zip(parts, shares, strict=True)])
            if low <= total <= high:
                for having, digit in zip(self._having, chain(*shares), strict=True):
                    having[digit] |= filling
                filling <<= 1

    def supports(self, domains: list[Sequence[int]]) -> list[list[int]] | None:
        """Each cell's digits that are in some filling, or None if no filling is left."""
        pairs, possible = list(zip(self._having, domains, strict=True)), -1
        for having, domain in pairs:
            fitting = 0
            for digit in domain:
                fitting |= having[digit]
            possible &= fitting
        if not possible:
            return None
        return [[digit for digit in domain if having[digit] & possible] for having, domain in pairs]


@lru_cache(maxsize=256)
def fillings(parts: Parts, digits: tuple[int, ...], low: int | None, high: int | None) -> Fillings:
    """Sums of one form share theirs."""
    return Fillings(parts, digits, -inf if low is None else low, inf if high is None else high)
