"""Which sums get selectors of multisets, and that they lose no grid."""

from random import Random

import pytest

import sudoku_models as sm
from sudoku_models.backends import Task, best_encoding
from sudoku_models.backends.multisets import split_sum
from tests.backends.random_primitives import Raw
from tests.oracle import brute_force


def multisets_of(cells, total):
    network = sm.Puzzle(size=6, regions="none").network()
    linear = sm.Linear.equal([sm.Cell(*cell) for cell in cells], total)
    (side,), _ = split_sum(Task(network, network.domains), linear)
    return {"".join(map(str, each)) for each in side.multisets}


def test_a_digit_repeats_only_in_cells_that_do_not_see_each_other():
    assert multisets_of([(1, 1), (1, 2), (1, 3)], 9) == {"126", "135", "234"}
    assert multisets_of([(1, 1), (1, 2), (2, 1)], 9) == {"126", "135", "234", "144", "225"}
    assert "333" in multisets_of([(1, 1), (2, 2), (3, 3)], 9)


@pytest.mark.parametrize("variant", ["clueless", "arrow", "little-killer", "kenken"])
def test_any_sum_gets_them(variant):
    assert "has_one_multiset" in sm.export(variant, format="lp", encoding="extended")


@pytest.mark.mip
@pytest.mark.parametrize(("backend", "encoding"), [("cpsat", "boolean"), ("mip", "extended")])
def test_random_sums_of_two_sides(backend, encoding):
    blank, counts = sm.Puzzle(size=4, givens="12../3.../..../...."), set()
    for seed in range(25):
        random = Random(seed)
        cells, cut = random.sample(blank.grid.cells, random.randint(3, 7)), random.randint(1, 3)
        weights = random.sample([1, -1, 2, -2], 2)
        terms = tuple((weights[place < cut], cell) for place, cell in enumerate(cells))
        total = sum(weight * random.randint(2, 3) for weight, _ in terms)
        linear = sm.Linear(terms, total, total + (seed % 5 == 0))
        puzzle = blank.replace(rules=[Raw(primitives=(linear,))])
        found = sm.solutions(puzzle, backend=backend, encoding=encoding, logic="none", workers=1)
        assert sorted(map(str, found)) == sorted(brute_force(puzzle)), seed
        counts.add(len(found))
    assert len(counts) > 3


@pytest.mark.mip
def test_solve_takes_the_best_encoding_and_build_the_first():
    bare = {"backend": "mip", "logic": "none", "workers": 1}
    for variant, best in (("clueless", "extended"), ("nurse-roster-costs", "assignment")):
        assert best_encoding("mip", sm.load(variant).network()) == best
    named = sm.solve("clueless", **bare, encoding="extended").stats.variables
    assert sm.solve("clueless", **bare).stats.variables == named
    assert sm.build("clueless", "mip").encoding == "assignment"


def test_an_implied_total_leaves_only_its_own_multisets():
    text = sm.export("clueless", format="lp", encoding="extended", implied=True)
    assert "x_region_C_is_4_5" in text and "x_region_C_is_4_6" not in text
    assert "x_region_C_is_4_6" in sm.export("clueless", format="lp", encoding="extended")
