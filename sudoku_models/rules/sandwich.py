"""The sum between the smallest and the largest digit of a line."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from ..core.filling import Filling
from ..core.grid import Grid
from ..core.primitives import (
    AllDifferent,
    Is,
    Linear,
    Primitive,
    Table,
    Unknown,
)
from ..core.wording import Wording, as_sum, counted
from ._declared import PlainSums
from ._encoding import Digits, Machine, Rows, never, reading
from ._fields import Natural
from .outside import LineClue

_FEW_DIGITS = 10  # up to here, an automaton can remember every digit of the filling


class Sandwich(PlainSums, LineClue, type="sandwich", also_called="lunchbox"):
    """The digits in `cells` differ, and those between the smallest and largest add up to `total`.

    In a full row these are the 1 and the 9. On fewer cells the clue is known as a lunchbox.
    """

    total: Natural
    legend = "A sandwich clue adds the digits between the smallest and the largest."

    @staticmethod
    def read(line: list[int]) -> int:
        return sum(_inside(line))

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        yield AllDifferent(self.cells)
        if len(self.cells) == len(grid.digits) <= _FEW_DIGITS:
            yield reading(self.cells, grid.digits, _whole_house, grid.digits, self.total)
        else:
            yield from self._by_spans(grid.digits)

    def _by_spans(self, digits: Digits) -> Iterator[Primitive]:
        """The span says where the two crusts are, and each cell's role follows from it."""
        crusts = _crusts(digits, len(self.cells), self.total)
        sizes = {size for size, _, _ in crusts}
        spans = [(a, b) for a, b in combinations(range(len(self.cells)), 2) if b - a - 1 in sizes]
        if not spans:
            yield never(self.cells[0])
            return
        span = Unknown(f"the span of {self.title}", range(len(spans)))
        lowest = Unknown(f"the smallest digit of {self.title}", digits)
        highest = Unknown(f"the largest digit of {self.title}", digits)
        size = Unknown(f"the length of the filling of {self.title}", sorted(sizes))
        yield Table((size, lowest, highest), crusts)
        yield Table((span, size), frozenset((n, b - a - 1) for n, (a, b) in enumerate(spans)))
        for place, cell in enumerate(self.cells):
            is_crust = Unknown(f"whether {cell} is a crust")
            yield Table((span, is_crust), frozenset(enumerate(int(place in s) for s in spans)))
            yield Table((cell, is_crust, lowest, highest), _roles(digits, len(self.cells)))
        for number, (start, end) in enumerate(spans):
            if filling := self.cells[start + 1 : end]:
                yield Linear.equal(filling, self.total).only_if(Is(span, number))

    def holds(self, digits: Filling) -> bool:
        return len(set(digits.at(self.cells))) == len(self.cells) and super().holds(digits)

    def wording(self, grid: Grid) -> Iterator[Wording]:
        low, between, high = grid.digits[0], grid.digits[1:-1], grid.digits[-1]
        crusts = "its smallest and largest digits"
        if len(self.cells) == len(grid.digits):
            crusts = f"the {low} and the {high}"
        claim = f"needs a sum of {self.total} between {crusts}{_room(between, self.total)}"
        name = f"the sandwich clue {self.total} {self._where(grid)}"
        yield Wording(name, claim, self.cells, _filling)


def _room(digits: Digits, total: int) -> str:
    """How many cells it takes to make `total` of these digits."""
    sizes = [
        size
        for size in range(1, len(digits) + 1)
        if sum(digits[:size]) <= total <= sum(digits[-size:])
    ]
    if len(sizes) > 1:
        return f", which takes {sizes[0]} {'to' if sizes[2:] else 'or'} {sizes[-1]} cells"
    return f", which takes {counted(sizes[0], 'cell')}" if sizes else ""


def _inside(line: Sequence[int]) -> Sequence[int]:
    """The digits between the smallest and the largest."""
    start, end = sorted((line.index(min(line)), line.index(max(line))))
    return line[start + 1 : end]


def _filling(line: Sequence[int]) -> str:
    filling = _inside(line)
    return f"a lone {filling[0]}" if len(filling) == 1 else as_sum(filling) or "empty"


def _whole_house(digits: Digits, total: int) -> Machine:
    """Between the crusts, the state is the ways to finish the filling, each a set of bits."""
    before, after, crusts = frozenset({-1}), frozenset({-2}), (digits[0], digits[-1])
    choices = (each for n in range(len(digits) - 1) for each in combinations(digits[1:-1], n))
    fillings = frozenset(sum(1 << d for d in each) for each in choices if sum(each) == total)

    def step(state: frozenset[int], digit: int) -> frozenset[int] | None:
        if state is before:
            return fillings if digit in crusts else before
        if state is after:
            return None if digit in crusts else after
        if digit in crusts:
            return after if 0 in state else None
        return frozenset([way ^ (1 << digit) for way in state if (way >> digit) & 1]) or None

    return before, step, after.__eq__


@lru_cache(maxsize=256)
def _crusts(digits: Digits, length: int, total: int) -> Rows:
    """Each size of filling, with smallest and largest digits that leave room for it."""
    return frozenset(
        (size, digits[low], digits[high])
        for low, high in combinations(range(len(digits)), 2)
        if high - low >= length - 1
        for size in range(length - 1)
        if sum(digits[low + 1 : low + 1 + size]) <= total <= sum(digits[high - size : high])
    )


@lru_cache(maxsize=64)
def _roles(digits: Digits, length: int) -> Rows:
    """A digit, whether it is a crust, and the two crusts."""
    return frozenset(
        (digit, int(digit in (low, high)), low, high)
        for low, high in combinations(digits, 2)
        for digit in digits
        if low <= digit <= high and high - low >= length - 1
    )
