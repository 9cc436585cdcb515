import re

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
        "timed_out": False,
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
        (["why", "clueless-distinct"], 0, "region C"),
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
        (["solve", LINE, "--set=verbose"], "NAME=VALUE"),
        (["count", LINE, "--set=no_such_thing=1"], "no_such_thing"),
        (["solve", "--1-2"], "found 5 cells"),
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


@pytest.mark.parametrize("line", ["-2--3---" * 2, "--3-" * 4, "-A" + "-" * 254, "--a" + "-" * 253])
def test_a_puzzle_may_start_with_a_dash(capsys, line):
    [row] = run(capsys, "layout", "--json", line).rows
    assert row["nodes"] == len(line)


def test_the_version_names_the_kernel(capsys):
    ran = run(capsys, "--version")
    assert re.fullmatch(r"sudoku-models .+\nkernel: (compiled|none)\n", ran.out)


def test_a_parameter_reaches_the_solver_and_its_log_stays_out_of_the_answer(capsys):
    setting = ["--set", "linearization_level = 2", "--log"]
    ran = run(capsys, "solve", "clueless", "--json", "--logic=none", *setting)
    assert ran.rows[0]["solved_by"] == "cpsat"
    assert "linearization_level: 2" in ran.err


def test_only_a_named_option_leaves_the_fastest_route(capsys):
    routes = [
        run(capsys, "solve", "clueless", "--json", *options).rows[0]["solved_by"]
        for options in ([], ["--seed=1", "--workers=1"], ["--logic=none"])
    ]
    assert routes == [sm.solve("clueless").solved_by] * 2 + ["cpsat"]


def test_a_grid_of_another_size_is_not_checked(capsys):
    assert "it is a 4×4 grid" in run(capsys, "check", s.ROYLE, s.SMALL_SOLUTION).err
