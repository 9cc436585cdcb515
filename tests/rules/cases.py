"""Small puzzles with one rule each. Every rule type needs at least one here."""

from functools import cache
from itertools import product

from sudoku_models import Puzzle
from sudoku_models.core.filling import Filling

FREE = {"lines": False, "regions": "none"}
SQUARE = {"size": 2, "digits": [1, 2, 3, 4], **FREE}
FROM_ZERO = {"size": 2, "digits": [0, 1, 2, 3], **FREE}
WIDE = {"size": [2, 3], "digits": [1, 2, 3], **FREE}
MANY_DIGITS = {"size": 2, "digits": list(range(1, 13)), "givens": "../.7", **FREE}
SUDOKU = {"size": 4}
LATIN = {"size": 3, "regions": "none"}
SPARE_DIGIT = {"size": 3, "digits": [0, 1, 2, 3], "regions": "none"}
HOLES = {"size": 4, "digits": [1, 2, 3], "regions": "none", "subgrids": ["r1c1", "r2c2"]}
FREE_HOLES = {**HOLES, "size": 3, "digits": [1, 2], "lines": False}
DOMINOES = {"size": [2, 4], "digits": [1, 2, 3], "box": [1, 2], "lines": False}
TWO_GRIDS = {"size": 6, "digits": [1, 2, 3, 4], "subgrids": ["r1c1", "r3c3"]}
TWO_GRIDS["givens"] = "12..../34..../....../....../....../......"
GAPPED = {**WIDE, "givens": ".#./..."}
ROOMS = {"size": [2, 3], "lines": False, "regions": "AAB/ACC"}
SHADE = {"shade": {"digits": [0, 1], "look": "shading"}}
SHADED = {**WIDE, "givens": "123/32.", "layers": SHADE}
WORTHS = {**SQUARE, "worths": [10, 20, 20, 50]}
DOUBLED = {**SQUARE, "givens": "1./..", "multipliers": "x", "layers": {"x": {"digits": [1, 2]}}}
ROSTER = {**WIDE, "lines": "columns"}

TWO, THREE, FOUR = "r1c1 r1c2", "r1c1 r1c2 r2c1", "r1c1 r1c2 r2c2 r2c1"
ROW, SNAKE = "r1c1 r1c2 r1c3 r1c4", "r1c1 r1c2 r1c3 r2c3 r2c2 r2c1"
ODD, SUM_OF_FIVE = {"type": "odd", "cells": TWO}, {"type": "cage", "cells": TWO, "total": 5}
RENBAN = {"type": "renban", "cells": THREE}

