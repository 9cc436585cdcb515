"""Brute force over the rules' own checks. It shares nothing with the logic or the back ends."""

from functools import cache

from sudoku_models.core.filling import Filling


def fillings(grid, allowed):
    """Every way to fill the grid's own rows, columns and regions from each cell's digits."""
    rivals = {cell: set() for cell in grid.cells}
    for _, cells in grid.groups:
        for cell in cells:
            rivals[cell].update(cells)
    digits = {}

    def options(cell):
        taken = {digits.get(rival) for rival in rivals[cell]}
        return [digit for digit in allowed.get(cell, grid.digits) if digit not in taken]

    def extend():
        empty = [cell for cell in grid.cells if cell not in digits]
        if not empty:
            yield Filling(grid, dict(sorted(digits.items())))
            return
        cell = min(empty, key=lambda cell: len(options(cell)))
        for digit in options(cell):
            digits[cell] = digit
            yield from extend()
            del digits[cell]

    return extend()


@cache
def _every_filling(grid):
    return list(fillings(grid, {}))


def brute_force(puzzle):
    """The set of solutions as strings. For 4×4 grids, or larger ones with many givens."""
    grid = puzzle.grid
    if len(grid.cells) <= 16 and len(grid.digits) <= 4 and grid.lines:
        grids = _every_filling(grid)
    else:
        grids = fillings(grid, {clue.cell: clue.digits for clue in puzzle.clues()})
    return {str(digits) for digits in grids if not puzzle.broken_by(digits)}
