"""Layers, and the rules that stand on them."""

from itertools import product

import pytest

import sudoku_models as sm
from sudoku_models.core.filling import Filling
from sudoku_models.core.layers import layer_marks
from sudoku_models.core.marks import Area, Caption, Label, Shape
from sudoku_models.core.network import Network
from sudoku_models.engine import Problem, Search

SOLVED = "1234/3412/2143/4321"
each_encoding = pytest.mark.parametrize("encoding", ["tree", "flow"])


def shaded(rule, size=(3, 3), holes=None):
    """A grid of one digit, so that only its shading varies."""
    layers = {"shade": {"digits": [0, 1]}}
    keys = {"digits": [1], "lines": False, "regions": "none", "holes": holes}
    return sm.Puzzle(size=size, layers=layers, rules=[{"layer": "shade", **rule}], **keys)


def by_brute_force(puzzle):
    grid, shape = puzzle.grid, puzzle.grid.layer("shade").grid
    shadings = (
        dict(zip(grid.cells, s, strict=True)) for s in product((0, 1), repeat=len(grid.cells))
    )
    grids = (Filling(grid, dict.fromkeys(s, 1), {"shade": Filling(shape, s)}) for s in shadings)
    return {each for each in grids if not puzzle.broken_by(each)}


@each_encoding
def test_a_3x3_has_218_connected_areas(encoding):
    puzzle = shaded({"type": "connected", "digits": [1], "encoding": encoding})
    assert sm.count(puzzle).count == 218


@each_encoding
@pytest.mark.parametrize(
    ("rule", "size", "holes"),
    [
        ({"type": "yin-yang"}, (3, 4), None),
        ({"type": "yin-yang"}, (3, 4), "r1c4 r2c2"),
        ({"type": "connected", "digits": [0], "size": 4}, (3, 3), None),
        ({"type": "connected", "digits": [1]}, (3, 3), "r2c2"),
    ],
)
def test_an_encoding_finds_every_shading(encoding, rule, size, holes):
    puzzle = shaded({**rule, "encoding": encoding}, size, holes)
    assert set(sm.solutions(puzzle, limit=5000)) == by_brute_force(puzzle)


@each_encoding
def test_a_long_winding_area_is_connected(encoding, backend):
    snake = {"digits": [0, 1], "givens": "11111/0000./11111/.0000/11111"}
    puzzle = shaded({"type": "connected", "digits": [1], "encoding": encoding}, (5, 5))
    result = sm.solve(puzzle.replace(layers={"shade": snake}), backend=backend, logic="none")
    assert result.status == "unique"
    assert result.digits["shade.r2c5"] == result.digits["shade.r4c1"] == 1


def test_the_formulation_of_connectedness_can_be_swapped():
    puzzle = sm.load("yin-yang")
    flow = puzzle.replace_in_rules(encoding="flow")
    assert flow.rules[0].encoding == "flow"
    assert sm.solve(flow, workers=1).digits.layers == sm.solve(puzzle, workers=1).digits.layers
    with pytest.raises(sm.InputError, match="no rule of the puzzle has the key"):
        sm.Puzzle().replace_in_rules(encoding="flow")


@pytest.mark.parametrize(("counts", "expected"), [(True, 6), (False, 1)])
@pytest.mark.parametrize("backend", [None, "cpsat", pytest.param("mip", marks=pytest.mark.mip)])
def test_a_layer_counts_toward_uniqueness_unless_told_not_to(counts, expected, backend):
    layer = {"size": [1, 3], "digits": [1, 2, 3], "lines": "rows", "counts": counts}
    puzzle = sm.Puzzle(size=4, givens=SOLVED, layers={"spare": layer})
    assert sm.count(puzzle, backend=backend).count == expected
    assert sorted(sm.solve(puzzle, backend=backend).digits.layers["spare"].values()) == [1, 2, 3]


@pytest.mark.parametrize(("order", "pairs"), [(2, 0), (3, 72)])
def test_orthogonal_squares_are_as_many_as_is_known(order, pairs):
    rule, layers = {"type": "orthogonal", "layer": "b"}, {"b": {"lines": True}}
    assert (
        sm.count(sm.Puzzle(size=order, regions="none", layers=layers, rules=[rule])).count == pairs
    )


