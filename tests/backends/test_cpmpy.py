"""The CPMpy back end, and the CNF and OPB files that it writes."""

import os
import re
import signal
import subprocess
import sys

import pytest

import sudoku_models as sm
from tests.backends.random_primitives import random_puzzle
from tests.oracle import brute_force
from tests.samples import CLUELESS, SMALL, SMALL_SOLUTION

cp = pytest.importorskip("cpmpy")
SOLVERS = ["pumpkin", "exact", "pindakaas"]
for name in ("pumpkin_solver", "exact", "pindakaas"):
    pytest.importorskip(name)
BARE = {"backend": "cpmpy", "logic": "none"}
OPEN = "12../..../..../...."
COSTS = sm.load(OPEN).replace(objective={"sense": "max", "costs": {"r2c1": [1, 2, 7.5, 3]}})


@pytest.mark.parametrize("encoding", ["boolean", "integer"])
@pytest.mark.parametrize("solver", SOLVERS)
def test_random_primitives(solver, encoding):
    for seed in range(SOLVERS.index(solver), 30, 3):
        puzzle = random_puzzle(seed)
        found = sm.solutions(puzzle, **BARE, solver=solver, encoding=encoding)
        assert sorted(map(str, found)) == sorted(brute_force(puzzle)), seed


@pytest.mark.parametrize("solver", [*SOLVERS, "ortools"])
def test_each_verdict(solver):
    options = {**BARE, "solver": solver, "workers": 1}
    result = sm.solve("clueless", **options, implied=True)
    assert (result.status, result.solution) == ("unique", CLUELESS) and "by CPMpy" in str(result)
    assert sm.solve("11../..../..../....", **options).status == "none"
    best = sm.solve(COSTS, **options)
    assert (best.status, best.objective, best.bound) == ("optimal", 7.5, 7.5)
    counted = sm.count(sm.Puzzle(size=6), **options, time_limit=0.3)
    assert counted.timed_out and not counted.complete


def test_a_built_model_takes_constraints_and_an_objective():
    for encoding in ("boolean", "integer"):
        built = sm.build(OPEN, "cpmpy", encoding=encoding)
        built.model += ~built.holds("r4c4", 1)
        built.model.minimize(built.value("r4c4") + built.value("r3c3"))
        result = built.solve(solver="exact")
        assert (result.status, result.objective, result.digits["r4c4"]) == ("optimal", 3, 2)


def by_hand(puzzle, groups=None):
    x = cp.intvar(1, 4, shape=(4, 4))
    houses = puzzle.grid.groups[:groups]
    model = cp.Model([cp.AllDifferent([x[r - 1, c - 1] for r, c in it.cells]) for it in houses])
    model += [x[row - 1, column - 1] == digit for (row, column), digit in puzzle.givens.items()]
    return model, x


def test_a_users_model_is_raced_and_checked():
    models = {"mine": by_hand, "loose": lambda puzzle: by_hand(puzzle, 4)}
    runs = sm.compare([SMALL, OPEN], encodings=[], models=models, solvers=SOLVERS, time_limit=60)
    for solver in SOLVERS:
        assert [it.status for it in runs.methods[f"{solver} mine"]] == ["unique", "multiple"]
        assert "breaks" in runs.methods[f"{solver} loose"][0].error


def test_a_users_model_need_not_have_the_rules_unknowns():
    def clueless(puzzle):
        x, total = cp.intvar(1, 6, shape=(6, 6)), cp.intvar(1, 36)
        model = cp.Model([cp.AllDifferent(line) for line in (*x, *x.T)])
        for _, cells in puzzle.rules[0].regions:
            model += sum(x[row - 1, column - 1] for row, column in cells) == total
        return model, x

    (trial,) = sm.compare("clueless", encodings=[], models={"mine": clueless}, time_limit=60).trials
    assert (trial.status, trial.solution) == ("unique", CLUELESS)
    assert sm.check_model("clueless", *clueless(sm.load("clueless"))).proved


def test_compare_runs_it_only_when_named():
    runs = sm.compare(SMALL, encodings="boolean", solvers="exact", time_limit=60)
    assert list(runs.methods) == ["cpsat boolean", "exact boolean"]
    assert list(sm.compare(SMALL, encodings="boolean").methods) == ["cpsat boolean"]


