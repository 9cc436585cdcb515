"""When the model is too big to write down."""

from collections.abc import Iterator
from itertools import permutations
from random import Random
from typing import Any

import networkx as nx
import pulp

from ...core.puzzle import Puzzle
from ...rules import Connected, Diagonal
from .judging import Answer, Pair, pairs, require, require_type
from .models import Hints, Model, binaries, require_builder
from .positions import LAYOUTS


def _board(rows: int, columns: int, holes: str = "") -> Any:
    board = nx.grid_2d_graph(range(1, rows + 1), range(1, columns + 1))
    board.remove_nodes_from(pairs(holes) if holes else [])
    return board


def exercise_1(broken_cut: Answer) -> str:
    shadings = list(_shadings())
    for board, shaded in shadings:
        where = "With {1} shaded on a {0[0]}×{0[1]} board".format(max(board), sorted(shaded))
        got = broken_cut(board.copy(), set(shaded))
        if not shaded or nx.is_connected(board.subgraph(shaded)):
            require(got is None, f"{where}, no cut is broken, but you return {got}.")
            continue
        require(got is not None, f"{where}, you find no cut, but they are not connected.")
        require(len(got) == 3, f"Return (a, b, wall), not {got!r}.")
        a, b, wall = got
        require({a, b} <= shaded, f"{where}, {a} and {b} must both be shaded to break the cut.")
        require(shaded.isdisjoint(wall), f"{where}, your wall has a shaded cell, so it is obeyed.")
        require(
            not nx.has_path(board.subgraph(set(board) - set(wall)), a, b),
            f"{where}, a path from {a} to {b} goes round your wall, {sorted(wall)}.",
        )
    return f"It found a true cut, or rightly found none, for all {len(shadings)} shadings."


def _shadings() -> Iterator[tuple[Any, set[Pair]]]:
    random = Random(0)
    for board in (_board(2, 3), _board(4, 4), _board(5, 4, "r2c2 r3c2"), _board(7, 7)):
        for size in [*range(len(board) + 1)] * 2:
            yield board, set(random.sample(list(board), size))


def exercise_2(add_connected: Answer) -> str:
    boards = [
        ((2, 3), "", (1, 1)),
        ((3, 3), "", (2, 2)),
        ((3, 3), "", (3, 2)),
        ((3, 4), "r2c2 r2c3", (3, 4)),
        ((5, 5), "r2c1-r2c4 r4c2-r4c5", (1, 1)),
    ]
    hints = Hints(
        "Each shaded cell must drink, and no water may pass through an unshaded one.",
        "Water may run either way, and one edge may have to carry it for all the other cells.",
    )
    shading: Any = {"digits": [0, 1], "lines": False, "regions": "none"}
    shading["rules"] = [Connected(name="the shading", digits=[1])]
    cases = {
        Puzzle(size=size, holes=holes or None, givens={root: 1}, **shading): (
            _board(*size, holes),
            root,
        )
        for size, holes, root in boards
    }

    def build(puzzle: Puzzle) -> Model:
        (board, root), prob = cases[puzzle], pulp.LpProblem("shading")
        y = binaries(prob, board)
        prob += y[root] == 1
        add_connected(prob, y, board.copy(), root)
        return prob, y

    return require_builder(build, list(cases), hints)


def exercise_3(pattern_with_givens: Answer) -> str:
    random, layouts = (
        Random(0),
        [Puzzle(size=4), *LAYOUTS[1:], Puzzle(size=6, rules=[Diagonal()])] * 15,
    )
    for layout in layouts:
        cells, digits = layout.grid.cells, layout.grid.digits
        # Duals are seldom whole. Sixteenths keep the sums exact.
        digit, price = random.choice(digits), {cell: random.randint(-20, 20) / 16 for cell in cells}
        givens = {cell: random.choice(digits) for cell in random.sample(cells, len(digits) + 1)}
        houses: list[Any] = [house.variables for house in layout.network().houses]
        fitting: list[Any] = [
            pattern
            for pattern in (set(enumerate(columns, 1)) for columns in permutations(digits))
            if all(len(pattern.intersection(house)) == 1 for house in houses)
            and all((cell in pattern) == (given == digit) for cell, given in givens.items())
        ]
        got = pattern_with_givens(digit, dict(price), dict(givens), list(houses))
        shown, where = layout.with_givens(givens), f"For the digit {digit} in this grid"
        if not fitting:
            require(got is None, f"{where} there is no pattern, but you return {got}.", shown)
            continue
        require_type(got, set | frozenset, "a set of cells")
        require(
            got in fitting,
            f"{where}, {sorted(got)} will not do. A pattern has one cell of each house, takes "
            "its own digit's givens, and avoids the others.",
            shown,
        )
        spent = sum(price[cell] for cell in got)
        least = min(sum(price[cell] for cell in pattern) for pattern in fitting)
        require(spent == least, f"{where}, your pattern costs {spent}, and another {least}.", shown)
    return f"It found the cheapest pattern, or rightly found none, in all {len(layouts)} cases."
