"""Which steps an explanation tells, and that they argue from the grid in front of the player."""

import re
from functools import cache
from pathlib import Path

import pytest

import sudoku_models as sm
from sudoku_models.core.known import Join
from sudoku_models.logic.planning import next_digit
from sudoku_models.logic.registry import ladder
from sudoku_models.logic.state import State

HERE = Path(__file__).parent
GRIND, WORDY = (str(HERE / f"clueless-{name}.toml") for name in ("grind", "wordy"))
explained = cache(sm.explain)


def with_parts(steps):
    for step in steps:
        yield step
        yield from with_parts(step.parts)


def test_clueless_opens_with_its_idea_and_names_its_pairs():
    texts = [step.text for step in explained("clueless").steps]
    assert texts[1].startswith("Every region of 2 cells adds up to 9, and can only be 3+6 or 4+5")
    assert "Row 2 has its 6, so region D is a 45 pair." in texts
    assert "The 6 of column 1 fits only r3c1." in texts


@pytest.mark.parametrize("puzzle", ["clueless", GRIND, WORDY])
def test_a_listed_combination_is_still_possible(puzzle):
    regions = {each.label: each.cells for each in sm.load(puzzle).rules[0].regions}
    listed = 0
    for step in explained(puzzle).steps:
        found = re.search(r"egion (\w) can only be ((?:[\d+]+(?:, | or )?)+)", step.text)
        if found:
            left = {digit for cell in regions[found[1]] for digit in step.position.candidates[cell]}
            assert set(map(int, re.findall(r"\d", found[2]))) <= left, step.text
            listed += 1
    assert listed


@pytest.mark.parametrize("puzzle", [GRIND, WORDY, "killer"])
def test_no_step_cites_the_candidates_of_a_filled_cell(puzzle):
    for step in explained(puzzle).steps:
        said = " ".join([step.text, *step.outline()])
        for cell in step.position.digits:
            assert not re.search(rf"(?<!at )\b{cell} (cannot be|is \d or|can only be)", said), (
                step.text
            )


def test_looking_ahead_shortens_a_grind():
    steps = explained(GRIND).steps
    assert next(number for number, step in enumerate(steps) if step.placements) < 26
    assert not any(step.is_trial for step in steps)


def test_the_way_to_the_next_digit_has_nothing_spare():
    steps = next_digit(State(sm.load("killer")), ladder())
    needed = {earlier for step in steps for earlier in step.needs}
    assert steps[-1].placements and needed == set(range(len(steps) - 1))
    assert next_digit(State(sm.load(".Cage~8~R1C1~R1C2~R1C3")), ladder()) == ()


def test_a_split_has_few_cases_and_each_is_short():
    splits = [
        step
        for step in explained(WORDY).steps + explained(GRIND).steps
        if step.technique == "cases"
    ]
    assert splits
    for step in splits:
        assert 1 <= sum(part.text.startswith("With ") for part in step.parts) <= 5


def test_the_closing_singles_are_folded_but_stay_steps():
    explanation = explained("clueless")
    *_, last = explanation.lines()
    assert last.startswith("36-40. Singles finish: ")
    assert all(str(step.placements[0]) in last for step in explanation.steps[35:])
    assert f"40. {explanation.steps[-1].text}" in explanation.lines(details=True)


@pytest.mark.parametrize("puzzle", ["clueless", "kropki", "irregular-6x6", "yin-yang"])
def test_a_nudge_gives_no_digit_away(puzzle):
    for step in explained(puzzle).steps:
        where, what = step.nudges
        assert where.startswith("Look at ") and "=" not in where
        assert not re.search(r"\d", what)


def test_regions_are_found_by_links_and_walls():
    explanation = sm.explain("chaos-construction", verify=True)
    assert explanation.solved and explanation.verified
    assert not any("in region" in step.text for step in with_parts(explanation.steps))
    for step in with_parts(explanation.steps):
        if step.text.startswith("Suppose") and not step.placements:
            assert any(isinstance(each, Join) for each in step.known)


@pytest.mark.parametrize("variant", ["yin-yang", "chaos-construction"])
def test_a_position_keeps_what_the_steps_found_of_a_layer(variant):
    explanation = explained(variant)
    step = next(each for each in explanation.steps if each.known != each.position.known)
    assert dict(explanation.puzzle.after(step).known).items() >= dict(step.known).items()


def test_a_table_inside_a_compound_rule_is_credited():
    assert sm.explain(HERE / "nested-pairs.toml", verify=True).verified


def test_a_clash_through_a_formula_quotes_it():
    rule = {"type": "formula", "each": "neighbours", "require": "a + b != 7", "text": "No sevens."}
    [step] = sm.explain(sm.Puzzle(size=4, givens="34" + "." * 14, rules=[rule])).steps
    assert "clashes" in step.text and "No sevens" in step.text
