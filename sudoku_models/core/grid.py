"""The geometry of a puzzle: its cells, its digits, and the groups that come with it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import count, filterfalse, product
from math import isqrt

from .cells import SYMBOLS, Cell, Region, RegionMap
from .errors import InputError

ORTHOGONAL = ((-1, 0), (0, -1), (0, 1), (1, 0))


@lru_cache(maxsize=64)
def default_box(rows: int, columns: int) -> tuple[int, int] | None:
    """The squarest box that tiles the grid, wide before tall, or None where none does.

    >>> default_box(6, 6), default_box(7, 7)
    ((2, 3), None)
    """
    area = max(rows, columns)
    for height in range(isqrt(area), 1, -1):
        if area % height == 0:
            for down, across in ((height, area // height), (area // height, height)):
                if rows % down == 0 and columns % across == 0:
                    return down, across
    return None


@lru_cache(maxsize=1024)
def rectangle(corner: Cell, rows: int, columns: int) -> tuple[Cell, ...]:
    """The cells of a rectangle in reading order, from its top-left corner."""
    return tuple(corner.shifted(*step) for step in product(range(rows), range(columns)))


@lru_cache(maxsize=64)
def _lines(corner: Cell, rows: int, columns: int, suffix: str) -> tuple[Region, ...]:
    left, top = rectangle(corner, rows, 1), rectangle(corner, 1, columns)
    return (
        *(Region(f"row {start.row}{suffix}", rectangle(start, 1, columns)) for start in left),
        *(Region(f"column {start.column}{suffix}", rectangle(start, rows, 1)) for start in top),
    )


@dataclass(frozen=True)
class Grid:
    """Cells and digits. `Puzzle` makes it from a spec's keys."""

    rows: int
    columns: int
    digits: tuple[int, ...]
    layout: tuple[int, int] | RegionMap | None = None
    """The height and width of a box, or irregular regions, or no regions."""
    lines: bool = True
    """Whether digits differ along each row and column."""
    subgrids: tuple[Cell, ...] = ()
    """Top-left corners of overlapping square grids, as in a samurai. Other cells are holes."""

    def __contains__(self, cell: object) -> bool:
        return cell in self.index

    def __str__(self) -> str:
        return f"{self.rows}×{self.columns} grid"

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """Every cell, in reading order."""
        frames = [rectangle(*frame) for frame in self._frames]
        return tuple(sorted(set().union(*frames))) if self.subgrids else frames[0]

    @cached_property
    def index(self) -> dict[Cell, int]:
        """Each cell's place in `cells`."""
        return dict(zip(self.cells, count()))

    @cached_property
    def regions(self) -> tuple[Region, ...]:
        """The boxes, numbered from 1 in reading order, or the irregular regions."""
        if self.layout is None:
            return ()
        if isinstance(self.layout, RegionMap):
            return self.layout.regions
        height, width = self.layout
        corners = {
            corner.shifted(down, across)
            for corner, rows, columns in self._frames
            for down, across in product(range(0, rows, height), range(0, columns, width))
        }
        return tuple(
            Region(str(number), rectangle(corner, height, width))
            for number, corner in enumerate(sorted(corners), 1)
        )

    @cached_property
    def groups(self) -> tuple[Region, ...]:
        """The rows, columns and regions whose digits must differ, labelled with their names."""
        lines: list[Region] = []
        for number, frame in enumerate(self._frames if self.lines else (), 1):
            lines += _lines(*frame, f" of grid {number}" if self.subgrids else "")
        noun = "region" if isinstance(self.layout, RegionMap) else "box"
        return (*lines, *(Region(f"{noun} {label}", cells) for label, cells in self.regions))

    @property
    def _frames(self) -> list[tuple[Cell, int, int]]:
        side = len(self.digits)
        whole = [(Cell(1, 1), self.rows, self.columns)]
        return [(corner, side, side) for corner in self.subgrids] or whole

    def symbol(self, digit: int) -> str:
        """How a sentence writes a digit."""
        return SYMBOLS[digit]

    def worded(self, text: str) -> str:
        """A sentence with the grid's labels in place of the names of cells, rows and columns."""
        return text

    def row(self, number: int) -> tuple[Cell, ...]:
        return tuple(cell for cell in self.cells if cell.row == number)

    def column(self, number: int) -> tuple[Cell, ...]:
        return tuple(cell for cell in self.cells if cell.column == number)

    def around(self, cell: Cell, steps: Iterable[tuple[int, int]] = ORTHOGONAL) -> list[Cell]:
        """The cells of the grid that lie one of `steps` away."""
        index = self.index
        return [other for down, right in steps if (other := cell.shifted(down, right)) in index]

    def pairs(self, steps: Iterable[tuple[int, int]] = ORTHOGONAL) -> Iterator[tuple[Cell, Cell]]:
        """Each pair of cells one of `steps` apart, once and in reading order."""
        forward = sorted({max((down, right), (-down, -right)) for down, right in steps})
        return iter(_pairs(self, tuple(forward)))

    def require_cells(self, cells: Iterable[Cell]) -> None:
        """Raise `InputError` for a cell off the grid."""
        for cell in filterfalse(self.index.__contains__, cells):
            raise InputError(f"{cell} is off the {self}")

    def require_digit(self, digit: object) -> None:
        """Raise `InputError` for a digit that the grid does not use."""
        if digit not in self.digits:
            low, high = self.digits[0], self.digits[-1]
            in_a_run = high - low + 1 == len(self.digits)
            known = f"{low} to {high}" if in_a_run else ", ".join(map(str, self.digits))
            raise InputError(f"digit {digit} is out of range; the digits are {known}")

    def require_regions(self, regions: RegionMap) -> None:
        """Raise `InputError` for a map of another shape, or a region off the grid."""
        if regions.shape not in (None, (self.rows, self.columns)):
            raise InputError(
                "the map is {}×{}, but this is a {}".format(*regions.shape or (), self)
            )
        for _, cells in regions:
            self.require_cells(cells)


@lru_cache(maxsize=16)
def _pairs(grid: Grid, steps: tuple[tuple[int, int], ...]) -> list[tuple[Cell, Cell]]:
    """A rule's check asks for these again at every solution."""
    return [(cell, other) for cell in grid.cells for other in grid.around(cell, steps)]


@lru_cache(maxsize=32)
def shared(grid: Grid) -> Grid:
    """The first of equal grids, whose tables are already built."""
    return grid
