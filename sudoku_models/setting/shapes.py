"""Connected sets of cells, held as the bits of an integer."""

from collections.abc import Iterable
from random import Random

from ..core.cells import Cell, Region, RegionMap, letters
from ..core.grid import Grid
from ..logic.bits import bits_of, members, union


class Shapes:
    """Which cells of a grid touch, side to side."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.everything = (1 << len(grid.cells)) - 1
        self.beside = [self.of(grid.around(cell)) for cell in grid.cells]

    def of(self, cells: Iterable[Cell]) -> int:
        return bits_of(self.grid.index[cell] for cell in cells)

    def cells(self, shape: int) -> tuple[Cell, ...]:
        return tuple(self.grid.cells[cell] for cell in members(shape))

    def rim(self, shape: int) -> int:
        """The cells that touch a shape from outside."""
        return union(self.beside[cell] for cell in members(shape)) & ~shape

    def connected(self, shape: int) -> bool:
        reached = fresh = shape & -shape
        while fresh:
            fresh = self.rim(fresh) & shape & ~reached
            reached |= fresh
        return reached == shape

    def cluster(self, parts: list[int], cell: int, size: int, random: Random) -> int:
        """The cells of about `size` touching parts, starting with the one that holds `cell`."""
        area = next(part for part in parts if part >> cell & 1)
        for _ in range(size - 1):
            rim = self.rim(area)
            if touching := [part for part in parts if part & rim]:
                area |= random.choice(touching)
        return area

    def region_map(self, parts: Iterable[int]) -> RegionMap:
        """The parts, lettered in reading order."""
        ordered = sorted(map(self.cells, parts))
        regions = tuple(Region(letters(number), cells) for number, cells in enumerate(ordered))
        return RegionMap(regions, (self.grid.rows, self.grid.columns))


def any_member(bits: int, random: Random) -> int:
    return random.choice([*members(bits)])
