"""Tables and automata as decision diagrams: layered graphs whose paths are the allowed tuples."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..core.deadline import NEVER, Deadline
from ..core.primitives import Arc, Automaton, Table


class Edge(NamedTuple):
    """The values that lead from a node of one layer to a node of the next."""

    before: int
    values: tuple[int, ...]
    after: int


def diagram(
    constraint: Table | Automaton, domains: Sequence[Sequence[int]], deadline: Deadline = NEVER
) -> list[list[Edge]]:
    """The smallest diagram within `domains`. It starts and ends at a node numbered 0."""
    if isinstance(constraint, Automaton):
        layers = constraint.unrolled(domains)
    else:
        layers = _trie(live_rows(constraint.rows, domains), len(domains))
    return smallest(layers, deadline)


def smallest(layers: Sequence[list[Arc]], deadline: Deadline = NEVER) -> list[list[Edge]]:
    """Drop the arcs that never get through the last layer, and merge states with one future."""
    merged: list[list[Edge]] = []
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
            ways = tuple((after, tuple(values)) for after, values in future.items())
            node_of[state] = nodes.setdefault(ways, len(nodes))
        merged.append([Edge(n, values, to) for ways, n in nodes.items() for to, values in ways])
    return merged[::-1]


def live_rows(
    table: Iterable[tuple[int, ...]], domains: Sequence[Sequence[int]]
) -> list[tuple[int, ...]]:
    """The rows whose every value is still open."""
    rows = list(table)
    for place, domain in sorted(enumerate(domains), key=lambda pair: len(pair[1])):
        allowed = set(domain)
        rows = [row for row in rows if row[place] in allowed]
    return rows


def _trie(rows: list[tuple[int, ...]], width: int) -> list[list[Arc]]:
    layers: list[dict[tuple[int, int], int]] = [{} for _ in range(width)]
    for row in sorted(rows):
        node = 0
        for layer, value in zip(layers, row, strict=True):
            node = layer.setdefault((node, value), len(layer))
    return [[(*key, after) for key, after in layer.items()] for layer in layers]
