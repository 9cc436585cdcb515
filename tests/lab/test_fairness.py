"""Parameters as an axis, users' models, and what the statistics may claim."""

import csv
import math
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import geometric_mean

import pulp
import pytest
from ortools.sat.python import cp_model

import sudoku_models as sm
from sudoku_models.lab import Comparison, Trial, compare
from tests.samples import SMALL, SMALL_SOLUTION

pytestmark = pytest.mark.mip
TWO = {"encodings": ["boolean", "assignment"], "time_limit": 600}
OPEN = "12../..../..../...."
COSTS = sm.load(OPEN).replace(objective={"costs": {"r2c1": [1, 2, 7, 3]}})


def test_every_solver_runs_on_its_defaults_unless_asked():
    lines = []
    runs = compare(SMALL, **TWO, log=lines.append)
    assert [(it.tuning, it.parameters) for it in runs.trials] == [("default", {})] * 2
    assert "their defaults." in str(runs) and "cp_model_presolve" not in "".join(lines)
    runs = compare(SMALL, **TWO, parameters=["default", "tuned"], log=lines.append)
    assert runs.methods["cpsat boolean tuned"][0].parameters["cp_model_presolve"] is False
    assert runs.methods["highs assignment tuned"][0].parameters
    assert "cp_model_presolve: false" in "".join(lines)


def test_a_parameter_goes_to_the_solvers_that_know_it(tmp_path):
    sets = ["tuned", {"presolve": "off"}]
    runs = compare(
        COSTS, **TWO, parameters=sets, overrides={"linearization_level": "1"}, csv=tmp_path / "a"
    )
    assert [it.tuning for it in runs.trials] == [
        "tuned linearization_level=1",
        "linearization_level=1",
        "tuned",
        "presolve=off",
    ]
    assert runs.trials[0].parameters["linearization_level"] == 1
    assert Comparison.read(tmp_path / "a") == runs and runs.trials[0].trace[-1].objective == 3
    assert "build s" in str(runs) and "variables" not in str(runs)
    assert len(runs.plot("bounds").axes[0].lines) == 8
    with pytest.raises(sm.InputError, match=r"'nothing' for cpsat.*'nothing' for highs"):
        compare(SMALL, **TWO, overrides={"nothing": 1})


def test_connectivity_is_an_axis():
    layer = {"digits": [0, 1], "givens": "1.../..../..../...1"}
    rule = {"type": "connected", "layer": "shade", "digits": [1]}
    puzzle = sm.load(SMALL).replace(layers={"shade": layer}, rules=[rule])
    runs = compare(puzzle, **TWO, connectivity=["tree", "flow"])
    tree, flow = (runs.methods[f"highs assignment {form}"][0] for form in ("tree", "flow"))
    assert tree.variables != flow.variables and {it.status for it in runs.trials} == {"multiple"}
    with pytest.raises(sm.InputError, match="puzzle 1: connectivity: "):
        compare(SMALL, connectivity="flow")


def test_the_first_releases_boolean_rows_were_tuned():
    old = Comparison.read(Path(__file__).parent.parent / "released/612e942/compare.csv")
    assert {(it.encoding, it.tuning, len(it.parameters)) for it in old.trials} == {
        ("boolean", "tuned", 7),
        ("integer", "default", 0),
    }
    assert "except cpsat boolean (tuned)" in str(old)


def by_hand(puzzle, groups=None):
    model = cp_model.CpModel()
    x = {it: puzzle.givens.get(it) or model.new_int_var(1, 4, "") for it in puzzle.grid.cells}
    for group in puzzle.grid.groups[:groups]:
        model.add_all_different([x[cell] for cell in group.cells])
    model.new_int_var(0, 1000, "free")
    return model, x


def in_pulp(puzzle, relation="__eq__"):
    problem, grid = pulp.LpProblem("mine"), puzzle.grid
    x = {
        (*cell, d): problem.add_variable(f"x{cell}{d}", cat="Binary")
        for cell in grid.cells
        for d in grid.digits
    }
    for cell in grid.cells:
        problem += getattr(pulp.lpSum(x[*cell, d] for d in grid.digits), relation)(1)
    for group in grid.groups:
        for d in grid.digits:
            problem += getattr(pulp.lpSum(x[*cell, d] for cell in group.cells), relation)(1)
    for cell, digit in puzzle.givens.items():
        problem += x[*cell, digit] == 1
    if puzzle.objective:
        problem += pulp.lpDot([1, 2, 7, 3], [x[2, 1, d] for d in grid.digits])
    return problem, x


def with_integers(puzzle):
    problem, x = in_pulp(puzzle)
    return problem, {
        it: pulp.lpSum(d * x[*it, d] for d in (1, 2, 3, 4)) for it in puzzle.grid.cells
    }


def test_users_models_get_the_same_proof():
    models = {"mine": by_hand, "binary": in_pulp, "summed": with_integers}
    puzzles = [SMALL, OPEN, "14../..2./.3../...4"]
    runs = compare(puzzles, encodings="integer", models=models, time_limit=600)
    assert list(runs.methods) == ["cpsat integer", "cpsat mine", "highs binary", "highs summed"]
    for trials in runs.methods.values():
        assert [it.status for it in trials] == ["unique", "multiple", "none"]
        assert trials[0].solution == SMALL_SOLUTION and trials[0].build_seconds > 0
    best = compare(COSTS, encodings=[], models={"binary": in_pulp, "mine": by_hand}).trials
    assert best[0].objective == 3 and "the model has none" in best[1].error


