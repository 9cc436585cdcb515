from random import Random

import pytest

import sudoku_models as sm
from sudoku_models.engine import sums
from sudoku_models.engine.sums import SumFilter


def random_sum(random, cells):
    terms = [
        (random.choice([1, 1, 1, -1, 2]), cell)
        for cell in random.sample(cells, random.randint(1, 5))
    ]
    low = random.randint(-2, 14)
    return sm.Linear(
        tuple(terms), *random.choice([(low, low), (low, None), (None, low), (low, low + 2)])
    )


@pytest.mark.parametrize("seed", range(3))
def test_a_sum_gives_the_same_answers_once_it_has_listed_its_fillings(seed, monkeypatch):
    random, network = Random(seed), sm.Puzzle(size=6).network()

    def answer(linear, domains, uses_before_listing):
        monkeypatch.setattr(sums, "_USES_BEFORE_LISTING", uses_before_listing)
        supports = SumFilter(network, linear).supports(domains)
        return None if supports is None else domains | supports

    outcomes = set()
    for _ in range(60):
        linear = random_sum(random, network.grid.cells[:15])
        domains = {
            c: sorted(random.sample(range(1, 7), random.randint(1, 6))) for c in linear.scope
        }
        listed = answer(linear, domains, 0)
        assert listed == answer(linear, domains, 1)
        outcomes.add("broken" if listed is None else listed == domains)
    assert outcomes == {"broken", True, False}
