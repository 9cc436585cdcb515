import re

import pytest
from hypothesis import assume, given, settings

import sudoku_models as sm
from sudoku_models.core.deadline import Deadline
from sudoku_models.solving.sum_conflicts import sum_conflict
from tests import samples as s
from tests.random_specs import specs


def test_the_literal_clueless_is_refuted_from_its_pieces():
    conflict = sm.why("clueless-distinct")
    assert (conflict.names, conflict.minimal) == (("row 2", "equal-sums r1c1"), True)
    assert conflict.pieces == ("row 2", "region A", "region C", "region D")
    story = conflict.to_json()["argument"].lower()
    named = set(re.findall(r"(?:row|column|region) \w\b", story))
    assert named == {piece.lower() for piece in conflict.pieces}
    assert dict(conflict.blame.rules)["region C"] == ((1, 6), (2, 6))


def test_pieces_with_one_label_are_told_apart():
    sums = {"type": "equal-sums", "regions": "AB../..../..../....", "distinct": False}
    puzzle = sm.Puzzle(size=4, regions="AABB/AABB/CCDD/CCDD", lines=False, rules=[sums])
    own = ("region A of equal-sums r1c1", "region B of equal-sums r1c1")
    assert sm.why(puzzle).pieces == ("region A", *own)


def test_a_wrong_total_in_a_killer_gets_a_short_story_about_the_pieces_listed():
    first, *others = (killer := sm.load("killer")).rules
    wrong = first.model_copy(update={"total": first.total + 1})
    conflict = sm.why(killer.replace(rules=[wrong, *others]))
    assert conflict.minimal and first.title in conflict.names
    assert set(conflict.names) <= set(conflict.pieces)
    story = conflict.to_json()["argument"].lower()
    assert set(re.findall(r"(?:row|column|box) \d|cage r\dc\d", story)) <= set(conflict.pieces)


def test_cages_that_miss_their_rows_total_get_that_sum():
    totals = {f"r1c{2 * n + 1} r1c{2 * n + 2}": it for n, it in enumerate([3, 7, 11, 15, 19, 22])}
    cages = [sm.rules.Cage(cells=cells, total=total) for cells, total in totals.items()]
    [step] = sm.why(sm.Puzzle(size=12, rules=cages)).argument
    assert step.text == "Row 1's cages add up to 77, not 78: 3 + 7 + 11 + 15 + 19 + 22."


@pytest.mark.parametrize("place", [0, 3, 7])
def test_a_whole_killer_that_is_off_by_one_gets_an_equation(place):
    rules = list((killer := sm.load("killer")).rules)
    rules[place] = rules[place].model_copy(update={"total": rules[place].total + 1})
    [step] = sm.why(killer.replace(rules=rules)).argument
    assert "cages add up to 406, not 405" in step.text


def test_a_ward_with_too_much_leave_gets_its_count_of_posts():
    away = {"Ana": "Mon-Thu", "Ben": "Thu-Sun", "Dev": "Mon-Wed", "Gus": "Fri-Sat"}
    ward = sm.Puzzle(
        size=7,
        digits=list(range(1, 10)),
        regions="none",
        lines="columns",
        holes="r7c6 r7c7",
        labels={
            "digits": ["Ana", "Ben", "Chloe", "Dev", "Elif", "Femi", "Gus", "Hana", "Ida"],
            "columns": ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"],
        },
        rules=[{"type": "workload", "high": 6}, {"type": "leave", "away": away}],
    )
    [step] = sm.why(ward).argument
    assert re.fullmatch(r"There are 47 posts .*, but 9 people can fill only 45\.", step.text)
    assert sum(int(re.search(r"at most (\d+)", part.text)[1]) for part in step.parts) == 45


@given(specs())
@settings(max_examples=40)
def test_sums_conflict_only_in_a_puzzle_with_no_solution(puzzle):
    pieces = dict(enumerate(([each] for each in puzzle.network().constraints), 1))
    found = sum_conflict(puzzle.grid, pieces, Deadline())
    assert found is None or not sm.count(puzzle, limit=1).count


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
        assert "entry r2c3=3" in outcome.conflict

    def test_a_fault_that_is_not_traced_in_time_is_still_a_fault(self):
        outcome = sm.check(s.SMALL, "1234/3412/2143/4321", time_limit=0)
        assert (outcome.valid, outcome.status, outcome.timed_out) == (False, "none", True)
        assert sm.check(s.SMALL, time_limit=0).status == "timeout"

    def test_digits_are_right_if_some_layer_goes_with_them(self):
        digits = dict(sm.solve("doublers").digits.items())
        assert (sm.check("doublers", digits).valid, sm.check("doublers", digits).filled) == (
            True,
            True,
        )


def test_a_roster_is_spoken_of_in_names_and_days():
    week = sm.Puzzle(
        size=[2, 3],
        digits=[1, 2, 3],
        regions="none",
        lines="columns",
        labels={
            "digits": ["Ana", "Ben", "Dev"],
            "rows": ["Day", "Night"],
            "columns": ["Mon", "Tue", "Wed"],
        },
        rules=[{"type": "leave", "away": {"Ben": "Mon-Tue"}}],
    )
    too_much = week.replace(rules=[*week.rules, {"type": "leave", "away": {"Dev": "Tue-Wed"}}])
    conflict = str(sm.why(too_much))
    assert "Ben's leave" in conflict and "Dev's leave" in conflict and "Tue" in conflict
    assert not re.search(r"Mon|Wed|r\dc\d", conflict)
    assert "entry Day:Mon=Ben" in str(sm.check(week, {"Day:Mon": "Ben"}))


def test_a_wrong_total_is_part_of_its_conflict():
    assert "entry total=10" in sm.why(sm.load("clueless").replace(known={"total": 10})).names
