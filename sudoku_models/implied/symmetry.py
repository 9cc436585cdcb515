"""Digit symmetry: where no rule and no clue tells some digits apart, one order stands for all."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise, permutations
from math import factorial

from ..core.network import Domains, Network
from ..core.primitives import AllDifferent, Is, Linear, Variable


@dataclass(frozen=True)
class Symmetry:
    """Interchangeable `digits`, and the constraints that put them in order along one house."""

    digits: tuple[int, ...] = ()
    constraints: tuple[Linear, ...] = ()

    @property
    def order(self) -> int:
        """How many solutions each ordered one stands for."""
        return factorial(len(self.digits))

    def images(self, values: Mapping[Variable, int]) -> Iterator[dict[Variable, int]]:
        """The solutions that an ordered one stands for, itself first."""
        for arrangement in permutations(self.digits):
            swap = dict(zip(self.digits, arrangement, strict=True))
            yield {variable: swap.get(value, value) for variable, value in values.items()}


def _only_differences(network: Network) -> bool:
    plain = all(isinstance(each, AllDifferent) for each in network.constraints)
    return plain and network.goal is None and not network.unknowns and bool(network.houses)


def digit_symmetry(network: Network, domains: Domains) -> Symmetry:
    """The largest set of digits that every cell allows all of or none of."""
    if not network.derived(_only_differences):
        return Symmetry()
    patterns = set(map(tuple, domains.values()))
    alike: dict[tuple[bool, ...], list[int]] = {}
    for digit in network.grid.digits:
        alike.setdefault(tuple([digit in pattern for pattern in patterns]), []).append(digit)
    digits = max(alike.values(), key=len)
    if len(digits) < 2:
        return Symmetry()
    spots = [[cell for cell in h.variables if digits[0] in domains[cell]] for h in network.houses]
    cells = min(spots, key=len)
    label = "digit symmetry"
    if len(cells) == len(digits):
        fixed = map(Is, cells, digits)
        return Symmetry(tuple(digits), tuple(Linear.equal([it], 1, label=label) for it in fixed))
    ordered = (
        [(sign * n, Is(cell, digit)) for n, cell in enumerate(cells) for sign, digit in signed]
        for signed in (((-1, first), (1, second)) for first, second in pairwise(digits))
    )
    return Symmetry(tuple(digits), tuple(Linear(tuple(t), low=1, label=label) for t in ordered))
