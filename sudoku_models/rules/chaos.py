"""Chaos construction, in which the solver finds the regions, and the clues about them."""

from collections.abc import Iterable, Iterator
from itertools import pairwise, product, takewhile
from typing import Annotated

from ..core.cells import Cell
from ..core.errors import InputError
from ..core.fields import CellPath, OneCell, Whole
from ..core.filling import Filling
from ..core.grid import ORTHOGONAL, Grid, Layer
from ..core.known import joined
from ..core.marks import Caption, Line, Mark, Outline, Shape
from ..core.primitives import Is, Linear, Primitive, Table, Term, Unknown
from ..core.wording import Wording
from ._connectivity import Encoding, Links, rooted
from ._declared import OwnCells
from ._encoding import holding, weighted
from ._fields import NOT_EMPTY
from .layers import Connected, OnLayer

_UNCLAIMED = -1


def _links_in_words(layer: Layer, pairs: Iterable[tuple[Cell, Cell]]) -> tuple[tuple[Is, str], ...]:
    phrases = []
    for one, other in map(sorted, pairs):
        link = joined(layer, one, other).variable
        phrases.append((Is(link, 1), f"{one} is joined to {other}"))
        phrases.append((Is(link, 0), f"{one} is cut off from {other}"))
    return tuple(phrases)


class ChaosConstruction(OnLayer, type="chaos-construction"):
    """`layer` parts the grid into connected regions of one size, in which no digit repeats.

    There is a region for each of the layer's digits. They are numbered by their first cells, in
    reading order. `encoding` chooses the formulation of connectedness.
    """

    encoding: Encoding = "tree"
    legend = "Find connected regions of {_size} cells, in which no digit repeats."

    @property
    def partition(self) -> str:
        return self.layer

    def _size(self, grid: Grid) -> int:
        return len(grid.cells) // len(grid.layer(self.layer).grid.digits)

    def fit(self, grid: Grid) -> None:
        super().fit(grid)
        cells, regions = len(grid.cells), len(grid.layer(self.layer).grid.digits)
        if cells % regions or cells // regions > len(grid.digits):
            raise InputError(
                f"the {regions} digits of {self.layer} cannot number regions of one size, "
                f"at most {len(grid.digits)}, in {cells} cells"
            )

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        layer = grid.layer(self.layer)
        size = self._size(grid)
        for label in layer.grid.digits:
            yield Linear.equal(holding(layer.cells, [label]), size)
        yield from _no_repeats(grid, layer, is_house=size == len(grid.digits))
        roots = {cell: Unknown(f"whether {cell} starts a region") for cell in grid.cells}
        yield from _numbered_in_order(layer, roots)
        links = {pair: (joined(layer, *pair),) for pair in grid.pairs()}
        yield from rooted({c: Is(root, 1) for c, root in roots.items()}, links, size, self.encoding)
        if size > 1:
            yield from _borders_make_sense(grid, links)

    def holds(self, digits: Filling) -> bool:
        labels, cells = digits.layers[self.layer], digits.grid.cells
        numbering = tuple(dict.fromkeys(labels.at(cells)))
        size = self._size(digits.grid)
        areas = (Connected(layer=self.layer, digits=[label], size=size) for label in numbering)
        return (
            numbering == labels.grid.digits
            and len({(labels[cell], digits[cell]) for cell in cells}) == len(cells)
            and all(area.holds(digits) for area in areas)
        )

    def wording(self, grid: Grid) -> Iterator[Wording]:
        phrases = _links_in_words(grid.layer(self.layer), grid.pairs())
        claim = f"are each {self._size(grid)} connected cells with no repeat"
        yield Wording("the regions", claim, phrases=phrases)


def _no_repeats(grid: Grid, layer: Layer, *, is_house: bool) -> Iterator[Primitive]:
    """Wherever a digit stands, the cell's region claims it, and a region has one claim to each."""
    labels, digits = layer.grid.digits, grid.digits
    by_own_region = frozenset((label, claim) for label in labels for claim in (label, _UNCLAIMED))
    for digit in digits:
        elsewhere = ((other, _UNCLAIMED) for other in digits if other != digit)
        if_there = frozenset((*product([digit], labels), *elsewhere))
        claims = []
        for cell, region in zip(grid.cells, layer.cells, strict=True):
            claims.append(Unknown(f"the region of a {digit} in {cell}", (_UNCLAIMED, *labels)))
            yield Table((cell, claims[-1]), if_there)
            yield Table((region, claims[-1]), by_own_region)
        for label in labels:
            yield Linear(weighted(1, (Is(claim, label) for claim in claims)), int(is_house), 1)


def _borders_make_sense(grid: Grid, links: Links) -> Iterator[Primitive]:
    """Implied: no cell is walled in, and no wall stops at a corner.

    These speak of no region's number, so what a solver learns from them holds for every region.
    """
    joins = {way: link for pair, (link,) in links.items() for way in (pair, pair[::-1])}
    for cell in grid.cells:
        yield Linear(weighted(1, (joins[cell, n] for n in grid.around(cell))), low=1)
        ring = [cell, *grid.around(cell, ((0, 1), (1, 1), (1, 0))), cell]
        if len(ring) == 5:
            sides = [joins[pair] for pair in pairwise(ring)]
            for last in sides:
                yield Linear(tuple((-1 if side == last else 1, side) for side in sides), high=2)


