"""Whole clues: their premises, and solves that are written up from them."""

import random
from functools import cache

import pytest

import sudoku_models as sm
from sudoku_models.core.bits import bits_of, members
from sudoku_models.logic.clues.clue import WholeClue, rules_out
from sudoku_models.logic.clues.gathering import clues_of
from sudoku_models.logic.state import State
from sudoku_models.solving.verify import verify
from tests.rules.cases import CASES, case_id

explained = cache(sm.explain)


def nets(explanation):
    return [step for step in explanation.steps if "net" in step.technique]


@pytest.mark.parametrize("variant", ["killer", "sandwich", "renban", "either-or"])
def test_premises_are_enough_and_none_is_spare(variant):
    state, chance, checked = State(sm.load(variant)), random.Random(0), 0
    for clue in clues_of(state).all[:6] * 3:
        gone = bits_of(each for each in members(clue.mask) if chance.random() < 0.4)
        supported = clue.diagram.supported(~gone)
        false = 0 if supported is None else clue.mask & ~gone & ~supported
        if supported is None or false:
            premises = clue.diagram.explain(~gone, false, 0)
            assert not premises & ~gone
            assert rules_out(clue.diagram.supported(~premises), false)
            for literal in members(premises):
                assert not rules_out(clue.diagram.supported(~premises | (1 << literal)), false)
            checked += 1
    assert checked


def test_a_clue_too_large_for_a_diagram_is_left_to_the_engine(monkeypatch):
    monkeypatch.setattr(WholeClue, "most_arcs", 0)
    for variant in ("renban", "arrow", "sandwich"):
        explanation = sm.explain(variant, verify=True)
        assert explanation.solved and explanation.verified


@pytest.mark.parametrize("puzzle", CASES, ids=case_id)
def test_each_step_on_each_rule_follows_from_what_it_uses(puzzle):
    explanation = sm.explain(puzzle)
    verify(explanation.steps)
    assert all(len(step.text) <= 300 for step in explanation.steps)


def test_a_step_is_refused_without_a_rule_that_it_needs():
    [step] = sm.explain(".X~R1C1~R1C2").steps
    assert step.uses == ("xv r1c1-r1c2", "row 1")
    with pytest.raises(sm.SolverError, match="rules out"):
        verify([step.changed(uses=step.uses[:1])])


def test_a_thermometer_is_one_step():
    [step] = sm.explain(".Thermo~R1C1~R1C2~R1C3~R1C4~R1C5~R1C6").steps
    assert len(step.eliminations) == 6 * 5


@pytest.mark.parametrize("variant", ["killer", "clueless", "kropki"])
def test_an_elimination_is_told_only_if_something_uses_it(variant):
    steps = explained(variant).steps
    needed = {earlier for step in steps for earlier in step.needs}
    later = [(n, step) for n, step in enumerate(steps) if "none of their cells" not in step.text]
    assert all(step.placements or number in needed for number, step in later)
    assert not nets(explained(variant))


def test_where_logic_is_stuck_the_candidates_are_final():
    puzzle = sm.load(".Cage~8~R1C1~R1C2~R1C3.Whisper~5~R5C1~R5C2~R5C3")
    position = sm.explain(puzzle).position
    assert not sm.hint(puzzle.replace(candidates=position.candidates)).steps


def test_like_steps_are_said_together():
    [step] = sm.explain(".Whisper~5~R1C1~R2C1.Whisper~5~R5C5~R5C6").steps
    assert step.text.startswith("Every whisper needs neighbours that differ by 5 or more")
    assert len(step.eliminations) == 4


@pytest.mark.parametrize("variant", ["doublers", "yin-yang"])
def test_a_layer_is_explained_with_the_grid(variant):
    explanation, result = sm.explain(variant, verify=True), sm.solve(variant)
    assert explanation.solved and explanation.verified
    assert explanation.to_json()["layers"] == {n: str(f) for n, f in result.digits.layers.items()}


def test_nested_nets_alone_settle_a_variant():
    explanation = sm.explain("clueless", techniques="singles,nested-forcing-net", verify=True)
    assert explanation.solved and nets(explanation)


def test_mixed_variants_are_confirmed_step_by_step():
    """With clues dropped and added, most have several solutions or none."""
    chance, statuses = random.Random(1), set()
    names = "zipper renban arrow little-killer kropki between sandwich quadruple entropic"
    shipped = [sm.load(name) for name in names.split()]
    for _ in range(25):
        first, second = chance.sample(shipped, 2)
        kept = chance.sample(first.rules, len(first.rules) * 2 // 3)
        puzzle = first.replace(rules=[*kept, chance.choice(second.rules)])
        explanation, state = sm.explain(puzzle, verify=True), State(puzzle)
        statuses.add(explanation.status)
        for step in explanation.steps:
            state.apply(step)
        assert state.failed or state.position() == explanation.position
    assert {"none", "multiple"} <= statuses
