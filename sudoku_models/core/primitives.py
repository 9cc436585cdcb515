"""The four primitives to which every rule lowers itself, and their variables."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product, repeat
from math import prod
from typing import Any, NamedTuple, Self, TypeVar

from .cells import Cell
from .errors import InputError
from .limits import MAX_ARCS, MAX_SPAN, MAX_TABLE_ROWS, MAX_TRANSITIONS

_State = TypeVar("_State", bound=Hashable)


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


def unknown_sum(name: str, values: range, *, reported: bool = False) -> Unknown:
    """An unknown with a range that a user's numbers decide, and so one with a limit."""
    if len(values) > MAX_SPAN:
        raise InputError(
            f"{name} could take {len(values):,} values, past the limit of {MAX_SPAN:,}; "
            "use smaller worths or weights"
        )
    return Unknown(name, values, reported)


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


class Is(NamedTuple):
    """The statement that a variable holds a value. In a sum it counts 1 if true and 0 if not."""

    variable: Variable
    value: int


Term = Variable | Is


@dataclass(frozen=True, kw_only=True)
class Constraint:
    """What the primitives share.

    Rules make thousands, so each has its own `__init__`, which is quicker than a frozen one.
    """

    when: tuple[Is, ...] = ()
    """The primitive binds only while all of these are true."""
    label: str = ""
    """What a step calls it. The default is its rule's name."""
    rule: str = ""
    """The name of the rule that it comes from, which lowering fills in."""
    scope: tuple[Variable, ...] = field(init=False, repr=False, compare=False)
    """The variables that it constrains, apart from those in `when`."""

    def tagged(self, rule: str, label: str, when: tuple[Is, ...]) -> Self:
        """A copy with other tags."""
        twin = object.__new__(type(self))
        fields = {**self.__dict__, "rule": rule, "label": label, "when": when}
        object.__setattr__(twin, "__dict__", fields)
        return twin

    def only_if(self, *conditions: Is) -> Self:
        return self.tagged(self.rule, self.label, self.when + conditions)


@dataclass(frozen=True, init=False)
class AllDifferent(Constraint):
    """No two variables agree. With as many cells as the grid has digits, it is a house."""

    variables: tuple[Variable, ...]

    def __init__(self, variables: Iterable[Variable], **tags: Any) -> None:
        self.__dict__.update(tags, variables=(own := tuple(variables)), scope=own)


@dataclass(frozen=True, init=False)
class Linear(Constraint):
    """`low <= sum(weight * term) <= high`, where None is no bound. A repeated term adds up."""

    terms: tuple[tuple[int, Term], ...]
    low: int | None
    high: int | None

    def __init__(
        self,
        terms: Iterable[tuple[int, Term]],
        low: int | None = None,
        high: int | None = None,
        **tags: Any,
    ) -> None:
        terms = tuple(terms)
        weights, scope = zip(*terms) if terms else ((), ())  # noqa: B905
        if 0 in weights or len(set(scope)) < len(scope):
            merged: dict[Term, int] = {}
            for weight, term in terms:
                merged[term] = merged.get(term, 0) + weight
            scope = tuple(filter(merged.get, merged))
            terms = tuple((merged[term], term) for term in scope)
        if Is in map(type, scope):
            scope = tuple({term[0] if type(term) is Is else term: None for term in scope})
        self.__dict__.update(tags, terms=terms, low=low, high=high, scope=scope)

    @classmethod
    def equal(
        cls, left: Iterable[Term], right: Iterable[Term] | int, *, label: str = ""
    ) -> "Linear":
        """The terms on the left add up to a number, or to the terms on the right."""
        if isinstance(right, int):
            return cls(zip(repeat(1), left), right, right, label=label)
        return cls([*zip(repeat(1), left), *zip(repeat(-1), right)], 0, 0, label=label)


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


@dataclass(frozen=True, init=False)
class Table(Constraint):
    """The variables, in order, take the values of one of the rows."""

    variables: tuple[Variable, ...]
    rows: frozenset[tuple[int, ...]] = field(repr=False)

    def __init__(
        self, variables: Iterable[Variable], rows: Iterable[Sequence[int]], **tags: Any
    ) -> None:
        variables = tuple(variables)
        rows = rows if isinstance(rows, frozenset) else frozenset(map(tuple, rows))
        # A repeated variable keeps the rows that agree with themselves, and appears once.
        if len(set(variables)) < len(variables):
            first = [variables.index(variable) for variable in variables]
            kept = sorted(set(first))
            agreeing = (row for row in rows if row == tuple(row[i] for i in first))
            rows = frozenset(tuple(row[i] for i in kept) for row in agreeing)
            variables = tuple(variables[i] for i in kept)
        self.__dict__.update(tags, variables=variables, scope=variables, rows=rows)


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
    return frozenset([(a, b) for a in digits for b in digits if test(a, b, *settings)])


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
            for state in frontier:
                before = numbers[state]
                for value in values:
                    if (after := step(state, value)) is not None:
                        if after not in numbers:
                            numbers[after] = len(numbers)
                            reached.append(after)
                        transitions[before, value] = numbers[after]
                if len(transitions) > MAX_TRANSITIONS:
                    raise InputError(f"needs more than {MAX_TRANSITIONS:,} automaton transitions")
            frontier = reached
        accepting = frozenset(number for state, number in numbers.items() if accepts(state))
        return cls(tuple(variables), transitions, accepting)

    def __post_init__(self) -> None:
        own = tuple(self.variables)
        self.__dict__.update(variables=own, scope=own, accepting=frozenset(self.accepting))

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


Primitive = AllDifferent | Linear | Table | Automaton
_Definition = Callable[[Unknown], Iterable[Primitive]]


class Renaming(dict[Any, Any]):
    """What some variables become. Any other stays as it is, and a literal follows its variable."""

    def __missing__(self, term: Term) -> Term:
        self[term] = new = Is(self[term.variable], term.value) if isinstance(term, Is) else term
        return new

    def apply(self, primitive: Primitive) -> Primitive:
        """The same primitive over the new variables, which must differ as the old ones do."""
        rename = self.__getitem__
        twin = primitive.tagged(primitive.rule, primitive.label, tuple(map(rename, primitive.when)))
        fields = twin.__dict__
        fields["scope"] = tuple(map(rename, primitive.scope))
        if isinstance(primitive, Linear):
            fields["terms"] = tuple([(weight, self[term]) for weight, term in primitive.terms])
        else:
            fields["variables"] = fields["scope"]
        return twin
