"""Solvers' own parameters, logs and traces, and their time limits."""

import threading
from contextlib import suppress
from importlib.util import find_spec
from itertools import pairwise
from random import Random

import pytest

import sudoku_models as sm
from sudoku_models.backends import Run
from sudoku_models.backends.interface import cpu_time
from sudoku_models.backends.interruptible import (
    interruptible,
    still_running,
    wait_for_the_abandoned,
)
from sudoku_models.core.deadline import Deadline, OutOfTime
from sudoku_models.solving.build import encoded
from tests.backends.methods import needs_minizinc
from tests.samples import INKALA, SMALL

CPSAT, HIGHS = {"backend": "cpsat"}, {"backend": "mip"}
SCIP, GECODE = {"backend": "mip", "solver": "scip"}, {"backend": "minizinc"}
needs_scip = pytest.mark.skipif(not find_spec("pyscipopt"), reason="no SCIP")
BARE = {"logic": "none", "workers": 1}
pytestmark = pytest.mark.mip


def with_costs(size):
    random, blank = Random(1), sm.Puzzle(size=size)
    costs = {cell: [random.randint(1, 99) / 2 for _ in range(size)] for cell in blank.grid.cells}
    return blank.replace(objective={"sense": "max", "costs": costs})


@pytest.mark.parametrize(
    ("method", "parameters", "message"),
    [
        (CPSAT, {"linearisation_level": 2}, "did you mean 'linearization_level'"),
        (CPSAT, {"linearization_level": "high"}, "takes a whole number"),
        (CPSAT, {"linearization_level": 2**40}, "cannot be"),
        (CPSAT, {"search_branching": "fixd_search"}, "did you mean 'fixed_search'"),
        (CPSAT, {"clear_name": 1}, "unknown parameter"),
        (HIGHS, {"presolv": "off"}, "did you mean 'presolve'"),
        (HIGHS, {"presolve": "maybe"}, "cannot be 'maybe'"),
        (HIGHS, {"objective_bound": -1}, "would change the puzzle's answer"),
        pytest.param(SCIP, {"limits/nodez": 1}, "did you mean 'limits/nodes'", marks=needs_scip),
        pytest.param(GECODE, {"restart": "lubi"}, "did you mean 'luby'", marks=needs_minizinc),
    ],
)
def test_a_wrong_parameter_is_refused_even_where_logic_would_do(method, parameters, message):
    with pytest.raises(sm.InputError, match=message):
        sm.solve(SMALL, **method, parameters=parameters)


@pytest.mark.parametrize(
    ("method", "parameters", "sign"),
    [
        (CPSAT, {"search_branching": "fixed_search"}, "search_branching: FIXED_SEARCH"),
        (HIGHS, {"presolve": "off"}, "Presolve is switched off"),
        pytest.param(SCIP, {"presolving/maxrounds": "0"}, "presolving (0 rounds", marks=needs_scip),
        pytest.param(GECODE, {"restart": "luby"}, "-restart luby", marks=needs_minizinc),
    ],
)
def test_a_parameter_reaches_the_solver_and_shows_in_its_log(method, parameters, sign, capfd):
    lines = []
    result = sm.solve(SMALL, **method, **BARE, parameters=parameters, log=lines.append)
    assert result.status == "unique" and any(sign in line for line in lines)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    "parameters",
    [
        {"num_workers": 2},
        {"num_search_workers": 2},
        {"enumerate_all_solutions": False},
        {"cp_model_presolve": True, "keep_all_feasible_solutions_in_presolve": False},
        {"stop_after_first_solution": True},
    ],
)
def test_no_parameter_makes_cp_sat_miss_a_solution(parameters):
    counted = sm.count("12../34../..../....", **CPSAT, **BARE, parameters=parameters)
    assert (counted.count, counted.complete) == (12, True)


@pytest.mark.parametrize(
    ("method", "parameters"),
    [
        (CPSAT, {"relative_gap_limit": 0.5}),
        (HIGHS, {"mip_rel_gap": 0.5}),
        (HIGHS, {"mip_max_improving_sols": 1}),
        pytest.param(SCIP, {"limits/gap": 0.5}, marks=needs_scip),
    ],
)
def test_stopping_at_a_gap_is_no_proof(method, parameters):
    result = sm.solve(with_costs(6), **method, **BARE, parameters=parameters, time_limit=60)
    assert result.status == "solved" and result.objective < result.bound


def test_tuned_cp_sat_sees_that_a_roster_is_short_of_staff():
    """Seven nurses with at most ten shifts each cannot fill 75. Only an LP sees it quickly."""
    rules = [{"type": "workload", "high": 10}]
    keys = {"size": [5, 15], "digits": list(range(1, 8)), "regions": "none", "lines": "columns"}
    assert sm.solve(sm.Puzzle(**keys, rules=rules), **CPSAT, **BARE, time_limit=60).status == "none"


def test_two_workers_prove_the_rosters_optimum():
    assert sm.solve("ward-roster", **CPSAT, workers=2, time_limit=120).status == "optimal"


@pytest.mark.parametrize("method", [CPSAT, HIGHS, pytest.param(SCIP, marks=needs_scip)])
def test_the_trace_closes_in_on_the_optimum(method):
    model = encoded(sm.build(with_costs(6), method["backend"]))
    best = model.optimise(Run(Deadline(60), method.get("solver")))
    assert model.trace[-1][1:] == pytest.approx((best.value, best.value)) and model.trace[1:]
    assert all(a.seconds <= b.seconds for a, b in pairwise(model.trace))
    for _, objective, bound in model.trace:
        assert objective is None or objective <= best.value + 1e-6
        assert bound is None or bound >= best.value - 1e-6


@pytest.mark.parametrize("solver", ["highs", pytest.param("scip", marks=needs_scip)])
def test_a_deadline_that_counts_cpu_stops_the_solver(solver):
    model = encoded(sm.build(INKALA, "mip", encoding="big-m"))
    deadline, exhausted = Deadline(0.2, cpu_time), False
    with suppress(OutOfTime):
        exhausted = model.search(lambda _: True, 2, Run(deadline, solver))
    wait_for_the_abandoned()
    assert deadline.passed and not exhausted


def test_a_solver_that_will_not_stop_is_left_behind():
    release, stops = threading.Event(), []
    try:
        with pytest.raises(OutOfTime):
            interruptible(release.wait, lambda: stops.append(1), Deadline(0))
        assert stops and still_running()
    finally:
        release.set()
