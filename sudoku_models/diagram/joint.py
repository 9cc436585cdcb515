"""Several primitives as one decision diagram, whose paths satisfy them all.

The variables are read in one order. A state is the values still open to the later variables,
which covers differences and tables on two variables, and a state for each other primitive.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import lru_cache
from itertools import accumulate, permutations
from typing import Any

from ..core.cells import Cell
from ..core.primitives import (
    AllDifferent,
    Automaton,
    Is,
    Linear,
    Primitive,
    Table,
    Term,
    Variable,
)
from .layers import Arc, Layers, minimise

_Domains = tuple[tuple[int, ...], ...]


def joint_diagram(
    primitives: Iterable[Primitive], domains: Mapping[Variable, Sequence[int]], most_arcs: int
) -> Layers | None:
    """A layer for each variable of `domains`, in order. None if that takes over `most_arcs`.

    >>> a, b = Cell(1, 1), Cell(1, 2)
    >>> rules = [Linear.equal([a, b], 4), AllDifferent((a, b))]
    >>> [edge.values for edge in joint_diagram(rules, {a: [1, 2, 3], b: [1, 2, 3]}, 100)[0]]
    [(1,), (3,)]
    """
    if not domains or sum(map(len, domains.values())) > most_arcs:
        return None
    # Clues of one shape share a diagram, wherever they lie.
    places = {variable: Cell(0, place) for place, variable in enumerate(domains)}
    shapes = tuple(dict.fromkeys([_on_places(each, places) for each in primitives]))
    return _build(shapes, tuple(map(tuple, domains.values())), most_arcs)


def _on_places(primitive: Primitive, places: Mapping[Variable, Cell]) -> Primitive:
    """The primitive without its names, on stand-ins whose columns are their places in the order."""

    def moved(term: Term) -> Any:
        return Is(places[term.variable], term.value) if isinstance(term, Is) else places[term]

    bare = primitive.tagged("", "", tuple(map(moved, primitive.when)))
    if isinstance(bare, Linear):
        return replace(bare, terms=tuple([(weight, moved(term)) for weight, term in bare.terms]))
    return replace(bare, variables=tuple(map(moved, bare.variables)))


def _place(variable: Variable) -> int:
    assert isinstance(variable, Cell)
    return variable.column


@lru_cache(maxsize=2048)
def _build(primitives: tuple[Primitive, ...], domains: _Domains, most_arcs: int) -> Layers | None:
    fields = _Fields(domains, [each for each in primitives if _is_pairwise(each)])
    readers = [_reader(each, domains) for each in primitives if not _is_pairwise(each)]
    states = {(fields.start, tuple([reader.start for reader in readers])): 0}
    layers: list[list[Arc]] = []
    for place, domain in enumerate(domains):
        due = [(number, each) for number, each in enumerate(readers) if place in each.places]
        moves: dict[tuple[Hashable, ...], list[tuple[int, int, tuple[Hashable, ...]]]] = {}
        reached: dict[tuple[int, tuple[Hashable, ...]], int] = {}
        layers.append(layer := [])
        allowed, ones, flags = fields.allowed[place], fields.ones[place], fields.flags[place]
        for (still_open, readings), before in states.items():
            if readings not in moves:
                moves[readings] = list(_moves(readings, due, place, domain))
            for rank, value, onward in moves[readings]:
                if (still_open >> rank) & 1:
                    later = (still_open >> (len(domain) + 1)) & allowed[rank]
                    if ((later - ones) & flags) == flags:
                        after = reached.setdefault((later, onward), len(reached))
                        layer.append((before, value, after))
            if len(layer) > most_arcs:
                return None
        states, most_arcs = reached, most_arcs - len(layer)
    return minimise(layers)


def _moves(
    readings: tuple[Hashable, ...],
    due: list[tuple[int, "_Reader"]],
    place: int,
    domain: tuple[int, ...],
) -> Iterator[tuple[int, int, tuple[Hashable, ...]]]:
    """The rank of each value that no reader rejects, the value, and the readers' next states."""
    for rank, value in enumerate(domain):
        onward = list(readings)
        for number, reader in due:
            onward[number] = state = reader.after(readings[number], place, value)
            if state is _Verdict.REJECTED:
                break
        else:
            yield rank, value, tuple(onward)


def _is_pairwise(primitive: Primitive) -> bool:
    if primitive.when or len(set(primitive.scope)) < len(primitive.scope):
        return False
    is_pair = isinstance(primitive, Table) and len(primitive.scope) == 2
    return is_pair or isinstance(primitive, AllDifferent)


class _Fields:
    """The values open to the later variables, as one integer with the next variable lowest.

    Each has a bit for each value and a flag above those, which subtracting 1 clears if it is empty.
    """

    def __init__(self, domains: _Domains, pairwise: list[Primitive]) -> None:
        starts = [0, *accumulate(len(domain) + 1 for domain in domains)]
        ones = sum(1 << start for start in starts[:-1])
        flags = sum(1 << (start - 1) for start in starts[1:])
        self.start = (1 << starts[-1]) - 1
        self.ones = [ones >> start for start in starts[1:]]
        self.flags = [flags >> start for start in starts[1:]]
        self.allowed = [[-1] * len(domain) for domain in domains]
        """For each place and rank, what it leaves to the later variables."""
        for each in pairwise:
            order = list(map(_place, each.scope))
            for place, later in permutations(order, 2):
                if place < later:
                    refused = _refusals(each, domains[place], domains[later], place == order[0])
                    for rank, ranks in enumerate(refused):
                        self.allowed[place][rank] &= ~(ranks << (starts[later] - starts[place + 1]))


