"""Writing columns and rows into an `LpProblem`, in a way that PuLP 3.3 and 4 both take."""

import math
import operator
from collections.abc import Iterable, Mapping
from typing import Any, Literal

import pulp

from ...core.errors import InputError
from ..names import Names

Column = Any
"""An `LpVariable`."""
Terms = list[tuple[float, Column]]
"""Weights and columns. In place of a column, True stands for 1 and False for 0."""
Values = Mapping[Column, float]
Sense = Literal["<=", "=", ">="]

_RELATIONS = {"<=": operator.le, "=": operator.eq, ">=": operator.ge}
_PLACEHOLDER = "__dummy"  # what PuLP puts in an empty objective
_LARGEST_SAFE_WEIGHT = 10_000
_BASE = 1_000


def gathered(terms: Iterable[tuple[float, Column]]) -> tuple[dict[Column, float], float]:
    """Each column's weight, and the constant."""
    weights: dict[Column, float] = {}
    constant: float = 0
    for weight, column in terms:
        if column is True:
            constant += weight
        elif column is not False:
            weights[column] = weights.get(column, 0) + weight
    return {column: weight for column, weight in weights.items() if weight}, constant


def expression(terms: Terms) -> Any:
    weights, constant = gathered(terms)
    return _sum(weights) + constant


def _sum(weights: Mapping[Column, float]) -> Any:
    total = pulp.lpSum([])
    for column, weight in weights.items():
        total.addterm(column, weight)
    return total


def terms_of(total: Any) -> Terms:
    """The terms of a PuLP expression, a variable or a number. None is an empty sum."""
    flat = pulp.lpSum([] if total is None else [total])
    terms = [(weight, column) for column, weight in flat.items() if column.name != _PLACEHOLDER]
    return [*terms, (flat.constant, True)]


def level(terms: Terms, values: Values) -> float:
    """What the terms add up to at a solution."""
    return sum(w * (column if isinstance(column, bool) else values[column]) for w, column in terms)


def bounds(column: Column) -> tuple[float, float]:
    low, high = column.lowBound, column.upBound
    return -math.inf if low is None else low, math.inf if high is None else high


def is_whole(column: Column) -> bool:
    return bool(column.cat != pulp.LpContinuous)


def columns_of(problem: Any) -> list[Column]:
    return [column for column in problem.variables() if column.name != _PLACEHOLDER]


class Writer:
    """Adds to a problem, under names that are unique and that LP and MPS files can hold."""

    def __init__(self, problem: Any, prefix: str = "") -> None:
        self.problem, self._prefix, self._name = problem, prefix, Names()

    def add_column(
        self, name: str, low: float = 0, high: float = 1, *, whole: bool = True
    ) -> Column:
        kind = pulp.LpInteger if whole else pulp.LpContinuous
        return self.problem.add_variable(self._name(self._prefix + name), low, high, kind)

    def add_row(self, name: str, terms: Terms, sense: Sense, side: float) -> None:
        weights, constant = gathered(terms)
        side -= constant
        if not weights:
            if _RELATIONS[sense](0, side):
                return
            # Few file formats and solvers can hold an empty row.
            weights = {self.add_column("zero", 0, 0): 1}
        if max(map(abs, weights.values())) > _LARGEST_SAFE_WEIGHT and _all_whole(weights, side):
            self._add_with_carry(name, weights, sense, side)
        else:
            row = _RELATIONS[sense](_sum(weights), side)
            self.problem.addConstraint(row, self._name(self._prefix + name))

    def _add_with_carry(
        self, name: str, weights: Mapping[Column, float], sense: Sense, side: float
    ) -> None:
        """Add up as on paper, three figures at a time.

        A solver takes 0.999999 for 1. Times a weight of millions, that would be whole units.
        """
        sign = -1 if sense == "<=" else 1
        terms = [(sign * int(w), column) for column, w in (*weights.items(), (True, -side))]
        units: Terms = [(weight % _BASE, column) for weight, column in terms]
        rest: Terms = [(weight // _BASE, column) for weight, column in terms]
        least, most = _reach(units)
        carry = self.add_column(f"carry {name}", least // _BASE, most // _BASE)
        sense = "=" if sense == "=" else ">="
        self.add_row(f"{name} units", [*units, (-_BASE, carry)], sense, 0)
        self.add_row(name, [*rest, (1, carry)], sense, 0)


class Copy(Writer):
    """A problem's rows without its objective, to add to and to solve. The original stays as it is.

    In PuLP 4 a copy has variables of its own, which are equal to the original's as keys.
    """

    def __init__(self, problem: Any) -> None:
        if problem.has_sos() if hasattr(problem, "has_sos") else problem.sos1 or problem.sos2:
            raise InputError("the model has special ordered sets; solve it with built.model.solve")
        super().__init__(problem.copy(), prefix="while solving ")
        self.problem.objective, self.problem.sense = None, pulp.LpMinimize
        self._twins = {column: column for column in self.problem.variables()}

    def add_row(self, name: str, terms: Terms, sense: Sense, side: float) -> None:
        super().add_row(name, self._own(terms), sense, side)

    def minimise(self, terms: Terms) -> None:
        self.problem.setObjective(expression(self._own(terms)))

    def _own(self, terms: Terms) -> Terms:
        twins = self._twins
        return [(w, it if isinstance(it, bool) else twins.get(it, it)) for w, it in terms]


def _reach(terms: Terms) -> tuple[float, float]:
    weights, constant = gathered(terms)
    ends = [[weight * end for end in bounds(column)] for column, weight in weights.items()]
    return constant + sum(map(min, ends)), constant + sum(map(max, ends))


def _all_whole(weights: Mapping[Column, float], side: float) -> bool:
    bounded = all(is_whole(it) and all(map(math.isfinite, bounds(it))) for it in weights)
    return bounded and all(number % 1 == 0 for number in (side, *weights.values()))
