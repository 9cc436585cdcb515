import pickle
import subprocess
import sys
from functools import cache

import networkx as nx
import pytest
from hypothesis import given, settings

import sudoku_models as sm
from sudoku_models.core.bits import members
from sudoku_models.engine import COMPILED
from sudoku_models.logic import registry
from sudoku_models.logic.planning import ancestors
from sudoku_models.logic.running import instances
from sudoku_models.logic.state import State
from sudoku_models.solving.proof import Proof
from tests.oracle import brute_force
from tests.random_specs import specs
from tests.samples import (
    CLUELESS,
    INKALA,
    INKALA_SOLUTION,
    IRREGULAR,
    NORVIG_IMPOSSIBLE,
    ROYLE,
    SMALL,
    SMALL_SOLUTION,
)

explained = cache(sm.explain)


def test_clueless_starts_from_its_total():
    explanation = explained("clueless")
    assert "126 / 14 = 9" in explanation.steps[0].text
    assert explanation.solution == CLUELESS


def test_the_hardest_grids_get_a_whole_explanation():
    explanation = explained(INKALA)
    assert explanation.solution == INKALA_SOLUTION
    assert "nested-forcing-net" in {step.technique for step in explanation.steps}


@pytest.mark.skipif(not COMPILED, reason="the interpreted engine hands over to CP-SAT")
def test_no_solver_is_loaded_even_to_prove_uniqueness():
    code = (
        f"import sys, sudoku_models as sm; assert sm.hint({INKALA!r}, techniques='uniqueness');"
        "assert not {'ortools', 'pulp', 'networkx'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("name", ["between", "counting-circles", "little-killer", "kropki"])
def test_a_variant_gets_a_whole_explanation(name):
    assert explained(name).solution == sm.solve(name, workers=1).solution


def test_nets_alone_settle_any_unique_puzzle():
    for puzzle in (IRREGULAR, sm.load("clueless").replace(known={"total": 9})):
        assert sm.explain(puzzle, techniques="singles,forcing-nets").solved


@settings(max_examples=60)
@given(specs())
def test_random_specs_agree_with_brute_force(spec):
    puzzle = spec if isinstance(spec, sm.Puzzle) else sm.Puzzle(**spec)
    solutions, explanation = brute_force(puzzle), sm.explain(puzzle)
    assert explanation.status == ("none", "unique", "multiple")[min(len(solutions), 2)]
    assert explanation.solved == (len(solutions) == 1)
    left = explanation.position.to_json()
    for solution in solutions:
        assert all(digit in digits for digit, digits in zip(solution, left, strict=True))


def test_several_solutions_leave_logic_stuck_with_the_candidates():
    explanation = sm.explain("12../..../..../....")
    assert (explanation.status, explanation.solved) == ("multiple", False)
    assert "stuck" in explanation.verdict
    assert explanation.to_json()["candidates"][:4] == ["1", "2", "34", "34"]


@pytest.mark.parametrize("puzzle", ["11../..../..../....", "clueless-distinct", NORVIG_IMPOSSIBLE])
def test_a_puzzle_without_a_solution_ends_in_a_contradiction(puzzle):
    for explanation in (sm.explain(puzzle), sm.explain(puzzle).pruned()):
        assert (explanation.status, explanation.solved) == ("none", False)
        assert explanation.steps[-1].technique == "contradiction"


def test_a_wrong_entry_is_blamed():
    explanation = sm.explain(sm.Puzzle(size=4, givens=SMALL, entries={"r1c2": 4}))
    assert explanation.verdict == "This position has no solution. The entry r1c2=4 is wrong."


def test_too_few_techniques_get_stuck_on_a_unique_puzzle():
    explanation = sm.explain(INKALA, techniques=["singles", "pointing"])
    assert (explanation.status, explanation.solved) == ("unique", False)


def test_the_time_limit_is_reported_as_such():
    explanation = sm.explain(INKALA, time_limit=0)
    assert (explanation.status, explanation.solved) == ("timeout", False)
    assert explanation.timed_out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"techniques": "x-wnig"}, "did you mean 'x-wing'"),
        ({"techniques": ""}, "at least one technique"),
        ({"chain_length": 1}, "3 or more"),
        ({"techniques": 3}, "expected names"),
        ({"chain_length": "4"}, "whole number"),
        ({"time_limit": -1}, "time limit"),
    ],
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(sm.InputError, match=message):
        sm.explain(SMALL, **options)


def test_a_hidden_single_says_how_it_is_spotted():
    step = sm.explain(SMALL).steps[0]
    assert step.text == "The 1 of box 2 fits only r2c4."
    assert step.details.endswith("Cross-hatching from r1c1 rules out r1c3 and r1c4.")


def test_hidden_singles_of_one_digit_follow_one_another():
    state = State(sm.load(ROYLE))
    hidden, followed = registry.ladder("hidden-single"), 0
    for before, step in zip(explained(ROYLE).steps, explained(ROYLE).steps[1:], strict=False):
        state.apply(before)
        digit = before.placements[0].digit
        open_digits = {each.placements[0].digit for each in instances(state, hidden)}
        if step.technique == "hidden-single" and digit in open_digits:
            assert step.placements[0].digit == digit
            followed += 1
    assert followed > 10


