"""The MIP's solvers, and the PuLP problem that a user gets."""

import shutil
import signal
import subprocess
import sys

import pulp
import pytest

import sudoku_models as sm
from sudoku_models.backends import BACKENDS
from sudoku_models.backends.interface import Run
from sudoku_models.backends.mip import solvers
from sudoku_models.backends.mip.solvers import Request, highs, others
from sudoku_models.backends.mip.writing import Copy, Writer, expression
from sudoku_models.core.deadline import Deadline
from tests.backends.methods import SOLVERS
from tests.oracle import brute_force
from tests.samples import INKALA, SMALL, SMALL_SOLUTION

pytestmark = pytest.mark.mip
OPEN = "12../..../..../...."


@pytest.mark.parametrize("solver", SOLVERS)
def test_each_solver_gives_each_verdict(solver):
    options = {"backend": "mip", "solver": solver, "logic": "none", "workers": 1}
    assert sm.solve(SMALL, **options).solution == SMALL_SOLUTION
    assert sm.solve(SMALL, **options, time_limit=600).status == "unique"
    assert sm.solve("14../..2./.3../...4", **options).status == "none"
    assert sm.solve("11../..../..../....", **options).status == "none"
    assert sm.solve("clueless-distinct", **options).status == "none"
    assert sm.count("12../34../..../....", **options).count == 12


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("seconds", [0, 0.03, 0.2])
def test_a_time_out_proves_nothing(solver, seconds):
    options = {"solver": solver, "logic": "none", "time_limit": seconds, "workers": 1}
    result = sm.solve(INKALA, backend="mip", encoding="big-m", **options)
    assert result.timed_out and result.status in ("timeout", "solved")


@pytest.mark.parametrize("encoding", ["assignment", "big-m"])
def test_splitting_on_many_cells_loses_no_grid(monkeypatch, encoding):
    monkeypatch.setattr("sudoku_models.backends.mip.search._FAR_APART", 3)
    found = sm.solutions(OPEN, backend="mip", encoding=encoding, logic="none")
    assert sorted(map(str, found)) == sorted(brute_force(sm.load(OPEN)))


def market_split(maximise):
    """Any point is a solution, and the best is far too hard to prove. It lies from 100 up."""
    sign = -1 if maximise else 1
    writer = Writer(pulp.LpProblem("split", pulp.LpMaximize if maximise else pulp.LpMinimize))
    picks, costs = [writer.add_column("pick") for _ in range(50)], [(sign * 100, True)]
    for row in range(6):
        terms = [(pow(7 + row, number + 9, 101), pick) for number, pick in enumerate(picks)]
        misses = [writer.add_column("miss", 0, 5000) for _ in "+-"]
        half = sum(weight for weight, _ in terms) // 2
        writer.add_row("split", [*terms, (1, misses[0]), (-1, misses[1])], "=", half)
        costs += [(sign * 0.5, miss) for miss in misses]
    writer.problem.setObjective(expression(costs))
    return writer.problem


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("maximise", [False, True])
def test_a_search_cut_short_has_a_bound_in_the_objectives_units(solver, maximise):
    problem = market_split(maximise)
    for seconds in (0.2, 1, 5):  # a loaded machine may need longer to find anything
        answer = solvers.optimise(problem, Request(Run(Deadline(seconds), solver), {}))
        assert not answer.proved
        if answer.values and (answer.bound is not None or solver == "cbc"):
            break
    for column in problem.variables():
        column.varValue = answer.values[column]
    assert problem.valid(1e-6)
    if solver != "cbc":
        assert answer.bound == pytest.approx(problem.objective.constant, abs=0.51)


def test_an_unknown_or_missing_solver_is_refused_even_where_logic_would_do(monkeypatch):
    with pytest.raises(sm.InputError, match="did you mean 'highs'"):
        sm.solve(SMALL, backend="mip", solver="higs")
    with pytest.raises(sm.InputError, match="needs the mip back end"):
        sm.solve(SMALL, solver="highs")
    monkeypatch.setattr(pulp.GLPK_CMD, "available", lambda self: False)
    monkeypatch.setattr(pulp.PYGLPK, "available", lambda self: False)
    with pytest.raises(sm.SolverError, match="apt install glpk-utils"):
        sm.solve(SMALL, backend="mip", solver="GLPK")


def test_each_of_pulps_names_is_found_or_refused_in_words():
    refusals = []
    for name in pulp.listSolvers():
        try:
            solvers.find(name)
        except sm.SolverError as error:
            refusals.append(str(error))
    assert 0 < len(refusals) < len(pulp.listSolvers())


@pytest.mark.skipif(not shutil.which("glpsol"), reason="no GLPK")
def test_any_other_solver_of_pulps():
    options = {"backend": "mip", "solver": "glpk", "logic": "none"}
    assert sm.solve(SMALL, **options).status == "unique"
    assert sm.solve("14../..2./.3../...4", **options).status == "none"
    best = sm.load(OPEN).replace(objective={"sense": "max", "costs": {"r2c1": [1, 2, 7.5, 3]}})
    assert sm.solve(best, **options).objective == 7.5


