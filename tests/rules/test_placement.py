"""What rules say of themselves to a generator and to a player."""

import pytest

import sudoku_models as sm
from sudoku_models.core.errors import InputError
from sudoku_models.core.placement import clue_kinds
from sudoku_models.core.rule import RULE_TYPES
from sudoku_models.formats.legend import whole_rules


def test_other_names_stand_for_their_rules():
    kinds = clue_kinds(["kropki", "killer", "dutch-whispers", "ratio"])
    assert [kind.name for kind in kinds] == ["difference", "ratio", "cage", "dutch-whispers"]
    with pytest.raises(InputError, match="did you mean 'cage'"):
        sm.Puzzle(rules=[{"type": "killer"}])
    with pytest.raises(InputError, match="cannot be laid"):
        clue_kinds(["anti-king"])


def test_a_custom_rule_is_laid_as_it_is_drawn():
    class Span(sm.Rule, type="span"):
        cells: sm.Cells
        width: int

        def constraints(self, grid):
            return []

        def holds(self, digits):
            return max(digits.at(self.cells)) - min(digits.at(self.cells)) == self.width

        def marks(self, grid):
            yield sm.marks.Outline(self.cells, str(self.width))

    try:
        (kind,) = clue_kinds(["span"])
    finally:
        del RULE_TYPES["span"]
    solution = sm.solve(sm.Puzzle(size=4, givens="1423/..../..../....")).digits
    assert kind.place == "cages"
    assert [rule.width for rule in kind.true_on(solution.grid.row(1)[:2], solution)] == [3]


def test_the_whole_rules_say_each_thing_once():
    assert whole_rules(sm.load("clueless")) == [
        "Fill each cell with a digit from 1 to 6.",
        "No digit repeats in a row or column.",
        "Every labelled region has the same sum, and digits may repeat in it.",
    ]
    assert len(whole_rules(sm.load("killer"))) == 3


def test_a_rule_that_is_not_drawn_is_spelt_out():
    cage = sm.rules.Cage(cells="r1c1 r1c2", total=3, draw=False)
    puzzle = sm.Puzzle(size=4, rules=[cage])
    assert cage.picture(puzzle.grid) == []
    assert "r1c1, r1c2 add up to 3" in whole_rules(puzzle)[-1]
    assert sm.load(sm.dump(puzzle)) == puzzle
