"""The kernel against the engine, CP-SAT and brute force. CI also runs it under the sanitizers."""

from random import Random

import pytest

import sudoku_models as sm
from sudoku_models import kernel
from sudoku_models.engine.search import Search
from sudoku_models.solving import oracle
from tests.backends.random_primitives import random_puzzle
from tests.rules.cases import CASES, accepted, case_id

needs_kernel = pytest.mark.skipif(not kernel.COMPILED, reason="the kernel is not built")


def solution_set(puzzle, **options):
    found = sm.solutions(puzzle, workers=1, **options)
    assert len(set(found)) == len(found)
    return set(found)


@pytest.mark.parametrize("puzzle", CASES, ids=case_id)
def test_every_rule_has_the_solutions_of_its_own_check(puzzle, install):
    expected = set(accepted(puzzle))
    assert solution_set(puzzle, backend="search") == expected
    assert sm.count(puzzle, backend="search").count == len(expected)


@pytest.fixture(params=[(0, 0), (0, 0.15), (0.15, 0)], ids=str)
def tiny_budgets(request, monkeypatch):
    """Stops the kernel at its first pause, or soon after, often with some solutions in hand."""
    monkeypatch.setattr(oracle, "_SHORT_TRY", request.param[0])
    monkeypatch.setattr(oracle, "_LONG_TRY", request.param[1])
    monkeypatch.setattr(oracle, "_REWARD", 0)
    if kernel.COMPILED:
        monkeypatch.setattr(kernel.compiled, "_SHORTEST_SLICE", 400)
        monkeypatch.setattr(kernel.compiled, "_WORK_PER_EFFORT", 20_000)


def test_no_handover_loses_or_repeats_a_solution(install, tiny_budgets):
    finishers = set()
    few = [puzzle for puzzle in CASES if len(accepted(puzzle)) < 40]
    symmetric = [sm.Puzzle(size=4), sm.load("1.../..../..../...."), sm.load("..../..../.1../2...")]
    for puzzle in [*few[::3], *symmetric, *map(random_puzzle, range(25))]:
        expected = solution_set(puzzle, backend="search")
        assert solution_set(puzzle) == expected
        counted, result = sm.count(puzzle), sm.solve(puzzle, workers=1)
        assert (counted.count, counted.complete) == (len(expected), True)
        assert result.status == counted.status
        finishers.add(result.solved_by)
        assert set(oracle.Oracle(puzzle).solutions(len(expected) + 1)) == expected
    assert "cpsat" in finishers


def test_random_primitives_have_the_solutions_that_cpsat_finds(install):
    for seed in range(500, 580):
        puzzle = random_puzzle(seed, scale=4000 if seed % 10 == 0 else 1)
        assert solution_set(puzzle, backend="search") == solution_set(puzzle, logic="none"), seed


def as_lists(domains):
    return domains and {variable: list(values) for variable, values in domains.items()}


def assert_same_propagation(network, random, trials):
    """From the start down a random path, as far as the first contradiction."""
    compiled, engine = kernel.searcher(network), Search(network)
    for _ in range(trials):
        within = {}
        for _ in range(30):
            left = as_lists(engine.narrowed(within))
            assert as_lists(compiled.narrowed(within)) == left
            still_open = [each for each in left or () if len(left[each]) > 1]
            if not still_open:
                break
            for each in random.choices(still_open, k=2):
                within[each] = random.sample(left[each], random.randrange(1, len(left[each])))


@needs_kernel
def test_propagation_is_the_engines_on_random_primitives():
    for seed in range(400):
        network = random_puzzle(seed, scale=4000 if seed % 10 == 0 else 1).network()
        assert_same_propagation(network, Random(seed), trials=2)


@needs_kernel
@pytest.mark.parametrize("name", sm.variant_names())
def test_propagation_is_the_engines_on_every_variant(name):
    assert_same_propagation(sm.load(name).network(), Random(name), trials=1)


@needs_kernel
@pytest.mark.parametrize("size", [12, 16])
def test_propagation_is_the_engines_on_cages_with_many_digits(size):
    random = Random(size)
    for _ in range(15):
        cells = [(1, column) for column in range(1, random.randint(3, 7))]
        cage = sm.rules.Cage(cells=cells, total=random.randint(len(cells) * 3, len(cells) * 10))
        network = sm.Puzzle(size=size, rules=[cage]).network()
        digits = network.grid.digits
        pool = random.sample(digits, random.randint(7, size))
        within = {cell: random.sample(pool, random.randint(2, 7)) for cell in cage.cells}
        expected = as_lists(Search(network).narrowed(within))
        assert as_lists(kernel.searcher(network).narrowed(within)) == expected
