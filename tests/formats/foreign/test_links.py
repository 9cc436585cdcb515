import copy
import json
from random import Random

import pytest

from sudoku_models import InputError, Puzzle, convert, load
from tests.formats.foreign.test_sudokumaker import BLOCKS
from tests.formats.samples import NINE, fpuzzle

ZEROS = NINE.replace(".", "0")
WIKI = "https://www.sudokuwiki.org/"
BOXES = "".join(str(row // 3 * 3 + column // 3 + 1) for row in range(9) for column in range(9))
JIGSAW = "111122333" + "111222333" + "112222333" + BOXES[27:]


@pytest.mark.parametrize(
    "link",
    [
        f"{WIKI}sudoku.htm?bd={ZEROS}",
        f"sudokuwiki.org/Sudoku.htm?bd={NINE}  # a comment",
        f"https://sudokuexchange.com/play/?s={ZEROS}&d=2",
        f"https://sudoku.coach/en/play/{ZEROS}",
        f"https://sudokupad.app/{ZEROS}",
        f"https://sigh.github.io/Interactive-Sudoku-Solver/?q={NINE}",
    ],
)
def test_sites_of_classic_puzzles(link):
    assert load(link) == Puzzle(givens=NINE)


@pytest.mark.parametrize(
    ("page", "keys"),
    [
        ("SudokuX.aspx?", {"rules": [{"type": "diagonal"}]}),
        ("windoku.aspx?", {"rules": [{"type": "windoku"}]}),
        (f"Jigsaw.aspx?shape=33&jigmap={JIGSAW}&", {"regions": JIGSAW}),
    ],
)
def test_a_sudokuwiki_page_names_the_variant(page, keys):
    assert load(f"{WIKI}{page}bd={ZEROS}") == Puzzle(givens=NINE, **keys)


def test_a_sudokuwiki_killer():
    colours = "112" * 3 + "334" * 3
    totals = "030007" * 27
    puzzle = load(f"{WIKI}killersudoku.aspx?bd={(colours * 5)[:81]},{totals}")
    assert [(rule.cells, rule.total) for rule in puzzle.rules[:2]] == [
        (((1, 1), (1, 2)), 3),
        (((1, 3),), 7),
    ]
    assert len(puzzle.rules) == 54


@pytest.mark.parametrize(
    ("board", "keys"),
    [
        ("S9B090b46" + "ep" * 78, {"entries": {"r1c2": 2}, "candidates": {"r1c3": [3, 8]}}),
        ("g10488" + "vu" * 78, {"candidates": {"r1c2": [2], "r1c3": [3, 8]}}),
    ],
)
def test_a_sudokuwiki_position(board, keys):
    assert load(f"{WIKI}sudoku.htm?bd={board}") == Puzzle(givens={"r1c1": 9}, **keys)


@pytest.mark.parametrize(
    ("link", "message"),
    [
        (f"{WIKI}jigsaw.aspx?shape=4&bd={ZEROS}", "shape '4'; add &jigmap="),
        (f"{WIKI}jigsaw.aspx?bd={ZEROS}", "has no map"),
        (f"{WIKI}Str8ts.htm?bd={ZEROS}", "cannot tell the rules of the page '/Str8ts.htm'"),
        (f"{WIKI}killersudoku.aspx?bd={ZEROS}", "81 colours"),
        (f"{WIKI}sudoku.htm?bd={ZEROS[:80]}", "expected 81 digits"),
        (f"https://example.org/antiknight?p={ZEROS}", "no site that we know"),
        (f"https://example.org/sudokuwiki.org/sudoku.htm?bd={ZEROS}", "no site that we know"),
        ("https://example.org/search?q=sudoku", "no site that we know"),
        ("https://swaroopg92.github.io/penpa-edit/#m=solve&p=7VZtb9s2EP4", r"a Penpa\+ link"),
        ("https://example.org/?m=edit&p=7VZ/fpuzN4tb9s2EP4", r"a Penpa\+ link"),
    ],
)
def test_a_link_that_is_not_known_is_refused_as_what_it_is(link, message):
    with pytest.raises(InputError, match=message):
        load(link)


@pytest.mark.parametrize("name", ["fpuzzles", "sudokupad", "iss-link"])
@pytest.mark.parametrize("title", ["", "a", "ab", "abc"])
def test_words_after_a_link_get_a_warning(name, title):
    puzzle = load(convert(Puzzle(size=4, name=title, givens={"r1c1": 1}), name) + " with knights")
    assert puzzle.warnings == ("the text after the link was left out: 'with knights'",)


@pytest.mark.parametrize("link", ["scf" + "o" * 14, "fpuzzles{}?setting-nogrid=1"])
def test_words_are_not_taken_for_a_links_options(link):
    payload = convert(Puzzle(), "fpuzzles").partition("=")[2]
    puzzle = load(f"https://sudokupad.app/{link.format(payload)} with x")
    assert (puzzle.rules, len(puzzle.warnings)) == ((), 1)


def slots(value):
    """Each container in a JSON value, with each of its keys."""
    keys = value if isinstance(value, dict) else range(len(value)) if type(value) is list else ()
    for key in keys:
        yield value, key
        yield from slots(value[key])


def test_garbled_json_is_read_or_refused_but_never_crashes():
    chance = Random(0)
    odd = [None, True, -1, 0, 7, 10**30, 1.5, "", "x", [], [[]], [None], {}, {"a": 1}, [{}], [0, 0]]
    area = {"type": 2003, "areas": [{"x": 0, "y": 0, "width": 2, "height": 2}]}
    samples = [fpuzzle(2, metadata={"rules": ["a"], "solution": "1221"}, cage=[{"value": "a: b"}])]
    for block in (area, {"type": 2000, "lines": []}, *(case[0] for case in BLOCKS)):
        puzzle = {"size": 4, "cells": [{"value": 1, "given": True}], "constraints": [block]}
        samples.append({"formatVersion": "1.5.0", "puzzle": puzzle})
    outcomes = []
    for _ in range(600):
        data = copy.deepcopy(chance.choice(samples))
        holder, key = chance.choice(list(slots(data)))
        holder[key] = chance.choice(odd)
        try:
            outcomes.append(load(json.dumps(data)).network() and "read")
        except InputError:
            outcomes.append("refused")
    assert outcomes.count("read") > 100
    assert outcomes.count("refused") > 100


def test_a_setting_in_a_sudokuwiki_link_gets_a_warning():
    assert "'knight=1'" in load(f"{WIKI}sudoku.htm?bd={ZEROS}&knight=1").warnings[0]
