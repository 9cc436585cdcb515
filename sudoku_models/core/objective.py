"""What to minimise or maximise."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from .cells import RegionMap
from .costs import Costs, Nearest, Weights
from .errors import InputError, located
from .fields import Number, RegionsField, SpecData
from .filling import Filling, as_filling
from .grid import Grid
from .primitives import Is, Linear, Primitive, Term, unknown_sum

_Part = tuple[Fraction, Term] | Primitive


def exact(number: float) -> Fraction:
    """The decimal that the user meant: 15 significant digits, so that `0.1 + 0.2` is 0.3."""
    return Fraction(f"{number:.15g}")


_Price = Annotated[Number, Field(gt=0)]


class Objective(SpecData):
    """A value to optimise. Like a rule, it is stated twice: as terms, and as a plain score.

    Its parts add up. `balance` and `nearest` are penalties, so a maximum subtracts them.
    """

    sense: Literal["min", "max"] = "min"
    weights: Weights | None = None
    """Rows of numbers that multiply the cells' worths."""
    costs: Costs | None = None
    """For some cells, what each digit costs there."""
    balance: RegionsField | None = None
    """Regions whose largest sum should exceed their smallest by as little as can be."""
    balance_weight: _Price = 1
    nearest: Nearest | None = None
    """A grid, perhaps wrong or partly blank, of which as few digits as can be should change."""
    nearest_weight: _Price = 1

    def fit(self, grid: Grid) -> None:
        """Raise `InputError` if the objective makes no sense on `grid`."""
        if self.weights is not None and list(map(len, self.weights)) != [grid.columns] * grid.rows:
            raise InputError(f"weights: expected {grid.rows} rows of {grid.columns} numbers")
        for cell, costs in self.costs or ():
            with located("costs"):
                if len(costs) != (expected := len(grid.values_in([cell]))):
                    raise InputError(
                        f"{cell} has {len(costs)} numbers, expected one for each of "
                        f"the {expected} digits"
                    )
        if self.balance:
            with located("balance"):
                grid.require_regions(self.balance)
        with located("nearest"):
            as_filling(grid, self.nearest or "")
        for part in ("balance", "nearest"):
            if getattr(self, part) is None and getattr(self, f"{part}_weight") != 1:
                raise InputError(f"{part}_weight needs the key {part!r}")

    def lowered(self, grid: Grid) -> Iterator[_Part]:
        """The weighted terms of the value, and the primitives that tie any unknowns to the grid."""
        if self.weights:
            for cell, worth in zip(grid.cells, grid.worths_of(grid.cells), strict=True):
                yield exact(self.weights[cell.row - 1][cell.column - 1]), worth
        for cell, costs in self.costs or ():
            for digit, cost in zip(grid.values_in([cell]), costs, strict=True):
                yield exact(cost), Is(cell, digit)
        if self.balance:
            yield from _spread(grid, self.balance, self._penalty(self.balance_weight))
        price = self._penalty(self.nearest_weight)
        for cell, wanted in as_filling(grid, self.nearest or "").items():
            yield from ((price, Is(cell, digit)) for digit in grid.digits if digit != wanted)

    def breakdown(self, digits: Filling) -> dict[str, Fraction]:
        """What each of its parts adds to the value of a full grid."""
        grid, parts = digits.grid, {}
        if self.costs:
            paid = (each[grid.values_in([cell]).index(digits[cell])] for cell, each in self.costs)
            parts["costs"] = sum(map(exact, paid), Fraction())
        if self.weights:
            worths = zip(grid.cells, digits.worths(grid.cells), strict=True)
            products = (exact(self.weights[r - 1][c - 1]) * worth for (r, c), worth in worths)
            parts["weights"] = sum(products, Fraction())
        if self.balance:
            sums = [sum(digits.worths(cells)) for _, cells in self.balance]
            parts["balance"] = self._penalty(self.balance_weight) * (max(sums) - min(sums))
        if self.nearest:
            changed = as_filling(grid, self.nearest).items() - digits.items()
            parts["nearest"] = self._penalty(self.nearest_weight) * len(changed)
        return parts

    def _penalty(self, weight: float) -> Fraction:
        return exact(-weight if self.sense == "max" else weight)


def _spread(grid: Grid, regions: RegionMap, price: Fraction) -> Iterator[_Part]:
    """Two unknowns bracket the regions' sums, and the objective presses them together."""
    reach = [grid.sums_of(cells) for _, cells in regions]
    sums = range(min(each.start for each in reach), max(each.stop for each in reach))
    largest, smallest = (
        unknown_sum(f"the {x} sum of a balance", sums) for x in ("largest", "smallest")
    )
    yield price, largest
    yield -price, smallest
    for label, cells in regions:
        terms = [(1, worth) for worth in grid.worths_of(cells)]
        yield Linear((*terms, (-1, largest)), high=0, label=f"balance of region {label}")
        yield Linear((*terms, (-1, smallest)), low=0, label=f"balance of region {label}")
