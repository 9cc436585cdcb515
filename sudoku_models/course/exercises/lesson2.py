"""Sudoku as a MIP."""

from itertools import count
from typing import Any

from ...core.puzzle import Puzzle
from ...rules import Cage, Ratio
from ...solving.query import Query
from .judging import Answer, pairs, require
from .models import Hints, Instance, mip_base, names_in, require_mip_rule

_MOST_SOLVES = 100


def exercise_1(add_sum: Answer) -> str:
    sums = [
        (4, "r1c2 r1c3 r2c3", 7),
        (4, "r2c2 r2c3 r3c3", 8),
        (6, "r2c3 r3c4", 10),
        (6, "r2c3 r3c3 r3c4 r4c4 r5c4", 24),
        (9, "r5c5", 7),
        (9, "r3c3 r3c4 r4c4", 21),
    ]
    instances = [
        Instance(n, Cage(cells=cells, total=total, distinct=False), [pairs(cells), total])
        for n, cells, total in sums
    ]
    hints = Hints(
        "The sum must equal the total. Did you add the constraint with prob += ...?",
        "A binary counts 1 whatever its digit, so weight each of the digits. They may repeat.",
    )
    return require_mip_rule(add_sum, instances, hints)


def exercise_2(add_no_repeats: Answer) -> str:
    groups = [
        (4, "r2c2 r2c3 r3c3"),
        (4, "r1c1 r2c2 r3c3 r4c4"),
        (6, "r1c1 r3c4 r5c2"),
        (9, "r3c3 r4c4"),
    ]
    instances = [Instance(n, Cage(cells=cells), [pairs(cells)]) for n, cells in groups]
    hints = Hints(
        "You need a constraint for each of the digits. In PuLP, != adds nothing.",
        "A group that is smaller than a house need not hold every digit.",
    )
    return require_mip_rule(add_no_repeats, instances, hints)


def exercise_3(add_black_dot: Answer) -> str:
    dots = [(4, "r2c2 r2c3"), (6, "r4c1 r3c1"), (9, "r3c3 r3c4")]
    instances = [Instance(n, Ratio(cells=cells), pairs(cells)) for n, cells in dots]
    hints = Hints(
        "Cover each of the digits, even one with neither a half nor a double. And a variable of "
        "your own can be a fraction unless it is declared binary.",
        "Either cell may hold the double, so a digit can have two partners.",
    )
    remark = require_mip_rule(add_black_dot, instances, hints)
    prob, x = mip_base(Puzzle(size=4))
    add_black_dot(prob, x, [1, 2, 3, 4], (2, 2), (2, 3))
    added = names_in(prob.constraints()) - {variable.name for variable in x.values()}
    require(not added, "The model is right, but it has a new variable. State it with none.")
    return remark


def exercise_4(count_by_cuts: Answer) -> str:
    grids = [
        "12../34../..../....",
        "1.../..2./.3../...4",
        "12../..3./..../....",
        "12../..../..3./..4.",
        "12../...3/..../....",
        "12../..34/..../....",
        "123456/456123/231564/564231/....../......",
    ]
    for givens in grids:
        puzzle = Puzzle(size=givens.index("/"), givens=givens)
        expected = len(Query(puzzle).solutions(_MOST_SOLVES))
        prob, x = mip_base(puzzle)
        _limit_solves(prob)
        got = count_by_cuts(prob, x)
        require(
            got == expected,
            f"You count {got!r} for this puzzle, but it has {expected}. Cut off each solution as "
            "you find it, and do not count the last solve, which finds none.",
            puzzle,
        )
    return f"It counted all {len(grids)} test puzzles."


def _limit_solves(prob: Any) -> None:
    """Without its cut, a student's loop would never end."""
    solve, solves = prob.solve, count(1)

    def limited(*arguments: Any, **keys: Any) -> Any:
        require(
            next(solves) <= _MOST_SOLVES,
            f"It is still going after {_MOST_SOLVES} solves. Is each solution cut off?",
        )
        return solve(*arguments, **keys)

    prob.solve = limited
