"""Which solver a question goes to, and what the result then says."""

import pickle

import numpy as np
import pytest

import sudoku_models as sm
from sudoku_models.backends import model_class
from sudoku_models.core.deadline import Deadline, OutOfTime
from sudoku_models.solving import query as querying
from sudoku_models.solving.options import settings_from
from sudoku_models.solving.query import Query, Undecided
from sudoku_models.solving.route import Solver, Turn, turns
from tests import samples as s


def test_the_default_route_names_what_finished():
    assert sm.solve(s.SMALL).solved_by == "logic"
    assert sm.solve("12../..../..../....").solved_by == "search"


@pytest.mark.parametrize(
    "option",
    [{"backend": "cpsat"}, {"encoding": "integer"}, {"logic": "basic"}, {"implied": False}],
    ids=str,
)
def test_naming_an_option_of_a_model_keeps_the_engine_out(option):
    assert sm.solve(s.INKALA, **option).solved_by == "cpsat"


def test_the_search_back_end_is_the_engine_alone(install):
    result = sm.solve(s.SMALL, backend="search")
    assert (result.status, result.solved_by, result.steps) == ("unique", "search", ())
    assert "by search" in str(result)


@pytest.mark.parametrize("puzzle", [s.SMALL, s.INKALA, "clueless", "11../..../..../...."])
def test_the_default_routes_steps_are_those_of_basic_logic(puzzle):
    expected = [step.text for step in sm.solve(puzzle, logic="basic").steps]
    assert [step.text for step in pickle.loads(pickle.dumps(sm.solve(puzzle))).steps] == expected


@pytest.mark.parametrize("sense", ["min", "max"])
def test_the_search_back_end_finds_cpsats_optimum(install, sense):
    soft = {"type": "cage", "cells": "r1c1 r2c3", "total": 3, "penalty": 0.5}
    costs = {"sense": sense, "weights": [[1.5, 0, 0, 0], [0, 0, -2, 0], [0] * 4, [0, 0, 0, 0.25]]}
    puzzle = sm.Puzzle(size=4, rules=[soft], objective=costs)
    result = sm.solve(puzzle, backend="search")
    assert (result.status, result.objective) == ("optimal", sm.solve(puzzle).objective)


def test_a_count_multiplies_interchangeable_digits_back_in(install):
    assert sm.count(sm.Puzzle(size=5, regions="none")).count == 161_280


@pytest.mark.parametrize(
    "options", [{"limit": 2.5}, {"limit": "2"}, {"seed": 1.5}, {"time_limit": "9"}, {"workers": 0}]
)
def test_an_option_of_the_wrong_kind_is_refused(options):
    with pytest.raises(sm.InputError, match=r"(must|should) be"):
        sm.count(s.SMALL, **options)


def test_none_is_the_default_and_numpy_numbers_are_numbers():
    assert sm.solve(s.INKALA, seed=None, backend=None).status == "unique"
    assert str(sm.count("12../..../..../....", limit=np.int64(3))) == "at least 3 solutions"


def test_a_frame_holds_the_solution():
    frame = sm.solve(s.SMALL).frame()
    assert frame.loc["r1"].tolist() == [1, 2, 4, 3]
    with pytest.raises(sm.InputError, match="no solution to put in a table"):
        sm.solve("11../..../..../....").frame()


def test_a_query_keeps_to_the_clues_and_to_what_it_is_asked(install):
    query, corner = Query(sm.load("12../..../..../....")), sm.Cell(4, 4)
    grids = query.solutions(99, {corner: [3, 4]})
    assert set(grids) == {grid for grid in query.solutions(99) if grid[corner] > 2}
    assert query.solution({sm.Cell(1, 1): [2]}) is None
    assert query.rival(grids[0]) not in (None, grids[0])
    ending_in_one = query.requiring(sm.Linear.equal([corner], 1)).solutions(99)
    assert {grid[corner] for grid in ending_in_one} == {1}


def test_a_query_never_takes_giving_up_for_an_answer(install):
    with pytest.raises(OutOfTime):
        Query(sm.load(s.INKALA), Deadline(0)).solution()
    with pytest.raises(Undecided):
        Query(sm.Puzzle()).solutions(10**6, budget=0.1)


def test_a_solver_that_denies_a_known_solution_is_caught(monkeypatch):
    monkeypatch.setattr(querying, "turns", lambda *_: [Turn(Solver.MODEL)] * 2)
    known = [dict(sm.load(s.SMALL_SOLUTION).givens)]

    def forgetful(self, found, wanted, run):
        return not (known and found(known.pop()))

    monkeypatch.setattr(model_class("cpsat", None), "search", forgetful)
    with pytest.raises(sm.SolverError, match="cpsat missed a solution"):
        sm.solve(s.SMALL, symmetry=False)


@pytest.mark.parametrize(
    ("options", "task", "solvers"),
    [
        ({"time_limit": 9}, "solve", "ENGINE ENGINE MODEL"),
        ({}, "optimise", "LOGIC MODEL"),
        ({"backend": "mip"}, "solve", "LOGIC MODEL"),
        ({"logic": "none"}, "count", "MODEL"),
        ({"backend": "search"}, "count", "ENGINE"),
    ],
)
def test_the_routes_of_the_manual(options, task, solvers):
    route = turns(settings_from(options), sm.load(s.SMALL).network(), task)
    assert [turn.solver.name for turn in route] == solvers.split()


@pytest.mark.mip
def test_a_stop_by_the_users_parameter_is_no_time_out():
    result = sm.solve("ward-roster", backend="mip", parameters={"mip_max_improving_sols": 1})
    assert (result.status, result.timed_out) == ("solved", True)
    assert "mip_max_improving_sols=1" in str(result) and "time limit" not in str(result)
