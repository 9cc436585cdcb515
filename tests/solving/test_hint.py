import pytest

import sudoku_models as sm
from tests.samples import CLUELESS, INKALA, ROYLE, SMALL, SMALL_SOLUTION

BULBS = [
    {"type": "thermometer", "cells": "r1c1 r2c1"},
    {"type": "thermometer", "cells": "r1c2 r2c3"},
    {"type": "thermometer", "cells": "r1c3 r2c4"},
]


def small(**keys):
    return sm.Puzzle(size=4, givens=SMALL, **keys)


def test_the_hint_is_the_first_step_of_the_explanation():
    assert sm.hint(ROYLE).steps == sm.explain(ROYLE).steps[:1]


def test_all_gives_each_result_once_and_the_simplest_first():
    found = sm.hint(ROYLE, all=True, techniques="singles,locked-candidates").steps
    results = [(step.placements, step.eliminations) for step in found]
    assert len(set(results)) == len(results) > 5
    assert (found[0].technique, found[-1].technique) == ("hidden-single", "pointing")


def test_entries_and_pencil_marks_are_taken_as_they_stand():
    found = sm.hint(small(entries={"r1c2": 2}, candidates={"r4c1": "2"}), all=True)
    placed = {str(each) for step in found.steps for each in step.placements}
    assert not found.mistakes
    assert "r4c1=2" in placed
    assert "r1c2=2" not in placed


def test_every_mistake_is_pointed_out():
    found = sm.hint(small(entries={"r1c2": 4, "r2c1": 3}, candidates={"r4c1": "3"}))
    assert found.mistakes == (
        "The entry r1c2=4 is wrong.",
        "The pencil marks of r4c1 lack its true digit.",
    )
    assert not found.steps


def test_an_entry_that_clashes_is_a_mistake():
    assert sm.hint(small(entries={"r1c2": 1})).mistakes == ("The entry r1c2=1 is wrong.",)


def test_with_several_solutions_the_entry_that_leaves_none_is_blamed():
    entries = {"r1c3": 3, "r2c1": 3, "r2c3": 4, "r4c4": 1}
    [mistake] = sm.hint(sm.Puzzle(size=4, givens="12../..../..../....", entries=entries)).mistakes
    assert "none with the entry r2c3=4" in mistake


def test_clashing_givens_are_named():
    [step] = sm.hint("11../..../..../....").steps
    assert "r1c2=1 clashes with r1c1=1" in step.text


def test_pencil_marks_that_are_clues_allow_nets_but_no_rectangle_that_they_settle():
    marks = {cell: "1234".replace(str(int(digit) % 4 + 1), "") for cell, digit in _cells()}
    marks |= {cell: [digit] for cell, digit in sm.load(SMALL).givens.items()}
    assert sm.explain(sm.Puzzle(size=4, candidates=marks)).solution == SMALL_SOLUTION
    # Only the marks tell this rectangle's two fillings apart.
    rectangle = sm.Puzzle(size=4, givens=".2.4/.4.2/2143/4321", candidates={"r1c1": "1"})
    assert sm.hint(rectangle, techniques="uniqueness").steps == ()


def test_a_rectangle_counts_where_other_pencil_marks_make_the_puzzle_unique():
    givens = "3.2./..../4312/2..."
    assert sm.hint(sm.Puzzle(size=4, givens=givens), techniques="ur-1").steps == ()
    marked = sm.Puzzle(size=4, givens=givens, candidates={"r2c4": "124"})
    [step] = sm.hint(marked, techniques="ur-1").steps
    assert step.to_json()["eliminations"] == ["r2c2#1", "r2c2#4"]


def test_a_cell_without_pencil_marks_is_named():
    found = sm.hint(sm.Puzzle(size=4, candidates={"r1c2": []}))
    assert found.mistakes == ("The pencil marks leave no digit for r1c2.",)


def _cells():
    return zip(sm.load(SMALL).grid.cells, SMALL_SOLUTION, strict=True)


