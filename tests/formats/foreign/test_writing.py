import pytest

from sudoku_models.core.errors import InputError
from sudoku_models.core.puzzle import Puzzle
from sudoku_models.formats import load, load_all, variant_names
from sudoku_models.formats.writing import FORMATS, convert, convert_all
from tests.formats.samples import FOUR, JIGSAW, NINE, OTHER, REGIONS, givens

BARE = ["line", "grid", "sdk", "sdx", "csv", "tsv"]
PAIR = ["r1c1", "r1c2"]


def groups(puzzle):
    return {frozenset(cells) for _, cells in puzzle.grid.groups}


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("side", [4, 6, 7, 9])
def test_classic_puzzles_come_back_from_every_format(name, side):
    puzzle = load(givens(side))
    again = load(convert(puzzle, name))
    assert (again.givens, again.grid, again.rules) == (puzzle.givens, puzzle.grid, ())


@pytest.mark.parametrize("name", ["line", "grid", "sdk", "csv", "tsv"])
@pytest.mark.parametrize("side", [12, 16, 25])
def test_large_and_empty_grids_come_back(name, side):
    for puzzle in (load(givens(side)), Puzzle(size=side)):
        assert load(convert(puzzle, name)) == puzzle


@pytest.mark.parametrize("name", sorted(FORMATS.keys() - {"sdk", "sdx"}))
def test_regions_come_back(name):
    for keys in ({"regions": REGIONS}, {"box": [3, 2]}):
        puzzle = Puzzle(size=6, givens=JIGSAW, **keys)
        again = load(convert(puzzle, name))
        assert (str(again.givens), groups(again)) == (JIGSAW, groups(puzzle))


def test_a_players_marks_come_back():
    played = Puzzle(givens=NINE, entries={"r1c3": 3})
    assert load(convert(played, "sdk")) == played
    marked = played.replace(candidates={"r1c4": [4, 5]})
    again = load(convert(marked, "sdx"))
    assert (again.givens, again.entries) == (marked.givens, marked.entries)
    assert again.candidates[1, 4] == (4, 5)
    position = load(convert(marked.replace(entries=""), "line"))
    assert (position.candidates[1, 4], position.candidates[1, 1]) == ((4, 5), (1,))


def test_what_the_text_looks_like():
    puzzle = load(FOUR)
    assert convert(puzzle, "grid") == "1.|..\n..|2.\n--+--\n.3|..\n..|.4\n"
    assert convert(puzzle, ".CSV") == "1,0,0,0\n0,0,2,0\n0,3,0,0\n0,0,0,4\n"
    assert convert(puzzle, "f-puzzles").startswith("https://www.f-puzzles.com/?load=N4Ig")


@pytest.mark.parametrize("name", [*BARE, "fpuzzles"])
@pytest.mark.parametrize(
    ("keys", "part"),
    [
        ({"rules": [{"type": "linear", "cells": PAIR, "low": 4}]}, "the rule 'linear r1c1'"),
        ({"rules": [{"type": "cage", "cells": PAIR, "penalty": 1}]}, "rule 'cage r1c1'"),
        ({"objective": {"weights": [[1] * 4] * 4}}, "an objective"),
        ({"digits": [0, 1, 2, 3]}, "digits other than 1 to 4"),
        ({"size": [2, 4]}, "a 2×4 grid"),
        ({"lines": False}, "allow repeats"),
    ],
)
def test_a_format_refuses_what_it_cannot_hold(name, keys, part):
    with pytest.raises(InputError, match=f"the {name} format cannot hold .*{part}"):
        convert(Puzzle(**{"size": 4} | keys), name)


@pytest.mark.parametrize(
    ("keys", "part"),
    [
        ({"regions": "none"}, "a grid without boxes"),
        ({"entries": {"r1c1": 1}}, "a player's entries"),
        ({"candidates": {"r1c1": [1, 2]}}, "pencil marks"),
    ],
)
def test_csv_refuses_what_a_reader_would_not_get_back(keys, part):
    with pytest.raises(InputError, match=part):
        convert(Puzzle(**keys), "csv")


@pytest.mark.parametrize(
    "rules",
    [
        [{"type": "cage", "cells": "r1c1 r2c3", "total": 4, "distinct": False}],
        [{"type": "non-consecutive"}, {"type": "difference", "cells": PAIR}],
        [{"type": "negative-xv", "totals": [5]}],
        [{"type": "maximum", "cells": "r1c1"}, {"type": "maximum", "cells": "r1c2"}],
        [{"type": "modular", "cells": PAIR, "modulus": 2}],
        [{"type": "sandwich", "cells": "r1c1 r1c2 r1c3", "total": 2}],
        [{"type": "little-killer", "cells": "r1c1 r2c2", "total": 3}],
        [{"type": "pencil-marks", "cells": PAIR, "digits": [digit]} for digit in (1, 2)],
    ],
    ids=lambda rules: rules[0]["type"],
)
def test_fpuzzles_refuses_a_rule_that_would_change_its_meaning(rules):
    with pytest.raises(InputError, match=f"cannot hold the rule '{rules[0]['type']}"):
        convert(Puzzle(size=4, rules=rules), "fpuzzles")


@pytest.mark.parametrize("name", [name for name, known in FORMATS.items() if known.gap is not None])
def test_several_puzzles_in_one_file(name):
    text = "".join(convert_all(load_all(f"{NINE}\n{OTHER}"), name))
    assert [str(puzzle.givens) for puzzle in load_all(text)] == [NINE, OTHER]


def test_every_shipped_variant_comes_back_from_a_spec():
    for name in variant_names():
        assert load(convert(load(name))) == load(name), name


def test_an_unknown_format():
    with pytest.raises(InputError, match="did you mean 'sudokupad'"):
        convert(Puzzle(), "sudokpad")


def test_a_spec_has_its_lists_on_few_lines():
    assert 'cells = ["r1c1", "r1c2"]' in convert(
        Puzzle(size=4, rules=[{"type": "ratio", "cells": PAIR}])
    )
    lines = convert(load("ward-roster")).splitlines()
    assert len(lines) < 400
    assert all(len(line) <= 100 for line in lines if not line.startswith("description"))


@pytest.mark.parametrize("words", ["a = [\n    1,\n]", 'a\n"""\n\nformat = 1\n\\', "it's '''"])
def test_specs_in_a_row_keep_words_that_look_like_toml(words):
    puzzles = [Puzzle(size=side, description=words) for side in (4, 6)]
    assert list(load_all("\n".join(map(convert, puzzles)))) == puzzles


def test_a_key_is_never_parted_from_its_spec():
    with pytest.raises(InputError, match="not valid TOML"):
        list(load_all('format = 1\nsize = 4\n\ngivens = "1..............."\nformat = 1\n'))