def test_any_rule_can_mix_a_layers_cells_with_the_grids():
    rule = {"type": "thermometer", "cells": "v.r1c1-r1c2 r1c3"}
    puzzle = sm.Puzzle(size=4, givens=SOLVED, layers={"v": {"size": [1, 2]}}, rules=[rule])
    assert str(sm.solve(puzzle).digits.layers["v"]) == "12"
    assert sm.load(sm.dump(puzzle)) == puzzle


def test_a_layer_can_have_costs(backend):
    puzzle = shaded({"type": "connected", "digits": [1]}).replace(
        layers={"shade": {"digits": [0, 1], "givens": "1../.../..1"}},
        objective={"costs": {f"shade.r{n}c1-r{n}c3": [0, 1] for n in (1, 2, 3)}},
    )
    assert sm.solve(puzzle, backend=backend, workers=1).objective == 5


def test_digits_alone_are_not_a_solution():
    puzzle = sm.load("doublers")
    solution = sm.solve(puzzle).digits
    digits = puzzle.with_givens(solution).givens
    assert solution.complete
    assert not digits.complete
    with pytest.raises(sm.InputError, match="without the layers: doubler"):
        puzzle.broken_by(digits)


@pytest.mark.parametrize(
    ("layer", "kind"),
    [
        ({"look": "shading"}, Area),
        ({"look": "circles"}, Shape),
        ({}, Label),
        ({"size": 2}, Caption),
    ],
)
def test_a_layer_is_drawn_by_its_look(layer, kind):
    side = layer.get("size", 4)
    layer = {"digits": [0, 1], "givens": "1".ljust(side * side, "0"), **layer}
    solution = sm.solve(sm.Puzzle(size=4, givens=SOLVED, layers={"a": layer})).digits
    assert {type(mark) for mark in layer_marks(solution)} == {kind}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"layers": {"two words": {}}}, "layer two words: a name is a letter"),
        ({"layers": {"a": {"digts": [0]}}}, "layer a: unknown key 'digts'"),
        ({"layers": {"a": {"digits": [0, 1], "lines": True}}}, "layer a: digits: 2 are too few"),
        ({"layers": {"a": {"givens": "5" * 16}}}, "layer a: givens: r1c1: digit 5"),
        ({"layers": {f"a{n}": {} for n in range(27)}}, "past the limit"),
        ({"rules": [{"type": "odd", "cells": "shad.r1c1"}]}, "did you mean 'shade'"),
        ({"rules": [{"type": "odd", "cells": "shade.r5c1"}]}, "shade.r5c1 is off its 4×4"),
        ({"rules": [{"type": "odd", "cells": "shade.r1c1"}]}, "may hold 0"),
        ({"rules": [{"type": "odd", "cells": "r1c1-shade.r1c2"}]}, "changes layer"),
        ({"givens": {"shade.r1c1": 1}}, "is in a layer"),
        ({"multipliers": "shade", "layers": None}, r"declare it as \[layers.shade\]"),
        ({"multipliers": "a", "layers": {"a": {"size": 2}}}, "shape of the grid"),
        ({"layers": {"a": {}}, "rules": [{"type": "yin-yang", "layer": "a"}]}, "needs two digits"),
    ],
)
def test_a_layer_that_makes_no_sense_is_refused(keys, message):
    with pytest.raises(sm.InputError, match=message):
        sm.Puzzle(**{"size": 4, "layers": {"shade": {"digits": [0, 1]}}, **keys})


@pytest.mark.parametrize("encoding", ["tree", "flow"])
def test_an_area_fixes_every_unknown_of_its_encoding(encoding):
    rule = sm.rules.Connected(digits=[1], encoding=encoding)
    puzzle = sm.Puzzle(size=[2, 3], digits=[0, 1], lines=False, regions="none", rules=[rule])
    network = Network(puzzle.grid, puzzle.network().constraints)
    network.distinguishing = tuple(network.domains)
    search = Search(Problem(network))
    search.count_to()
    assert search.count == sm.count(puzzle).count == 40