@pytest.mark.parametrize(
    ("puzzle", "options", "verdict"),
    [
        (SMALL_SOLUTION, {}, "The puzzle is solved."),
        (INKALA, {"techniques": "singles"}, "None of these techniques applies."),
        ("." * 16, {}, "Logic is stuck: the puzzle has several solutions."),
        (INKALA, {"time_limit": 0}, "The time ran out after 0 steps."),
    ],
)
def test_no_step_comes_with_its_reason_and_the_candidates(puzzle, options, verdict):
    keys = sm.hint(puzzle, **options).to_json()
    assert (keys["steps"], keys["verdict"]) == ([], verdict)
    assert len(keys["candidates"]) == len(puzzle)


def test_check_and_hint_find_the_same_mistakes():
    puzzle = sm.Puzzle(size=4, givens="12../..../..../....", entries={"r1c3": 1, "r2c1": 2})
    found, checked = sm.hint(puzzle), sm.check(puzzle)
    assert checked.mistakes == ("entry r1c3=1", "entry r2c1=2")
    assert found.mistakes == tuple(
        f"The givens have several solutions, but none with the {each}." for each in checked.mistakes
    )
    assert found.blame.cells == checked.blame.cells == ((1, 3), (2, 1))


@pytest.mark.parametrize("entries", [{}, {"r4c4": 1}])
def test_a_puzzle_with_no_solution_is_said_to_have_none(entries):
    found = sm.hint(sm.Puzzle(size=4, givens="14../..2./.3../4...", entries=entries))
    assert (found.status, found.verdict, found.steps) == ("none", "The puzzle has no solution.", ())
    assert "no solution" in str(found)


def test_a_player_who_writes_only_digits_is_led_to_the_end():
    entries, words = {}, []
    while steps := sm.hint("clueless", entries=entries).steps:
        assert steps[-1].placements
        entries |= dict(steps[-1].placements)
        words += [step.text for step in steps]
    assert str(sm.load("clueless").with_givens(entries).givens) == CLUELESS
    assert sum("126" in text for text in words) == 1


def test_nudges_give_no_digit_away():
    whole = sm.hint(ROYLE)
    [(_, digit)] = whole.steps[-1].placements
    assert len(whole.nudges) == 2 and str(digit) not in whole.nudges[1]
    for number in (1, 2):
        found = sm.hint(ROYLE, nudge=number)
        assert str(found).splitlines() == list(whole.nudges[:number])
        assert found.to_json()["steps"] == [] and "candidates" not in found.to_json()
    assert "r1c2" not in str(sm.hint(SMALL, entries={"r1c2": 4}, nudge=2))


def test_where_only_the_total_can_be_found_logic_is_stuck():
    found = sm.hint("nurse-roster-costs")
    assert (found.steps, str(found)) == ((), "Logic is stuck: the puzzle has several solutions.")


def test_all_the_steps_of_clueless_use_its_total_and_no_trial():
    steps = sm.hint("clueless", all=True).steps
    assert steps[0].technique == "common-total"
    assert not any(step.is_trial for step in steps)


def test_a_player_with_pencil_marks_gets_one_change_at_a_time():
    marked = sm.Puzzle(size=4, rules=BULBS, candidates={"r4c4": "123"})
    [step] = sm.hint(marked).steps
    assert step.eliminations and not step.placements
    assert sm.hint(marked, digit=True).steps[-1].placements
    with pytest.raises(sm.InputError, match="not both"):
        sm.hint(SMALL, all=True, digit=True)


def test_a_wrong_shade_or_total_is_a_mistake():
    shading = sm.solve("yin-yang").digits.layers["shade"]
    cell = next(c for c in shading if c not in dict(sm.load("yin-yang").grid.layer("shade").givens))
    found = sm.hint(sm.load("yin-yang").replace(known={f"shade.{cell}": 1 - shading[cell]}))
    assert found.mistakes == (f"The entry shade.{cell}={1 - shading[cell]} is wrong.",)
    assert found.blame.cells == (cell,)
    wrong_total = sm.load("clueless").replace(known={"total": 10})
    assert sm.hint(wrong_total).mistakes == ("The entry total=10 is wrong.",)


@pytest.mark.parametrize("name", ["yin-yang", "doublers"])
def test_a_player_who_writes_only_digits_fills_a_grid_with_layers(name):
    puzzle, entries = sm.load(name), {}
    while len(entries) + len(puzzle.givens) < len(puzzle.grid.cells):
        placed = sm.hint(puzzle, entries=entries).steps[-1].placements
        assert placed
        entries |= dict(placed)
