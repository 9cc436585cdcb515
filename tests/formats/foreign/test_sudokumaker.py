import json
from urllib.parse import quote

import pytest

from sudoku_models import InputError, Puzzle, load
from sudoku_models.core.filling import as_filling
from sudoku_models.formats.foreign import lzstring
from tests.formats.samples import solution

BOXES = {"type": 1, "regions": [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]}
PAIR, PATH, TOP = "r1c1 r1c2", "r1c1 r1c2 r2c3", "r1c1 r1c2 r1c3 r1c4"
LINES = {"lines": [[0, 1, 6]]}


def link(*blocks, version="1.5.0", **keys):
    puzzle = {"size": 4, "cells": [{}] * 16, "constraints": [{"type": 0}, BOXES, *blocks], **keys}
    packed = lzstring.compress(json.dumps({"formatVersion": version, "puzzle": puzzle}))
    return "https://sudokumaker.app/?puzzle=" + quote(packed.replace("/", "-").rstrip("="))


def rule(kind, cells=None, **keys):
    return {"type": kind, **({"cells": cells} if cells else {}), **keys}


def outside(kind, place, **keys):
    return {"type": kind, "clues": [{"outerCell": place, "value": 3, **keys}, {"outerCell": 1}]}


BLOCKS = [
    ({"type": 10}, rule("diagonal", direction="falling")),
    ({"type": 11}, rule("diagonal", direction="rising")),
    ({"type": 12}, rule("anti-king")),
    ({"type": 13}, rule("anti-knight")),
    ({"type": 14}, rule("disjoint-groups")),
    ({"type": 15}, rule("non-consecutive")),
    ({"type": 16, "groups": [6, 24]}, rule("global-entropy", bands=[[1, 2], [3, 4]])),
    ({"type": 100, "cells": [0, 1]}, rule("even", PAIR)),
    ({"type": 101, "cells": [0, 1]}, rule("odd", PAIR)),
    ({"type": 102, "cells": [0, 1]}, rule("maximum", PAIR)),
    ({"type": 103, "cells": [0, 1]}, rule("minimum", PAIR)),
    ({"type": 200, "clues": [{"edge": 1, "value": 2}]}, rule("difference", PAIR, gap=2)),
    ({"type": 201, "clues": [{"edge": 13}]}, rule("ratio", "r2c2 r3c2")),
    ({"type": 202, "clues": [{"edge": 1, "value": 5}]}, rule("xv", PAIR, total=5)),
    ({"type": 202, "negative": [5]}, rule("negative-xv", totals=[5])),
    (
        {"type": 300, "thermometers": [[0, 1, 6]], "slow": True},
        rule("thermometer", PATH, slow=True),
    ),
    ({"type": 301, "cages": [{"cells": [0, 1], "value": 0}]}, rule("cage", PAIR)),
    ({"type": 301, "cages": [{"cells": [0, 1], "value": 4}]}, rule("cage", PAIR, total=4)),
    ({"type": 302, "groups": [[0, 6]]}, rule("clone", "r1c1", twins="r2c3")),
    (
        {"type": 303, "clues": [{"corner": 6, "digits": [2]}]},
        rule("quadruple", "r1c1 r1c2 r2c1 r2c2", digits=[2]),
    ),
    (
        {"type": 304, "cages": [{"cells": [0, 1], "value": "04"}]},
        rule("look-and-say", PAIR, counts=[[0, 4]]),
    ),
    ({"type": 305, "cells": [0, 1, 6]}, rule("regions", regions=[PATH.split()])),
    ({"type": 400, **LINES}, rule("renban", PATH)),
    ({"type": 401, "minDifference": 2, **LINES}, rule("whisper", PATH, gap=2)),
    ({"type": 402, **LINES}, rule("palindrome", PATH)),
    ({"type": 403, **LINES}, rule("between", PATH)),
    ({"type": 404, **LINES}, rule("region-sum-line", PATH)),
    (
        {"type": 404, "lines": [[1, 2, 5]], "singleRegionTotals": True},
        rule("equal-sums", regions=[["r1c2", "r2c2"], ["r1c3"]], distinct=False),
    ),
    (
        {"type": 405, **LINES},
        rule("linear", PATH, name="sequence at r1c2", weights=[1, -2, 1], total=0),
    ),
    ({"type": 406, "groups": [10, 20], **LINES}, rule("parity", PATH)),
    ({"type": 406, "groups": [6, 24], **LINES}, rule("entropic", PATH, bands=[[1, 2], [3, 4]])),
    (
        {"type": 406, "groups": [6], "lines": [[0, 0]]},
        *[rule("count", "r1c1", digits=[1, 2], low=1)] * 2,
    ),
    (
        {"type": 408, "bulbsWithArrows": [{"bulbCells": [0], "arrows": [[0, 1, 6]]}]},
        rule("arrow", "r1c2 r2c3", bulb=["r1c1"]),
    ),
    ({"type": 409, **LINES}, rule("double-arrow", PATH)),
    (outside(500, 3, diagonal=1), rule("little-killer", "r1c2 r2c1", total=3)),
    (outside(500, 23, diagonal=-1), rule("little-killer", "r2c4 r1c3", total=3)),
    (outside(501, 6), rule("sandwich", TOP, total=3)),
    (outside(502, 31), rule("x-sum", "r4c1-r1c1", total=3)),
    (outside(503, 11), rule("skyscraper", "r1c4-r1c1", total=3)),
    (outside(504, 6), rule("numbered-room", TOP, digit=3)),
    ({"type": 600, "cells": [0, 1]}, rule("indexing", PAIR, by="row")),
    ({"type": 601, "cells": [0, 1]}, rule("indexing", PAIR, by="column")),
    ({"type": 1000, "disabled": True},),
]


