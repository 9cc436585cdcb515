import csv
import math
from dataclasses import replace

import pytest

import sudoku_models as sm
from sudoku_models.lab import Comparison, compare, experiment
from tests.samples import INKALA, IRREGULAR, SMALL, SMALL_SOLUTION

pytestmark = pytest.mark.mip
TWO = {"encodings": ["boolean", "assignment"], "time_limit": 600}


@pytest.fixture(scope="module")
def runs():
    return compare([SMALL, IRREGULAR], **TWO, seeds=[0, 1])


def test_the_default_is_every_encoding_with_work_to_do():
    trials = compare(SMALL, time_limit=600).trials
    assert [it.encoding for it in trials] == [
        "boolean",
        "integer",
        "assignment",
        "big-m",
        "extended",
    ]
    for trial in trials:
        assert (trial.status, trial.solution) == ("unique", SMALL_SOLUTION)
        assert (trial.solved_by, trial.workers) == (trial.backend, 1)
        assert trial.nonzeros > trial.constraints > 0 < trial.variables
        assert 0 < trial.build_seconds < trial.seconds > trial.solve_seconds > 0
        assert (trial.nodes is None) == (trial.branches is not None) == (trial.backend == "cpsat")
        assert "ortools" in trial.versions and "cores" in trial.hardware


def test_sizes_are_those_of_the_textbook():
    trials = compare(sm.Puzzle(size=4), encodings=["integer", "assignment"]).trials
    sizes = [(it.variables, it.constraints, it.nonzeros) for it in trials]
    assert sizes == [(16, 12, 48), (64, 64, 256)]


def test_a_list_of_rows_is_one_puzzle():
    rows = [[1, 0, 0, 0], [0, 0, 2, 0], [0, 3, 0, 0], [0, 0, 0, 4]]
    assert [it.solution for it in compare(rows, encodings="integer").trials] == [SMALL_SOLUTION]


def test_axes_multiply_and_name_the_methods():
    axes = {"logic": ["none", "basic"], "implied": [False, True], "repeats": 2}
    comparison = compare({"mine": SMALL}, encodings="integer", **axes)
    assert len(comparison.trials) == 8 and list(comparison.puzzles) == ["mine"]
    assert "cpsat integer logic=basic +implied" in comparison.methods
    assert [len(trials) for trials in comparison.methods.values()] == [2] * 4


def test_the_frame_and_the_summary(runs):
    frame = runs.frame()
    assert len(frame) == 8 and frame.finished.all() and set(frame["size"]) == {4, 6}
    assert runs.summary().finished.to_dict() == {"cpsat boolean": 4, "highs assignment": 4}


def test_time_outs_are_counted_and_never_disagree():
    comparison = compare(INKALA, **TWO | {"time_limit": 0})
    summary = comparison.summary()
    assert list(summary.timeouts) == [1, 1] and list(summary.seconds) == [math.inf] * 2
    assert not comparison.disagreements and "2 reached the time limit" in str(comparison)


def optimum(status, objective, bound, sense="min"):
    return {"status": status, "objective": objective, "bound": bound, "sense": sense}


@pytest.mark.parametrize(
    ("one", "other", "clash"),
    [
        ({}, {"status": "multiple"}, True),
        ({}, {"solution": "4321"}, True),
        ({}, {"status": "solved", "solution": "4321"}, True),
        ({}, {"status": "solved"}, False),
        ({}, {"status": "timeout", "solution": None}, False),
        ({"status": "none", "solution": None}, {"status": "solved"}, True),
        ({"status": "multiple"}, {"status": "multiple", "solution": "4321"}, False),
        (optimum("optimal", 5, 5), optimum("optimal", 6, 6), True),
        (optimum("optimal", 5, 5), optimum("solved", 4, 1), True),
        (optimum("optimal", 5, 5), optimum("solved", 9, 6), True),
        (optimum("optimal", 5, 5), optimum("solved", 9, 4), False),
        (optimum("optimal", 5, 5, "max"), optimum("solved", 4, 9, "max"), False),
        (optimum("optimal", 5, 5, "max"), optimum("solved", 6, 9, "max"), True),
    ],
)
def test_which_answers_clash(runs, one, other, clash):
    pair = replace(runs.trials[0], **one), replace(runs.trials[1], **other)
    for trials in (pair, pair[::-1]):
        assert bool(Comparison(trials).disagreements) == clash
        assert ("DISAGREEMENT" in str(Comparison(trials))) == clash


