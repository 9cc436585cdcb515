"""Propagation as people do it."""

from functools import partial
from itertools import permutations

from ...core.puzzle import Puzzle
from ...solving.query import Query
from .judging import Answer, call_on_copies, require, require_set
from .models import cp_base
from .positions import (
    CLASSIC,
    LAYOUTS,
    drawn,
    fixed_point,
    houses_of,
    locked,
    places,
    start_of,
    stuck,
)

_ON_EACH_LAYOUT = "in positions of 9×9, 6×6 and irregular puzzles"


def exercise_1(hidden_singles: Answer) -> str:
    for puzzle, candidates in stuck(LAYOUTS, 4):
        for name, cells in puzzle.grid.groups:
            spots = places(candidates, set(cells))
            alone = [(min(spots[digit]), digit) for digit in spots if len(spots[digit]) == 1]
            require_set(
                call_on_copies(hidden_singles, candidates, set(cells)),
                {(cell, digit) for cell, digit in alone if len(candidates[cell]) > 1},
                f"In {name}",
                partial(drawn, puzzle, candidates),
                "Has that digit just one place, and is that cell still open?",
                "Count the places of each digit in the house.",
            )
    return f"It was right in every house, {_ON_EACH_LAYOUT}."


def exercise_2(locked_candidates: Answer) -> str:
    for puzzle, candidates in stuck(LAYOUTS, 2):
        houses = {name: set(cells) for name, cells in puzzle.grid.groups}
        for (first, a), (second, b) in permutations(houses.items(), 2):
            if len(a & b) > 1:
                require_set(
                    call_on_copies(locked_candidates, candidates, a, b),
                    locked(candidates, a, b),
                    f"With a = {first} and b = {second}",
                    partial(drawn, puzzle, candidates),
                    "Remove only live candidates, from cells of b that are not in a.",
                    "Where can that digit go in a? One place in the overlap is enough.",
                )
    return f"It was right for every region and line that overlap, {_ON_EACH_LAYOUT}."


def exercise_3(failing_digits: Answer) -> str:
    houses = houses_of(CLASSIC)
    for puzzle, candidates in stuck([CLASSIC], 3):
        for cell, digits in candidates.items():
            supposed = {digit: candidates | {cell: {digit}} for digit in digits}
            require_set(
                call_on_copies(failing_digits, candidates, cell),
                {d for d in digits if not fixed_point(supposed[d], houses)},
                f"In {cell}",
                partial(drawn, puzzle, candidates, cell),
                "Try only its candidates, each afresh. That one leads to no contradiction.",
                "Suppose it, and propagate returns None.",
            )
    return "It was right in every cell of three positions."


def exercise_4(true_candidates: Answer) -> str:
    tests = {
        "12../..../.1../...3": 1,
        "12../..3./..../..4.": 5,
        "12../...3/..../...4": 5,
        "123456/456123/2.1.../....../.1..../....6.": 5,
    }
    for givens, every in tests.items():
        puzzle = Puzzle(size=givens.index("/"), givens=givens)
        query, digits = Query(puzzle), puzzle.grid.digits
        for cell in puzzle.grid.cells[::every]:
            model, x = cp_base(puzzle)
            before = str(model.proto)
            got = true_candidates(model, x, cell, list(digits))
            require(str(model.proto) == before, "You changed the model. Add to model.clone().")
            require_set(
                got,
                {digit for digit in digits if query.solution({cell: [digit]})},
                f"In {cell}",
                partial(drawn, puzzle, start_of(puzzle), cell),
                "No solution has that digit there. Did you read the solver's status?",
                "Some solution has that digit there. One solve shows only one solution.",
            )
    return "It was right on 4×4 and 6×6 puzzles, and on one with no solution."
