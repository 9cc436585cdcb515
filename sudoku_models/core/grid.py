"""The geometry of a puzzle: its cells, its digits, and the groups that come with it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import count, filterfalse, product, repeat
from math import isqrt
from typing import Literal

from .cells import SYMBOLS, Cell, LayerCell, Region, RegionMap
from .errors import InputError, unknown_name
from .labels import Labels
from .naming import Naming
from .primitives import Defined, Primitive, Table, Unknown, Variable

Frame = tuple[Cell, int, int]
Look = Literal["digits", "shading", "circles", "regions"]
_FIRST_CELL = Cell(1, 1)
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
def _lines(corner: Cell, rows: int, columns: int, suffix: str) -> dict[str, list[Region]]:
    left, top = rectangle(corner, rows, 1), rectangle(corner, 1, columns)
    return {
        "rows": [Region(f"row {c.row}{suffix}", rectangle(c, 1, columns)) for c in left],
        "columns": [Region(f"column {c.column}{suffix}", rectangle(c, rows, 1)) for c in top],
    }


@lru_cache(maxsize=64)
def _cells(
    frames: tuple[Frame, ...], holes: frozenset[Cell]
) -> tuple[tuple[Cell, ...], dict[Cell, int], frozenset[Cell]]:
    """Grids of one shape share their cells, whatever their regions."""
    cells = frozenset().union(*(rectangle(*frame) for frame in frames)) - holes
    in_order = tuple(sorted(cells))
    return in_order, dict(zip(in_order, count())), cells


@dataclass(frozen=True)
class Layer:
    """A further grid of unknowns that rules share, such as a shading."""

    name: str
    grid: "Grid"
    counts: bool = True
    """Whether solutions that differ only here are different solutions."""
    look: Look = "digits"
    givens: tuple[tuple[Cell, int], ...] = ()

    def at(self, cell: Cell) -> LayerCell:
        """The layer's cell at the place of one of the grid's."""
        return LayerCell(cell.row, cell.column, self.name)

    def lies_on(self, grid: "Grid") -> bool:
        """Whether it has just the grid's shape."""
        own = self.grid
        return (own.rows, own.columns, own.cells) == (grid.rows, grid.columns, grid.cells)

    @cached_property
    def cells(self) -> tuple[LayerCell, ...]:
        return tuple(map(self.at, self.grid.cells))


