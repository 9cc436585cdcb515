"""A puzzle's rules, lowered: variables, their values, and primitives."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import Any, TypeVar

from .deadline import NEVER, Deadline
from .errors import located
from .filling import Filling
from .grid import Grid
from .objective import Objective, exact
from .primitives import AllDifferent, Automaton, Is, Primitive, Term, Unknown, Variable, variable_of
from .rule import Rule

_T = TypeVar("_T")

Domains = Mapping[Variable, Sequence[int]]
"""The values still open to each variable, in rising order."""


@dataclass(frozen=True)
class Goal:
    """The objective with whole weights: its true value is the weighted sum over `scale`."""

    terms: tuple[tuple[int, Term], ...]
    scale: int
    maximise: bool


class Network:
    """All that the logic and the back ends see. Puzzles that differ only in givens share one."""

    def __init__(
        self, grid: Grid, constraints: Iterable[Primitive], goal: Goal | None = None
    ) -> None:
        self.grid = grid
        self.constraints = tuple(constraints)
        self.goal = goal
        self._derived: dict[object, Any] = {}

    def derived(self, build: Callable[["Network"], _T]) -> _T:
        """`build(self)`, worked out once."""
        if build not in self._derived:
            self._derived[build] = build(self)
        return self._derived[build]  # type: ignore[no-any-return]

    @cached_property
    def unknowns(self) -> tuple[Unknown, ...]:
        used: list[Variable] = []
        for constraint in self.constraints:
            used += constraint.scope
            for condition in constraint.when:
                used.append(condition.variable)
        used += [variable_of(term) for _, term in (self.goal.terms if self.goal else ())]
        return tuple(dict.fromkeys([each for each in used if isinstance(each, Unknown)]))

    @cached_property
    def reported(self) -> dict[str, Unknown]:
        """The unknowns that a result reports, by name. A second `total` becomes `total 2`."""
        named = [(unknown.name, unknown) for unknown in self.unknowns if unknown.reported]
        return numbered(named)

    @cached_property
    def distinguishing(self) -> tuple[Variable, ...]:
        """The variables that tell solutions apart: the cells, then the layers that count."""
        return self.grid.cells

    @cached_property
    def outputs(self) -> tuple[Variable, ...]:
        """The variables that a solution must give values to, starting with `distinguishing`."""
        return (*self.distinguishing, *self.reported.values())

    def filling(self, values: Mapping[Variable, int]) -> Filling:
        """The grid that values for the `outputs` make."""
        return Filling(self.grid, {cell: values[cell] for cell in self.grid.cells})

    @cached_property
    def domains(self) -> Domains:
        """Every value of every variable, cells first."""
        cells: dict[Variable, Sequence[int]] = dict.fromkeys(self.grid.cells, self.grid.digits)
        return cells | {unknown: unknown.values for unknown in self.unknowns}

    @cached_property
    def houses(self) -> tuple[AllDifferent, ...]:
        """The groups that hold every digit exactly once, each set of cells once."""
        found: dict[frozenset[Variable], AllDifferent] = {}
        for group in self.constraints:
            if isinstance(group, AllDifferent) and not group.when:
                cells = frozenset(group.variables)
                is_full = len(cells) == len(group.variables) == len(self.grid.digits)
                if is_full and cells <= self.grid.index.keys():
                    found.setdefault(cells, group)
        return tuple(found.values())


def numbered(named: Iterable[tuple[str, _T]]) -> dict[str, _T]:
    """Key items by name, adding 2, 3 and so on to a name that is taken."""
    found: dict[str, _T] = {}
    uses: dict[str, int] = {}
    for name, item in named:
        key = name
        while key in found:
            uses[name] = uses.get(name, 1) + 1
            key = f"{name} {uses[name]}"
        found[key] = item
    return found


def lower(
    grid: Grid,
    rules: Mapping[str, Rule],
    objective: Objective | None = None,
    deadline: Deadline = NEVER,
) -> Network:
    """Lower named rules to primitives. A soft rule binds only until its penalty is paid."""
    maximise = objective is not None and objective.sense == "max"
    constraints: list[Primitive] = []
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
    for part in objective.lowered(grid) if objective else ():
        if isinstance(part, tuple):
            terms.append(part)
        else:
            constraints.append(part.tagged("objective", part.label or "objective", part.when))
    if objective is None and not terms:
        return Network(grid, constraints)
    scale = lcm(*(weight.denominator for weight, _ in terms))
    whole = tuple((int(weight * scale), term) for weight, term in terms if weight)
    return Network(grid, constraints, Goal(whole, scale, maximise))
