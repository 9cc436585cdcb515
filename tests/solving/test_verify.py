"""CP-SAT confirms a step of every registered strategy, and refuses false ones."""

import random
from dataclasses import replace
from functools import cache
from itertools import islice

import pytest

import sudoku_models as sm
from sudoku_models.core.bits import bits_of, members
from sudoku_models.logic.registry import ladder
from sudoku_models.logic.running import instances
from sudoku_models.logic.state import State
from sudoku_models.logic.step import Candidate
from sudoku_models.solving.proof import Proof
from sudoku_models.solving.verify import holds, verify
from tests.logic.strategies.positions import thinned
from tests.logic.strategies.test_soundness_of_patterns import minimal, variant
from tests.samples import INKALA, INKALA_SOLUTION, IRREGULAR, SMALL


def whittled(puzzle, seed):
    """The positions of a unique puzzle as false candidates fall at random, and singles follow."""
    state, chance = State(puzzle), random.Random(seed)
    Proof(state)()
    while false := list(members(state.alive & ~state.solution)):
        yield state
        state.remove(bits_of(chance.sample(false, min(4, len(false)))))
        yield state
        state.run_singles()


def positions():
    """Irregular grids and grids with several solutions come first, so most examples are theirs."""
    yield from (State(sm.load(name)) for name in ("clueless", "killer", "thermometer"))
    yield from islice(whittled(sm.load("chaos-construction"), 0), 2)
    yield State(sm.load("chaos-construction").replace(known={"region.r1c1=r1c2": 0}))
    for name in ("killer", "arrow", "renban", "german-whispers", "palindrome", "little-killer"):
        yield from islice(whittled(sm.load(name), 0), 0, 60, 4)
    yield from (thinned(*variant("jigsaw"), seed) for seed in range(60))
    classic = sm.load(INKALA_SOLUTION)
    yield from islice(whittled(sm.load(INKALA), 0), 1)
    for seed in (269, 320, 41, *range(300)):  # the first three hold the rarest patterns
        yield thinned(classic, classic.givens, seed)
        yield from whittled(minimal(classic, classic.givens, random.Random(seed)), seed)


@cache
def examples():
    found, wanted = {}, ladder()
    for state in positions():
        for each in wanted:
            if step := next(instances(state, [each]), None):
                found[each.name] = step
        if not (wanted := [each for each in wanted if each.name not in found]):
            break
    return found


def test_cp_sat_confirms_a_step_of_every_strategy():
    assert sorted(examples()) == sorted(each.name for each in ladder())
    assert [step for step in examples().values() if not holds(step)] == []


@pytest.mark.parametrize(
    "puzzle",
    [IRREGULAR, "clueless", "clueless-distinct", "12../..../..../....", "11../..../..../...."],
)
def test_whole_explanations_are_confirmed(puzzle):
    explanation = sm.explain(puzzle, verify=True)
    assert explanation.steps
    assert explanation.verified


def test_false_steps_are_refused():
    step = sm.explain(SMALL).steps[0]
    [(cell, digit)] = step.placements
    assert not holds(replace(step, placements=(Candidate(cell, digit % 4 + 1),)))
    assert not holds(replace(step, placements=(), eliminations=step.placements))
    assert not holds(replace(step, technique="contradiction"))
    total = sm.explain("clueless").steps[0]
    literals = State(total.position.puzzle).literals
    with pytest.raises(sm.SolverError, match="step 1 rules out"):
        verify([replace(total, removes=literals.bits(literals.unknowns[0], [9]))])


def test_a_guess_is_refused_where_there_are_several_solutions():
    step = sm.explain("12../..../..../....").steps[0]
    assert not holds(replace(step, placements=(Candidate(sm.Cell(1, 3), 3),)))
