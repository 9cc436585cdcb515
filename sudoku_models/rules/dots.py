"""Rules on the edge between two cells, and their negative forms."""

from abc import abstractmethod
from collections.abc import Iterator
from operator import gt
from typing import Annotated, ClassVar

from ..core.cells import Cell
from ..core.fields import IN_ORDER, Whole
from ..core.filling import Filling
from ..core.grid import Grid
from ..core.marks import Caption, Label, Line, Mark, Shape, middle
from ..core.primitives import Primitive, Table, pairs_where
from ..core.rule import Keys
from ..core.wording import Wording, as_sum, listed
from ._declared import Declared, OwnCells, PlainSums
from ._encoding import Digits, Rows
from ._fields import Natural, Numbers, Pair, Positive


def differ_by(a: int, b: int, gap: int) -> bool:
    return abs(a - b) == gap


def in_ratio(a: int, b: int, factor: int) -> bool:
    return a == factor * b or b == factor * a


def _add_to(a: int, b: int, total: int) -> bool:
    return a + b == total


class _OnEdge(Declared):
    cells: Pair
    laid_on = "edges"

    @property
    def place(self) -> str:
        return "{}-{}".format(*self.cells)


class Difference(_OnEdge, type="difference", also_called="kropki white-dot consecutive"):
    """The two `cells` differ by `gap`: a white Kropki dot."""

    gap: Natural = 1
    legend = "Digits joined by a white dot differ by its number, or by 1 if it has none."

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        yield Table(self.cells, pairs_where(differ_by, grid.digits, self.gap))

    def holds(self, digits: Filling) -> bool:
        low, high = sorted(digits.at(self.cells))
        return high - low == self.gap

    def marks(self, grid: Grid) -> Iterator[Mark]:
        yield Shape(middle(self.cells), width=0.28, text="" if self.gap == 1 else str(self.gap))

    def wording(self, grid: Grid) -> Iterator[Wording]:
        name, claim = f"the white dot on {listed(self.cells)}", f"needs digits {self.gap} apart"
        yield Wording(name, "needs consecutive digits" if self.gap == 1 else claim)


class Ratio(_OnEdge, type="ratio", also_called="kropki black-dot"):
    """One of the two `cells` is `factor` times the other: a black Kropki dot."""

    factor: Positive = 2
    legend = (
        "Of two digits joined by a black dot, one is the other times its number, or times 2 if "
        "it has none."
    )

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        yield Table(self.cells, pairs_where(in_ratio, grid.digits, self.factor))

    def holds(self, digits: Filling) -> bool:
        low, high = sorted(digits.at(self.cells))
        return high == low * self.factor

    def marks(self, grid: Grid) -> Iterator[Mark]:
        text = "" if self.factor == 2 else str(self.factor)
        yield Shape(middle(self.cells), width=0.28, fill="ink", text=text)

    def wording(self, grid: Grid) -> Iterator[Wording]:
        times = "double" if self.factor == 2 else f"{self.factor} times"
        claim = f"needs one digit to be {times} the other"
        name = f"the black dot on {listed(self.cells)}"
        yield Wording(name, claim, self.cells, lambda digits: f"{min(digits)}:{max(digits)}")


class XV(_OnEdge, type="xv"):
    """The two `cells` add up to `total`: 10 for an X, 5 for a V."""

    total: Whole
    legend = "Digits joined by an X add up to 10, by a V to 5, and by a number to that number."
    called = "the {_sign} on {cells:and}"
    claim = "needs two digits that add up to {total}"
    gist = staticmethod(as_sum)
    noun = "sign"

    @classmethod
    def forms(cls, cells: tuple[Cell, ...], solution: Filling) -> Iterator[Keys]:
        return ({"cells": cells, "total": total} for total in (5, 10))

    @property
    def _sign(self) -> str:
        return {5: "V", 10: "X"}.get(self.total, str(self.total))

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        rows = pairs_where(_add_to, tuple(sorted({*grid.digits, *grid.worth_values})), self.total)
        yield Table(tuple(grid.worths_of(self.cells)), rows)

    def holds(self, digits: Filling) -> bool:
        return sum(digits.worths(self.cells)) == self.total

    def marks(self, grid: Grid) -> Iterator[Mark]:
        yield Shape(middle(self.cells), width=0.3, border=None)
        yield Label(middle(self.cells), self._sign, 0.32)


