"""Ways of splitting the digits into bands, for the entropic and modular rules."""

from abc import abstractmethod
from typing import Annotated

from ..core.errors import InputError
from ..core.grid import Grid
from ..core.limits import MAX_DIGIT
from ..core.wording import as_set, listed
from ._declared import Declared
from ._encoding import Digits
from ._fields import NOT_EMPTY, Numbers, Positive

Bands = tuple[Digits, ...]


def thirds(digits: Digits) -> Bands:
    """The low, middle and high digits.

    >>> thirds((1, 2, 3, 4))
    ((1,), (2, 3), (4,))
    """
    outer = round(len(digits) / 3)
    return digits[:outer], digits[outer : len(digits) - outer], digits[len(digits) - outer :]


def by_remainder(digits: Digits, modulus: int) -> Bands:
    if modulus > MAX_DIGIT:
        raise InputError(f"modulus: {modulus} is past the limit of {MAX_DIGIT}")
    return tuple(tuple(d for d in digits if d % modulus == left) for left in range(modulus))


class Banded(Declared):
    """A rule for which each of the grid's digits is in exactly one band."""

    @abstractmethod
    def _bands_on(self, grid: Grid) -> Bands: ...

    def _band_names(self, grid: Grid) -> str:
        return listed(map(as_set, self._bands_on(grid)))

    def fit(self, grid: Grid) -> None:
        super().fit(grid)
        if sorted(digit for band in self._bands_on(grid) for digit in band) != list(grid.digits):
            raise InputError("bands: each of the grid's digits must be in exactly one band")


class BySize(Banded):
    """The bands are the low, middle and high digits, unless given."""

    bands: Annotated[tuple[Numbers, ...], NOT_EMPTY] | None = None

    def _bands_on(self, grid: Grid) -> Bands:
        return self.bands or thirds(grid.digits)


class ByRemainder(Banded):
    """There is a band for each remainder on division by `modulus`."""

    modulus: Positive = 3

    def _bands_on(self, grid: Grid) -> Bands:
        return by_remainder(grid.digits, self.modulus)
