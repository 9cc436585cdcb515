"""Rules about a layer as a whole."""

from collections.abc import Iterator, Mapping
from itertools import groupby, product
from operator import eq

from ..core.cells import Cell
from ..core.errors import InputError
from ..core.filling import Filling
from ..core.grid import Grid
from ..core.primitives import (
    AllDifferent,
    Is,
    Linear,
    Primitive,
    Table,
    Unknown,
    pairs_where,
    rows_where,
)
from ..core.wording import Wording, counted, listed
from ._connectivity import Encoding, rooted
from ._declared import Declared
from ._encoding import Machine, holding, reading, weighted
from ._fields import DigitList, Positive, require_digits
from ._geometry import full_squares


class OnLayer(Declared):
    """A rule that ties a layer of the grid's shape to the grid."""

    layer: str

    @property
    def place(self) -> str:
        return self.layer

    def fit(self, grid: Grid) -> None:
        super().fit(grid)
        grid.layer_over(self.layer)


class Connected(Declared, type="connected"):
    """The cells that hold one of `digits` form one area, joined along edges.

    They are the cells of `layer`, or else of the grid. There are `size` of them, or at least one.
    `encoding` chooses the formulation, and never changes the solutions.
    """

    digits: DigitList
    layer: str | None = None
    size: Positive | None = None
    encoding: Encoding = "tree"
    legend = "The {_area} {_claim}."
    called = "the {_area}"
    claim = "{_claim}"

    @property
    def place(self) -> str:
        return f"{self.layer or ''} {','.join(map(str, self.digits))}".strip()

    def _shape(self, grid: Grid) -> Grid:
        return grid if self.layer is None else grid.layer(self.layer).grid

    def fit(self, grid: Grid) -> None:
        require_digits(self._shape(grid), self.digits)

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        shape = self._shape(grid)
        cells = shape.cells if self.layer is None else grid.layer(self.layer).cells
        own = dict(zip(shape.cells, cells, strict=True))
        inside: dict[Cell, Is] = {}
        for place, cell in own.items():
            if len(self.digits) == 1:
                inside[place] = Is(cell, self.digits[0])
            else:
                flag = Unknown(f"whether {cell} is in the area")
                rows = frozenset((digit, int(digit in self.digits)) for digit in shape.digits)
                yield Table((cell, flag), rows)
                inside[place] = Is(flag, 1)
        yield Linear(weighted(1, inside.values()), self.size or 1, self.size)
        yield from _one_area(shape, inside, min(self.size or len(own), len(own)), self.encoding)

    def holds(self, digits: Filling) -> bool:
        values = digits if self.layer is None else digits.layers[self.layer]
        inside = {cell for cell, digit in values.items() if digit in self.digits}
        return self.size in (None, len(inside)) and _is_one_area(values.grid, inside)

    def _area(self, grid: Grid) -> str:
        symbols = listed(map(self._shape(grid).symbol, self.digits), "or")
        return f"area with {self.layer or 'digit'} {symbols}"

    @property
    def _claim(self) -> str:
        return (
            f"is in one piece of {counted(self.size, 'cell')}" if self.size else "is in one piece"
        )


def _one_area(
    shape: Grid, inside: Mapping[Cell, Is], largest: int, encoding: Encoding
) -> Iterator[Primitive]:
    """The first cell inside is the area's root, and each cell outside is a root of its own."""
    roots: dict[Cell, Is] = {}
    begun = Unknown("whether the area has begun at the start", (0,))
    for cell, fact in inside.items():
        root = Unknown(f"whether {cell} is a root")
        begun_here = Unknown(f"whether the area has begun by {cell}")
        first = ((1, begun_here), (-1, begun))
        yield Linear(first, low=0)
        yield Linear((*first, (-1, fact)), high=0)
        yield Linear(((1, begun_here), (-1, fact)), low=0)
        yield Linear((*first, (-1, fact), (-1, root)), -1, -1)
        roots[cell], begun = Is(root, 1), begun_here
    links = {(one, other): (inside[one], inside[other]) for one, other in shape.pairs()}
    # A shortest way of k cells touches itself in just k - 1 links, and a cell off it is in four.
    longest = (4 * len(inside) - len(links) - 1) // 3
    yield from rooted(roots, links, largest, encoding, min(largest, longest))


def _is_one_area(shape: Grid, cells: set[Cell]) -> bool:
    if not cells:
        return False
    unreached = set(cells)
    frontier = [unreached.pop()]
    while frontier:
        reached = unreached.intersection(shape.around(frontier.pop()))
        unreached -= reached
        frontier += reached
    return not unreached


class _OnTwoValues(OnLayer):
    def fit(self, grid: Grid) -> None:
        super().fit(grid)
        if (found := len(grid.layer(self.layer).grid.digits)) != 2:
            raise InputError(
                f"the layer {self.layer} needs two digits, such as [0, 1], but has {found}"
            )


