"""The kinds of clue that a generator can lay, as their rules declare them."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import get_args

from .cells import Cell
from .errors import InputError, unknown_name
from .filling import Filling
from .grid import Grid, rectangle
from .marks import Area, Outline
from .rule import RULE_TYPES, Place, Rule, type_synonyms


@dataclass(frozen=True)
class ClueKind:
    """One way to lay a type of rule. A clue is true of a solution if its own check says so."""

    name: str
    rule: type[Rule]
    place: Place
    keys: Mapping[str, object] = field(default_factory=dict, compare=False)
    """The spec keys that all its clues share. Such clues differ only in their cells."""
    size: int | None = None
    """The number of cells that it must have, if any."""

    def forms(self, cells: tuple[Cell, ...], solution: Filling) -> Iterator[Rule]:
        """The clues that are worth trying on some cells, true or not."""
        if self.size in (None, len(cells)):
            own = {"cells": cells} if "cells" in self.rule.model_fields else {}
            for keys in [self.keys] if self.keys else self.rule.forms(cells, solution):
                with suppress(InputError):
                    yield self.rule(**{**own, **keys})

    def true_on(self, cells: tuple[Cell, ...], solution: Filling) -> Iterator[Rule]:
        for rule in self.forms(cells, solution):
            with suppress(InputError):
                rule.fit(solution.grid)
                if rule.holds(solution):
                    yield rule


def layable_names() -> list[str]:
    """The types of rule that can be laid, and their presets."""
    layable = (rule for rule in RULE_TYPES.values() if _place_for(rule))
    return [name for rule in layable for name in (rule.kind, *rule.presets)]


def clue_kinds(names: Iterable[str], examples: Iterable[Rule] = ()) -> list[ClueKind]:
    """The kinds that a user's names stand for. `examples` are the rules of the puzzle so far."""
    own = list(examples)
    kinds = (kind for name in names for kind in _kinds_called(name, own))
    return list({kind.name: kind for kind in kinds}.values())


def _kinds_called(name: str, examples: list[Rule]) -> list[ClueKind]:
    kinds = []
    for rule in RULE_TYPES.values():
        if name in (rule.kind, *rule.also_called, *rule.presets) and (place := _place_for(rule)):
            keys = rule.presets.get(name, {})
            kinds.append(ClueKind(name if keys else rule.kind, rule, place, keys))
    patterns = [p for rule in examples if rule.kind == name and (p := rule.as_example())]
    for number, pattern in enumerate(p for n, p in enumerate(patterns) if p not in patterns[:n]):
        kinds.append(ClueKind(f"{name} {number + 1}", RULE_TYPES[name], *pattern))
    if kinds:
        return kinds
    if name not in RULE_TYPES:
        raise unknown_name("clue type", name, layable_names(), type_synonyms())
    if RULE_TYPES[name].as_example is not Rule.as_example:
        raise InputError(f"the spec has no hard {name} rule on just its `cells`, to lay more of")
    raise InputError(f"{name} cannot be laid as a clue; choose from {', '.join(layable_names())}")


def _place_for(rule: type[Rule]) -> Place | None:
    """Where a rule says that it goes. A user's rule that does not say is laid as it is drawn."""
    if rule.laid_on not in (None, *get_args(Place)):
        raise unknown_name("laid_on", rule.laid_on, get_args(Place))
    if rule.laid_on or rule.is_built_in() or "cells" not in rule.model_fields:
        return rule.laid_on
    grid = Grid(9, 9, tuple(range(1, 10)))
    ones = Filling(grid, dict.fromkeys(grid.cells, 1))
    for place, length in (("lines", 3), ("lines", 4), ("edges", 2), ("single_cells", 1)):
        kind = ClueKind(rule.kind, rule, place)  # type: ignore[arg-type]
        for sample in kind.forms(rectangle(Cell(1, 1), 1, length), ones):
            is_cage = any(isinstance(mark, Outline | Area) for mark in sample.marks(grid))
            return "cages" if is_cage and length > 2 else kind.place
    return None
