"""Builders of models, as students write them, with the slips that they make."""

from itertools import product

from ortools.sat.python import cp_model


def latin(puzzle, *, givens=True):
    model, n = cp_model.CpModel(), puzzle.grid.rows
    x = {cell: model.new_int_var(1, n, "") for cell in puzzle.grid.cells}
    for _, cells in puzzle.grid.groups:
        model.add_all_different(x[cell] for cell in cells)
    for cell, digit in puzzle.givens.items() if givens else ():
        model.add(x[cell] == digit)
    return model, x


def clueless(puzzle, *, keep=slice(None), total=None, most=1000, distinct=False, givens=True):
    model, x = latin(puzzle, givens=givens)
    [rule] = puzzle.rules
    total = total or model.new_int_var(0, most, "")
    for _, cells in list(rule.regions)[keep]:
        model.add(sum(x[cell] for cell in cells) == total)
        if distinct:
            model.add_all_different(x[cell] for cell in cells)
    return model, x


def derived_total(puzzle):
    """Right, since the other regions leave the last one its share."""
    grid, regions = puzzle.grid, puzzle.rules[0].regions
    return clueless(puzzle, keep=slice(-1), total=grid.rows * sum(grid.digits) // len(regions))


def clueless_mip(puzzle, keep=slice(None)):
    import pulp

    problem, grid = pulp.LpProblem("clueless"), puzzle.grid
    keys = product(grid.cells, grid.digits)
    x = {key: problem.add_variable("x_{}_{}".format(*key), cat="Binary") for key in keys}
    total = problem.add_variable("total")
    for cell in grid.cells:
        problem += pulp.lpSum(x[cell, d] for d in grid.digits) == 1
    for (_, cells), d in product(grid.groups, grid.digits):
        problem += pulp.lpSum(x[cell, d] for cell in cells) == 1
    for given in puzzle.givens.items():
        problem += x[given] == 1
    for _, cells in list(puzzle.rules[0].regions)[keep]:
        problem += pulp.lpSum(d * x[cell, d] for cell in cells for d in grid.digits) == total
    return problem, x


def killer(puzzle, *, keep=slice(None), distinct=True):
    model, x = latin(puzzle)
    for cage in puzzle.rules[keep]:
        model.add(sum(x[cell] for cell in cage.cells) == cage.total)
        if distinct:
            model.add_all_different(x[cell] for cell in cage.cells)
    return model, x
