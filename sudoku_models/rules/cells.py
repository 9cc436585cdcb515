"""Rules about single cells: what they may hold, and where they point."""

from collections.abc import Iterator
from operator import eq, gt, lt
from typing import Annotated, ClassVar, Literal

from ..core.cells import SYMBOLS, Cell
from ..core.errors import InputError
from ..core.fields import CellPath, Cells, OneCell
from ..core.filling import Filling
from ..core.grid import Grid
from ..core.marks import Area, Caption, Colour, Label, Line, Mark, Shape, middle
from ..core.primitives import Is, Primitive, Table, one_of, pairs_where
from ..core.rule import Rule
from ..core.wording import Wording, listed
from ._declared import Declared
from ._encoding import implies
from ._fields import ANY_CASE, DigitList, require_values
from ._geometry import whole_regions
from .dots import chevron


class _OfParity(Rule):
    cells: Cells
    laid_on = "single_cells"
    _remainder: ClassVar[int]

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        allowed = [digit for digit in grid.digits if digit % 2 == self._remainder]
        return (one_of(cell, allowed) for cell in self.cells)

    def holds(self, digits: Filling) -> bool:
        return all((digit & 1) == self._remainder for digit in digits.at(self.cells))

    def marks(self, grid: Grid) -> Iterator[Mark]:
        for cell in self.cells:
            yield Shape(cell, "round" if self._remainder else "square", fill="grey", border=None)

    def wording(self, grid: Grid) -> Iterator[Wording]:
        shape, claim = ("circle", "is odd") if self._remainder else ("square", "is even")
        return (Wording(f"the {shape} on {cell}", claim, (cell,)) for cell in self.cells)


class Odd(_OfParity, type="odd", also_called="odd-even"):
    """Each of `cells` holds an odd digit."""

    _remainder = 1
    legend = "A grey disc holds an odd digit."


class Even(_OfParity, type="even", also_called="odd-even"):
    """Each of `cells` holds an even digit."""

    _remainder = 0
    legend = "A grey square holds an even digit."


class PencilMarks(Rule, type="pencil-marks"):
    """Each of `cells` holds one of `digits`."""

    cells: Cells
    digits: DigitList
    legend = "A cell with small digits holds one of them."

    def fit(self, grid: Grid) -> None:
        require_values(grid, self.cells, self.digits)

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        return (one_of(cell, self.digits) for cell in self.cells)

    def holds(self, digits: Filling) -> bool:
        return set(digits.at(self.cells)) <= set(self.digits)

    def marks(self, grid: Grid) -> Iterator[Mark]:
        text = "".join(SYMBOLS[digit] for digit in self.digits)
        for row, column in self.cells:
            yield Label((row + 0.34, column), text, min(0.2, 1.4 / len(text)))

    def wording(self, grid: Grid) -> Iterator[Wording]:
        claim = f"allows only {listed(self.digits, 'or')}"
        return (Wording(f"the marking in {cell}", claim, (cell,)) for cell in self.cells)


class _Extreme(Rule):
    cells: Cells
    _largest: ClassVar[bool]
    laid_on = "single_cells"

    def _borders(self, grid: Grid) -> list[tuple[Cell, Cell]]:
        """Each marked cell with each unmarked neighbour."""
        marked = set(self.cells)
        return [(c, near) for c in self.cells for near in grid.around(c) if near not in marked]

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        rows = pairs_where(gt if self._largest else lt, grid.digits)
        return (Table(pair, rows) for pair in self._borders(grid))

    def holds(self, digits: Filling) -> bool:
        gaps = (digits[cell] - digits[near] for cell, near in self._borders(digits.grid))
        return all(gap > 0 if self._largest else gap < 0 for gap in gaps)

    def marks(self, grid: Grid) -> Iterator[Mark]:
        yield Area(self.cells, colour="grey")
        for cell, near in self._borders(grid):
            inside_the_edge = middle([cell] * 3 + [near] * 2)
            yield chevron(*((cell, near) if self._largest else (near, cell)), inside_the_edge)

    def wording(self, grid: Grid) -> Iterator[Wording]:
        neighbours: dict[Cell, list[Cell]] = {}
        for cell, near in self._borders(grid):
            neighbours.setdefault(cell, []).append(near)
        for cell, others in neighbours.items():
            claim = f"is {'larger' if self._largest else 'smaller'} than {listed(others)}"
            yield Wording(f"the {self.kind} on {cell}", claim, (cell, *others))


