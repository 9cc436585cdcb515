"""Rules that can state what the catalogue lacks: a sum, a table and an automaton."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count
from operator import mul
from typing import Annotated, Any, Self

from pydantic import Field, StrictInt

from ..core.cells import Cell, CellLike, as_path
from ..core.errors import InputError, located
from ..core.fields import IN_ORDER, CellPath, Digit, Whole
from ..core.filling import Filling
from ..core.grid import Grid
from ..core.limits import MAX_NUMBER, MAX_TABLE_ROWS, MAX_TRANSITIONS
from ..core.marks import Caption, Line, Mark
from ..core.primitives import Automaton, Linear, Primitive, Table, rows_where
from ..core.wording import Wording, along
from ._declared import Declared, Measured
from ._encoding import Digits, Machine, reading
from ._fields import DigitList, Numbers, require_values


class Bounded(Measured):
    """A rule that holds some number to `total`, or between `low` and `high`."""

    total: Whole | None = None
    low: Whole | None = None
    high: Whole | None = None

    def fit(self, grid: Grid) -> None:
        grid.values_in(self.named_cells())
        if (self.total is None) == (self.low is None and self.high is None):
            raise InputError("give either total, or one or both of low and high")
        if self.low is not None and self.high is not None and self.low > self.high:
            raise InputError(f"low is {self.low}, which is above high, {self.high}")

    @property
    def _bounds(self) -> tuple[int | None, int | None]:
        return (self.low, self.high) if self.total is None else (self.total, self.total)

    @property
    def _bounds_in_words(self) -> str:
        low, high = self._bounds
        if low is None or high is None:
            return f"at most {high}" if low is None else f"at least {low}"
        return str(low) if low == high else f"{low} to {high}"


def miss(said: str, number: int, low: int | None, high: int | None) -> Iterator[tuple[str, int]]:
    """What `Rule.misses` gives for a number that may be out of its bounds."""
    if low is not None and number < low:
        yield f"{said}, {low - number} too few", low - number
    if high is not None and number > high:
        yield f"{said}, {number - high} too many", number - high


class LinearRule(Bounded, type="linear"):
    """The digits in `cells`, each times its one of `weights`, add up to `total`.

    `low`, `high` or both may stand in for `total`. A cell listed twice counts twice.
    """

    cells: CellPath
    weights: Annotated[Numbers, IN_ORDER] | None = None
    legend = "{_formula} is {_bounds_in_words}."
    called = "the sum at {place}"
    claim = "needs {_formula} to be {_bounds_in_words}"

    @property
    def _weights(self) -> tuple[int, ...]:
        return self.weights or (1,) * len(self.cells)

    def fit(self, grid: Grid) -> None:
        super().fit(grid)
        if len(self._weights) != len(self.cells):
            raise InputError(f"weights: expected {len(self.cells)}, got {len(self._weights)}")
        if sum(map(abs, self._weights)) > MAX_NUMBER:
            raise InputError(f"weights: together they are past the limit of {MAX_NUMBER:,}")

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        terms = zip(self._weights, grid.worths_of(self.cells), strict=True)
        yield Linear(tuple(terms), *self._bounds)

    def misses(self, digits: Filling) -> Iterator[tuple[str, int]]:
        total = sum(map(mul, self._weights, digits.worths(self.cells)))
        return miss(f"the sum is {total}", total, *self._bounds)

    @property
    def _formula(self) -> str:
        terms = zip(self._weights, self.cells, strict=True)
        text = " + ".join({1: "", -1: "-"}.get(w, f"{w}×") + str(cell) for w, cell in terms)
        return text.replace("+ -", "− ")


# Tables and automata are long, so numbers are tried first, at no cost in Python.
_QuickDigit = Annotated[StrictInt | Digit, Field(union_mode="left_to_right")]
_Row = Annotated[tuple[_QuickDigit, ...], IN_ORDER]


class _Custom(Declared):
    """A rule whose picture cannot say what it asks."""

    cells: CellPath

    def named_cells(self) -> Iterator[Cell]:
        return iter(self.cells)

    def marks(self, grid: Grid) -> Iterator[Mark]:
        if len(self.cells) > 1:
            yield Line(self.cells, "orange", 0.06, dashed=True)
        yield Caption(f"{self.name}." if self.name else "Dashed orange lines carry a custom rule.")

    def captions(self, grid: Grid) -> list[str]:
        return [self.in_words()]


class TableRule(_Custom, type="table"):
    """The digits in `cells`, in order, are one of `rows`.

    `digits`, if given, are those that the rows were worked out for; a grid with others is refused.
    """

    rows: Annotated[tuple[_Row, ...], Field(max_length=MAX_TABLE_ROWS)]
    digits: DigitList | None = None

    @classmethod
    def where(
        cls,
        cells: Iterable[CellLike],
        predicate: Callable[..., object],
        *,
        digits: Iterable[int] = range(1, 10),
        **keys: Any,
    ) -> Self:
        """The table of the digits that `predicate` accepts, given one argument a cell.

        >>> TableRule.where("r1c1 r1c2", lambda a, b: a * b == 6, digits=range(1, 5)).rows
        ((2, 3), (3, 2))
        """
        path, values = as_path(cells), tuple(digits)
        rows = tuple(sorted(rows_where(predicate, *[values] * len(path))))
        return cls(cells=path, rows=rows, digits=values, **keys)

    def fit(self, grid: Grid) -> None:
        values = grid.values_in(self.cells)
        for number, row in enumerate(self.rows, 1):
            if len(row) != len(self.cells):
                raise InputError(f"row {number} has {len(row)} digits, expected {len(self.cells)}")
        if self.digits is None:
            with located("rows"):
                require_values(grid, self.cells, {digit for row in self.rows for digit in row})
        elif missing := set(values) - set(self.digits):
            raise InputError(f"digits: the rows were not worked out for the digit {min(missing)}")

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        yield Table(self.cells, _usable(self.rows, grid.values_in(self.cells)))

    def holds(self, digits: Filling) -> bool:
        return tuple(digits.at(self.cells)) in self.rows

    def wording(self, grid: Grid) -> Iterator[Wording]:
        def gist(digits: Sequence[int]) -> str:
            return "".join(map(grid.symbol, digits))

        claim = "must be one of its rows"
        yield Wording(f"the table {along(self.cells)}", claim, self.cells, gist)


@lru_cache(maxsize=128)
def _usable(rows: tuple[Digits, ...], digits: Digits) -> frozenset[Digits]:
    return frozenset(filter(set(digits).issuperset, rows))


_State = int | str
_Transitions = tuple[tuple[_State, _QuickDigit, _State], ...]


class AutomatonRule(_Custom, type="automaton"):
    """Reading the digits in `cells` can lead from the state `start` to one of `accepting`.

    Each of `transitions` is a state, a digit and the next state. States are numbers or names.
    A state may have several transitions on one digit, or none.
    """

    transitions: Annotated[_Transitions, Field(max_length=MAX_TRANSITIONS)]
    accepting: tuple[_State, ...]
    start: _State = 0
    called = "the line {cells:along}"
    claim = "must be a sequence that its machine accepts"

    def fit(self, grid: Grid) -> None:
        grid.values_in(self.cells)
        with located("transitions"):
            require_values(grid, self.cells, {digit for _, digit, _ in self.transitions})
        if self.transitions and all(state != self.start for state, _, _ in self.transitions):
            raise InputError(f"start: no transition leaves the state {self.start!r}")

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        parts = self.transitions, self.start, self.accepting
        if numbered := _already_deterministic(*parts):
            yield Automaton(self.cells, *numbered)
        else:
            yield reading(self.cells, grid.values_in(self.cells), _by_subsets, *parts)

    def holds(self, digits: Filling) -> bool:
        states, targets = {self.start}, _targets(self.transitions)
        for digit in digits.at(self.cells):
            states = {to for state in states for to in targets.get((state, digit), ())}
        return not states.isdisjoint(self.accepting)


@lru_cache(maxsize=128)
def _targets(transitions: _Transitions) -> dict[tuple[_State, int], list[_State]]:
    targets: dict[tuple[_State, int], list[_State]] = {}
    for state, digit, after in transitions:
        targets.setdefault((state, digit), []).append(after)
    return targets


@lru_cache(maxsize=128)
def _already_deterministic(
    transitions: _Transitions, start: _State, accepting: tuple[_State, ...]
) -> tuple[dict[tuple[int, int], int], frozenset[int]] | None:
    """Its transitions and accepting states, if its states only need numbers."""
    numbers = defaultdict(count(1).__next__, {start: 0})
    steps = {(numbers[state], digit): numbers[after] for state, digit, after in transitions}
    if len(steps) < len(transitions):
        return None
    return steps, frozenset(numbers[state] for state in accepting)


def _by_subsets(transitions: _Transitions, start: _State, accepting: tuple[_State, ...]) -> Machine:
    targets = _targets(transitions)

    def step(states: frozenset[_State], digit: int) -> frozenset[_State] | None:
        return frozenset([to for at in states for to in targets.get((at, digit), ())]) or None

    return frozenset({start}), step, frozenset(accepting).intersection
