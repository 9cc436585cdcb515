"""What a position knows of layers, walls and totals."""

import pickle

import pytest

import sudoku_models as sm
from sudoku_models.core.errors import InputError

SHADED = sm.Puzzle(size=2, regions="none", givens="1./..", layers={"shade": {"digits": [0, 1]}})
SUMS = sm.Puzzle(size=4, rules=[{"type": "equal-sums", "regions": ["r1c1 r1c2", "r3c3 r3c4"]}])


def test_a_known_cell_or_wall_binds(backend):
    puzzle = SHADED.replace(known={"shade.r1c1": 1, "shade.r1c2=r1c1": 0})
    found = list(sm.solutions(puzzle, backend=backend, limit=20))
    assert sorted(str(each.layers["shade"]) for each in found) == ["1000", "1001", "1010", "1011"]
    assert sm.count(puzzle.with_givens(puzzle.givens)).count == 16


def test_the_check_and_why_name_what_is_known():
    shading = sm.solve(SHADED.replace(known={"shade.r1c1": 0, "shade.r1c2": 0})).digits
    puzzle = SHADED.replace(known={"shade.r1c1": 1, "shade.r1c2": 1, "shade.r1c1=r1c2": 0})
    names = ["entry shade.r1c1=1", "entry shade.r1c2=1", "entry of a wall between r1c1 and r1c2"]
    assert puzzle.broken_by(shading) == names
    assert sorted(sm.why(puzzle).names) == sorted(names)


def test_a_known_total_binds():
    found = sm.solutions(SUMS.replace(known={"total": [3, 7]}), limit=300)
    assert {digits["r1c1"] + digits["r1c2"] for digits in found} == {3, 7}


def test_it_survives_saving():
    puzzle = SHADED.replace(known={"shade.r1c1": 1, "shade.r1c1=r2c1": [0]})
    assert sm.load(sm.dump(puzzle)) == pickle.loads(pickle.dumps(puzzle)) == puzzle != SHADED


@pytest.mark.parametrize(
    ("known", "message"),
    [
        ({"shade.r1c1": 2}, "can only be 0 or 1"),
        ({"shade.r3c1": 1}, "is off its"),
        ({"tint.r1c1": 1}, "unknown layer"),
        ({"r1c1": 1}, "not a cell of a layer"),
        ({"shade.r1c1": "x"}, "whole number"),
        ({"shade.r1c1=r1c1": 1}, "itself"),
    ],
)
def test_what_cannot_be_known_is_refused(known, message):
    with pytest.raises(InputError, match=message):
        SHADED.replace(known=known)
