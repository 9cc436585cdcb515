"""Seeded positions: no pattern loses a solution, and each follows from its premises alone."""

import random
from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import islice

import pytest

import sudoku_models as sm
from sudoku_models.core.bits import bits_of, members
from sudoku_models.core.deadline import NEVER, Deadline, OutOfTime
from sudoku_models.logic.registry import ladder
from sudoku_models.logic.state import State
from sudoku_models.solving.query import Query
from tests.logic.strategies.positions import PATTERNS, a_solution, bits, is_true_of, thinned
from tests.oracle import fillings

JIGSAW_9 = """
AAABBBBCC
AAABBBCCC
AADBBECCC
ADDDEEECF
DDDEEEFFF
DGDEEFFFF
GGGHHHIIF
GGGHHHIII
GGHHHIIII
"""
CAGES = [
    {"type": "cage", "cells": ["r2c3", "r2c4", "r3c4"], "total": 10},
    {"type": "cage", "cells": ["r4c2", "r5c2", "r5c3"], "total": 11},
]
OUR_OWN = {"jigsaw": {"size": 9, "regions": JIGSAW_9}, "cages": {"size": 6, "rules": CAGES}}
BASIC = {each.name for each in ladder(["locked-candidates", "subsets"])}


@cache
def variant(name):
    """An empty grid under some rules, with one of its solutions."""
    puzzle = sm.Puzzle(**OUR_OWN[name]) if name in OUR_OWN else sm.load(name)
    return puzzle.with_givens({}), a_solution(puzzle)


def first_steps(state, most=12):
    return [step for each in ladder(PATTERNS) for step in islice(each.find(state), most)]


@pytest.mark.parametrize(
    "name",
    [
        "classic",
        "jigsaw",
        "killer",
        "anti-knight",
        "non-consecutive",
        "windoku",
        "oblong",
        "samurai",
    ],
)
def test_no_step_contradicts_the_solution(name):
    puzzle, solution = variant(name)
    techniques = set()
    for seed in range({"samurai": 2, "oblong": 30}.get(name, 12)):
        state = thinned(puzzle, solution, seed)
        before, found = state.counts, first_steps(state)
        assert state.counts == before
        for step in found:
            assert step.placements or step.eliminations, step
            assert is_true_of(step, solution), step
        outcomes = [
            (s.technique, s.placements, s.eliminations) for s in found if s.technique not in BASIC
        ]
        assert len(set(outcomes)) == len(outcomes)
        techniques |= {step.technique for step in found}
    assert len(techniques) >= 10


@pytest.mark.parametrize("name", ["irregular-6x6", "oblong", "cages"])
def test_no_step_loses_one_of_several_solutions(name):
    puzzle, solution = variant(name)
    checked = 0
    for seed in range(25):
        state = thinned(puzzle, solution, seed)
        grids = islice(fillings(puzzle.grid, state.position().candidates), 40)
        solutions = [grid for grid in grids if not puzzle.broken_by(grid)]
        for step in first_steps(state, 4) if len(solutions) > 1 else ():
            assert all(is_true_of(step, each) for each in solutions), step
            checked += 1
    assert checked > 20


@cache
def examples(name):
    """A few steps of each technique, from many positions."""
    puzzle, solution = variant(name)
    found = defaultdict(list)
    for seed in range(150):
        wanted = [each for each in ladder(PATTERNS) if len(found[each.name]) < 2]
        state = thinned(puzzle, solution, seed)
        for each in wanted:
            found[each.name] += [(state, step) for step in islice(each.find(state), 1)]
    return found


def can_be_denied(state, step):
    """Whether some grid that has the step's premises, and nothing more, breaks its result."""
    board = state.board
    built = sm.build(state.puzzle.with_givens({}), "cpsat")
    for number in members(step.premises & ~state.alive):
        built.model.add(built.holds(*board.candidate(number)) == state.placed >> number & 1)
    lost = [built.holds(*each) for each in step.eliminations]
    built.model.add(sum(lost) + sum(1 - built.holds(*each) for each in step.placements) >= 1)
    return built.solve(first=True, workers=1).status != "none"


@pytest.mark.parametrize("technique", [each.name for each in ladder(PATTERNS)])
def test_a_step_follows_from_its_premises_alone(technique):
    found = examples("jigsaw")[technique][:1] + examples("classic")[technique][:1]
    assert found
    for state, step in found:
        assert not can_be_denied(state, step), step


def test_the_check_of_premises_can_fail():
    state, step = examples("classic")["xy-wing"][0]
    assert can_be_denied(state, replace(step, premises=0))


def minimal(puzzle, solution, chance):
    """The solution with every digit taken out that can be, while it stays the only one."""
    givens = dict(solution)
    for cell in chance.sample(list(givens), len(givens)):
        fewer = {other: digit for other, digit in givens.items() if other != cell}
        if len(Query(puzzle.with_givens(fewer), NEVER).solutions(2)) == 1:
            givens = fewer
    return puzzle.with_givens(givens)


@pytest.mark.parametrize("name", ["classic", "jigsaw"])
def test_no_uniqueness_step_contradicts_the_only_solution(name):
    puzzle, solution = variant(name)
    chance, techniques = random.Random(0), set()
    for _ in range(12):
        state = State(minimal(puzzle, solution, chance))
        state.unique = True
        while false := state.alive & ~bits(state, solution):
            for step in (step for each in ladder(["uniqueness"]) for step in each.find(state)):
                assert is_true_of(step, solution), step
                techniques.add(step.technique)
            state.remove(bits_of(chance.sample(list(members(false)), min(6, false.bit_count()))))
    assert len(techniques) >= 5


@pytest.mark.parametrize("technique", ["fish", "wings", "sue-de-coq", "als", "uniqueness"])
def test_the_time_limit_holds_inside_a_strategy(technique):
    state = thinned(*variant("classic"), seed=0)
    state.deadline, state.unique = Deadline(0), True
    with pytest.raises(OutOfTime):
        for each in ladder([technique]):
            list(each.find(state))
