"""The patterns on clues: what each finds, and that it follows from what it names."""

import json
from itertools import islice

import pytest

import sudoku_models as sm
from sudoku_models.logic.registry import ladder
from sudoku_models.logic.state import State
from sudoku_models.solving.verify import holds
from tests.logic.strategies.positions import a_solution, is_true_of, thinned

ON_CLUES = ladder(
    "clue-pointing,clue-subset,clue-fish,clue-pair,clue-chain,equal-cells,class-colouring,"
    "set-equivalence,sum-bounds,innies-outies,short-refutation,cases,wide-pointing"
)


def found(puzzle, technique, marks=None):
    """The eliminations of a technique's steps, each confirmed from what it uses."""
    state = State(sm.load(puzzle).replace(candidates=marks or {}))
    steps = [step for each in ladder(technique) for step in islice(each.find(state), 12)]
    assert all(step.uses and holds(step) for step in steps)
    return {each.removal for step in steps for each in step.eliminations}


@pytest.mark.parametrize(
    ("puzzle", "technique", "marks", "some"),
    [
        (".X~R1C1~R1C2", "allowed-digits", None, "r1c1#5 r1c2#5"),
        (".Whisper~5~R1C1~R1C2~R1C3", "allowed-digits", None, "r1c2#4 r1c2#6"),
        (".Cage~8~R1C1~R1C2~R1C3", "clue-pointing", None, "r1c9#1 r3c3#1"),
        (".Quad~R1C1~6~7", "clue-pointing", None, "r3c3#6 r1c3#7"),
        (".Renban~R1C1~R1C2~R1C3~R1C4~R1C5", "clue-pointing", None, "r1c9#5"),
        (".Cage~5~R1C1~R1C2", "clue-subset", {"r1c9": "12"}, "r1c5#1 r1c5#2"),
        (".Quad~R1C1~7.Quad~R5C1~7", "clue-fish", None, "r9c1#7 r9c2#7"),
        (".Cage~5~R1C1~R1C2.Cage~6~R1C3~R1C4", "clue-pair", None, "r1c1#1 r1c3#2"),
        (".Palindrome~R3C3~R3C4~R4C4", "equal-cells", {"r3c3": "12"}, "r4c4#3"),
        (
            ".Whisper~5~R1C1~R1C2~R1C3~R1C4~R1C5",
            "class-colouring",
            {f"r1c{n}": "12346789" for n in range(1, 6)} | {"r1c8": "12", "r1c9": "34"},
            "r1c1#1 r1c1#4",
        ),
        (".Cage~39~R1C1~R1C2~R1C3~R2C1~R2C2~R2C3", "innies-outies", None, "r3c1#4"),
        (".Cage~30~R1C1~R1C2~R1C3~R1C4", "sum-bounds,innies", None, "r1c9#6"),
        (".Cage~5~R1C1~R1C2.Cage~6~R1C3~R1C4", "cases", None, "r1c9#1"),
        (".Cage~3~R1C1~R1C2", "short-refutation", {"r1c1": "12", "r1c2": "12"}, "r1c3#1"),
    ],
)
def test_a_pattern_is_found(puzzle, technique, marks, some):
    assert set(some.split()) <= found(puzzle, technique, marks)


def test_arrows_balance_a_house_as_cages_do():
    arrows = "".join(f".Arrow~R{row}C1~R{row}C2~R{row}C3" for row in (1, 2, 3))
    [step] = sm.explain(arrows, techniques="innies").steps
    assert "2×r1c1 + 2×r2c1 + 2×r3c1 = 45" in step.text
    assert step.technique == "contradiction"


def test_phistomefel_s_ring_holds_the_digits_of_the_corners():
    corners = [(r, c) for r in (1, 2, 8, 9) for c in (1, 2, 8, 9)]
    puzzle = sm.Puzzle(size=9, rules=[{"type": "odd", "cells": corners}])
    explanation = sm.explain(puzzle, techniques="allowed-digits,set-equivalence", verify=True)
    assert explanation.position.candidates[3, 5] == (1, 3, 5, 7, 9)


def test_a_clue_links_a_chain():
    marks = {"r1c1": "19", "r1c2": "79", "r2c2": "135"}
    puzzle = sm.load(".Cage~13~R1C1~R1C2~R2C2").replace(candidates=marks)
    step = sm.hint(puzzle, techniques="clue-chain").steps[0]
    assert step.text.startswith("One end of the chain ")
    assert any("The 13 cage at r1c1" in part.text for part in step.parts)
    assert holds(step)


@pytest.mark.parametrize("name", ["killer", "arrow", "german-whispers", "palindrome", "entropic"])
def test_no_step_goes_against_a_solution(name):
    puzzle = sm.load(name)
    solution, count = a_solution(puzzle), 0
    for seed in range(3):
        state = thinned(puzzle, solution, seed)
        for step in (step for each in ON_CLUES for step in islice(each.find(state), 5)):
            assert is_true_of(step, solution), step
            count += 1
    assert count > 10


def test_a_short_refutation_is_no_net():
    state = State(sm.load("little-killer"))
    houses = {house.name for house in state.board.houses}
    steps = list(islice(ladder("short-refutation")[0].find(state), 40))
    assert steps
    assert all(len(step.parts) <= 6 and len(set(step.uses) - houses) <= 2 for step in steps)


def test_no_daily_needs_a_trial_or_is_above_hard(corpus):
    lines = (corpus / "variants/fpuzzles.jsonl").read_text(encoding="utf-8").splitlines()
    entries = {entry["id"]: entry for entry in map(json.loads, lines)}
    rows = (line.split() for line in (corpus / "variants/human.tsv").read_text().splitlines())
    for entry in (entries[name] for name, kind in rows if kind == "daily"):
        explanation = sm.explain(entry["input"])
        assert explanation.solution == entry["solution"]
        assert not any(step.is_trial for step in explanation.steps)
        assert sm.grade(entry["input"]).rating < 6.5
