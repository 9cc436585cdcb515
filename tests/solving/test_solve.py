import pickle
import subprocess
import sys

import pytest

import sudoku_models as sm
from sudoku_models.backends import model_class
from sudoku_models.core.deadline import Deadline
from tests import samples as s

LOGIC = pytest.mark.parametrize("logic", ["none", "basic"])


@LOGIC
def test_clueless(backend, logic):
    result = sm.solve("clueless", backend=backend, logic=logic)
    assert (result.status, result.solution, result.values) == ("unique", s.CLUELESS, {"total": 9})
    assert result.solved_by == ("logic" if logic == "basic" else backend)
    assert sm.solve("clueless-distinct", backend=backend, logic=logic).status == "none"


def test_clueless_starts_from_its_total():
    assert "126 / 14 = 9" in sm.solve("clueless").steps[0].text


@LOGIC
def test_irregular_regions_replace_the_boxes(backend, logic):
    assert sm.solve(s.IRREGULAR, backend=backend, logic=logic).solution == s.IRREGULAR_SOLUTION
    both = s.IRREGULAR.replace(
        regions="boxes", rules=[sm.rules.Regions(regions=s.IRREGULAR.grid.layout)]
    )
    assert sm.solve(both, backend=backend, logic=logic).status == "none"


def test_the_same_givens_under_boxes_have_706_solutions():
    assert sm.count(s.IRREGULAR.replace(regions="boxes")).count == 706


@pytest.mark.parametrize(
    ("keys", "expected"), [({}, 288), ({"regions": "none"}, 576), ({"rules": s.DIAGONALS}, 48)]
)
def test_counting_empty_grids(backend, keys, expected):
    outcome = sm.count(sm.Puzzle(size=4, **keys), backend=backend)
    assert (outcome.count, outcome.complete) == (expected, True)


@pytest.mark.parametrize("encoding", ["boolean", "integer"])
def test_counting_without_symmetry(encoding):
    assert sm.count(sm.Puzzle(size=4), encoding=encoding, logic="none").count == 288


@LOGIC
@pytest.mark.parametrize(("limit", "count", "complete"), [(5, 5, False), (25, 24, True)])
def test_a_count_stops_at_its_limit(backend, logic, limit, count, complete):
    outcome = sm.count("12../..../..../....", limit=limit, backend=backend, logic=logic)
    assert (outcome.count, outcome.complete, outcome.timed_out) == (count, complete, False)


def test_several_solutions_come_as_two_with_their_differences(backend):
    result = sm.solve("1.../..../..../....", backend=backend)
    assert result.status == "multiple"
    assert result.differences
    for cell in result.puzzle.grid.cells:
        assert (result.digits[cell] != result.other[cell]) == (cell in result.differences)


def test_first_claims_no_uniqueness(backend):
    result = sm.solve(s.INKALA, first=True, backend=backend)
    assert (result.status, result.solution, result.timed_out) == (
        "solved",
        s.INKALA_SOLUTION,
        False,
    )


@LOGIC
def test_clashing_givens_have_no_solution(backend, logic):
    result = sm.solve("11../..../..../....", backend=backend, logic=logic)
    assert (result.status, result.solution) == ("none", None)
    assert "r1c1" in result.reason
    assert "r1c2" in result.reason


def test_an_entry_counts_and_is_blamed():
    solved = sm.solve(s.SMALL)
    played = sm.load(s.SMALL).replace(entries={"r1c2": 4})
    result, counted = sm.solve(played), sm.count(played)
    assert (result.status, result.solution, counted.count) == ("none", None, 0)
    assert "the fault is entry r1c2=4" in result.reason
    assert counted.reason == result.reason
    assert solved.solution == s.SMALL_SOLUTION


def test_cages_together_give_an_outie_in_one_step():
    cages = {"r1c1 r1c2": 7, "r2c1 r2c2": 7, "r1c3 r2c3 r1c4": 11}
    rules = [sm.rules.Cage(cells=cells, total=total) for cells, total in cages.items()]
    steps = sm.solve(sm.Puzzle(size=6, rules=rules)).steps
    step = next(step for step in steps if step.placements)
    assert (step.technique, step.to_json()["placements"]) == ("innies-outies", ["r1c4=4"])
    assert "21" in step.text


