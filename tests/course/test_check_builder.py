from functools import partial

import pytest

import sudoku_models as sm
from sudoku_models.course import check_builder
from sudoku_models.course.instances import fresh_instances
from tests.course.models import clueless, clueless_mip, derived_total, killer, latin


def pinned(puzzle):
    model, x = latin(puzzle)
    for cell, digit in sm.solve(puzzle, first=True).digits.items():
        model.add(x[cell] == digit)
    return model, x


def test_a_model_that_leaves_out_an_implied_region_is_right():
    report = check_builder(derived_total, "clueless")
    assert report
    assert (report.verdict, report.variables, report.constraints) == ("right", 36, 25)


@pytest.mark.parametrize(
    ("variant", "build"),
    [
        ("clueless", pinned),
        ("clueless", partial(clueless, keep=slice(1, None))),
        ("clueless", partial(clueless, total=9)),
        ("clueless", partial(clueless, most=18)),
        ("clueless", partial(clueless, distinct=True)),
        ("clueless", partial(clueless, givens=False)),
        pytest.param("clueless", partial(clueless_mip, keep=slice(-1)), marks=pytest.mark.mip),
        ("killer", partial(killer, distinct=False)),
        ("killer", partial(killer, keep=slice(-1))),
    ],
)
def test_a_wrong_model_gets_a_small_instance_and_a_grid(variant, build):
    report = check_builder(build, variant, time_limit=5)
    assert not report
    assert report.verdict == "wrong"
    assert report.instance.grid.rows <= 6
    assert bool(report.instance.broken_by(report.grid)) == ("allows" in report.reason)
    assert "this grid" in report._repr_mimebundle_()["image/svg+xml"]


@pytest.mark.parametrize("seed", range(4))
def test_a_lone_cage_is_laid_where_its_digits_could_repeat(seed):
    variant = sm.Puzzle(size=6, rules=[sm.rules.Cage(cells="r1c5 r1c6 r2c6", total=9)])
    assert check_builder(partial(killer, distinct=False), variant, seed=seed).verdict == "wrong"


def test_cages_of_each_size_matter():
    def small_cages(puzzle):
        return killer(puzzle.replace(rules=[each for each in puzzle.rules if len(each.cells) < 5]))

    assert check_builder(small_cages, "killer", time_limit=5).verdict == "wrong"


def test_instances_keep_the_form_and_vary_the_rest():
    instances = fresh_instances(sm.load("clueless"), 0)
    assert {(each.rules[0].total, each.rules[0].distinct) for each in instances} == {(None, False)}
    assert {each.grid.rows for each in instances} == {4, 5, 6, 7}
    assert {bool(each.givens) for each in instances} == {False, True}
    assert len({len(each.rules[0].regions) for each in instances}) > 3


class Below(sm.Rule):
    low: sm.Cells
    high: sm.Cells

    def constraints(self, grid):
        yield sm.Linear([(1, self.high[0]), (-1, self.low[0])], low=1)

    def holds(self, digits):
        return digits[self.low[0]] < digits[self.high[0]]


@pytest.mark.parametrize(("step", "verdict"), [(1, "right"), (0, "wrong"), (2, "wrong")])
def test_a_students_own_variant_keeps_its_rules_in_order(step, verdict):
    rules = [sm.rules.Cage(cells="r3c3 r4c3", total=5), Below(low="r1c1", high="r2c3")]

    def build(puzzle):
        (model, x), (cage, below) = latin(puzzle), puzzle.rules
        model.add(sum(x[cell] for cell in cage.cells) == cage.total)
        model.add(x[below.low[0]] + step <= x[below.high[0]])
        return model, x

    report = check_builder(build, sm.Puzzle(size=4, rules=rules))
    assert report.verdict == verdict
    assert not report or len({check.puzzle.rules for check in report.checks}) > 3


@pytest.mark.parametrize(
    ("build", "words"),
    [
        (lambda puzzle: latin(puzzle)[0], "must return (model, cells)"),
        (lambda puzzle: latin(sm.Puzzle(size=6)), "On a 4×4 grid"),
        (lambda puzzle: abs(latin(puzzle)[1][1, 1]), "Python's own abs"),
    ],
)
def test_a_failing_builder_is_an_error(build, words):
    report = check_builder(build, "irregular-6x6")
    assert (report.verdict, report.status) == ("error", "error")
    assert words in report.reason


def test_a_proof_on_a_unique_puzzle_alone_decides_nothing():
    puzzle = sm.load("1.../..2./.3../...4")
    assert check_builder(pinned, puzzle, instances=[puzzle]).verdict == "undecided"
