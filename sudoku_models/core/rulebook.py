"""All that binds a puzzle but its clues, under names: checked and lowered from one place."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Any

from .cells import SYMBOLS, Region
from .deadline import Deadline
from .filling import Filling
from .grid import Grid
from .known import Known
from .lowering import lower
from .network import Network, numbered
from .objective import Objective
from .rule import Distinct, Rule


class Rulebook:
    """What puzzles with the same grid and rules work out once and share."""

    _network: Network

    def __init__(self, grid: Grid, rules: tuple[Rule, ...], objective: Objective | None) -> None:
        self._source = grid, rules, objective
        # Every puzzle has these groups, so they skip the making of a rule for each.
        self.groups = grid.groups
        named = [(rule.title, rule) for rule in (*_layer_rules(grid), *rules)]
        self.others = numbered(named, taken=dict(self.groups))

    def __reduce__(self) -> tuple[Any, ...]:
        return rulebook_for, self._source

    @cached_property
    def rules(self) -> dict[str, Rule]:
        return {group.label: _group_rule(group) for group in self.groups} | self.others

    def broken_by(self, digits: Filling) -> list[str]:
        broken = [name for name, cells in self.groups if len(set(digits.at(cells))) < len(cells)]
        for name, rule in self.others.items():
            if not rule.is_soft and not rule.holds(digits):
                broken.append(name)
        return broken

    def network(self, deadline: Deadline) -> Network:
        if "_network" not in vars(self):
            grid, _, objective = self._source
            # Threads may each lower the rules, but all must go on with the same unknowns.
            vars(self).setdefault(
                "_network", lower(grid, self.others, objective, deadline, self.groups)
            )
        return self._network


def rulebook_for(grid: Grid, rules: tuple[Rule, ...], objective: Objective | None) -> Rulebook:
    """Plain grids share their tables however they were made, even in a worker process."""
    return Rulebook(grid, rules, objective) if rules or objective else _bare(grid)


@lru_cache(maxsize=8)
def _bare(grid: Grid) -> Rulebook:
    return Rulebook(grid, (), None)


@lru_cache(maxsize=512)
def _group_rule(group: Region) -> Rule:
    return Distinct.model_construct(name=group.label, cells=group.cells)


def _layer_rules(grid: Grid) -> Iterator[Rule]:
    """The layers' own rows, columns, regions and givens."""
    for layer in grid.layers:
        for label, cells in layer.grid.groups:
            yield _group_rule(Region(f"{layer.name}'s {label}", tuple(map(layer.at, cells))))
        for cell, digit in layer.givens:
            name = f"given {layer.at(cell)}={SYMBOLS[digit]}"
            yield Known.model_construct(name=name, subject=layer.at(cell), values=(digit,))
