"""The example puzzles of the catalogue's variants."""

import pytest

import sudoku_models as sm
from sudoku_models.formats import variant_names

# The rosters are optimization problems, and one reading of Clueless has no solution.
PUZZLES = {name: sm.load(name) for name in variant_names() if not name.startswith("clueless")}
PUZZLES = {name: puzzle for name, puzzle in PUZZLES.items() if not puzzle.network().goal}


@pytest.mark.parametrize("name", PUZZLES)
def test_an_example_has_one_solution_and_needs_its_rules(name):
    puzzle = PUZZLES[name]
    assert puzzle.description.endswith(".")
    assert sm.load(sm.dump(puzzle)) == puzzle
    assert sm.solve(puzzle, logic="none", workers=1).status == "unique"
    if puzzle.rules:
        assert sm.solve(puzzle.replace(rules=[]), workers=1).status == "multiple"
