"""How a MIP solver searches."""

import math
from collections.abc import Iterator, Mapping
from itertools import product
from random import Random
from typing import Any

import networkx as nx
import pulp

from ...core.cells import Cell
from ...core.puzzle import Puzzle
from ...render import Tree
from ...solving.query import Query
from .judging import Answer, Case, Remark, require, require_cases, require_type
from .models import minimum, mip_base

_Key = tuple[Cell, int]
_Node = frozenset[tuple[_Key, int]]
_HOSPITAL = Puzzle(size=4, regions="none")
_MOST_NODES = 500


class _Roster:
    """A roster of four nurses, at random costs, with two days of given loads."""

    def __init__(self, seed: int, dearest: int) -> None:
        random, posts = Random(seed), _HOSPITAL.grid.cells
        keys = product(posts, _HOSPITAL.grid.digits)
        self.cost = {key: random.randint(-dearest, dearest) for key in keys}
        self.loads = [(random.sample(posts, 5), random.randint(8, 17)) for _ in range(2)]
        self.optimum = self._least_cost()
        self.bounds: dict[_Node, float] = {}
        self.calls = 0
        self.found = False
        self.early: set[_Node] = set()
        """The nodes that were solved before a best roster was found."""

    def _least_cost(self) -> float:
        costs = (
            sum(self.cost[key] for key in roster.items())
            for roster in Query(_HOSPITAL).solutions(576)
            if all(sum(roster.at(day)) == load for day, load in self.loads)
        )
        return min(costs, default=math.inf)

    def relax(self, fixed: Mapping[_Key, int]) -> tuple[float, dict[_Key, float] | None]:
        self.calls += 1
        require(self.calls <= _MOST_NODES, "It goes on and on. Does a child keep what is fixed?")
        prob, binaries = mip_base(_HOSPITAL)
        x = {(post, nurse): binaries[*post, nurse] for post, nurse in self.cost}
        for day, load in self.loads:
            prob += pulp.lpSum(nurse * x[post, nurse] for post, nurse in x if post in day) == load
        for key, value in fixed.items():
            prob += x[key] == value
        bound = minimum(prob, pulp.lpSum(self.cost[key] * x[key] for key in x), mip=False)
        node = frozenset(fixed.items())
        self.bounds[node] = math.inf if bound is None else bound
        if not self.found:
            self.early.add(node)
        if bound is None:
            return math.inf, None
        point = {key: round(x[key].value(), 6) for key in x}
        self.found |= bound == self.optimum and set(point.values()) <= {0, 1}
        return bound, point

    def was_best_first(self) -> bool:
        return all(
            any(self._in_turn(node, parent=node - {last}) for last in node)
            for node in self.bounds
            if node
        )

    def _in_turn(self, node: _Node, parent: _Node) -> bool:
        """A child of a hopeless node may be solved only to empty the queue, at the very end."""
        left_waiting = parent in self.early and node not in self.early
        return left_waiting or self.bounds.get(parent, math.inf) <= self.optimum


def exercise_1(best_first: Answer) -> Remark:
    trees = []
    # Where costs are close, an incumbent is often just 1 above the optimum.
    for seed, dearest in [*product(range(20), [9]), *product(range(10), [2])]:
        roster, root = _Roster(seed, dearest), Tree()
        got, optimum = best_first(roster.relax, root), roster.optimum
        require(
            got == optimum,
            f"You return {got!r} where the least cost is {optimum}. Make both children, and stop "
            "only when no waiting node can do better. Costs may be negative.",
            root,
        )
        require(
            roster.was_best_first(),
            f"The cost is right, but you branched on a node whose bound is above the optimum, "
            f"{optimum}. Best first never does, if each child fixes one more variable.",
            root,
        )
        require(root.size >= roster.calls, f"You record {root.size} of {roster.calls} nodes.", root)
        str(root)  # which refuses an outcome that it cannot draw
        trees.append(root)
    shown = min(trees, key=lambda tree: abs(tree.size - 15))
    return f"It solved {len(trees)} rosters, best first. Here is one of its trees.", shown


