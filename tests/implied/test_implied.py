from hypothesis import given, settings

import sudoku_models as sm
from sudoku_models.engine import Problem
from sudoku_models.implied.symmetry import digit_symmetry
from sudoku_models.implied.unions import implied_sums
from tests.oracle import brute_force
from tests.random_specs import specs


@given(specs())
@settings(max_examples=100)
def test_every_solution_obeys_every_implied_sum(puzzle):
    sums = [each.linear for each in implied_sums(puzzle.network())]
    over_cells = [each for each in sums if set(each.scope) <= set(puzzle.grid.cells)]
    for solution in brute_force(puzzle):
        digits = puzzle.with_givens(solution).givens
        for linear in over_cells:
            assert sum(weight * digits[cell] for weight, cell in linear.terms) == linear.low


def test_only_digits_that_nothing_tells_apart_are_symmetric():
    def symmetric(puzzle):
        network, givens = puzzle.network(), {c: [d] for c, d in puzzle.givens.items()}
        return digit_symmetry(network, Problem(network).narrowed(givens)).digits

    assert symmetric(sm.Puzzle(size=4, givens={"r1c1": 2})) == (1, 3, 4)
    assert symmetric(sm.Puzzle(size=4, rules=[sm.rules.Cage(cells="r1c1 r1c2", total=5)])) == ()
