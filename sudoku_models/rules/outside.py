"""Clues that stand outside the grid and look along a line of cells."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Annotated, ClassVar

from ..core.cells import Cell, Region
from ..core.errors import InputError
from ..core.fields import Digit, Whole
from ..core.filling import Filling
from ..core.grid import Grid
from ..core.marks import Label, Line, Mark, Point
from ..core.primitives import Is, Linear, Primitive, one_of
from ..core.rule import Keys, Rule
from ..core.wording import Wording, along, as_sum, counted
from ._declared import Declared, PlainSums
from ._encoding import Digits, Machine, implies, reading
from ._fields import Natural, OrderedCells, cell_count


class OutsideClue(Declared):
    """A clue that sees `cells`, nearest first."""

    cells: Annotated[OrderedCells, cell_count(2)]
    laid_on = "views"
    key: ClassVar[str] = "total"
    """The field that holds the number which stands outside."""

    @property
    def place(self) -> str:
        return f"{self.cells[0]}-{self.cells[-1]}"

    def _where(self, grid: Grid) -> str:
        first = self.cells[0]
        row, column = grid.row(first.row), grid.column(first.column)
        sides = {
            row: f"left of row {first.row}",
            row[::-1]: f"right of row {first.row}",
            column: f"above column {first.column}",
            column[::-1]: f"below column {first.column}",
        }
        return sides.get(self.cells) or along(self.cells)

    def marks(self, grid: Grid) -> Iterator[Mark]:
        """The clue before the first cell, or a dashed line where that spot is in the grid."""
        (first, second), clue = self.cells[:2], str(getattr(self, self.key))
        spot = first.shifted(first.row - second.row, first.column - second.column)
        if spot in grid or max(abs(spot.row - first.row), abs(spot.column - first.column)) > 1:
            yield Line(self.cells, "grey", 0.08, dashed=True, arrowhead=True)
            yield Label((first.row - 0.3, first.column - 0.3), clue, 0.25)
        else:
            yield Label(spot, clue)
        yield from super().marks(grid)


class LineClue(OutsideClue):
    """An outside clue whose number can be read off its own line."""

    @staticmethod
    @abstractmethod
    def read(line: list[int]) -> int | None:
        """The clue that is true of some digits, if any is."""

    @classmethod
    def forms(cls, cells: tuple[Cell, ...], solution: Filling) -> Iterator[Keys]:
        yield {"cells": cells, cls.key: cls.read(solution.at(cells))}

    def holds(self, digits: Filling) -> bool:
        clue: int = getattr(self, self.key)
        return self.read(digits.at(self.cells)) == clue


class LittleKiller(Declared, type="little-killer"):
    """The digits along the diagonal `cells`, nearest the clue first, add up to `total`.

    They may repeat.
    """

    cells: OrderedCells
    total: Whole
    laid_on = "diagonals"
    legend = (
        "A number with an arrow outside the grid is the sum of that diagonal, on which digits "
        "may repeat."
    )
    called = "the little killer {total} {cells:along}"
    claim = "adds up to {total}"
    gist = staticmethod(as_sum)
    noun = "little killer"

    @classmethod
    def forms(cls, cells: tuple[Cell, ...], solution: Filling) -> Iterator[Keys]:
        yield {"cells": cells, "total": sum(solution.worths(cells))}

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        yield Linear.equal(grid.worths_of(self.cells), self.total)

    def holds(self, digits: Filling) -> bool:
        return sum(digits.worths(self.cells)) == self.total

    def _direction(self) -> tuple[int, int]:
        """The step down and right from each cell to the next."""
        first = self.cells[0]
        if len(self.cells) == 1:  # a corner, which its diagonal only grazes
            return (1, -1) if (first.row == 1) == (first.column == 1) else (1, 1)
        return self.cells[1].row - first.row, self.cells[1].column - first.column

    def marks(self, grid: Grid) -> Iterator[Mark]:
        (row, column), (down, right) = self.cells[0], self._direction()

        def before(distance: float) -> Point:
            return row - distance * down, column - distance * right

        yield Label(before(1), str(self.total))
        yield Line((before(0.78), before(0.55)), "ink", 0.03, arrowhead=True)


class XSum(PlainSums, LineClue, type="x-sum", also_called="x-sums"):
    """The first x of `cells` add up to `total`, where x is the digit in the first."""

    total: Whole
    legend = "An X-sum adds the first x digits, x being the first."

    @staticmethod
    def read(line: list[int]) -> int | None:
        return sum(line[: line[0]]) if line[0] <= len(line) else None

    def _lengths(self, grid: Grid) -> list[int]:
        low, high = grid.digits[0], grid.digits[-1]
        return [
            x
            for x in grid.digits
            if x <= len(self.cells)
            and max(x - 1, 0) * low <= self.total - x <= max(x - 1, 0) * high
        ]

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        first, lengths = self.cells[0], self._lengths(grid)
        yield one_of(first, lengths)
        for x in lengths:
            if x > 1:
                yield Linear.equal(self.cells[:x], self.total).only_if(Is(first, x))

    def wording(self, grid: Grid) -> Iterator[Wording]:
        def gist(digits: Sequence[int]) -> str:
            return "+".join(map(str, [digits[0], *sorted(digits[1 : digits[0]])]))

        name = f"the X-sum {self.total} {self._where(grid)}"
        claim = f"needs the first X digits to add up to {self.total}, where X is {self.cells[0]}"
        yield Wording(name, claim, self.cells[: max(self._lengths(grid), default=0)], gist)


class Skyscraper(LineClue, type="skyscraper", also_called="towers"):
    """Along `cells`, `total` digits are larger than all before them. A 0 is never seen."""

    total: Natural
    legend = "A skyscraper clue counts the digits that it sees."

    @staticmethod
    def read(line: list[int]) -> int | None:
        return len(set(accumulate(line, max)) - {0})

    def fit(self, grid: Grid) -> None:
        super().fit(grid)
        if self.total > len(self.cells):
            raise InputError(f"total: {self.total} cannot be seen in {len(self.cells)} cells")

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        return self.beside(grid, (), ())

    def beside(
        self, grid: Grid, groups: Sequence[Region], rules: Iterable[Rule]
    ) -> Iterator[Primitive]:
        cells = tuple(sorted(self.cells))
        is_house = len(cells) == len(grid.digits) and any(cells == group.cells for group in groups)
        yield reading(self.cells, grid.digits, _skyline, grid.digits, self.total, is_house)

    def wording(self, grid: Grid) -> Iterator[Wording]:
        claim = f"sees {counted(self.total, 'digit')}, as larger ones hide smaller"
        yield Wording(f"the skyscraper clue {self.total} {self._where(grid)}", claim)


def _skyline(digits: Digits, total: int, is_house: bool) -> Machine:
    """The state is the tallest so far, how many are seen, and in a house how many are read."""
    State = tuple[int, int, int]

    def look(state: State, digit: int) -> State | None:
        tallest, seen, read = state
        if digit > tallest:
            tallest, seen = digit, seen + 1
        elif is_house and (digit == tallest > 0 or tallest < digits[read]):
            return None  # a repeat, or there is no smaller digit left to hide
        if seen > total or (is_house and (seen == total) != (tallest == digits[-1])):
            return None
        return tallest, seen, read + 1 if is_house and seen < total else 0

    return (0, 0, 0), look, lambda state: state[1] == total


class _DigitClue(LineClue):
    digit: Digit
    key = "digit"

    def fit(self, grid: Grid) -> None:
        super().fit(grid)
        grid.require_digit(self.digit)


class HiddenSkyscraper(_DigitClue, type="hidden-skyscraper"):
    """The first digit along `cells` that is no larger than one before it is `digit`."""

    legend = "A hidden-skyscraper clue is the first digit unseen."
    called = "the hidden skyscraper {digit} {_where}"
    claim = "needs {digit} to be the first digit that a larger one hides"

    @staticmethod
    def read(line: list[int]) -> int | None:
        return next((digit for before, digit in pairwise(line) if digit <= before), None)

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        yield reading(self.cells, grid.digits, _first_hidden, self.digit)


def _first_hidden(wanted: int) -> Machine:
    nothing_yet, found = -1, -2

    def look(tallest: int, digit: int) -> int | None:
        if tallest == found:
            return found
        if digit > tallest:
            return digit
        return found if digit == wanted else None

    return nothing_yet, look, found.__eq__


class NumberedRoom(_DigitClue, type="numbered-room"):
    """The x-th of `cells` holds `digit`, where x is the digit in the first."""

    legend = "A numbered room is the x-th digit, x being the first."
    called = "the numbered room {digit} {_where}"
    claim = "puts {digit} as many cells in as {cells:first} says"

    @staticmethod
    def read(line: list[int]) -> int | None:
        return dict(enumerate(line, 1)).get(line[0])

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        first = self.cells[0]
        # A 1 points at itself, so it is the clue's digit or is out.
        rooms = [x for x in grid.digits if 1 < x <= len(self.cells) or x == 1 == self.digit]
        yield one_of(first, rooms)
        for x in rooms:
            if x > 1:
                yield implies(Is(first, x), Is(self.cells[x - 1], self.digit))
