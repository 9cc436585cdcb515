import pickle
import tomllib
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import jsonschema
import pytest

import sudoku_models as sm
from sudoku_models.core.files import write_whole
from sudoku_models.core.limits import MAX_RULES
from sudoku_models.core.puzzle import PuzzleKeys
from sudoku_models.core.rule import RULE_TYPES
from sudoku_models.core.spec import Spec
from tests import samples as s


def cage(**keys):
    return {"rules": [{"type": "cage", "cells": ["r1c1", "r1c2"], **keys}]}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"size": 36}, "size: 36×36 is outside the limits"),
        ({"size": "big"}, "size.*should be a whole number"),
        ({"box": "3x3"}, "box: should be a list"),
        ({"grid": ""}, "did you mean 'givens'"),
        ({"rules": {"type": "diagonal"}}, r"start each with \[\[rules"),
        ({"givens": {"r1c1": 1, "R1C1": 2}}, "givens: r1c1 is listed twice"),
        ({"candidates": {"r1c1": "12", (1, 1): "34"}}, "candidates: r1c1 is listed twice"),
        (cage(type="killer"), "did you mean 'cage'"),
        (cage(sum=3), "did you mean 'total'"),
        (cage(givens=""), "put it above the first"),
        (cage(cells="r1c1-r2c2"), "not along a row or a column"),
        (cage(cells="r1c1-r1c9999"), "past the limit"),
        ({"size": 7}, "no boxes tile a 7×7 grid"),
        ({"size": 6, "box": [4, 2]}, "4×2 boxes do not tile"),
        ({"size": 6, "box": [2, 2]}, "a box has 4 cells, expected 6"),
        ({"sise": 9}, "unknown key 'sise'; did you mean 'size'"),
        ({"regions": "box"}, "did you mean 'boxes'"),
        ({"size": 4, "regions": "AAAB/AABB/CCDD/CCDD"}, "region A has 5 cells, expected 4"),
        ({"size": 4, "regions": "AABB/AABB/CCD/CCDD"}, "row 3 of the map has 3 labels"),
        ({"size": 6, "regions": "AABB/AABB/CCDD/CCDD"}, "the map is 4×4, but this is a 6×6"),
        ({"size": 4, "digits": [1, 2, 3]}, "too few"),
        ({"size": 4, "digits": [1, 2, 3, 3]}, "different numbers"),
        ({"size": 4, "givens": "1" * 15}, "givens: found 15 cells"),
        ({"size": 4, "givens": "..../.5../..../...."}, "r2c2: digit 5 is out of range"),
        ({"size": 4, "givens": {"r5c1": 1}}, "r5c1 is off the 4×4 grid"),
        (cage(cells=["r1c1", "r10c1"]), "cage r1c1: r10c1 is off the 9×9 grid"),
        (cage(cells=["r1c1", "r1c1"]), "r1c1 is listed twice"),
        (cage(cells=["a1"]), "'a1' is not a cell"),
        (cage(cells=[]), "at least one cell"),
        (cage(totl=3), "unknown key 'totl'; did you mean 'total'"),
        (cage(total=True), "total: should be a number"),
        (cage(total=2.5), "total"),
        (cage(total=10**12), "total"),
        (cage(type="cages"), "unknown rule type 'cages'; did you mean 'cage'"),
        ({"rules": [{"type": "cage"}]}, "the key 'cells' is missing"),
        ({"rules": [{"cells": []}]}, "the key 'type' is missing"),
        ({"rules": [{}] * (MAX_RULES + 1)}, "past the limit"),
    ],
)
def test_a_bad_spec_names_its_cause_and_place(keys, message):
    with pytest.raises(sm.InputError, match=message):
        sm.Puzzle(**keys)


SHAPES = [
    {"size": 25},
    {"size": 6, "box": [3, 2]},
    {"size": [4, 6], "regions": "none"},
    {"size": 4, "digits": [0, 1, 2, 3], "givens": "0.../..../..../...3"},
    {"size": 4, "lines": False, "regions": "none", "entries": {"r1c1": 2}},
    {"size": 4, "candidates": {"r1c1": [1, 2]}, "name": 'a "b"\n', "warnings": ["a drawing"]},
    {"size": 6, "digits": [1, 2, 3, 4], "subgrids": ["r1c1", "r3c3"], "givens": {"r6c6": 4}},
    {"size": 16, "givens": {"r1c1": 16, "r16c16": 10}},
    {"size": 4, "objective": {"sense": "max", "weights": [[0.5, 1, 2, 3]] * 4}},
]


@pytest.mark.parametrize("keys", SHAPES)
def test_a_puzzle_survives_saving_and_its_spec_fits_the_schema(keys):
    puzzle = sm.Puzzle(**keys)
    assert sm.load(sm.dump(puzzle)) == puzzle == pickle.loads(pickle.dumps(puzzle))
    assert hash(puzzle.replace()) == hash(puzzle)
    jsonschema.validate(tomllib.loads(sm.dump(puzzle)), sm.schema())


def test_the_schema_refuses_an_unknown_key():
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(cage(totl=3), sm.schema())


def test_six_by_six_boxes_are_two_rows_by_three_unless_chosen():
    assert sm.Puzzle(size=6).grid.regions[0].cells[-1] == (2, 3)
    assert sm.Puzzle(size=6, box=[3, 2]).grid.regions[0].cells[-1] == (3, 2)


