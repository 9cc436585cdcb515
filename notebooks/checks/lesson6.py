"""Strong and weak formulations."""

from itertools import combinations, product
from numbers import Real

import pulp

import sudoku_models as sm

from .judging import EMPTY, lp_optimum, require, require_match, require_mip_rule

WEIGHTS = [[7, 2, 9, 4], [3, 8, 1, 6], [9, 5, 6, 2], [4, 7, 3, 8]]
LATIN = sm.Puzzle(size=4, regions="none")


def _big_m(puzzle, m):
    prob = pulp.LpProblem("big_m")
    v = {cell: prob.add_variable(f"v_{cell}", 1, 4, "Integer") for cell in puzzle.grid.cells}
    for a, b in sorted({p for _, cells in puzzle.grid.groups for p in combinations(cells, 2)}):
        y = prob.add_variable(f"y_{a}_{b}", cat="Binary")
        prob += v[a] + 1 <= v[b] + m * (1 - y)
        prob += v[b] + 1 <= v[a] + m * y
    return prob, v


def exercise_1(smallest_m):
    def enough(m, n):
        return all(b + 1 <= a + m for a, b in combinations(range(1, n + 1), 2))

    for n in (4, 6, 9):
        m = smallest_m(n)
        require(isinstance(m, Real), f"Return a number, not {m!r}.")
        hint = f"M = {m} is too small for n = {n}. Try the largest digit against the smallest."
        if n == 4 and not enough(m, n):
            require_match(EMPTY, *_big_m(EMPTY, m), too_loose="", too_tight=hint)
        require(enough(m, n), hint)
        require(not enough(m - 1e-6, n), f"M = {m} works for n = {n}, but so does a smaller one.")
    return "It is just enough for n = 4, 6 and 9."


def exercise_2(add_cuts):
    prob, v = _big_m(LATIN, 10)
    for _, line in LATIN.grid.groups:
        prob += pulp.lpSum(v[cell] for cell in line) == 10
        add_cuts(prob, v, line)
    require_match(LATIN, prob, v, too_loose="", too_tight="A cut must hold for every real line.")
    prob.setObjective(pulp.lpSum(WEIGHTS[r - 1][c - 1] * v[r, c] for r, c in v))
    bound = lp_optimum(prob, mip=False)
    require(
        bound >= 167,
        f"No solution is lost, but the bound is only {bound:g}. Cover every subset of the line, "
        "not just neighbours.",
    )
    return "The bound is 167, and all 576 solutions are still there."


def exercise_3(add_less_than):
    a, b, digits = (1, 2), (2, 3), EMPTY.grid.digits
    require_mip_rule(
        sm.rules.Thermometer(cells=[a, b]),
        add_less_than,
        a,
        b,
        too_loose="Equal digits are not allowed. Check the smallest and the largest k.",
        too_tight="Cell a is the smaller, by any amount.",
    )
    # A relaxation of just the mixtures does no better than a real pair, whatever the prices.
    for prices in product((0, 1), repeat=len(digits)):
        for shift in (0, 1):
            of_a = dict(zip(digits, prices, strict=True))
            of_b = {d: 1 - of_a.get(d - shift, 0) for d in digits}
            prob = pulp.LpProblem("pair")
            keys = [(*cell, d) for cell in (a, b) for d in digits]
            x = {key: prob.add_variable("x_{}_{}_{}".format(*key), cat="Binary") for key in keys}
            for cell in (a, b):
                prob += pulp.lpSum(x[*cell, d] for d in digits) == 1
            add_less_than(prob, x, digits, a, b)
            prob.setObjective(pulp.lpSum(of_a[d] * x[*a, d] + of_b[d] * x[*b, d] for d in digits))
            real = min(of_a[low] + of_b[high] for low, high in combinations(digits, 2))
            if lp_optimum(prob, mip=False) < real:
                shares = [
                    {d: round(share, 2) for d in digits if (share := x[*cell, d].value()) > 1e-6}
                    for cell in (a, b)
                ]
                require(
                    False,
                    "The model is right, but its relaxation lets a have the shares {} while b has "
                    "{}, and no mixture of real pairs does that.".format(*shares),
                )
    return "The model is proved right, and its relaxation was exact on 32 objectives."
