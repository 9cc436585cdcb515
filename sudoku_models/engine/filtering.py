"""The values that one primitive still allows each of its variables."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from ..core.network import Network
from ..core.primitives import AllDifferent, Automaton, Linear, Primitive, Variable
from ..implied.diagrams import live_rows
from .sums import SumFilter

Supports = dict[Variable, Sequence[int]]


class Filter:
    """Filters one primitive, as if its conditions held."""

    def __init__(self, network: Network, constraint: Primitive) -> None:
        self.constraint = constraint
        self.scope = constraint.scope
        self.sum = SumFilter(network, constraint) if isinstance(constraint, Linear) else None

    def supports(self, domains: list[Sequence[int]]) -> Supports | None:
        """The values left to the variables of `scope`, or None if the primitive cannot hold."""
        constraint = self.constraint
        left: Sequence[Collection[int]]
        if isinstance(constraint, Linear):
            assert self.sum
            return self.sum.supports(dict(zip(self.scope, domains, strict=True)))
        if isinstance(constraint, AllDifferent):
            taken = [domain[0] for domain in domains if len(domain) == 1]
            if len(set(taken)) < len(taken) or len(set().union(*domains)) < len(domains):
                return None
            left = [domain if len(domain) == 1 else set(domain) - set(taken) for domain in domains]
        elif isinstance(constraint, Automaton):
            if not domains and 0 not in constraint.accepting:
                return None
            left = [{value for _, value, _ in layer} for layer in constraint.unrolled(domains)]
        elif not (left := _columns(constraint.rows, tuple(map(tuple, domains)))):
            return {} if constraint.rows and not domains else None
        supports: Supports = {}
        for variable, domain, allowed in zip(self.scope, domains, left, strict=True):
            supports[variable] = [v for v in supports.get(variable, domain) if v in allowed]
        return supports if all(supports.values()) else None


@lru_cache(maxsize=4096)
def _columns(
    rows: frozenset[tuple[int, ...]], domains: tuple[tuple[int, ...], ...]
) -> list[frozenset[int]]:
    """The values in each column of the open rows. Dots and lines ask the same again and again."""
    return list(map(frozenset, zip(*live_rows(rows, domains), strict=True)))