class YinYang(_OnTwoValues, type="yin-yang"):
    """Each of the two values of `layer` forms one connected area, and neither fills a 2×2 square.

    `encoding` chooses the formulation of connectedness.
    """

    encoding: Encoding = "tree"
    legend = "Shaded cells are connected, as are the others, and no 2×2 is all alike."

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        layer = grid.layer(self.layer)
        shades = layer.grid.digits
        for shade in shades:
            area = Connected(layer=self.layer, digits=[shade], encoding=self.encoding)
            yield from area.constraints(grid)
        is_whole = len(grid.cells) == grid.rows * grid.columns

        # Implied in a whole rectangle: joining one diagonal of a chequer would cut off the other.
        def is_allowed(a: int, b: int, c: int, d: int) -> bool:
            return not (a == d and b == c and (a == b or is_whole))

        rows = rows_where(is_allowed, *[shades] * 4)
        for square in full_squares(grid):
            yield Table(tuple(map(layer.at, square)), rows, label=f"the 2×2 square at {square[0]}")
        if is_whole:
            edge = [layer.at(cell) for cell in _edge(grid)]
            yield reading(edge, shades, _two_stretches)

    def holds(self, digits: Filling) -> bool:
        shading = digits.layers[self.layer]
        shape = shading.grid
        areas = [{cell for cell in shading if shading[cell] == shade} for shade in shape.digits]
        filled = any(area.issuperset(square) for square in full_squares(shape) for area in areas)
        return not filled and all(_is_one_area(shape, area) for area in areas)

    def wording(self, grid: Grid) -> Iterator[Wording]:
        yield Wording("the yin-yang rule", "keeps each shade in one piece")
        layer = grid.layer(self.layer)
        for square in full_squares(grid):
            claim = "cannot be all one shade, or a chequer that cuts a shade in two"
            yield Wording(f"the 2×2 square at {square[0]}", claim, tuple(map(layer.at, square)))


def _edge(grid: Grid) -> list[Cell]:
    """The outermost cells, clockwise."""
    top, bottom = grid.row(1), grid.row(grid.rows)
    left, right = grid.column(1), grid.column(grid.columns)
    return [*top[:-1], *right[:-1], *bottom[:0:-1], *left[:0:-1]]


def _two_stretches() -> Machine:
    """Implied: round the edge the shade changes at most twice, or the two areas would cross."""

    def step(state: tuple[int | None, int], shade: int) -> tuple[int, int] | None:
        last, changes = state
        if last not in (None, shade):
            changes += 1
        return (shade, changes) if changes <= 2 else None

    return (None, 0), step, lambda state: True


class Doublers(_OnTwoValues, type="doublers"):
    """One cell of each row, column and region has the higher of the two values of `layer`.

    The digits in those cells all differ. With the layer's digits `[1, 2]`, and the layer named as
    the puzzle's `multipliers`, those cells count twice in sums.
    """

    legend = "Each row, column and region has one doubler, and no digit is doubled twice."

    def fit(self, grid: Grid) -> None:
        super().fit(grid)
        if not grid.lines or grid.subgrids:
            raise InputError("needs one grid whose digits differ in each row and column")

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        layer = grid.layer(self.layer)
        marked = layer.grid.digits[1]
        for label, cells in grid.groups:
            flags = holding(map(layer.at, cells), [marked])
            yield Linear.equal(flags, 1, label=f"the doubler of {label}")
        same = pairs_where(eq, grid.digits)
        # The rows would do; the columns and regions say the same again, for stronger propagation.
        for _, family in groupby(grid.groups, key=lambda group: group.label.split()[0]):
            doubled = {g: Unknown(f"the doubled digit of {g.label}", grid.digits) for g in family}
            yield AllDifferent(tuple(doubled.values()), label="the doubled digits")
            for group, digit in doubled.items():
                for cell in group.cells:
                    tie = Table((cell, digit), same, label=f"the doubler of {group.label}")
                    yield tie.only_if(Is(layer.at(cell), marked))

    def holds(self, digits: Filling) -> bool:
        values = digits.layers[self.layer]
        marked = {cell for cell, value in values.items() if value == values.grid.digits[1]}
        one_each = all(len(marked.intersection(cells)) == 1 for _, cells in digits.grid.groups)
        return one_each and len(set(digits.at(marked))) == len(marked)

    def wording(self, grid: Grid) -> Iterator[Wording]:
        yield Wording("the doublers rule", "doubles no digit twice")
        for label, cells in grid.groups:
            yield Wording(label, "has one doubler", tuple(map(grid.layer(self.layer).at, cells)))


class Orthogonal(OnLayer, type="orthogonal"):
    """No two cells have both the same value in `layer` and the same digit.

    With `other`, that layer's values take the place of the digits.
    """

    other: str | None = None
    legend = "No two cells agree in both {_first} and {layer}."
    claim = "lets no two cells agree in both {_first} and {layer}"

    @property
    def place(self) -> str:
        return f"{self.layer} and {self.other}" if self.other else self.layer

    @property
    def _first(self) -> str:
        return self.other or "digit"

    def fit(self, grid: Grid) -> None:
        super().fit(grid)
        if self.other is not None:
            grid.layer_over(self.other)

    def _pairs(self, grid: Grid) -> list[tuple[Cell, Cell]]:
        firsts = grid.cells if self.other is None else grid.layer(self.other).cells
        return list(zip(firsts, grid.layer(self.layer).cells, strict=True))

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        pairs = self._pairs(grid)
        values = list(product(*(grid.values_in([cell]) for cell in pairs[0])))
        halves = [frozenset((pair[side], n) for n, pair in enumerate(values)) for side in (0, 1)]
        numbers = [Unknown(f"the pair in {cell}", range(len(values))) for cell in grid.cells]
        for pair, number in zip(pairs, numbers, strict=True):
            for cell, rows in zip(pair, halves, strict=True):
                yield Table((cell, number), rows)
        yield AllDifferent(tuple(numbers))
        if len(values) == len(numbers):  # implied: then every pair has to be somewhere
            for value in range(len(values)):
                yield Linear.equal([Is(number, value) for number in numbers], 1)

    def holds(self, digits: Filling) -> bool:
        pairs = [tuple(digits.at(pair)) for pair in self._pairs(digits.grid)]
        return len(set(pairs)) == len(pairs)
