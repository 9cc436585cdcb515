"""Irregular regions."""

import pulp

import sudoku_models as sm

from .judging import cp_base, pairs, require, require_cases, require_match

JIGSAW = sm.Puzzle(size=4, regions="ABBB\nABCC\nAADC\nDDDC")


def exercise_1(is_connected):
    return require_cases(
        is_connected,
        [
            ([pairs("r1c1 r1c2 r2c2")], True, "These make an L."),
            ([pairs("r1c1 r2c2")], False, "A corner is not enough."),
            ([pairs("r3c3")], True, "One cell is one piece, though it has no edges."),
            ([pairs("r1c1 r1c2 r4c4")], False, "A cell with no neighbour is a node too."),
            ([pairs("r1c1 r1c2 r3c1 r3c2")], False, "Each has a neighbour, in two pieces."),
            ([pairs("r1c1 r1c3 r2c2 r2c1 r2c3")], True, "The cells may come in any order."),
        ],
    )


def exercise_2(add_colouring):
    prob, grid = pulp.LpProblem("colouring"), JIGSAW.grid
    keys = [(cell, digit) for cell in grid.cells for digit in grid.digits]
    x = {key: prob.add_variable("x_{}_{}".format(*key), cat="Binary") for key in keys}
    add_colouring(prob, x, sm.constraint_graph(JIGSAW), grid.digits)
    return require_match(
        JIGSAW,
        prob,
        x,
        too_loose="Each node needs exactly one colour, and an edge's ends cannot share one.",
        too_tight="An edge need not use a given colour at all.",
    )


def exercise_3(break_symmetry):
    region = pairs("r2c3 r2c4 r4c4 r3c4")
    model, x = cp_base(JIGSAW)
    break_symmetry(model, x, region)
    return require_match(
        JIGSAW.with_givens(dict(zip(region, JIGSAW.grid.digits, strict=True))),
        model,
        x,
        too_loose="The region must read 1, 2, ..., n in the order of the list.",
        too_tight="Fix that region and nothing else, and count from 1.",
    )


def exercise_4(layout):
    require(isinstance(layout, str), "Write the layout as a string of five words of five letters.")
    puzzle = sm.Puzzle(size=5, regions="\n".join(layout.split()))
    require(len(puzzle.grid.regions) == 5, "There must be five regions.", puzzle)
    digits = sm.solve(puzzle, first=True, workers=1).digits
    require(digits is None, "It can be filled, like this.", digits)
    connected = ", though every region is connected" if sm.layout(puzzle).connected else ""
    return f"The layout is proved to have no solution{connected}."
