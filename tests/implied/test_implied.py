from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

import sudoku_models as sm
from sudoku_models.engine.board import Board
from sudoku_models.engine.filtering import Filter
from sudoku_models.implied.diagrams import diagram
from sudoku_models.implied.symmetry import digit_symmetry
from sudoku_models.implied.unions import implied_sums
from sudoku_models.logic.state import State
from sudoku_models.logic.strategies.intersections import overlaps
from tests.oracle import brute_force
from tests.random_specs import specs

CELLS = sm.Puzzle(size=4).grid.cells
DOMAIN = st.lists(st.integers(1, 4), min_size=1, unique=True).map(sorted)


def test_a_classic_grid_has_27_houses_and_54_overlaps():
    board = Board(sm.Puzzle().network())
    assert (len(board.houses), len(overlaps(tuple(board.houses)))) == (27, 54)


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
        return digit_symmetry(puzzle.network(), State(puzzle).domains()).digits

    assert symmetric(sm.Puzzle(size=4, givens={"r1c1": 2})) == (1, 3, 4)
    assert symmetric(sm.Puzzle(size=4, rules=[sm.rules.Cage(cells="r1c1 r1c2", total=5)])) == ()


@given(st.frozensets(st.tuples(*[st.integers(1, 4)] * 3)), st.tuples(DOMAIN, DOMAIN, DOMAIN))
def test_a_diagrams_paths_are_the_tables_open_rows(rows, domains):
    paths = [(0, ())]
    for layer in diagram(sm.Table(CELLS[:3], rows), domains):
        paths = [
            (edge.after, (*row, value))
            for node, row in paths
            for edge in layer
            if edge.before == node
            for value in edge.values
        ]
    assert sorted(row for _, row in paths) == sorted(rows & set(product(*domains)))


@given(st.lists(DOMAIN, min_size=1, max_size=4), st.integers(0, 12), st.integers(0, 2))
def test_a_cage_keeps_exactly_the_digits_of_its_fillings(domains, low, slack):
    cells = CELLS[: len(domains)]
    linear = sm.Linear(tuple((1, cell) for cell in cells), low, low + slack)
    left = Filter(sm.Puzzle(size=4).network(), linear).supports(domains)
    fitting = [
        way
        for way in product(*domains)
        if len(set(way)) == len(way) and 0 <= sum(way) - low <= slack
    ]
    if not fitting:
        assert left is None
        return
    kept = [list(left.get(cell, domain)) for cell, domain in zip(cells, domains, strict=True)]
    assert kept == [sorted(set(column)) for column in zip(*fitting, strict=True)]
