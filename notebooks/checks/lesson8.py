"""From puzzle to roster."""

from collections import Counter
from functools import cache

import pulp
from ortools.sat.python import cp_model

import sudoku_models as sm

from .judging import lp_optimum, require, require_cases, require_match

ROSTER = sm.Puzzle(size=4, regions="none", labels={"digits": ["N1", "N2", "N3", "N4"]})
POSTS, NURSES = ROSTER.grid.cells, ROSTER.grid.digits
DAYS = [cells for _, cells in sm.Puzzle(size=4, regions="AAAB\nCABB\nCDDB\nCCDD").grid.regions]


@cache
def _rosters():
    return sm.solutions(ROSTER)


def _base(backend, puzzle=ROSTER):
    built = sm.build(puzzle, backend)
    return built.model, {(post, n): built.holds(post, n) for post in POSTS for n in NURSES}


def exercise_1(add_leave):
    away = [(1, DAYS[0]), (3, DAYS[2])]
    rules = [
        sm.rules.TableRule.where([post], lambda n, nurse=nurse: n != nurse, digits=NURSES)
        for nurse, day in away
        for post in day
    ]
    prob, x = _base("mip")
    add_leave(prob, x, [(nurse, list(day)) for nurse, day in away])
    named = [rule.model_copy(update={"name": f"the leave at {rule.place}"}) for rule in rules]
    return require_match(
        ROSTER.replace(rules=named),
        prob,
        x,
        too_loose="A nurse on leave takes none of that day's posts, for every pair in the list.",
        too_tight="Other nurses work that day, and this nurse works on other days.",
    )


def exercise_2(overtime):
    def hours(roster):
        return sum(n - 1 for day in DAYS for n in Counter(roster.at(day)).values())

    by_hours = {hours(roster): roster for roster in sorted(_rosters(), key=str)}
    for expected, roster in sorted(by_hours.items()):
        puzzle = ROSTER.with_givens(roster)
        prob, x = _base("mip", puzzle)
        total = overtime(prob, x, NURSES, [list(day) for day in DAYS])
        require(
            isinstance(total, pulp.LpAffineExpression | pulp.LpVariable),
            f"Return a PuLP expression, not {total!r}.",
        )
        prob.setObjective(pulp.lpSum([total]))
        got = lp_optimum(prob, mip=True)
        shown = puzzle.replace(regions=DAYS)
        require(
            got is not None,
            "With this roster your model has no optimum. Overtime is allowed, however much, and "
            "is never negative.",
            shown,
        )
        require(
            got == expected,
            f"This roster has {expected} hours of overtime, but you count {got:g}. Count for "
            "each nurse and day; an idle day does not cancel a busy one.",
            shown,
        )
    return f"It passed on {len(by_hours)} rosters, each with a different amount of overtime."


def exercise_3(most_to_gain):
    return require_cases(
        most_to_gain,
        [
            ((120, 100.0), 20, "The optimum may be as low as the bound."),
            ((99, 92.3), 6, "No roster costs 92.3. What is the least that one could cost?"),
            ((99, 98.01), 0, "A gap below 1 is already a proof."),
            ((-5, -7.5), 2, "Round the bound up, also when it is negative."),
        ],
    )


def exercise_4(minimize_worst):
    for step in (3, 5):
        cost = {
            (p, n): (step * p.row * n + p.column**2 * (n + 1)) % 11 for p in POSTS for n in NURSES
        }

        def worst(roster, cost=cost):
            return max(sum(cost[p, n] for p in POSTS if roster[p] == n) for n in NURSES)

        model, x = _base("cpsat")
        minimize_worst(model, x, dict(cost), POSTS, NURSES)
        require(model.has_objective(), "The model has no objective. Call model.minimize.")
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        require(
            solver.solve(model) == cp_model.OPTIMAL,
            "The model has no solution. Is your new variable's upper bound high enough?",
        )
        roster = {p: n for p, n in x if solver.value(x[p, n])}
        got, best = worst(roster), min(map(worst, _rosters()))
        require(
            got == best,
            f"In your roster the worst-off nurse has {got}, but {best} is possible. Minimize one "
            "variable that is at least each nurse's total.",
            ROSTER.with_givens(roster),
        )
    return "On both tables of costs, none of the 576 rosters is fairer than yours."
