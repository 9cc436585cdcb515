"""Turning a puzzle's rules and objective into a network of primitives."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from fractions import Fraction
from functools import lru_cache
from math import floor, lcm, log10

from .cells import Cell, LayerCell, Region
from .deadline import NEVER, Deadline
from .errors import InputError
from .grid import Grid
from .known import Known
from .network import Goal, Network
from .objective import Objective, exact
from .primitives import (
    AllDifferent,
    Automaton,
    Defined,
    Is,
    Primitive,
    Renaming,
    Term,
    Unknown,
    extent,
    one_of,
)
from .rule import Rule

_LARGEST_EXACT = 2**53  # in a double
_BETWEEN_CHECKS = 64  # primitives, between looks at the clock
_SHARED = frozenset({LayerCell, Defined})
_Terms = list[tuple[Fraction, Term]]


def lower(
    grid: Grid,
    rules: Mapping[str, Rule],
    objective: Objective | None = None,
    deadline: Deadline = NEVER,
    groups: Sequence[Region] = (),
) -> Network:
    """Lower all-different groups, then named rules, then the objective."""
    maximise = objective is not None and objective.sense == "max"
    constraints: list[Primitive] = list(map(_all_different, groups))
    terms: _Terms = []
    for name, rule in rules.items():
        deadline.check()
        try:
            for each in _primitives_of(name, rule, grid, groups, rules):
                if isinstance(each, Unknown):
                    price = exact(rule.penalty or rule.penalty_each or 0)
                    terms.append((-price if maximise else price, each))
                    continue
                if type(each) is Automaton:
                    each.require_small()
                each.__dict__.update(rule=name, label=each.label or name)
                constraints.append(each)
                if not len(constraints) % _BETWEEN_CHECKS:
                    deadline.check()
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
    for part in objective.lowered(grid) if objective else ():
        if isinstance(part, tuple):
            terms.append(part)
        else:
            constraints.append(part.tagged("objective", part.label or "objective", part.when))
    layers = None
    if grid.layers or grid.has_worths:
        shared = _SharedUnknowns(grid)
        constraints = shared.resolve(constraints, deadline)
        terms = [(weight, shared[term]) for weight, term in terms]
        constraints += shared.definitions("objective")
        layers = shared.layers
    optimises = objective is not None or any(rule.is_soft for rule in rules.values())
    goal = _goal(grid, terms, maximise) if optimises else None
    network = Network(grid, constraints, goal, layers)
    if grid.layers:
        hard = ((name, r) for name, r in rules.items() if r.is_built_in() and not r.is_soft)
        network.partitions = {rule.partition: name for name, rule in hard if rule.partition}
    if known := {name: rule for name, rule in rules.items() if type(rule) is Known}:
        _bind_known(network, known)
    return network


def _primitives_of(
    name: str, rule: Rule, grid: Grid, groups: Sequence[Region], rules: Mapping[str, Rule]
) -> Iterable[Primitive | Unknown]:
    """Fresh primitives, which may be tagged in place, and the unknowns that a price multiplies."""
    if rule.penalty_each:
        return rule.relaxed(grid)
    if rule.penalty:
        broken = Unknown(f"whether {name} is broken")
        return [broken, *(each.only_if(Is(broken, 0)) for each in rule.constraints(grid))]
    if rule.is_built_in():
        return rule.beside(grid, groups, rules.values())
    # A user's rule may keep its primitives, or have changed a built-in one's `constraints` alone.
    return map(copy, rule.constraints(grid))


def _bind_known(network: Network, rules: Mapping[str, Known]) -> None:
    """Note what is known from the start. Only now can a reported unknown be found by its name."""
    unknowns = {unknown.subject: unknown for unknown in network.unknowns} | network.reported
    for name, rule in rules.items():
        if unknown := unknowns.get(rule.subject):
            if values := tuple(value for value in rule.values if value in unknown.values):
                network.known[unknown] = values
            if unknown.reported:
                network.constraints += (one_of(unknown, values).tagged(name, name, ()),)


@lru_cache(maxsize=512)
def _all_different(group: Region) -> AllDifferent:
    """Puzzles of one size share their rows and columns."""
    return AllDifferent(group.cells, label=group.label, rule=group.label)


class _SharedUnknowns(Renaming):
    """Gives each layer cell and each `Defined` one plain unknown, whichever rules name it."""

    def __init__(self, grid: Grid) -> None:
        self._undefined: list[Defined] = []
        self.layers: dict[str, dict[Cell, Unknown]] = {}
        for layer in grid.layers:
            self.layers[layer.name] = own = {}
            for place, cell in zip(layer.grid.cells, layer.cells, strict=True):
                name = f"{layer.name} of {place}"
                self[cell] = own[place] = Unknown(name, layer.grid.digits, subject=cell)

    def __missing__(self, term: Term) -> Term:
        if not isinstance(term, Defined):
            return super().__missing__(term)
        self._undefined.append(term)
        self[term] = plain = Unknown(term.name, term.values, subject=term.subject)
        return plain

    def resolve(self, primitives: list[Primitive], deadline: Deadline = NEVER) -> list[Primitive]:
        """Each primitive over plain unknowns, then the definitions that it is first to need."""
        found = []
        for each in primitives:
            deadline.check()
            is_plain = not each.when and _SHARED.isdisjoint(map(type, each.scope))
            found.append(each if is_plain else self.apply(each))
            if self._undefined:
                found += self.definitions(each.rule)
        return found

    def definitions(self, rule: str) -> list[Primitive]:
        waiting, self._undefined = self._undefined, []
        parts = ((defined, each) for defined in waiting for each in defined.define(defined))
        return self.resolve(
            [each.tagged(rule, each.label or d.name, each.when) for d, each in parts]
        )


def _goal(grid: Grid, terms: _Terms, maximise: bool) -> Goal:
    """Whole weights: exact ones, or else rounded to as many decimals as keep every sum exact."""
    scale = lcm(*(weight.denominator for weight, _ in terms))
    reach = sum(abs(weight) * extent([(1, term)], grid.values_in)[1] for weight, term in terms)
    if reach > _LARGEST_EXACT:
        raise InputError(f"the objective may reach {float(reach):.2g}, past the limit of 2^53")
    if reach * scale > _LARGEST_EXACT:
        scale = 10 ** floor(log10(_LARGEST_EXACT) - log10(reach))
    whole = ((round(weight * scale), term) for weight, term in terms)
    return Goal(tuple((weight, term) for weight, term in whole if weight), scale, maximise)
