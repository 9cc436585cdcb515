"""Solvers that others make: their gaps, errors, banners and clocks."""

import os
import shutil
import subprocess
import sys
from dataclasses import replace
from functools import wraps
from importlib.util import find_spec
from pathlib import Path

import pulp
import pytest

import sudoku_models as sm
from sudoku_models.backends import Run, clock
from sudoku_models.backends.minizinc import driver
from sudoku_models.backends.mip import solvers
from tests.backends.methods import needs_minizinc
from tests.oracle import brute_force
from tests.samples import INKALA, SMALL

pytestmark = pytest.mark.mip
FAULTS = Path(__file__).parent / "faults"
needs_gurobi = pytest.mark.skipif(not find_spec("gurobipy"), reason="no Gurobi")
needs_glpk = pytest.mark.skipif(not shutil.which("glpsol"), reason="no GLPK")
MIP = {"backend": "mip", "logic": "none", "workers": 1}


@pytest.mark.parametrize(
    "solver",
    ["highs", pytest.param("gurobi", marks=needs_gurobi), pytest.param("glpk", marks=needs_glpk)],
)
def test_a_relative_gap_hides_no_better_grid(solver):
    result = sm.solve(FAULTS / "gap-costs.toml", **MIP, solver=solver)
    assert (result.status, result.objective) == ("optimal", 2_500_135)


@pytest.mark.parametrize("gives_bound", [False, True])
def test_a_solver_that_keeps_its_gap_is_asked_for_better(monkeypatch, gives_bound):
    real, answers = solvers.Highs.solve, []

    def careless(self, problem, request):
        loose = replace(request, parameters={"mip_rel_gap": 1, "presolve": "off"})
        if not answers:
            problem.setObjective(-problem.objective)
        answers.append(real(self, problem, loose))
        return replace(answers[-1], bound=0 if gives_bound else None)

    monkeypatch.setattr(solvers.Highs, "solve", careless)
    result = sm.solve(FAULTS / "gap-costs.toml", **MIP)
    assert (result.status, result.objective) == ("optimal", 2_500_135) and len(answers) > 2


def test_any_error_of_a_solver_is_one_line_and_one_row(monkeypatch):
    def refuse(*_):
        raise OSError("CPLEX Error 1016:\n  Community Edition")

    monkeypatch.setattr(pulp.LpProblem, "solve", refuse)
    with pytest.raises(
        sm.SolverError, match=r"^highs failed: CPLEX Error 1016: Community Edition$"
    ):
        sm.solve(SMALL, **MIP)
    runs = sm.compare(SMALL, encodings=["assignment", "boolean"])
    assert [it.status for it in runs.trials] == ["error", "unique"]


@needs_gurobi
def test_gurobi_prints_no_banner_and_says_why_it_fails():
    options = ["--backend", "mip", "--solver", "gurobi", "--logic", "none"]
    command = [sys.executable, "-m", "sudoku_models", "solve", "size = 14", *options]
    ran = subprocess.run(command, capture_output=True, text=True, check=False)
    if not ran.returncode:
        pytest.skip("this licence has no limit on size")
    assert (ran.returncode, ran.stdout) == (2, "")
    assert len(ran.stderr.splitlines()) == 1 and "size" in ran.stderr


@needs_gurobi
def test_gurobi_takes_the_seed_and_gives_its_nodes():
    lines = []
    result = sm.solve(INKALA, **MIP, solver="gurobi", seed=7, log=lines.append)
    assert result.status == "unique" and result.stats.nodes > 0
    assert any(line.split() == ["Seed", "7"] for line in lines)


@pytest.mark.parametrize(
    ("solver", "name"),
    [("highs", "mip_max_nodes"), pytest.param("gurobi", "NodeLimit", marks=needs_gurobi)],
)
def test_a_stop_by_a_parameter_is_no_time_out(solver, name):
    options = {"encodings": "big-m", "solvers": solver, "overrides": {name: 0}, "time_limit": 600}
    runs = sm.compare(INKALA, **options)
    assert runs.trials[0].stopped_by == f"{name}=0" and runs.summary().timeouts.sum() == 0
    assert "1 stopped by your parameters" in str(runs) and "time limit" not in str(runs)


@needs_minizinc
def test_minizinc_keeps_both_halves_of_a_cycle():
    """Two indexing cells that point at each other make `a <= b` and `b <= a`."""
    puzzle = sm.load(FAULTS / "minizinc.toml")
    found = sm.solutions(puzzle, backend="minizinc", logic="none")
    assert sorted(map(str, found)) == sorted(brute_force(puzzle))


def test_a_bare_line_can_say_that_there_is_no_solution():
    command = [sys.executable, "-c", "print('=====UNSATISFIABLE=====')"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert driver._follow(process, Run(), bool) == ("UNSATISFIABLE", "")


@needs_glpk
def test_a_solvers_process_is_timed_where_the_system_does_not_count_it(monkeypatch):
    monkeypatch.setattr(clock, "resource", None)
    monkeypatch.setattr(clock, "process_time", lambda: 0.0)
    (trial,) = sm.compare(SMALL, encodings="assignment", solvers="glpk", time_limit=60).trials
    assert 0 < trial.solver_seconds <= trial.seconds


@needs_glpk
def test_a_banner_printed_from_c_is_kept_off_standard_output(monkeypatch, capfd):
    real = pulp.GLPK_CMD.__init__

    @wraps(real)
    def noisy(*arguments, **keys):
        os.write(1, b"No license found.\n")
        real(*arguments, **keys)

    monkeypatch.setattr(pulp.GLPK_CMD, "__init__", noisy)
    assert sm.solve(SMALL, **MIP, solver="glpk").status == "unique"
    assert capfd.readouterr().out == ""