def _numbered_in_order(layer: Layer, roots: dict[Cell, Unknown]) -> Iterator[Primitive]:
    """A cell is in a region that has begun, or starts the next, so a layout has one numbering."""
    labels = layer.grid.digits
    begun = Unknown("the number of regions before the first cell", (0,))
    steps = [
        (count, label, count, 0) for count in range(len(labels) + 1) for label in labels[:count]
    ]
    steps += [(count, label, count + 1, 1) for count, label in enumerate(labels)]
    rows = frozenset(steps)
    for cell, root in roots.items():
        before, begun = begun, Unknown(f"the number of regions by {cell}", range(len(labels) + 1))
        yield Table((before, layer.at(cell), begun, root), rows)


class _ChaosClue(OwnCells, OnLayer):
    cell: OneCell
    offset: Whole = 0

    @property
    def place(self) -> str:
        return str(self.cell)

    def _sum_is_clue(self, parts: Iterable[Term], known: int) -> Linear:
        total = self.offset - known
        return Linear((*weighted(1, parts), (-1, self.cell)), total, total)

    @property
    def _counts(self) -> str:
        return f", plus {self.offset}, counts" if self.offset else " counts"

    @property
    def _less(self) -> str:
        if not self.offset:
            return ""
        return f", {'less' if self.offset > 0 else 'plus'} {abs(self.offset)}"


class ChaosArrow(_ChaosClue, type="chaos-arrow"):
    """The digit in `cell`, plus `offset`, counts the cells that `arms` see in their own region.

    The arms all start on one cell, which counts once, and see as far as a region's border in
    `layer`. By default they go from `cell` to the four edges of the grid.
    """

    arms: Annotated[tuple[CellPath, ...], NOT_EMPTY] | None = None

    def _arms(self, grid: Grid) -> tuple[tuple[Cell, ...], ...]:
        steps = range(max(grid.rows, grid.columns))
        rays = (
            (self.cell.shifted(n * down, n * right) for n in steps) for down, right in ORTHOGONAL
        )
        return self.arms or tuple(tuple(takewhile(grid.__contains__, ray)) for ray in rays)

    def fit(self, grid: Grid) -> None:
        super().fit(grid)
        if len({arm[0] for arm in self._arms(grid)}) > 1:
            raise InputError("arms: they must all start on one cell")

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        layer, lengths = grid.layer(self.layer), []
        for arm in self._arms(grid):
            length = Unknown(f"how far {self.title} sees toward {arm[-1]}", range(len(arm)))
            lengths.append(length)
            for place, pair in enumerate(pairwise(arm)):
                passed = [Is(length, further) for further in range(place + 1, len(arm))]
                together = joined(layer, *pair)
                yield Linear((*weighted(1, passed), (-1, together)), high=0)
                yield Linear(weighted(1, [Is(length, place), together]), high=1)
        yield self._sum_is_clue(lengths, known=1)

    def holds(self, digits: Filling) -> bool:
        labels, seen = digits.layers[self.layer], 1
        for start, *rest in self._arms(digits.grid):
            seen += len(list(takewhile(labels[start].__eq__, labels.at(rest))))
        return digits[self.cell] + self.offset == seen

    def wording(self, grid: Grid) -> Iterator[Wording]:
        pairs = (pair for arm in self._arms(grid) for pair in pairwise(arm))
        yield Wording(
            f"the chaos arrow at {self.cell}",
            f"counts the cells that it sees in its region{self._less}",
            phrases=_links_in_words(grid.layer(self.layer), pairs),
        )

    def marks(self, grid: Grid) -> Iterator[Mark]:
        for start, *rest in self._arms(grid):
            if rest:
                down, right = rest[0].row - start.row, rest[0].column - start.column
                reach = max(abs(down), abs(right), 1)
                points = tuple(
                    (start.row + part * down / reach, start.column + part * right / reach)
                    for part in (0.26, 0.46)
                )
                yield Line(points, "ink", 0.03, arrowhead=True)
        yield Caption(
            f"A digit with arrows{self._counts} the cells of its region that they see, itself too."
        )


class ChaosCount(_ChaosClue, type="chaos-count"):
    """The digit in `cell`, plus `offset`, counts those of `cells` in the first one's region.

    The regions are those of `layer`. By default the cells are `cell` and all that touch it.
    """

    cells: CellPath | None = None

    def _counted(self, grid: Grid) -> tuple[Cell, ...]:
        touching = grid.around(self.cell, product((-1, 0, 1), (-1, 0, 1)))
        return self.cells or tuple(dict.fromkeys([self.cell, *touching]))

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        layer, cells = grid.layer(self.layer), self._counted(grid)
        others = [joined(layer, cells[0], cell) for cell in cells if cell != cells[0]]
        yield self._sum_is_clue(others, known=len(cells) - len(others))

    def holds(self, digits: Filling) -> bool:
        labels = digits.layers[self.layer].at(self._counted(digits.grid))
        return digits[self.cell] + self.offset == labels.count(labels[0])

    def wording(self, grid: Grid) -> Iterator[Wording]:
        first, *others = self._counted(grid)
        yield Wording(
            f"the chaos count at {self.cell}",
            f"counts those of its cells in the region of {first}{self._less}",
            phrases=_links_in_words(grid.layer(self.layer), ((first, each) for each in others)),
        )

    def marks(self, grid: Grid) -> Iterator[Mark]:
        yield Shape(self._counted(grid)[0], width=0.8, fill=None, border="blue")
        if self.cells:
            yield Outline(tuple(dict.fromkeys(self.cells)))
        where = "in its cage" if self.cells else "that touch it, even at a corner"
        yield Caption(f"A circled digit{self._counts} its region's cells {where}, itself too.")