def _refusals(
    primitive: Primitive, own: tuple[int, ...], others: tuple[int, ...], in_order: bool
) -> list[int]:
    """For each of a variable's own values, the set of another's ranks that cannot go with it."""
    if not isinstance(primitive, Table):
        return [1 << others.index(value) if value in others else 0 for value in own]
    rows = primitive.rows if in_order else {row[::-1] for row in primitive.rows}
    return [
        sum(1 << rank for rank, other in enumerate(others) if (value, other) not in rows)
        for value in own
    ]


class _Verdict(Enum):
    HOLDS = auto()
    """Whatever follows."""
    FAILS = auto()
    """Unless a later condition turns out false."""
    REJECTED = auto()

    __hash__ = object.__hash__  # an Enum's own is slow, and states are hashed all the time


class _Reader(ABC):
    """One primitive as a machine that reads its variables in the diagram's order."""

    start: Hashable

    def __init__(self, primitive: Primitive) -> None:
        self._scope = sorted(set(map(_place, primitive.scope)))
        self._conditions = [(_place(each.variable), each.value) for each in primitive.when]
        self._last_condition = max((place for place, _ in self._conditions), default=0)
        self._last = max([*self._scope, self._last_condition])
        self.places = {*self._scope, *dict(self._conditions), self._last}
        self._known: dict[tuple[Hashable, int, int], Hashable] = {}

    def after(self, state: Hashable, place: int, value: int) -> Hashable:
        if (case := (state, place, value)) not in self._known:
            self._known[case] = self._after(*case)
        return self._known[case]

    def _after(self, state: Hashable, place: int, value: int) -> Hashable:
        if any(at == place and wanted != value for at, wanted in self._conditions):
            return _Verdict.HOLDS
        if place in self._scope and not isinstance(state, _Verdict):
            state = self._read(state, place, value)
        if place == self._last and not isinstance(state, _Verdict):
            state = _Verdict.HOLDS if self._accepts(state) else _Verdict.FAILS
        if state is _Verdict.FAILS and place >= self._last_condition:
            return _Verdict.REJECTED
        return state

    @abstractmethod
    def _read(self, state: Any, place: int, value: int) -> Hashable: ...

    @abstractmethod
    def _accepts(self, state: Any) -> bool: ...


class _Sum(_Reader):
    """Its state is the sum so far."""

    start = 0

    def __init__(self, linear: Linear, domains: _Domains) -> None:
        super().__init__(linear)
        self._shares = {place: dict.fromkeys(domains[place], 0) for place in self._scope}
        for weight, term in linear.terms:
            shares = self._shares[_place(term.variable if isinstance(term, Is) else term)]
            for value in shares:
                shares[value] += weight * (value == term.value if isinstance(term, Is) else value)
        least = most = 0
        self._rest: dict[int, tuple[int, int]] = {}
        for place in reversed(self._scope):
            self._rest[place] = least, most
            least += min(self._shares[place].values(), default=0)
            most += max(self._shares[place].values(), default=0)
        self._low = least if linear.low is None else linear.low
        self._high = most if linear.high is None else linear.high

    def _read(self, state: int, place: int, value: int) -> Hashable:
        total, (least, most) = state + self._shares[place][value], self._rest[place]
        if total + most < self._low or total + least > self._high:
            return _Verdict.FAILS
        return _Verdict.HOLDS if self._low <= total + least <= total + most <= self._high else total

    def _accepts(self, state: int) -> bool:
        return self._low <= state <= self._high


class _Rows(_Reader):
    """Its state is what is left of the rows that match so far."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        order = list(map(_place, table.variables))
        columns = list(map(order.index, self._scope))
        self.start = frozenset(tuple([row[column] for column in columns]) for row in table.rows)

    def _read(self, state: frozenset[tuple[int, ...]], place: int, value: int) -> Hashable:
        return frozenset([row[1:] for row in state if row[0] == value]) or _Verdict.FAILS

    def _accepts(self, state: frozenset[tuple[int, ...]]) -> bool:
        return bool(state)


class _Different(_Reader):
    """Its state is the values met."""

    def __init__(self, group: AllDifferent) -> None:
        super().__init__(group)
        self.start = frozenset() if len(self._scope) == len(group.variables) else _Verdict.FAILS

    def _read(self, state: frozenset[int], place: int, value: int) -> Hashable:
        return _Verdict.FAILS if value in state else state | {value}

    def _accepts(self, state: frozenset[int]) -> bool:
        return True


_Reading = tuple[int, int, tuple[tuple[int, int], ...]]


class _Machine(_Reader):
    """Its state is the automaton's, how many values that has read, and those it has yet to."""

    start = 0, 0, ()

    def __init__(self, automaton: Automaton) -> None:
        super().__init__(automaton)
        self._automaton, self._order = automaton, list(map(_place, automaton.variables))

    def _read(self, state: _Reading, place: int, value: int) -> Hashable:
        (at, done, waiting), order = state, self._order
        values = dict(waiting) | {place: value}
        while done < len(order) and order[done] in values:
            if (after := self._automaton.transitions.get((at, values[order[done]]))) is None:
                return _Verdict.FAILS
            at, done = after, done + 1
        return at, done, tuple([each for each in values.items() if each[0] in order[done:]])

    def _accepts(self, state: _Reading) -> bool:
        return state[0] in self._automaton.accepting


def _reader(primitive: Primitive, domains: _Domains) -> _Reader:
    match primitive:
        case Linear():
            return _Sum(primitive, domains)
        case Table():
            return _Rows(primitive)
        case AllDifferent():
            return _Different(primitive)
        case Automaton():
            return _Machine(primitive)