@LOGIC
def test_a_cage_beside_a_given_in_its_house(backend, logic):
    puzzle = sm.Puzzle(
        size=4, givens={"r1c1": 1}, rules=[sm.rules.Cage(cells="r1c3 r1c4", total=5)]
    )
    assert sm.count(puzzle, backend=backend, logic=logic).count == 24


def test_royle_falls_to_singles():
    result = sm.solve(s.ROYLE)
    assert result.solved_by == "logic"
    singles = {"full-house", "last-digit", "hidden-single", "naked-single"}
    assert {step.technique for step in result.steps} <= singles


def test_norvigs_impossible_grid_needs_no_solver():
    result = sm.solve(s.NORVIG_IMPOSSIBLE, logic="basic")
    assert (result.status, result.solved_by) == ("none", "logic")
    assert sm.solve(s.NORVIG_IMPOSSIBLE).reason == result.reason


def test_logic_imports_no_solver():
    script = (
        "import sys, sudoku_models.cli, sudoku_models as sm; assert sm.solve('clueless').solution;"
        "heavy = {'ortools', 'pulp', 'highspy', 'networkx', 'pandas', 'numpy', 'matplotlib'};"
        "print(sorted(heavy & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


@LOGIC
def test_no_time_is_no_verdict(backend, logic):
    result = sm.solve(s.INKALA, backend=backend, logic=logic, time_limit=0)
    assert (result.status, result.solution, result.timed_out) == ("timeout", None, True)
    outcome = sm.count(s.INKALA, backend=backend, logic=logic, time_limit=0)
    assert (outcome.complete, outcome.timed_out) == (False, True)
    with pytest.raises(TimeoutError):
        sm.solutions(s.INKALA, backend=backend, logic=logic, time_limit=0)


def test_time_running_out_before_the_proof_gives_solved(backend, monkeypatch):
    encoder = model_class(backend, None)

    def first_only(self, found, wanted, run):
        searching(self, lambda grid: found(grid) and False, wanted, run)
        return False

    searching = encoder.search
    monkeypatch.setattr(encoder, "search", first_only)
    result = sm.solve(s.SMALL, backend=backend, logic="none")
    assert (result.status, result.solution, result.timed_out) == ("solved", s.SMALL_SOLUTION, True)
    assert "uniqueness unknown" in str(result)


def test_a_solvers_wrong_grid_is_an_error(backend, monkeypatch):
    puzzle = sm.Puzzle(size=4, rules=s.DIAGONALS)
    wrong = dict(puzzle.with_givens("1234/3412/2143/4321").givens)
    monkeypatch.setattr(model_class(backend, None), "search", lambda _, found, *__: found(wrong))
    with pytest.raises(sm.SolverError, match="diagonal"):
        sm.solve(puzzle, backend=backend, logic="none")


def test_a_rule_whose_primitives_are_too_weak_is_caught():
    class Careless(sm.Rule):
        def constraints(self, grid):
            return []

        def holds(self, digits):
            return digits["r1c2"] == 3

    with pytest.raises(sm.SolverError, match="logic returned"):
        sm.solve(sm.load(s.SMALL).replace(rules=[Careless()]), logic="basic")
    with pytest.raises(sm.SolverError, match="search returned"):
        sm.solve(sm.load(s.SMALL).replace(rules=[Careless()]), backend="search")
    with pytest.raises(sm.SolverError, match="which breaks rule"):
        sm.solve(sm.load(s.SMALL).replace(rules=[Careless()]))


def test_a_result_can_be_pickled_with_its_steps():
    result = sm.solve("clueless")
    copy = pickle.loads(pickle.dumps(result))
    assert copy.solution == s.CLUELESS
    assert [step.text for step in copy.steps] == [step.text for step in result.steps]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"backend": "cp-sat"}, "did you mean 'cpsat'"),
        ({"encoding": "big-m"}, "needs the mip back end"),
        ({"logic": "ful"}, "did you mean 'full'"),
        ({"timelimit": 1}, "did you mean 'time_limit'"),
        ({"time_limit": -1}, "time limit must be"),
        ({"time_limit": float("nan")}, "time limit must be"),
        ({"implied": "perhaps"}, "implied: should be a valid boolean"),
        ({"workers": 0}, "workers: should be greater than 0"),
    ],
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(sm.InputError, match=message):
        sm.solve(s.SMALL, **options)


