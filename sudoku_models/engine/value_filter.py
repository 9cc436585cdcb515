"""The search's filters, for a caller that keeps its own position, as logic does."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from ..core.network import Network
from ..core.primitives import Linear, Primitive, Variable
from ..implied.distinct import split_sum
from . import build
from .problem import WORD_SIZE


class ValueFilter:
    """Filters one primitive, as if its conditions held. A wide variable is filtered by bounds."""

    def __init__(self, network: Network, primitive: Primitive) -> None:
        self.scope, self._digits = primitive.scope, network.grid.digits
        self._alphabets = tuple([tuple(network.domains[each]) for each in self.scope])
        parts = split_sum(network, primitive) if isinstance(primitive, Linear) else []
        self._engine, self._filter = build.make(
            lambda engine: engine.filter_for(primitive, self._alphabets, parts),
            fits=max(map(len, self._alphabets), default=0) <= WORD_SIZE,
        )
        self._known = list(map(self._engine.rank_of, self._alphabets))

    def supports(self, domains: Sequence[Sequence[int]]) -> dict[Variable, Sequence[int]] | None:
        """The values left to those variables of `scope` that lose some, or None if it fails."""
        before = list(map(self._word, domains, self._known))
        after = self._engine.supports(self._filter, before, self._digits)
        if after is None:
            return None
        left: dict[Variable, Sequence[int]] = {}
        for place, variable in enumerate(self.scope):
            if after[place] != before[place]:
                # An automaton may read a variable twice.
                values = left.get(variable, domains[place])
                left[variable] = self._within(values, after[place], place)
        return left if all(left.values()) else None

    def reach(self, domains: Sequence[Sequence[int]]) -> tuple[int, int] | None:
        """The least and the most that a sum's terms can add up to, or None if it fails."""
        if self.supports(domains) is None:
            return None
        shares = self._engine.scratch_for(0, self._digits).shares
        return shares.least, shares.least + shares.span

    def _word(self, values: Sequence[int], known: dict[int, int]) -> int:
        if len(values) > WORD_SIZE:
            return (2 << known[values[-1]]) - (1 << known[values[0]])
        return self._engine.domain_of(values, known)  # type: ignore[no-any-return]

    def _within(self, values: Sequence[int], word: int, place: int) -> Sequence[int]:
        if len(values) > WORD_SIZE:
            alphabet = self._alphabets[place]
            low, high = alphabet[(word & -word).bit_length() - 1], alphabet[word.bit_length() - 1]
            return values[bisect_left(values, low) : bisect_right(values, high)]
        known = self._known[place]
        return [value for value in values if (word >> known[value]) & 1]
