import json

import pytest

from sudoku_models import InputError, Puzzle, load, solve


def link(query):
    return load(f"https://puzz.link/p?{query}")


def specs(query):
    return [rule.to_spec() for rule in link(query).rules]


@pytest.mark.parametrize(
    "text",
    ["https://puzz.link/p?sudoku/4/4/1h2q3", "pzv.jp/p.html?sudoku_edit/4/4/1.g2q3/"],
)
def test_sudoku(text):
    assert load(text) == Puzzle(size=4, givens="1..2/..../..../...3")


def test_numbers_past_fifteen():
    assert dict(link("sudoku/16/16/f-10" + "z" * 13).givens) == {(1, 1): 15, (1, 2): 16}


def test_kropki_bars_the_pairs_without_a_dot():
    # The edges are 1, 0 | 0, 2: a white dot along the top and a black one down the right.
    white, black, *negatives = specs("kropki/2/2/9i")
    assert (white["type"], white["cells"]) == ("difference", ["r1c1", "r1c2"])
    assert (black["type"], black["cells"]) == ("ratio", ["r1c2", "r2c2"])
    assert [rule["exempt"] for rule in negatives] == [[white["cells"], black["cells"]]] * 2


def test_minarism():
    assert specs("minarism/2/2/gih1") == [
        {"type": "greater-than", "cells": ["r1c2", "r1c1"]},
        {"type": "greater-than", "cells": ["r1c1", "r2c1"]},
        {"type": "difference", "cells": ["r1c2", "r2c2"]},
    ]


def test_skyscrapers_go_top_bottom_left_right_and_then_the_givens():
    puzzle = link("building/3/3/1j2g3i2gg3m")
    seen = [(str(rule.cells[0]), str(rule.cells[-1]), rule.total) for rule in puzzle.rules]
    assert seen == [
        ("r1c1", "r3c1", 1),
        ("r3c3", "r1c3", 2),
        ("r2c1", "r2c3", 3),
        ("r3c3", "r3c1", 2),
    ]
    assert (puzzle.grid.regions, str(puzzle.givens)) == ((), "..3......")


@pytest.mark.parametrize(("genre", "rule"), [("suguru", "anti-king"), ("ripple", "ripple-effect")])
def test_rooms(genre, rule):
    # Walls part the right column from the rest, and the last bits make r2c1 a hole.
    puzzle = link(f"{genre}/3/2/a0h2i20")
    assert [len(cells) for _, cells in puzzle.grid.regions] == [3, 2]
    assert ([r.kind for r in puzzle.rules], str(puzzle.givens)) == (["one-to-n", rule], "..2..")


def test_kakuro():
    puzzle = link("kakuro/3/2/l.-cl3B4")
    assert {(" ".join(map(str, rule.cells)), rule.total) for rule in puzzle.rules} == {
        ("r1c1 r1c2", 4),
        ("r2c2 r2c3", 12),
        ("r1c1", 3),
        ("r1c2 r2c2", 21),
    }
    assert (len(puzzle.grid.cells), puzzle.grid.digits[-1]) == (4, 9)


def test_a_variant_flag_gets_a_warning():
    assert "marked 'v:'" in link("sudoku/v:/4/4/1u").warnings[0]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("nurikabe/5/5/g5k2o1k3g", "cannot read the genre 'nurikabe'"),
        ("sudoku/4/4/12", "cut short"),
        ("sudoku/4/4/v12", "goes on past its last clue, with '12'"),
        ("sudoku/4/4/1!", "damaged at '!'"),
        ("sudoku/4/4/9u", "digit 9 is out of range"),
        ("sudoku/7/7/", "not 7×7"),
        ("kakuro/99/99/", "outside the limits"),
        ("kropki/", "expected a width"),
    ],
)
def test_refusals(query, message):
    with pytest.raises(InputError, match=f"puzz.link: .*{message}"):
        link(query)


def test_the_samples_have_their_recorded_solutions(corpus):
    for entry in map(json.loads, (corpus / "variants/puzzlink.jsonl").read_text().splitlines()):
        result = solve(entry["input"], workers=1)
        assert (result.status, result.solution) == ("unique", entry["solution"]), entry["input"]
