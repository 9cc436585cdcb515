"""Field types that several families of rules share."""

from collections.abc import Iterable, Sized
from typing import Annotated, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field

from ..core.cells import Cell
from ..core.errors import InputError
from ..core.fields import IN_ORDER, CellPath, Cells, Digit, Whole
from ..core.grid import Grid

_Sized = TypeVar("_Sized", bound=Sized)


def cell_count(least: int, most: int | None = None) -> AfterValidator:
    """A check on the length of a field of cells."""

    def check(cells: _Sized) -> _Sized:
        if len(cells) < least or (most is not None and len(cells) > most):
            rest = " or more" if most is None else "" if most == least else f" to {most}"
            raise InputError(f"needs {least}{rest} cells, got {len(cells)}")
        return cells

    return AfterValidator(check)


def _not_empty(items: _Sized) -> _Sized:
    if not len(items):
        raise InputError("needs at least one item")
    return items


NOT_EMPTY = AfterValidator(_not_empty)
ANY_CASE = BeforeValidator(lambda word: word.lower() if isinstance(word, str) else word)
Positive = Annotated[Whole, Field(ge=1)]
Natural = Annotated[Whole, Field(ge=0)]
Numbers = Annotated[tuple[Whole, ...], NOT_EMPTY]
DigitList = Annotated[tuple[Digit, ...], NOT_EMPTY]
OrderedCells = Annotated[Cells, IN_ORDER]
"""Cells whose order matters, none of them twice."""
Pair = Annotated[Cells, cell_count(2, 2)]
Stroke = Annotated[CellPath, cell_count(2)]
"""A drawn line. It may cross itself, or close by naming its first cell again."""


def require_digits(grid: Grid, digits: Iterable[int]) -> None:
    """Raise `InputError` for a digit that `grid` does not use."""
    for digit in digits:
        grid.require_digit(digit)


def require_values(grid: Grid, cells: Iterable[Cell], digits: Iterable[int]) -> None:
    """Raise `InputError` for a digit that neither the grid nor a layer among `cells` uses."""
    require_digits(grid, sorted(set(digits).difference(grid.values_in(cells))))