def test_the_graph_is_a_dag_of_the_steps():
    explanation = explained(ROYLE)
    graph = explanation.graph()
    assert list(graph) == list(range(64))
    assert nx.is_directed_acyclic_graph(graph)
    assert len(explanation.longest_chain()) == nx.dag_longest_path_length(graph) + 1
    assert nx.is_path(graph, explanation.longest_chain())


def loss(state, step):
    """The literals that a step rules out."""
    after = state.copy()
    after.apply(step)
    return state.left ^ after.left


def is_made_again(state, step):
    """Whether the step's strategy sees at least the step's result in this position."""
    board = state.board
    wanted = loss(state, step) & ~board.excluded_by_any(board.bits(step.placements))
    placements = set(step.placements)
    for found in instances(state, registry.ladder(step.technique)):
        wanted &= ~loss(state, found)
        placements -= set(found.placements)
        if not wanted and not placements:
            return True
    return False


@pytest.mark.parametrize("puzzle", [ROYLE, IRREGULAR, "clueless", "kropki", "anti-knight"])
def test_a_steps_ancestors_are_enough_to_make_it(puzzle):
    explanation = explained(puzzle)
    start = State(explanation.puzzle)
    Proof(start)()
    skipped = 0
    for number, step in enumerate(explanation.steps):
        state, needed = start.copy(), ancestors(explanation.steps, number)[:-1]
        for earlier in needed:
            state.apply(explanation.steps[earlier])
        assert is_made_again(state, step), step
        skipped += number - len(needed)
    assert skipped > len(explanation.steps)


def test_why_keeps_only_the_steps_that_matter():
    explanation = explained(ROYLE)
    cell, digit = explanation.steps[20].placements[0]
    reason = explanation.why(str(cell))
    assert 1 <= len(reason.steps) < 21
    assert reason.steps[-1].placements == ((cell, digit),)
    assert nx.ancestors(reason.graph(), len(reason.steps) - 1) == set(range(len(reason.steps) - 1))
    assert not reason.solved
    assert explanation.why("r1c8").steps == ()
    with pytest.raises(sm.InputError, match="no step fills r4c4"):
        sm.explain("12../..../..../....").why("r4c4")
    with pytest.raises(sm.InputError, match="r10c1"):
        explanation.why("r10c1")


@pytest.mark.parametrize("puzzle", ["anti-knight", "killer"])
def test_pruning_leaves_a_shorter_solve_that_still_works(puzzle):
    explanation = explained(puzzle)
    pruned, state = explanation.pruned(), State(explanation.puzzle)
    assert len(pruned.steps) < len(explanation.steps)
    assert pruned.solution == explanation.solution
    assert pruned.verdict == f"Solved in {len(pruned.steps)} steps."
    Proof(state)()
    for step in pruned.steps:
        assert is_made_again(state, step), step
        state.apply(step)


def test_an_explanation_can_go_to_another_process():
    assert pickle.loads(pickle.dumps(explained("clueless"))).why("r1c1").steps


@pytest.fixture
def own_registry(monkeypatch):
    registry.ladder()
    monkeypatch.setattr(registry, "_REGISTERED", dict(registry._REGISTERED))


def test_a_user_can_register_a_strategy(own_registry):
    @sm.strategy("lone-mark", 0.5)
    def lone_mark(state):
        for mask in state.board.cell_masks:
            if (left := mask & state.alive).bit_count() == 1:
                yield state.step("lone-mark", "one mark is left", place=left, premises=mask)

    explanation = sm.explain(SMALL, verify=True)
    assert explanation.solution == SMALL_SOLUTION
    assert "lone-mark" in {step.technique for step in explanation.steps}


@pytest.mark.parametrize("graded", [True, False])
def test_a_strategy_declares_its_part_in_grading(own_registry, graded):
    @sm.strategy("oracle", 0.5, graded=graded)
    def oracle(state):
        true = state.board.bits(zip(state.board.grid.cells, map(int, SMALL_SOLUTION), strict=True))
        yield state.step("oracle", "it is known", place=true & state.alive, premises=0)

    assert (sm.grade(SMALL).hardest == "oracle") == graded


def test_an_unsound_strategy_is_caught(own_registry):
    @sm.strategy("hunch", 0.5)
    def hunch(state):
        for candidate in members(state.alive):
            yield state.step("hunch", "it looks right", place=1 << candidate, premises=0)

    with pytest.raises(sm.SolverError, match="rules out"):
        sm.explain(INKALA, verify=True)


def test_full_logic_leaves_to_the_solver_what_it_cannot_settle():
    assert sm.solve(sm.Puzzle(size=9), logic="full", workers=1).status == "multiple"
    assert sm.solve(INKALA, logic="full", workers=1).solution == INKALA_SOLUTION