def test_overlapping_grids_share_a_box():
    grid = sm.Puzzle(**SHAPES[6]).grid
    assert (len(grid.cells), len(grid.regions), len(grid.groups)) == (28, 7, 23)


def test_givens_come_as_text_rows_or_a_mapping():
    rows = [[1, 0, 0, 0], [0, 0, 2, None], [0, 3, 0, 0], [0, 0, 0, 4]]
    cells = {"r1c1": 1, (2, 3): 2, "R3C2": 3, "r4c4": 4}
    assert len({sm.Puzzle(size=4, givens=each) for each in (s.SMALL, rows, cells)}) == 1


def test_rules_with_the_same_name_are_told_apart():
    rules = [sm.rules.Cage(cells="r1c1 r1c2"), sm.rules.Cage(cells="r1c1 r2c1")]
    assert list(sm.Puzzle(size=4, rules=rules).named_rules)[-2:] == ["cage r1c1", "cage r1c1 2"]


def test_a_rule_type_is_refused_twice():
    with pytest.raises(sm.InputError, match="already taken"):

        class Impostor(sm.Rule, type="cage"):
            pass

    assert RULE_TYPES["cage"] is sm.rules.Cage


def test_a_repeated_cell_counts_twice_in_a_sum():
    first, second = sm.Cell(1, 1), sm.Cell(1, 2)
    assert sm.Linear.equal([first, second, first], 4).terms == ((2, first), (1, second))


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    path = tmp_path / "kept.txt"
    write_whole(path, "old")

    def disk_full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(type(path), "replace", disk_full)
    with pytest.raises(sm.InputError, match="No space left"):
        write_whole(path, "new")
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "old")]


@pytest.mark.parametrize("written", ["r1c3-r1c1-r2c1", ["r1c3-r1c2", "R1C1-R2C1"]])
def test_a_range_runs_along_rows_and_columns(written):
    assert sm.rules.Thermometer(cells=written).cells == ((1, 3), (1, 2), (1, 1), (2, 1))


@pytest.mark.parametrize(
    "written",
    [
        "1112 1222 3334 3444",
        ["1112", "1222", "3334", "3444"],
        [[1, 1, 1, 2], [1, 2, 2, 2], [3, 3, 3, 4], [3, 4, 4, 4]],
        [list(row) for row in ("1112", "1222", "3334", "3444")],
    ],
)
def test_a_map_may_come_as_rows(written):
    assert sm.Puzzle(size=4, regions=written) == sm.Puzzle(size=4, regions="1112/1222/3334/3444")


@pytest.mark.parametrize(
    ("size", "marks", "digits"),
    [(12, 12, (12,)), (9, 12, (1, 2)), (12, "10, 12", (10, 12)), (12, "1A", (1, 10))],
)
def test_pencil_marks_past_nine(size, marks, digits):
    assert sm.Puzzle(size=size, candidates={"r1c1": marks}).candidates == {(1, 1): digits}


def test_a_number_too_long_to_print_is_refused():
    with pytest.raises(sm.InputError, match="past the limit"):
        sm.load(f'[[rules]]\ntype = "cage"\ncells = [[0x{"f" * 9000}, 1]]')


@pytest.mark.parametrize(
    "make",
    [
        lambda cells: sm.rules.Thermometer(cells=cells),
        lambda cells: sm.rules.GreaterThan(cells=cells),
        lambda cells: sm.rules.Clone(cells=cells, twins="r5c5 r5c6"),
        lambda cells: sm.rules.XSum(cells=cells, total=3),
        lambda cells: sm.rules.LinearRule(cells=list(cells), weights={1, 2}, total=5),
        lambda cells: sm.Puzzle(size=2, regions="none", labels={"rows": cells}),
        lambda cells: sm.Puzzle(size=2, regions="none", givens={"1.", ".."}),
    ],
)
def test_a_set_is_refused_where_order_matters(make):
    with pytest.raises(sm.InputError, match="order matters"):
        make({"r1c1", "r1c2"})


def test_a_set_is_put_in_reading_order_where_order_does_not_matter():
    assert sm.rules.Cage(cells={"r2c1", "r1c2", "r1c1"}) == sm.rules.Cage(cells="r1c1 r1c2 r2c1")


def test_the_typed_keys_are_the_specs():
    assert PuzzleKeys.__annotations__.keys() == Spec.model_fields.keys()


@pytest.mark.parametrize("name", ["classic", "killer"])
def test_the_position_after_a_step_keeps_what_was_deduced(name):
    puzzle = sm.load(name)
    solution = sm.solve(puzzle).digits
    for step in sm.explain(puzzle).steps[:40:5]:
        after = puzzle.after(step)
        assert not after.broken_by(solution)
        assert all(after.entries[cell] == digit for cell, digit in step.placements)
        assert not any(digit in after.candidates.get(c, ()) for c, digit in step.eliminations)
        assert all(c in after.candidates or c in after.entries for c, _ in step.eliminations)


def test_threads_that_lower_one_puzzle_at_once_share_one_network():
    barrier = Barrier(3)

    class Slow(sm.Rule):
        def constraints(self, grid):
            barrier.wait(timeout=30)
            yield sm.Linear.equal([grid.cells[0]], [sm.Unknown("copy", grid.digits)])

        def holds(self, digits):
            return True

    puzzle = sm.Puzzle(size=4, rules=[Slow()])
    with ThreadPoolExecutor(3) as pool:
        networks = list(pool.map(lambda _: puzzle.network(), range(3)))
    assert len(set(map(id, networks))) == 1
