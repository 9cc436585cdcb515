"""Building the smallest decision diagram of a table or an automaton."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from ..core.deadline import NEVER, Deadline
from ..core.primitives import Automaton, Table, Variable

Arc = tuple[int, int, int]
"""A state, the value read, and the next state."""


class Edge(NamedTuple):
    """The values that lead from a node of one layer to a node of the next."""

    before: int
    values: tuple[int, ...]
    after: int


Layers = list[list[Edge]]
"""A diagram: the edges of each variable. Each layer numbers its nodes from 0.

Every edge lies on a path from the one start to the one end, so with no path the layers are empty.
"""


def diagram(
    constraint: Table | Automaton, domains: Sequence[Sequence[int]], deadline: Deadline = NEVER
) -> Layers:
    """The smallest diagram of the tuples within `domains` that a constraint allows."""
    if isinstance(constraint, Automaton):
        return minimise(_unroll(constraint, domains), deadline)
    return minimise(_trie(live_rows(constraint.rows, domains), len(domains)), deadline)


def minimise(layers: Sequence[list[Arc]], deadline: Deadline = NEVER) -> Layers:
    """Drop the arcs that never get through the last layer, and merge states with one future."""
    merged: Layers = []
    node_of = {after: 0 for layer in layers[-1:] for _, _, after in layer}
    for layer in reversed(layers):
        deadline.check()
        futures: dict[int, dict[int, list[int]]] = {}
        for before, value, after in sorted(layer):
            if after in node_of:
                futures.setdefault(before, {}).setdefault(node_of[after], []).append(value)
        nodes: dict[tuple[tuple[int, tuple[int, ...]], ...], int] = {}
        node_of = {}
        for state, future in futures.items():
            exits = tuple([(after, tuple(values)) for after, values in future.items()])
            node_of[state] = nodes.setdefault(exits, len(nodes))
        merged.append([Edge(n, values, to) for exits, n in nodes.items() for to, values in exits])
    return merged[::-1]


def as_automaton(variables: Iterable[Variable], layers: Layers) -> Automaton:
    """The automaton with a state for each node of a diagram."""
    transitions, first = {}, 0
    for edges in layers:
        following = first + width(edges)
        for before, values, after in edges:
            for value in values:
                transitions[first + before, value] = following + after
        first = following
    return Automaton(tuple(variables), transitions, frozenset({first}))


def width(edges: list[Edge]) -> int:
    """The number of nodes from which the edges of a layer start."""
    return edges[-1].before + 1 if edges else 1


def live_rows(
    table: Iterable[tuple[int, ...]], domains: Sequence[Sequence[int]]
) -> list[tuple[int, ...]]:
    """The rows whose every value is still open."""
    rows = list(table)
    for place, domain in sorted(enumerate(domains), key=lambda pair: len(pair[1])):
        allowed = set(domain)
        rows = [row for row in rows if row[place] in allowed]
    return rows


def _unroll(automaton: Automaton, domains: Sequence[Sequence[int]]) -> list[list[Arc]]:
    layers, states, lookup = [], {0}, automaton.transitions.get
    for domain in domains:
        reads = product(states, domain)
        layer = [(*read, after) for read in reads if (after := lookup(read)) is not None]
        layers.append(layer)
        states = {after for _, _, after in layer}
    if layers:
        layers[-1] = [arc for arc in layers[-1] if arc[2] in automaton.accepting]
    return layers


def _trie(rows: list[tuple[int, ...]], length: int) -> list[list[Arc]]:
    layers: list[dict[tuple[int, int], int]] = [{} for _ in range(length)]
    for row in sorted(rows):
        node = 0
        for layer, value in zip(layers, row, strict=True):
            node = layer.setdefault((node, value), len(layer))
    return [[(*key, after) for key, after in layer.items()] for layer in layers]
