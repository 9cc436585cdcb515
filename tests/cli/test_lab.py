from dataclasses import replace

import pytest

import sudoku_models as sm
from sudoku_models.lab import experiment
from tests.cli.running import run
from tests.samples import INKALA, SMALL

pytestmark = pytest.mark.mip
TWO = ("--encoding", "integer,assignment", "--time-limit", 600)


def test_compare_prints_a_table_and_writes_its_files(capsys, tmp_path):
    files = ("--csv", tmp_path / "runs.csv", "--plot", tmp_path / "runs.svg")
    ran = run(capsys, "compare", SMALL, *TWO, *files)
    assert ran.code == 0 and "highs assignment" in ran.out and "2 finished and agree" in ran.out
    assert len((tmp_path / "runs.csv").read_text().splitlines()) == 3
    assert "<svg" in (tmp_path / "runs.svg").read_text()


def test_compare_resumes_its_own_file(capsys, tmp_path):
    command = ("compare", SMALL, *TWO, "--csv", path := tmp_path / "runs.csv")
    run(capsys, *command)
    first = path.read_text()
    assert run(capsys, *command, "--resume", "--repeats", 2).code == 0
    assert set(first.splitlines()) < set(path.read_text().splitlines())


def test_compare_with_parameters_and_a_log(capsys):
    options = ("--parameters", "default,tuned", "--set", "presolve=off", "--log", "--json")
    ran = run(capsys, "compare", SMALL, *TWO, *options, "--cpu-limit")
    assert [row["parameters"].get("presolve") for row in ran.rows] == [None, None, "off", "off"]
    assert ran.rows[0]["parameters"] == {} and "Starting CP-SAT" in ran.err
    assert "holes" in run(capsys, "compare", SMALL, *TWO, "--by", "holes").out


def test_compare_on_a_dask_cluster(capsys, tmp_path, scheduler):
    options = ("--seed", "0,1", "--json", "--csv", tmp_path / "runs.csv", "--scheduler", scheduler)
    ran = run(capsys, "compare", SMALL, *TWO, *options)
    asked = [(0, "cpsat"), (0, "highs"), (1, "cpsat"), (1, "highs")]
    assert (ran.code, [(row["seed"], row["solver"]) for row in ran.rows]) == (0, asked)
    answers = {(row["status"], row["solution"]) for row in ran.rows}
    assert answers == {("unique", sm.solve(SMALL).solution)}
    assert [it.to_json() for it in sm.lab.Comparison.read(tmp_path / "runs.csv").trials] == ran.rows


def test_compare_as_json_goes_on_past_a_bad_puzzle(capsys, tmp_path):
    line = SMALL.replace("/", "")
    (tmp_path / "in.txt").write_text(f"{line}\n{line[:-1]}\n{line}\n")
    ran = run(capsys, "compare", tmp_path / "in.txt", *TWO, "--json")
    assert [row["status"] for row in ran.rows] == ["unique"] * 2 + ["error"] * 2 + ["unique"] * 2
    assert ran.code == 2 and "line 2" in ran.rows[2]["error"]
    keys = {"backend", "solver", "encoding", "status", "seconds", "variables", "constraints"}
    assert all(keys <= row.keys() for row in ran.rows)


def test_compare_never_writes_over_its_input(capsys, tmp_path):
    (tmp_path / "in.csv").write_text(SMALL)
    ran = run(capsys, "compare", tmp_path / "in.csv", "--csv", tmp_path / "in.csv")
    assert ran.code == 2 and (tmp_path / "in.csv").read_text() == SMALL


@pytest.mark.parametrize("command", [("compare", "--encoding", "boolean"), ("relax",), ("export",)])
def test_what_an_import_missed_is_passed_on(capsys, command):
    ran = run(capsys, command[0], 'size = 4\nwarnings = ["a line was not read"]', *command[1:])
    assert ran.err.startswith("warning: ") and ran.err.endswith("a line was not read\n")


def test_a_disagreement_is_loud(capsys, monkeypatch):
    verdicts = iter(["none", "multiple"])
    monkeypatch.setattr(experiment, "perform", lambda it: replace(it[0], status=next(verdicts)))
    ran = run(capsys, "compare", SMALL, *TWO, "--json")
    assert ran.code == 4 and "disagree" in ran.err and len(ran.rows) == 2


def test_no_answer_in_time_is_status_3(capsys):
    assert run(capsys, "compare", INKALA, "--time-limit", 0).code == 3
    assert run(capsys, "relax", INKALA, "--time-limit", 0).code == 3


def test_relax(capsys):
    assert "is fractional in" in run(capsys, "relax", "clueless").out
    (row,) = run(capsys, "relax", SMALL, "--json").rows
    assert row["integral"] and row["fractions"]["r1c2"] == {"2": 1}
    assert "r1c2#4" in row["ruled_out"]["lp"]


def test_export_to_a_file_or_to_standard_output(capsys, tmp_path):
    assert run(capsys, "export", SMALL, "--backend", "mip", "-o", tmp_path / "m.mps").code == 0
    assert run(capsys, "export", SMALL, "--to", "mps").out == (tmp_path / "m.mps").read_text()
    assert run(capsys, "export", SMALL, "--backend", "cpsat").out.startswith("variables {")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("compare", "--seed", "x"), "whole number"),
        (("compare", "--set", "nothing=1"), "unknown parameter 'nothing'"),
        (("compare", "--parameters", "tund"), "did you mean 'tuned'"),
        (("compare", "--by", "hole"), "did you mean 'holes'"),
        (("compare", "--implied", "maybe"), "implied: "),
        (("compare", "--plot", "runs.doc"), ".png"),
        (("compare", "--plot", "runs.png", "--plot-kind", "cacti"), "did you mean 'cactus'"),
        (("compare", "--csv", "missing/runs.csv"), "cannot write"),
        (("relax", "--encoding", "integer"), "assignment, big-m"),
        (("export", "-o", "missing/m.lp"), "cannot write"),
    ],
)
def test_bad_options(capsys, monkeypatch, tmp_path, arguments, message):
    monkeypatch.chdir(tmp_path)
    ran = run(capsys, arguments[0], SMALL, *arguments[1:])
    assert ran.code == 2 and message in ran.err and not list(tmp_path.iterdir())
