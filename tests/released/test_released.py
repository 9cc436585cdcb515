"""What is released keeps working. Additions pass; never edit `surface.json` or `stored/` to fit.

Both were made by the released code: `surface.json` by `surface.py`, and `stored/` by `dump`,
`solve -o` and `compare --csv`.
"""

import json
import shutil
from pathlib import Path

import pytest

import sudoku_models as sm
from tests.released import surface

HERE = Path(__file__).parent
STORED = HERE / "stored"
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
    broken = {
        path: (old, now[path])
        for path, old in PINNED["calls"].items()
        if not accepts_every_old_call(old, now[path])
    }
    assert not broken


def test_attributes():
    assert not missing("attributes", lambda path: surface.members(surface.look_up(path)))


def test_a_puzzle_takes_every_key():
    keys = {
        "name": "A",
        "description": "B",
        "warnings": ["C"],
        "size": 4,
        "digits": [1, 2, 3, 4],
        "regions": "boxes",
        "box": [2, 2],
        "lines": True,
        "subgrids": ["r1c1"],
        "givens": {"r1c1": 1},
        "entries": {"r1c2": 2},
        "rules": [],
        "candidates": {"r1c3": "34"},
        "objective": None,
        "labels": None,
    }
    assert {"format", *keys} == set(PINNED["names"]["spec keys"]) <= set(sm.schema()["properties"])
    assert sm.Puzzle(**keys).replace(**keys).entries["r1c2"] == 2


def test_flags():
    flags = surface.flags()
    assert not missing("flags", lambda command: flags.get(command, ()))


def test_json_keys():
    assert not missing("json keys", lambda name: surface.json_keys(surface.RUNS[name]))


def test_a_stored_spec_gives_the_same_optimum():
    result = sm.solve(STORED / "roster.toml", workers=1)
    assert (result.status, result.objective) == (sm.Status.OPTIMAL, 99)
    assert result.puzzle.labels


def test_stored_specs_of_every_rule_open_whole():
    lines = (STORED / "specs.jsonl").read_text().splitlines()
    for line, puzzle in zip(lines, sm.load_all(STORED / "specs.jsonl"), strict=True):
        assert puzzle.to_spec() == json.loads(line)


@pytest.mark.parametrize(
    ("source", "results", "options"),
    [("puzzles.txt", "solve.jsonl", []), ("specs.jsonl", "specs-solved.jsonl", ["--first"])],
)
def test_a_stored_results_file_resumes(tmp_path, source, results, options):
    """Its lines carry a checksum of `repr(puzzle.rules)`, so a new field must stay out of that."""
    *kept, last = (STORED / results).read_text().splitlines(keepends=True)
    (tmp_path / results).write_text("".join(kept))
    code, _ = surface.run("solve", STORED / source, "-o", tmp_path / results, "--resume", *options)
    *before, added = (tmp_path / results).read_text().splitlines(keepends=True)
    assert (code, before) == (1, kept)
    assert json.loads(added)["status"] == json.loads(last)["status"]


def test_a_stored_comparison_opens_and_resumes(tmp_path):
    trials = sm.lab.Comparison.read(STORED / "compare.csv").trials
    assert [trial.status for trial in trials[::2]] == ["unique", "multiple", "none"]
    assert (trials[0].variables, trials[0].solution) == (48, "1243342143122134")
    copy = shutil.copy(STORED / "compare.csv", tmp_path)
    encodings = ["boolean", "integer"]
    resumed = sm.compare(STORED / "puzzles.txt", encodings=encodings, csv=copy, resume=True)
    assert all(trial in resumed.trials for trial in trials if trial.encoding == "integer")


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
