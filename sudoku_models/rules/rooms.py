"""Rules for grids whose regions differ in size."""

from collections.abc import Iterator

from ..core.cells import Cell
from ..core.errors import InputError
from ..core.filling import Filling
from ..core.grid import Grid
from ..core.primitives import Linear, Primitive, one_of
from ..core.wording import Wording
from ._declared import Declared
from ._encoding import holding, weighted


class OneToN(Declared, type="one-to-n", also_called="suguru"):
    """A region of n cells holds the digits 1 to n. With `anti-king` and no lines, it is Suguru."""

    legend = "A region of n cells holds the digits 1 to n."

    def fit(self, grid: Grid) -> None:
        if not grid.regions:
            raise InputError("needs a grid with boxes or regions")
        for label, cells in grid.regions:
            if missing := set(range(1, len(cells) + 1)) - set(grid.digits):
                raise InputError(f"region {label} needs a {min(missing)}, which is not a digit")

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        for label, cells in grid.regions:
            digits, name = range(1, len(cells) + 1), f"region {label}"
            if len(digits) < len(grid.digits):
                yield from (one_of(cell, digits, name) for cell in cells)
            for digit in digits:
                yield Linear.equal(holding(cells, [digit]), 1, label=name)

    def holds(self, digits: Filling) -> bool:
        rooms = (sorted(digits.at(cells)) for _, cells in digits.grid.regions)
        return all(room == list(range(1, len(room) + 1)) for room in rooms)

    def wording(self, grid: Grid) -> Iterator[Wording]:
        for label, cells in grid.regions:
            claim = f"has {len(cells)} cells, for 1 to {len(cells)}"
            yield Wording(f"region {label}", claim if len(cells) > 1 else "is a lone 1", cells)


class RippleEffect(Declared, type="ripple-effect"):
    """Between two cells of a row or column that both hold n lie at least n cells, holes included.

    With `one-to-n` and no lines, it is Ripple Effect.
    """

    legend = "Between two n's in a row or column lie at least n cells."
    called = "the ripple rule"
    claim = "puts at least n cells between two n's in a line"

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        lines = [
            *(grid.row(number) for number in range(1, grid.rows + 1)),
            *(grid.column(number) for number in range(1, grid.columns + 1)),
        ]
        for line in lines:
            for digit in grid.digits:
                for stretch in _stretches(line, digit):
                    label = f"the ripple of {digit} along {stretch[0]}-{stretch[-1]}"
                    yield Linear(weighted(1, holding(stretch, [digit])), high=1, label=label)

    def holds(self, digits: Filling) -> bool:
        for cell, digit in digits.items():
            for distance in range(1, digit + 1):
                ahead = cell.shifted(distance, 0), cell.shifted(0, distance)
                if digit in map(digits.get, ahead):
                    return False
        return True


def _stretches(line: tuple[Cell, ...], reach: int) -> Iterator[list[Cell]]:
    """The longest parts of a line whose ends are at most `reach` steps apart."""
    last = None
    for place, start in enumerate(line):
        stretch = [cell for cell in line[place:] if sum(cell) - sum(start) <= reach]
        if len(stretch) > 1 and stretch[-1] != last:
            yield stretch
        last = stretch[-1]
