"""The sum between the smallest and the largest digit of a line."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from ..core.cells import Cell
from ..core.filling import Filling
from ..core.grid import Grid
from ..core.marks import Mark
from ..core.primitives import AllDifferent, Automaton, Linear, Primitive, Table, Unknown, rows_where
from ..core.rule import Keys
from ..core.wording import Wording, as_sum, counted
from ._encoding import Digits, Rows, machine, reading
from ._fields import Natural
from .outside import OutsideClue

_FEW_DIGITS = 10  # up to here, an automaton can remember every digit of the filling
_ROLES = _OUTSIDE, _INSIDE, _LOWEST, _HIGHEST = range(4)


class Sandwich(OutsideClue, type="sandwich", also_called="lunchbox"):
    """The digits in `cells` differ, and those between the smallest and largest add up to `total`.

    In a full row these are the 1 and the 9. On fewer cells the clue is known as a lunchbox.
    """

    total: Natural

    @classmethod
    def forms(cls, cells: tuple[Cell, ...], solution: Filling) -> Iterator[Keys]:
        yield {"cells": cells, "total": sum(_inside(solution.at(cells)))}

    def fit(self, grid: Grid) -> None:
        super().fit(grid)
        grid.require_plain_sums()

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        yield AllDifferent(self.cells)
        if len(self.cells) == len(grid.digits) <= _FEW_DIGITS:
            yield reading(self.cells, _whole_house(grid.digits, self.total))
        else:
            yield from self._by_roles(grid.digits)

    def _by_roles(self, digits: Digits) -> Iterator[Primitive]:
        """Give each cell a role, and a share of the sum that is its digit only when inside."""
        lowest = Unknown(f"the smallest digit of {self.title}", digits)
        highest = Unknown(f"the largest digit of {self.title}", digits)
        roles = [Unknown(f"the part that {cell} plays", _ROLES) for cell in self.cells]
        amounts = sorted({0, *digits})
        shares = [Unknown(f"what {cell} adds", amounts) for cell in self.cells]
        above, below, adding = _role_tables(digits)
        for cell, role, share in zip(self.cells, roles, shares, strict=True):
            yield Table((cell, role, lowest), above)
            yield Table((cell, role, highest), below)
            yield Table((cell, role, share), adding)
        yield reading(roles, _role_order(len(roles)))
        yield Linear.equal(shares, self.total)

    def holds(self, digits: Filling) -> bool:
        line = digits.at(self.cells)
        return len(set(line)) == len(line) and sum(_inside(line)) == self.total

    def marks(self, grid: Grid) -> Iterator[Mark]:
        words = "A sandwich clue adds the digits between the smallest and the largest."
        return self._label(grid, self.total, words)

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


@lru_cache(maxsize=128)
def _whole_house(digits: Digits, total: int) -> Automaton:
    """The state is the number of crusts met, and the digits between them so far."""
    State = tuple[int, frozenset[int]]

    def step(state: State, digit: int) -> State | None:
        crusts, filling = state
        if digit in (digits[0], digits[-1]):
            closes = crusts == 1 and sum(filling) == total
            return (crusts + 1, frozenset()) if crusts == 0 or closes else None
        if crusts != 1:
            return state
        fits = digit not in filling and sum(filling) + digit <= total
        return (1, filling | {digit}) if fits else None

    start: State = (0, frozenset())
    return machine(len(digits), digits, start, step, lambda state: state[0] == 2)


@lru_cache(maxsize=16)
def _role_tables(digits: Digits) -> tuple[Rows, Rows, Rows]:
    return (
        rows_where(lambda d, r, low: d == low if r == _LOWEST else d > low, digits, _ROLES, digits),
        rows_where(
            lambda d, r, top: d == top if r == _HIGHEST else d < top, digits, _ROLES, digits
        ),
        frozenset((d, role, d if role == _INSIDE else 0) for d in digits for role in _ROLES),
    )


@lru_cache(maxsize=32)
def _role_order(length: int) -> Automaton:
    moves = {
        ("before", _OUTSIDE): "before",
        ("before", _LOWEST): "rising",
        ("before", _HIGHEST): "falling",
        ("rising", _INSIDE): "rising",
        ("rising", _HIGHEST): "after",
        ("falling", _INSIDE): "falling",
        ("falling", _LOWEST): "after",
        ("after", _OUTSIDE): "after",
    }
    return machine(length, _ROLES, "before", lambda *move: moves.get(move), "after".__eq__)