class GreaterThan(_OnEdge, type="greater-than", also_called="futoshiki inequality less-than"):
    """The first of the two `cells` is larger than the second, as in futoshiki."""

    cells: Annotated[Pair, IN_ORDER]
    legend = "A sign between two cells points at the smaller digit."
    called = "the sign between {cells:and}"
    claim = "makes {cells:first} the larger"

    @classmethod
    def forms(cls, cells: tuple[Cell, ...], solution: Filling) -> Iterator[Keys]:
        return ({"cells": pair} for pair in (cells, cells[::-1]))

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        yield Table(self.cells, pairs_where(gt, grid.digits))

    def holds(self, digits: Filling) -> bool:
        return digits[self.cells[0]] > digits[self.cells[1]]

    def marks(self, grid: Grid) -> Iterator[Mark]:
        larger, smaller = self.cells
        if smaller in grid.around(larger):
            yield chevron(larger, smaller, middle(self.cells))
        else:
            yield Caption(f"{larger} is greater than {smaller}.")


def chevron(larger: Cell, smaller: Cell, centre: tuple[float, float]) -> Line:
    """An inequality sign that points from one cell at its neighbour."""
    down, right = smaller.row - larger.row, smaller.column - larger.column
    points = (
        (centre[0] + ahead * down + aside * right, centre[1] + ahead * right + aside * down)
        for ahead, aside in ((-0.06, -0.13), (0.06, 0), (-0.06, 0.13))
    )
    return Line(tuple(points), "ink", 0.035)


class _Negative(OwnCells):
    """No two adjacent cells, but for the `exempt` pairs, could carry some kind of mark."""

    exempt: tuple[Pair, ...] = ()
    relation: ClassVar[str]
    """What two adjacent digits may not do, as a template."""

    @property
    def place(self) -> str:
        return ""

    @abstractmethod
    def _banned(self, digits: Digits) -> Iterator[Rows]: ...

    def _bound_pairs(self, grid: Grid) -> Iterator[tuple[Cell, Cell]]:
        """The adjacent cells to which the rule applies."""
        exempt = {tuple(sorted(pair)) for pair in self.exempt}
        return (pair for pair in grid.pairs() if pair not in exempt)

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        every = frozenset((a, b) for a in grid.digits for b in grid.digits)
        allowed = every.difference(*self._banned(grid.digits))
        return (Table(pair, allowed) for pair in self._bound_pairs(grid))

    def _neighbours(self, digits: Filling) -> Iterator[list[int]]:
        return (sorted(digits.at(pair)) for pair in self._bound_pairs(digits.grid))

    def marks(self, grid: Grid) -> Iterator[Mark]:
        unless = " unless marked" if self.exempt else ""
        yield Caption(f"Adjacent digits never {self._say(self.relation, grid)}{unless}.")

    def wording(self, grid: Grid) -> Iterator[Wording]:
        relation = self._say(self.relation, grid)
        for pair in self._bound_pairs(grid):
            yield Wording(f"the {self.kind} rule", f"does not let {listed(pair)} {relation}", pair)


class NonConsecutive(_Negative, type="non-consecutive"):
    """Adjacent cells never differ by one of `gaps`, apart from the `exempt` pairs."""

    gaps: Numbers = (1,)
    relation = "differ by {gaps:or}"

    def _banned(self, digits: Digits) -> Iterator[Rows]:
        return (pairs_where(differ_by, digits, gap) for gap in self.gaps)

    def holds(self, digits: Filling) -> bool:
        return not any(high - low in self.gaps for low, high in self._neighbours(digits))


class NegativeRatio(_Negative, type="negative-ratio"):
    """No cell is one of `factors` times an adjacent cell, apart from the `exempt` pairs.

    With `non-consecutive`, and every dotted pair exempt from both, it is the negative Kropki rule.
    """

    factors: tuple[Positive, ...] = (2,)
    relation = "have a ratio of {factors:or}"

    def _banned(self, digits: Digits) -> Iterator[Rows]:
        return (pairs_where(in_ratio, digits, factor) for factor in self.factors)

    def holds(self, digits: Filling) -> bool:
        pairs = self._neighbours(digits)
        return not any(low * factor == high for low, high in pairs for factor in self.factors)


class NegativeXV(PlainSums, _Negative, type="negative-xv"):
    """Adjacent cells never add up to one of `totals`, apart from the `exempt` pairs."""

    totals: Numbers = (5, 10)
    relation = "add up to {totals:or}"

    def _banned(self, digits: Digits) -> Iterator[Rows]:
        return (pairs_where(_add_to, digits, total) for total in self.totals)

    def holds(self, digits: Filling) -> bool:
        return not any(sum(pair) in self.totals for pair in self._neighbours(digits))
