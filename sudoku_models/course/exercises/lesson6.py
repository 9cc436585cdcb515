"""Strong and weak formulations."""

from itertools import combinations
from numbers import Real
from typing import Any

import pulp

from ...core.puzzle import Puzzle
from ...rules import Distinct, Thermometer
from .judging import Answer, Pair, Wrong, pairs, require, require_type
from .models import (
    Hints,
    Instance,
    minimum,
    mip_base,
    names_in,
    require_match,
    require_mip_rule,
    row_of,
)

_TOLERANCE = 1e-4


def _big_m(n: int, groups: list[list[Pair]], m: float) -> tuple[Any, dict[Pair, Any]]:
    prob, numbers = pulp.LpProblem("big_m"), range(1, n + 1)
    v = {
        (r, c): prob.add_variable(f"v_r{r}c{c}", 1, n, "Integer") for r in numbers for c in numbers
    }
    joined = sorted({pair for group in groups for pair in combinations(group, 2)})
    for number, (a, b) in enumerate(joined):
        y = prob.add_variable(f"less_{number}", cat="Binary")
        prob += v[a] + 1 <= v[b] + m * (1 - y)
        prob += v[b] + 1 <= v[a] + m * y
    return prob, v


def exercise_1(smallest_m: Answer) -> str:
    for n in [4, *range(2, 26)]:
        m = smallest_m(n)
        require_type(m, Real, "a number")
        if m < n:
            hint = f"M = {m} is too small for n = {n}. Try the largest digit against the smallest."
            if n == 4:
                empty = Puzzle(size=4)
                groups = [[(r, c) for r, c in cells] for _, cells in empty.grid.groups]
                require_match(empty, *_big_m(n, groups, m), Hints("", hint))
            raise Wrong(hint)
        require(m == n, f"M = {m} works for n = {n}, but so does a smaller one.")
    return "It is just enough for each n from 2 to 25."


def exercise_2(add_cuts: Answer) -> str:
    lines = ["r2c1 r2c2 r2c3 r2c4", "r1c3 r2c3 r3c3", "r5c1-r5c5", "r1c4-r6c4"]
    for line in map(pairs, lines):
        n = len(line)
        prob, v = _big_m(n, [line], 10)
        prob += pulp.lpSum(v[cell] for cell in line) == sum(range(n + 1))
        add_cuts(prob, v, list(line))
        elsewhere = {v[cell].name for cell in v if cell not in line}
        require(
            elsewhere.isdisjoint(names_in(prob.constraints())),
            "A cut on a line speaks of that line's cells alone, and holds whatever the weights.",
        )
        _require_every_order(prob, v, line)
        _require_hull(prob, v, line)
    return "On lines of 3 to 6 cells no order is lost, and the relaxation is proved exact."


def _require_every_order(prob: Any, v: dict[Pair, Any], line: list[Pair]) -> None:
    n, hints = len(line), Hints("", "A cut must hold for every order of the digits.")
    puzzle = row_of(n, n, [Distinct(cells=f"r1c1-r1c{n}")])
    require_match(puzzle, prob, [[v[cell] for cell in line]], hints)


def _require_hull(prob: Any, v: dict[Pair, Any], line: list[Pair]) -> None:
    """With the line's sum, the least sum of each subset describes the hull of its orders."""
    for size in range(1, len(line)):
        for subset in combinations(line, size):
            least = minimum(prob, pulp.lpSum(v[cell] for cell in subset), mip=False)
            if least is not None and least < sum(range(size + 1)) - _TOLERANCE:
                values = ", ".join(f"{v[cell].value():.3g}" for cell in line)
                raise Wrong(
                    f"No solution is lost, but the relaxation still lets a line of {len(line)} "
                    f"read {values}, in which {size} cells add up to only {least:g}."
                )


def exercise_3(add_less_than: Answer) -> str:
    tests = [(4, "r1c2 r2c3"), (6, "r3c4 r2c3"), (9, "r3c3 r4c4")]
    instances = [Instance(n, Thermometer(cells=cells), pairs(cells)) for n, cells in tests]
    hints = Hints(
        "Equal digits are not allowed. Check the smallest and the largest k.",
        "Cell a is the smaller, by any amount.",
    )
    remark = require_mip_rule(add_less_than, instances, hints)
    for instance in instances:
        _require_mixtures(add_less_than, instance.puzzle, *instance.arguments)
    return f"{remark} Its relaxation is proved exact on each."


def _require_mixtures(add_less_than: Answer, puzzle: Puzzle, a: Pair, b: Pair) -> None:
    """Shares are a mixture of real pairs just if, for each k, a < k is as likely as b <= k."""
    digits = list(puzzle.grid.digits)
    prob, x = mip_base(puzzle)
    add_less_than(prob, x, digits, a, b)
    for k in digits:
        a_below = pulp.lpSum(x[*a, d] for d in digits if d < k)
        b_at_most = pulp.lpSum(x[*b, d] for d in digits if d <= k)
        least = minimum(prob, a_below - b_at_most, mip=False)
        if least is not None and least < -_TOLERANCE:
            shares = [
                {d: round(share, 2) for d in digits if (share := x[*cell, d].value()) > _TOLERANCE}
                for cell in (a, b)
            ]
            raise Wrong(
                f"The model is right, but with {len(digits)} digits its relaxation lets a have the "
                f"shares {shares[0]} while b has {shares[1]}. No mixture of real pairs does that."
            )
