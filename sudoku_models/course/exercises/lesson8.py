"""From puzzle to roster."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from random import Random
from typing import Any

import pulp
from ortools.sat.python import cp_model

from ...core.deadline import NEVER
from ...core.puzzle import Puzzle
from ...rules import Leave
from ..questions import solve
from .judging import Answer, Case, Pair, Wrong, require, require_cases, require_type
from .models import Hints, Model, minimum, mip_base, require_builder, some_solution, square

_Costs = dict[tuple[Pair, int], int]


def _hospital(nurses: int) -> Puzzle:
    names = [f"N{nurse}" for nurse in range(1, nurses + 1)]
    return Puzzle(size=nurses, regions="none", labels={"digits": names})


def _days(posts: list[Pair], length: int) -> list[list[Pair]]:
    return [posts[start : start + length] for start in range(0, len(posts), length)]


def _mip(puzzle: Puzzle) -> Model:
    prob, x = mip_base(puzzle)
    return prob, {((r, c), nurse): chosen for (r, c, nurse), chosen in x.items()}


def exercise_1(add_leave: Answer) -> str:
    hints = Hints(
        "A nurse on leave takes none of that day's posts, for every pair in the list.",
        "Other nurses work that day, and this nurse works on other days.",
    )
    leaves = [(4, [(1, 0), (3, 2)]), (4, [(2, 1), (4, 1), (2, 3)]), (4, []), (5, [(5, 4), (1, 0)])]
    absences = {}
    for nurses, leave in leaves:
        days = _days(Random(nurses).sample(square(nurses), nurses**2), nurses - 1)
        away = [(nurse, days[day]) for nurse, day in leave]
        rules = [Leave(name=f"N{pair[0]}'s leave", away=[pair]) for pair in away]
        absences[_hospital(nurses).replace(rules=rules)] = away

    def build(puzzle: Puzzle) -> Model:
        prob, x = _mip(puzzle)
        add_leave(prob, x, absences[puzzle])
        return prob, x

    return require_builder(build, list(absences), hints)


def exercise_2(overtime: Answer) -> str:
    random, rosters = Random(0), 0
    for nurses in (4, 3, 5, 6):
        roster = some_solution(_hospital(nurses), random)
        puzzle, posts = _hospital(nurses).with_givens(roster), square(nurses)
        # With the posts in order of their nurses, each nurse has one very long day.
        orders = [posts, random.sample(posts, len(posts)), sorted(posts, key=roster.__getitem__)]
        for order, length in product(orders, (nurses, nurses - 1, 2 * nurses)):
            days = _days(order, length)
            tallies = [Counter(roster[post] for post in day) for day in days]
            expected = sum(taken - 1 for tally in tallies for taken in tally.values())
            prob, x = _mip(puzzle)
            total = overtime(prob, x, list(puzzle.grid.digits), days)
            require_type(total, pulp.LpAffineExpression | pulp.LpVariable, "a PuLP expression")
            got = minimum(prob, total, mip=True)
            busiest = max(max(tally.values()) for tally in tallies)
            case = f"In a roster whose busiest nurse takes {busiest} of a day's posts"
            unbounded = "Overtime is allowed, however much, and is never negative."
            require(got is not None, f"{case}, your model has no optimum. {unbounded}")
            require(
                got == expected,
                f"{case}, the overtime is {expected}, but you count {got:g}. Count for "
                "each nurse and day; an idle day does not cancel a busy one.",
            )
            rosters += 1
    return f"It counted right in {rosters} rosters, of 3 to 6 nurses."


def exercise_3(most_to_gain: Answer) -> str:
    return require_cases(most_to_gain, _gaps())


def _gaps() -> Iterator[Case]:
    yield (120, 100.0), 20, "The optimum may be as low as the bound."
    yield (99, 92.3), 6, "No roster costs 92.3. What is the least that one could cost?"
    yield (99, 98.01), 0, "A gap below 1 is already a proof."
    for least, gain, slack in product((-7, 0, 1, 4096), (0, 1, 13), (0, 0.001, 0.5, 0.999)):
        yield (least + gain, least - slack), gain, "Round the bound up, whatever its sign."


def exercise_4(minimize_worst: Answer) -> str:
    random, tables = Random(0), 0
    for nurses in (4, 3, 5):
        keys = list(product(square(nurses), range(1, nurses + 1)))
        # Each nurse in turn minds the posts most, and at last nobody does.
        for fussiest in range(1, nurses + 2):
            unit = random.choice([1, 1, 1000])
            scale = {nurse: unit * (2 if nurse == fussiest else 1) for _, nurse in keys}
            cost = {key: scale[key[1]] * random.randint(0, 9) for key in keys}
            _require_fairest(minimize_worst, nurses, cost)
            tables += 1
    return f"On {tables} tables of costs, each of your optimal rosters is proved to be fairest."


def _cp(nurses: int, cost: _Costs) -> tuple[Any, dict[Any, Any], list[Any]]:
    """A model of the rosters, its Booleans, and each nurse's total."""
    model, posts, everyone = cp_model.CpModel(), square(nurses), range(1, nurses + 1)
    x = {key: model.new_bool_var("") for key in cost}
    for post in posts:
        model.add_exactly_one(x[post, nurse] for nurse in everyone)
    for axis, line, nurse in product((0, 1), everyone, everyone):
        model.add_exactly_one(x[post, nurse] for post in posts if post[axis] == line)
    return model, x, [sum(cost[post, n] * x[post, n] for post in posts) for n in everyone]


def _require_fairest(minimize_worst: Answer, nurses: int, cost: _Costs) -> None:
    model, x, totals = _cp(nurses, cost)
    minimize_worst(model, x, dict(cost), square(nurses), list(range(1, nurses + 1)))
    require(model.has_objective(), "The model has no objective. Call model.minimize.")
    if not (best := solve(model, NEVER)):
        raise Wrong("The model has no solution. Are your new variable's bounds wide enough?")
    worst = max(map(best.value, totals))
    hint = "Minimize one variable that is at least the total of each nurse."

    fairer, _, others = _cp(nurses, cost)
    for total in others:
        fairer.add(total < worst)
    words = f"In your roster the worst-off nurse has {worst}, but less is possible. {hint}"
    require(not solve(fairer, NEVER), words, _roster(nurses, x, best))

    # The solver may have been lucky, so look for a less fair roster that ties with that one.
    model.add_max_equality(model.new_int_var(worst + 1, sum(cost.values()) + 1, ""), totals)
    if (tie := solve(model, NEVER)) and tie.objective_value == best.objective_value:
        words = f"Your objective rates this roster best too, but a nurse has over {worst}. {hint}"
        raise Wrong(words, _roster(nurses, x, tie))


def _roster(nurses: int, x: dict[Any, Any], solver: cp_model.CpSolver) -> Puzzle:
    return _hospital(nurses).with_givens({p: n for p, n in x if solver.value(x[p, n])})