def test_a_stage_never_outlasts_its_job():
    assert Deadline(0).within(100).passed
    assert not Deadline().within(100).passed


@pytest.mark.parametrize("encoding", ["boolean", "integer"])
@pytest.mark.parametrize("workers", [2, 4, 8])
def test_the_portfolio_for_hard_puzzles_gives_the_same_verdicts(monkeypatch, encoding, workers):
    monkeypatch.setattr("sudoku_models.backends.cpsat.search._SECONDS_ALONE", 0)
    puzzles = ["clueless", "clueless-distinct", "12../..../..../...."]
    results = [sm.solve(p, logic="none", encoding=encoding, workers=workers) for p in puzzles]
    assert [result.status for result in results] == ["unique", "none", "multiple"]


@LOGIC
def test_a_sum_may_count_a_cell_twice(backend, logic):
    twice = sm.rules.LinearRule(cells="r1c1 r1c1 r1c2", total=4)
    puzzle = sm.Puzzle(size=4, givens="..../34../..../....", rules=[twice])
    found = sm.solutions(puzzle, backend=backend, logic=logic)
    assert [str(grid)[:2] for grid in found] == ["12"] * 12


def test_no_step_removes_a_true_digit_of_the_irregular_puzzle():
    truth = s.IRREGULAR.with_givens(s.IRREGULAR_SOLUTION).givens
    steps = [step.to_json() for step in sm.solve(s.IRREGULAR, logic="full").steps]
    placed = {each for step in steps for each in step["placements"]}
    removed = {each for step in steps for each in step["eliminations"]}
    assert placed
    assert placed <= {f"{cell}={digit}" for cell, digit in truth.items()}
    assert not removed & {f"{cell}#{digit}" for cell, digit in truth.items()}


def test_a_back_end_that_repeats_a_grid_in_another_layer_still_proves_it_unique(monkeypatch):
    class Repeating(model_class("cpsat", "integer")):
        def search(self, found, wanted, run):
            [spare] = list(self.task.network.layers["spare"].values())[:1]

            def twice(grid):
                return found(grid) and found(grid | {spare: 1 - grid[spare]})

            return super().search(twice, None, run)

    monkeypatch.setattr("sudoku_models.solving.query.model_class", lambda *_: Repeating)
    layers = {"spare": {"digits": [0, 1], "counts": False}}
    puzzle = sm.Puzzle(size=4, givens=s.SMALL, layers=layers)
    assert sm.solve(puzzle, backend="cpsat", logic="none").status == "unique"
    assert sm.count(puzzle, backend="cpsat", logic="none").count == 1


def test_a_result_says_what_its_objective_is_made_of_and_what_it_breaks():
    soft = {
        "type": "workload",
        "name": "few ones",
        "cells": "r1c1-r1c4 r2c1-r2c4",
        "digits": [1],
        "high": 0,
    }
    weights = [[1, 0, 0, 0], *[[0] * 4] * 3]
    puzzle = sm.Puzzle(size=4, rules=[soft | {"penalty_each": 5}], objective={"weights": weights})
    result = sm.solve(puzzle)
    assert (result.objective, result.to_json()["breakdown"]) == (11, {"weights": 1, "few ones": 10})
    assert "Few ones is broken, at a cost of 10" in str(result)


def test_time_running_out_among_a_solutions_images_omits_none_in_silence():
    with pytest.raises(TimeoutError):
        sm.solutions(sm.Puzzle(size=[2, 12], regions="none", lines="rows"), time_limit=0.2)
