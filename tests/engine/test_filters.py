"""Each filter by itself, against brute force."""

from itertools import product
from random import Random

import pytest

import sudoku_models as sm
from sudoku_models.core.network import Network
from sudoku_models.engine import ValueFilter
from tests.backends.random_primitives import random_puzzle
from tests.engine.brute import solutions, supports

pytestmark = pytest.mark.usefixtures("install")


def filtered(network, primitive, domains):
    """What the filter leaves, with nothing left where it fails."""
    left = ValueFilter(network, primitive).supports([domains[each] for each in primitive.scope])
    return {each: [] if left is None else list(left.get(each, domains[each])) for each in domains}


def some_values(random, values, most=9):
    return sorted(random.sample(values, random.randint(1, min(most, len(values)))))


def test_tables_automata_and_short_sums_are_exact_and_no_filter_is_wrong():
    exact = 0
    for seed in range(600):
        network, random = random_puzzle(seed).network(), Random(seed)
        primitive = network.constraints[-1]
        if primitive.when:
            continue
        network = Network(network.grid, [primitive])
        domains = {each: some_values(random, network.domains[each]) for each in primitive.scope}
        true = supports(solutions([primitive], domains), domains)
        left = filtered(network, primitive, domains)
        assert all(set(true[each]) <= set(left[each]) for each in domains), seed
        if len(domains) == len(primitive.scope) and not isinstance(primitive, sm.AllDifferent):
            assert left == true, seed
            exact += 1
    assert exact > 150


@pytest.mark.parametrize("digits", [range(1, 10), range(7), range(1, 17), [0, 1, 5, 8, 13, 21, 30]])
def test_a_cage_is_exact(digits):
    random, digits = Random(len(digits)), list(digits)
    network = sm.Puzzle(size=[2, 6], digits=digits, regions="none").network()
    outcomes = set()
    for _ in range(150):
        cells = network.grid.cells[: random.randint(2, 6)]
        pool = random.sample(digits, 4 if digits[-1] > 16 else min(len(digits), 12))
        domains = {cell: some_values(random, pool, most=4) for cell in cells}
        total = sum(map(random.choice, domains.values()))
        cage = sm.Linear.equal(cells, total)
        found = solutions([cage, sm.AllDifferent(cells)], domains)
        assert filtered(network, cage, domains) == supports(found, cells)
        outcomes.add(bool(found))
    assert outcomes == {True, False}


def test_a_sum_of_several_parts_misses_only_the_differences_between_them():
    network, random = sm.Puzzle().network(), Random(1)
    pill, shaft = network.grid.cells[:2], network.grid.cells[40:43]
    arrow = sm.Linear(((10, pill[0]), (1, pill[1]), *[(-1, cell) for cell in shaft]), 0, 0)
    for _ in range(100):
        domains = {cell: some_values(random, range(1, 10), most=6) for cell in arrow.scope}
        found = solutions([arrow, sm.AllDifferent(shaft)], domains)
        assert filtered(network, arrow, domains) == supports(found, arrow.scope)


def test_reach_knows_which_cells_differ():
    network = sm.Puzzle().network()
    cells = network.grid.cells[:3]
    added = ValueFilter(network, sm.Linear(tuple(product([2], cells))))
    assert added.reach([range(1, 10)] * 3) == (12, 48)
    assert added.reach([[1, 2]] * 3) is None


def test_a_wide_variable_is_filtered_by_its_bounds():
    grid, number = sm.Puzzle().grid, sm.Unknown("number", range(100_000))
    pill = sm.Linear(((1000, grid.cells[0]), (-1, number)), 0, 0)
    network = Network(grid, [pill])
    supports = ValueFilter(network, pill).supports([range(1, 10), range(2500, 20_000)])
    assert supports == {grid.cells[0]: [3, 4, 5, 6, 7, 8, 9], number: range(2500, 9001)}
