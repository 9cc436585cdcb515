"""Groups of cells that a grid's shape decides."""

from dataclasses import replace
from functools import lru_cache

from ..core.cells import Cell
from ..core.grid import Grid, rectangle

KNIGHT = ((1, 2), (2, 1), (1, -2), (2, -1))
KING = ((0, 1), (1, 0), (1, 1), (1, -1))


@lru_cache(maxsize=16)
def squares(grid: Grid) -> list[tuple[Cell, ...]]:
    """The cells that the grid has in each 2×2 square."""
    corners = rectangle(Cell(1, 1), grid.rows - 1, grid.columns - 1)
    return [tuple(filter(grid.__contains__, rectangle(corner, 2, 2))) for corner in corners]


def full_squares(grid: Grid) -> list[tuple[Cell, ...]]:
    """The 2×2 squares that have no hole."""
    return [square for square in squares(grid) if len(square) == 4]


def whole_regions(grid: Grid) -> list[list[Cell]]:
    """The boxes or regions in reading order, with a box's holes in their places."""
    whole = replace(grid, holes=frozenset()) if grid.holes else grid
    return [sorted(cells) for _, cells in whole.regions]
