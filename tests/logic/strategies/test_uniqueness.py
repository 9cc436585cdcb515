"""Deadly patterns, and all that can keep one from being deadly."""

import random
from itertools import combinations

import pytest

import sudoku_models as sm
from sudoku_models.core.filling import Filling
from sudoku_models.logic.state import State
from sudoku_models.logic.strategies._deadly import rectangles, rules_allow_swap
from sudoku_models.solving.hint import hint
from tests.logic.strategies.positions import JIGSAW_6, a_solution, drawn, results, steps

FLOOR = {"r1c1": "12", "r1c2": "12"}
TYPE_1 = FLOOR | {"r4c1": "12", "r4c2": "125"}
DIAGONAL = {"r1c1": "12", "r4c2": "12"}
ROW_4_AND_BOX_4 = [
    "r4c3",
    *(f"r4c{c}" for c in "456789"),
    *(f"r{r}c{c}" for r in "56" for c in "123"),
]

RECTANGLES = {
    "unique-rectangle-type-1": (TYPE_1, {}, "r4c2#1 r4c2#2"),
    "unique-rectangle-type-2": (
        FLOOR | {"r4c1": "125", "r4c2": "125"},
        {},
        " ".join(f"{cell}#5" for cell in ROW_4_AND_BOX_4),
    ),
    "unique-rectangle-type-3": (
        FLOOR | {"r4c1": "125", "r4c2": "126", "r4c9": "56"},
        {},
        " ".join(f"r4c{column}#{digit}" for column in "345678" for digit in "56"),
    ),
    "unique-rectangle-type-4": (FLOOR, {(1, "row 4"): "r4c1 r4c2"}, "r4c1#2 r4c2#2"),
    "unique-rectangle-type-5": (
        DIAGONAL | {"r1c2": "125", "r4c1": "125"},
        {},
        "r2c1#5 r3c1#5 r5c2#5 r6c2#5",
    ),
    "unique-rectangle-type-6": (
        DIAGONAL,
        {(1, "row 1"): "r1c1 r1c2", (1, "row 4"): "r4c1 r4c2"},
        "r1c2#1 r4c1#1",
    ),
    "hidden-rectangle": (
        {"r1c1": "12"},
        {(1, "row 4"): "r4c1 r4c2", (1, "column 2"): "r1c2 r4c2"},
        "r4c2#2",
    ),
}


@pytest.mark.parametrize("technique", RECTANGLES)
def test_a_rectangle_counts_only_once_the_puzzle_is_proved_unique(technique):
    cells, spots, expected = RECTANGLES[technique]
    assert results(drawn(cells, spots, unique=True), technique) == [expected]
    assert not results(drawn(cells, spots), "uniqueness")


def test_a_rectangle_in_four_boxes_is_harmless():
    cells = {"r1c1": "12", "r1c4": "12", "r4c1": "12", "r4c4": "125"}
    assert not steps(drawn(cells, unique=True), "uniqueness")
    assert results(drawn(cells, unique=True, regions="none"), "uniqueness") == ["r4c4#1 r4c4#2"]


def test_irregular_regions_decide_which_rectangles_count():
    jigsaw = {"size": 6, "regions": JIGSAW_6, "unique": True}
    assert not steps(drawn(TYPE_1, **jigsaw), "uniqueness")
    cells = FLOOR | {"r5c1": "12", "r5c2": "125"}
    assert results(drawn(cells, **jigsaw), "uniqueness") == ["r5c2#1 r5c2#2"]


def test_a_column_that_is_no_house_does_not_have_to_hold_a_digit():
    cells = {"r1c1": "12", "r2c1": "12", "r3c4": "3456", "r4c4": "3456"}
    oblong = {"size": [4, 6], "regions": "none", "unique": True}
    assert not steps(drawn(cells, **oblong), "uniqueness")
    cells |= {"r1c4": "12"}
    assert results(drawn(cells, **oblong), "uniqueness") == ["r2c4#1 r2c4#2"]


