"""The rank of a row or column among all of them, read as numbers."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain

from ..core.cells import Cell, Region
from ..core.errors import InputError
from ..core.filling import Filling
from ..core.grid import Grid
from ..core.primitives import (
    AllDifferent,
    Is,
    Linear,
    Primitive,
    Unknown,
    one_of,
)
from ..core.rule import Keys, Rule
from ..core.wording import Wording
from ._encoding import Machine, reading
from ._fields import Positive
from .outside import OutsideClue

_Side = list[tuple[Cell, ...]]


@lru_cache(maxsize=8)
def _sides(grid: Grid) -> list[_Side]:
    """The lines as they are read from the left, the top, the right and the bottom."""
    numbers = range(1, grid.rows + 1)
    forward = [list(map(grid.row, numbers)), list(map(grid.column, numbers))]
    return forward + [[line[::-1] for line in side] for side in forward]


class FullRank(OutsideClue, type="full-rank"):
    """Of all rows and columns, read both ways as numbers, `cells` is the `rank`-th smallest.

    No other reads the same, unless `ties` allows it. No digit repeats along an edge of the grid.
    """

    rank: Positive
    ties: bool = False
    key = "rank"
    legend = "A full-rank clue ranks its line among all the lines."

    @classmethod
    def forms(cls, cells: tuple[Cell, ...], solution: Filling) -> Iterator[Keys]:
        # Four lines start with each digit.
        before = 4 * solution.grid.digits.index(solution[cells[0]])
        return ({"cells": cells, "rank": before + n} for n in range(1, 5))

    def fit(self, grid: Grid) -> None:
        super().fit(grid)
        if not grid.rows == grid.columns == len(grid.digits):
            raise InputError("needs a square grid with as many digits as its side")
        if grid.holes:
            raise InputError("needs a grid with no holes")
        if not any(self.cells in side for side in _sides(grid)):
            raise InputError("cells: must be a whole row or column, from either end")
        if self.rank > 4 * grid.rows:
            raise InputError(f"rank: {self.rank} is past the {4 * grid.rows} lines of the grid")

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        return self.beside(grid, (), ())

    def beside(
        self, grid: Grid, groups: Sequence[Region], rules: Iterable[Rule]
    ) -> Iterator[Primitive]:
        # Each digit starts one line from each side, so the rank fixes the first digit and
        # leaves three rivals to compare with. Another clue may say which line a rival is.
        ranks = {r.cells: r.rank - 1 for r in rules if type(r) is FullRank and not r.is_soft}
        block, beaten = divmod(self.rank - 1, 4)
        first, houses = grid.digits[block], [group.cells for group in groups]
        symbols, outcomes = tuple(sorted({0, 1, *grid.digits})), []
        yield one_of(self.cells[0], [first])
        for side in _sides(grid):
            if (edge := tuple([line[0] for line in side])) not in houses:
                yield AllDifferent(edge)
            if self.cells in side:
                continue
            clued = [line for line in side if ranks.get(line, -1) // 4 == block]
            values = (int(ranks[clued[0]] < self.rank - 1),) if clued else (0, 1)
            outcomes.append(Unknown(f"whether {self.title} beats a rival", values))
            for line in clued[:1] or [line for line in side if line not in ranks]:
                in_turn = chain(*zip(self.cells[1:], line[1:], strict=True))
                compared = reading([outcomes[-1], *in_turn], symbols, _comparison, self.ties)
                yield compared.only_if(Is(line[0], first))
        yield Linear.equal(outcomes, beaten)

    def holds(self, digits: Filling) -> bool:
        sides = [[digits.at(line) for line in side] for side in _sides(digits.grid)]
        if any(len({line[0] for line in side}) < len(side) for side in sides):
            return False
        own, every = digits.at(self.cells), sorted(chain.from_iterable(sides))
        return every.index(own) + 1 == self.rank and (self.ties or every.count(own) == 1)

    def wording(self, grid: Grid) -> Iterator[Wording]:
        smaller = f"just {self.rank - 1}" if self.rank > 1 else "none"
        claim = f"needs {smaller} of the lines to read as a smaller number"
        yield Wording(f"the rank {self.rank} {self._where(grid)}", claim)


def _comparison(ties: bool) -> Machine:
    """Reads 1 if a number is the larger and 0 if not, then its digits and its rival's in turn."""

    def step(state: tuple[int, ...] | str, value: int) -> tuple[int, ...] | str | None:
        match state:
            case ():
                return (value,) if value in (0, 1) else None
            case (larger,):
                return larger, value
            case (larger, own):
                return (larger,) if own == value else "settled" if (own > value) == larger else None
        return state

    return (), step, lambda state: state == "settled" or (ties and state == (0,))