@dataclass(frozen=True)
class Grid:
    """Cells and digits. `Puzzle` makes it from a spec's keys."""

    rows: int
    columns: int
    digits: tuple[int, ...]
    layout: tuple[int, int] | RegionMap | None = None
    """The height and width of a box, or irregular regions, or no regions."""
    lines: bool = True
    """Whether digits differ along each row, and along each column too."""
    subgrids: tuple[Cell, ...] = ()
    """Top-left corners of overlapping square grids, as in a samurai. Other cells are holes."""
    holes: frozenset[Cell] = frozenset()
    """Further cells that do not exist."""
    one_way: Literal["rows", "columns"] | None = None
    """The lines along which digits differ, where only one kind does."""
    worths: tuple[int, ...] | None = None
    """What each digit counts in a sum, if not itself."""
    multipliers: str | None = None
    """The layer whose value multiplies the worth of its cell."""
    layers: tuple[Layer, ...] = ()
    labels: Labels | None = None
    cells: tuple[Cell, ...] = field(init=False, compare=False, repr=False)
    """Every cell, in reading order."""
    index: dict[Cell, int] = field(init=False, compare=False, repr=False)
    """Each cell's place in `cells`."""
    cell_set: frozenset[Cell] = field(init=False, compare=False, repr=False)

    def __contains__(self, cell: object) -> bool:
        return cell in self.index

    def __str__(self) -> str:
        return f"{self.rows}×{self.columns} grid"

    def __post_init__(self) -> None:
        cells, index, cell_set = _cells(self.frames, self.holes)
        vars(self).update(cells=cells, index=index, cell_set=cell_set)

    @cached_property
    def _values(self) -> dict[Cell, tuple[int, ...]]:
        """What each cell may hold, in the grid and in its layers."""
        values = dict.fromkeys(self.cells, self.digits)
        for layer in self.layers:
            values.update(dict.fromkeys(layer.cells, layer.grid.digits))
        return values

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
            for corner, rows, columns in self.frames
            for down, across in product(range(0, rows, height), range(0, columns, width))
        }
        return self.without_holes(
            Region(str(number), rectangle(corner, height, width))
            for number, corner in enumerate(sorted(corners), 1)
        )

    @cached_property
    def groups(self) -> tuple[Region, ...]:
        """The rows, columns and regions whose digits must differ, labelled with their names."""
        found: list[Region] = []
        for number, frame in enumerate(self.frames, 1):
            lines = _lines(*frame, f" of grid {number}" if self.subgrids else "")
            for way in lines:
                if self.lines or way == self.one_way:
                    found += lines[way]
        noun = "region" if isinstance(self.layout, RegionMap) else "box"
        found += [Region(f"{noun} {label}", cells) for label, cells in self.regions]
        return self.without_holes(found)

    def without_holes(self, groups: Iterable[Region]) -> tuple[Region, ...]:
        """What is left of some groups once the holes are taken out."""
        if not self.holes:
            return tuple(groups)
        left = (Region(name, tuple(c for c in cells if c in self)) for name, cells in groups)
        return tuple(group for group in left if group.cells)

    @property
    def frames(self) -> tuple[Frame, ...]:
        """The corner, height and width of the grid, or of each of its overlapping grids."""
        if not self.subgrids:
            return ((_FIRST_CELL, self.rows, self.columns),)
        return tuple((corner, len(self.digits), len(self.digits)) for corner in self.subgrids)

    @property
    def cell_counts(self) -> tuple[int, int]:
        """How many cells the grid is written with: without its holes, or with them."""
        return len(self.cells), self.rows * self.columns

    @property
    def extras(self) -> list[str]:
        """The features in use that most other programs' formats lack."""
        features = {
            "holes": self.holes,
            "layers": self.layers,
            "worths": self.has_worths,
            "one-way lines": self.one_way,
        }
        return [name for name, used in features.items() if used]

    def layer(self, name: str) -> Layer:
        for layer in self.layers:
            if layer.name == name:
                return layer
        if not self.layers:
            raise InputError(f"there is no layer {name!r}; declare it as [layers.{name}]")
        raise unknown_name("layer", name, [layer.name for layer in self.layers])

    def layer_over(self, name: str) -> Layer:
        """A layer that must have the grid's shape."""
        if not (layer := self.layer(name)).lies_on(self):
            raise InputError(f"the layer {name} must have the shape of the grid")
        return layer

    @cached_property
    def has_worths(self) -> bool:
        """Whether a cell may count in a sum as something other than its digit."""
        return self.worths is not None or self.multipliers is not None

    def worth(self, digit: int) -> int:
        """What a digit counts in a sum, before any multiplier."""
        return digit if self.worths is None else self.worths[self.digits.index(digit)]

    @cached_property
    def worth_values(self) -> tuple[int, ...]:
        """All that a cell may count in a sum, in rising order."""
        return tuple(sorted({row[-1] for row in self._worth_rows}))

    @cached_property
    def _worth_rows(self) -> frozenset[tuple[int, ...]]:
        """Each digit, then any multiplier, then what they count."""
        if self.multipliers is None:
            return frozenset((digit, self.worth(digit)) for digit in self.digits)
        pairs = product(self.digits, self.layer(self.multipliers).grid.digits)
        return frozenset((digit, times, times * self.worth(digit)) for digit, times in pairs)

    def worths_of(self, cells: Sequence[Cell]) -> Sequence[Variable]:
        """The variables to add up in a sum over `cells`. A layer's cell counts as its digit."""
        if not self.has_worths:
            return cells
        return [cell if isinstance(cell, LayerCell) else self._worth_of(cell) for cell in cells]

    def _worth_of(self, cell: Cell) -> Defined:
        sources = [cell, self.layer(self.multipliers).at(cell)] if self.multipliers else [cell]

        def define(worth: Unknown) -> Iterator[Primitive]:
            yield Table((*sources, worth), self._worth_rows)

        return Defined(f"the worth of {cell}", self.worth_values, define)

    def sums_of(self, cells: Sequence[Cell]) -> range:
        """From the least that some cells can add up to, to the most."""
        choices = [self.worth_values if cell in self else self._values[cell] for cell in cells]
        return range(sum(each[0] for each in choices), sum(each[-1] for each in choices) + 1)

    def require_plain_sums(self) -> None:
        """Raise `InputError` on behalf of a rule that can only add the digits themselves."""
        if self.has_worths:
            raise InputError("adds the digits themselves, so it cannot go with worths")

    @cached_property
    def naming(self) -> Naming:
        """What the labels stand for."""
        labels = self.labels or Labels()
        digits = dict(zip(self.digits, labels.digits or repeat(""), strict=False))
        return Naming((self.rows, self.columns), self, labels.rows, labels.columns, digits)

    def symbol(self, digit: int) -> str:
        """How a sentence writes a digit: as its label, if it has one."""
        return self.naming.digits.get(digit) or SYMBOLS[digit]

    def worded(self, text: str) -> str:
        """A sentence with the grid's labels in place of the names of cells, rows and columns."""
        return self.labels.worded(text, self) if self.labels else text

    def row(self, number: int) -> tuple[Cell, ...]:
        return tuple(cell for cell in self.cells if cell.row == number)

    def column(self, number: int) -> tuple[Cell, ...]:
        return tuple(cell for cell in self.cells if cell.column == number)

    def around(self, cell: Cell, steps: Iterable[tuple[int, int]] = ORTHOGONAL) -> list[Cell]:
        """The cells of the grid, or of the same layer, that lie one of `steps` away."""
        known = self._values
        return [other for down, right in steps if (other := cell.shifted(down, right)) in known]

    def pairs(self, steps: Iterable[tuple[int, int]] = ORTHOGONAL) -> Iterator[tuple[Cell, Cell]]:
        """Each pair of cells one of `steps` apart, once and in reading order."""
        forward = sorted({max((down, right), (-down, -right)) for down, right in steps})
        return iter(_pairs(self, tuple(forward)))

    def values_in(self, cells: Iterable[Cell]) -> tuple[int, ...]:
        """All that some cells of the grid or its layers may hold. Others raise `InputError`."""
        cells = tuple(cells)
        if self.cell_set.issuperset(cells):
            return self.digits
        found: set[int] = set()
        for cell in cells:
            if cell not in self._values:
                raise self._missing(cell)
            found.update(self._values[cell])
        return tuple(sorted(found))

    def _missing(self, cell: Cell) -> InputError:
        if isinstance(cell, LayerCell):
            return InputError(f"{cell} is off its {self.layer(cell.layer).grid}")
        return InputError(f"{cell} is {'a hole in' if cell in self.holes else 'off'} the {self}")

    def require_cells(self, cells: Iterable[Cell]) -> None:
        """Raise `InputError` unless each cell is the grid's, or a layer's with no other digits."""
        for cell in filterfalse(self.cell_set.__contains__, cells):
            if strange := set(self.values_in([cell])) - set(self.digits):
                raise InputError(
                    f"{cell} may hold {min(strange)}, which is not a digit of the grid; "
                    "only formula, linear, count, table, automaton and pencil-marks can name it"
                )

    def require_own_cells(self, cells: Iterable[Cell]) -> None:
        """Raise `InputError` for a cell off the grid, or in a layer."""
        if (cell := next(filterfalse(self.cell_set.__contains__, cells), None)) is not None:
            self.values_in([cell])
            raise InputError(f"{cell} is in a layer, and only the grid's own cells can go here")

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
