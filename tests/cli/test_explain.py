import pytest

import sudoku_models as sm
from tests.cli.running import run
from tests.samples import INKALA, ROYLE, SMALL

SEVERAL = "12../..../..../...."


def test_explain_as_json(capsys):
    ran = run(capsys, "explain", "clueless", "--json", "--verify")
    [row] = ran.rows
    assert (ran.code, row["solved"], row["verified"]) == (0, True, True)
    assert {"technique", "placements", "eliminations", "text", "needs"} <= row["steps"][0].keys()
    assert all(n < number for number, step in enumerate(row["steps"]) for n in step["needs"])


def test_stuck_logic_shows_the_candidates(capsys):
    ran = run(capsys, "explain", SEVERAL)
    assert ran.code == 0
    assert "stuck" in ran.out
    assert "1234" in ran.out


def test_why_and_longest_show_fewer_steps(capsys):
    whole = run(capsys, "explain", ROYLE, "--details").out.count("-single: ")
    assert whole > 30
    for options in (["--why", "r1c1"], ["--longest"]):
        assert (
            0 < run(capsys, "explain", ROYLE, "--details", *options).out.count("-single: ") < whole
        )


def test_html_takes_one_puzzle(capsys, tmp_path):
    page, batch = tmp_path / "steps.html", tmp_path / "two.txt"
    batch.write_text(f"{ROYLE}\n{INKALA}\n")
    assert run(capsys, "explain", batch, "--html", page).code == 2
    assert not page.exists()
    assert run(capsys, "explain", SMALL, "--html", page).code == 0
    assert "fits only" in page.read_text(encoding="utf-8")


def test_hint_takes_a_pencil_mark_line(capsys):
    step = sm.explain(ROYLE).steps[10]
    left = step.position.candidates.values()
    line = "".join(str(n) if n in digits else "." for digits in left for n in range(1, 10))
    [row] = run(capsys, "hint", line, "--all", "--techniques", "Hidden Single", "--json").rows
    assert step.to_json()["placements"] in [each["placements"] for each in row["steps"]]


def test_grade_on_a_dask_cluster(capsys, tmp_path, scheduler):
    batch = tmp_path / "three.txt"
    batch.write_text(f"{'.' * 81}\n{ROYLE[:70]}\n{ROYLE}\n")
    ran = run(capsys, "grade", batch, "--json", "--scheduler", scheduler)
    graded = [(row["rating"], row["status"]) for row in ran.rows]
    assert (ran.code, graded) == (2, [(None, "multiple"), (None, "error"), (1.5, "unique")])


def test_grade_reports_a_bad_line_in_its_place(capsys, tmp_path):
    batch = tmp_path / "three.txt"
    batch.write_text(f"{ROYLE}\n{ROYLE[:70]}\n{'.' * 81}\n")
    ran = run(capsys, "grade", batch, "--json")
    assert [(row["rating"], row["level"], row["hardest"], row["status"]) for row in ran.rows] == [
        (1.5, "easy", "hidden-single", "unique"),
        (None, None, None, "error"),
        (None, None, None, "multiple"),
    ]
    assert ran.code == 2


@pytest.mark.parametrize("command", ["explain", "hint", "grade"])
def test_the_time_limit_has_its_exit_status(capsys, command):
    ran = run(capsys, command, INKALA, "--time-limit", 0)
    assert ran.code == 3
    assert "time ran out" in ran.out


@pytest.mark.parametrize(
    "arguments",
    [
        ["hint", SMALL, "--techniques", "magic"],
        ["explain", SMALL, "--chain-length", 0],
        ["explain", SMALL, "--why", "middle"],
        ["explain", SMALL, "--why", "r9c9"],
        ["grade", SMALL, "--time-limit", -1],
    ],
)
def test_a_bad_option_gets_one_message(capsys, arguments):
    ran = run(capsys, *arguments)
    assert (ran.code, ran.out, ran.err.count("error:")) == (2, "", 1)


def test_techniques_lists_the_ladder(capsys):
    assert "nested-forcing-net" in run(capsys, "techniques").out


def test_a_hint_takes_the_players_digits_and_may_only_nudge(capsys):
    entries = "....../....../....../....../....../..3..."
    whole = run(capsys, "hint", "clueless", "--entries", entries, "--json").rows[0]
    assert whole["steps"][-1]["placements"] not in ([], ["r6c3=3"])
    nudged = run(capsys, "hint", "clueless", "--entries", entries, "--nudge", 1)
    assert nudged.out == whole["nudges"][0] + "\n"