def test_infeasible_is_not_believed_once_the_time_is_up(monkeypatch):
    """CBC says so when its limit falls inside preprocessing."""
    monkeypatch.setattr(others, "_status", lambda *_: "Infeasible")
    monkeypatch.setattr(others, "_NEAR_THE_LIMIT", 0)
    request = Request(Run(Deadline(60)), {})
    answer = others.Other("highs").solve(Copy(sm.build(SMALL, "mip").model).problem, request)
    assert (answer.values, answer.proved) == (None, False)


def after_each_solve(monkeypatch, changed):
    real = pulp.LpProblem.solve

    def solve(problem, solver):
        outcome = real(problem, solver)
        for column in problem.variables():
            column.varValue = changed(column)
        return outcome

    monkeypatch.setattr(pulp.LpProblem, "solve", solve)


@pytest.mark.parametrize("encoding", BACKENDS["mip"].encodings)
def test_values_a_little_off_are_rounded(monkeypatch, encoding):
    after_each_solve(monkeypatch, lambda column: (column.varValue or 0) - 1e-7)
    result = sm.solve(SMALL, backend="mip", encoding=encoding, logic="none")
    assert (result.status, result.solution) == ("unique", SMALL_SOLUTION)


def test_a_grid_that_breaks_a_rule_is_an_error(monkeypatch):
    after_each_solve(monkeypatch, lambda column: float(column.name.endswith("_1")))
    with pytest.raises(sm.SolverError, match="breaks row 1"):
        sm.solve(sm.Puzzle(size=4), backend="mip", logic="none")


@pytest.mark.parametrize("encoding", BACKENDS["mip"].encodings)
def test_a_users_rows_variables_and_objective(encoding):
    built = sm.build(OPEN, "mip", encoding=encoding)
    model, bonus = built.model, built.model.add_variable("bonus", 0, 2.5)
    model += built.value("r4c4") >= built.value("r3c3") + 1
    model += bonus <= 3 * built.holds("r2c1", 4)
    model.sense = pulp.LpMaximize
    model.setObjective(built.value("r3c1") - 2 * built.value("r4c4") + bonus + 10)
    before = str(model)
    result = built.solve()
    grids = [list(map(int, grid)) for grid in brute_force(sm.load(OPEN))]
    best = max(g[8] - 2 * g[15] + 2.5 * (g[4] == 4) + 10 for g in grids if g[15] > g[10])
    assert (result.status, result.objective, result.bound, result.gap) == ("optimal", best, best, 0)
    assert str(model) == before and pulp.value(model.objective) == pytest.approx(best)
    model.solve(pulp.HiGHS(msg=False))
    assert pulp.value(model.objective) == pytest.approx(best)


@pytest.mark.parametrize("encoding", BACKENDS["mip"].encodings)
def test_proving_uniqueness_adds_nothing_to_the_model(encoding):
    built = sm.build(SMALL, "mip", encoding=encoding)
    before = str(built.model)
    assert built.solve().status == "unique"
    assert str(built.model) == before
    assert pulp.value(built.value("r1c2")) == 2
    built.model.solve(pulp.HiGHS(msg=False))
    assert built.solve().status == "unique"


def test_a_users_bounds_and_empty_rows_bind():
    built = sm.build(OPEN, "mip")
    built.holds("r4c4", 2).lowBound = 1
    assert built.solve().digits["r4c4"] == 2
    built.model.addConstraint(pulp.lpSum([]) <= 1)
    assert built.solve().status == "multiple"
    built.model.addConstraint(pulp.lpSum([]) >= 1)
    assert built.solve().status == "none"
    assert built.holds("r4c4", 2).varValue is None


@pytest.mark.parametrize("solver", SOLVERS)
def test_an_unbounded_objective_is_not_read_as_no_solution(solver):
    built = sm.build(OPEN, "mip")
    built.model.setObjective(built.model.add_variable("loose") + built.value("r3c3"))
    with pytest.raises(sm.SolverError, match="unbounded"):
        built.solve(solver=solver)


def test_the_thread_count_may_change_between_solves(monkeypatch):
    monkeypatch.setattr(highs, "_SMALL_MODEL", 0)
    for workers in (1, 2, 1):
        assert sm.solve(SMALL, backend="mip", logic="none", workers=workers).status == "unique"


INTERRUPTED = """
import os, signal, sys, threading, time, sudoku_models as sm
signal.signal(signal.SIGINT, signal.default_int_handler)
options = {"backend": "mip", "solver": sys.argv[1], "logic": "none", "workers": 1}
sm.solve(sm.Puzzle(size=4), **options)
threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    sm.solve(sys.argv[2], encoding="big-m", **options)
except KeyboardInterrupt:
    while threading.active_count() > 1:
        time.sleep(0.05)
    print(sm.solve(sm.Puzzle(size=4), **options).status)
"""


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="needs POSIX signals")
@pytest.mark.parametrize("solver", SOLVERS[:2])
def test_ctrl_c_stops_the_solver(solver):
    command = [sys.executable, "-c", INTERRUPTED, solver, INKALA]
    assert subprocess.check_output(command, text=True, timeout=120).split() == ["multiple"]
