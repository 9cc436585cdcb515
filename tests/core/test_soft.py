"""Rules that are charged by the unit, and what a result says of soft rules."""

import pytest

import sudoku_models as sm
from sudoku_models.core.errors import InputError
from tests.oracle import fillings

ROSTER = {
    "size": [2, 4],
    "lines": "columns",
    "regions": "none",
    "worths": [1, 2, 4],
    "labels": {"digits": ["Ana", "Ben", "Cy"], "rows": ["Day", "Night"]},
    "objective": {"costs": {"Day": [1, 5, 9], "Night": [2, 3, 11]}},
}
WITH_A_UNIT = [
    {"type": "workload", "cells": "Night", "low": 2, "high": 3},
    {"type": "workload", "window": 3, "high": 1},
    {"type": "demand", "cells": "Day, Night", "low": [7, 5, 3, 6], "high": 7},
    {"type": "rest", "cells": "Day, Night", "after": "Night"},
    {"type": "leave", "away": [["Ana", "Day, r1c1"], ["Ben", "Night"], ["Ana", "r1c2"]]},
    {"type": "count", "cells": "Day", "digits": ["Cy"], "total": 3},
    {"type": "linear", "cells": "Day", "weights": [3, -1, 2, 1], "low": 18},
    {"type": "formula", "each": "neighbours", "require": "a + b > 3"},
]


@pytest.mark.parametrize("rule", WITH_A_UNIT, ids=lambda rule: rule["type"])
@pytest.mark.parametrize("price", [0.5, 3])
def test_the_optimum_by_the_unit_is_that_of_brute_force(rule, price, backend):
    puzzle = sm.Puzzle(**ROSTER, rules=[{**rule, "penalty_each": price}])
    grids = list(fillings(puzzle.grid, {}))
    result = sm.solve(puzzle, backend=backend)
    assert (result.status, result.objective) == ("optimal", min(map(puzzle.score, grids)))
    assert sm.load(sm.dump(puzzle)) == puzzle


@pytest.mark.parametrize("options", [{}, {"backend": "cpsat", "logic": "none"}])
def test_counting_ignores_soft_rules(options):
    puzzle = sm.Puzzle(**ROSTER, rules=[{**rule, "penalty_each": 1} for rule in WITH_A_UNIT])
    assert sm.count(puzzle, time_limit=20, **options).count == 6**4


def test_a_result_says_which_rules_it_breaks_and_where():
    nights = {"type": "workload", "name": "nights", "cells": "Night", "low": 1, "high": 2}
    apart = {"type": "non-consecutive", "penalty": 7}
    puzzle = sm.Puzzle(**ROSTER, rules=[{**nights, "penalty_each": 10}, apart])
    digits = puzzle.with_givens([[3, 3, 3, 2], [1, 1, 1, 1]]).givens
    assert puzzle.breakdown(digits) == {"costs": 40, "nights": 40, "non-consecutive": 7}
    assert puzzle.score(digits) == 87
    first, second = puzzle.breaches(digits)
    assert first.where == (
        "Ana appears 4 times, 2 too many",
        "Ben appears 0 times, 1 too few",
        "Cy appears 0 times, 1 too few",
    )
    assert len(second.where) == 2


def test_a_maximum_subtracts_what_is_paid():
    rule = {"type": "count", "name": "ones", "cells": "r1c1-r1c4", "digits": [1], "total": 3}
    puzzle = sm.Puzzle(size=4, rules=[{**rule, "penalty_each": 2}], objective={"sense": "max"})
    assert puzzle.breakdown(sm.solve(puzzle).digits) == {"ones": -4}


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ({"type": "thermometer", "cells": "r1c1-r1c3"}, "has no unit"),
        ({"type": "or", "rules": [{"type": "anti-king"}]}, "has no unit"),
        ({**WITH_A_UNIT[1], "penalty": 2}, "either penalty or penalty_each"),
    ],
)
def test_penalty_each_needs_a_unit(rule, message):
    with pytest.raises(InputError, match=message):
        sm.Puzzle(size=4, rules=[{**rule, "penalty_each": 1}])


@pytest.mark.parametrize("key", ["equal-sums", "balance"])
def test_a_sum_with_too_many_values_is_refused_before_any_search(key):
    halves = "/".join(["A" * 7 + "B" * 9] * 16)
    keys = {
        "equal-sums": {"rules": [{"type": key, "regions": halves, "distinct": False}]},
        "balance": {"objective": {key: halves}},
    }
    with pytest.raises(InputError, match="past the limit of 100,000"):
        sm.solve(sm.Puzzle(size=16, worths=range(40, 1000, 60), **keys[key]))


def test_a_score_takes_a_full_grid_in_any_form():
    puzzle = sm.Puzzle(size=4, objective={"nearest": "1234/3412/2143/4322"})
    best = sm.solve(puzzle)
    assert puzzle.score(best.solution) == puzzle.score(best.digits.rows()) == 1
    with pytest.raises(InputError, match="full grid"):
        puzzle.score("1" + "." * 15)
