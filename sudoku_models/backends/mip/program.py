"""A MIP as plain lists. Solvers take it directly, since PuLP costs more than a small solve."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

Terms = list[tuple[float, int]]
"""Weights and column numbers. In place of a column, True stands for 1 and False for 0."""
Sense = Literal["<=", "=", ">="]

_LARGEST_SAFE_WEIGHT = 10_000
_BASE = 1_000
_TOLERANCE = 1e-5
_LONGEST_NAME = 90
# An LP or MPS reader takes these for a number, the start of a section, or the right-hand side.
_MISREAD = re.compile(
    r"\d|inf|nan|e\d|(e|s_t|st|subject|such|free|end|sos\d?|(min|max)(imi[sz]e|imum)?|"
    r"bounds?|bin(ary|aries)?|gen(erals?)?|int(egers?)?|semis?|obj(sense)?|rhs(_v)?|name|ranges?|"
    r"[qc]section|qcmatrix)?$",
    re.IGNORECASE,
)


class Column(NamedTuple):
    name: str
    low: float = 0
    high: float = 1
    whole: bool = True


class Row(NamedTuple):
    name: str
    weights: dict[int, float]
    sense: Sense
    side: float

    @property
    def low(self) -> float:
        return -math.inf if self.sense == "<=" else self.side

    @property
    def high(self) -> float:
        return math.inf if self.sense == ">=" else self.side


def gathered(terms: Iterable[tuple[float, int]]) -> tuple[dict[int, float], float]:
    """Each column's weight, and the constant."""
    weights: dict[int, float] = {}
    constant: float = 0
    for weight, column in terms:
        if column is True:
            constant += weight
        elif column is not False:
            weights[column] = weights.get(column, 0) + weight
    return {column: weight for column, weight in weights.items() if weight}, constant


def level(terms: Terms, values: Sequence[float]) -> float:
    """What the terms add up to at a solution."""
    return sum(w * (column if isinstance(column, bool) else values[column]) for w, column in terms)


@dataclass
class Program:
    """Columns, rows and an objective."""

    columns: list[Column] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    costs: dict[int, float] = field(default_factory=dict)
    offset: float = 0
    maximise: bool = False

    def without_objective(self) -> "Program":
        """A copy that may be added to."""
        return Program(list(self.columns), list(self.rows))

    def relaxed(self) -> "Program":
        return replace(self, columns=[column._replace(whole=False) for column in self.columns])

    def add_column(self, name: str, low: float = 0, high: float = 1, *, whole: bool = True) -> int:
        self.columns.append(Column(name, low, high, whole))
        return len(self.columns) - 1

    def add_row(self, name: str, terms: Terms, sense: Sense, side: float) -> None:
        weights, constant = gathered(terms)
        row = Row(name, weights, sense, side - constant)
        if not weights:
            if not row.low <= 0 <= row.high:
                # Few file formats and solvers can hold an empty row.
                self.rows.append(row._replace(weights={self.add_column("zero", 0, 0): 1}))
        elif max(map(abs, weights.values())) > _LARGEST_SAFE_WEIGHT and self._is_whole(row):
            self._add_with_carry(row)
        else:
            self.rows.append(row)

    def _reach(self, terms: Terms) -> tuple[float, float]:
        weights, constant = gathered(terms)
        ends = [(w * self.columns[c].low, w * self.columns[c].high) for c, w in weights.items()]
        return constant + sum(map(min, ends)), constant + sum(map(max, ends))

    def rounded(self, values: Sequence[float]) -> list[float]:
        """A solver's values, with 0.9999999 read as 1 where a column is whole."""
        pairs = zip(self.columns, values, strict=True)
        return [round(value) if column.whole else value for column, value in pairs]

    def accepts(self, values: Sequence[float]) -> bool:
        """Whether the values lie within every bound and row."""
        levels = [sum(w * values[c] for c, w in row.weights.items()) for row in self.rows]
        limits: list[Column | Row] = [*self.columns, *self.rows]
        return all(
            limit.low - _TOLERANCE <= found <= limit.high + _TOLERANCE
            for limit, found in zip(limits, [*values, *levels], strict=True)
        )

    def _is_whole(self, row: Row) -> bool:
        columns = [self.columns[column] for column in row.weights]
        bounded = all(each.whole and math.isfinite(each.high - each.low) for each in columns)
        return bounded and all(number % 1 == 0 for number in (row.side, *row.weights.values()))

    def _add_with_carry(self, row: Row) -> None:
        """Add up as on paper, three figures at a time.

        A solver takes 0.999999 for 1. Times a weight of millions, that would be whole units.
        """
        sign = -1 if row.sense == "<=" else 1
        terms = [(sign * int(w), c) for c, w in (*row.weights.items(), (True, -row.side))]
        units: Terms = [(weight % _BASE, column) for weight, column in terms]
        rest: Terms = [(weight // _BASE, column) for weight, column in terms]
        least, most = self._reach(units)
        carry = self.add_column(f"carry {row.name}", least // _BASE, most // _BASE)
        sense: Sense = "=" if row.sense == "=" else ">="
        self.add_row(f"{row.name} units", [*units, (-_BASE, carry)], sense, 0)
        self.add_row(row.name, [*rest, (1, carry)], sense, 0)


class Names:
    """Turns words into names that are unique, and that LP and MPS files can hold.

    >>> name = Names()
    >>> name("cage r1c1"), name("cage r1c1"), name("3 in a row!")
    ('cage_r1c1', 'cage_r1c1__2', 'the_3_in_a_row')
    """

    def __init__(self) -> None:
        self._uses: dict[str, int] = {}

    def __call__(self, words: str) -> str:
        name = re.sub(r"[^A-Za-z0-9]+", "_", words.replace("=-", "=minus"))
        name = name[:_LONGEST_NAME].strip("_")
        if _MISREAD.match(name):
            name = f"the_{name or 'rule'}"
        uses = self._uses[name] = self._uses.get(name, 0) + 1
        return name if uses == 1 else f"{name}__{uses}"
