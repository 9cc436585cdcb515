"""The checks themselves, against lines worked out from the rules' usual wording."""

import random

import pytest

import sudoku_models as sm
from sudoku_models import Puzzle, rules, solve
from sudoku_models.core.errors import InputError
from sudoku_models.core.limits import MAX_NESTING
from sudoku_models.core.placement import clue_kinds
from sudoku_models.core.primitives import Automaton, Table
from sudoku_models.core.rule import as_rule
from tests.oracle import brute_force, fillings

EMPTY = Puzzle()


def row(length, number=1):
    return [(number, column) for column in range(1, length + 1)]


@pytest.mark.parametrize(
    ("kind", "keys", "good", "bad"),
    [
        ("thermometer", {}, "1259", "1229"),
        ("thermometer", {"slow": True}, "1229", "1219"),
        ("palindrome", {}, "12921", "12912"),
        ("whisper", {}, "1728", "1738"),
        ("whisper", {"gap": 4}, "1516", "1416"),
        ("renban", {}, "5342", "5341"),
        ("nabner", {}, "1739", "1738"),
        ("between", {}, "8472", "8482"),
        ("lockout", {}, "3917", "3916"),
        ("lockout", {}, "3287", "3277"),
        ("entropic", {}, "34926", "34962"),
        ("modular", {}, "15978", "15973"),
        ("parity", {}, "1874", "1875"),
        ("double-arrow", {}, "4365", "4356"),
        ("zipper", {}, "13746", "13846"),
        ("zipper", {}, "1346", "1364"),
        ("sum-line", {}, "19235", "12935"),
        ("sum-line", {"loop": True}, "92351", "29351"),
        ("region-sum-line", {}, "1247", "1246"),
        ("kenken", {"operation": "*", "total": 36}, "229", "266"),
        ("kenken", {"operation": "÷", "total": 3}, "26", "27"),
        ("rellik-cage", {"total": 7}, "1289", "1249"),
        ("equality-cage", {}, "1278", "1268"),
        ("equality-cage", {}, "16", "25"),
        ("sandwich", {"total": 8}, "249351678", "243951678"),
        ("sandwich", {"total": 5}, "3752", "3572"),
        ("x-sum", {"total": 12}, "3451", "4351"),
        ("skyscraper", {"total": 3}, "25391", "23591"),
        ("hidden-skyscraper", {"digit": 3}, "25391", "25193"),
        ("numbered-room", {"digit": 7}, "3172", "2173"),
        ("counting-circles", {}, "23323", "23321"),
        ("quadruple", {"digits": [2, 2, 5]}, "2592", "2559"),
        ("look-and-say", {"counts": [[2, 3], [0, 4]]}, "3135", "3134"),
        ("linear", {"weights": [2, -1], "low": 3}, "33", "34"),
    ],
)
def test_a_line_is_judged_as_people_would(kind, keys, good, bad):
    rule = as_rule({"type": kind, "cells": row(len(good)), **keys})
    assert rule.holds(EMPTY.with_givens(good.ljust(81, ".")).givens)
    assert not rule.holds(EMPTY.with_givens(bad.ljust(81, ".")).givens)


def test_a_pill_is_read_in_the_order_listed():
    digits = EMPTY.with_givens("1257".ljust(81, ".")).givens
    assert rules.Arrow(bulb="r1c1 r1c2", cells="r1c3 r1c4").holds(digits)
    assert not rules.Arrow(bulb="r1c2 r1c1", cells="r1c3 r1c4").holds(digits)


def test_column_indexing_says_where_the_column_number_is():
    rule = rules.Indexing(cells="r1c1")
    assert rule.holds(EMPTY.with_givens("321".ljust(81, ".")).givens)
    assert not rule.holds(EMPTY.with_givens("312".ljust(81, ".")).givens)


def test_words_may_be_in_any_case():
    assert rules.Diagonal(direction="Rising") == rules.Diagonal(direction="rising")


def test_windows_lie_one_cell_apart():
    corners = [str(cells[0]) for _, cells in rules.Windoku().groups(EMPTY.grid)]
    assert corners == ["r2c2", "r2c6", "r6c2", "r6c6"]


@pytest.mark.parametrize(
    ("grid", "rule", "message"),
    [
        ({}, {"type": "thermometer", "cells": "r1c1"}, "needs 2 or more cells, got 1"),
        ({}, {"type": "xv", "cells": row(3), "total": 5}, "needs 2 cells, got 3"),
        ({}, {"type": "renban", "cells": row(10)}, "r1c10 is off the 9×9 grid"),
        ({}, {"type": "non-consecutive", "exempt": ["r0c1 r1c1"]}, "r0c1 is off"),
        ({}, {"type": "clone", "cells": row(2), "twins": "r5c5"}, "twins: expected 2"),
        ({}, {"type": "kenken", "cells": row(1), "total": 1, "operation": "-"}, "needs 2 cells"),
        ({}, {"type": "quadruple", "cells": row(4), "digits": [0]}, "digit 0 is out of range"),
        ({}, {"type": "linear", "cells": row(2)}, "give either total"),
        ({}, {"type": "linear", "cells": row(2), "weights": [1], "total": 3}, "weights"),
        ({}, {"type": "table", "cells": row(2), "rows": [[1, 2], [3]]}, "row 2 has 1"),
        ({}, {"type": "table", "cells": row(1), "rows": [[1]], "digits": [1]}, "the digit 2"),
        ({}, {"type": "entropic", "cells": row(3), "bands": [[1], [2]]}, "exactly one band"),
        ({}, {"type": "modular", "cells": row(3), "modulus": 10**9}, "past the limit"),
        ({}, {"type": "full-rank", "cells": row(3), "rank": 1}, "whole row or column"),
        ({}, {"type": "or", "rules": []}, "at least one"),
        ({}, {"type": "or", "rules": [{"type": "anti-king", "penalty": 1}]}, "outermost"),
        ({}, {"type": "or", "rules": [{"type": "odd", "cells": "r1c10"}]}, "odd r1c10: r1c10"),
        ({"size": [4, 6]}, {"type": "diagonal"}, "needs a square grid"),
        ({"regions": "none"}, {"type": "disjoint-groups"}, "needs a grid with boxes"),
        ({"regions": "none"}, {"type": "indexing", "cells": "r1c1", "by": "box"}, "in no box"),
        ({"size": 5, "regions": "none"}, {"type": "windoku"}, "no window fits"),
        ({"size": 6}, {"type": "dutch-flatmates"}, "digit 9 is out of range"),
    ],
)
def test_a_rule_that_makes_no_sense_is_refused(grid, rule, message):
    with pytest.raises(InputError, match=message):
        Puzzle(**grid, rules=[rule])


