from itertools import product
from random import Random

import pytest

import sudoku_models as sm
from sudoku_models.core.network import Network
from sudoku_models.engine.propagation import Group, propagate, sweep
from sudoku_models.engine.propagators import BROKEN, stated
from sudoku_models.engine.search import Search
from sudoku_models.engine.store import Store
from tests.engine.brute import solutions, supports

GRID = sm.Puzzle(size=6).grid
A, B, C, D = CELLS = GRID.cells[:4]
SWITCH, OTHER = sm.Unknown("switch"), sm.Unknown("other")


def cage(random):
    return [sm.AllDifferent(CELLS), sm.Linear.equal(CELLS, random.randint(10, 18))]


def weighted_sum(random):
    terms = [(random.choice([-3, -1, 1, 2, 5]), cell) for cell in CELLS] + [(4, sm.Is(A, 2))]
    low = random.randint(-5, 20)
    return [sm.Linear(tuple(terms), low, low + random.randint(0, 1))]


def count(random):
    terms = {(1, sm.Is(random.choice(CELLS), random.randint(1, 6))) for _ in range(8)}
    low = random.randint(0, 3)
    return [sm.Linear(tuple(terms), low, low + random.randint(0, 1))]


def table(random):
    rows = frozenset(row for row in product(GRID.digits, repeat=4) if random.random() < 0.03)
    return [sm.Table(CELLS, rows)]


def automaton(random):
    reads = product(range(4), GRID.digits)
    moves = {read: random.randrange(4) for read in reads if random.random() < 0.5}
    return [sm.Automaton(CELLS, moves, frozenset({1}))]


@pytest.mark.parametrize("make", [cage, weighted_sum, count, table, automaton])
def test_one_clue_keeps_exactly_the_values_that_brute_force_uses(make):
    for seed in range(60):
        random = Random(seed)
        primitives = make(random)
        within = {cell: random.sample(GRID.digits, random.randint(1, 5)) for cell in CELLS}
        expected = solutions(primitives, within)
        for search in Search(Network(GRID, primitives)), Search(Network(GRID, []), primitives):
            left = search.narrowed(within)
            found = left and {cell: list(left[cell]) for cell in CELLS}
            assert found == (supports(expected, CELLS) if expected else None), seed


def test_an_all_different_fails_on_a_shortage_of_digits():
    search = Search(Network(GRID, [sm.AllDifferent((A, B, C))]))
    assert search.narrowed({A: [1, 2], B: [1, 2], C: [1, 2]}) is None


def test_a_condition_is_denied_only_when_it_is_the_last_one_open():
    too_much = sm.Linear.equal([A, B], 12).only_if(sm.Is(SWITCH, 1), sm.Is(OTHER, 1))
    search = Search(Network(GRID, [too_much]))
    assert search.narrowed({A: [1]})[SWITCH] == (0, 1)
    assert search.narrowed({A: [1], OTHER: [1]})[SWITCH] == (0,)
    assert search.narrowed({SWITCH: [1], OTHER: [1]})[A] == (6,)
    assert search.narrowed({SWITCH: [0], OTHER: [1]})[A] == GRID.digits


def test_the_log_hears_each_outcome_before_it_is_applied():
    first, second = sm.Linear.equal([A, B], 12), sm.Linear.equal([B, C], 3)
    network, heard = Network(GRID, [first, second]), []
    store = Store(network)

    def log(propagator, outcome):
        assert propagator.outcome(store) is outcome
        heard.append((propagator.constraint, outcome is BROKEN))

    assert not propagate(store, Group(stated(network)), log=log)
    assert heard == [(first, False), (second, True)]


def test_a_sweep_wakes_on_an_unknown_that_was_narrowed_from_outside():
    network = Network(GRID, [sm.Linear.equal([A], 6).only_if(sm.Is(SWITCH, 1))])
    store, group = Store(network), Group(stated(network))
    assert not sweep(store, group)
    twin = store.copy()
    twin.hold(SWITCH, [1])
    assert sweep(twin, group)
    assert (twin.digits(), store.digits()) == ({A: 6}, {})
