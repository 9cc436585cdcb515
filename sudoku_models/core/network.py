"""A puzzle's rules, lowered: variables, their values, and primitives."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from .cells import Cell
from .filling import Filling
from .grid import Grid, Layer
from .known import Subject
from .primitives import AllDifferent, Primitive, Term, Unknown, Variable, variable_of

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
        self,
        grid: Grid,
        constraints: Iterable[Primitive],
        goal: Goal | None = None,
        layers: Mapping[str, Mapping[Cell, Unknown]] | None = None,
    ) -> None:
        self.grid = grid
        self.constraints = tuple(constraints)
        self.goal = goal
        self.layers = layers or {}
        """The unknown at each cell of each layer."""
        self.known: dict[Unknown, tuple[int, ...]] = {}
        """The values that the layers' givens and a player's knowledge leave to some unknowns."""
        self.partitions: dict[str, str] = {}
        """For each layer whose regions the solver must find, the name of the rule that says so."""
        self._derived: dict[object, Any] = {}

    def derived(self, build: Callable[["Network"], _T]) -> _T:
        """`build(self)`, worked out once. Threads that race for it all get the first."""
        if build not in self._derived:
            self._derived.setdefault(build, build(self))
        return self._derived[build]  # type: ignore[no-any-return]

    @cached_property
    def unknowns(self) -> tuple[Unknown, ...]:
        used: list[Variable] = [*self._layer_unknowns(self.grid.layers)]
        for constraint in self.constraints:
            used += constraint.scope
            for condition in constraint.when:
                used.append(condition.variable)
        if self.goal:
            used += [variable_of(term) for _, term in self.goal.terms]
        if self.grid.cell_set.issuperset(used):
            return ()
        return tuple([each for each in dict.fromkeys(used) if isinstance(each, Unknown)])

    @cached_property
    def reported(self) -> dict[str, Unknown]:
        """The unknowns that a result reports, by name. A second `total` becomes `total 2`."""
        named = [(unknown.name, unknown) for unknown in self.unknowns if unknown.reported]
        return numbered(named)

    def known_in(self, ranges: Mapping[Unknown, Sequence[int]]) -> dict[Subject, tuple[int, ...]]:
        """What some values left to unknowns say of layers, joins and reported unknowns."""
        names: dict[Unknown, Any] = {unknown: name for name, unknown in self.reported.items()}
        return {
            subject: tuple(values)
            for unknown, values in ranges.items()
            if 0 < len(values) < len(unknown.values)
            and (subject := names.get(unknown, unknown.subject))
        }

    @cached_property
    def distinguishing(self) -> tuple[Variable, ...]:
        """The variables that tell solutions apart: the cells, then the layers that count."""
        counted = [layer for layer in self.grid.layers if layer.counts]
        return (*self.grid.cells, *self._layer_unknowns(counted))

    @cached_property
    def outputs(self) -> tuple[Variable, ...]:
        """The variables that a solution must give values to, starting with `distinguishing`."""
        others = [layer for layer in self.grid.layers if not layer.counts]
        return (*self.distinguishing, *self._layer_unknowns(others), *self.reported.values())

    def _layer_unknowns(self, layers: Iterable[Layer]) -> list[Unknown]:
        return [unknown for layer in layers for unknown in self.layers[layer.name].values()]

    def filling(self, values: Mapping[Variable, int]) -> Filling:
        """The grid and its layers, from values for the `outputs`."""
        layers = {
            name: Filling(self.grid.layer(name).grid, {c: values[u] for c, u in unknowns.items()})
            for name, unknowns in self.layers.items()
        }
        return Filling(self.grid, {cell: values[cell] for cell in self.grid.cells}, layers)

    @cached_property
    def domains(self) -> Domains:
        """Every value of every variable, cells first."""
        cells: dict[Variable, Sequence[int]] = dict.fromkeys(self.grid.cells, self.grid.digits)
        return cells | {unknown: unknown.values for unknown in self.unknowns}

    @cached_property
    def houses(self) -> tuple[AllDifferent, ...]:
        """The groups that hold every digit exactly once, each set of cells once."""
        found: dict[frozenset[Variable], AllDifferent] = {}
        size, own = len(self.grid.digits), self.grid.cell_set
        for group in self.constraints:
            if isinstance(group, AllDifferent) and len(group.variables) == size and not group.when:
                cells = frozenset(group.variables)
                if len(cells) == size and cells <= own:
                    found.setdefault(cells, group)
        return tuple(found.values())


def numbered(named: Iterable[tuple[str, _T]], taken: Container[str] = ()) -> dict[str, _T]:
    """Key items by name, adding 2, 3 and so on to a name that is taken."""
    found: dict[str, _T] = {}
    uses: dict[str, int] = {}
    for name, item in named:
        key = name
        while key in found or key in taken:
            uses[name] = uses.get(name, 1) + 1
            key = f"{name} {uses[name]}"
        found[key] = item
    return found
