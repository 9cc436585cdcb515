"""The four primitives to which every rule lowers itself, and their variables."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import product
from math import prod
from typing import Self, TypeVar

from .cells import Cell
from .errors import InputError
from .limits import MAX_ARCS, MAX_TABLE_ROWS, MAX_TRANSITIONS

_State = TypeVar("_State", bound=Hashable)
Arc = tuple[int, int, int]
"""One transition of an automaton: a state, the value read, and the next state."""


@dataclass(frozen=True, eq=False)
class Unknown:
    """A whole number, other than a cell, that a rule brings. A `reported` one is in the result.

    Each object is a variable of its own, whatever its name.
    """

    name: str
    values: Sequence[int] = (0, 1)
    """The values that it may take, in rising order."""
    reported: bool = False
    subject: Hashable = field(default=None, repr=False)
    """What a position knows it as, if it stands for a cell of a layer or for a join."""

    def __str__(self) -> str:
        return self.name


class Defined(Unknown):
    """An unknown that follows from other variables, and that rules share by its name.

    Lowering adds the primitives of `define(itself)` once. They must rule out no other value.
    """

    define: "_Definition"

    def __init__(
        self, name: str, values: Sequence[int], define: "_Definition", subject: Hashable = None
    ) -> None:
        vars(self).update(name=name, values=values, define=define, subject=subject)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Defined) and other.name == self.name

    def __hash__(self) -> int:
        return hash(self.name)


Variable = Cell | Unknown


@dataclass(frozen=True, slots=True)
class Is:
    """The statement that a variable holds a value. In a sum it counts 1 if true and 0 if not."""

    variable: Variable
    value: int


Term = Variable | Is


@dataclass(frozen=True, kw_only=True)
class Constraint:
    """What the primitives share."""

    when: tuple[Is, ...] = ()
    """The primitive binds only while all of these are true."""
    label: str = ""
    """What a step calls it. The default is its rule's name."""
    rule: str = ""
    """The name of the rule that it comes from, which lowering fills in."""

    @property
    def scope(self) -> tuple[Variable, ...]:
        """The variables that it constrains, apart from those in `when`."""
        raise NotImplementedError

    def tagged(self, rule: str, label: str, when: tuple[Is, ...]) -> Self:
        """A copy that skips `__post_init__`, whose work is done."""
        twin = object.__new__(type(self))
        fields = self.__dict__.copy()
        fields["rule"], fields["label"], fields["when"] = rule, label, when
        object.__setattr__(twin, "__dict__", fields)
        return twin

    def only_if(self, *conditions: Is) -> Self:
        return self.tagged(self.rule, self.label, self.when + conditions)


@dataclass(frozen=True)
class AllDifferent(Constraint):
    """No two variables agree. With as many cells as the grid has digits, it is a house."""

    variables: tuple[Variable, ...]

    @property
    def scope(self) -> tuple[Variable, ...]:
        return self.variables


@dataclass(frozen=True)
class Linear(Constraint):
    """`low <= sum(weight * term) <= high`, where None is no bound. A repeated term adds up."""

    terms: tuple[tuple[int, Term], ...]
    low: int | None = None
    high: int | None = None

    def __post_init__(self) -> None:
        weights = {term: weight for weight, term in self.terms if weight}
        if len(weights) == len(self.terms) and isinstance(self.terms, tuple):
            return
        weights.clear()
        for weight, term in self.terms:
            weights[term] = weights.get(term, 0) + weight
        merged = tuple((weight, term) for term, weight in weights.items() if weight)
        object.__setattr__(self, "terms", merged)

    @classmethod
    def equal(
        cls, left: Iterable[Term], right: Iterable[Term] | int, *, label: str = ""
    ) -> "Linear":
        """The terms on the left add up to a number, or to the terms on the right."""
        total, others = (right, ()) if isinstance(right, int) else (0, right)
        terms = [(1, term) for term in left] + [(-1, term) for term in others]
        return cls(tuple(terms), total, total, label=label)

    @cached_property
    def scope(self) -> tuple[Variable, ...]:
        variables = [term.variable if isinstance(term, Is) else term for _, term in self.terms]
        return tuple(dict.fromkeys(variables))


def variable_of(term: Term) -> Variable:
    return term.variable if isinstance(term, Is) else term


def extent(
    terms: Iterable[tuple[int, Term]], values_in: Callable[[list[Cell]], Sequence[int]]
) -> tuple[int, int]:
    """The least and the most that a weighted sum can come to."""
    least = most = 0
    exclusive: dict[Variable, dict[int, int]] = {}
    for weight, term in terms:
        if isinstance(term, Is):
            weights = exclusive.setdefault(term.variable, {})
            weights[term.value] = weights.get(term.value, 0) + weight
        else:
            values = term.values if isinstance(term, Unknown) else values_in([term])
            ends = weight * values[0], weight * values[-1]
            least, most = least + min(ends), most + max(ends)
    for weights in exclusive.values():
        least, most = least + min(0, *weights.values()), most + max(0, *weights.values())
    return least, most


@dataclass(frozen=True)
class Table(Constraint):
    """The variables, in order, take the values of one of the rows."""

    variables: tuple[Variable, ...]
    rows: frozenset[tuple[int, ...]] = field(repr=False)

    def __post_init__(self) -> None:
        # A repeated variable keeps the rows that agree with themselves, and appears once.
        if len(set(self.variables)) < len(self.variables):
            first = [self.variables.index(variable) for variable in self.variables]
            kept = sorted(set(first))
            agreeing = (row for row in self.rows if row == tuple(row[i] for i in first))
            rows = frozenset(tuple(row[i] for i in kept) for row in agreeing)
            object.__setattr__(self, "rows", rows)
            object.__setattr__(self, "variables", tuple(self.variables[i] for i in kept))

    @property
    def scope(self) -> tuple[Variable, ...]:
        return self.variables


