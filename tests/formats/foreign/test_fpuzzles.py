import json
from urllib.parse import quote

import pytest

from sudoku_models import count
from sudoku_models.core.errors import InputError
from sudoku_models.core.filling import as_filling
from sudoku_models.core.puzzle import Puzzle
from sudoku_models.formats import load
from sudoku_models.formats.foreign import lzstring
from sudoku_models.formats.writing import convert
from tests.formats.samples import CONSTRAINTS, fpuzzle, outcomes, solution


def loaded(**keys):
    return load(json.dumps(fpuzzle(**keys)))


@pytest.mark.parametrize(("keys", "rules"), CONSTRAINTS, ids=lambda keys: next(iter(keys)))
def test_each_constraint_both_ways(keys, rules):
    puzzle = loaded(**keys)
    assert puzzle == Puzzle(size=4, rules=rules)
    assert load(convert(puzzle, "fpuzzles")) == puzzle


def test_only_marked_values_are_givens():
    cells = {
        (0, 0): {"value": 1, "given": True},
        (0, 1): {"value": 2},
        (0, 2): {"givenPencilMarks": [3, 4], "centerPencilMarks": [1]},
    }
    marks = {"type": "pencil-marks", "cells": ["r1c3"], "digits": [3, 4]}
    assert loaded(cells=cells) == Puzzle(size=4, givens={"r1c1": 1}, rules=[marks])


def test_regions_start_from_the_boxes():
    puzzle = loaded(cells={(1, 1): {"region": 1}, (0, 2): {"region": 0}})
    assert puzzle.grid.regions[0].cells == ((1, 1), (1, 2), (1, 3), (2, 1))
    assert loaded(size=6).grid.layout == (2, 3)
    assert loaded(size=7).grid.layout is None


def test_uneven_regions_still_bind():
    puzzle = loaded(cells={(0, 0): {"region": None}})
    assert puzzle.grid.layout is None
    assert [len(cells) for _, cells in puzzle.rules[0].regions] == [3, 4, 4, 4]


def test_disjoint_groups_follow_the_regions():
    rows = ["0001", "2011", "2231", "2333"]
    cells = {(r, c): {"region": int(n)} for r, row in enumerate(rows) for c, n in enumerate(row)}
    puzzle = loaded(cells=cells, disjointgroups=True)
    assert count(puzzle).count == count(convert(puzzle, "fpuzzles")).count == 24


def test_disjoint_groups_of_uneven_regions():
    puzzle = loaded(cells={(0, 0): {"region": None}}, disjointgroups=True)
    assert puzzle.rules[1].regions.regions[0].cells == ((1, 2), (1, 3), (3, 1), (3, 3))


def test_metadata_may_hold_rules_and_the_title():
    puzzle = loaded(metadata={"title": "T", "antiknight": True, "norowcol": True})
    assert puzzle == Puzzle(name="T", size=4, lines=False, rules=[{"type": "anti-knight"}])


def test_our_own_export_reads_back_with_no_warning_until_it_is_edited():
    puzzle = load("slow-thermometer")
    assert puzzle.description
    written = convert(puzzle, "fpuzzles-json")
    assert load(written) == puzzle
    edited = json.loads(written) | {"ruleset": "Corners are prime."}
    assert "Corners are prime" in load(json.dumps(edited)).warnings[0]


def test_an_export_shows_what_sudokupad_has_no_key_for():
    rules = [{"type": "thermometer", "cells": "r1c1 r1c2", "slow": True}, {"type": "anti-knight"}]
    puzzle = Puzzle(size=4, rules=rules, candidates={"r2c2": [1, 3]})
    data = json.loads(convert(puzzle, "fpuzzles-json"))
    assert data["line"][0]["lines"] == [["R1C1", "R1C2"]]
    assert data["circle"][0]["cells"] == ["R1C1"]
    assert data["grid"][1][1]["centerPencilMarks"] == [1, 3]
    assert "knight's move" in data["ruleset"]


def test_ways_to_paste_a_link():
    puzzles = (
        Puzzle(name="😀" + "x" * n + "\uffff", size=4, givens={"r1c1": 1}) for n in range(99)
    )
    puzzle = next(p for p in puzzles if "//" in convert(p, "fpuzzles").partition("=")[2])
    packed = convert(puzzle, "fpuzzles").partition("=")[2]
    links = [
        packed,
        f"f-puzzles.com/?load={packed.replace('+', ' ')}",
        f"<https://www.f-puzzles.com/?load={quote(packed, safe='')}&ref=1>",
        f"https://sudokupad.app/fpuz{packed.replace('//', '/', 1)}",
        f"https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{packed}",
        f"https://sudokupad.app/sudoku/fpuzzles{packed}?setting-nogrid=1",
    ]
    assert [load(link) for link in links] == [puzzle] * len(links)
    assert outcomes("\n".join(links)) == [str(puzzle.givens)] * len(links)


