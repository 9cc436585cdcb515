"""Rules about the arithmetic of a group of cells."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import prod
from operator import add, mul
from typing import Annotated, Literal

from pydantic import BeforeValidator

from ..core.cells import Cell, Region
from ..core.errors import InputError
from ..core.fields import Cells, RegionsField, Whole
from ..core.filling import Filling
from ..core.grid import Grid
from ..core.marks import Area, Caption, Mark, Outline, RunTotal
from ..core.primitives import (
    AllDifferent,
    Linear,
    Primitive,
    Table,
    one_of,
    pairs_where,
    unknown_sum,
)
from ..core.rule import Keys, Rule
from ..core.wording import Wording, as_set, as_sum, counted
from ._declared import Declared, PlainSums
from ._encoding import Digits, Machine, holding, reading, weighted
from ._fields import Natural, Positive
from .dots import differ_by, in_ratio

_MAX_SUBSETS = 2_000
_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}
_DIRECTIONS: dict[Literal["across", "down"], tuple[int, int]] = {"across": (0, 1), "down": (1, 0)}


class Cage(Rule, type="cage", also_called="killer killer-cage sum kakuro"):
    """The digits in `cells` add up to `total`, if given, and do not repeat if `distinct`."""

    cells: Cells
    total: Whole | None = None
    distinct: bool = True
    laid_on = "cages"
    legend = "Digits do not repeat in a cage, and add up to its number if it has one."

    @classmethod
    def forms(cls, cells: tuple[Cell, ...], solution: Filling) -> Iterator[Keys]:
        yield {"cells": cells, "total": sum(solution.worths(cells))}

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        if self.distinct:
            yield AllDifferent(self.cells)
        if self.total is not None:
            yield Linear.equal(grid.worths_of(self.cells), self.total)

    def holds(self, digits: Filling) -> bool:
        if self.distinct and len(set(digits.at(self.cells))) < len(self.cells):
            return False
        return self.total is None or self.total == sum(digits.worths(self.cells))

    def marks(self, grid: Grid) -> Iterator[Mark]:
        if self.total is not None and self.distinct and (run := self._as_run(grid)):
            yield run
        else:
            yield Outline(self.cells, "" if self.total is None else str(self.total))

    def captions(self, grid: Grid) -> list[str]:
        marks = self.picture(grid)
        if marks and not self.distinct:
            return [
                f"Digits may repeat in the cage at {min(self.cells)}, and add up to its number."
            ]
        if marks and isinstance(marks[0], RunTotal):
            return [
                "A number in a solid cell is the sum of the run beside or below it, "
                "which has no repeats."
            ]
        return super().captions(grid)

    def _as_run(self, grid: Grid) -> RunTotal | None:
        """Its Kakuro clue, if the grid has no houses and it runs between holes or edges."""
        if grid.groups or len(self.cells) < 2:
            return None
        first = min(self.cells)
        for direction, (down, right) in _DIRECTIONS.items():
            before, *run, after = (
                first.shifted(n * down, n * right) for n in range(-1, len(self.cells) + 1)
            )
            if run == sorted(self.cells) and before not in grid and after not in grid:
                return RunTotal(before, direction, str(self.total))
        return None

    def wording(self, grid: Grid) -> Iterator[Wording]:
        if self.total is None:
            yield Wording(f"the cage at {min(self.cells)}", "has no repeated digit")
            return
        run = self._as_run(grid) if self.distinct else None
        name = f"the {self.total} {run.direction if run else 'cage'} at {min(self.cells)}"
        digits = counted(len(self.cells), "different digit" if self.distinct else "digit")
        claim = f"needs {digits} that add up to {self.total}" if self.cells[1:] else "is one cell"
        yield Wording(name, claim, self.cells, as_sum, "run" if run else "cage")


class EqualSums(Rule, type="equal-sums", also_called="clueless"):
    """Every one of `regions` has the same sum, which the result reports as `total`.

    The sum is unknown unless `total` gives it. Digits do not repeat in a region if `distinct`.
    The regions need not cover the grid.
    """

    regions: RegionsField
    total: Whole | None = None
    distinct: bool = True

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        reach = [grid.sums_of(cells) for _, cells in self.regions]
        reachable = range(min(each.start for each in reach), max(each.stop for each in reach))
        values = reachable if self.total is None else range(self.total, self.total + 1)
        total = unknown_sum("total", values, reported=True)
        for label, cells in self._named(grid):
            if self.distinct:
                yield AllDifferent(cells, label=label)
            yield Linear.equal(grid.worths_of(cells), [total], label=label)

    def _named(self, grid: Grid) -> Iterator[Region]:
        names = grid.labels.regions if grid.labels and not grid.regions else ()
        for number, (letter, cells) in enumerate(self.regions):
            yield Region(f"region {names[number] if number < len(names) else letter}", cells)

    def holds(self, digits: Filling) -> bool:
        groups = [cells for _, cells in self.regions]
        if self.distinct and any(len(set(digits.at(cells))) < len(cells) for cells in groups):
            return False
        sums = {sum(digits.worths(cells)) for cells in groups}
        return len(sums) == 1 and self.total in (None, *sums)

    def marks(self, grid: Grid) -> Iterator[Mark]:
        for label, cells in self.regions:
            yield Area(cells, label, bordered=not grid.regions)
        common = "the same sum" if self.total is None else f"a sum of {self.total}"
        repeats = " and no repeated digit" if self.distinct else ", and digits may repeat in it"
        yield Caption(f"Every labelled region has {common}{repeats}.")

    def wording(self, grid: Grid) -> Iterator[Wording]:
        total = "the total" if self.total is None else self.total
        for label, cells in self._named(grid):
            repeats = " in different digits" if self.distinct and len(cells) > 1 else ""
            yield Wording(label, f"adds up to {total}{repeats}", cells, as_sum, "region")


def _as_typed(sign: object) -> object:
    """The signs as a puzzle prints them mean the same."""
    return sign.translate(str.maketrans("−×xX÷", "-***/")) if isinstance(sign, str) else sign


class KenKen(Rule, type="kenken", also_called="calcudoku"):
    """The digits in `cells` make `total` under `operation`, and may repeat.

    A difference or a quotient starts from the largest digit, wherever that is.
    """

    cells: Cells
    total: Natural
    operation: Annotated[Literal["+", "-", "*", "/"], BeforeValidator(_as_typed)] = "+"
    laid_on = "cages"
    legend = (
        "The digits in a cage make its number by its operation, and may repeat. For − and ÷, "
        "start from the largest."
    )

    @classmethod
    def forms(cls, cells: tuple[Cell, ...], solution: Filling) -> Iterator[Keys]:
        inside = sorted(solution.at(cells))
        totals = {"+": sum(solution.worths(cells)), "*": prod(inside)}
        if len(inside) == 2:
            totals |= {"-": inside[1] - inside[0], "/": inside[1] // (inside[0] or 1)}
        return ({"cells": cells, "total": n, "operation": sign} for sign, n in totals.items())

    def fit(self, grid: Grid) -> None:
        super().fit(grid)
        if self.operation in "-/" and len(self.cells) < 2:
            raise InputError(f"{self.operation!r} needs 2 cells or more, got {len(self.cells)}")
        if self.operation != "+":
            grid.require_plain_sums()
        if self.operation == "/" and not self.total:
            raise InputError("total: a quotient must be 1 or more")

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        if self.operation == "+":
            yield Linear.equal(grid.worths_of(self.cells), self.total)
        elif self.operation == "*":
            yield reading(self.cells, grid.digits, _product, self.total)
        elif len(self.cells) == 2:
            test = differ_by if self.operation == "-" else _quotient_is
            yield Table(self.cells, pairs_where(test, grid.digits, self.total))
        else:
            settings = grid.digits[-1], self.operation, self.total
            yield reading(self.cells, grid.digits, _from_largest, *settings)

    def holds(self, digits: Filling) -> bool:
        *others, largest = inside = sorted(digits.worths(self.cells))
        if self.operation == "/":
            return 0 not in others and divmod(largest, prod(others)) == (self.total, 0)
        made = {"+": sum(inside), "*": prod(inside), "-": largest - sum(others)}
        return made[self.operation] == self.total

    def marks(self, grid: Grid) -> Iterator[Mark]:
        yield Outline(self.cells, self._label)

    @property
    def _label(self) -> str:
        return f"{self.total}{_SIGNS[self.operation] if len(self.cells) > 1 else ''}"

    def wording(self, grid: Grid) -> Iterator[Wording]:
        def gist(digits: Sequence[int]) -> str:
            in_order = sorted(digits, reverse=self.operation in "-/")
            return _SIGNS[self.operation].join(map(str, in_order))

        result = {"+": "sum", "-": "difference", "*": "product", "/": "quotient"}[self.operation]
        name = f"the {self._label} cage at {min(self.cells)}"
        yield Wording(name, f"needs a {result} of {self.total}", self.cells, gist, "cage")


def _quotient_is(a: int, b: int, quotient: int) -> bool:
    return a != 0 and in_ratio(a, b, quotient) and b != 0


def _from_largest(highest: int, operation: str, total: int) -> Machine:
    """The state is the largest digit so far, and what it would have to be to make the total."""
    combine = add if operation == "-" else mul

    def step(state: tuple[int | None, int], digit: int) -> tuple[int, int] | None:
        largest, needed = state
        if operation == "/" and digit == 0:
            return None
        if largest is None:
            return digit, needed
        needed = combine(needed, min(largest, digit))
        return (max(largest, digit), needed) if needed <= highest else None

    return (None, total), step, lambda state: state[0] == state[1]


def _product(total: int) -> Machine:
    def divide(left: int, digit: int) -> int | None:
        if total == 0:
            return 1 if digit == 0 else left
        return left // digit if digit and left % digit == 0 else None

    return total, divide, lambda left: left == 1


class RellikCage(PlainSums, type="rellik-cage"):
    """The digits in `cells` differ, and no choice of them adds up to `total`."""

    cells: Cells
    total: Positive
    laid_on = "cages"
    called = "the ≠{total} cage at {cells:min}"
    claim = "needs different digits, of which none add up to {total}"
    gist = staticmethod(as_set)

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        yield AllDifferent(self.cells)
        choices = _subsets(tuple(filter(None, grid.digits)), self.total, len(self.cells))
        banned = list(islice(choices, _MAX_SUBSETS + 1))
        if len(banned) > _MAX_SUBSETS:
            raise InputError(f"{self.total} can be made in more than {_MAX_SUBSETS:,} ways")
        for subset in banned:
            yield Linear(weighted(1, holding(self.cells, subset)), high=len(subset) - 1)

    def holds(self, digits: Filling) -> bool:
        inside, sums = digits.at(self.cells), {0}
        for digit in inside:
            sums |= {made + digit for made in sums}
        return len(set(inside)) == len(inside) and self.total not in sums

    def marks(self, grid: Grid) -> Iterator[Mark]:
        yield Outline(self.cells, f"≠{self.total}")
        yield Caption(
            "In a cage marked ≠, digits do not repeat, and no choice of them adds up to its number."
        )


def _subsets(digits: Digits, total: int, most: int) -> Iterator[Digits]:
    """The choices of at most `most` of the rising `digits` that add up to `total`."""
    if total == 0:
        yield ()
    elif most and 0 < total <= sum(digits[-most:]):
        *smaller, largest = digits
        for rest in _subsets(tuple(smaller), total - largest, most - 1):
            yield (*rest, largest)
        yield from _subsets(tuple(smaller), total, most)


class EqualityCage(Declared, type="equality-cage"):
    """The digits in `cells` differ, with as many odd as even and as many low as high.

    A middle digit, such as 5, is neither low nor high, and may not appear.
    """

    cells: Cells
    laid_on = "cages"
    called = "the = cage at {cells:min}"
    claim = "needs different digits, as many odd as even and as many low as high"
    gist = staticmethod(as_set)

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        half = len(grid.digits) // 2
        low, high = grid.digits[:half], grid.digits[len(grid.digits) - half :]
        odd = [digit for digit in grid.digits if digit % 2]
        yield AllDifferent(self.cells)
        yield from (one_of(cell, low + high) for cell in self.cells)
        for kind in (low, odd):
            yield Linear(weighted(2, holding(self.cells, kind)), len(self.cells), len(self.cells))

    def holds(self, digits: Filling) -> bool:
        inside, every = digits.at(self.cells), digits.grid.digits
        sides = [2 * every.index(digit) + 1 - len(every) for digit in inside]
        counts = sum(s < 0 for s in sides), sum(s > 0 for s in sides), sum(d % 2 for d in inside)
        return len(set(inside)) == len(inside) and all(2 * n == len(inside) for n in counts)

    def marks(self, grid: Grid) -> Iterator[Mark]:
        yield Outline(self.cells, "=")
        yield Caption(
            "A cage marked = has no repeats, as many odd digits as even, and as many low as high. "
            "A middle digit is neither, and may not appear."
        )
