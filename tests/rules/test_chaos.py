import pytest

import sudoku_models as sm
from sudoku_models import rules


def chaos(size, regions, *clues, encoding="tree", **keys):
    layers = {"region": {"digits": range(1, regions + 1)}}
    construction = rules.ChaosConstruction(layer="region", encoding=encoding)
    return sm.Puzzle(size=size, regions="none", layers=layers, rules=[construction, *clues], **keys)


@pytest.mark.parametrize("encoding", ["tree", "flow"])
@pytest.mark.parametrize(("size", "regions", "layouts"), [(3, 3, 10), (4, 4, 117), ([2, 4], 4, 5)])
def test_each_layout_counts_once(size, regions, layouts, encoding):
    """The known counts of tilings by trominoes, tetrominoes and dominoes."""
    cells = size * size if isinstance(size, int) else size[0] * size[1]
    digits = range(1, cells + 1)
    puzzle = chaos(size, regions, encoding=encoding, digits=digits, givens=[list(digits)])
    assert sm.count(puzzle).count == layouts


def test_the_example_finds_its_regions():
    result = sm.solve("chaos-construction")
    assert result.status == "unique"
    assert str(result.digits.layers["region"]) == "1222312233145531445314455"


@pytest.mark.parametrize(
    ("regions", "clue", "message"),
    [
        (3, None, "cannot number regions of one size"),
        (2, None, "at most 4, in 16 cells"),
        (4, {"type": "chaos-arrow", "arms": ["r1c1 r1c2", "r2c1"]}, "start on one cell"),
        (4, {"type": "chaos-count", "cells": "region.r1c1"}, "only the grid's own cells"),
    ],
)
def test_refusals(regions, clue, message):
    clues = [clue | {"layer": "region", "cell": "r1c1"}] if clue else []
    with pytest.raises(sm.InputError, match=message):
        chaos(4, regions, *clues)
