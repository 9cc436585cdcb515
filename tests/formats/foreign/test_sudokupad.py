import json

import pytest

from sudoku_models.core.errors import InputError
from sudoku_models.core.rule import as_rule
from sudoku_models.formats import load
from sudoku_models.formats.foreign import lzstring
from tests.formats.samples import sudokupad


def loaded(data):
    return load("https://sudokupad.app/scl" + lzstring.compress(json.dumps(data)))


def line(*points, colour="grey"):
    return {"color": colour, "wayPoints": [[row - 0.5, column - 0.5] for row, column in points]}


def shape(row, column, size=0.8, **keys):
    centre = [row - 0.5, column - 0.5]
    return {"center": centre, "width": size, "height": size, "rounded": True, **keys}


def test_zipped_text():
    text = (
        "{ce:[[{v:1},,,],[,,,],[,,,],[,,,{v:4}]],"
        "ca:[{v:'title: It\\'s [,t:f,]'},{ce:[[0,1],[0,2]],v:5,unique:t,c:#0,c1:00ff00}]}"
    )
    puzzle = load("ctc" + lzstring.compress(text))
    assert (puzzle.name, str(puzzle.givens)) == ("It's [,t:f,]", "1..............4")
    assert puzzle.rules == (as_rule({"type": "cage", "cells": "r1c2 r1c3", "total": 5}),)
    assert puzzle.grid.layout is None


def test_plain_json_with_a_global_rule():
    puzzle = load(json.dumps(sudokupad(**{"global": ["antiknight"]})))
    assert (puzzle.grid.layout, [rule.kind for rule in puzzle.rules]) == ((2, 2), ["anti-knight"])


def test_disjoint_groups_and_fog():
    puzzle = loaded(sudokupad(**{"global": ["disjoint"], "foglight": [[0, 0]]}))
    assert [rule.kind for rule in puzzle.rules] == ["disjoint-groups"]
    assert "the fog" in puzzle.warnings[0]


def test_regions_that_are_rows_bind_where_rows_do_not():
    rows = [[[row, column] for column in range(4)] for row in range(4)]
    puzzle = loaded(sudokupad(regions=rows, metadata={"norowcol": True}))
    assert (puzzle.grid.lines, len(puzzle.grid.groups)) == (False, 4)


@pytest.mark.parametrize(
    ("text", "givens", "name", "kinds"),
    [
        ("https://sudokupad.app/scf1B3", "11.3", "", []),
        ("sudokupad.app/sudoku/scfK9*xw", "...9", "", ["windoku", "diagonal"]),
        (
            "https://sudokupad.app/?puzzleid=scf5*tA%20**%20is%20born*aMe*x",
            "5",
            "A * is born",
            ["diagonal"],
        ),
        ("scf" + "o" * 13 + "A7x", "." * 80 + "7", "", ["diagonal"]),
        ("scf" + "A" * 16 + "7", "." * 32 + "7", "", []),
    ],
)
def test_the_compact_form(text, givens, name, kinds):
    puzzle = load(text)
    assert (str(puzzle.givens), puzzle.name) == (givens.ljust(81, "."), name)
    assert ([rule.kind for rule in puzzle.rules], puzzle.warnings) == (kinds, ())


def test_the_compact_form_accounts_for_every_character():
    assert "'k'" in load("https://sudokupad.app/scf12*k").warnings[0]
    with pytest.raises(InputError, match="'z' in its grid"):
        load("https://sudokupad.app/scf12z")


@pytest.mark.parametrize("keys", [{"global": ["antiqueen"]}, {"antiqueen": [1]}])
def test_an_unknown_rule_is_refused_by_name(keys):
    with pytest.raises(InputError, match="'antiqueen'"):
        loaded(sudokupad(**keys))


@pytest.mark.parametrize("cage", [{"value": "12"}, {}], ids=["not its sum", "no total"])
def test_a_cage_that_is_not_a_killer_cage_is_a_drawing(cage):
    puzzle = loaded(sudokupad(cages=[{"cells": [[0, 0], [0, 1]], **cage}]))
    assert (puzzle.rules, len(puzzle.warnings)) == ((), 1)
    assert "1 cage" in puzzle.warnings[0]


