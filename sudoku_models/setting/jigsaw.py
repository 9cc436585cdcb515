"""New irregular regions: connected, of one size, and with a way to fill them."""

from contextlib import suppress
from random import Random

from ..core.cells import RegionMap
from ..core.errors import InputError
from ..core.filling import Filling
from ..core.grid import Grid, default_box
from ..core.puzzle import Puzzle
from ..solving.query import Query, Undecided
from .grids import held_to, new_query, random_solution
from .shapes import Shape, Shapes, any_cell, holder

_TRADES_A_CELL = 12
_FREE_DRAWS = 12
_LARGEST_FREE_SIDE = 9


def is_jigsaw(grid: Grid) -> bool:
    """Whether the grid is cut into connected irregular regions."""
    if not isinstance(grid.layout, RegionMap) or grid.subgrids:
        return False
    shapes = Shapes(grid)
    covered = sum(len(cells) for _, cells in grid.regions) == len(grid.cells)
    return covered and all(shapes.connected(Shape(cells)) for _, cells in grid.regions)


def plain_regions(side: int) -> RegionMap:
    """Regions to start from: the boxes, or the rows where no boxes fit."""
    grid = Grid(side, side, tuple(range(side)), default_box(side, side) or (1, side))
    shapes = Shapes(grid)
    return shapes.region_map(Shape(cells) for _, cells in grid.regions)


def new_regions(query: Query, random: Random) -> tuple[Puzzle, Filling]:
    """The query's variant with new regions, and a solution of them."""
    variant, deadline, grid = query.puzzle, query.deadline, query.puzzle.grid
    small = len(grid.digits) <= _LARGEST_FREE_SIDE
    # In bare rows no two equal digits can trade places, so those start from a free draw too.
    in_rows = all(cells[0].row == cells[-1].row for _, cells in grid.regions)
    for draw in range(_FREE_DRAWS * (small + in_rows)):
        drawn = variant.replace(regions=_shuffle_regions(grid, random, None))
        patient = not small or draw >= _FREE_DRAWS
        with suppress(Undecided):
            if solution := random_solution(new_query(drawn, deadline), random, patient=patient):
                return drawn, solution
    # Fillable draws are rare here, so the regions are bent around a grid that is already full.
    if digits := random_solution(query, random):
        for _ in range(_FREE_DRAWS):
            bent = variant.replace(regions=_shuffle_regions(grid, random, digits))
            if solution := new_query(bent, deadline).solution(held_to(digits, grid.cells)):
                return bent, solution
    raise InputError("no regions were found under which these rules have a solution")


def _shuffle_regions(grid: Grid, random: Random, digits: Filling | None) -> RegionMap:
    """Let neighbouring regions trade cells, which must hold the same one of `digits` if given."""
    shapes = Shapes(grid)
    parts = [Shape(cells) for _, cells in grid.regions]
    for _ in range(_TRADES_A_CELL * len(grid.cells) * (3 if digits else 1)):
        one = random.randrange(len(parts))
        if not (rim := shapes.rim(parts[one])):
            break
        taken = any_cell(rim, random)
        other = holder(parts, taken)
        offered = shapes.rim(parts[other]) & parts[one]
        if matching := [cell for cell in offered if not digits or digits[cell] == digits[taken]]:
            trade = {taken, any_cell(matching, random)}
            if shapes.connected(parts[one] ^ trade) and shapes.connected(parts[other] ^ trade):
                parts[one] ^= trade
                parts[other] ^= trade
    return shapes.region_map(parts)
