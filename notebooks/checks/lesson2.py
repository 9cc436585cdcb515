"""Sudoku as a MIP."""

import sudoku_models as sm

from .judging import EMPTY, mip_base, pairs, require, require_mip_rule


def exercise_1(add_sum):
    for cells, total in [(pairs("r1c2 r1c3 r2c3"), 7), (pairs("r2c2 r2c3 r3c3"), 8)]:
        remark = require_mip_rule(
            sm.rules.Cage(cells=cells, total=total, distinct=False),
            add_sum,
            cells,
            total,
            too_loose="The sum must equal the total. Did you add the constraint with prob += ...?",
            too_tight="A binary counts 1 whatever its digit, so weight it. Digits may repeat.",
        )
    return remark


def exercise_2(add_no_repeats):
    for cells in map(pairs, ["r2c2 r2c3 r3c3", "r1c1 r2c2 r3c3 r4c4"]):
        remark = require_mip_rule(
            sm.rules.Cage(cells=cells),
            add_no_repeats,
            cells,
            too_loose="You need a constraint for each digit. In PuLP, != adds nothing.",
            too_tight="A group that is smaller than a house need not hold every digit.",
        )
    return remark


def exercise_3(add_black_dot):
    return require_mip_rule(
        sm.rules.Ratio(cells="r2c2 r2c3"),
        add_black_dot,
        (2, 2),
        (2, 3),
        too_loose="What about a digit that has neither a half nor a double?",
        too_tight="Either cell may hold the double, and a 2 has two possible partners.",
    )


def exercise_4(count_by_cuts):
    for givens in [
        "12../34../..../....",
        "1.../..2./.3../...4",
        "12../..3./..../....",
        "12../..../..3./..4.",
    ]:
        _require_count(count_by_cuts, EMPTY.with_givens(givens))
    return "It counted all four test puzzles."


def _require_count(count_by_cuts, puzzle):
    got, expected = count_by_cuts(*mip_base(puzzle)), sm.count(puzzle).count
    require(
        got == expected,
        f"You count {got!r} for this puzzle, but it has {expected}. Cut off each solution as you "
        "find it, and do not count the last solve, which finds none.",
        puzzle,
    )
