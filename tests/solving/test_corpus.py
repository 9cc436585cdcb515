import json

import pytest

import sudoku_models as sm

SETS = ["4x4", "6x6", "easy", "17-clue", "top1465", "hardest", "16x16", "25x25"]
MIP_STRIDE = {"top1465": 50, "hardest": 100, "25x25": 3}


def rows(corpus, name):
    return [line.split() for line in (corpus / "classic" / name).read_text().splitlines()]


@pytest.mark.parametrize("name", SETS)
def test_classic_sets(corpus, backend, name):
    stride = MIP_STRIDE.get(name, 1) if backend == "mip" else 1
    for givens, solution in rows(corpus, f"{name}.txt")[::stride]:
        result = sm.solve(givens, backend=backend)
        assert (result.status, result.solution) == ("unique", solution)


@pytest.mark.parametrize("name", ["4x4", "6x6", "easy", "17-clue", "16x16"])
def test_the_solvers_alone(corpus, backend, name):
    for givens, solution in rows(corpus, f"{name}.txt")[:3]:
        result = sm.solve(givens, backend=backend, logic="none")
        assert (result.status, result.solution) == ("unique", solution)


def test_counts(corpus, backend):
    for givens, expected in rows(corpus, "counts.txt"):
        if backend == "cpsat" or int(expected) < 10:
            outcome = sm.count(givens, backend=backend)
            assert (outcome.count, outcome.complete) == (int(expected), True)


def test_named_puzzles(corpus):
    for *_, givens, answer in rows(corpus, "named.tsv")[1:]:
        result = sm.solve(givens)
        assert answer == (result.solution if result.status == "unique" else result.status)


def test_irregular_grids(corpus, backend):
    for case in map(json.loads, (corpus / "variants/irregular6.jsonl").read_text().splitlines()):
        puzzle = sm.Puzzle(size=6, regions=case["regions"], givens=case["givens"])
        result = sm.solve(puzzle, backend=backend)
        assert (result.status, result.solution) == ("unique", case["solution"])
