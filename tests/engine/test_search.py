"""The engine's search and the kernel's, which have one interface."""

from itertools import islice
from random import Random

import pytest

import sudoku_models as sm
from sudoku_models.core.deadline import Deadline, OutOfTime
from sudoku_models.core.network import Network
from sudoku_models.engine.tally import Tally
from sudoku_models.kernel import searcher
from tests.backends.random_primitives import random_puzzle
from tests.engine.brute import solutions, supports

BLANK = sm.Puzzle(size=4).network()
CELLS = BLANK.grid.cells

pytestmark = pytest.mark.usefixtures("install")


def walked(search, within, limit=None, **options):
    found = []
    tally = Tally(lambda assignment: found.append(assignment) or True, limit)
    list(search.walk(tally, within, **options))
    assert tally.count == len(found)
    assert tally.exhausted or tally.count == limit
    return found


def random_case(seed):
    """A network, some domains to search within, and the solutions in those."""
    puzzle, random = random_puzzle(seed, scale=4000 if seed % 10 == 0 else 1), Random(seed)
    network = puzzle.network()
    within = {cell: [digit] for cell, digit in puzzle.givens.items()}
    for variable in random.sample(list(network.domains), 2):
        within.setdefault(variable, random.sample(network.domains[variable], 2))
    return network, within, solutions(network.constraints, {**network.domains, **within})


def told_apart(found, variables):
    return sorted(tuple(values[each] for each in variables) for values in found)


@pytest.mark.parametrize("first", range(0, 400, 100))
def test_a_walk_gives_each_grid_of_brute_force_once_with_unknowns_that_fit(first):
    for seed in range(first, first + 100):
        network, within, expected = random_case(seed)
        found = walked(searcher(network), within, seed=seed if seed % 2 else None)
        cells = network.grid.cells
        assert told_apart(found, cells) == sorted(set(told_apart(expected, cells))), seed
        assert all(each in expected for each in found), seed


def test_unknowns_that_distinguish_multiply_the_solutions():
    for seed in range(100):
        network, within, expected = random_case(seed)
        network = Network(network.grid, network.constraints)
        network.distinguishing = telling = (*network.grid.cells, *network.unknowns[:1])
        found = walked(searcher(network), within)
        assert told_apart(found, telling) == sorted(set(told_apart(expected, telling))), seed


def test_extra_primitives_bind_as_the_networks_own_do():
    for seed in range(150):
        network, within, expected = random_case(seed)
        bare = Network(network.grid, network.houses)
        extra = [each for each in network.constraints if each not in network.houses]
        cells = network.grid.cells
        bare.unknowns = network.unknowns
        found = walked(searcher(bare, extra), within)
        assert told_apart(found, cells) == sorted(set(told_apart(expected, cells))), seed


def test_propagation_keeps_every_value_of_a_solution():
    refutations = 0
    for seed in range(200):
        network, within, expected = random_case(seed)
        search, true = searcher(network), supports(expected, network.domains)
        left = search.narrowed(within) or dict.fromkeys(true, ())
        assert all(set(true[each]) <= set(left[each]) for each in true), seed
        pairs = [(each, value) for each, values in left.items() for value in values]
        refuted = search.refuted(within, pairs)
        assert not any(value in true[each] for each, value in refuted), seed
        assert refuted == [(v, n) for v, n in pairs if search.narrowed({**left, v: [n]}) is None]
        refutations += len(refuted)
    assert refutations > 50


def test_an_empty_4x4_has_288_grids():
    assert len(walked(searcher(BLANK), {})) == 288


@pytest.mark.parametrize("values", [[], [7], [7, 8]])
def test_a_cell_held_to_no_digit_of_the_grid_has_no_solution(values):
    assert searcher(BLANK).narrowed({CELLS[0]: values}) is None


def test_a_supposition_against_a_placed_digit_is_refuted():
    suppositions = [(CELLS[0], 1), (CELLS[0], 2), (CELLS[1], 1), (CELLS[1], 2)]
    assert searcher(BLANK).refuted({CELLS[0]: [1]}, suppositions) == suppositions[1:3]


def test_preferred_values_come_first():
    for wanted in walked(searcher(BLANK), {})[::40]:
        prefer = {cell: [digit] for cell, digit in wanted.items()}
        assert walked(searcher(BLANK), {}, 1, prefer=prefer) == [wanted]


def test_a_seed_decides_the_order():
    firsts = [walked(searcher(BLANK), {}, 1, seed=seed) for seed in (1, 1, 2)]
    assert firsts[0] == firsts[1] != firsts[2]


def test_a_pause_or_a_time_limit_is_never_taken_for_the_end():
    tally, search = Tally(lambda _: True, listed=0), searcher(sm.Puzzle().network())
    spent = list(islice(search.walk(tally, {}), 5))
    assert 0 < spent[0] < spent[-1]
    assert not tally.exhausted
    with pytest.raises(OutOfTime):
        walked(search, {}, deadline=Deadline(0))


def test_stopping_early_is_not_the_end():
    tally = Tally(lambda _: False)
    list(searcher(BLANK).walk(tally, {}))
    assert (tally.count, tally.exhausted) == (1, False)