@pytest.mark.parametrize(
    ("rule", "deadly"),
    [
        ({"type": "cage", "cells": ["r1c1", "r1c2", "r1c3"], "total": 9}, True),
        ({"type": "cage", "cells": ["r1c1", "r2c1"], "total": 9}, False),
        ({"type": "cage", "cells": ["r1c1", "r5c5"]}, False),
        ({"type": "cage", "cells": ["r1c1", "r5c5"], "total": 9, "distinct": False}, False),
        ({"type": "difference", "cells": ["r1c1", "r1c2"]}, True),
        ({"type": "difference", "cells": ["r1c2", "r1c3"]}, False),
        ({"type": "greater-than", "cells": ["r1c1", "r1c2"]}, False),
        ({"type": "thermometer", "cells": ["r4c1", "r5c1", "r6c1"]}, False),
        ({"type": "thermometer", "cells": ["r7c1", "r8c1", "r9c1"]}, True),
        ({"type": "pencil-marks", "cells": "r4c2", "digits": [1, 2, 5]}, True),
        ({"type": "pencil-marks", "cells": "r4c2", "digits": [1, 5]}, False),
        ({"type": "sandwich", "cells": [f"r1c{c}" for c in range(1, 10)], "total": 10}, False),
        ({"type": "diagonal"}, False),
        ({"type": "anti-knight"}, False),
        ({"type": "cage", "cells": ["r9c8", "r9c9"], "total": 9, "penalty": 1}, False),
    ],
)
def test_a_rule_that_tells_the_digits_apart_disarms_a_rectangle(rule, deadly):
    assert bool(steps(drawn(TYPE_1, unique=True, rules=[rule]), "uniqueness")) == deadly


def test_an_objective_disarms_a_rectangle():
    objective = {"sense": "max", "weights": [[1] + [0] * 8] + [[0] * 9] * 8}
    assert not steps(drawn(TYPE_1, unique=True, objective=objective), "uniqueness")


def test_a_player_s_elimination_leaves_a_rectangle_deadly():
    assert results(drawn(TYPE_1 | {"r4c2": "15"}, unique=True), "ur-1") == ["r4c2#1"]


def test_pencil_marks_that_make_the_puzzle_unique_are_clues():
    """The marks rule out the swapped rectangle, so the one that is left is the solution."""
    marks = {"r1c1": "12", "r1c2": "12", "r3c1": "12", "r3c2": "13"}
    puzzle = sm.Puzzle(size=4, givens="..34/3412/..43/4321", candidates=marks)
    assert str(sm.solve(puzzle).solution) == "1234341221434321"
    assert not hint(puzzle, techniques=["uniqueness"], all=True).steps


@pytest.mark.parametrize(
    "variant", ["killer", "kropki", "thermometer", "arrow", "irregular-6x6", "oblong", "xv"]
)
def test_a_swap_that_is_allowed_breaks_no_rule(variant):
    """The rules' own checks must give the same verdict on both ways of filling a ring."""
    puzzle = sm.load(variant)
    grid, chance = puzzle.grid, random.Random(1)
    solution, through = dict(a_solution(puzzle)), State(puzzle).derived(rectangles)
    rings = [corners for cell in range(len(grid.cells)) for corners, _ in through[cell]]
    allowed = 0
    for corners in chance.sample(rings, min(len(rings), 60)):
        cells = [grid.cells[corner] for corner in corners]
        for a, b in combinations(grid.digits, 2):
            one, other = (dict(zip(cells, way * 2, strict=True)) for way in ((a, b), (b, a)))
            if rules_allow_swap(State(puzzle), one, other):
                allowed += 1
                blank = puzzle.with_givens({})
                broken = [blank.broken_by(Filling(grid, solution | each)) for each in (one, other)]
                assert broken[0] == broken[1]
    assert allowed


@pytest.fixture(scope="module")
def grave():
    """A position of our own, one candidate away from a bivalue universal grave."""
    return sm.Puzzle(size=6, givens="5.6..3/43...5/263154/154..2/3...26/6....1")


def bug(puzzle, **changes):
    state = State(puzzle.replace(**changes))
    state.unique = True
    return results(state, "bug+1")


def test_bug_plus_one(grave):
    assert sm.solve(grave).status == "unique"
    assert bug(grave) == ["r6c4#3 r6c4#5"]
    assert not results(State(grave), "bug+1")


def test_a_grave_is_harmless_where_a_rule_reaches_into_it(grave):
    blank = next(cell for cell in grave.grid.cells if cell not in grave.givens)
    given, other, *_ = grave.givens
    solution = a_solution(grave)

    def cage(*cells):
        total = sum(solution[cell] for cell in cells)
        return [{"type": "cage", "cells": cells, "total": total, "distinct": False}]

    assert not bug(grave, rules=cage(blank, given))
    assert bug(grave, rules=cage(other, given)) == ["r6c4#3 r6c4#5"]
