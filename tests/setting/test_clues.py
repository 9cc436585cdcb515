from collections import Counter
from itertools import pairwise

import pytest

import sudoku_models as sm
from sudoku_models.core.fields import Cells
from sudoku_models.core.placement import clue_kinds, layable_names
from sudoku_models.core.primitives import Linear
from sudoku_models.core.rule import RULE_TYPES
from sudoku_models.setting import places

pytestmark = pytest.mark.filterwarnings("error::sudoku_models.setting.SettingWarning")


@pytest.fixture(autouse=True)
def fewer_lines(monkeypatch):
    monkeypatch.setattr(places, "_LINES_A_CELL", 15)


def is_unique(puzzle):
    """By the textbook model, and after a trip through the spec, which validates every key."""
    return sm.solve(sm.load(sm.dump(puzzle)), logic="none", workers=1).status == "unique"


@pytest.mark.parametrize("kind", layable_names())
def test_every_kind_can_be_laid(kind):
    size = 6 if kind in ("nabner", "dutch-whispers", "lockout") else 4
    puzzle = sm.generate(clues=kind, size=size, seed=1)
    assert {rule.kind for rule in puzzle.rules} == {clue_kinds([kind])[0].rule.kind}
    assert is_unique(puzzle)


def test_every_line_dot_and_outside_rule_is_a_kind():
    families = ("lines", "sums", "dots", "outside", "sandwich", "full_rank")
    rules = [getattr(sm.rules, name) for name in sm.rules.__all__]
    placed = [rule for rule in rules if "cells" in rule.model_fields]
    wanted = {rule.kind for rule in placed if rule.__module__.rpartition(".")[2] in families}
    assert len(wanted) > 20 and wanted <= set(layable_names())


def test_clues_keep_out_of_each_others_way_and_need_few_givens():
    puzzle = sm.generate(clues="arrow,thermometer,kropki", level="medium", seed=1)
    assert {rule.kind for rule in puzzle.rules} == {"arrow", "thermometer", "difference", "ratio"}
    assert len(puzzle.givens) <= 3 and is_unique(puzzle)
    paths = [tuple(rule.named_cells()) for rule in puzzle.rules]
    steps = Counter((a.row + b.row, a.column + b.column) for p in paths for a, b in pairwise(p))
    on_lines = Counter(cell for path in paths if len(path) > 2 for cell in path)
    assert set(steps.values()) == set(on_lines.values()) == {1}


def test_each_kind_of_outside_clue_has_its_sides():
    puzzle = sm.generate(clues=["x-sum", "skyscraper"], size=6, seed=1)
    assert puzzle.name == "X-sum (left, top) and skyscraper (right, bottom)"
    for rule in puzzle.rules:
        assert (rule.cells[0] < rule.cells[1]) == (rule.kind == "x-sum")


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_the_level_is_the_graders(level):
    assert sm.grade(sm.generate(clues="arrow,xv", size=6, level=level, seed=1)).level == level


def test_new_clues_replace_those_of_their_type_and_keep_other_rules():
    old = {"type": "thermometer", "cells": "r1c1-r1c4"}
    variant = sm.Puzzle(size=6, rules=[{"type": "diagonal"}, old])
    puzzle = sm.generate(variant, clues="thermometer", symmetry="rotational", seed=2)
    assert variant.rules[0] in puzzle.rules and variant.rules[1] not in puzzle.rules
    assert {(7 - row, 7 - column) for row, column in puzzle.givens} == set(puzzle.givens)
    assert is_unique(puzzle)


def test_sums_are_of_worths():
    puzzle = sm.generate(sm.Puzzle(size=4, worths=[1, 10, 100, 1000]), clues="cage", seed=1)
    assert max(rule.total for rule in puzzle.rules) > 10 and is_unique(puzzle)


def test_cages_are_chosen_for_totals_that_say_much():
    puzzle = sm.generate(clues="cage", size=6, seed=1)
    from_average = [abs(cage.total / len(cage.cells) - 3.5) for cage in puzzle.rules]
    assert sum(from_average) / len(from_average) > 1


def test_a_kind_that_has_no_room_is_refused_by_name():
    with pytest.raises(sm.InputError, match="no kenken clue could be laid"):
        sm.generate("killer", clues="kenken", size=4, seed=1)


def test_a_formula_on_the_whole_grid_stays():
    rule = {"type": "formula", "each": "neighbours", "require": "a + b != 7"}
    variant = sm.Puzzle(size=6, rules=[rule])
    puzzle = sm.generate(variant, seed=1)
    assert puzzle.rules == variant.rules and is_unique(puzzle)


def test_more_of_a_specs_own_formula_can_be_laid():
    rule = {"type": "formula", "cells": "r1c1-r1c3", "require": "a + c == 2 * b"}
    variant = sm.Puzzle(size=6, rules=[rule])
    puzzle = sm.generate(variant, clues="formula", seed=1)
    assert len(puzzle.rules) > 2 and puzzle.rules[0] == variant.rules[0]
    assert {(each.require, len(each.cells)) for each in puzzle.rules} == {("a + c == 2 * b", 3)}
    assert is_unique(puzzle)


def test_a_custom_rule_can_be_laid(monkeypatch):
    monkeypatch.setitem(RULE_TYPES, "peak", None)
    del RULE_TYPES["peak"]

    class Peak(sm.Rule, type="peak"):
        cells: Cells

        def constraints(self, grid):
            for cell in self.cells[1:]:
                yield Linear(((1, self.cells[0]), (-1, cell)), low=1)

        def holds(self, digits):
            return all(digits[self.cells[0]] > digit for digit in digits.at(self.cells[1:]))

    puzzle = sm.generate(clues="peak", size=4, seed=1)
    assert {type(rule) for rule in puzzle.rules} == {Peak} and is_unique(puzzle)


@pytest.mark.slow
def test_new_clues_can_make_an_expert_puzzle():
    assert sm.grade(sm.generate(clues="thermometer", level="expert", seed=2)).level == "expert"