def test_a_disagreement_warns(monkeypatch):
    verdicts = iter(["none", "multiple"])
    monkeypatch.setattr(experiment, "perform", lambda it: replace(it[0], status=next(verdicts)))
    with pytest.warns(RuntimeWarning, match="says none, but highs assignment says multiple"):
        compare(SMALL, **TWO)


def test_an_interrupted_experiment_resumes(tmp_path):
    path, seen = tmp_path / "runs.csv", []

    def stop_at_the_third(trial, total):
        seen.append(trial)
        assert total == 4 and Comparison.read(path).trials == tuple(seen)
        if len(seen) == 3:
            raise KeyboardInterrupt

    assert compare(SMALL, **TWO, repeats=2, csv=path, on_trial=stop_at_the_third).interrupted
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.warns(UserWarning, match="cut short"):
        whole = compare(SMALL, **TWO, repeats=2, csv=path, resume=True)
    assert whole.trials[:2] == tuple(seen[:2]) and len(whole.trials) == 4
    assert Comparison.read(path) == whole


def test_a_row_may_be_cut_short_anywhere(tmp_path):
    compare(SMALL, **TWO, csv=(path := tmp_path / "runs.csv"))
    whole = path.read_text()
    for lost in range(2, len(whole.splitlines()[-1])):
        path.write_text(whole[:-lost])
        with pytest.warns(UserWarning, match="cut short"):
            assert len(Comparison.read(path).trials) == 1
    path.write_text(whole.replace(",4,", ",four,", 1))
    with pytest.raises(sm.InputError, match="line 2: size cannot be 'four'"):
        Comparison.read(path)


def test_resuming_another_experiment_is_refused_and_loses_nothing(tmp_path):
    path = tmp_path / "runs.csv"
    compare(SMALL, **TWO, csv=path)
    before = path.read_bytes()
    for puzzle, options in (("1.../..../..../....", TWO), (SMALL, TWO | {"time_limit": 9})):
        with pytest.raises(sm.InputError, match=r"row 1 of .* other puzzles or settings"):
            compare(puzzle, **options, csv=path, resume=True)
    assert path.read_bytes() == before
    path.write_text("my notes\n")
    with pytest.raises(sm.InputError, match="not a file that compare wrote"):
        compare(SMALL, **TWO, csv=path, resume=True)


def test_a_name_is_never_a_formula(tmp_path):
    names = ["=1+1", "@x", "-2", '+a,"b"', "'quoted"]
    compare(dict.fromkeys(names, SMALL), encodings="boolean", csv=tmp_path / "runs.csv")
    rows = csv.DictReader((tmp_path / "runs.csv").read_text().splitlines())
    assert [row["puzzle"] for row in rows] == [f"'{name}" for name in names]
    assert list(Comparison.read(tmp_path / "runs.csv").puzzles) == names


def test_worker_processes_give_the_same_rows(runs):
    parallel = compare([SMALL, IRREGULAR], encodings="assignment", time_limit=600, jobs=2)
    expected = [it for it in runs.methods["highs assignment"] if it.seed == 0]
    assert [(it.solution, it.nonzeros) for it in parallel.trials] == [
        (it.solution, it.nonzeros) for it in expected
    ]


def test_plots_keep_time_outs_apart(runs):
    late = replace(runs.trials[-1], status="timeout", timed_out=True, solution=None)
    comparison = Comparison((*runs.trials[:-1], late))
    cactus, profile, scatter, growth = comparison.plot().axes
    assert cactus.get_legend_handles_labels()[1][1] == "highs assignment (3 of 4)"
    assert [line.get_ydata()[-1] for line in profile.lines] == [1, 0.75]
    for ax in (scatter, growth):
        hollow = [line for line in ax.lines if line.get_fillstyle() == "none"]
        assert [y for line in hollow for y in line.get_ydata()] == [600]
    assert Comparison((late,)).plot()._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"encodings": ["bigm"]}, "did you mean 'big-m'"),
        ({"backends": "cpsat", "encodings": "big-m"}, "needs the mip back end"),
        ({"backends": "cpsat", "solvers": ["highs", "higs"]}, "solver"),
        ({"backends": []}, "at least one"),
        ({"logic": "some"}, "logic level"),
        ({"implied": "maybe"}, "implied: .*got 'maybe'"),
        ({"symmetry": [True, 7]}, "symmetry: "),
        ({"seeds": 1.5}, "whole number"),
        ({"repeats": 0}, "repeats"),
        ({"resume": True}, "CSV"),
        ({"time_limit": -1}, "time limit"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(sm.InputError, match=message):
        compare(SMALL, **options)