CASES = [
    (SQUARE, "formula", {"each": "neighbours", "require": "a + b != 5", "text": "No 5s."}),
    (SQUARE, "formula", {"require": "r1c1 * r1c2 == r2c1 + 2"}),
    (WIDE, "formula", {"cells": SNAKE, "window": 3, "require": "a + c == 2 * b"}),
    (WIDE, "formula", {"cells": SNAKE, "require": "sum(digits) % 5 == max(digits) or a > f"}),
    (SHADED, "formula", {"each": "row", "require": "a + shade.r1c1 > shade.r2c2 + 1"}),
    (SQUARE, "all-different", {"cells": THREE}),
    (WIDE, "regions", {"regions": "AAB/ABB"}),
    (SUDOKU, "diagonal", {}),
    (LATIN, "diagonal", {"direction": "rising"}),
    (TWO_GRIDS, "diagonal", {"direction": "falling"}),
    (SUDOKU, "windoku", {}),
    (SUDOKU, "disjoint-groups", {}),
    (TWO_GRIDS, "disjoint-groups", {}),
    (SUDOKU, "clone", {"cells": TWO, "twins": "r3c2 r3c3"}),
    (SQUARE, "same-digits", {"regions": "AA/BB"}),
    (SQUARE, "cage", {"cells": THREE, "total": 7}),
    (FROM_ZERO, "cage", {"cells": THREE, "total": 4, "distinct": False}),
    (WIDE, "equal-sums", {"regions": "AAB/CCB"}),
    (SQUARE, "equal-sums", {"regions": "AA/AB", "distinct": False, "total": 4}),
    (SQUARE, "kenken", {"cells": THREE, "total": 6}),
    (SQUARE, "kenken", {"cells": TWO, "total": 2, "operation": "-"}),
    (SQUARE, "kenken", {"cells": FOUR, "total": 12, "operation": "*"}),
    (FROM_ZERO, "kenken", {"cells": TWO, "total": 0, "operation": "*"}),
    (FROM_ZERO, "kenken", {"cells": TWO, "total": 2, "operation": "/"}),
    (FROM_ZERO, "rellik-cage", {"cells": TWO, "total": 3}),
    (SQUARE, "equality-cage", {"cells": TWO}),
    (SUDOKU, "anti-knight", {}),
    ({**WIDE, "digits": [1, 2, 3, 4], "givens": "1../..."}, "anti-king", {}),
    (SPARE_DIGIT, "anti-taxicab", {}),
    (WIDE, "global-entropy", {}),
    (SQUARE, "global-entropy", {"bands": [[1, 4], [2, 3]]}),
    (FROM_ZERO, "global-modular", {}),
    (FREE_HOLES, "global-modular", {"modulus": 2, "name": "mixed"}),
    ({**WIDE, "size": [3, 2], "digits": [1, 5, 9]}, "dutch-flatmates", {}),
    ({**SPARE_DIGIT, "size": 2, "digits": [0, 1, 2]}, "doppelganger", {}),
    ({"size": 4, "digits": [0, 1, 2, 3, 4], "givens": "0123/..../..../...."}, "doppelganger", {}),
    (SQUARE, "non-consecutive", {}),
    (SQUARE, "non-consecutive", {"gaps": [1, 2], "exempt": ["r1c2 r1c1"]}),
    (FROM_ZERO, "negative-ratio", {"exempt": [TWO]}),
    (SQUARE, "negative-xv", {"exempt": [TWO]}),
    (SQUARE, "difference", {"cells": TWO}),
    (SQUARE, "difference", {"cells": "r1c1 r2c2", "gap": 2}),
    (FROM_ZERO, "ratio", {"cells": TWO}),
    (SQUARE, "xv", {"cells": TWO, "total": 5}),
    (SQUARE, "greater-than", {"cells": "r1c2 r1c1"}),
    (SQUARE, "thermometer", {"cells": THREE}),
    (FROM_ZERO, "thermometer", {"cells": FOUR, "slow": True}),
    (WIDE, "palindrome", {"cells": "r1c1 r1c2 r1c3 r2c3 r2c2"}),
    (SQUARE, "whisper", {"cells": FOUR}),
    (FROM_ZERO, "whisper", {"cells": THREE, "gap": 3}),
    (SQUARE, "renban", {"cells": THREE + " r1c1"}),
    ({**SQUARE, "digits": [1, 2, 3, 4, 5]}, "nabner", {"cells": THREE}),
    (SQUARE, "between", {"cells": FOUR}),
    (MANY_DIGITS, "between", {"cells": FOUR}),
    (SQUARE, "lockout", {"cells": FOUR}),
    (MANY_DIGITS, "lockout", {"cells": THREE, "gap": 4}),
    (WIDE, "entropic", {"cells": SNAKE}),
    (SQUARE, "entropic", {"cells": THREE, "bands": [[1, 2], [3, 4]]}),
    (SQUARE, "modular", {"cells": FOUR}),
    (SQUARE, "modular", {"cells": THREE, "modulus": 5}),
    (FROM_ZERO, "parity", {"cells": FOUR}),
    (SQUARE, "arrow", {"bulb": "r2c2", "cells": THREE}),
    (FROM_ZERO, "arrow", {"bulb": TWO, "cells": "r2c1 r2c2 r2c1 r2c2"}),
    (SQUARE, "double-arrow", {"cells": FOUR}),
    (SUDOKU, "region-sum-line", {"cells": "r1c1 r2c2 r2c3"}),
    (DOMINOES, "region-sum-line", {"cells": "r1c2 r1c3 r2c3 r2c2 r1c1 r1c2"}),
    (WIDE, "zipper", {"cells": SNAKE}),
    (SQUARE, "zipper", {"cells": THREE}),
    (FROM_ZERO, "sum-line", {"cells": FOUR, "total": 3}),
    (FROM_ZERO, "sum-line", {"cells": FOUR, "total": 4, "loop": True}),
    (SUDOKU, "little-killer", {"cells": "r2c1 r3c2 r4c3", "total": 7}),
    (SUDOKU, "sandwich", {"cells": ROW, "total": 3}),
    (SUDOKU, "sandwich", {"cells": "r4c1 r3c1 r2c1 r1c1", "total": 0}),
    (FROM_ZERO, "sandwich", {"cells": THREE, "total": 2}),
    (SUDOKU, "x-sum", {"cells": ROW, "total": 6}),
    (SPARE_DIGIT, "x-sum", {"cells": "r1c3 r1c2 r1c1", "total": 0}),
    (FROM_ZERO, "x-sum", {"cells": FOUR, "total": 5}),
    (SUDOKU, "skyscraper", {"cells": ROW, "total": 2}),
    (FROM_ZERO, "skyscraper", {"cells": FOUR, "total": 2}),
    (SUDOKU, "hidden-skyscraper", {"cells": ROW, "digit": 2}),
    (FROM_ZERO, "hidden-skyscraper", {"cells": FOUR, "digit": 1}),
    (SUDOKU, "numbered-room", {"cells": ROW, "digit": 1}),
    (FROM_ZERO, "numbered-room", {"cells": TWO, "digit": 3}),
    (SUDOKU, "full-rank", {"cells": ROW, "rank": 6}),
    (SUDOKU, "full-rank", {"cells": "r4c2 r3c2 r2c2 r1c2", "rank": 11, "ties": True}),
    (FROM_ZERO, "odd", {"cells": TWO}),
    (FROM_ZERO, "even", {"cells": TWO}),
    (SQUARE, "pencil-marks", {"cells": TWO, "digits": [1, 4]}),
    (WIDE, "minimum", {"cells": TWO}),
    (HOLES, "maximum", {"cells": "r1c3"}),
    (SUDOKU, "indexing", {"cells": "r1c1 r2c3"}),
    (SPARE_DIGIT, "indexing", {"cells": "r1c1 r2c3", "by": "row"}),
    (SUDOKU, "indexing", {"cells": "r1c2 r4c3", "by": "box"}),
    (FROM_ZERO, "value-indexing", {"cell": "r2c2", "index": "r1c1", "cells": THREE}),
    (SQUARE, "quadruple", {"cells": FOUR, "digits": [1, 1, 3]}),
    (SQUARE, "quadruple", {"cells": TWO, "digits": [2, 3]}),
    (SQUARE, "count", {"cells": FOUR, "digits": [1, 4], "low": 1, "high": 2}),
    (SQUARE, "look-and-say", {"cells": FOUR, "counts": [[2, 3], [0, 4]]}),
    (FROM_ZERO, "counting-circles", {"cells": THREE}),
    (FROM_ZERO, "count-distinct", {"cell": "r2c2", "cells": THREE}),
    (SQUARE, "linear", {"cells": "r1c1 r1c1 r1c2", "total": 4}),
    (FROM_ZERO, "linear", {"cells": THREE, "weights": [2, -3, 1], "high": -4}),
    (SQUARE, "table", {"cells": THREE, "rows": [[1, 2, 3], [4, 4, 1], [1, 3, 3]]}),
    (SQUARE, "table", {"cells": "r1c1 r1c2 r1c1", "rows": [[1, 2, 1], [2, 3, 4]]}),
    (
        SQUARE,
        "automaton",
        {
            "cells": FOUR + " r1c1",
            "start": "wait",
            "transitions": [["wait", 1, "wait"], ["wait", 2, "wait"], ["wait", 2, 7], [7, 1, 7]],
            "accepting": [7],
        },
    ),
    (SQUARE, "kenken", {"cells": THREE, "total": 1, "operation": "-"}),
    (FROM_ZERO, "kenken", {"cells": THREE, "total": 0, "operation": "-"}),
    (SQUARE, "kenken", {"cells": FOUR, "total": 2, "operation": "/"}),
    (GAPPED, "cage", {"cells": "r2c1-r2c3", "total": 6}),
    ({**WIDE, "size": 3, "givens": "12./3#1/.2."}, "diagonal", {}),
    (ROOMS, "one-to-n", {}),
    (GAPPED, "ripple-effect", {}),
    (WORTHS, "cage", {"cells": TWO, "total": 40}),
    (WORTHS, "zipper", {"cells": FOUR}),
    (WORTHS, "equal-sums", {"regions": "AA/BB"}),
    (DOUBLED, "arrow", {"bulb": "r2c2", "cells": TWO}),
    (DOUBLED, "linear", {"cells": "r1c2 x.r2c2", "total": 6}),
    (SHADED, "table", {"cells": "shade.r1c1 r2c3", "rows": [[0, 1], [1, 3]]}),
    (GAPPED, "connected", {"digits": [1, 2]}),
    (SHADED, "connected", {"layer": "shade", "digits": [0], "size": 3}),
    ({**SQUARE, "digits": [1, 2]}, "connected", {"digits": [2], "encoding": "flow"}),
    (SHADED, "yin-yang", {"layer": "shade"}),
    ({**LATIN, "givens": "123/231/31.", "layers": SHADE}, "doublers", {"layer": "shade"}),
    ({**SQUARE, "digits": [1, 2], "layers": SHADE}, "orthogonal", {"layer": "shade"}),
    ({**WIDE, "givens": "12./3.2", "layers": SHADE}, "chaos-construction", {"layer": "shade"}),
    (SHADED, "chaos-construction", {"layer": "shade", "encoding": "flow"}),
    (SHADED, "chaos-arrow", {"layer": "shade", "cell": "r2c3"}),
    (SHADED, "chaos-arrow", {"layer": "shade", "cell": "r2c3", "arms": [SNAKE], "offset": 1}),
    (SHADED, "chaos-count", {"layer": "shade", "cell": "r2c3"}),
    (SHADED, "chaos-count", {"layer": "shade", "cell": "r2c3", "cells": "r1c1 r1c3 r1c3"}),
    (ROSTER, "workload", {"window": 2, "high": 1, "digits": [1]}),
    (ROSTER, "workload", {"cells": "r1c1-r1c3", "total": 1}),
    ({**ROSTER, "worths": [10, 10, 30]}, "demand", {"cells": FOUR, "low": [20, 40]}),
    (ROSTER, "demand", {"cells": TWO, "high": 3, "days": "rows"}),
    (ROSTER, "rest", {"cells": "r1c1-r1c3", "after": "r2c1-r2c3"}),
    (ROSTER, "leave", {"away": {"2": "r1c1 r2c1"}}),
    (SQUARE, "and", {"rules": [ODD, RENBAN]}),
    (SQUARE, "or", {"rules": [SUM_OF_FIVE, {"type": "and", "rules": [ODD, RENBAN]}]}),
]
CASES = [Puzzle(**grid, rules=[{"type": kind, **keys}]) for grid, kind, keys in CASES]


def case_id(puzzle):
    return puzzle.rules[0].kind


@cache
def _fillings(grid, givens):
    rivals = {
        cell: {other for _, group in grid.groups if cell in group for other in group}
        for cell in grid.cells
    }
    partial = [{}]
    for cell in grid.cells:
        partial = [
            {**digits, cell: digit}
            for digits in partial
            for digit in ([givens[cell]] if cell in givens else grid.digits)
            if all(digits.get(other) != digit for other in rivals[cell])
        ]
    names = [layer.name for layer in grid.layers]
    choices = [
        _fillings(layer.grid, Filling(layer.grid, dict(layer.givens))) for layer in grid.layers
    ]
    return [
        Filling(grid, digits, dict(zip(names, layers, strict=True)))
        for digits, *layers in product(partial, *choices)
    ]


def in_full(solution):
    """A solution as text, with its layers."""
    return " ".join(map(str, [solution, *solution.layers.values()]))


def every_grid(puzzle):
    """Each way to fill the grid round its givens, whatever the added rules say."""
    return _fillings(puzzle.grid, puzzle.givens)


def accepted(puzzle):
    """The grids that the rules' own checks accept."""
    return [grid for grid in every_grid(puzzle) if all(r.holds(grid) for r in puzzle.rules)]