def test_a_margin_of_cells_round_the_grid_is_cut_off():
    data = sudokupad()
    data["regions"] = [[[r + 1, c + 1] for r, c in box] for box in data["regions"]]
    data["cells"] = [[{}, {"value": 7}, {}, {}, {}], *[[{}, *row] for row in data["cells"]]]
    puzzle = loaded(data)
    assert (str(puzzle.givens), puzzle.grid.layout) == ("1" + "." * 15, (2, 2))
    assert "1 cell note" in puzzle.warnings[0]


DRAWN = [
    (
        "Thermometers rise.",
        {"lines": [line((1, 3), (1, 1))], "underlays": [shape(1, 1)]},
        {"type": "thermometer", "cells": "r1c1 r1c2 r1c3"},
    ),
    (
        "Arrows add up.",
        {"arrows": [line((1, 2.7), (1, 1))], "overlays": [shape(1, 3)]},
        {"type": "arrow", "bulb": ["r1c3"], "cells": "r1c2 r1c1"},
    ),
    ("Renban.", {"lines": [line((1, 2), (1, 4))]}, {"type": "renban", "cells": "r1c2 r1c3 r1c4"}),
    (
        "Kropki dots.",
        {"overlays": [shape(1.5, 2, 0.3, backgroundColor="#000000")]},
        {"type": "ratio", "cells": "r1c2 r2c2"},
    ),
    (
        "A white dot joins neighbours.",
        {"overlays": [shape(1, 3.5, 0.3, backgroundColor="#FFFFFF")]},
        {"type": "difference", "cells": "r1c3 r1c4"},
    ),
    (
        "A V makes 5.",
        {"overlays": [shape(1, 2.5, 0.2, text="V")]},
        {"type": "xv", "cells": "r1c2 r1c3", "total": 5},
    ),
    (
        "Quadruples.",
        {"overlays": [shape(1.5, 1.5, text="1 4")]},
        {"type": "quadruple", "cells": "r1c1 r1c2 r2c1 r2c2", "digits": [1, 4]},
    ),
    (
        "Sandwich clues.",
        {"overlays": [shape(1, 0, 0.2, text=5)]},
        {"type": "sandwich", "cells": "r1c1 r1c2 r1c3 r1c4", "total": 5},
    ),
    (
        "Little killer.",
        {"arrows": [line((0.3, 2.7), (0.45, 2.55))], "overlays": [shape(0, 3, 0.2, text=5)]},
        {"type": "little-killer", "cells": "r1c2 r2c1", "total": 5},
    ),
    ("Circles are odd.", {"underlays": [shape(1, 3)]}, {"type": "odd", "cells": "r1c3"}),
]


@pytest.mark.parametrize(("prose", "drawings", "rule"), DRAWN, ids=[case[0] for case in DRAWN])
def test_a_drawing_is_guessed_only_with_rule_text_and_a_solution(prose, drawings, rule):
    data = sudokupad(prose, **drawings)
    puzzle = loaded(data)
    assert puzzle.rules == (as_rule(rule),)
    assert puzzle.warnings[0].startswith("guessed")
    assert not any("left out" in warning for warning in puzzle.warnings)
    for missing in ("rules", "solution"):
        puzzle = loaded(data | {"metadata": data["metadata"] | {missing: ""}})
        assert puzzle.rules == ()
        assert "left out" in puzzle.warnings[0]


def test_one_line_that_the_solution_breaks_spoils_all_of_its_look():
    lines = [line((1, 1), (1, 2)), line((1, 1), (2, 1)), line((1, 3), (1, 4), colour="pink")]
    puzzle = loaded(sudokupad("Renban.", lines=lines))
    assert [rule.title for rule in puzzle.rules] == ["renban r1c3"]
    assert "2 lines" in puzzle.warnings[1]
