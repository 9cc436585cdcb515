"""Every encoding, with every switch, has the solutions that brute force finds."""

from itertools import product

import pytest

import sudoku_models as sm
from tests.backends.methods import METHODS
from tests.backends.random_primitives import random_puzzle
from tests.oracle import brute_force

SWITCHES = [
    {"logic": logic, "implied": implied, "symmetry": symmetry}
    for logic, implied, symmetry in product(["none", "basic", "full"], [False, True], [False, True])
]
ROW = "r1c1 r1c2 r1c3 r1c4"
CORNER = {"size": 4, "givens": "..../..../..12/.13."}
TRICKY = {
    "three digits alike": sm.Puzzle(size=3, regions="none"),
    "two digits alike": sm.Puzzle(size=4, givens="12../..1./.1../...."),
    "impossible": sm.Puzzle(size=3, regions="none", rules=[{"type": "diagonal"}]),
    "implied sum": sm.Puzzle(
        **CORNER,
        rules=[{"type": "cage", "cells": "r1c1 r1c2 r2c1", "total": 6}],
    ),
    "unknown total": sm.Puzzle(
        **CORNER,
        rules=[{"type": "equal-sums", "regions": "AA../BB../..../....", "distinct": False}],
    ),
    "either or": sm.Puzzle(
        **CORNER,
        rules=[
            {
                "type": "or",
                "rules": [
                    {"type": "thermometer", "cells": "r1c1 r1c2 r1c3"},
                    {"type": "renban", "cells": "r1c1 r2c2 r3c2"},
                    {"type": "cage", "cells": "r1c4 r2c1", "total": 3},
                ],
            }
        ],
    ),
    "automaton": sm.Puzzle(**CORNER, rules=[{"type": "sandwich", "cells": ROW, "total": 0}]),
}


def agrees(puzzle, expected, **options):
    assert sorted(map(str, sm.solutions(puzzle, **options))) == sorted(expected), options
    verdict = ["none", "unique", "multiple"][min(len(expected), 2)]
    assert sm.solve(puzzle, **options).status == verdict, options


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("name", TRICKY)
def test_no_switch_changes_the_solutions(name, method):
    expected = brute_force(TRICKY[name])
    for switches in SWITCHES:
        agrees(TRICKY[name], expected, **method, **switches)


@pytest.mark.parametrize("method", METHODS)
def test_random_primitives(method):
    counts = set()
    for seed in range(30):
        puzzle = random_puzzle(seed)
        counts.add(len(expected := brute_force(puzzle)))
        agrees(puzzle, expected, **method, **SWITCHES[seed % 12 if seed % 3 == 0 else 0])
    assert 0 in counts and len(counts) > 6


@pytest.mark.parametrize("method", METHODS)
def test_weights_far_past_a_solvers_tolerance(method):
    for seed in range(12):
        puzzle = random_puzzle(seed, scale=300_000_000)
        agrees(puzzle, brute_force(puzzle), **method, logic="none")


@pytest.mark.parametrize("method", METHODS)
def test_a_model_with_no_variable_left(method):
    full = sm.Puzzle(size=2, regions="none", givens="12/21")
    agrees(full, {"1221"}, **method, logic="none")
    agrees(full.with_givens("12/12"), set(), **method, logic="none")
    wrong_sum = full.replace(rules=[{"type": "cage", "cells": "r1c1 r1c2", "total": 2}])
    agrees(wrong_sum, set(), **method, logic="none")


def test_an_encoding_of_the_other_back_end_is_pointed_to_it():
    with pytest.raises(sm.InputError, match="'big-m' needs the mip back end"):
        sm.solve("clueless", encoding="big-m")
