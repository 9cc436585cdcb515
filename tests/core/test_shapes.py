"""Holes, uneven regions, one-way lines and worths."""

import pytest

import sudoku_models as sm
from sudoku_models.core.marks import RunTotal

KAKURO = {"size": 3, "digits": range(1, 10), "regions": "none", "lines": False}


@pytest.mark.parametrize(
    "keys",
    [
        {"givens": "..#/.../#.."},
        {"givens": "..#...#.."},
        {"givens": [[0, 0, "#"], [0, 0, 0], ["#", 0, 0]]},
        {"givens": {"r1c3": "#", "r3c1": "#"}},
        {"givens": map(iter, ("..#", "...", "#.."))},
        {"holes": "r1c3 r3c1"},
    ],
)
def test_a_hole_is_no_cell(keys):
    puzzle = sm.Puzzle(**KAKURO, **keys)
    assert len(sm.solve(puzzle).solution) == 7
    assert puzzle.to_spec()["givens"] == "..#\n...\n#..\n"
    assert puzzle.replace(givens="12#/.../#..").grid == puzzle.with_givens("1234567").grid


def test_lines_and_boxes_run_past_holes():
    puzzle = sm.Puzzle(size=4, givens="1#34/3412/2143/43#.")
    assert sm.solve(puzzle).solution == "13434122143431"
    assert sm.solve(puzzle.with_givens("1#1./..../..../..#.")).status == "none"


def test_a_map_may_show_the_holes():
    puzzle = sm.Puzzle(size=[2, 3], lines=False, regions="AA#/ABB", givens="..#/...")
    assert [label for label, _ in puzzle.grid.regions] == ["A", "B"]
    assert sm.load(sm.dump(puzzle)) == puzzle


def test_a_run_between_holes_is_drawn_as_kakuro():
    grid = sm.Puzzle(**KAKURO, givens="..#/.../#..").grid
    across, down = (sm.rules.Cage(cells=cells, total=9) for cells in ("r3c2 r3c3", "r1c2-r3c2"))
    assert list(across.marks(grid)) == [RunTotal((3, 1), "across", "9")]
    assert list(down.marks(grid)) == [RunTotal((0, 2), "down", "9")]
    assert RunTotal not in map(type, sm.rules.Cage(cells="r2c1 r2c2", total=9).marks(grid))


def test_uneven_regions_decide_the_digits():
    puzzle = sm.Puzzle(size=[2, 4], lines=False, regions="AAAB/CCDB", rules=[{"type": "one-to-n"}])
    assert puzzle.grid.digits == (1, 2, 3)
    assert sm.count(puzzle).count == 6 * 2 * 2


@pytest.mark.parametrize(("lines", "count"), [("rows", 6**2), ("Columns", 6**3), (True, 12)])
def test_digits_may_differ_one_way_only(lines, count):
    puzzle = sm.Puzzle(size=[2, 3], regions="none", lines=lines)
    assert sm.count(puzzle).count == count
    assert sm.load(sm.dump(puzzle)) == puzzle


def test_digits_of_equal_worth_are_still_different(backend):
    cage = {"type": "cage", "cells": "r1c1 r1c2", "total": 6}
    puzzle = sm.Puzzle(size=4, worths=[3, 3, 10, 50], rules=[cage], givens="1.../..../..../....")
    assert sm.solve(puzzle, backend=backend).digits["r1c2"] == 2


def test_an_objective_adds_worths(backend):
    objective = {"weights": [[1, 0], [0, 2]], "balance": "A./.B"}
    puzzle = sm.Puzzle(size=2, regions="none", worths=[50, 7], objective=objective)
    assert sm.solve(puzzle, backend=backend, workers=1).objective == 21


def test_a_long_difference_starts_from_the_largest_digit():
    def fillings(operation, total):
        rule = {"type": "kenken", "cells": "r1c1-r1c3", "operation": operation, "total": total}
        puzzle = sm.Puzzle(
            size=[2, 3],
            digits=range(1, 7),
            lines="rows",
            regions="none",
            rules=[rule],
            givens=".../123",
        )
        return {"".join(sorted(str(each)[:3])) for each in sm.solutions(puzzle)}

    assert fillings("-", 1) == {"124", "135", "146", "236"}
    assert fillings("/", 2) == {"124", "136"}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"givens": "#" * 16}, "every cell is a hole"),
        ({"holes": "r1c1", "givens": {"r1c1": 2}}, "r1c1 is a hole in the 4×4 grid"),
        ({"holes": "r1c1", "rules": [{"type": "odd", "cells": "r1c1"}]}, "r1c1 is a hole"),
        ({"entries": "#" + "." * 15}, "entries: r1c1: '#' is neither"),
        ({"lines": "diagonals"}, 'should be true, false, "rows" or "columns"'),
        ({"lines": "rows", "digits": [1, 2], "regions": "none"}, "too few for a line of 4"),
        ({"regions": "AAAA/ABBB/CCCC/DDDD"}, "region A has 5 cells, expected 4"),
        ({"worths": [1, 2]}, "worths: expected 4 numbers"),
        ({"worths": [1, 2, 3, -4]}, "worths, item 4"),
        ({"worths": [1, 2, 3, 9], "digits": [4, 3, 2, 1]}, "rising order"),
        (
            {
                "worths": [1, 2, 3, 9],
                "rules": [{"type": "sandwich", "cells": "r1c1-r1c4", "total": 2}],
            },
            "cannot go with worths",
        ),
    ],
)
def test_a_shape_that_makes_no_sense_is_refused(keys, message):
    with pytest.raises(sm.InputError, match=message):
        sm.Puzzle(size=4, **keys)
