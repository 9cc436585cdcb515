"""Rules for rosters, in which the digits are people, the rows posts and the columns days."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import Annotated, Literal, NamedTuple

from pydantic import BeforeValidator, PlainSerializer, PlainValidator, WithJsonSchema

from ..core.cells import Cell, as_cell_union
from ..core.errors import InputError
from ..core.fields import IN_ORDER, Cells, Digit, Whole
from ..core.filling import Filling
from ..core.grid import Grid
from ..core.marks import Caption, Mark
from ..core.primitives import AllDifferent, Linear, Primitive, one_of
from ..core.wording import Wording, counted, listed
from ._declared import Measured, OwnCells
from ._encoding import holding, weighted
from ._fields import ANY_CASE, NOT_EMPTY, DigitList, Positive, require_digits
from .general import Bounded, miss


class _Day(NamedTuple):
    name: str
    cells: list[Cell]


def _line_name(grid: Grid, way: str, number: int) -> str:
    """The label of one of the "rows" or "columns", or else its number in words."""
    labels = getattr(grid.labels, way, ())
    return labels[number - 1] if labels else f"{way.removesuffix('s')} {number}"


class _OverDays(OwnCells, Measured):
    """A rule that goes through the days in order."""

    days: Annotated[Literal["columns", "rows"], ANY_CASE] = "columns"

    @property
    def _called(self) -> str:
        return f"the rule '{self.name}'" if self.name else f"the {self.kind} rule"

    def _by_day(self, grid: Grid, cells: Iterable[Cell]) -> list[_Day]:
        """Every day, with those of `cells` that lie in it."""
        count, axis = (grid.columns, 1) if self.days == "columns" else (grid.rows, 0)
        days = [_Day(_line_name(grid, self.days, n), []) for n in range(1, count + 1)]
        for cell in cells:
            days[cell[axis] - 1].cells.append(cell)
        return days

    def _posts(self, grid: Grid, cells: Sequence[Cell], last: str = "or") -> str:
        """The lines across the days in which `cells` lie, in words."""
        way, axis = ("rows", 0) if self.days == "columns" else ("columns", 1)
        return listed([_line_name(grid, way, n) for n in sorted({c[axis] for c in cells})], last)


class Workload(Bounded, _OverDays, type="workload"):
    """Each of `digits` is in `cells` `total` times, or from `low` to `high` times.

    With a `window`, that holds in every run of so many days, which are the columns or the rows.
    The defaults are every digit and the whole grid.
    """

    cells: Cells | None = None
    digits: DigitList | None = None
    window: Positive | None = None

    def fit(self, grid: Grid) -> None:
        super().fit(grid)
        require_digits(grid, self.digits or ())
        if (self.window or 0) > (days := len(self._by_day(grid, ()))):
            raise InputError(f"window: {self.window} is more than the {days} {self.days}")

    def _spans(self, grid: Grid) -> Iterator[tuple[str, list[Cell]]]:
        days = self._by_day(grid, self.cells or grid.cells)
        length = self.window or len(days)
        for start in range(len(days) - length + 1):
            span = days[start : start + length]
            words = f" from {span[0].name} to {span[-1].name}" if self.window else ""
            yield words, [cell for day in span for cell in day.cells]

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        for words, cells in self._spans(grid):
            for digit in sorted(set(self.digits or grid.digits)):
                label = f"{self.title} for {grid.symbol(digit)}{words}"
                yield Linear(weighted(1, holding(cells, [digit])), *self._bounds, label=label)

    def misses(self, digits: Filling) -> Iterator[tuple[str, int]]:
        for words, cells in self._spans(digits.grid):
            tally = Counter(digits.at(cells))
            for digit in sorted(set(self.digits or digits.grid.digits)):
                said = f"{digits.grid.symbol(digit)} appears {counted(tally[digit], 'time')}{words}"
                yield from miss(said, tally[digit], *self._bounds)

    def marks(self, grid: Grid) -> Iterator[Mark]:
        who = f" of {listed(map(grid.symbol, self.digits))}" if self.digits else ""
        where = f" in {self._posts(grid, self.cells)}" if self.cells else ""
        when = f" in any {self.window} days running" if self.window else ""
        yield Caption(f"Each{who} appears {self._bounds_in_words} times{where}{when}.")

    def wording(self, grid: Grid) -> Iterator[Wording]:
        who = f" of {listed(map(grid.symbol, self.digits))}" if self.digits else ""
        for words, cells in self._spans(grid):
            claim = f"needs each{who} {self._bounds_in_words} times"
            yield Wording(f"{self._called}{words}", claim, tuple(cells))


_Daily = Annotated[
    Whole | Annotated[tuple[Whole, ...], IN_ORDER],
    WithJsonSchema({"type": ["array", "integer"]}),
]


class Demand(_OverDays, type="demand"):
    """On each day, the worths in `cells` add up to at least `low` and at most `high`.

    Each bound is one number, or a number for every day that has some of `cells`.
    """

    cells: Cells
    low: _Daily | None = None
    high: _Daily | None = None

    def _shifts(self, grid: Grid) -> list[tuple[str, list[Cell], int | None, int | None]]:
        days = [day for day in self._by_day(grid, self.cells) if day.cells]
        bounds: list[Sequence[int | None]] = []
        for key, bound in (("low", self.low), ("high", self.high)):
            if isinstance(bound, tuple) and len(bound) != len(days):
                raise InputError(
                    f"{key}: expected {counted(len(days), 'number')}, got {len(bound)}"
                )
            bounds.append(bound if isinstance(bound, tuple) else [bound] * len(days))
        return [(*day, low, high) for day, low, high in zip(days, *bounds, strict=True)]

    def fit(self, grid: Grid) -> None:
        super().fit(grid)
        if self.low is None and self.high is None:
            raise InputError("give one or both of low and high")
        for day, _, low, high in self._shifts(grid):
            if low is not None and high is not None and low > high:
                raise InputError(f"for {day}, low is {low}, above high, {high}")

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        for day, cells, low, high in self._shifts(grid):
            terms = weighted(1, grid.worths_of(cells))
            yield Linear(terms, low, high, label=f"{self.title} for {day}")

    def misses(self, digits: Filling) -> Iterator[tuple[str, int]]:
        for day, cells, low, high in self._shifts(digits.grid):
            served = sum(digits.worths(cells))
            yield from miss(f"{day} has {served}", served, low, high)

    def marks(self, grid: Grid) -> Iterator[Mark]:
        yield Caption(f"Each day has a demand to meet in {self._posts(grid, self.cells, 'and')}.")

    def wording(self, grid: Grid) -> Iterator[Wording]:
        for day, cells, low, high in self._shifts(grid):
            bounds = [(low, "at least"), (high, "at most")]
            wanted = listed(f"{words} {bound}" for bound, words in bounds if bound is not None)
            yield Wording(f"the {self.name or 'demand'} for {day}", f"is {wanted}", tuple(cells))


class Rest(_OverDays, type="rest"):
    """A digit that is in `after` on one day is not in `cells` on the next."""

    cells: Cells
    after: Cells

    def _turnarounds(self, grid: Grid) -> Iterator[tuple[str, Cell, Cell]]:
        """Each day, with one of `after` on it and one of `cells` on the next."""
        late, early = self._by_day(grid, self.after), self._by_day(grid, self.cells)
        for today, tomorrow in zip(late, early[1:], strict=False):
            yield from product([today.name], today.cells, tomorrow.cells)

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        for today, late, early in self._turnarounds(grid):
            yield AllDifferent((late, early), label=f"{self.title} after {today}")

    def misses(self, digits: Filling) -> Iterator[tuple[str, int]]:
        for _, late, early in self._turnarounds(digits.grid):
            if digits[late] == digits[early]:
                yield f"{digits.grid.symbol(digits[late])} is in {late} and {early}", 1

    def marks(self, grid: Grid) -> Iterator[Mark]:
        early, late = self._posts(grid, self.cells), self._posts(grid, self.after)
        yield Caption(f"No one is in {early} on the day after {late}.")

    def wording(self, grid: Grid) -> Iterator[Wording]:
        for _, late, early in self._turnarounds(grid):
            yield Wording(self._called, f"keeps whoever is in {late} out of {early}", (late, early))


def _as_pairs(value: object) -> object:
    return list(value.items()) if isinstance(value, Mapping) else value


_Away = Annotated[
    tuple[tuple[Digit, Annotated[Cells, PlainValidator(as_cell_union)]], ...],
    BeforeValidator(_as_pairs),
    NOT_EMPTY,
    PlainSerializer(lambda away: [[digit, list(map(str, cells))] for digit, cells in away]),
    WithJsonSchema({"type": ["object", "array"]}),
]


class Leave(OwnCells, Measured, type="leave"):
    """`away` gives some digits the cells in which they may not be: `away = {Ana = "Mon-Wed"}`."""

    away: _Away

    @property
    def place(self) -> str:
        return ""

    def fit(self, grid: Grid) -> None:
        super().fit(grid)
        require_digits(grid, (digit for digit, _ in self.away))

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        for digit, cells in self._absences.items():
            others = [other for other in grid.digits if other != digit]
            for cell in cells:
                label = f"{grid.symbol(digit)}'s {self.title} for {_day_of(grid, cell, cells)}"
                yield one_of(cell, others, label)

    @property
    def _absences(self) -> dict[int, list[Cell]]:
        """The cells that each digit is away from, each once however often it is listed."""
        found: dict[int, list[Cell]] = {}
        for digit, cells in self.away:
            found[digit] = list(dict.fromkeys([*found.get(digit, ()), *cells]))
        return found

    def misses(self, digits: Filling) -> Iterator[tuple[str, int]]:
        for digit, cells in self._absences.items():
            person = digits.grid.symbol(digit)
            yield from ((f"{person} is in {cell}", 1) for cell in cells if digits[cell] == digit)

    def marks(self, grid: Grid) -> Iterator[Mark]:
        for digit, cells in self.away:
            days = dict.fromkeys(_day_of(grid, cell, cells) for cell in cells)
            yield Caption(grid.worded(f"{grid.symbol(digit)} is away for {listed(days)}."))

    def wording(self, grid: Grid) -> Iterator[Wording]:
        away: dict[Cell, list[str]] = {}
        for digit, cells in self.away:
            for cell in cells:
                away.setdefault(cell, []).append(grid.symbol(digit))
        for cell, people in away.items():
            yield Wording(self.title, f"keeps {listed(people)} out of {cell}", (cell,))


def _day_of(grid: Grid, cell: Cell, among: Sequence[Cell]) -> str:
    """The cell's column or row, if all of that is among some cells, or else the cell."""
    if set(grid.column(cell.column)) <= set(among):
        return _line_name(grid, "columns", cell.column)
    if set(grid.row(cell.row)) <= set(among):
        return _line_name(grid, "rows", cell.row)
    return str(cell)