@pytest.mark.parametrize("encoding", ["boolean", "integer"])
def test_a_sat_solver_alone_solves_the_cnf(encoding):
    import pindakaas

    def solution(puzzle):
        text = sm.export(puzzle, format="cnf", encoding=encoding)
        header, *lines = [line.split() for line in text.splitlines() if line[0] != "c"]
        assert header[:2] == ["p", "cnf"] and int(header[3]) == len(lines)
        solver = pindakaas.solver.CaDiCaL()
        variables = [None, *(solver.new_var() for _ in range(int(header[2])))]
        for *literals, _ in (map(int, line) for line in lines):
            solver.add_clause([variables[it] if it > 0 else ~variables[-it] for it in literals])
        with solver.solve() as result:
            named = re.findall(r"^c (\d+) (r\dc\d)=(\d)$", text, re.MULTILINE)
            true = sorted(each[1:] for each in named if result.value(variables[int(each[0])]))
        return "".join(digit for _, digit in true)

    assert solution("clueless") == CLUELESS and solution(SMALL) == SMALL_SOLUTION


def test_an_opb_file_holds_the_objective(tmp_path):
    import exact

    text = sm.export(COSTS, tmp_path / "model.opb")
    assert text.startswith("* #variable=") and re.search(r"^\* x\d+ r2c1=3$", text, re.MULTILINE)
    solver = exact.Exact([])
    for name in set(re.findall(r"x\d+", text)):
        solver.addVariable(name, 0, 1)
    for line in text.splitlines():
        terms = [(int(weight), name) for weight, name in re.findall(r"([+-]\d+) (x\d+)", line)]
        if line.startswith("min:"):
            solver.setObjective(terms)
        elif not line.startswith("*"):
            assert "~" not in line
            solver.addConstraint(terms, True, int(re.search(r">= (-?\d+);", line)[1]))
    assert solver.toOptimum(60) == ("SAT", -15)
    with pytest.raises(sm.InputError, match="CNF cannot hold an objective"):
        sm.export(COSTS, format="cnf")
    assert sm.export("11../..../..../....", format="cnf", logic="basic").startswith("p cnf")


def test_a_missing_solver_gets_one_line(monkeypatch):
    monkeypatch.setattr(cp.SolverLookup.lookup("exact"), "supported", lambda: False)
    with pytest.raises(sm.SolverError, match=r"^the solver exact .* install 'cpmpy\[exact\]'$"):
        sm.solve(SMALL, backend="cpmpy", solver="exact")
    with pytest.raises(sm.InputError, match="did you mean 'pumpkin'"):
        sm.solve(SMALL, backend="cpmpy", solver="pumkin")
    with pytest.raises(sm.InputError, match="needs the cpmpy back end"):
        sm.solve(SMALL, backend="mip", solver="pumpkin")
    monkeypatch.setitem(sys.modules, "cpmpy", None)
    monkeypatch.delitem(sys.modules, "sudoku_models.backends.cpmpy")
    monkeypatch.delattr(sm.backends, "cpmpy")
    with pytest.raises(sm.SolverError, match=r"pip install 'sudoku-models\[cpmpy\]'$"):
        sm.solve(SMALL, backend="cpmpy")


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_crash_is_an_error_and_no_proof(monkeypatch):
    monkeypatch.setattr(cp.SolverLookup.lookup("pumpkin"), "solve", lambda *_: os._exit(1))
    with pytest.raises(sm.SolverError, match="crashed"):
        sm.solve(SMALL, **BARE)


def test_where_there_is_no_fork(monkeypatch):
    monkeypatch.setattr("sudoku_models.backends.forking.CAN_FORK", False)
    assert sm.count(OPEN, **BARE).count == 24
    assert sm.count(sm.Puzzle(size=6), **BARE, time_limit=0.2).timed_out


INTERRUPTED = """
import os, signal, threading, sudoku_models as sm
signal.signal(signal.SIGINT, signal.default_int_handler)
pigeons = sm.Puzzle(size=[2, 20], digits=range(1, 22), regions="none", candidates={
    f"r1c{column}": range(1, 20) for column in range(1, 21)})
built = sm.build(pigeons, "cpmpy")
for solver in ("pumpkin", "pindakaas"):
    threading.Timer(1, os.kill, (os.getpid(), signal.SIGINT)).start()
    try:
        built.solve(solver=solver)
    except KeyboardInterrupt:
        print("stopped")
"""


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="needs POSIX signals")
def test_ctrl_c_stops_a_solver_that_holds_the_gil():
    printed = subprocess.check_output([sys.executable, "-c", INTERRUPTED], text=True, timeout=120)
    assert printed.split() == ["stopped"] * 2


def test_a_number_past_pumpkins_integers_is_named():
    puzzle = sm.Puzzle(size=4, objective={"costs": {"r1c1": [1 / 3, 2, 3, 4]}})
    with pytest.raises(sm.SolverError, match="too large for pumpkin"):
        sm.solve(puzzle, **BARE)
