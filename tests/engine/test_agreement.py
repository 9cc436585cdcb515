"""The engine against each rule's own check, against CP-SAT, and compiled against interpreted."""

import pytest

import sudoku_models as sm
from sudoku_models.engine import COMPILED, Problem, Search, build, fits
from sudoku_models.implied.unions import implied_sums
from sudoku_models.solving import query
from sudoku_models.solving.route import Solver, Turn
from tests import samples
from tests.backends.random_primitives import random_puzzle
from tests.rules.cases import CASES, accepted, case_id

needs_compiled = pytest.mark.skipif(not COMPILED, reason="the engine is not compiled")


def solution_set(puzzle, **options):
    found = sm.solutions(puzzle, workers=1, **options)
    assert len(set(found)) == len(found)
    return set(found)


@pytest.mark.parametrize("puzzle", CASES, ids=case_id)
def test_every_rule_has_the_solutions_of_its_own_check(puzzle):
    expected = set(accepted(puzzle))
    assert solution_set(puzzle, backend="search") == expected
    assert sm.count(puzzle, backend="search").count == len(expected)


def test_random_primitives_have_the_solutions_that_cpsat_finds():
    for seed in range(500, 580):
        puzzle = random_puzzle(seed, scale=4000 if seed % 10 == 0 else 1)
        assert solution_set(puzzle, backend="search") == solution_set(puzzle, logic="none"), seed


@pytest.mark.parametrize("budgets", [(0, 0), (0, 0.003), (0.003, 0)], ids=str)
def test_no_handover_loses_or_repeats_a_solution(budgets, monkeypatch):
    few = [puzzle for puzzle in CASES if len(accepted(puzzle)) < 40]
    symmetric = [sm.Puzzle(size=4), sm.load("1.../..../..../...."), sm.load("..../..../.1../2...")]
    puzzles = [*few[::4], *symmetric, *map(random_puzzle, range(20))]
    answers = [solution_set(puzzle, backend="search") for puzzle in puzzles]
    short, long = budgets
    route = [
        Turn(Solver.ENGINE, short, helped=False),
        Turn(Solver.ENGINE, long),
        Turn(Solver.MODEL),
    ]
    monkeypatch.setattr(query, "turns", lambda *_: route)
    finishers = set()
    for puzzle, expected in zip(puzzles, answers, strict=True):
        assert solution_set(puzzle) == expected
        counted, result = sm.count(puzzle), sm.solve(puzzle, workers=1)
        assert (counted.count, counted.complete) == (len(expected), True)
        assert result.status == counted.status
        finishers.add(result.solved_by)
    assert "cpsat" in finishers


def history(puzzle, seed, budget):
    """Each solution with the nodes and the effort up to it, and the same at the end."""
    network = puzzle.network()
    problem = Problem(network).extended([each.linear for each in implied_sums(network)])
    assert problem.is_compiled == (build.COMPILED and fits(network))
    search = Search(problem, {cell: [digit] for cell, digit in puzzle.givens.items()}, seed=seed)
    events = []
    while not events or events[-1][0]:
        events.append((search.next_solution(budget), search.nodes, search.effort, search.exhausted))
    return events


def assert_node_for_node(puzzle, monkeypatch, seed=None, budget=0.3):
    monkeypatch.setattr(build, "COMPILED", True)
    compiled = history(puzzle, seed, budget)
    monkeypatch.setattr(build, "COMPILED", False)
    assert history(puzzle, seed, budget) == compiled


@needs_compiled
def test_both_ways_agree_node_for_node_on_every_rule_and_on_random_primitives(monkeypatch):
    puzzles = [*CASES, *[random_puzzle(seed, 1 if seed % 10 else 4000) for seed in range(200)]]
    for number, puzzle in enumerate(puzzles):
        assert_node_for_node(puzzle, monkeypatch, number if number % 2 else None, budget=0.1)


@needs_compiled
@pytest.mark.parametrize("name", sm.variant_names())
def test_both_ways_agree_node_for_node_on_every_variant(name, monkeypatch):
    assert_node_for_node(sm.load(name), monkeypatch)


@needs_compiled
def test_both_ways_agree_node_for_node_through_restarts_and_with_many_digits(monkeypatch):
    assert_node_for_node(sm.load(samples.INKALA), monkeypatch, budget=10)
    knights = sm.Puzzle(
        size=8, rules=[{"type": "anti-knight"}, {"type": "anti-king"}, {"type": "diagonal"}]
    )
    assert_node_for_node(knights, monkeypatch, budget=5)
    cages = [
        sm.rules.Cage(cells=[(r, c) for c in range(1, 7)], total=20 + 4 * r) for r in (1, 5, 9)
    ]
    for size in (12, 16):
        assert_node_for_node(sm.Puzzle(size=size, rules=cages), monkeypatch, seed=size, budget=1)
