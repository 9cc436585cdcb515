"""Searches that share nothing with the generator, to confirm what it claims."""

from itertools import islice

from ortools.sat.python import cp_model


def backtrack(puzzle, limit=2):
    """Solutions by plain backtracking over rows, columns and regions, then the rules' checks."""
    grid, digits, givens = puzzle.grid, {}, dict(puzzle.givens)
    used = [set() for _ in grid.groups]
    seen = {c: [used[n] for n, g in enumerate(grid.groups) if c in g.cells] for c in grid.cells}
    allowed = {cell: {givens[cell]} if cell in givens else set(grid.digits) for cell in grid.cells}

    def options(cell):
        return allowed[cell].difference(*seen[cell])

    def extend(empty):
        if not empty:
            filling = puzzle.with_givens(digits).givens
            if not puzzle.broken_by(filling):
                yield str(filling)
            return
        cell = min(empty, key=lambda cell: (cell not in givens, len(options(cell))))
        for digit in options(cell):
            digits[cell] = digit
            for group in seen[cell]:
                group.add(digit)
            yield from extend([other for other in empty if other != cell])
            for group in seen[cell]:
                group.remove(digit)

    return list(islice(extend(grid.cells), limit))


def sum_solutions(puzzle):
    """0, 1 or 2 for more, by a textbook model of cages and equal sums."""
    model, grid = cp_model.CpModel(), puzzle.grid
    x = {cell: model.new_int_var(1, len(grid.digits), "") for cell in grid.cells}
    for _, cells in grid.groups:
        model.add_all_different(x[cell] for cell in cells)
    for cell, digit in puzzle.givens.items():
        model.add(x[cell] == digit)
    for rule in puzzle.rules:
        total = model.new_int_var(0, 500, "") if rule.total is None else rule.total
        for cells in [rule.cells] if rule.kind == "cage" else [r.cells for r in rule.regions]:
            model.add(sum(x[cell] for cell in cells) == total)
            if rule.distinct:
                model.add_all_different(x[cell] for cell in cells)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.catch_sigint_signal = False
    for found in range(2):
        if solver.solve(model) == cp_model.INFEASIBLE:
            return found
        differs = {cell: model.new_bool_var("") for cell in x}
        for cell, flag in differs.items():
            model.add(x[cell] != solver.value(x[cell])).only_enforce_if(flag)
        model.add_bool_or(differs.values())
    return 2


def spare_givens(puzzle):
    """The cells whose given can go without a second solution appearing."""
    rests = {cell: {c: n for c, n in puzzle.givens.items() if c != cell} for cell in puzzle.givens}
    return [cell for cell, rest in rests.items() if len(backtrack(puzzle.with_givens(rest))) == 1]


def is_connected(cells):
    reached = [cells[0]]
    for row, column in reached:
        near = {(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)}
        reached += near.intersection(cells).difference(reached)
    return len(reached) == len(cells)
