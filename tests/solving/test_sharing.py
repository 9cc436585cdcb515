import json
from urllib.parse import unquote

import pytest

import sudoku_models as sm
from sudoku_models.formats import writing
from sudoku_models.formats.foreign import lzstring
from sudoku_models.solving.sharing import convert
from tests.formats.samples import solution

pytestmark = pytest.mark.filterwarnings("ignore:SudokuPad has no place")
PREFIX = "https://sudokupad.app/scl"


def unpacked(link, prefix=PREFIX):
    assert link.startswith(prefix)
    return json.loads(lzstring.decompress(unquote(link.removeprefix(prefix))))


def drawn(*rules, **keys):
    keys = {"size": 4, "digits": [0, 1, 2, 3]} | keys
    return unpacked(convert(sm.Puzzle(**keys, rules=rules), "sudokupad"))


@pytest.mark.parametrize("name", ["clueless", "kenken"])
def test_a_drawn_link_has_the_marks_the_words_and_the_solution(name):
    with pytest.warns(UserWarning, match="drawn rather than typed.*checks an answer"):
        link = convert(name, "sudokupad")
    data = unpacked(link)
    assert data["metadata"]["solution"] == sm.solve(name).solution
    assert {"clueless": "same sum", "kenken": "operation"}[name] in data["metadata"]["rules"]
    assert data.get("underlays") or data["cages"]
    assert sm.load(link) == sm.load(name)


def test_every_shipped_variant_reads_back_or_is_refused_for_its_costs():
    for puzzle in map(sm.load, sm.variant_names()):
        if puzzle.objective or any(rule.is_soft for rule in puzzle.rules):
            with pytest.raises(sm.InputError, match=r"cannot hold (an objective|the soft rule)"):
                writing.convert(puzzle, "sudokupad")
            continue
        link = writing.convert(puzzle, "sudokupad")
        again = sm.load(link)
        assert (again.givens, again.warnings) == (puzzle.givens, ()), puzzle.name
        assert again == puzzle or not link.startswith(PREFIX)


def test_a_drawn_link_that_was_edited_reads_back_with_a_warning():
    data = unpacked(convert("kenken", "sudokupad"))
    data["cages"][0]["value"] = "99+"
    assert "drawings that may stand for a rule" in sm.load(json.dumps(data)).warnings[0]


def test_a_typed_link_stores_the_solution_only_if_it_is_the_one():
    prefix = "https://sudokupad.app/fpuzzles"
    puzzle = sm.load("1.../..2./.3../...4")
    stored = unpacked(convert(puzzle, "sudokupad"), prefix)["solution"]
    assert "".join(map(str, stored)) == "1243342143122134"
    assert "solution" not in unpacked(convert(sm.Puzzle(size=4), "sudokupad"), prefix)
    with pytest.warns(UserWarning, match="the time limit came first"):
        assert "solution" not in unpacked(convert("killer", "sudokupad", time_limit=0), prefix)


def test_bulbs_and_pencil_marks_are_kept():
    thermometer = sm.rules.Thermometer(cells="r1c1 r1c2")
    marks = sm.rules.PencilMarks(cells="r2c2", digits=[0, 1, 2])
    data = drawn(thermometer, marks, candidates={"r2c2": [1, 2, 3]}, givens={"r4c4": 0})
    assert data["lines"][0]["wayPoints"] == [[0.5, 0.5], [0.5, 1.5]]
    assert (data["overlays"][0]["center"], data["overlays"][0]["rounded"]) == ([0.5, 0.5], True)
    assert (data["cells"][1][1], data["cells"][3][3]) == (
        {"centremarks": ["1", "2"]},
        {"value": "0"},
    )
    assert "a digit from 0 to 3" in data["metadata"]["rules"]


def test_a_rule_with_no_caption_is_spelt_out():
    class Corner(sm.rules.Odd):
        """All of `cells` are odd, and proud of it."""

    table = sm.rules.TableRule(cells="r1c1 r1c2", rows=[[1, 2], [3, 0]])
    data = drawn(table, Corner(cells="r4c4"))
    assert "r1c1, r1c2, in order, are one of (1, 2), (3, 0)" in data["metadata"]["rules"]
    assert "All of r4c4 are odd, and proud of it." in data["metadata"]["rules"]
    assert sm.load(json.dumps(data)).warnings


def test_overlapping_grids_state_their_own_lines():
    data = unpacked(convert("samurai", "sudokupad"))
    assert data["metadata"]["norowcol"]
    assert (len(data["cages"]), data["metadata"]["solution"].count("?")) == (90, 72)


def test_digits_above_nine_are_drawn_as_letters():
    solved = sm.load(solution(12))
    puzzle = solved.with_givens("." + solution(12)[1:])
    data = unpacked(convert(puzzle, "sudokupad"))
    assert data["metadata"]["solution"] == solution(12)
    assert [cell["value"] for cell in data["cells"][0][9:]] == ["A", "B", "C"]
    del data["metadata"]["sudoku-models"]
    assert sm.load(json.dumps(data)).givens == puzzle.givens


@pytest.mark.parametrize("negative", ["negative-ratio", "non-consecutive"])
@pytest.mark.parametrize("dot", [{"type": "ratio", "factor": 3}, {"type": "difference", "gap": 2}])
def test_a_negative_rule_beside_dots_with_other_numbers_is_never_typed(negative, dot):
    rules = [dot | {"cells": "r1c1 r1c2"}, {"type": negative, "exempt": [["r1c1", "r1c2"]]}]
    puzzle = sm.Puzzle(size=6, givens={"r1c1": 1, "r1c2": 3}, rules=rules)
    with pytest.raises(sm.InputError, match=f"cannot hold the rule '{negative}.*sudokupad gives a"):
        convert(puzzle, "fpuzzles")
    link = convert(puzzle, "sudokupad")
    assert link.startswith(PREFIX)
    assert sm.load(link) == puzzle


def test_a_rule_that_is_not_drawn_is_put_in_words_alone():
    puzzle = sm.Puzzle(size=4, rules=[sm.rules.Cage(cells="r1c1 r1c2", total=3, draw=False)])
    link = convert(puzzle, "sudokupad")
    assert "cages" not in unpacked(link)
    assert "r1c1, r1c2" in unpacked(link)["metadata"]["rules"]
    assert sm.load(link) == puzzle
