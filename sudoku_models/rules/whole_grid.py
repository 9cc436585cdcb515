"""Rules that apply all over the grid."""

from collections.abc import Iterator
from itertools import combinations, product

from ..core.cells import Region
from ..core.errors import InputError
from ..core.filling import Filling
from ..core.grid import Grid
from ..core.marks import Caption, Mark
from ..core.primitives import AllDifferent, Is, Linear, Primitive, Table, Unknown
from ..core.wording import Wording, listed
from ._bands import (
    Banded,
    ByRemainder,
    BySize,
)
from ._declared import Declared
from ._encoding import holding, implies, weighted
from ._fields import require_digits
from ._geometry import KING, KNIGHT, full_squares, squares


class AntiKnight(Declared, type="anti-knight"):
    """Cells a knight's move apart hold different digits."""

    legend = "Cells a knight's move apart hold different digits."
    claim = "keeps equal digits from being a knight's move apart"

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        return (AllDifferent(pair) for pair in grid.pairs(KNIGHT))

    def holds(self, digits: Filling) -> bool:
        return all(digits[a] != digits[b] for a, b in digits.grid.pairs(KNIGHT))


class AntiKing(Declared, type="anti-king"):
    """Cells that touch, even at a corner, hold different digits."""

    legend = "Cells a king's move apart hold different digits."
    claim = "keeps equal digits from touching"

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        return (AllDifferent(square) for square in squares(grid) if len(square) > 1)

    def holds(self, digits: Filling) -> bool:
        return all(digits[a] != digits[b] for a, b in digits.grid.pairs(KING))


class AntiTaxicab(Declared, type="anti-taxicab"):
    """Two cells that both hold x are never exactly x steps apart, along rows and columns."""

    legend = "Two cells that hold x are never x steps apart."
    claim = "keeps two cells with x from being x steps apart"

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        for digit in filter(None, grid.digits):
            steps = [(down, digit - abs(down)) for down in range(1 - digit, digit + 1)]
            not_both = frozenset(product(grid.digits, repeat=2)) - {(digit, digit)}
            yield from (Table(pair, not_both) for pair in grid.pairs(steps))

    def holds(self, digits: Filling) -> bool:
        return not any(
            digit == abs(a.row - b.row) + abs(a.column - b.column)
            for digit in digits.grid.digits
            for a, b in combinations([cell for cell, own in digits.items() if own == digit], 2)
        )


class _MixedSquares(Banded):
    """The digits fall into bands, and every 2×2 square has a digit of each."""

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        bands = self._bands_on(grid)
        for square, band in product(full_squares(grid), bands):
            # The upper bound is implied: the other bands need a cell each.
            terms, label = weighted(1, holding(square, band)), f"{self.title} at {square[0]}"
            yield Linear(terms, 1, max(1, 5 - len(bands)), label=label)

    def holds(self, digits: Filling) -> bool:
        inside = [set(digits.at(cells)) for cells in full_squares(digits.grid)]
        return not any(a.isdisjoint(b) for a, b in product(inside, self._bands_on(digits.grid)))

    def marks(self, grid: Grid) -> Iterator[Mark]:
        bands = ("/".join(map(str, band)) for band in self._bands_on(grid))
        yield Caption(f"Every 2×2 square has a digit from each of {listed(bands)}.")

    def wording(self, grid: Grid) -> Iterator[Wording]:
        claim = f"needs a digit from each of {self._band_names(grid)}"
        for square in full_squares(grid):
            yield Wording(f"the 2×2 square at {square[0]}", claim, square)


class GlobalEntropy(BySize, _MixedSquares, type="global-entropy"):
    """Every 2×2 square has a low, a middle and a high digit, or one from each of `bands`."""


class GlobalModular(ByRemainder, _MixedSquares, type="global-modular"):
    """Every 2×2 square has each remainder on division by `modulus`."""


class DutchFlatmates(Declared, type="dutch-flatmates"):
    """Every 5 has a 1 just above it or a 9 just below it."""

    legend = "Every 5 has a 1 just above it or a 9 just below it."
    called = "the flatmates rule"
    claim = "needs a 1 above each 5 or a 9 below it"

    def fit(self, grid: Grid) -> None:
        require_digits(grid, (1, 5, 9))

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        for cell in grid.cells:
            above, below = grid.around(cell, [(-1, 0)]), grid.around(cell, [(1, 0)])
            yield implies(Is(cell, 5), *holding(above, [1]), *holding(below, [9]))

    def holds(self, digits: Filling) -> bool:
        return all(
            digits.get(cell.shifted(-1, 0)) == 1 or digits.get(cell.shifted(1, 0)) == 9
            for cell, digit in digits.items()
            if digit == 5
        )


class Doppelganger(Declared, type="doppelganger"):
    """With digits from 0 to the side, each row, column and region has a 0 and lacks one digit.

    No two rows lack the same digit, nor two columns, nor two regions, nor any two of the row,
    column and region that meet at a 0.
    """

    legend = "Doppelgänger: in each house a 0 stands in for a missing digit."
    called = "the doppelgänger rule"
    claim = "needs a 0 in each house, and different digits missing where houses meet at one"

    def fit(self, grid: Grid) -> None:
        usual = grid.rows == grid.columns and grid.lines and not (grid.subgrids or grid.holes)
        if not usual or grid.digits != tuple(range(grid.rows + 1)):
            raise InputError("needs a square grid with digits from 0 to its side")
        if any(len(cells) != grid.rows for _, cells in grid.regions):
            raise InputError("needs regions as large as the rows")

    def _kinds(self, grid: Grid) -> list[tuple[Region, ...]]:
        side, houses = grid.rows, grid.groups
        return [houses[:side], houses[side : 2 * side], houses[2 * side :]]

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        lacks = {
            h: Unknown(f"the digit that {h.label} lacks", grid.digits[1:]) for h in grid.groups
        }
        for house, missing in lacks.items():
            yield Linear.equal(holding(house.cells, [0]), 1)
            for digit in missing.values:
                yield Linear.equal([*holding(house.cells, [digit]), Is(missing, digit)], 1)
        for kind in filter(None, self._kinds(grid)):
            yield AllDifferent(tuple(lacks[house] for house in kind))
        for cell in grid.cells:
            crossing = tuple(missing for house, missing in lacks.items() if cell in house.cells)
            yield AllDifferent(crossing).only_if(Is(cell, 0))

    def holds(self, digits: Filling) -> bool:
        grid = digits.grid
        lacks = {house: set(grid.digits) - set(digits.at(house.cells)) for house in grid.groups}
        if any(len(missing) != 1 or 0 in missing for missing in lacks.values()):
            return False
        zeros = [cell for cell, digit in digits.items() if digit == 0]
        crossings = [tuple(house for house in lacks if cell in house.cells) for cell in zeros]
        groups = (combinations(houses, 2) for houses in self._kinds(grid) + crossings)
        return all(lacks[a] != lacks[b] for pairs in groups for a, b in pairs)
