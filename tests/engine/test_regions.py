"""The global constraint for chaos construction, against the primitives that it replaces."""

from random import Random

import pytest

import sudoku_models as sm
from sudoku_models.engine import Problem
from tests.engine.brute import every_solution

pytestmark = pytest.mark.usefixtures("install")

CHAOS = {"type": "chaos-construction", "layer": "region"}
CLUES = [
    {"type": "chaos-arrow", "layer": "region", "cell": "r2c2"},
    {"type": "chaos-count", "layer": "region", "cell": "r2c3"},
    {"type": "chaos-count", "layer": "region", "cell": "r1c2", "cells": "r1c1 r3c1 r1c3 r2c2"},
]


def chaos(size, regions, *rules, **options):
    layers = {"region": {"digits": range(1, regions + 1)}}
    return sm.Puzzle(size=size, regions="none", layers=layers, rules=[CHAOS, *rules], **options)


@pytest.mark.parametrize(
    "puzzle",
    [
        chaos(3, 3),
        chaos([3, 4], 4, givens="1234/2.../3..."),
        chaos([2, 4], 4, givens="12../...."),
        chaos([3, 4], 3, givens="1234/..1./3..2", lines="columns"),
        *[chaos(4, 4, clue, givens="1234/..../..../...2") for clue in CLUES],
    ],
)
def test_it_has_the_solutions_of_the_primitives(puzzle):
    network, random = puzzle.network(), Random(1)
    assert network.partitions
    givens = {cell: [digit] for cell, digit in puzzle.givens.items()}
    shortcut, as_stated = Problem(network), Problem(network, as_stated=True)
    known = every_solution(shortcut, givens, seed=1)
    assert known

    def grids(problem, assumptions):
        found = every_solution(problem, assumptions)
        return sorted([each[variable] for variable in network.distinguishing] for each in found)

    for solution in random.choices(known, k=3):
        shown = random.sample(network.distinguishing, len(network.grid.cells) // 2)
        assumptions = givens | {variable: [solution[variable]] for variable in shown}
        assert grids(shortcut, assumptions) == grids(as_stated, assumptions)
