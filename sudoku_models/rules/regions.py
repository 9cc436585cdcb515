"""Rules about groups of cells that have no repeats, or that copy each other."""

from abc import abstractmethod
from collections.abc import Iterator
from itertools import pairwise, product
from operator import eq
from typing import Annotated, Literal

from ..core.cells import Region
from ..core.errors import InputError
from ..core.fields import RegionsField
from ..core.filling import Filling
from ..core.grid import Grid, default_box, rectangle
from ..core.marks import Area, Caption, Line, Mark
from ..core.primitives import AllDifferent, Linear, Primitive, Table, pairs_where
from ..core.rule import Rule
from ..core.wording import Wording
from ._declared import Declared
from ._encoding import holding
from ._fields import ANY_CASE, OrderedCells
from ._geometry import whole_regions


class _Groups(Rule):
    """No digit repeats in any of some groups."""

    @abstractmethod
    def groups(self, grid: Grid) -> Iterator[Region]: ...

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        for label, cells in grid.without_holes(self.groups(grid)):
            yield AllDifferent(cells, label=label)

    def holds(self, digits: Filling) -> bool:
        groups = digits.grid.without_holes(self.groups(digits.grid))
        return all(len(set(digits.at(cells))) == len(cells) for _, cells in groups)


class Regions(_Groups, type="regions", also_called="jigsaw irregular"):
    """No digit repeats in any of `regions`, which come on top of the grid's own."""

    regions: RegionsField

    def fit(self, grid: Grid) -> None:
        super().fit(grid)
        for label, cells in self.regions:
            if len(cells) > len(grid.digits):
                raise InputError(
                    f"region {label} has {len(cells)} cells, but there are only "
                    f"{len(grid.digits)} digits"
                )

    def groups(self, grid: Grid) -> Iterator[Region]:
        for label, cells in self.regions:
            # Imports give each region a rule of its own, and so the same letter.
            name = label if len(self.regions) > 1 else f"at {min(cells)}"
            yield Region(f"extra region {name}", cells)

    def marks(self, grid: Grid) -> Iterator[Mark]:
        yield from (Area(cells, label) for label, cells in self.regions)
        yield Caption("No digit repeats in a tinted region.")


class Diagonal(_Groups, type="diagonal"):
    """No digit repeats on a long diagonal: the `rising` one, the `falling` one, or `both`."""

    direction: Annotated[Literal["both", "rising", "falling"], ANY_CASE] = "both"
    legend = "No digit repeats on a marked diagonal."

    @property
    def place(self) -> str:
        return "" if self.direction == "both" else self.direction

    def fit(self, grid: Grid) -> None:
        if any(rows != columns for _, rows, columns in grid.frames):
            raise InputError(f"needs a square grid, not a {grid}")

    def groups(self, grid: Grid) -> Iterator[Region]:
        for corner, side, _ in grid.frames:
            falling = tuple(corner.shifted(n, n) for n in range(side))
            rising = tuple(corner.shifted(side - 1 - n, n) for n in range(side))
            for direction, cells in (("falling", falling), ("rising", rising)):
                if self.direction in ("both", direction):
                    yield Region(f"diagonal {cells[0]}-{cells[-1]}", cells)

    def marks(self, grid: Grid) -> Iterator[Mark]:
        for _, (first, *_, last) in self.groups(grid):
            half = 0.5 if last.row > first.row else -0.5
            ends = (first.row - half, first.column - 0.5), (last.row + half, last.column + 0.5)
            yield Line(ends, "blue", 0.04)


class Windoku(_Groups, type="windoku", also_called="hyper"):
    """No digit repeats in a window: box-shaped areas from r2c2, one cell apart and off the edge."""

    legend = "No digit repeats in a shaded window."

    def fit(self, grid: Grid) -> None:
        if not any(self.groups(grid)):
            raise InputError(f"no window fits a {grid}; draw them with a rule of type 'regions'")

    def groups(self, grid: Grid) -> Iterator[Region]:
        for corner, rows, columns in grid.frames:
            box = grid.layout if isinstance(grid.layout, tuple) else default_box(rows, columns)
            height, width = box or (rows, columns)
            downs = range(1, rows - height, height + 1)
            for step in product(downs, range(1, columns - width, width + 1)):
                start = corner.shifted(*step)
                yield Region(f"window {start}", rectangle(start, height, width))

    def marks(self, grid: Grid) -> Iterator[Mark]:
        return (Area(cells, colour="grey") for _, cells in grid.without_holes(self.groups(grid)))


class DisjointGroups(_Groups, type="disjoint-groups"):
    """Cells at the same place in their boxes or regions, in reading order, all differ."""

    def fit(self, grid: Grid) -> None:
        if not grid.regions:
            raise InputError("needs a grid with boxes or regions")
        if len(set(map(len, whole_regions(grid)))) > 1:
            raise InputError("needs boxes or regions of one size")

    def groups(self, grid: Grid) -> Iterator[Region]:
        for number, frame in enumerate(grid.frames, 1):
            inside = set(rectangle(*frame))
            boxes = filter(inside.issuperset, whole_regions(grid))
            suffix = f" of grid {number}" if grid.subgrids else ""
            for place, cells in enumerate(zip(*boxes, strict=True), 1):
                yield Region(f"disjoint group {place}{suffix}", cells)

    def marks(self, grid: Grid) -> Iterator[Mark]:
        yield Caption("Cells at the same place in their boxes hold different digits.")


class Clone(Rule, type="clone"):
    """Each of `cells` holds the same digit as the one of `twins` at the same place in the list."""

    cells: OrderedCells
    twins: OrderedCells

    def fit(self, grid: Grid) -> None:
        super().fit(grid)
        if len(self.cells) != len(self.twins):
            raise InputError(f"twins: expected {len(self.cells)} cells, got {len(self.twins)}")

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        for pair in zip(self.cells, self.twins, strict=True):
            yield Table(pair, pairs_where(eq, grid.digits))

    def holds(self, digits: Filling) -> bool:
        return digits.at(self.cells) == digits.at(self.twins)

    def marks(self, grid: Grid) -> Iterator[Mark]:
        yield Area(self.cells, colour="teal")
        yield Area(self.twins, colour="teal")
        yield Caption(
            f"The shapes at {min(self.cells)} and {min(self.twins)} hold the same digits."
        )

    def wording(self, grid: Grid) -> Iterator[Wording]:
        for cell, twin in zip(self.cells, self.twins, strict=True):
            yield Wording(f"the clone on {cell}", f"holds the same digit as {twin}", (cell, twin))


class SameDigits(Declared, type="same-digits"):
    """All of `regions` hold the same digits, each as often, in any order."""

    regions: RegionsField
    called = "the area marked = at {place}"
    claim = "holds the same digits as the others, in any order"

    def fit(self, grid: Grid) -> None:
        super().fit(grid)
        if len({len(cells) for _, cells in self.regions}) > 1:
            raise InputError("the regions must all be one size")

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        for (one, other), digit in product(pairwise(self.regions), grid.digits):
            yield Linear.equal(holding(one.cells, [digit]), holding(other.cells, [digit]))

    def holds(self, digits: Filling) -> bool:
        return len({tuple(sorted(digits.at(cells))) for _, cells in self.regions}) == 1

    def marks(self, grid: Grid) -> Iterator[Mark]:
        yield from (Area(cells, "=", "pink") for _, cells in self.regions)
        yield Caption("Areas marked = hold the same digits, in any order.")
