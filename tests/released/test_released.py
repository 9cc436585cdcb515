"""What is released keeps working. Additions pass; never edit the pinned files to fit.

Each folder was written by the commit that it is named after. `surface.json` has the names,
signatures, flags and JSON keys that the docs and lessons of f73dbec show, and `programs.json` has
their code, with the exercises answered.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import sudoku_models as sm
from tests.released import surface

HERE = Path(__file__).parent
FIRST, SECOND = HERE / "612e942", HERE / "f73dbec"
PUZZLES = FIRST / "puzzles.txt"
PROGRAMS = json.loads((SECOND / "programs.json").read_text(encoding="utf-8"))
PINNED = {
    title: {name: words.split(", ") if words else [] for name, words in part.items()}
    for title, part in json.loads((HERE / "surface.json").read_text()).items()
}


def missing(part, present):
    """What each entry of one part of the pinned surface has lost."""
    lost = {name: set(words) - set(present(name)) for name, words in PINNED[part].items()}
    return {name: words for name, words in lost.items() if words}


def accepts_every_old_call(old, new):
    def names(parameters):
        return [each.rstrip("=") for each in parameters if not each.startswith("*")]

    def by_place(parameters):
        starred = [place for place, each in enumerate(parameters) if each.startswith("*")]
        return names(parameters[: min(starred, default=None)])

    required = {each for each in new if each.isidentifier()}
    return (
        by_place(new)[: len(by_place(old))] == by_place(old)
        and (set(names(old)) <= set(names(new)) or "**keys" in new)
        and required <= set(old)
        and ("*args" in new or "*args" not in old)
    )


@pytest.mark.parametrize(
    ("new", "compatible"),
    [
        ("a b= * c=", True),
        ("a= b= d= * e= c=", True),
        ("a b * c=", False),
        ("a * b= c=", False),
        ("b= a= * c=", False),
        ("a b=", False),
        ("a b= * c= d", False),
    ],
)
def test_the_judge_of_signatures(new, compatible):
    assert accepts_every_old_call(["a", "b=", "*", "c="], new.split()) == compatible


def test_public_names():
    for path in PINNED["names"]["exports"]:
        surface.look_up(path)
    assert set(PINNED["names"]["variants"]) <= set(sm.variant_names())


def test_signatures():
    now = {path: surface.parameters(surface.look_up(path)) for path in PINNED["calls"]}
    # A method's first parameter is never passed by name.
    now = {path: new[1:] if re.search(r"[A-Z]\w*\.", path) else new for path, new in now.items()}
    broken = {
        path: (old, now[path])
        for path, old in PINNED["calls"].items()
        if not accepts_every_old_call(old, now[path])
    }
    assert not broken


def test_attributes():
    assert not missing("attributes", lambda path: surface.members(surface.look_up(path)))


def test_spec_keys():
    assert set(PINNED["names"]["spec keys"]) <= set(sm.schema()["properties"])


def test_flags():
    flags = surface.flags()
    assert not missing("flags", lambda command: flags.get(command, ()))


def test_json_keys():
    assert not missing("json keys", lambda name: surface.json_keys(surface.RUNS[name]))


@pytest.mark.slow
@pytest.mark.mip
@pytest.mark.parametrize("name", PROGRAMS)
def test_a_released_program_runs(name, tmp_path):
    """A notebook has `display` without an import."""
    script = tmp_path / "program.py"
    script.write_text("\n".join(["display = repr", *PROGRAMS[name]]), "utf-8")
    variables = {"PYTHONPATH": str(Path(sm.__file__).parents[1]), "MPLBACKEND": "agg"}
    ran = subprocess.run(
        [sys.executable, "-X", "utf8", script],
        cwd=tmp_path,
        env=os.environ | variables,
        capture_output=True,
        encoding="utf-8",
    )
    assert ran.returncode == 0, ran.stderr
    assert "✗ Exercise" not in ran.stdout


def test_a_stored_spec_gives_the_same_optimum():
    result = sm.solve(FIRST / "roster.toml", workers=1)
    assert (result.status, result.objective) == (sm.Status.OPTIMAL, 99)
    assert result.puzzle.labels


@pytest.mark.parametrize("release", [FIRST, SECOND], ids=lambda path: path.name)
def test_stored_specs_of_every_rule_open_whole(release):
    lines = (release / "specs.jsonl").read_text().splitlines()
    for line, puzzle in zip(lines, sm.load_all(release / "specs.jsonl"), strict=True):
        assert puzzle.to_spec() == json.loads(line)


@pytest.mark.parametrize("name", ["yin-yang", "kakuro", "ward-roster"])
def test_dumped_layers_holes_and_labels_open_whole(name):
    assert sm.load(SECOND / f"{name}.toml") in list(sm.load_all(SECOND / "specs.jsonl"))


def test_generated_puzzles_open_with_their_solutions():
    rows = map(json.loads, (SECOND / "generated.jsonl").read_text().splitlines())
    solved = [sm.solve(puzzle).solution for puzzle in sm.load_all(SECOND / "generated.jsonl")]
    assert solved == [row["solution"] for row in rows]


@pytest.mark.parametrize(
    ("results", "command"),
    [
        (FIRST / "solve.jsonl", ["solve", PUZZLES]),
        (FIRST / "specs-solved.jsonl", ["solve", FIRST / "specs.jsonl", "--first"]),
        (SECOND / "specs-solved.jsonl", ["solve", SECOND / "specs.jsonl", "--first"]),
        (SECOND / "odd-solved.jsonl", ["solve", SECOND / "odd.jsonl", "--first"]),
        (SECOND / "regex-solved.jsonl", ["solve", SECOND / "regex.txt", "--first"]),
        (SECOND / "count.jsonl", ["count", PUZZLES, "--limit", "5"]),
        (SECOND / "grade.jsonl", ["grade", PUZZLES]),
        (
            SECOND / "solve-mip.jsonl",
            ["solve", PUZZLES, "--backend", "mip", "--set", "presolve=off"],
        ),
    ],
    ids=lambda value: f"{value.parent.name}/{value.name}" if isinstance(value, Path) else "",
)
def test_a_stored_results_file_resumes(tmp_path, results, command):
    *kept, last = results.read_text().splitlines(keepends=True)
    (copy := tmp_path / results.name).write_text("".join(kept))
    code, _ = surface.run(*command, "-o", copy, "--resume")
    *before, added = copy.read_text().splitlines(keepends=True)
    assert before == kept
    assert code == max(json.loads(line)["exit"] for line in (*kept, last))
    assert json.loads(added)["exit"] == json.loads(last)["exit"]


def test_a_first_form_results_file_is_refused_for_other_puzzles(tmp_path):
    first, second, *_ = (FIRST / "specs.jsonl").read_text().splitlines(keepends=True)
    (swapped := tmp_path / "swapped.jsonl").write_text(second + first)
    copy = Path(shutil.copy(FIRST / "specs-solved.jsonl", tmp_path))
    code, _ = surface.run("solve", swapped, "--first", "-o", copy, "--resume")
    assert (code, copy.read_text()) == (2, (FIRST / "specs-solved.jsonl").read_text())


@pytest.mark.mip
@pytest.mark.parametrize(
    ("release", "encodings"),
    [(FIRST, ["boolean", "integer"]), (SECOND, ["boolean", "assignment"])],
    ids=["612e942", "f73dbec"],
)
def test_a_stored_comparison_opens_and_resumes(tmp_path, release, encodings):
    trials = sm.lab.Comparison.read(release / "compare.csv").trials
    assert [trial.status for trial in trials[::2]] == ["unique", "multiple", "none"]
    assert (trials[0].variables, trials[0].solution) == (48, "1243342143122134")
    copy = shutil.copy(release / "compare.csv", tmp_path)
    resumed = sm.compare(PUZZLES, encodings=encodings, csv=copy, resume=True)
    assert all(trial in resumed.trials for trial in trials if trial.encoding == encodings[1])


def test_what_a_custom_strategy_is_told_to_use():
    state = sm.State(sm.Puzzle(size=4, candidates={"r1c1": "12"}))
    board = state.board
    options = state.alive & board.cell_masks[0] & board.houses[0].mask
    one = board.number(sm.Cell(1, 1), 1)
    assert options & board.digit_masks[0] == 1 << one
    assert len(list(board.candidates(options))) == 2
    assert board.excludes[one] & options and not board.excluded_by_all(options) & options
    state.deadline.check()
    assert not state.placed
    step = state.step("mine", "why not", remove=1 << one, premises=options, on=options)
    assert str(step) == "Why not, so r1c1 cannot be 1."
