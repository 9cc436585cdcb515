"""A depth-first search: propagate, choose a value, try it, and then try without it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from random import Random

from ..core.cells import Cell
from ..core.deadline import NEVER, Deadline
from ..core.network import Network
from ..core.primitives import Primitive, Unknown, Variable
from .bits import lowest, members
from .board import Board
from .propagation import Group, propagate
from .propagators import BROKEN, Propagator, added, stated, worth_walking_with
from .store import Narrowing, Store, full_ranges
from .tally import ANY, Tally, Within

# How many nodes the kernel searches for a unit of effort, with propagators and without.
_NODES_PER_EFFORT = 100
_PLAIN_NODES_PER_EFFORT = 1_000


class Search:
    """Searches a network, with `extra` primitives besides, such as implied sums.

    Its choices depend on the dead ends of its earlier walks, and never on the clock.
    """

    def __init__(self, network: Network, extra: Iterable[Primitive] = ()) -> None:
        self._board = network.derived(Board)
        extras = added(network, extra)
        self._group = Group([*network.derived(stated), *extras])
        self._in_walks = Group([*network.derived(worth_walking_with), *extras])
        self.slowness = 400 if self._in_walks.propagators else 100
        """About how much longer than the kernel it takes over a unit of effort."""
        self._telling = [each for each in network.distinguishing if isinstance(each, Unknown)]
        self._root = Store(network)
        self._root.ranges |= full_ranges(chain(self._telling, *(each.unknowns for each in extras)))
        self._root.failed = not all(self._root.ranges.values())
        self._cell_blame = [1] * len(network.grid.cells)
        self._unknown_blame = Counter[Unknown]()

    def narrowed(
        self, within: Within, deadline: Deadline = NEVER
    ) -> dict[Variable, Sequence[int]] | None:
        """The values that propagation leaves to every variable, or None if it fails."""
        store = self._held(within, deadline)
        return store.domains() if propagate(store, self._group) else None

    def refuted(
        self,
        within: Within,
        suppositions: Iterable[tuple[Variable, int]],
        deadline: Deadline = NEVER,
    ) -> list[tuple[Variable, int]]:
        """Those of the suppositions from which propagation alone reaches a contradiction."""
        store = self._held(within, deadline)
        if not propagate(store, self._group):
            return list(suppositions)
        found = []
        for variable, value in suppositions:
            trial = store.copy()
            trial.hold(variable, (value,))
            if not propagate(trial, self._group):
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
        """Add each solution to `tally`, once for each value of the `distinguishing` variables.

        Now and then it yields the effort spent so far, so that the caller may give up on it.
        Values in `prefer` are tried first, and a `seed` shuffles the order. Raises `OutOfTime`.
        """
        random = None if seed is None else Random(seed)
        pace = _NODES_PER_EFFORT if self._in_walks.propagators else _PLAIN_NODES_PER_EFFORT
        root = self._held(within, deadline)
        # Each store comes with whether its distinguishing variables were all settled before it.
        stack = [(root, False)] if propagate(root, self._group) else []
        while stack:
            deadline.check()
            store, _ = stack.pop()
            if not propagate(store, self._in_walks, log=self._blame):
                continue
            options = self._telling_choice(store)
            is_settled = not options
            if options := options or _narrowest_unknown(store):
                variable, value = _chosen(options, prefer, random)
                other = store.copy()
                self._forbid(other, variable, value)
                store.hold(variable, (value,))
                stack += [(other, is_settled), (store, is_settled)]
                tally.nodes += 2
                yield tally.nodes / pace
                continue
            while stack and stack[-1][1]:
                stack.pop()
            if not tally.add(_solution(store)):
                break
        tally.exhausted = not stack

    def _held(self, within: Within, deadline: Deadline) -> Store:
        store = self._root.copy()
        store.deadline = deadline
        for variable, values in within.items():
            store.hold(variable, values)
        return store

    def _forbid(self, store: Store, variable: Variable, value: int) -> None:
        if isinstance(variable, Cell):
            store.remove(1 << self._board.number(variable, value))
        else:
            store.hold(variable, set(store.ranges[variable]) - {value})

    def _blame(self, propagator: Propagator, outcome: Narrowing) -> None:
        if outcome is BROKEN:
            for cell in propagator.cells:
                self._cell_blame[cell] += 1
            self._unknown_blame.update(propagator.unknowns)

    def _telling_choice(self, store: Store) -> list[tuple[Variable, int]]:
        """Options of which just one is true, on distinguishing variables; none once all are set.

        It takes the variable that has the fewest values for its share of the dead ends. With no
        propagator to blame, a digit's two or three spots in a house do as well as a cell.
        """
        board, counts = self._board, store.counts
        best, least = 0, float("inf")
        if counts and not self._in_walks.propagators:
            counters = board.counters
            if few := counters.at_most(counts, 2) or counters.at_most(counts, 3):
                best = board.choice(counters.choice_of(lowest(few))) & counts
        if counts and not best:
            alive = store.alive
            for mask, blame in zip(board.cell_masks, self._cell_blame, strict=True):
                if (own := alive & mask) and (score := own.bit_count() / blame) < least:
                    best, least = own, score
        options: list[tuple[Variable, int]] = [board.pairs[each] for each in members(best)]
        for unknown in self._telling:
            values = store.ranges[unknown]
            score = len(values) / (1 + self._unknown_blame[unknown])
            if len(values) > 1 and score < least:
                options, least = [(unknown, value) for value in values], score
        return options


def _narrowest_unknown(store: Store) -> list[tuple[Variable, int]]:
    still_open = [(each, values) for each, values in store.ranges.items() if len(values) > 1]
    if not still_open:
        return []
    unknown, values = min(still_open, key=lambda pair: len(pair[1]))
    return [(unknown, value) for value in values]


def _chosen(
    options: list[tuple[Variable, int]], prefer: Within, random: Random | None
) -> tuple[Variable, int]:
    if prefer:
        options = [each for each in options if each[1] in prefer.get(each[0], ())] or options
    return random.choice(options) if random else options[0]


def _solution(store: Store) -> dict[Variable, int]:
    found: dict[Variable, int] = dict(store.digits().items())
    found.update((unknown, values[0]) for unknown, values in store.ranges.items())
    return found
