"""The compiled search, behind the interface of `engine.search.Search`.

The kernel runs in short slices with the GIL released. Time limits and Ctrl-C act between them.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence

from ..core.deadline import NEVER, Deadline
from ..core.network import Network
from ..core.primitives import Primitive, Variable
from ..engine.tally import ANY, Tally, Within
from . import _native
from .flattening import flattened, variable_numbers

_WORK_PER_EFFORT = 1_000_000
_SHORTEST_SLICE = _WORK_PER_EFFORT // 10
_LONGEST_SLICE = _WORK_PER_EFFORT * 10
_ENDLESS = 2**64 - 1


class CompiledSearch:
    """It keeps nothing from one question to the next, so threads may share it."""

    slowness = 1

    def __init__(self, network: Network, extra: Sequence[Primitive] = ()) -> None:
        self._numbers = variable_numbers(network)
        self._problem = _native.Problem(flattened(network, extra, self._numbers))

    def narrowed(
        self, within: Within, deadline: Deadline = NEVER
    ) -> dict[Variable, Sequence[int]] | None:
        store = self._propagated(within, deadline)
        return None if store is None else dict(zip(self._numbers, store.values(), strict=True))

    def refuted(
        self,
        within: Within,
        suppositions: Iterable[tuple[Variable, int]],
        deadline: Deadline = NEVER,
    ) -> list[tuple[Variable, int]]:
        if (store := self._propagated(within, deadline)) is None:
            return list(suppositions)
        found = []
        for variable, value in suppositions:
            deadline.check()
            if store.refutes(self._numbers[variable], value):
                found.append((variable, value))
        return found

    def walk(
        self,
        tally: Tally,
        within: Within,
        *,
        prefer: Within = ANY,
        seed: int | None = None,
        deadline: Deadline = NEVER,
    ) -> Iterator[float]:
        limit, listed = _at_most(tally.limit), _at_most(tally.listed)
        held, preferred = self._numbered(within), self._numbered(prefer)
        search = _native.Search(self._problem, held, preferred, seed, limit, listed)
        while True:
            deadline.check()
            # Slices start short, so that a small budget is not overshot by much.
            search.advance(min(_SHORTEST_SLICE + search.work // 4, _LONGEST_SLICE))
            tally.nodes = search.nodes
            for values in search.take_solutions():
                if not tally.add(dict(zip(self._numbers, values, strict=True))):
                    tally.exhausted = search.exhausted and tally.count == search.count
                    return
            tally.count, tally.exhausted = search.count, search.exhausted
            if tally.exhausted or tally.count == limit:
                return
            yield search.work / _WORK_PER_EFFORT

    def _propagated(self, within: Within, deadline: Deadline) -> _native.Store | None:
        store = _native.Store(self._problem, self._numbered(within))
        while (outcome := store.advance(_LONGEST_SLICE)) is _native.Outcome.PAUSED:
            deadline.check()
        return store if outcome is _native.Outcome.STABLE else None

    def _numbered(self, within: Within) -> list[tuple[int, Collection[int]]]:
        numbers = self._numbers
        return [(numbers[variable], values) for variable, values in within.items()]


def _at_most(number: int | None) -> int:
    return _ENDLESS if number is None else min(number, _ENDLESS)