@pytest.mark.parametrize("case", BLOCKS, ids=lambda case: str(case[0]["type"]))
def test_each_block(case):
    block, *rules = case
    assert load(link(block)) == Puzzle(size=4, rules=rules)


def test_the_stored_solution_is_never_taken_for_givens():
    cells = [{"value": int(digit)} for digit in solution(4)]
    cells[0]["given"] = True
    assert load(link(cells=cells, name="T")) == Puzzle(name="T", size=4, givens={"r1c1": 1})
    assert (
        "solution breaks even" in load(link({"type": 100, "cells": [0]}, cells=cells)).warnings[0]
    )


def test_a_dot_lifts_the_negative_rule_of_the_other_colour_unless_told_not_to():
    white = {"type": 200, "clues": [{"edge": 1}], "negative": [1]}
    black = {"type": 201, "clues": [{"edge": 2}]}
    assert len(load(link(white, black)).rules[-1].exempt) == 2
    assert (
        len(load(link(white, black | {"overrideNegativeDifferences": False})).rules[-1].exempt) == 1
    )


def test_a_custom_grid_has_only_the_rules_that_it_names():
    keys = {"type": "custom", "width": 3, "height": 2, "minDigit": 0, "cells": []}
    plain = {"size": [2, 3], "digits": range(10), "regions": "none"}
    assert load(link(**keys, constraints=[])) == Puzzle(**plain, lines=False)
    assert load(link(**keys, constraints=[{"type": 2003}])) == Puzzle(**plain)
    part = {"type": 2003, "areas": [{"x": 1, "y": 0, "width": 2, "height": 2}]}
    (lines,) = load(link(**keys, constraints=[part])).rules
    assert {cells for _, cells in lines.regions} >= {((1, 2), (1, 3)), ((1, 3), (2, 3))}


def test_the_first_version_writes_zero_for_nothing():
    cells = [{"value": 0, "given": True}] * 16
    assert load(link(outside(502, 6, value=0), version="1.0.0", cells=cells)) == Puzzle(size=4)


@pytest.mark.parametrize(
    ("block", "warning"),
    [
        (
            {"type": 13, "solverIgnored": True},
            "switched off for the solver, and left out: anti-knight",
        ),
        ({"type": 0, "disabled": True}, "the givens are switched off"),
        ({"type": 2000, "lines": [[], []]}, "left out: 2 lines"),
        ({"type": 4000, "cells": [0]}, "the fog"),
        ({"type": 400, "wraps": True}, "'wraps'"),
        ({"type": 407, **LINES}, "taken to differ by 2 or more"),
    ],
)
def test_warnings(block, warning):
    (found,) = load(link(block, cells=[{"value": 1, "given": True}])).warnings
    assert warning in found


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            link({"type": 1000, "definition": {"name": "Knapp daneben"}}),
            "JavaScript.*'Knapp daneben'",
        ),
        (link({"type": 777}), "cannot read the constraint type 777"),
        (link({"type": 100, "cells": [16]}), "even: expected a number from 0 to 15"),
        (link({"type": 200, "clues": [{"edge": 0}]}), "r1c0 is off the 4×4 grid"),
        (link(outside(501, 0, diagonal=-1)), "need not hold each digit once"),
        (link(outside(502, 7)), "does not look into the grid"),
        (link(version="2.0.0"), "version 1"),
        (link(size=99), "size: expected a number"),
    ],
    ids=range(8),
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=f"SudokuMaker: .*{message}"):
        load(text)


def test_the_stored_solutions_of_the_samples_obey_the_rules_as_read(corpus):
    for entry in map(json.loads, (corpus / "variants/sudokumaker.jsonl").read_text().splitlines()):
        if entry["custom_code"]:
            with pytest.raises(InputError, match="JavaScript"):
                load(entry["input"])
            continue
        puzzle = load(entry["input"])
        assert puzzle.broken_by(as_filling(puzzle.grid, entry["solution"])) == [], entry["source"]
        assert not puzzle.givens.complete
