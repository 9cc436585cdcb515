"""Turning a puzzle's rules and objective into a network of primitives."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from math import floor, lcm, log10

from .cells import LayerCell, Region
from .deadline import NEVER, Deadline
from .errors import located
from .grid import Grid
from .network import Goal, Network
from .objective import Objective, exact
from .primitives import (
    AllDifferent,
    Automaton,
    Defined,
    Is,
    Linear,
    Primitive,
    Term,
    Unknown,
    Variable,
)
from .rule import Rule

_LARGEST_EXACT = 2**53  # in a double


def lower(
    grid: Grid,
    rules: Mapping[str, Rule],
    objective: Objective | None = None,
    deadline: Deadline = NEVER,
    groups: Iterable[Region] = (),
) -> Network:
    """Lower all-different groups, then named rules. A soft rule binds until its penalty is paid."""
    maximise = objective is not None and objective.sense == "max"
    constraints: list[Primitive] = list(map(_all_different, groups))
    terms: list[tuple[Fraction, Term]] = []
    for name, rule in rules.items():
        kept: tuple[Is, ...] = ()
        if rule.penalty is not None:
            broken = Unknown(f"whether {name} is broken")
            terms.append((exact(-rule.penalty if maximise else rule.penalty), broken))
            kept = (Is(broken, 0),)
        with located(name):
            for each in rule.constraints(grid):
                deadline.check()
                if isinstance(each, Automaton):
                    each._require_small()
                label, when = each.label or name, each.when + kept
                constraints.append(each.tagged(name, label, when))
    if objective is not None:
        for part in objective.lowered(grid):
            if isinstance(part, tuple):
                terms.append(part)
            else:
                constraints.append(part.tagged("objective", part.label or "objective", part.when))
    layers = None
    if grid.layers or grid.has_worths:
        shared = _SharedUnknowns(grid, deadline)
        constraints = [made for each in constraints for made in shared.resolved(each)]
        terms = [(weight, shared.term(term)) for weight, term in terms]
        constraints += shared.definitions("objective")
        layers = shared.layers
    goal = None if objective is None and not terms else _goal(grid, terms, maximise)
    return Network(grid, constraints, goal, layers)


@lru_cache(maxsize=512)
def _all_different(group: Region) -> AllDifferent:
    """Puzzles of one size share their rows and columns."""
    return AllDifferent(group.cells, label=group.label, rule=group.label)


class _SharedUnknowns:
    """Gives each layer cell and each `Defined` one plain unknown, whichever rules name it."""

    def __init__(self, grid: Grid, deadline: Deadline) -> None:
        self._deadline = deadline
        self._unknowns: dict[Variable, Unknown] = {
            cell: Unknown(f"{layer.name} of r{cell.row}c{cell.column}", layer.grid.digits)
            for layer in grid.layers
            for cell in layer.cells
        }
        self.layers = {
            layer.name: {cell: self._unknowns[layer.at(cell)] for cell in layer.grid.cells}
            for layer in grid.layers
        }
        self._undefined: list[Defined] = []

    def resolved(self, primitive: Primitive) -> Iterator[Primitive]:
        """The primitive over plain unknowns, then the definitions that it is first to need."""
        self._deadline.check()
        named = (*primitive.scope, *(fact.variable for fact in primitive.when))
        if {LayerCell, Defined}.isdisjoint(map(type, named)):
            yield primitive
            return
        when = tuple(map(self._fact, primitive.when))
        if isinstance(primitive, Linear):
            terms = tuple((weight, self.term(term)) for weight, term in primitive.terms)
            yield replace(primitive, terms=terms, when=when)
        else:
            variables = tuple(map(self._variable, primitive.variables))
            yield replace(primitive, variables=variables, when=when)
        yield from self.definitions(primitive.rule)

    def definitions(self, rule: str) -> Iterator[Primitive]:
        waiting, self._undefined = self._undefined, []
        for defined in waiting:
            for each in defined.define(defined):
                yield from self.resolved(each.tagged(rule, each.label or defined.name, each.when))

    def term(self, term: Term) -> Term:
        return self._fact(term) if isinstance(term, Is) else self._variable(term)

    def _fact(self, fact: Is) -> Is:
        return Is(self._variable(fact.variable), fact.value)

    def _variable(self, variable: Variable) -> Variable:
        if isinstance(variable, Defined) and variable not in self._unknowns:
            self._unknowns[variable] = Unknown(variable.name, variable.values)
            self._undefined.append(variable)
        return self._unknowns[variable] if isinstance(variable, LayerCell | Defined) else variable


def _goal(grid: Grid, terms: list[tuple[Fraction, Term]], maximise: bool) -> Goal:
    """Whole weights: exact ones, or else rounded to as many decimals as keep every sum exact."""
    scale = lcm(*(weight.denominator for weight, _ in terms))
    reach = sum(abs(weight) * _largest(grid, term) for weight, term in terms)
    if scale > 1 and reach * scale > _LARGEST_EXACT:
        scale = 10 ** max(0, floor(log10(_LARGEST_EXACT) - log10(reach)))
    whole = ((round(weight * scale), term) for weight, term in terms)
    return Goal(tuple((weight, term) for weight, term in whole if weight), scale, maximise)


def _largest(grid: Grid, term: Term) -> int:
    if isinstance(term, Is):
        return 1
    return term.values[-1] if isinstance(term, Unknown) else grid.digits[-1]
