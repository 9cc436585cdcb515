import pulp
import pytest

import sudoku_models as sm
from sudoku_models.backends import BACKENDS
from sudoku_models.lab import relax
from tests.backends.random_primitives import random_puzzle
from tests.oracle import brute_force
from tests.samples import INKALA, SMALL, SMALL_SOLUTION

pytestmark = pytest.mark.mip


def test_what_singles_solve_the_lp_solves():
    relaxed = relax(SMALL)
    assert relaxed.integral and not relaxed.fractional_cells
    assert list(relaxed.fractions.values()) == [{int(digit): 1} for digit in SMALL_SOLUTION]
    assert relaxed.ruled_out["lp"] == relaxed.ruled_out["singles"]
    assert len(relaxed.candidates - relaxed.ruled_out["lp"]) == SMALL.count(".")


def test_a_hard_puzzle_is_fractional_and_obeys_its_rows():
    relaxed = relax(INKALA)
    assert relaxed.status == "fractional" and not relaxed.integral
    assert f"fractional in {len(relaxed.fractional_cells)} cells" in str(relaxed)
    for _, cells in relaxed.puzzle.grid.groups:
        for digit in range(1, 10):
            share = sum(relaxed.fractions[cell].get(digit, 0) for cell in cells)
            assert share == pytest.approx(1, abs=1e-4)


def test_the_lp_knows_all_that_the_three_rungs_do():
    removed = relax("classic").ruled_out
    assert removed["singles"] < removed["locked candidates"] < removed["subsets"] <= removed["lp"]


def test_ruled_out_means_zero_at_every_point():
    puzzle = sm.Puzzle(
        size=4, rules=[sm.rules.Cage(cells="r1c1 r1c2 r2c3", total=5, distinct=False)]
    )
    puzzle = puzzle.with_givens("..../..../..1./....")
    relaxed, built = relax(puzzle), sm.build(puzzle, "mip")
    zero = set()
    for cell, digit in relaxed.candidates:
        built.model.setObjective(-1 * built.holds(cell, digit))
        built.model.solve(pulp.HiGHS(msg=False, mip=False))
        if built.holds(cell, digit).varValue < 1e-6:
            zero.add((cell, digit))
    assert relaxed.ruled_out["lp"] == zero != set()


def test_no_encoding_rules_out_a_solution_and_extended_is_the_tightest():
    tighter = 0
    for seed in range(30):
        puzzle = random_puzzle(seed)
        used = {
            it for grid in brute_force(puzzle) for it in puzzle.with_givens(grid).givens.items()
        }
        removed = {
            name: relax(puzzle, encoding=name).ruled_out["lp"] for name in BACKENDS["mip"].encodings
        }
        assert not any(used & each for each in removed.values())
        assert removed["assignment"] <= removed["extended"]
        tighter += removed["assignment"] < removed["extended"]
    assert tighter


def test_bounds_rise_from_the_weak_encoding_to_the_tight_one():
    names = ("big-m", "assignment", "extended")
    weak, plain, tight = (relax("nurse-roster-costs", encoding=name).bound for name in names)
    assert weak < plain <= tight <= sm.solve("nurse-roster-costs", workers=1).objective


def test_a_maximum_is_bounded_from_above():
    puzzle = sm.Puzzle(size=4, objective={"sense": "max", "costs": {"r1c1": [1, 7.5, 2, 3]}})
    assert relax(puzzle).bound == 7.5


def test_whole_cells_with_fractional_disjunctions_are_not_integral():
    assert not relax(sm.Puzzle(size=4), encoding="big-m").integral


def test_infeasible_and_out_of_time_are_told_apart():
    assert relax("11../..../..../....").status == "infeasible"
    late = relax(INKALA, time_limit=0)
    assert (late.status, late.timed_out, late.fractions) == ("timeout", True, {})


def test_a_built_model_is_relaxed_with_its_added_rows():
    built = sm.build(sm.Puzzle(size=4), "mip")
    built.model.addConstraint(2 * built.holds("r1c1", 1) == 1)
    assert relax(built).fractions[1, 1][1] == 0.5
    with pytest.raises(sm.InputError, match="only a MIP"):
        relax(sm.build(SMALL))
