"""Chains, forcing chains and nets, on positions drawn by hand and on seeded ones."""

import json
from itertools import islice, pairwise

import pytest

import sudoku_models as sm
from benchmarks.techniques import pencil_marks
from sudoku_models.core.deadline import Deadline, OutOfTime
from sudoku_models.logic import refutation
from sudoku_models.logic.registry import ladder
from sudoku_models.logic.state import State
from sudoku_models.logic.strategies.nets import _exhaust, _trials
from sudoku_models.solving.proof import Proof
from tests.logic.strategies.positions import drawn, is_true_of, results, steps, thinned
from tests.logic.strategies.test_soundness_of_patterns import can_be_denied, variant
from tests.oracle import fillings
from tests.samples import INKALA

CHAINS = ladder("chains,forcing-chains")
NETS = ladder("digit-net,forcing-net")
THREE_LINKS = {(5, "row 1"): "r1c1 r1c4", (5, "row 5"): "r5c4 r5c7", (5, "row 9"): "r9c7 r9c2"}
FOUR_CELLS = {"r1c1": "12", "r1c5": "23", "r5c5": "34", "r5c9": "41"}


def test_an_x_chain_is_written_in_eureka_notation():
    [step] = steps(drawn(spots=THREE_LINKS), "x-chain")
    assert step.text == (
        "One end of the chain (5)r1c1=(5)r1c4-(5)r5c4=(5)r5c7-(5)r9c7=(5)r9c2 is true, "
        "so r2c2, r3c2, r7c1 and r8c1 cannot be 5."
    )
    [links] = step.pattern.chains
    assert [link.strong for link in links] == [True, False, True, False, True]
    assert step.rating == 6.7


@pytest.mark.parametrize(("links", "found"), [(3, 0), (4, 0), (5, 1)])
def test_chain_length_is_a_setting(links, found):
    state = drawn(spots=THREE_LINKS)
    state.chain_length = links
    assert len(steps(state, "x-chain")) == found


def test_an_xy_chain():
    [step] = steps(drawn(FOUR_CELLS), "xy-chain")
    assert "(1=2)r1c1-(2=3)r1c5-(3=4)r5c5-(4=1)r5c9" in step.text
    assert results(drawn(FOUR_CELLS), "xy-chain") == ["r1c9#1 r5c1#1"]
    assert results(drawn(FOUR_CELLS), "x-chain") == []


def test_a_continuous_loop_clears_every_weak_link():
    state = drawn({"r1c1": "12", "r1c5": "23", "r5c5": "34", "r5c1": "41"})
    [step] = steps(state, "continuous-nice-loop")
    assert len(step.eliminations) == 4 * 7
    assert {"r1c9#2", "r9c5#3", "r5c9#4", "r9c1#1"} <= {each.removal for each in step.eliminations}


def test_a_discontinuous_loop_removes_one_candidate():
    assert results(drawn(FOUR_CELLS), "discontinuous-nice-loop") == ["r1c9#1", "r5c1#1"]


def test_a_group_stands_for_a_digit_in_an_overlap():
    state = drawn(spots={(5, "row 1"): "r1c1 r1c2 r1c7", (5, "column 3"): "r2c3 r3c3 r7c3"})
    assert results(state, "aic") == []
    step = steps(state, "grouped-aic")[0]
    assert "(5)r1c7=(5)r1c12-(5)r23c3=(5)r7c3" in step.text
    assert [each.removal for each in step.eliminations] == ["r7c7#5"]


def test_nishio_holds_both_chains_shortest_first():
    step = steps(drawn(FOUR_CELLS), "nishio")[0]
    first, second = step.pattern.chains
    assert len(first) < len(second)
    assert first[0].start == second[0].start == step.eliminations
    assert first[-1].end == second[-1].end
    assert first[-1].strong != second[-1].strong
    assert step.text.startswith("If r1c9=1, the chain (1)r1c9-(1=2)r1c1-(2=3)r1c5 turns (3)r1c5 on")


