"""What does not fit a word is interpreted, and a compiled module that cannot be used says so."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import sudoku_models as sm
from sudoku_models.engine import COMPILED, Problem, build
from tests.backends.random_primitives import Raw

A, B = sm.Cell(1, 1), sm.Cell(1, 2)


def with_primitives(*primitives):
    return sm.Puzzle(size=4, rules=[Raw(primitives=primitives)])


def ten_times_and_once(values):
    return sm.Linear(((10, A), (1, B), (-1, sm.Unknown("number", values))), 0, 0)


@pytest.mark.parametrize(
    ("primitive", "fits_words", "count"),
    [
        (ten_times_and_once(range(-50, 14)), True, 48),
        (ten_times_and_once(range(-51, 14)), False, 48),
        (ten_times_and_once(range(14, 3000)), False, 240),
        (sm.Table((A, sm.Unknown("wide", range(99))), frozenset({(1, 98), (2, 99)})), False, 72),
        (sm.AllDifferent((A, sm.Unknown("far", range(5, 69)))), False, 288),
        (sm.Linear(((2**40, A), (-(2**40), B)), low=1), True, 144),
        (sm.Linear(((2**60, A), (-(2**60), B)), low=1), False, 144),
        (sm.Linear(((2**70, A), (-(2**70), B)), low=1), False, 144),
        (sm.Linear(((2**70, sm.Is(A, 1)),), low=1), False, 72),
        (sm.Linear(((1, A),), low=-(2**63), high=2**70), True, 288),
        (sm.Linear((), low=1), True, 0),
        (sm.AllDifferent(()), True, 288),
        (sm.AllDifferent((A, A)), True, 0),
        (sm.Table((), frozenset()), True, 0),
        (sm.Table((), frozenset({()})), True, 288),
        (sm.Automaton((), {}, frozenset({0})), True, 288),
        (sm.Automaton((A,), {}, frozenset({0})), True, 0),
        (sm.Automaton((A, A), {(0, 1): -7, (-7, 1): 10**30}, frozenset({10**30})), True, 72),
        (sm.Linear(((1, sm.Unknown("nothing", ())),), low=0), True, 0),
    ],
    ids=lambda value: str(value)[:20],
)
def test_edge_cases_are_counted_compiled_or_interpreted(primitive, fits_words, count, install):
    puzzle = with_primitives(primitive)
    assert Problem(puzzle.network()).is_compiled == (fits_words and build.COMPILED)
    assert sm.count(puzzle, backend="search").count == count


def test_more_cells_than_digits_cannot_all_differ(install):
    network = sm.Puzzle().network()
    assert Problem(network).extended([sm.AllDifferent(network.grid.cells)]).narrowed() is None


def test_a_compiled_problem_can_be_extended_past_what_fits():
    problem = Problem(sm.Puzzle(size=4).network()).extended([sm.Linear(((1, B),), low=2)])
    left = problem.extended([sm.Linear(((2**70, A),), high=2**71)]).narrowed()
    assert (left[A], left[B]) == ([1, 2], [2, 3, 4])


def test_a_network_that_is_too_wide_goes_to_cpsat():
    result = sm.solve(with_primitives(ten_times_and_once(range(100))))
    assert (result.status, result.solved_by) == ("multiple", "cpsat")


@pytest.mark.skipif(not COMPILED, reason="the engine is not compiled")
@pytest.mark.parametrize("fault", ["is older than its sources", "failed to load", None])
def test_a_stale_or_broken_build_says_so_and_is_not_used(fault, tmp_path):
    copy, module = tmp_path / "copied", Path(sys.modules["sudoku_models.engine._compiled"].__file__)
    shutil.copytree(Path(sm.__file__).parent, copy, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(module, copy / "engine")
    if fault == "failed to load":
        (copy / "engine" / module.name).write_text("not a library")
    elif fault:
        with (copy / "engine" / "table.py").open("a") as source:
            source.write("# an edit\n")
    program = "from copied.engine import COMPILED; print(COMPILED)"
    ran = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True
    )
    assert ran.stdout.strip() == str(not fault)
    assert fault in ran.stderr if fault else not ran.stderr
