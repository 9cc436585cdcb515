"""Rules that users write as classes, with the liberties and the slips that they take."""

from itertools import product

import pytest

import sudoku_models as sm
from sudoku_models.core.rule import RULE_TYPES


@pytest.fixture
def Pair():
    class Pair(sm.Rule, type="pair"):
        """It has no marks, gives lists, and leaves the cells out of its forms."""

        cells: sm.Cells
        total: int
        laid_on = "edges"

        def constraints(self, grid):
            rows = [[a, b] for a, b in product(grid.digits, repeat=2) if a + b == self.total]
            yield sm.Table(list(self.cells), rows)

        def holds(self, digits):
            return sum(digits.at(self.cells)) == self.total

        @classmethod
        def forms(cls, cells, solution):
            yield {"total": sum(solution.at(cells))}

    yield Pair
    del RULE_TYPES["pair"]


def test_a_plain_class_is_laid_and_explained(Pair):
    made = sm.generate(size=4, clues="pair", seed=1, time_limit=20)
    assert made.rules
    assert sm.explain(made).solved


def test_a_misspelt_place_is_named(Pair):
    Pair.laid_on = "edge"
    with pytest.raises(sm.InputError, match="did you mean 'edges'"):
        sm.generate(size=4, clues="pair")


@pytest.mark.parametrize("wrap", [lambda rule: rule, lambda rule: sm.rules.Or(rules=[rule])])
def test_a_count_checks_every_solution(wrap):
    class Slip(sm.Rule):
        def constraints(self, grid):
            return []

        def holds(self, digits):
            return digits["r1c1"] + digits["r1c2"] < 7

    with pytest.raises(sm.SolverError, match="breaks"):
        sm.count(sm.Puzzle(size=4, givens={"r1c1": 3}, rules=[wrap(Slip())]))
