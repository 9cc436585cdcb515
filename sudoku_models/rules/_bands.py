"""Ways of splitting the digits into bands, for the entropic and modular rules."""

from typing import Annotated

from ..core.errors import InputError
from ..core.grid import Grid
from ..core.limits import MAX_DIGIT
from ._encoding import Digits
from ._fields import NOT_EMPTY, Numbers

Bands = tuple[Digits, ...]
BandsField = Annotated[tuple[Numbers, ...], NOT_EMPTY]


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


def require_bands(grid: Grid, bands: Bands) -> None:
    """Raise `InputError` unless each of the grid's digits is in exactly one band."""
    if sorted(digit for band in bands for digit in band) != list(grid.digits):
        raise InputError("bands: each of the grid's digits must be in exactly one band")