def one_of(variable: Variable, values: Iterable[int], label: str = "") -> Table:
    """The table that holds a variable to some values."""
    return Table((variable,), _singles(tuple(values)), label=label)


@lru_cache(maxsize=256)
def _singles(values: tuple[int, ...]) -> frozenset[tuple[int, ...]]:
    return frozenset(zip(values))


def rows_where(
    predicate: Callable[..., object], *domains: Sequence[int]
) -> frozenset[tuple[int, ...]]:
    """The rows of a `Table`: each choice of one value a domain that `predicate` accepts.

    >>> sorted(rows_where(lambda a, b: a == 2 * b, range(1, 5), range(1, 5)))
    [(2, 1), (4, 2)]
    """
    if (size := prod(map(len, domains))) > MAX_TABLE_ROWS * 5:
        raise InputError(
            f"a table over {len(domains)} cells means trying {size:,} rows, past the limit of "
            f"{MAX_TABLE_ROWS * 5:,}; use fewer cells, a sum or an automaton"
        )
    return frozenset(row for row in product(*domains) if predicate(*row))


@lru_cache(maxsize=512)
def pairs_where(
    test: Callable[..., object], digits: tuple[int, ...], *settings: Hashable
) -> frozenset[tuple[int, ...]]:
    """The pairs of digits that pass `test(a, b, *settings)`, shared between equal clues."""
    return rows_where(lambda a, b: test(a, b, *settings), digits, digits)


@dataclass(frozen=True)
class Automaton(Constraint):
    """Reading the variables in order leads from state 0 to an accepting state."""

    variables: tuple[Variable, ...]
    transitions: Mapping[tuple[int, int], int] = field(repr=False, hash=False)
    """The next state for a state and a value. A missing pair rejects the sequence."""
    accepting: frozenset[int]

    @classmethod
    def explore(
        cls,
        variables: Sequence[Variable],
        values: Sequence[int],
        start: _State,
        step: Callable[[_State, int], _State | None],
        accepts: Callable[[_State], object],
    ) -> "Automaton":
        """Number the states that `step` reaches from `start`. It returns None to reject."""
        numbers, transitions, frontier = {start: 0}, {}, [start]
        for _ in variables:
            reached = []
            for state, value in product(frontier, values):
                if (after := step(state, value)) is None:
                    continue
                if after not in numbers:
                    numbers[after] = len(numbers)
                    reached.append(after)
                transitions[numbers[state], value] = numbers[after]
                if len(transitions) > MAX_TRANSITIONS:
                    raise InputError(f"needs more than {MAX_TRANSITIONS:,} automaton transitions")
            frontier = reached
        accepting = frozenset(number for state, number in numbers.items() if accepts(state))
        return cls(tuple(variables), transitions, accepting)

    @property
    def scope(self) -> tuple[Variable, ...]:
        return self.variables

    def require_small(self) -> None:
        """Raise `InputError` if it is too large to unroll over its variables."""
        if len(self.transitions) * len(self.variables) <= MAX_ARCS:
            return
        exits: dict[int, list[int]] = {}
        for (before, _), after in self.transitions.items():
            exits.setdefault(before, []).append(after)
        states, arcs = {0}, 0
        for _ in self.variables:
            reached = [after for state in states for after in exits.get(state, ())]
            if (arcs := arcs + len(reached)) > MAX_ARCS:
                raise InputError(
                    f"over {len(self.variables)} cells its automaton is past the limit of "
                    f"{MAX_ARCS:,} transitions; use fewer cells or states"
                )
            states = set(reached)

    def unrolled(self, domains: Sequence[Iterable[int]]) -> list[list[Arc]]:
        """For each position, the transitions that lie on some accepted sequence."""
        layers, states, lookup = [], {0}, self.transitions.get
        for domain in domains:
            layer = [
                (*read, after)
                for read in product(sorted(states), domain)
                if (after := lookup(read)) is not None
            ]
            layers.append(layer)
            states = {after for _, _, after in layer}
        states &= self.accepting
        for layer in reversed(layers):
            layer[:] = [arc for arc in layer if arc[2] in states]
            states = {before for before, _, _ in layer}
        return layers


Primitive = AllDifferent | Linear | Table | Automaton
_Definition = Callable[[Unknown], Iterable[Primitive]]


def substitute(primitive: Primitive, rename: Callable[[Variable], Variable]) -> Primitive:
    """The same primitive over other variables, which must all differ as its own do."""
    when = tuple([Is(rename(each.variable), each.value) for each in primitive.when])
    twin = primitive.tagged(primitive.rule, primitive.label, when)
    if isinstance(primitive, Linear):
        terms = tuple([(weight, renamed(term, rename)) for weight, term in primitive.terms])
        vars(twin).update(terms=terms, scope=tuple(map(rename, primitive.scope)))
    else:
        vars(twin)["variables"] = tuple(map(rename, primitive.variables))
    return twin


def renamed(term: Term, rename: Callable[[Variable], Variable]) -> Term:
    return Is(rename(term.variable), term.value) if isinstance(term, Is) else rename(term)
