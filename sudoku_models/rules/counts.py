"""Rules about how often digits appear in a group of cells."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated

from ..core.cells import SYMBOLS, Cell
from ..core.errors import InputError
from ..core.fields import Cells, Digit, OneCell
from ..core.filling import Filling
from ..core.grid import Grid
from ..core.marks import Caption, Line, Mark, Outline, Shape, middle
from ..core.primitives import Is, Linear, Primitive, Unknown, one_of
from ..core.rule import Keys, Rule
from ..core.wording import Wording, as_set, counted, listed
from ._declared import Declared
from ._encoding import holding, implies, weighted
from ._fields import NOT_EMPTY, DigitList, Natural, require_digits, require_values
from .general import Bounded, miss


class Quadruple(Rule, type="quadruple"):
    """Each of `digits` appears in `cells`, at least as often as it is listed.

    The cells are usually the four round a corner.
    """

    cells: Cells
    digits: DigitList
    laid_on = "corners"
    legend = "The digits in a circle, or after 'has' in a cage, appear in its cells."

    @classmethod
    def forms(cls, cells: tuple[Cell, ...], solution: Filling) -> Iterator[Keys]:
        yield {"cells": cells, "digits": sorted(solution.at(cells))}

    def fit(self, grid: Grid) -> None:
        super().fit(grid)
        require_digits(grid, self.digits)
        if len(self.digits) > len(self.cells):
            raise InputError(f"{len(self.digits)} digits do not fit in {len(self.cells)} cells")

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        for digit, times in Counter(self.digits).items():
            yield Linear(weighted(1, holding(self.cells, [digit])), low=times)
        # Implied: the listed digits leave only so many cells for the others.
        wanted = sorted(set(self.digits))
        if len(self.digits) == len(self.cells):
            yield from (one_of(cell, wanted) for cell in self.cells)
        elif len(wanted) > 1:
            yield Linear(weighted(1, holding(self.cells, wanted)), low=len(self.digits))

    def holds(self, digits: Filling) -> bool:
        return Counter(self.digits) <= Counter(digits.at(self.cells))

    def marks(self, grid: Grid) -> Iterator[Mark]:
        text = "".join(SYMBOLS[digit] for digit in self.digits)
        centre = middle(self.cells)
        if all(abs(r - centre[0]) == abs(c - centre[1]) == 0.5 for r, c in self.cells):
            yield Shape(centre, width=0.6, text=text)
        else:
            yield Outline(self.cells, f"has {text}")

    def wording(self, grid: Grid) -> Iterator[Wording]:
        name = f"the quadruple {as_set(self.digits)} at {min(self.cells)}"
        yield Wording(name, f"needs {listed(sorted(self.digits))} in its cells")


class Count(Bounded, type="count"):
    """The number of `cells` that hold one of `digits` is `total`, or from `low` to `high`."""

    cells: Cells
    digits: DigitList

    def fit(self, grid: Grid) -> None:
        super().fit(grid)
        require_values(grid, self.cells, self.digits)

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        yield Linear(weighted(1, holding(self.cells, sorted(set(self.digits)))), *self._bounds)

    def misses(self, digits: Filling) -> Iterator[tuple[str, int]]:
        times = sum(digit in self.digits for digit in digits.at(self.cells))
        return miss(f"the count is {times}", times, *self._bounds)

    def marks(self, grid: Grid) -> Iterator[Mark]:
        yield Outline(self.cells, f"#{listed(self.digits, 'or')}: {self._bounds_in_words}")

    def wording(self, grid: Grid) -> Iterator[Wording]:
        exactly = "" if self.total is None else "exactly "
        symbols = listed(map(grid.symbol, self.digits), "or")
        claim = f"needs {symbols} in {exactly}{self._bounds_in_words} of its cells"
        yield Wording(f"the count at {min(self.cells)}", claim)


class LookAndSay(Rule, type="look-and-say"):
    """Each of `counts` is a number and a digit: `cells` holds the digit exactly that often.

    The clue 2304, two 3s and no 4, is `[[2, 3], [0, 4]]`.
    """

    cells: Cells
    counts: Annotated[tuple[tuple[Natural, Digit], ...], NOT_EMPTY]

    def fit(self, grid: Grid) -> None:
        super().fit(grid)
        require_digits(grid, (digit for _, digit in self.counts))

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        return (Linear.equal(holding(self.cells, [digit]), times) for times, digit in self.counts)

    def holds(self, digits: Filling) -> bool:
        return all(digits.at(self.cells).count(digit) == times for times, digit in self.counts)

    def marks(self, grid: Grid) -> Iterator[Mark]:
        yield Outline(self.cells, " ".join(f"{n}×{SYMBOLS[digit]}" for n, digit in self.counts))
        yield Caption("A cage marked 2×3 holds exactly two 3s, and so on.")

    def wording(self, grid: Grid) -> Iterator[Wording]:
        wanted = listed(f"{digit} in {counted(times, 'cell')}" for times, digit in self.counts)
        yield Wording(f"the look-and-say cage at {min(self.cells)}", f"needs {wanted}")


class CountingCircles(Rule, type="counting-circles"):
    """A digit in one of `cells` says how many of them hold that digit."""

    cells: Cells

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        used = {d: Unknown(f"whether {d} is circled") for d in grid.digits if d}
        for digit in grid.digits:
            expected = ((-digit, used[digit]),) if digit else ()
            yield Linear(weighted(1, holding(self.cells, [digit])) + expected, 0, 0)
        # Implied: the digits that are used add up to the number of circles.
        yield Linear(tuple(used.items()), len(self.cells), len(self.cells))

    def holds(self, digits: Filling) -> bool:
        return all(digit == times for digit, times in Counter(digits.at(self.cells)).items())

    def marks(self, grid: Grid) -> Iterator[Mark]:
        yield from (Shape(cell, width=0.8, fill=None) for cell in self.cells)
        yield Caption("A digit in a circle says how many circles hold that digit.")

    def wording(self, grid: Grid) -> Iterator[Wording]:
        claim = "needs each of its digits as many times as the digit says"
        yield Wording(f"the set of {counted(len(self.cells), 'counting circle')}", claim)


class CountDistinct(Declared, type="count-distinct"):
    """The digit in `cell` is the number of different digits in `cells`."""

    cell: OneCell
    cells: Cells
    legend = "An orange circle counts the different digits on its dashed line."
    called = "the circle on {cell}"
    claim = "counts the different digits on its line"

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        used = {d: Unknown(f"whether {self.title} has a {d}") for d in grid.digits}
        for digit, present in used.items():
            places = holding(self.cells, [digit])
            yield implies(Is(present, 1), *places)
            yield from (implies(place, Is(present, 1)) for place in places)
        yield Linear.equal(used.values(), [self.cell])

    def holds(self, digits: Filling) -> bool:
        return len(set(digits.at(self.cells))) == digits[self.cell]

    def marks(self, grid: Grid) -> Iterator[Mark]:
        yield Line((self.cell, *self.cells), "orange", 0.08, dashed=True)
        yield Shape(self.cell, width=0.8, border="orange")