def test_the_well_known_nishio(corpus):
    case = json.loads((corpus / "techniques/nishio.jsonl").read_text())
    [step] = sm.hint(pencil_marks(case), techniques="nishio").steps
    assert step.to_json()["eliminations"] == case["eliminations"] == ["r9c4#6"]


def test_a_cell_forcing_chain_has_a_chain_for_each_candidate():
    state = drawn({"r1c1": "123", "r1c5": "29", "r5c1": "39", "r1c9": "18", "r5c9": "89"})
    [step] = [s for s in steps(state, "cell-forcing-chain") if "r5c5 cannot be 9" in s.text]
    assert sorted(str(chain[0].start[0]) for chain in step.pattern.chains) == [
        f"r1c1={digit}" for digit in (1, 2, 3)
    ]


def first_steps(state, strategies, most):
    return [step for each in strategies for step in islice(each.find(state), most)]


@pytest.mark.parametrize("name", ["classic", "jigsaw", "anti-knight", "non-consecutive", "samurai"])
def test_no_step_contradicts_the_solution_and_links_join_up(name):
    puzzle, solution = variant(name)
    techniques = set()
    for seed in range(1 if name == "samurai" else 4):
        state = thinned(puzzle, solution, seed)
        for step in first_steps(state, CHAINS + NETS[:1], 40):
            assert step.eliminations
            assert is_true_of(step, solution), step
            techniques.add(step.technique)
            for chain in step.pattern.chains if "net" not in step.technique else ():
                assert all(a.end == b.start and a.strong != b.strong for a, b in pairwise(chain))
    assert len(techniques) >= 8


@pytest.mark.parametrize("name", ["irregular-6x6", "cages"])
def test_no_step_loses_one_of_several_solutions(name):
    puzzle, solution = variant(name)
    checked = 0
    for seed in range(15):
        state = thinned(puzzle, solution, seed)
        grids = islice(fillings(puzzle.grid, state.position().candidates), 40)
        solutions = [grid for grid in grids if not puzzle.broken_by(grid)]
        for step in first_steps(state, CHAINS + NETS, 5) if len(solutions) > 1 else ():
            assert all(is_true_of(step, each) for each in solutions), step
            checked += 1
    assert checked > 50


@pytest.mark.parametrize("strategy", CHAINS + NETS, ids=lambda each: each.name)
def test_a_step_follows_from_its_premises_alone(strategy):
    states = (thinned(*variant("jigsaw"), seed) for seed in range(100))
    state, step = next(
        (state, step)
        for state in states
        for step in islice(strategy.find(state), 30)
        if step.technique == strategy.name
    )
    assert not can_be_denied(state, step), step


def test_a_nested_net_follows_from_its_premises_alone():
    state = State(sm.load(INKALA))
    [nested] = ladder("nested-forcing-net")
    assert not list(nested.find(state)), "it waits until one solution is known to exist"
    Proof(state)()
    step = next(nested.find(state))
    inner = next(part for part in step.parts if part.parts)
    assert inner.parts[0].text == f"Suppose {inner.eliminations[0]}."
    assert not can_be_denied(state, step)


def test_nets_nest_as_deep_as_it_takes_and_long_ones_are_outlined(monkeypatch):
    state = State(sm.load(INKALA))
    Proof(state)()
    steps = (each.step(state) for each in _trials(state, _exhaust, 11.5))
    step = next(step for step in steps if any(line.startswith(" " * 12) for line in step.outline()))
    assert not can_be_denied(state, step)
    monkeypatch.setattr(refutation, "_MOST_PARTS", 5)
    inner = [part for part in next(steps).parts if part.technique == "forcing-net"]
    assert inner and not any(part.parts for part in inner)


@pytest.mark.parametrize("strategy", ladder("aic,nishio,cell-forcing-chain,forcing-nets"))
def test_the_time_limit_holds_inside_a_strategy(strategy):
    state = State(sm.load(INKALA))
    Proof(state)()
    state.deadline = Deadline(0)
    with pytest.raises(OutOfTime):
        list(strategy.find(state))