@pytest.mark.parametrize(
    "link",
    [
        "https://f-puzzles.com/?id=y7abc123",
        "https://sudokupad.app/abc123xyz",
        "sudokupad.app/someone/a-puzzle",
        "https://tinyurl.com/abc123",
    ],
)
def test_a_short_link_says_what_to_paste(link):
    with pytest.raises(InputError, match=r"nothing is fetched.*\?load="):
        load(link)


def test_a_link_cut_short():
    with pytest.raises(InputError, match="cut short"):
        load(convert(Puzzle(), "fpuzzles")[:-20])


def test_a_link_nested_too_deeply():
    with pytest.raises(InputError, match="nested past the limit"):
        load("f-puzzles.com/?load=" + lzstring.compress('{"a":' * 100 + "1" + "}" * 100))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"chaos": [{"cell": "R1C1"}]}, "cannot read the f-puzzles constraint 'chaos'"),
        ({"negative": ["sums"]}, "negative constraint 'sums'"),
        ({"odd": [{"cell": "R5C1"}]}, "r5c1 is off the 4×4 grid"),
        ({"xsum": [{"cell": "R0C0", "value": "3"}]}, "xsum 1: r0c0 is not beside"),
        ({"renban": [{"cells": ["R1C1", "R1C2"]}]}, "renban 1: the key 'lines' is missing"),
        ({"killercage": "none"}, "killercage: expected a list"),
        ({"size": 36}, "outside the limits"),
    ],
)
def test_refusals(keys, message):
    with pytest.raises(InputError, match=message):
        loaded(**keys)


LINE = {"lines": [["R1C1", "R1C2"]]}


@pytest.mark.parametrize(
    ("keys", "warning"),
    [
        ({"ruleset": "Normal Sudoku rules apply. Fill each 2x2 box with 1-4."}, None),
        ({"ruleset": "Normal rules apply. Corners are prime."}, "Corners are prime"),
        ({"line": [LINE], "text": [{"cells": ["R1C1"], "value": ">"}]}, "1 line and 1 label"),
        ({"line": [LINE | {"fromConstraint": "Renban"}], "renban": [LINE]}, None),
        ({"line": [LINE | {"fromConstraint": "Renban"}]}, "1 line"),
        ({"cage": [{"cells": ["R1C1"], "value": "msgcorrect: Well done"}]}, None),
        ({"cells": {(0, 0): {"c": "#FF0000"}}}, "1 coloured cell"),
        ({"killercage": [{"cells": ["R1C1"], "value": "<3"}]}, "'<3' is not a number"),
        ({"solution": list(solution(4)), "odd": [{"cell": "R1C1"}]}, None),
        ({"fogofwar": ["R1C1"]}, "the fog"),
        ({"triggereffect": [{"trigger": {"cell": "r1c1"}, "effect": {}}]}, "the fog"),
        ({"cage": [{"cells": ["R1C1"], "value": "FOGLIGHT"}]}, "the fog"),
        ({"metadata": {"author": "A", "msgcorrect": "Yes"}}, None),
        ({"metadata": {"rules": "Corners are prime."}}, "Corners are prime"),
        ({"metadata": {"antiqueen": True}}, "'antiqueen'"),
        ({"metadata": {"solution": solution(4)}, "even": [{"cell": "R1C1"}]}, "solution breaks"),
        ({"killercage": [{"cells": ["R1C1"], "repeats": True}]}, "'killercage.repeats'"),
        ({"cells": {(0, 0): {"parity": "odd"}}}, "'parity'"),
        ({"cells": {(0, 0): {"value": 1}, (0, 1): {"value": 2}}}, '2 digits without "given"'),
        ({"solution": list(solution(4)), "even": [{"cell": "R1C1"}]}, "solution breaks even"),
    ],
)
def test_warnings(keys, warning):
    warnings = loaded(**keys).warnings
    assert len(warnings) == bool(warning)
    assert warning is None or warning in warnings[0]


@pytest.mark.filterwarnings("ignore:SudokuPad has no place for a digit above 9")
@pytest.mark.parametrize("name", ["fpuzzles", "sudokupad"])
def test_recorded_solutions_obey_the_rules_as_read(corpus, name):
    for line in (corpus / "variants" / f"{name}.jsonl").read_text().splitlines():
        entry = json.loads(line)
        puzzle, digits = load(entry["input"]), entry["solution"]
        digits = [[ord(letter) - 64 for letter in digits]] if digits.isalpha() else digits
        assert puzzle.broken_by(as_filling(puzzle.grid, digits)) == [], entry["id"]
        if name == "fpuzzles":
            again = load(convert(puzzle, "sudokupad"))
            assert again == puzzle, entry["id"]


def test_slips_in_json_written_by_hand_change_no_rule_silently():
    assert not loaded(antiknight="false").rules
    arrow = {"cells": ["R1C1"], "lines": [["R1C2", "R1C3"]]}
    assert "off its bulb" in loaded(arrow=[arrow]).warnings[0]
    with pytest.raises(InputError, match="killercage 1: the key 'cells' is missing"):
        loaded(killercage=[{"cell": ["R1C1", "R1C2"], "value": "3"}])
