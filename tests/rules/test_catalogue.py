"""The shared properties to which every rule type is held."""

import pickle
import random
from contextlib import suppress

import pytest

import sudoku_models as sm
from sudoku_models import rules
from sudoku_models.core.errors import InputError
from sudoku_models.core.filling import Filling
from sudoku_models.core.marks import Mark
from sudoku_models.core.rule import RULE_TYPES
from tests.rules.cases import CASES, accepted, case_id, every_grid, in_full
from tests.rules.meaning import rule_satisfier

each_case = pytest.mark.parametrize("puzzle", CASES, ids=case_id)


def test_every_rule_type_has_a_case_and_is_exported():
    shipped = {r for r in RULE_TYPES.values() if r.__module__.startswith("sudoku_models.")}
    assert {type(puzzle.rules[0]) for puzzle in CASES} == shipped
    assert {getattr(rules, name) for name in rules.__all__} == shipped


@each_case
def test_primitives_accept_the_grids_that_the_check_accepts(puzzle):
    (rule,) = puzzle.rules
    expected, grids = accepted(puzzle), every_grid(puzzle)
    assert 0 < len(expected) < len(grids), "a case must tell grids apart"
    assert list(filter(rule_satisfier(rule, puzzle.grid), grids)) == expected


def shifted(digits):
    """As many digits, of which the last is another."""
    return [*digits[:-1], digits[-1] + 2]


def needs_its_digits(puzzle):
    """These rules are refused on any other digits."""
    (rule,) = puzzle.rules
    return rule.kind in ("doppelganger", "dutch-flatmates") or getattr(rule, "bands", None)


def at_random(grid, chance):
    layers = {layer.name: at_random(layer.grid, chance) for layer in grid.layers}
    return Filling(grid, {cell: chance.choice(grid.digits) for cell in grid.cells}, layers)


@each_case
def test_primitives_rest_on_no_other_rule_and_on_no_usual_digits(puzzle):
    """Rows are left out of `why`'s trials, so the two meanings must agree on any filling."""
    chance, others = random.Random(1), [puzzle]
    for digits in (
        [0, 1, 2, 3],
        [1, 2, 3, 4, 5],
        [2, 3, 5, 8],
        [1, 2],
        shifted(puzzle.grid.digits),
    ):
        with suppress(InputError):
            others.append(puzzle.replace(digits=digits, givens=""))
    with suppress(InputError):
        others.append(puzzle.replace(holes=[puzzle.grid.cells[0], *puzzle.grid.holes], givens=""))
    if not needs_its_digits(puzzle):
        assert {other.grid.digits for other in others} > {puzzle.grid.digits}, "none was tried"
    for other in others:
        (rule,), grid = other.rules, other.grid
        satisfies = rule_satisfier(rule, grid)
        for _ in range(60):
            digits = at_random(grid, chance)
            assert satisfies(digits) == rule.holds(digits), (grid.digits, digits)


def narrowed(puzzle, most):
    """The puzzle with enough givens to leave few solutions, and still some grid to reject."""
    chance = random.Random(2)
    solutions = accepted(puzzle)
    decoy = chance.choice(sorted(set(every_grid(puzzle)) - set(solutions), key=in_full))
    givens = dict(puzzle.givens)
    for cell in chance.sample(puzzle.grid.cells, len(puzzle.grid.cells)):
        fewer = [solution for solution in solutions if solution[cell] == decoy[cell]]
        if fewer and len(solutions) > most:
            givens[cell], solutions = decoy[cell], fewer
    return puzzle.with_givens(givens), solutions


@each_case
@pytest.mark.parametrize("logic", ["none", "full"])
def test_back_ends_find_exactly_the_grids_that_the_check_accepts(puzzle, backend, logic):
    # A MIP is solved afresh for each solution, so it gets givens that leave it fewer.
    puzzle, expected = narrowed(puzzle, most=4 if backend == "mip" else 40)
    found = sm.solutions(puzzle, backend=backend, logic=logic, limit=len(expected) + 1)
    assert sorted(map(in_full, found)) == sorted(map(in_full, expected))


@each_case
def test_a_rule_binds_only_when_it_is_the_chosen_alternative(puzzle):
    corner = rules.PencilMarks(cells=puzzle.grid.cells[-1:], digits=puzzle.grid.digits[:1])
    either, expected = narrowed(puzzle.replace(rules=[rules.Or(rules=[*puzzle.rules, corner])]), 30)
    assert sorted(map(in_full, sm.solutions(either, limit=len(expected) + 1))) == sorted(
        map(in_full, expected)
    )


@each_case
def test_a_rule_survives_saving_and_pickling(puzzle):
    assert sm.load(sm.dump(puzzle)) == puzzle
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle


@each_case
def test_a_rule_can_be_seen(puzzle):
    (rule,) = puzzle.rules
    if rule.names_layer:
        pytest.skip("its marks have no place on the grid")
    marks = list(rule.marks(puzzle.grid))
    assert marks or type(rule) is rules.Distinct
    assert all(isinstance(mark, Mark) for mark in marks)
