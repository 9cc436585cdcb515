"""Clues that stand outside the grid and look along a line of cells."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Annotated

from ..core.cells import Cell, Region
from ..core.errors import InputError
from ..core.fields import Digit, Whole
from ..core.filling import Filling
from ..core.grid import Grid
from ..core.marks import Caption, Label, Line, Mark, Point
from ..core.primitives import Automaton, Is, Linear, Primitive, one_of
from ..core.rule import Keys, Rule
from ..core.wording import Wording, along, as_sum, counted
from ._encoding import Digits, implies, machine, reading
from ._fields import Natural, OrderedCells, cell_count


class OutsideClue(Rule):
    """A clue that sees `cells`, nearest first."""

    cells: Annotated[OrderedCells, cell_count(2)]
    laid_on = "views"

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

    def _label(self, grid: Grid, clue: int, kind: str) -> Iterator[Mark]:
        """The clue before the first cell, or a dashed line where that spot is in the grid."""
        first, second = self.cells[:2]
        spot = first.shifted(first.row - second.row, first.column - second.column)
        if spot in grid or max(abs(spot.row - first.row), abs(spot.column - first.column)) > 1:
            yield Line(self.cells, "grey", 0.08, dashed=True, arrowhead=True)
            yield Label((first.row - 0.3, first.column - 0.3), str(clue), 0.25)
        else:
            yield Label(spot, str(clue))
        yield Caption(kind)


class LittleKiller(Rule, type="little-killer"):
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

    def wording(self, grid: Grid) -> Iterator[Wording]:
        name = f"the little killer {self.total} {along(self.cells)}"
        yield Wording(name, f"adds up to {self.total}", self.cells, as_sum, "little killer")


class XSum(OutsideClue, type="x-sum", also_called="x-sums"):
    """The first x of `cells` add up to `total`, where x is the digit in the first."""

    total: Whole

    @classmethod
    def forms(cls, cells: tuple[Cell, ...], solution: Filling) -> Iterator[Keys]:
        yield {"cells": cells, "total": sum(solution.at(cells[: solution[cells[0]]]))}

    def fit(self, grid: Grid) -> None:
        super().fit(grid)
        grid.require_plain_sums()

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

    def holds(self, digits: Filling) -> bool:
        line = digits.at(self.cells)
        return line[0] <= len(line) and sum(line[: line[0]]) == self.total

    def marks(self, grid: Grid) -> Iterator[Mark]:
        return self._label(grid, self.total, "An X-sum adds the first x digits, x being the first.")

    def wording(self, grid: Grid) -> Iterator[Wording]:
        def gist(digits: Sequence[int]) -> str:
            return "+".join(map(str, [digits[0], *sorted(digits[1 : digits[0]])]))

        name = f"the X-sum {self.total} {self._where(grid)}"
        claim = f"needs the first X digits to add up to {self.total}, where X is {self.cells[0]}"
        yield Wording(name, claim, self.cells[: max(self._lengths(grid), default=0)], gist)


class Skyscraper(OutsideClue, type="skyscraper", also_called="towers"):
    """Along `cells`, `total` digits are larger than all before them. A 0 is never seen."""

    total: Natural

    @classmethod
    def forms(cls, cells: tuple[Cell, ...], solution: Filling) -> Iterator[Keys]:
        yield {"cells": cells, "total": _visible(solution.at(cells))}

    def fit(self, grid: Grid) -> None:
        super().fit(grid)
        if self.total > len(self.cells):
            raise InputError(f"total: {self.total} cannot be seen in {len(self.cells)} cells")

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        return self.beside(grid, (), ())

    def beside(
        self, grid: Grid, groups: Sequence[Region], rules: Iterable[Rule]
    ) -> Iterator[Primitive]:
        length, cells = len(self.cells), tuple(sorted(self.cells))
        is_house = length == len(grid.digits) and any(cells == group.cells for group in groups)
        yield reading(self.cells, _skyline(length, grid.digits, self.total, is_house))

    def holds(self, digits: Filling) -> bool:
        return _visible(digits.at(self.cells)) == self.total

    def marks(self, grid: Grid) -> Iterator[Mark]:
        return self._label(grid, self.total, "A skyscraper clue counts the digits that it sees.")

    def wording(self, grid: Grid) -> Iterator[Wording]:
        claim = f"sees {counted(self.total, 'digit')}, as larger ones hide smaller"
        yield Wording(f"the skyscraper clue {self.total} {self._where(grid)}", claim)


def _visible(line: Sequence[int]) -> int:
    return len(set(accumulate(line, max)) - {0})


@lru_cache(maxsize=128)
def _skyline(length: int, digits: Digits, total: int, is_house: bool) -> Automaton:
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

    return machine(length, digits, (0, 0, 0), look, lambda state: state[1] == total)


class HiddenSkyscraper(OutsideClue, type="hidden-skyscraper"):
    """The first digit along `cells` that is no larger than one before it is `digit`."""

    digit: Digit

    @classmethod
    def forms(cls, cells: tuple[Cell, ...], solution: Filling) -> Iterator[Keys]:
        return ({"cells": cells, "digit": digit} for digit in solution.at(cells))

    def fit(self, grid: Grid) -> None:
        super().fit(grid)
        grid.require_digit(self.digit)

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        yield reading(self.cells, _first_hidden(len(self.cells), grid.digits, self.digit))

    def holds(self, digits: Filling) -> bool:
        line = digits.at(self.cells)
        hidden = [d for place, d in enumerate(line) if place and d <= max(line[:place])]
        return hidden[:1] == [self.digit]

    def marks(self, grid: Grid) -> Iterator[Mark]:
        return self._label(grid, self.digit, "A hidden-skyscraper clue is the first digit unseen.")

    def wording(self, grid: Grid) -> Iterator[Wording]:
        claim = f"needs {self.digit} to be the first digit that a larger one hides"
        yield Wording(f"the hidden skyscraper {self.digit} {self._where(grid)}", claim)


@lru_cache(maxsize=128)
def _first_hidden(length: int, digits: Digits, wanted: int) -> Automaton:
    nothing_yet, found = -1, -2

    def look(tallest: int, digit: int) -> int | None:
        if tallest == found:
            return found
        if digit > tallest:
            return digit
        return found if digit == wanted else None

    return machine(length, digits, nothing_yet, look, lambda state: state == found)


class NumberedRoom(OutsideClue, type="numbered-room"):
    """The x-th of `cells` holds `digit`, where x is the digit in the first."""

    digit: Digit

    @classmethod
    def forms(cls, cells: tuple[Cell, ...], solution: Filling) -> Iterator[Keys]:
        return ({"cells": cells, "digit": digit} for digit in solution.at(cells))

    def fit(self, grid: Grid) -> None:
        super().fit(grid)
        grid.require_digit(self.digit)

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        first = self.cells[0]
        # A 1 points at itself, so it is the clue's digit or is out.
        rooms = [x for x in grid.digits if 1 < x <= len(self.cells) or x == 1 == self.digit]
        yield one_of(first, rooms)
        for x in rooms:
            if x > 1:
                yield implies(Is(first, x), Is(self.cells[x - 1], self.digit))

    def holds(self, digits: Filling) -> bool:
        line = digits.at(self.cells)
        return (line[0], self.digit) in enumerate(line, 1)

    def marks(self, grid: Grid) -> Iterator[Mark]:
        return self._label(
            grid, self.digit, "A numbered room is the x-th digit, x being the first."
        )

    def wording(self, grid: Grid) -> Iterator[Wording]:
        claim = f"puts {self.digit} as many cells in as {self.cells[0]} says"
        yield Wording(f"the numbered room {self.digit} {self._where(grid)}", claim)
