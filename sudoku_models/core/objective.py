"""What to minimise or maximise."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Literal

from .errors import InputError
from .fields import Number, SpecData
from .filling import Filling
from .grid import Grid
from .primitives import Primitive, Term


def exact(number: float) -> Fraction:
    """The decimal that the user wrote, rather than its nearest double."""
    return Fraction(repr(number))


class Objective(SpecData):
    """A value to optimise. Like a rule, it is stated twice: as terms, and as a plain score."""

    sense: Literal["min", "max"] = "min"
    weights: tuple[tuple[Number, ...], ...] | None = None
    """Rows of numbers that multiply the cells' digits."""

    def fit(self, grid: Grid) -> None:
        """Raise `InputError` if the objective makes no sense on `grid`."""
        if self.weights is not None and list(map(len, self.weights)) != [grid.columns] * grid.rows:
            raise InputError(f"weights: expected {grid.rows} rows of {grid.columns} numbers")

    def lowered(self, grid: Grid) -> Iterator[tuple[Fraction, Term] | Primitive]:
        """The weighted terms of the value, and the primitives that tie any unknowns to the grid."""
        if self.weights:
            for cell in grid.cells:
                yield exact(self.weights[cell.row - 1][cell.column - 1]), cell

    def score(self, digits: Filling) -> Fraction:
        """The value of a full grid."""
        if not self.weights:
            return Fraction()
        weighted = (exact(self.weights[r - 1][c - 1]) * digit for (r, c), digit in digits.items())
        return sum(weighted, Fraction())
