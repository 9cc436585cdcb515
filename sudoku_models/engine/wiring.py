"""A network's propagators, and which of them each variable wakes."""

from __future__ import annotations

from collections.abc import Sequence
from operator import attrgetter

from ..core.primitives import AllDifferent, Automaton, Is, Linear, Primitive, Table
from ..implied.distinct import Parts, largest_first, plain_weights, split
from .filter import Filter, Filtering
from .filters import filter_for
from .houses import Differences, Pointing, shared_differences
from .store import Circuit, Propagator
from .variables import Alphabet, Variables, domain_of
from .words import Arrays, Floats


class Wiring(Arrays):
    """It never changes, so any number of searches and threads may share it."""

    variables: Variables
    size: int
    differences: Differences  # the all-differents that peers stand for
    stated: list[Filtering]  # the other primitives
    needs: dict[tuple[int, ...], int]  # the digits that some groups of cells must hold
    plain: Circuit
    _helped: Circuit | None
    room: int
    involvement: Floats  # a variable's first weight in a search: more in many small constraints

    def __init__(
        self, variables: Variables, primitives: Sequence[Primitive], base: Wiring | None = None
    ) -> None:
        """The primitives are added to those of `base`, whose propagators it shares."""
        self.variables, self.size, self._helped = variables, len(variables.full), None
        self.stated = base.stated.copy() if base else []
        self.needs = base.needs.copy() if base else {}
        groups, others = list(base.differences.groups if base else ()), []
        for primitive in primitives:
            scope = tuple([variables.numbers[each] for each in primitive.scope])
            if isinstance(primitive, AllDifferent) and self._is_plain(primitive, scope):
                groups.append(scope)
            else:
                others.append((primitive, scope))
                if isinstance(primitive, Linear) and (digit := self._needed(primitive, scope)):
                    self.needs[scope] = self.needs.get(scope, 0) | digit
        self.differences = shared_differences(tuple(groups), variables.cells, len(variables.digits))
        shared: dict[object, Filter] = {}
        for primitive, scope in others:
            self.stated.append(
                self._propagator(primitive, scope, self._filter(primitive, scope, shared))
            )
        self.stated.sort(key=attrgetter("size"))
        self.plain = Circuit([*self.differences.singles, *self.stated], self.size)
        self.room, self.involvement = 0, self.floats(self.size)
        filtering: Filtering
        for filtering in self.stated:
            self.room = max(self.room, filtering.filter.room)
        propagator: Propagator
        for propagator in self.plain.propagators:
            for variable in propagator.watched[: propagator.size]:
                self.involvement[variable] += 1.0 / propagator.size

    def helped(self) -> Circuit:
        """With helpers too, which only save a search some dead ends. An easy one never asks."""
        if self._helped is None:
            peers = self.differences.peers
            pointing = [Pointing(cells, peers, digits) for cells, digits in self.needs.items()]
            helpers = self.differences.helpers() + pointing
            self._helped = Circuit(self.plain.propagators + helpers, self.size)
        return self._helped

    def _needed(self, linear: Linear, scope: tuple[int, ...]) -> int:
        """The digit, as a domain, of which a sum says that some cells hold at least one."""
        if linear.when or (linear.low or 0) < 1 or not 0 < len(scope) < 64:
            return 0
        if max(scope) >= self.variables.cells or not isinstance(first := linear.terms[0][1], Is):
            return 0
        is_count = linear.terms == tuple([(1, Is(each, first.value)) for each in linear.scope])
        return domain_of((first.value,), self.variables.known[0]) if is_count else 0

    def _alphabets(self, scope: tuple[int, ...]) -> tuple[Alphabet, ...]:
        return tuple([self.variables.alphabets[each] for each in scope])

    def _is_plain(self, group: AllDifferent, scope: tuple[int, ...]) -> bool:
        """Whether peers can keep a group apart: no condition, no repeat, and one alphabet."""
        if group.when or len(scope) < 2 or len(set(scope)) < len(scope):
            return False
        if len(scope) > len(self.variables.alphabets[scope[0]]):
            return False  # a filter sees at once that it cannot hold
        return max(scope) < self.variables.cells or len(set(self._alphabets(scope))) == 1

    def _filter(
        self, primitive: Primitive, scope: tuple[int, ...], shared: dict[object, Filter]
    ) -> Filter:
        """Clues of one form, on whichever variables, have one filter."""
        alphabets = self._alphabets(scope)
        form: object = None
        parts: Parts = []
        if isinstance(primitive, Table):
            form = id(primitive.rows)
        elif isinstance(primitive, Automaton):
            form = id(primitive.transitions), primitive.accepting
        elif isinstance(primitive, Linear):
            weights, seen = plain_weights(primitive), self.differences.peers.sets
            parts = split(scope, weights, seen)
            if len(parts) > 1 and len(scope) - weights.count(0) > 5:  # a short sum loses little
                parts = split(scope, weights, seen, largest_first(scope, self.differences.groups))
            if len(scope) < len(primitive.terms) or len(parts) < len(scope):
                return filter_for(primitive, alphabets, parts)
            terms = [(w, t.value if isinstance(t, Is) else None) for w, t in primitive.terms]
            form = primitive.low, primitive.high, tuple(terms)
        key = form, alphabets
        if (made := shared.get(key)) is None:
            made = shared[key] = filter_for(primitive, alphabets, parts)
        return made

    def _propagator(self, primitive: Primitive, scope: tuple[int, ...], made: Filter) -> Filtering:
        watched, wanted = list(scope), []
        for condition in primitive.when:
            watched.append(number := self.variables.numbers[condition.variable])
            wanted.append(domain_of((condition.value,), self.variables.known[number]))
        return Filtering(made, watched, wanted)
