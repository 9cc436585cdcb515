"""Rules that compare the digits along a line."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, pairwise
from operator import eq, le, lt
from typing import ClassVar

from ..core.filling import Filling
from ..core.grid import Grid
from ..core.marks import Caption, Colour, Line, Mark, Shape, middle
from ..core.primitives import (
    AllDifferent,
    Is,
    Linear,
    Primitive,
    Table,
    Unknown,
    pairs_where,
    rows_where,
)
from ..core.wording import Wording, along, as_set
from ._bands import (
    Banded,
    Bands,
    ByRemainder,
    BySize,
    by_remainder,
)
from ._declared import Declared
from ._encoding import Digits, Rows, holding, never
from ._fields import Positive, Stroke


def _apart(a: int, b: int, gap: int) -> bool:
    return a - b >= gap or b - a >= gap


class OnLine(Declared):
    """A clue along `cells`. By default it is drawn as a plain line, with its `legend`."""

    cells: Stroke
    colour: ClassVar[Colour] = "grey"
    laid_on = "lines"
    called = "the {kind} {cells:along}"

    def marks(self, grid: Grid) -> Iterator[Mark]:
        yield Line(self.cells, self.colour)
        yield from super().marks(grid)


class Thermometer(OnLine, type="thermometer", also_called="thermo"):
    """Digits rise along `cells`, from the bulb in the first. If `slow`, they may stay level."""

    slow: bool = False
    presets = {"slow-thermometer": {"slow": True}}  # noqa: RUF012

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        rising = pairs_where(le if self.slow else lt, grid.digits)
        return (Table(pair, rising) for pair in pairwise(self.cells))

    def holds(self, digits: Filling) -> bool:
        line = digits.at(self.cells)
        return line == sorted(line if self.slow else set(line))

    def marks(self, grid: Grid) -> Iterator[Mark]:
        yield Line(self.cells, "grey", 0.28)
        yield Shape(self.cells[0], fill="paper" if self.slow else "grey", border="grey")
        way = "never fall from a hollow" if self.slow else "rise from a filled"
        yield Caption(f"Digits {way} bulb.")

    def wording(self, grid: Grid) -> Iterator[Wording]:
        claim = "never falls" if self.slow else "rises from its bulb"
        yield Wording(f"the thermometer {along(self.cells)}", claim)


class Palindrome(OnLine, type="palindrome"):
    """The digits along `cells` read the same from either end."""

    legend = "A palindrome reads the same from either end."
    claim = "reads the same from either end"
    noun = "palindrome"

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        for place in range(len(self.cells) // 2):
            yield Table((self.cells[place], self.cells[~place]), pairs_where(eq, grid.digits))

    def holds(self, digits: Filling) -> bool:
        return digits.at(self.cells) == digits.at(reversed(self.cells))


class Whisper(OnLine, type="whisper", also_called="german-whispers"):
    """Neighbours along `cells` differ by `gap` or more.

    The default is half the number of digits, rounded up: a German whisper, 5 on a 9×9.
    A Dutch whisper has a gap of 4.
    """

    gap: Positive | None = None
    presets = {"dutch-whispers": {"gap": 4}}  # noqa: RUF012
    claim = "needs neighbours that differ by {gap_on} or more"

    def gap_on(self, grid: Grid) -> int:
        return self.gap or (len(grid.digits) + 1) // 2

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        far_apart = pairs_where(_apart, grid.digits, self.gap_on(grid))
        return (Table(pair, far_apart) for pair in pairwise(self.cells))

    def holds(self, digits: Filling) -> bool:
        steps = (abs(a - b) for a, b in pairwise(digits.at(self.cells)))
        return min(steps) >= self.gap_on(digits.grid)

    def marks(self, grid: Grid) -> Iterator[Mark]:
        german = self.gap_on(grid) == (len(grid.digits) + 1) // 2
        yield Line(self.cells, "green" if german else "orange")
        if not german:
            yield Shape(middle(self.cells[:2]), "square", 0.34, border="orange", text=str(self.gap))
        kind = "whisper" if german else f"whisper marked {self.gap}"
        yield Caption(f"Neighbours on a {kind} differ by {self.gap_on(grid)} or more.")


class Renban(OnLine, type="renban"):
    """The digits in `cells` are a run of consecutive digits, in any order and with no repeat."""

    colour = "purple"
    legend = "A renban holds consecutive digits, in any order."
    claim = "holds {cells:len} consecutive digits"
    gist = staticmethod(as_set)

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        cells = tuple(dict.fromkeys(self.cells))
        runs = {low: range(low, low + len(cells)) for low in grid.digits}
        runs = {low: run for low, run in runs.items() if set(run) <= set(grid.digits)}
        if not runs:
            yield never(cells[0])
            return
        lowest = Unknown(f"the lowest digit of {self.title}", tuple(runs))
        within = frozenset((low, digit) for low, run in runs.items() for digit in run)
        yield AllDifferent(cells)
        yield from (Table((lowest, cell), within) for cell in cells)
        # Implied, and what makes it propagate: each digit of the run has to go somewhere.
        for digit in grid.digits:
            covering = [Is(lowest, low) for low, run in runs.items() if digit in run]
            yield Linear.equal(holding(cells, [digit]), covering)

    def holds(self, digits: Filling) -> bool:
        line = sorted(digits.at(set(self.cells)))
        return all(b == a + 1 for a, b in pairwise(line))


class Nabner(OnLine, type="nabner"):
    """No two digits anywhere in `cells` are equal or consecutive."""

    colour = "yellow"
    legend = "No two digits on a nabner are equal or consecutive."
    claim = "has no equal or consecutive digits"
    gist = staticmethod(as_set)

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        cells = tuple(dict.fromkeys(self.cells))
        yield AllDifferent(cells)
        for pair in combinations(cells, 2):
            yield Table(pair, pairs_where(_apart, grid.digits, 2))

    def holds(self, digits: Filling) -> bool:
        return all(b > a + 1 for a, b in pairwise(sorted(digits.at(set(self.cells)))))


class Between(OnLine, type="between"):
    """The digits along `cells` lie strictly between those in the circles at its two ends."""

    called = "the between line {cells:along}"
    claim = "holds only digits between those in its circles"

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        first, *inner, last = self.cells
        return (Table((first, cell, last), _in_order(grid.digits)) for cell in inner)

    def holds(self, digits: Filling) -> bool:
        first, *inner, last = digits.at(self.cells)
        return all(min(first, last) < digit < max(first, last) for digit in inner)

    def marks(self, grid: Grid) -> Iterator[Mark]:
        yield Line(self.cells, "grey", 0.1)
        yield from (Shape(self.cells[end], border="grey") for end in (0, -1))
        yield Caption("A between line's digits lie strictly between those in its circles.")


@lru_cache(maxsize=16)
def _in_order(digits: Digits) -> Rows:
    return rows_where(lambda a, b, c: a < b < c or a > b > c, digits, digits, digits)


class Lockout(OnLine, type="lockout"):
    """The ends of `cells` differ by `gap` or more, and the other digits lie outside their range.

    The default gap is half the number of digits, rounded down: 4 on a 9×9.
    """

    gap: Positive | None = None
    called = "the lockout line {cells:along}"
    claim = "avoids the range of its diamonds, which differ by {gap_on} or more"

    def gap_on(self, grid: Grid) -> int:
        return self.gap or len(grid.digits) // 2

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        first, *inner, last = self.cells
        yield Table((first, last), pairs_where(_apart, grid.digits, self.gap_on(grid)))
        for cell in inner:
            yield Table((first, cell, last), _locked_out(grid.digits, self.gap_on(grid)))

    def holds(self, digits: Filling) -> bool:
        first, *inner, last = digits.at(self.cells)
        locked = range(min(first, last), max(first, last) + 1)
        return len(locked) > self.gap_on(digits.grid) and not any(d in locked for d in inner)

    def marks(self, grid: Grid) -> Iterator[Mark]:
        yield Line(self.cells, "blue", 0.1)
        yield from (Shape(self.cells[end], "diamond", 0.85, border="blue") for end in (0, -1))
        gap = self.gap_on(grid)
        yield Caption(f"Lockout diamonds differ by {gap} or more; their line avoids their range.")


@lru_cache(maxsize=16)
def _locked_out(digits: Digits, gap: int) -> Rows:
    def fits(first: int, inner: int, last: int) -> bool:
        return _apart(first, last, gap) and (inner - first) * (inner - last) > 0

    return rows_where(fits, digits, digits, digits)


def _share_a_band(a: int, b: int, bands: Bands, wanted: bool) -> bool:
    return any(a in band and b in band for band in bands) == wanted


class _Cycling(Banded, OnLine):
    """The digits fall into bands, and a line meets every band before it meets one again."""

    called = "the {kind} line {cells:along}"
    claim = "takes from {_band_names} in turn"

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        bands = self._bands_on(grid)
        # After a full turn the same band is due. That is implied, and it propagates further.
        for distance in range(1, min(len(bands), len(self.cells)) + 1):
            rows = pairs_where(_share_a_band, grid.digits, bands, distance == len(bands))
            for pair in zip(self.cells, self.cells[distance:], strict=False):
                yield Table(pair, rows)

    def holds(self, digits: Filling) -> bool:
        bands = self._bands_on(digits.grid)
        band_of = {digit: number for number, band in enumerate(bands) for digit in band}
        line = [band_of[digit] for digit in digits.at(self.cells)]
        windows = (line[start : start + len(bands)] for start in range(len(line)))
        return all(len(set(window)) == len(window) for window in windows)


class Entropic(BySize, _Cycling, type="entropic"):
    """Any three cells running along `cells` hold a low, a middle and a high digit.

    The middle band takes up any unevenness. `bands` may split the digits in another way.
    """

    colour = "pink"
    legend = "An entropic line meets every band of digits in turn."


class Modular(ByRemainder, _Cycling, type="modular"):
    """Any `modulus` cells running along `cells` leave different remainders on division by it."""

    def marks(self, grid: Grid) -> Iterator[Mark]:
        yield Line(self.cells, "teal")
        if self.modulus != 3:
            yield Shape(
                middle(self.cells[:2]), "square", 0.34, border="teal", text=str(self.modulus)
            )
        yield Caption(
            f"Any {self.modulus} cells running on a modular line differ modulo {self.modulus}."
        )


class Parity(_Cycling, type="parity"):
    """Odd and even digits alternate along `cells`."""

    colour = "red"
    legend = "Odd and even digits alternate on a parity line."
    claim = "is odd and even by turns"

    def _bands_on(self, grid: Grid) -> Bands:
        return by_remainder(grid.digits, 2)
