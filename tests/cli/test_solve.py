import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import sudoku_models as sm
from tests import samples as s
from tests.cli.running import run

LINE = s.SMALL.replace("/", "")
BATCH = [s.ROYLE, s.INKALA[:-1], s.NORVIG_IMPOSSIBLE, s.INKALA, s.ROYLE]
STATUSES = ["unique", "error", "none", "unique", "unique"]


@pytest.fixture
def batch(tmp_path):
    path = tmp_path / "batch.txt"
    path.write_text("\n".join(BATCH) + "\n")
    return path


def test_clueless_for_people(capsys):
    ran = run(capsys, "solve", "clueless")
    assert ran.code == 0
    assert "│ 4   3   1 │ 2   5 │ 6 │" in ran.out
    assert "total = 9" in ran.out


def test_the_json_contract(capsys, backend):
    [row] = run(capsys, "solve", "clueless", "--json", "--logic=none", "--backend", backend).rows
    assert row.pop("seconds") > 0
    assert row == {
        "status": "unique",
        "solution": s.CLUELESS,
        "values": {"total": 9},
        "objective": None,
        "solved_by": backend,
    }


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["solve", "clueless-distinct"], 1, "No solution"),
        (["solve", "12" + "." * 14], 0, "Several solutions"),
        (["solve", s.INKALA, "--time-limit=0"], 3, "Undecided"),
        (["solve", "--variant=irregular-6x6", s.IRREGULAR.givens], 0, "proved unique"),
        (["count", "clueless-distinct"], 0, "0 solutions"),
        (["count", "." * 16, "--limit=7"], 0, "at least 7 solutions"),
        (["count", "." * 81, "--time-limit=0"], 3, "at least 0"),
        (["why", "clueless-distinct"], 0, "at least 10"),
        (["why", LINE], 0, "no conflict"),
        (["check", LINE, s.SMALL_SOLUTION], 0, "Right"),
        (["check", "clueless", s.IRREGULAR_SOLUTION], 0, "breaks equal-sums"),
        (["variants"], 0, "clueless-distinct"),
        (["variants", "clueless"], 0, 'type = "equal-sums"'),
        (["schema"], 0, '"equal-sums"'),
    ],
)
def test_answers_and_exit_statuses(capsys, arguments, code, words):
    ran = run(capsys, *arguments)
    assert ran.code == code
    assert words in ran.out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["solve", "cluless"], "clueless"),
        (["solve", "5" + LINE[1:]], "r1c1"),
        (["solve", LINE, "--backend=gurobi"], "unknown back end"),
        (["solve", LINE, "--jobs=0"], "jobs must be"),
        (["solve", LINE, "--resume"], "-o FILE"),
        (["count", LINE, "--limit=0"], "limit must be"),
        (["variants", "kiler"], "did you mean 'killer'"),
    ],
)
def test_bad_input_gets_one_message(capsys, arguments, words):
    ran = run(capsys, *arguments)
    assert (ran.code, ran.out, len(ran.err.splitlines())) == (2, "", 1)
    assert words in ran.err


def test_a_title_cannot_steer_the_terminal(capsys):
    ran = run(capsys, "solve", sm.dump(sm.load(LINE).replace(name="\x1b[2J[bold]x")))
    assert "\x1b" not in ran.out
    assert "[bold]x" in ran.out


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bad_line_keeps_its_place(capsys, batch, jobs):
    ran = run(capsys, "solve", batch, "--json", "--jobs", jobs)
    assert (ran.code, [row["status"] for row in ran.rows]) == (2, STATUSES)
    assert "line 2" in ran.rows[1]["error"]


def test_a_batch_on_a_dask_cluster(capsys, batch, scheduler):
    ran = run(capsys, "solve", batch, "--json", "--scheduler", scheduler)
    assert [row["status"] for row in ran.rows] == STATUSES
    assert ran.rows[3]["solution"] == s.INKALA_SOLUTION


def test_an_interrupted_batch_resumes(capsys, batch, tmp_path):
    path = tmp_path / "answers.jsonl"
    run(capsys, "solve", batch, "-o", path)
    lines = path.read_text().splitlines(keepends=True)
    path.write_text("".join(lines[:3]) + lines[3][:20])
    ran = run(capsys, "solve", batch, "-o", path, "--resume")
    resumed = path.read_text().splitlines(keepends=True)
    assert (ran.code, resumed[:3]) == (2, lines[:3])
    assert [json.loads(line)["status"] for line in resumed] == STATUSES
    assert ran.err.startswith("2 puzzles")


def test_resuming_another_input_is_refused_and_loses_nothing(capsys, batch, tmp_path):
    path = tmp_path / "answers.jsonl"
    run(capsys, "solve", LINE, "-o", path)
    kept = path.read_text()
    assert "not from this input" in run(capsys, "solve", batch, "-o", path, "--resume").err
    assert "is the input" in run(capsys, "solve", batch, "-o", batch).err
    assert (path.read_text(), batch.read_text().split()) == (kept, BATCH)


def test_a_terminal_gets_a_progress_bar(batch):
    pty = pytest.importorskip("pty")
    reader, terminal = pty.openpty()
    command = [sys.executable, "-m", "sudoku_models", "solve", batch, "--json"]
    environment = os.environ | {"TERM": "xterm", "TTY_INTERACTIVE": "1"}
    ran = subprocess.run(command, stdout=subprocess.PIPE, stderr=terminal, env=environment)
    assert len(ran.stdout.splitlines()) == len(BATCH)
    assert b"puzzles" in os.read(reader, 65536)


def _solve_into(stdout):
    command = [sys.executable, "-m", "sudoku_models", "solve", LINE]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, text=True, timeout=120)


@pytest.mark.skipif(sys.platform != "linux", reason="needs POSIX pipes and /dev/full")
def test_output_that_cannot_be_written_is_not_reported_as_no_solution():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as closed_pipe, Path("/dev/full").open("w") as full_disk:
        piped, saved = _solve_into(closed_pipe), _solve_into(full_disk)
    assert (piped.returncode, piped.stderr) == (141, "")
    assert (saved.returncode, saved.stderr[:35]) == (2, "error: cannot write standard output")