def exercise_2(odd_cycle: Answer) -> str:
    points = list(_points())
    for graph, point in points:
        where = f"With the edges {list(graph.edges)} and the point {point}"
        got = odd_cycle(graph.copy(), dict(point))
        if got is None:
            broken = [cycle for cycle in nx.simple_cycles(graph) if _is_broken(cycle, point)]
            require(not broken, f"{where}, you miss {min(broken, key=len, default=None)}.")
            continue
        require_type(got, list | tuple, "a list of nodes, or None")
        for place, node in enumerate(got):
            last = got[place - 1]
            hint = "Do not repeat its first node." if last == node else "List its nodes in order."
            words = f"{where}, {got} is no cycle: no edge joins {last} to {node}. {hint}"
            require(graph.has_edge(last, node), words)
        require(len(got) % 2, f"{where}, the cycle {got} is even.")
        require(_is_broken(got, point), f"{where}, {got} obeys its inequality.")
    return f"It found a broken cycle, or rightly found none, at all {len(points)} points."


def _is_broken(cycle: Any, point: Mapping[int, float]) -> bool:
    return len(cycle) % 2 == 1 and sum(point[node] for node in cycle) > len(cycle) // 2


def _points() -> Iterator[tuple[Any, dict[int, float]]]:
    """Shares are in sixteenths, so that sums are exact."""
    for size, share in product((5, 4, 3, 7, 11), (8 / 16, 7 / 16, 5 / 16)):
        yield nx.cycle_graph(size), dict.fromkeys(range(size), share)
    yield nx.cycle_graph(3), {0: 1 / 2, 1: 1 / 4, 2: 1 / 4}
    random = Random(0)
    for seed in range(150):
        size = random.randint(4, 10)
        graph = nx.gnm_random_graph(size, size + 3, seed=seed)
        point = {node: random.choice([0, 4, 5, 6, 7, 7, 8, 8, 9]) / 16 for node in graph}
        graph.remove_edges_from([(u, v) for u, v in graph.edges if point[u] + point[v] > 1])
        yield graph, point


def exercise_3(priced_bound: Answer) -> str:
    return require_cases(priced_bound, _pricings())


def _pricings() -> Iterator[Case]:
    two = {"a": 3, "b": 5}
    yield (two, [["a", "b"]], [2]), 2, "No reduced cost is negative, so both binaries stay 0."
    yield (two, [["a", "b"]], [6]), 2, "Both reduced costs are negative, so both binaries are 1."
    random = Random(0)
    for _ in range(40):
        cost = {name: random.randint(-3, 9) for name in "abcdef"}
        rows = [random.sample("abcde", random.randint(1, 3)) for _ in range(random.randint(1, 4))]
        prices = [random.randint(-6, 14) / 2 for _ in rows]
        totals = []
        for bits in product((0, 1), repeat=len(cost)):
            x = dict(zip(cost, bits, strict=True))
            unused = [1 - sum(x[name] for name in row) for row in rows]
            refund = sum(price * slack for price, slack in zip(prices, unused, strict=True))
            totals.append(sum(cost[name] * x[name] for name in x) + refund)
        yield (cost, rows, prices), min(totals), "A binary may be in several rows, or in none."


def exercise_4(ruled_out: Answer) -> str:
    return require_cases(ruled_out, _fixings())


def _fixings() -> Iterator[Case]:
    hint = "Keep a variable just if it may be in a roster that costs the incumbent less 1."
    reduced = {"a": 0, "b": 0.5, "c": 0.75, "d": 1, "e": 1.75, "f": 2, "g": 4.25}
    for bound, gap in product((90.25, 90, -7.5), (6, 3, 2, 1)):
        incumbent = math.floor(bound) + gap
        gone = {name for name, extra in reduced.items() if math.ceil(bound + extra) >= incumbent}
        yield (bound, reduced, incumbent), gone, hint
