"""Irregular regions."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, product
from random import Random
from typing import Any

import networkx as nx
import pulp

from ...core.puzzle import Puzzle
from ...rules import Distinct, TableRule
from ...solving.query import Query
from .judging import Answer, Case, Pair, pairs, require, require_cases, require_type
from .models import (
    Hints,
    Instance,
    Model,
    binaries,
    require_builder,
    require_cp_rule,
    row_of,
    square,
)

_JIGSAW = Puzzle(size=4, regions="ABBB\nABCC\nAADC\nDDDC")


def pieces_of(cells: list[Any]) -> list[set[Pair]]:
    side = max(map(max, cells)) + 1
    return list(nx.connected_components(nx.grid_2d_graph(side, side).subgraph(cells)))


def exercise_1(is_connected: Answer) -> str:
    return require_cases(is_connected, _shapes())


def _shapes() -> Iterator[Case]:
    yield [pairs("r1c1 r2c2")], False, "A corner is not enough."
    yield [pairs("r3c3")], True, "One cell is one piece, though it has no edges."
    yield [pairs("r1c1 r1c2 r4c4")], False, "A cell with no neighbour is a node too."
    yield [pairs("r1c1 r1c2 r3c1 r3c2")], False, "Each has a neighbour, in two pieces."
    random = Random(0)
    for side in (3, 4, 6, 12):
        for _ in range(60):
            cells = random.sample(square(side), random.randint(side**2 // 2, side**2))
            yield [cells], len(pieces_of(cells)) == 1, "The cells may come in any order."


def exercise_2(add_colouring: Answer) -> str:
    graphs = [
        _JIGSAW,
        _graph(5, 3, [(1, 2), (2, 3), (3, 4), (4, 5), (5, 1)]),
        _graph(4, 5, [(1, 2), (2, 3), (1, 3)]),
        _graph(6, 2, [(1, 2), (3, 2), (3, 4), (6, 5)]),
    ]
    hints = Hints(
        "Each node needs exactly one colour, and an edge's ends cannot share one.",
        "An edge or a clique need not use a given colour, and two nodes with no edge may agree.",
    )

    def build(puzzle: Puzzle) -> Model:
        grid, prob = puzzle.grid, pulp.LpProblem("colouring")
        graph: Any = nx.empty_graph(grid.cells)
        for group in puzzle.network().constraints:
            graph.add_edges_from(combinations(group.scope, 2))
        x = binaries(prob, product(grid.cells, grid.digits))
        add_colouring(prob, x, graph, list(grid.digits))
        return prob, x

    return require_builder(build, graphs, hints)


def _graph(nodes: int, colours: int, edges: list[Pair]) -> Puzzle:
    """A graph whose nodes are a row of cells."""
    return row_of(nodes, colours, [Distinct(cells=[(1, u), (1, v)]) for u, v in edges])


def exercise_3(break_symmetry: Answer) -> str:
    regions = [
        "r3c4 r4c3 r3c3 r4c4",
        "r4c4 r3c5 r3c6 r4c6 r4c5 r3c4",
        "r5c2 r4c1 r4c2 r6c3 r5c3 r4c3 r6c1 r6c2 r5c1",
    ]
    instances = []
    for cells in map(pairs, regions):
        in_order = TableRule(name="the order", cells=cells, rows=[range(1, len(cells) + 1)])
        instances.append(Instance(len(cells), in_order, [cells]))
    hints = Hints(
        "The region must read 1, 2, ..., n in the order of the list.",
        "Fix that region and nothing else, in the order of the list, and count from 1.",
    )
    return require_cp_rule(break_symmetry, instances, hints)


def exercise_4(layout: str) -> str:
    require_type(layout, str, "a string of five words of five letters")
    rows = layout.split()
    require([len(row) for row in rows] == [5] * 5, "Write five words of five letters.")
    for letter, cells in Counter("".join(rows)).items():
        require(cells == 5, f"Region {letter} must have five cells, not {cells}.")
    puzzle = Puzzle(size=5, regions="\n".join(rows))
    require(len(puzzle.grid.regions) == 5, "Name each of the five regions by a letter.", puzzle)
    solution = Query(puzzle).solution()
    require(solution is None, "It can be filled, like this.", solution)
    if all(len(pieces_of(list(cells))) == 1 for _, cells in puzzle.grid.regions):
        return "The layout is proved to have no solution, though every region is connected."
    return "The layout is proved to have no solution."
