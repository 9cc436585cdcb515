"""A classic step follows from its position and the rules that it names, and is short."""

from dataclasses import replace
from functools import cache
from itertools import islice

import pytest
from ortools.sat.python import cp_model

import sudoku_models as sm
from sudoku_models.logic.registry import ladder
from tests.logic.strategies.positions import PATTERNS, drawn, steps, thinned
from tests.logic.strategies.test_soundness_of_patterns import variant

CLASSICS = ladder([*set(PATTERNS) - {"law-of-leftovers"}, "chains", "forcing-chains"])


@cache
def examples(name, seeds=6, each_position=1):
    puzzle, solution = variant(name)
    states = [thinned(puzzle, solution, seed) for seed in range(seeds)]
    return [s for state in states for t in CLASSICS for s in islice(t.find(state), each_position)]


def follows(step):
    """Whether CP-SAT finds no way to deny it under the houses and rules in its `uses`."""
    model = cp_model.CpModel()
    holds = {}
    for cell, digits in step.position.candidates.items():
        holds[cell] = {digit: model.new_bool_var("") for digit in digits}
        model.add_exactly_one(holds[cell].values())
    network = step.position.puzzle.network()
    for each in network.constraints:
        if (each.label if each in network.houses else each.rule) not in step.uses:
            continue
        cells = [holds[cell] for cell in each.scope]
        if isinstance(each, sm.AllDifferent):
            add = model.add_exactly_one if each in network.houses else model.add_at_most_one
            for digit in network.grid.digits:
                add(cell[digit] for cell in cells if digit in cell)
        elif isinstance(each, sm.Table):
            first, second = cells
            for a, b in {(a, b) for a in first for b in second} - each.rows:
                model.add_at_most_one(first[a], second[b])
    denials = [holds[cell][digit] for cell, digit in step.eliminations]
    model.add_bool_or(denials + [~holds[cell][digit] for cell, digit in step.placements])
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    return solver.solve(model) == cp_model.INFEASIBLE


@pytest.mark.parametrize("name", ["classic", "jigsaw", "killer", "anti-knight", "non-consecutive"])
def test_a_step_follows_from_what_it_uses(name):
    by_technique = {step.technique: step for step in examples(name)}
    assert len(by_technique) >= 15
    for step in by_technique.values():
        assert follows(step), step


def test_the_check_of_uses_can_fail():
    step = next(step for step in examples("classic") if step.technique == "xy-chain")
    assert not follows(replace(step, uses=step.uses[:1]))


def test_a_wing_names_the_houses_that_link_it_and_no_others():
    [step] = steps(drawn({"r1c1": "12", "r1c5": "13", "r5c1": "23"}), "xy-wing")
    assert sorted(step.uses) == ["column 1", "column 5", "row 1", "row 5"]


def test_a_long_argument_goes_in_parts():
    found = [*examples("classic"), *examples("jigsaw")]
    assert any(step.parts for step in found)
    assert all(len(each.text) <= 300 for step in found for each in (step, *step.parts))


def test_a_long_chain_is_cut_at_weak_links():
    cells = [f"r{step // 2 + 1}c{(step + 1) // 2 + 1}" for step in range(31)]
    marks = dict.fromkeys(cells, "12") | {cells[0]: "23", cells[-1]: "13"}
    state = drawn(marks, size=16, regions="none")
    [step] = [each for each in steps(state, "xy-chain") if each.eliminations[0].digit == 3]
    assert step.text.startswith("One end of the chain of 61 links is true, so ")
    first, second = (part.text for part in step.parts)
    assert first.startswith("One end of the chain (3=2)r1c1-(2=1)r1c2-")
    assert second.startswith("… -(") and second.endswith("=3)r16c16 is true.")


def test_a_hidden_single_tells_cross_hatching_from_earlier_removals():
    givens = "1..." + "...." * 3
    [step] = steps(drawn({"r2c3": "234"}, size=4, givens=givens), "hidden-single")
    assert step.text == "The 1 of box 2 fits only r2c4."
    assert step.details == (
        "The free cells of box 2 are r1c3, r1c4, r2c3 and r2c4. "
        "Cross-hatching from r1c1 rules out r1c3 and r1c4. r2c3 can no longer be 1."
    )
    assert step.uses == ("box 2",)