@pytest.mark.parametrize("depth", [MAX_NESTING + 1, 5000])
def test_nesting_has_a_limit(depth):
    rule = {"type": "anti-king"}
    for level in range(depth):
        rule = {"type": "and", "rules": [rule]}
        if level + 1 == MAX_NESTING:
            assert Puzzle(rules=[rule]).network().constraints
    with pytest.raises(InputError, match="nested past the limit"):
        Puzzle(rules=[rule])


def test_a_predicate_over_too_many_cells_is_refused():
    with pytest.raises(InputError, match="past the limit"):
        rules.TableRule.where(row(9), lambda *digits: True)


@pytest.mark.parametrize(
    "rule",
    [
        {"type": kind}
        for kind in ("thermometer", "renban", "between", "lockout", "zipper", "entropic", "nabner")
    ]
    + [{"type": kind, "total": 90} for kind in ("cage", "sandwich", "x-sum", "sum-line")]
    + [{"type": "skyscraper", "total": 8}, {"type": "kenken", "operation": "*", "total": 10**6}],
    ids=lambda rule: rule["type"],
)
def test_long_clues_on_the_largest_grid_stay_small(rule):
    grid = Puzzle(size=25).grid
    for each in as_rule({**rule, "cells": row(20)}).constraints(grid):
        assert len(each.rows if isinstance(each, Table) else ()) < 6000
        assert len(each.transitions if isinstance(each, Automaton) else ()) < 50_000


@pytest.mark.parametrize(
    "rule",
    [
        {"type": "renban", "cells": "r1c1 r1c2 r1c3 r1c4 r2c4"},
        {"type": "sum-line", "cells": row(2), "total": 30},
        {"type": "x-sum", "cells": row(4), "total": 2},
        {"type": "sandwich", "cells": row(4), "total": 4},
        {"type": "kenken", "cells": row(3), "total": 7, "operation": "*"},
        {"type": "table", "cells": row(3), "rows": []},
    ],
    ids=lambda rule: rule["type"],
)
def test_an_impossible_clue_leaves_no_solution_and_if_soft_costs_its_penalty(rule, backend):
    assert solve(Puzzle(size=4, rules=[rule]), backend=backend, logic="none").status == "none"
    result = solve(Puzzle(size=4, rules=[{**rule, "penalty": 3}]), backend=backend, workers=1)
    assert (result.status, result.objective) == ("optimal", 3)


@pytest.mark.parametrize(
    ("by", "cell", "target", "digit"),
    [("column", "r1c2", "r1c4", 2), ("row", "r2c1", "r4c1", 2), ("box", "r1c2", "r2c2", 2)],
)
def test_a_hole_keeps_its_place_in_indexing(by, cell, target, digit):
    rule = {"type": "indexing", "cells": cell, "by": by}
    puzzle = Puzzle(size=4, holes=["r1c1"], givens={cell: 4}, rules=[rule])
    assert {digits[target] for digits in sm.solutions(puzzle, limit=500)} == {digit}


def test_a_hole_keeps_its_place_in_disjoint_groups():
    puzzle = Puzzle(size=4, holes=["r1c1"], rules=[{"type": "disjoint-groups"}])
    first, second, *_ = puzzle.rules[0].constraints(puzzle.grid)
    assert (first.scope, second.scope[0]) == (((1, 3), (3, 1), (3, 3)), (1, 2))


@pytest.mark.parametrize("name", ["full-rank", "skyscraper", "sandwich"])
@pytest.mark.parametrize("digits", [[1, 2, 3, 4], [0, 1, 3, 7]])
def test_outside_clues_that_lean_on_houses_and_on_each_other_lose_no_solution(name, digits):
    chance, blank = random.Random(3), Puzzle(size=4, digits=digits, regions="none")
    lines = [cells[::way] for _, cells in blank.grid.groups for way in (1, -1)]
    grids, (kind,) = list(fillings(blank.grid, {})), clue_kinds([name])
    for _ in range(12):
        planted = chance.choice(grids)
        clues = [r for line in chance.sample(lines, 5) for r in kind.true_on(line, planted)]
        puzzle = blank.replace(rules=clues[: chance.randint(1, 5)])
        assert set(map(str, sm.solutions(puzzle, limit=600))) == brute_force(puzzle)


def test_a_look_and_say_cage_keeps_its_digits_from_cells_that_see_it():
    rule = {"type": "look-and-say", "cells": "r1c1 r1c2 r2c2", "counts": [[1, 3], [0, 4]]}
    puzzle = Puzzle(size=4, rules=[rule])
    assert set(map(str, sm.solutions(puzzle, limit=300))) == brute_force(puzzle)
