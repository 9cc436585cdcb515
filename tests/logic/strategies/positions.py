"""Positions for the pattern strategies: drawn by hand, or thinned out from a solution."""

import random
from functools import cache

import sudoku_models as sm
from sudoku_models.core.bits import bits_of, members
from sudoku_models.logic.registry import ladder
from sudoku_models.logic.running import instances
from sudoku_models.logic.state import State

PATTERNS = [
    "locked-candidates",
    "subsets",
    "fish",
    "single-digit-patterns",
    "wings",
    "simple-colouring",
    "remote-pair",
    "sue-de-coq",
    "als",
    "law-of-leftovers",
]
JIGSAW_6 = "AAABBB\nAACBBB\nACCCDD\nECCDDD\nEEEFFD\nEEFFFF"


def drawn(cells=None, spots=None, *, unique=False, **spec):
    """An empty grid but for some cells' digits, and some digits' spots in some houses.

    `cells` is like `{"r1c1": "12"}`, and `spots` like `{(5, "row 1"): "r1c2 r1c7"}`.
    """
    state = State(sm.Puzzle(**{"size": 9, "candidates": cells or {}, **spec}))
    board = state.board
    for (digit, name), kept in (spots or {}).items():
        house = next(house for house in board.houses if house.name == name)
        others = [board.grid.cells[cell] for cell in house.cells]
        state.remove(bits_of(board.number(c, digit) for c in others if str(c) not in kept.split()))
    state.unique = unique
    return state


def steps(state, *names):
    return list(instances(state, ladder(names)))


def results(state, *names):
    """Each step's result, as `r1c1=5` and `r1c1#5` with spaces between."""
    return [
        " ".join([*map(str, step.placements), *(each.removal for each in step.eliminations)])
        for step in steps(state, *names)
    ]


@cache
def a_solution(puzzle):
    return sm.solve(puzzle, first=True, workers=1).digits


def bits(state, solution):
    return bits_of(state.board.number(*each) for each in solution.items())


def thinned(puzzle, solution, seed):
    """A position with some of a solution's digits placed, and a few false candidates left."""
    chance = random.Random(seed)
    filled, kept = chance.uniform(0.1, 0.45), chance.uniform(0.3, 0.8)
    givens = {cell: digit for cell, digit in solution.items() if chance.random() < filled}
    state = State(puzzle.with_givens(givens))
    counters = state.board.counters
    singles = counters.at_most(state.counts, 1)
    false = state.alive & ~bits(state, solution)
    for candidate in chance.sample(list(members(false)), false.bit_count()):
        # Singles would crowd out the patterns, so a removal must not make one.
        after = counters.without(state.counts, 1 << candidate)
        if chance.random() > kept and not counters.at_most(after, 1) & ~singles:
            state.counts = after
    return state


def is_true_of(step, solution):
    return all(solution[cell] == digit for cell, digit in step.placements) and not any(
        solution[cell] == digit for cell, digit in step.eliminations
    )
