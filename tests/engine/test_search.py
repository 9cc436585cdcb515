"""The search and propagation, against brute force."""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

import sudoku_models as sm
from sudoku_models.core.deadline import Deadline, OutOfTime
from sudoku_models.core.network import Network
from sudoku_models.engine import Problem, Search
from tests import samples
from tests.backends.random_primitives import random_puzzle
from tests.engine.brute import every_solution, solutions, supports

BLANK = sm.Puzzle(size=4).network()
CELLS = BLANK.grid.cells

pytestmark = pytest.mark.usefixtures("install")


def random_case(seed):
    """A network, some assumptions, and the solutions under those."""
    puzzle, random = random_puzzle(seed, scale=4000 if seed % 10 == 0 else 1), Random(seed)
    network = puzzle.network()
    assumptions = {cell: [digit] for cell, digit in puzzle.givens.items()}
    for variable in random.sample(list(network.domains), 2):
        assumptions.setdefault(variable, random.sample(network.domains[variable], 2))
    return network, assumptions, solutions(network.constraints, {**network.domains, **assumptions})


def projected(found, variables):
    return sorted(tuple(values[each] for each in variables) for values in found)


@pytest.mark.parametrize("first", range(0, 400, 100))
def test_it_gives_each_grid_of_brute_force_once_with_unknowns_that_fit(first):
    for seed in range(first, first + 100):
        network, assumptions, expected = random_case(seed)
        found = every_solution(Problem(network), assumptions, seed=seed if seed % 2 else None)
        cells = network.grid.cells
        assert projected(found, cells) == sorted(set(projected(expected, cells))), seed
        assert all(each in expected for each in found), seed


def test_unknowns_that_distinguish_multiply_the_solutions():
    for seed in range(100):
        network, assumptions, expected = random_case(seed)
        network = Network(network.grid, network.constraints)
        network.distinguishing = telling = (*network.grid.cells, *network.unknowns[:1])
        found = every_solution(Problem(network), assumptions)
        assert projected(found, telling) == sorted(set(projected(expected, telling))), seed


def test_extending_a_problem_binds_the_new_one_and_leaves_the_old_one():
    for seed in range(150):
        network, assumptions, expected = random_case(seed)
        bare = Network(network.grid, network.houses)
        bare.unknowns, cells = network.unknowns, network.grid.cells
        first, *rest = [each for each in network.constraints if each not in network.houses] or [
            None
        ]
        problem = Problem(bare)
        before = every_solution(problem, assumptions)
        found = every_solution(
            problem.extended([first] if first else []).extended(rest), assumptions
        )
        assert projected(found, cells) == sorted(set(projected(expected, cells))), seed
        assert every_solution(problem, assumptions) == before


def test_propagation_keeps_every_value_of_a_solution():
    refutations = 0
    for seed in range(200):
        network, assumptions, expected = random_case(seed)
        problem, true = Problem(network), supports(expected, network.domains)
        left = problem.narrowed(assumptions) or dict.fromkeys(true, ())
        assert all(set(true[each]) <= set(left[each]) for each in true), seed
        pairs = [(each, value) for each, values in left.items() for value in values]
        refuted = problem.refuted(assumptions, pairs)
        assert not any(value in true[each] for each, value in refuted), seed
        assert refuted == [(v, n) for v, n in pairs if problem.narrowed({**left, v: [n]}) is None]
        refutations += len(refuted)
    assert refutations > 50


@pytest.mark.parametrize("values", [[], [7], [7, 8]])
def test_a_cell_held_to_no_digit_of_the_grid_has_no_solution(values):
    assert Problem(BLANK).narrowed({CELLS[0]: values}) is None
    assert every_solution(Problem(BLANK), {CELLS[0]: values}) == []


def test_a_supposition_against_a_placed_digit_is_refuted():
    suppositions = [(CELLS[0], 1), (CELLS[0], 2), (CELLS[1], 1), (CELLS[1], 2)]
    assert Problem(BLANK).refuted({CELLS[0]: [1]}, suppositions) == suppositions[1:3]


def test_preferred_values_come_first():
    problem = Problem(BLANK)
    for wanted in every_solution(problem)[::40]:
        preferred = {cell: [digit] for cell, digit in wanted.items()}
        assert Search(problem, preferred=preferred).next_solution() == wanted


def test_a_seed_decides_the_order_and_seeds_favour_no_grid():
    problem = Problem(BLANK)

    def first(seed):
        return tuple(Search(problem, seed=seed).next_solution().values())

    assert first(2**70) == first(2**70) != first(1)
    firsts = Counter(map(first, range(2000)))
    assert len(firsts) > 280
    assert max(firsts.values()) < 25


def test_counting_and_listing_may_take_turns():
    search = Search(Problem(BLANK))
    search.count_to(100)
    assert search.next_solution() == every_solution(Problem(BLANK))[100]
    assert (search.count, search.exhausted) == (101, False)
    search.count_to()
    assert (search.count, search.exhausted) == (288, True)


def test_pausing_changes_nothing_and_is_never_taken_for_the_end():
    problem = Problem(
        sm.Puzzle(size=4, rules=[sm.rules.Cage(cells="r1c1 r2c3", total=5)]).network()
    )
    whole, paused, pauses = Search(problem), Search(problem), 0
    whole.count_to()
    while not paused.exhausted:
        paused.count_to(budget=paused.effort + 0.001)
        pauses += 1
    assert pauses > 20
    assert (paused.count, paused.nodes, paused.effort) == (whole.count, whole.nodes, whole.effort)


def test_another_thread_can_cancel_a_count():
    search = Search(Problem(sm.Puzzle().network()), deadline=(deadline := Deadline()))
    search.count_to(1)
    threading.Timer(0.05, deadline.cancel).start()
    with pytest.raises(OutOfTime):
        search.count_to()
    assert not search.exhausted


def test_threads_may_share_a_problem():
    puzzles = [sm.load(samples.INKALA), sm.load("killer"), sm.load("thermometer")]
    jobs = [(Problem(each.network()), each.givens) for each in puzzles] * 2

    def first(job):
        problem, givens = job
        return Search(problem, {cell: [digit] for cell, digit in givens.items()}).next_solution()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(first, jobs)) == list(map(first, jobs[:3])) * 2


def test_a_long_sum_finds_its_houses_in_whatever_order_its_cells_come():
    network = sm.Puzzle().network()
    columns = [cell for cell in network.grid.cells if cell.column in (1, 5, 9)]
    assert Problem(network).extended([sm.Linear.equal(columns, 136)]).narrowed() is None
