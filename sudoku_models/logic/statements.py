"""Saying which values unknowns have."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from ..core.cells import Cell
from ..core.grid import Grid, Layer
from ..core.network import Network
from ..core.primitives import Unknown
from ..core.wording import listed
from .per_network import per_network

if TYPE_CHECKING:
    from .state import State

MOST_CELLS = 12
"""In one clause."""
_MOST_VALUES = 6
Range = tuple[Unknown, tuple[int, ...]]


def the(unknown: Unknown) -> str:
    return f"the {unknown.name.removeprefix('the ')}"


def counting(grid: Grid) -> str:
    """How a sum counts its cells, on a grid with worths or multipliers."""
    if grid.worths is None and grid.multipliers:
        layer = grid.layer(grid.multipliers)
        marked = _marked(grid, layer)
        if marked and layer.grid.digits == (0, 1):
            return f"counting only {marked} cells"
        if marked and layer.grid.digits == (1, 2):
            return f"counting {marked} cells twice"
    return "by their worths"


def statements(state: "State", ranges: Iterable[Range]) -> Iterator[tuple[str, tuple[Range, ...]]]:
    """Clauses that say which values some unknowns have. Like cells of a layer share one."""
    alike: dict[object, list[Range]] = {}
    places = state.board.network.derived(_places)
    for unknown, values in ranges:
        kind = (places[unknown][0].name, values) if unknown in places else unknown
        alike.setdefault(kind, []).append((unknown, values))
    for group in alike.values():
        for start in range(0, len(group), MOST_CELLS):
            some = tuple(group[start : start + MOST_CELLS])
            unknown, values = some[0]
            if unknown in places:
                cells = [places[each][1] for each, _ in some]
                yield _of_layer(state.board.grid, places[unknown][0], cells, values), some
            else:
                phrase = _phrases(state).get((unknown.name, *values))
                yield phrase or f"{the(unknown)} {_has(values, unknown.values)}", some


def _places(network: Network) -> dict[Unknown, tuple[Layer, Cell]]:
    return {
        unknown: (network.grid.layer(name), cell)
        for name, own in network.layers.items()
        for cell, unknown in own.items()
    }


@per_network
def _phrases(state: "State") -> dict[tuple[object, ...], str]:
    """The rules' own clauses, by an unknown's name and value."""
    return {
        (fact.variable.name, fact.value): phrase
        for rule in state.puzzle.named_rules.values()
        for wording in rule.wording(state.board.grid)
        for fact, phrase in wording.phrases
        if isinstance(fact.variable, Unknown)
    }


def _of_layer(grid: Grid, layer: Layer, cells: list[Cell], values: tuple[int, ...]) -> str:
    """As the layer is drawn, where that has a word."""
    subject, every = f"{listed(cells)} {'are' if cells[1:] else 'is'}", layer.grid.digits
    if values and layer.lies_on(grid):
        if layer.look == "regions":
            return f"{subject} {_in_regions(values, every)}"
        if len(every) == 2 and len(values) == 1 and (marked := _marked(grid, layer)):
            return f"{subject} {marked if values[0] == every[1] else f'not {marked}'}"
    return f"the {layer.name} of {listed(cells)} {_has(values, every)}"


def _in_regions(values: Sequence[int], every: Sequence[int]) -> str:
    lost = [each for each in every if each not in values]
    if 0 < len(lost) < len(values):
        return f"not in region {listed(lost, 'or')}"
    return f"in region {listed(values, 'or')}"


def _marked(grid: Grid, layer: Layer) -> str | None:
    """The word for a cell with the higher of a layer's two values."""
    if layer.look == "shading":
        return "shaded"
    if layer.name == grid.multipliers and layer.grid.digits == (1, 2):
        return "doubled"
    return "circled" if layer.look == "circles" else None


def _has(values: Sequence[int], every: Sequence[int]) -> str:
    """What an unknown's values are, of all that it could have.

    >>> _has([9], range(30)), _has(range(10, 19), range(30)), _has([1, 2, 4, 5], range(1, 6))
    ('is 9', 'is from 10 to 18', 'cannot be 3')
    """
    if len(values) > 3 and values[-1] - values[0] + 1 == len(values):
        return f"is from {values[0]} to {values[-1]}"
    if 0 < len(every) - len(values) < min(len(values) - 1, _MOST_VALUES):
        return f"cannot be {listed([each for each in every if each not in values], 'or')}"
    if len(values) > _MOST_VALUES:
        return f"has {len(values)} values left, from {values[0]} to {values[-1]}"
    return f"is {listed(values, 'or')}" if values else "has no value left"