def test_users_wrong_models_are_caught():
    def too_tight(puzzle):
        model, x = by_hand(puzzle)
        model.add(x[1, 2] == 3)
        return model, x

    models = {
        "loose": lambda puzzle: by_hand(puzzle, groups=4),
        "blank": lambda puzzle: in_pulp(puzzle, "__le__"),
        "tight": too_tight,
    }
    with pytest.warns(RuntimeWarning, match="cpsat tight says none"):
        runs = compare(SMALL, encodings="integer", models=models, time_limit=600)
    _, loose, blank, _ = runs.trials
    assert "breaks column" in loose.error and "hold no digit" in blank.error
    with pytest.raises(sm.InputError, match=r"models: mine: expected \(model, cells\)"):
        compare(SMALL, models={"mine": lambda puzzle: by_hand(puzzle)[0]})


def made_up(**speeds):
    """Ten puzzles of very different hardness, with three noisy seeds each."""
    random, trials = Random(0), []
    blank = Trial("", 9, "cpsat", "cpsat", "", "none", False, False, 0, 1, 1, 10.0, False, "#")
    for number in range(10):
        for name, speed in speeds.items():
            for seed in range(3):
                cpu = speed * 2**number / 1000 * random.uniform(0.7, 1.4)
                outcome = {"status": "unique", "seconds": cpu, "cpu_seconds": cpu}
                if cpu > 10:
                    outcome = {"status": "timeout", "timed_out": True}
                asked = {
                    "puzzle": str(number),
                    "encoding": name,
                    "seed": seed,
                    "holes": number // 5,
                }
                trials.append(replace(blank, **asked, **outcome))
    return Comparison(tuple(trials))


def test_only_a_real_difference_is_told():
    runs = made_up(a=1, b=1, c=2)
    twice = runs.versus("cpsat c", "cpsat a")
    assert twice.apart and 1.5 < twice.low < 2 < twice.high < 2.6
    assert not runs.versus("cpsat a", "cpsat b").apart
    assert list(runs.summary().tied_with) == ["cpsat b", "cpsat a", ""]
    assert "cannot be told apart" in str(runs) and "cannot be" not in str(made_up(a=1, c=2))
    assert max(map(len, str(runs).splitlines())) <= 88
    few = Comparison(runs.trials[:9])
    assert not few.versus("cpsat c", "cpsat a").apart and "add puzzles or seeds" in str(few)


def test_a_ratio_in_which_most_runs_timed_out_is_a_bound():
    runs = made_up(quick=1, slow=3000, slower=9000)
    least, most = runs.versus("cpsat slow", "cpsat quick"), runs.versus("cpsat quick", "cpsat slow")
    assert (least.bound, least.high, most.bound, most.low) == ("lower", math.inf, "upper", 0)
    assert least.apart and least.times == pytest.approx(1 / most.times)
    # A time-out counts as the limit, 10 s, so the bound is a true one.
    quick = geometric_mean(it.cpu_seconds for it in runs.methods["cpsat quick"])
    assert least.times < 10 / quick and str(least).startswith("at least ")
    unknown = runs.versus("cpsat slow", "cpsat slower")
    assert not unknown.apart and str(unknown).startswith("no ratio")
    assert made_up(a=1, c=30).versus("cpsat c", "cpsat a").bound is None


def test_par_2_charges_twice_the_limit():
    runs = made_up(slow=100)
    row = runs.summary().iloc[0]
    spent = sum(it.cpu_seconds for it in runs.trials)
    assert row.timeouts >= 6 and row.par2 == pytest.approx((spent + 20 * row.timeouts) / 30)
    assert row.par2_low < row.par2 < row.par2_high < math.inf


def test_any_column_splits_a_summary_or_a_plot():
    runs = made_up(a=1, c=2)
    assert list(runs.summary(by="encoding").runs.items()) == [("a", 30), ("c", 30)]
    assert runs.summary(by="holes").runs[1, "cpsat c"] == 15
    for column in runs.frame().columns:
        assert Comparison(runs.trials[:2]).summary(by=column).runs.sum() == 2
    assert list(runs.plot(x="holes").axes[0].lines[0].get_xdata()) == [0, 1]
    assert len(runs.plot(x="puzzle").axes[0].get_xticklabels()) == 10
    with pytest.raises(sm.InputError, match="did you mean 'holes'"):
        runs.summary(by="hole")


def test_no_legend_covers_a_curve():
    figure = made_up(a=1, b=1, c=2).plot("cactus")
    figure.draw_without_rendering()
    (ax,) = figure.axes
    assert not ax.get_legend().get_window_extent().overlaps(ax.get_window_extent())


def test_a_busy_machine_changes_no_figure_but_is_warned_of():
    idle = made_up(a=1)
    busy = Comparison(tuple(replace(it, seconds=4 * it.seconds) for it in idle.trials))
    with pytest.warns(RuntimeWarning, match="much less CPU time than clock time, down to 25%"):
        assert busy.summary().equals(idle.summary())
    assert "much less CPU" in str(busy) and idle.load_warning is None


def test_a_file_that_a_spreadsheet_saved_again(tmp_path):
    runs = compare(SMALL, **TWO, parameters="tuned", csv=(path := tmp_path / "runs.csv"))
    rows = list(csv.reader(path.read_text().splitlines()))
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=";").writerows([*rows, [""] * len(rows[0])])
    assert Comparison.read(path) == runs
