"""A network's propagators, and which of them each variable wakes."""

from __future__ import annotations

from collections.abc import Sequence
from operator import attrgetter

from ..core.primitives import AllDifferent, Automaton, Linear, Primitive, Table
from ..implied.distinct import plain_weights, regroup, split
from .agenda import Watchers
from .filter import Filter, Filtering
from .filters import filter_for
from .fixpoint import Propagator, Store
from .houses import Differences, Groups, shared_differences
from .scratch import scratch_for
from .variables import Variables, domain_of
from .words import Arrays, Floats


class Wiring(Arrays):
    """It never changes, so any number of searches and threads may share it."""

    variables: Variables
    size: int
    groups: Groups  # the all-differents that peers stand for
    differences: Differences
    stated: list[Filtering]  # the other primitives
    regrouped: list[Filtering]  # long sums again, split in another way
    propagators: list[Propagator]  # cheapest first
    needed: int  # those from here on are helpers, which only save a search some dead ends
    room: int
    watchers: Watchers
    involvement: Floats  # a variable's first weight in a search: more in many small constraints

    def __init__(
        self, variables: Variables, primitives: Sequence[Primitive], base: Wiring | None = None
    ) -> None:
        """The primitives are added to those of `base`, whose propagators it shares."""
        self.variables, self.size = variables, len(variables.full)
        self.stated = base.stated.copy() if base else []
        self.regrouped = base.regrouped.copy() if base else []
        groups, others = list(base.groups if base else ()), []
        for primitive in primitives:
            scope = tuple([variables.numbers[each] for each in primitive.scope])
            if isinstance(primitive, AllDifferent) and self._is_plain(primitive, scope):
                groups.append(scope)
            else:
                others.append((primitive, scope))
        self.groups = tuple(groups)
        self.differences = shared_differences(self.groups, variables.cells, len(variables.digits))
        shared: dict[object, Filter] = {}
        for primitive, scope in others:
            self._add(primitive, scope, shared)
        self.stated.sort(key=attrgetter("size"))
        self.propagators = [*self.differences.singles, *self.stated]
        self.needed = len(self.propagators)
        self.propagators += [*self.regrouped, *self.differences.helpers]
        self._connect()

    def store(self, domains: list[int]) -> Store:
        """A store in which the helpers are not yet in use."""
        store: Store = Store(domains, self.differences.peers, self.propagators, self.watchers)
        store.in_use = self.needed
        self.lend_scratch(store)
        return store

    def lend_scratch(self, store: Store) -> None:
        """Give a store the scratch of the thread that is about to use it."""
        store.scratch = scratch_for(self.room, self.variables.digits)

    def _is_plain(self, group: AllDifferent, scope: tuple[int, ...]) -> bool:
        """Whether peers can keep a group apart: no condition, no repeat, and one alphabet."""
        if group.when or len(scope) < 2 or len(set(scope)) < len(scope):
            return False
        is_cells = max(scope) < self.variables.cells
        return is_cells or len({self.variables.alphabets[each] for each in scope}) == 1

    def _add(
        self, primitive: Primitive, scope: tuple[int, ...], shared: dict[object, Filter]
    ) -> None:
        alphabets = tuple([self.variables.alphabets[each] for each in scope])
        if isinstance(primitive, Linear):
            weights, seen = plain_weights(primitive), self.differences.peers.sets
            parts = split(scope, weights, seen)
            made = filter_for(primitive, alphabets, parts)
            if larger := regroup(scope, weights, seen, self.groups, parts):
                again = filter_for(primitive, alphabets, larger)
                self.regrouped.append(self._propagator(primitive, scope, again))
        else:
            # Equal clues have the same rows or transitions, and so can have the same filter.
            key: object = alphabets
            if isinstance(primitive, Table):
                key = id(primitive.rows), alphabets
            elif isinstance(primitive, Automaton):
                key = id(primitive.transitions), primitive.accepting, alphabets
            made = shared[key] = shared.get(key) or filter_for(primitive, alphabets, [])
        self.stated.append(self._propagator(primitive, scope, made))

    def _propagator(self, primitive: Primitive, scope: tuple[int, ...], made: Filter) -> Filtering:
        watched, wanted = list(scope), []
        for condition in primitive.when:
            watched.append(number := self.variables.numbers[condition.variable])
            wanted.append(domain_of((condition.value,), self.variables.known[number]))
        return Filtering(made, watched, wanted)

    def _connect(self) -> None:
        self.room = 0
        filtering: Filtering
        for filtering in self.stated:
            self.room = max(self.room, filtering.filter.room)
        self.involvement, watches = self.floats(self.size), self.ints(self.size)
        propagator: Propagator
        for propagator in self.propagators:
            for variable in propagator.watched[: propagator.size]:
                watches[variable] += 1
                self.involvement[variable] += 1.0 / propagator.size
        self.watchers = Watchers()
        self.watchers.make_room(watches, self.size)
        number: int
        for number, propagator in enumerate(self.propagators):
            for variable in propagator.watched[: propagator.size]:
                self.watchers.add(variable, number)