class Minimum(_Extreme, type="minimum", also_called="min-max"):
    """Each of `cells` is smaller than every adjacent cell that is not among them."""

    _largest = False
    legend = "A shaded cell with signs pointing in is smaller than its unshaded neighbours."


class Maximum(_Extreme, type="maximum", also_called="fortress min-max"):
    """Each of `cells` is larger than every adjacent cell that is not among them: a fortress."""

    _largest = True
    legend = "A shaded cell with signs pointing out is larger than its unshaded neighbours."


class Indexing(Rule, type="indexing"):
    """Each of `cells` says where the number of its own column, row or place in a box goes.

    By `column`, a digit v in row r, column c puts c in row r, column v (the 159 rule). By `row`,
    it puts r in row v, column c. By `box`, a v at place p of a region puts p at its place v.
    """

    cells: Cells
    by: Annotated[Literal["column", "row", "box"], ANY_CASE] = "column"

    def _house(self, grid: Grid, cell: Cell) -> dict[int, Cell]:
        """The cells of its row, column or box, by their places. A hole keeps its place."""
        if self.by == "column":
            return {each.column: each for each in grid.row(cell.row)}
        if self.by == "row":
            return {each.row: each for each in grid.column(cell.column)}
        box = next((box for box in whole_regions(grid) if cell in box), ())
        return {place: each for place, each in enumerate(box, 1) if each in grid}

    def fit(self, grid: Grid) -> None:
        grid.require_own_cells(self.cells)
        for cell in self.cells:
            if not self._house(grid, cell):
                raise InputError(f"{cell} is in no box or region")

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        for cell in self.cells:
            house = self._house(grid, cell)
            own = next(place for place in house if house[place] == cell)
            places = [digit for digit in grid.digits if digit in house and own in grid.digits]
            if len(places) < len(grid.digits):
                yield one_of(cell, places)
            for place in places:
                if place != own:
                    yield implies(Is(cell, place), Is(house[place], own))

    def holds(self, digits: Filling) -> bool:
        for cell in self.cells:
            house = self._house(digits.grid, cell)
            target = house.get(digits[cell])
            if target is None or house.get(digits[target]) != cell:
                return False
        return True

    def marks(self, grid: Grid) -> Iterator[Mark]:
        colours: dict[str, Colour] = {"column": "red", "row": "blue", "box": "green"}
        yield Area(self.cells, colour=colours[self.by])
        meaning = {
            "column": "in column c says in which column its row has the digit c",
            "row": "in row r says in which row its column has the digit r",
            "box": "at place p of a box, in reading order, says at which place the box has p",
        }
        yield Caption(f"A {colours[self.by]} cell {meaning[self.by]}.")

    def wording(self, grid: Grid) -> Iterator[Wording]:
        across = {"column": "row", "row": "column", "box": "box"}[self.by]
        for house in dict.fromkeys(tuple(self._house(grid, cell).items()) for cell in self.cells):
            own = {place: cell for place, cell in house if cell in self.cells}
            name, claim = f"the indexing in {listed(own.values())}", f"says where its {across} has"
            yield Wording(name, f"{claim} {listed(own)}", tuple(cell for _, cell in house))


class ValueIndexing(Declared, type="value-indexing"):
    """The digit in `cell` is also in `cells`, at the place given by the digit in `index`."""

    cell: OneCell
    index: OneCell
    cells: CellPath
    called = "the indexing arrow from {cell}"
    claim = "repeats that digit as far along as {index} says"

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        places = [digit for digit in grid.digits if 0 < digit <= len(self.cells)]
        yield one_of(self.index, places)
        for place in places:
            same = Table((self.cell, self.cells[place - 1]), pairs_where(eq, grid.digits))
            yield same.only_if(Is(self.index, place))

    def holds(self, digits: Filling) -> bool:
        return (digits[self.index], digits[self.cell]) in enumerate(digits.at(self.cells), 1)

    def marks(self, grid: Grid) -> Iterator[Mark]:
        yield Line((self.cell, self.index, *self.cells), "grey", 0.05, dashed=True, arrowhead=True)
        yield Shape(self.cell, width=0.3, fill="grey", border=None)
