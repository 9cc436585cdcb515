"""Sets of cells that are joined side to side."""

from collections.abc import Collection, Iterable
from random import Random

from ..core.cells import Cell, Region, RegionMap, letters
from ..core.grid import Grid

Shape = frozenset[Cell]


class Shapes:
    """Which cells of a grid touch, side to side."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.everything = Shape(grid.cells)
        self.beside = {cell: Shape(grid.around(cell)) for cell in grid.cells}

    def rim(self, shape: Shape) -> Shape:
        """The cells that touch a shape from outside."""
        return joined(map(self.beside.__getitem__, shape)) - shape

    def connected(self, shape: Shape) -> bool:
        unreached = set(shape)
        reached = [unreached.pop()] if shape else []
        for cell in reached:
            reached += self.beside[cell] & unreached
            unreached -= self.beside[cell]
        return not unreached

    def cluster(self, parts: list[Shape], cell: Cell, size: int, random: Random) -> Shape:
        """The cells of about `size` touching parts, starting with the one that holds `cell`."""
        area = parts[holder(parts, cell)]
        for _ in range(size - 1):
            rim = self.rim(area)
            if touching := [part for part in parts if not rim.isdisjoint(part)]:
                area |= random.choice(touching)
        return area

    def trade(self, parts: list[Shape], cell: Cell, random: Random) -> list[Shape]:
        """The part that holds `cell` takes a neighbour's cell, which may take one in its turn.

        If that splits a part, they stay as they were.
        """
        after, taker = list(parts), holder(parts, cell)
        for _ in range(random.choice((1, 2, 2, 3))):
            taken = any_cell(self.rim(after[taker]), random)
            giver = holder(after, taken)
            after[taker] |= {taken}
            after[giver] -= {taken}
            if not after[giver]:
                return parts
            taker = giver
        return after if all(map(self.connected, set(after).difference(parts))) else parts

    def region_map(self, parts: Iterable[Shape]) -> RegionMap:
        """The parts, lettered in reading order."""
        ordered = sorted(tuple(sorted(part)) for part in parts)
        regions = tuple(Region(letters(number), cells) for number, cells in enumerate(ordered))
        return RegionMap(regions, (self.grid.rows, self.grid.columns))


def holder(parts: list[Shape], cell: Cell) -> int:
    """The number of the part that holds a cell."""
    return next(number for number, part in enumerate(parts) if cell in part)


def joined(shapes: Iterable[Shape]) -> Shape:
    return Shape().union(*shapes)


def any_cell(cells: Collection[Cell], random: Random) -> Cell:
    """A random cell, which does not depend on the order in which a set keeps them."""
    return random.choice(sorted(cells))
