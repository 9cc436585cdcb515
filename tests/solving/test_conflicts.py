import pytest
from hypothesis import assume, given, settings

import sudoku_models as sm
from tests import samples as s
from tests.random_specs import specs


def test_the_literal_clueless_is_refuted_by_arithmetic():
    conflict = sm.why("clueless-distinct")
    assert conflict.minimal
    assert "equal-sums r1c1" in conflict.names
    assert "126 / 14 = 9" in str(conflict)
    assert "at least 10" in str(conflict)


def test_cages_that_do_not_add_up():
    cages = sm.rules.Regions(regions="AABB/CADB/CDDE/CFFE").regions
    totals = [7, 7, 9, 8, 5, 5]
    rules = [sm.rules.Cage(cells=c, total=t) for (_, c), t in zip(cages, totals, strict=True)]
    conflict = sm.why(sm.Puzzle(size=4, rules=rules))
    assert "The 6 cages total 41, but the grid holds 40." in str(conflict)
    assert conflict.minimal


def test_a_clash_is_named(backend):
    conflict = sm.why("11../..../..../....", backend=backend)
    assert conflict.names == ("row 1", "given r1c1=1", "given r1c2=1")


def test_a_solvable_puzzle_has_no_conflict():
    assert sm.why(s.SMALL).to_json()["conflict"] == []


def test_no_time_is_no_verdict():
    conflict = sm.why(s.INKALA, time_limit=0)
    assert (conflict.status, conflict.timed_out, conflict.names) == ("timeout", True, ())


def restated(puzzle, names):
    """The named rules and givens, as a puzzle of their own."""
    grid = puzzle.grid
    return sm.Puzzle(
        size=[grid.rows, grid.columns],
        digits=grid.digits,
        lines=False,
        regions="none",
        rules=[rule for name, rule in puzzle.named_rules.items() if name in names],
        givens={clue.cell: clue.digits[0] for clue in puzzle.clues() if str(clue) in names},
    )


@given(specs())
@settings(max_examples=25)
def test_a_conflict_is_impossible_and_each_part_is_needed(puzzle):
    conflict = sm.why(puzzle)
    assume(conflict.names)
    textbook = {"logic": "none", "encoding": "integer", "first": True, "workers": 1}
    assert sm.solve(restated(puzzle, conflict.names), **textbook).status == "none"
    for name in conflict.names:
        assert sm.solve(restated(puzzle, set(conflict.names) - {name}), **textbook).solution


class TestCheck:
    def test_a_filled_grid_is_held_to_the_variant_rules(self):
        grid = "1234/3412/2143/4321"
        assert sm.check(sm.Puzzle(size=4), grid).valid
        outcome = sm.check(sm.Puzzle(size=4, rules=s.DIAGONALS), grid)
        assert (outcome.valid, outcome.broken) == (False, ("falling diagonal", "rising diagonal"))

    def test_a_filled_grid_must_keep_the_givens(self):
        assert "given r2c3=2" in sm.check(s.SMALL, "1234/3412/2143/4321").broken

    @pytest.mark.parametrize(
        ("digits", "valid", "broken", "mistakes"),
        [
            ("12../..../..../....", True, (), ()),
            (".4../..../..../....", False, (), ("entry r1c2=4",)),
            ("..1./..../..../....", False, ("row 1",), ("entry r1c3=1",)),
        ],
    )
    def test_a_half_filled_grid(self, digits, valid, broken, mistakes):
        outcome = sm.check(s.SMALL, digits)
        assert (outcome.valid, outcome.broken, outcome.mistakes) == (valid, broken, mistakes)

    def test_entries_that_fail_only_together_give_a_conflict(self):
        outcome = sm.check(sm.Puzzle(size=4), "12../..3./..4./....")
        assert (outcome.valid, outcome.broken, outcome.mistakes) == (False, (), ())
        assert "entry r3c3=4" in outcome.conflict
