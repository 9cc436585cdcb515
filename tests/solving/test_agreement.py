"""Logic, both back ends and brute force agree on random specs."""

import pytest
from hypothesis import given, settings

import sudoku_models as sm
from sudoku_models.logic.step import CONTRADICTION
from tests.oracle import brute_force
from tests.random_specs import specs


@pytest.mark.parametrize("logic", ["none", "basic"])
def test_the_whole_solution_set(backend, logic):
    @given(specs())
    @settings(max_examples=120 if backend == "cpsat" else 25)
    def agrees(puzzle):
        found = sm.solutions(puzzle, backend=backend, logic=logic)
        assert sorted(map(str, found)) == sorted(brute_force(puzzle))

    agrees()


@given(specs())
@settings(max_examples=250)
def test_the_verdict_is_right_and_no_step_contradicts_a_solution(puzzle):
    expected = brute_force(puzzle)
    result = sm.solve(puzzle)
    assert result.status == ["none", "unique", "multiple"][min(len(expected), 2)]
    assert sm.count(puzzle).count == len(expected)
    for digits in (puzzle.with_givens(solution).givens for solution in expected):
        for step in result.steps:
            assert step.technique != CONTRADICTION
            assert all(digits[cell] == digit for cell, digit in step.placements)
            assert all(digits[cell] != digit for cell, digit in step.eliminations)


@given(specs())
@settings(max_examples=60)
def test_a_spec_reads_back_as_itself(puzzle):
    assert sm.load(sm.dump(puzzle)) == puzzle
