"""The MiniZinc text, on real Gecode."""

import re
import subprocess

import pytest

import sudoku_models as sm
from tests.backends.methods import needs_minizinc
from tests.backends.random_primitives import random_puzzle
from tests.oracle import brute_force
from tests.samples import CLUELESS, SMALL

HOPELESS = sm.Puzzle(
    size=10, regions="none", rules=[{"type": "linear", "cells": "r1c1-r1c10", "total": 54}]
)
GECODE = {"backend": "minizinc", "logic": "none", "workers": 1}


@needs_minizinc
def test_random_primitives():
    for seed in range(12, 30):
        puzzle = random_puzzle(seed)
        assert sorted(map(str, sm.solutions(puzzle, **GECODE))) == sorted(brute_force(puzzle)), seed


@needs_minizinc
def test_a_free_unknown_makes_no_second_solution():
    class Loose(sm.Rule):
        def constraints(self, grid):
            yield sm.Linear(tuple((1, sm.Unknown("free", range(9))) for _ in range(6)), low=3)

        def holds(self, digits):
            return True

    assert sm.solve(sm.load(SMALL).replace(rules=[Loose()]), **GECODE).status == "unique"


@needs_minizinc
def test_gecode_gets_all_different_whole():
    """Pairs of "not equal" would need a search to see that eight digits cannot fill nine cells."""
    row = {f"r1c{column}": "12345678" for column in range(1, 10)}
    result = sm.solve(sm.Puzzle(size=9, candidates=row), **GECODE)
    assert result.status == "none" and not result.stats.nodes


@needs_minizinc
def test_restarts_lose_no_solution():
    parameters = {"restart": "luby", "nogoods": True}
    counted = sm.count("12../34../2.../....", **GECODE, parameters=parameters)
    assert (counted.count, counted.complete) == (sm.count("12../34../2.../....").count, True)


@needs_minizinc
def test_an_optimum_and_its_absence():
    costs = {"sense": "max", "costs": {"r2c1": [1, 2, 7.5, 3]}}
    best = sm.solve(sm.Puzzle(size=4, givens="12../..../..../....", objective=costs), **GECODE)
    assert (best.status, best.objective) == ("optimal", 7.5) and "by MiniZinc" in str(best)
    clash = sm.Puzzle(size=4, givens="11../..../..../....", objective=costs)
    assert sm.solve(clash, **GECODE).status == "none"


@needs_minizinc
def test_a_time_out_proves_nothing():
    counted = sm.count(sm.Puzzle(size=9), **GECODE, time_limit=0.3)
    assert counted.timed_out and not counted.complete


@needs_minizinc
def test_a_limit_in_cpu_time_reaches_the_solvers_process():
    (trial,) = sm.compare(HOPELESS, backends="minizinc", time_limit=0.3, cpu_limit=True).trials
    assert trial.timed_out and trial.cpu_seconds > 0.25


@needs_minizinc
def test_numbers_past_32_bits_are_refused():
    with pytest.raises(sm.SolverError, match="32-bit"):
        sm.solve(random_puzzle(1, scale=300_000_000), **GECODE)


@needs_minizinc
def test_minizinc_alone_solves_the_export(tmp_path):
    named = sm.rules.Cage(cells="r1c1 r1c2", total=7, name="x\nconstraint false;\r%")
    puzzle = sm.load("clueless")
    text = sm.export(puzzle.replace(rules=[*puzzle.rules, named]), tmp_path / "model.mzn")
    assert "all_different([x[1,1], x[1,2]," in text and "% row 1" in text
    command = ["minizinc", "--solver", "gecode", tmp_path / "model.mzn"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "".join(re.findall(r"\d", printed.partition(";")[0])) == CLUELESS


def test_without_minizinc_one_line_says_what_to_install(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(sm.SolverError, match=r"^MiniZinc .* apt install minizinc.*$"):
        sm.solve(SMALL, backend="minizinc")
    assert "solve satisfy;" in sm.export(SMALL, format="mzn")
