"""Whatever the input, a reader gives puzzles or `InputError`, and never another exception."""

import copy
import json
import random

from sudoku_models.core.errors import InputError
from sudoku_models.core.puzzle import Puzzle
from sudoku_models.formats import dump, load, read
from tests.formats.samples import (
    CONSTRAINTS,
    FOUR,
    JIGSAW,
    NINE,
    REGIONS,
    fpuzzle,
    sudokupad,
    table,
)

ODD_VALUES = [
    *(
        None,
        True,
        False,
        0,
        -1,
        1.5,
        10**30,
        1e400,
        float("nan"),
        "",
        "x",
        "R1C1",
        "R9C9",
        "\ud800",
    ),
    *([], {}, [[]], [{}], [None], [1, 2], [[0, 0]], ["R1C1"], ["R1C1", "R1C1"], {"a": 1}),
]
TEXTS = [
    f"name,puzzle\nfirst,{NINE}\n",
    f"{JIGSAW} {REGIONS}",
    table(JIGSAW, " ") + "\n" + table(REGIONS, ""),
    ",0,1,2,3\n" + table(FOUR, ",", ""),
    table(FOUR, "\t") * 2,
    f"[Puzzle]\n{table(FOUR, '')}[State]\n{table(FOUR, '')}",
    f"<opensudoku><game data='{FOUR}'/></opensudoku>",
    "[[1, 0, 0, 0], [0, 0, 2, 0], [0, 3, 0, 0], [0, 0, 0, 4]]",
    "2x2k:p,l____________,10c10c10c10c",
    "1 23 u4 .\n" * 4,
    "https://sudokupad.app/fpuzN4IgzglgXgpiBcAWANCA5gJwgEwQbT2AF8BdZUgXyA==",
    'size = 4\n[[rules]]\ntype = "cage"\ncells = [[1, 1], "r1c2"]\ntotal = 3\n',
]


def survives(text, variant=None):
    """How many puzzles are read, each of which must be one that can be saved."""
    try:
        puzzles = [item for item in read(text, variant=variant) if isinstance(item, Puzzle)]
    except InputError:
        return 0
    for puzzle in puzzles:
        assert load(dump(puzzle).encode().decode()).givens == puzzle.givens
    return len(puzzles)


def places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def documents():
    marked = {(0, 0): {"value": 1, "given": True, "region": 0, "givenPencilMarks": [1]}}
    drawn = {"cage": [{"cells": ["R1C1"], "value": "rules: x"}], "title": "T", "solution": [1]}
    yield from (fpuzzle(cells=marked, **drawn, **keys) for keys, _ in CONSTRAINTS)
    stroke = {"wayPoints": [[0.5, 0.5], [0.5, 1.5]]}
    disc = {"center": [0.5, 0.5], "width": 0.8, "height": 0.8, "rounded": True, "text": ""}
    cages = [{"cells": [[0, 0]], "value": 1, "unique": True}, {"value": "title: T"}]
    prose = "thermo arrow renban kropki xv odd quadruple sandwich diagonal counting circles"
    keys = {"lines": [stroke], "arrows": [stroke], "overlays": [disc], "global": ["antixv"]}
    yield from [sudokupad(prose, cages=cages, **keys)] * 20


def test_json_with_any_value_in_any_place(rounds=12):
    chance, good = random.Random(1), 0
    for document in list(documents()) * rounds:
        broken = json.loads(json.dumps(document))
        for holder, key in chance.sample(list(places(broken)), chance.choice([1, 1, 2])):
            holder[key] = copy.deepcopy(chance.choice(ODD_VALUES))
        good += survives(json.dumps(broken))
    assert good > rounds


def test_text_with_slips(rounds=80):
    chance, good = random.Random(1), 0
    for text in TEXTS * rounds:
        for _ in range(chance.randint(1, 3)):
            start = chance.randrange(len(text) + 1)
            slip = chance.choice([*"\n\t ,;|.0-1aAu+\"'[]{}<=#/\0²٣", "", "\n,,,\n", "\n----\n"])
            text = text[:start] + slip + text[start + chance.choice([0, 1, 1, 5, 40]) :]
        good += survives(text, chance.choice([None, None, None, Puzzle(size=4)]))
    assert good > rounds
