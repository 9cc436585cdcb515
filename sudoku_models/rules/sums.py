"""Rules about sums along a line."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain, groupby
from typing import Annotated

from pydantic import BeforeValidator, WithJsonSchema

from ..core.cells import Cell
from ..core.errors import InputError
from ..core.fields import CellPath
from ..core.filling import Filling
from ..core.grid import Grid
from ..core.marks import Caption, Line, Mark, Shape, middle
from ..core.primitives import Automaton, Linear, Primitive, Table, Unknown
from ..core.rule import Keys, Rule
from ..core.wording import Wording, along, as_sum, listed
from ._declared import OwnCells, PlainSums
from ._encoding import Digits, never, same_sum, weighted
from ._fields import OrderedCells, Positive, cell_count
from .lines import OnLine

_MOST_PIECES = 6


def _listed_if_one(value: object) -> object:
    is_one = isinstance(value, tuple | list) and bool(value) and isinstance(value[0], int)
    return [value] if is_one else value


_Bulb = Annotated[
    OrderedCells,
    cell_count(1, 4),
    BeforeValidator(_listed_if_one),
    WithJsonSchema({"type": ["string", "array"]}),
]


class Arrow(Rule, type="arrow"):
    """The digits along `cells` add up to the digit in `bulb`, and may repeat.

    A bulb of several cells is a pill: its last cell counts ones, the one before tens, and so on.
    """

    bulb: _Bulb
    cells: CellPath
    laid_on = "lines"

    @classmethod
    def forms(cls, cells: tuple[Cell, ...], solution: Filling) -> Iterator[Keys]:
        yield {"bulb": cells[:1], "cells": cells[1:]}

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        places = enumerate(reversed(grid.worths_of(self.bulb)))
        number = tuple((-(10**power), worth) for power, worth in places)
        yield Linear(weighted(1, grid.worths_of(self.cells)) + number, 0, 0)

    def holds(self, digits: Filling) -> bool:
        number = 0
        for digit in digits.worths(self.bulb):
            number = 10 * number + digit
        return sum(digits.worths(self.cells)) == number

    def marks(self, grid: Grid) -> Iterator[Mark]:
        row, column = self.cells[0]
        root = min(self.bulb, key=lambda cell: (cell.row - row) ** 2 + (cell.column - column) ** 2)
        yield Line((root, *self.cells), "grey", 0.06, arrowhead=True)
        rows, columns = zip(*self.bulb, strict=True)
        height, width = max(rows) - min(rows), max(columns) - min(columns)
        if not min(height, width) and max(height, width) == len(self.bulb) - 1:
            yield Shape(middle(self.bulb), "round", width + 0.8, height + 0.8, border="grey")
        else:
            yield Line(self.bulb, "grey", 0.5)
            yield from (Shape(cell, width=0.8, border="grey") for cell in self.bulb)
        yield Caption("An arrow's digits add up to the number in its bulb.")

    def wording(self, grid: Grid) -> Iterator[Wording]:
        def gist(digits: Sequence[int]) -> str:
            bulb = "".join(map(str, digits[: len(self.bulb)]))
            return f"{as_sum(digits[len(self.bulb) :])}={bulb}"

        name = f"the arrow from {self.bulb[0]} to {self.cells[-1]}"
        claim = f"adds up to its {'pill' if self.bulb[1:] else 'circle'}"
        yield Wording(
            name, claim, (*self.bulb, *self.cells), gist if self.cells[1:] else None, "arrow"
        )


class DoubleArrow(OnLine, type="double-arrow"):
    """The digits at the two ends of `cells` add up to the same as those between them."""

    cells: Annotated[CellPath, cell_count(3)]
    called = "the double arrow {cells:along}"
    claim = "adds up to the same between its circles as in them"
    noun = "double arrow"

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        first, *inner, last = grid.worths_of(self.cells)
        yield Linear.equal(inner, [first, last])

    def holds(self, digits: Filling) -> bool:
        line = digits.worths(self.cells)
        return sum(line) == 2 * (line[0] + line[-1])

    def marks(self, grid: Grid) -> Iterator[Mark]:
        yield Line(self.cells, "red", 0.06)
        yield from (Shape(self.cells[end], width=0.8, border="red") for end in (0, -1))
        yield Caption("A double arrow's circles add up to the same as its line.")


class RegionSumLine(OwnCells, OnLine, type="region-sum-line"):
    """The borders of the grid's boxes or regions cut `cells` into pieces with equal sums.

    A return to a region starts a new piece. Name the first cell again to close a loop.
    """

    colour = "blue"
    legend = "Region borders cut a region sum line into equal sums."

    def pieces(self, grid: Grid) -> list[list[Cell]]:
        region_of = {cell: label for label, cells in grid.regions for cell in cells}
        closed = self.cells[0] == self.cells[-1]
        path = self.cells[:-1] if closed else self.cells
        found = [list(piece) for _, piece in groupby(path, region_of.get)]
        if closed and len(found) > 1 and region_of.get(path[0]) == region_of.get(path[-1]):
            found[0] += found.pop()
        return found

    def fit(self, grid: Grid) -> None:
        super().fit(grid)
        if not grid.regions:
            raise InputError("needs a grid with boxes or regions")

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        return same_sum(self.pieces(grid), grid)

    def holds(self, digits: Filling) -> bool:
        return len({sum(digits.worths(piece)) for piece in self.pieces(digits.grid)}) == 1

    def wording(self, grid: Grid) -> Iterator[Wording]:
        first, *_ = pieces = self.pieces(grid)
        sizes = f" of length {listed(map(len, pieces))}" if len(pieces) <= _MOST_PIECES else ""

        def gist(digits: Sequence[int]) -> str:
            return f"{sum(digits[: len(first)])} a piece"

        name = f"the region sum line {along(self.cells)}"
        claim = f"needs the same sum in its pieces{sizes}"
        yield Wording(name, claim, tuple(chain(*pieces)), gist, "line")


class Zipper(OnLine, type="zipper"):
    """Cells equally far from the middle of `cells` share one sum: the middle digit, if any."""

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        half, odd = divmod(len(self.cells), 2)
        groups = [[self.cells[place], self.cells[-1 - place]] for place in range(half)]
        if odd:
            groups.append([self.cells[half]])
        return same_sum(groups, grid)

    def holds(self, digits: Filling) -> bool:
        line, sums = digits.worths(self.cells), set()
        while len(line) > 1:
            sums.add(line.pop(0) + line.pop())
        return len(sums.union(line)) == 1

    def marks(self, grid: Grid) -> Iterator[Mark]:
        yield Line(self.cells, "purple", 0.12)
        centre = self.cells[(len(self.cells) - 1) // 2 : len(self.cells) // 2 + 1]
        yield Shape(middle(centre), width=0.4, fill="purple", border=None)
        yield Caption(
            "Cells equally far from a zipper's middle share one sum: its middle digit, if any."
        )

    def wording(self, grid: Grid) -> Iterator[Wording]:
        half, odd = divmod(len(self.cells), 2)
        total = f"to {self.cells[half]}" if odd else "alike"
        claim = f"needs cells equally far from its middle to add up {total}"
        yield Wording(f"the zipper {along(self.cells)}", claim, noun="zipper")


class SumLine(PlainSums, OnLine, type="sum-line"):
    """`cells` can be cut into runs that each add up to `total`. A `loop` has no ends."""

    cells: CellPath
    total: Positive = 10
    loop: bool = False
    called = "the sum line {total} {cells:along}"
    claim = "falls into runs that each add up to {total}"

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        most = min(len(self.cells) * grid.digits[-1] // self.total, len(self.cells))
        if not most:
            yield never(self.cells[0])
            return
        runs = Unknown(f"the number of runs on {self.title}", range(1, most + 1))
        yield Linear((*weighted(1, self.cells), (-self.total, runs)), 0, 0)
        moves = _run_steps(grid.digits, self.total)
        if not self.loop:
            yield Automaton(self.cells, moves, frozenset({0}))
            return
        steps = frozenset((*move, after) for move, after in moves.items())
        before = [Unknown(f"the run's sum before {c}", range(self.total)) for c in self.cells]
        for place in range(len(self.cells)):
            yield Table((before[place - 1], self.cells[place - 1], before[place]), steps)

    def holds(self, digits: Filling) -> bool:
        line = digits.worths(self.cells)
        cuts = set(range(self.total, sum(line) + 1, self.total))
        turns = (line[start:] + line[:start] for start in range(len(line) if self.loop else 1))
        return sum(line) in cuts and any(cuts <= set(accumulate(turn)) for turn in turns)

    def marks(self, grid: Grid) -> Iterator[Mark]:
        points = (*self.cells, self.cells[0]) if self.loop else self.cells
        yield Line(points, "grey", 0.15, dashed=True)
        yield Shape(middle(self.cells[:2]), "square", 0.4, border="grey", text=str(self.total))
        yield Caption("A sum line can be cut into runs that each add up to its number.")


@lru_cache(maxsize=128)
def _run_steps(digits: Digits, total: int) -> dict[tuple[int, int], int]:
    """From the sum of a run so far and the next digit to the sum so far after it."""
    return {
        (made, digit): (made + digit) % total
        for made in range(total)
        for digit in digits
        if made + digit <= total
    }
