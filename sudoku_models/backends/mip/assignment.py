"""The textbook MIP: a binary for each digit of each cell."""

from collections.abc import Iterable, Sequence
from typing import Any

import pulp

from ...core.cells import Cell
from ...core.primitives import Is, Linear, Term, Variable
from ..interface import Task
from ..zero_one import Flag, ZeroOneModel
from .search import MipModel
from .writing import Column, Terms, expression, gathered


def each_times(weight: float, flags: Iterable[Flag]) -> Terms:
    return [(weight, flag) for flag in flags]


def _simplest(terms: Terms) -> Any:
    """A lone column as its PuLP variable, and any other sum as an expression."""
    weights, constant = gathered(terms)
    lone = list(weights.values()) == [1] and not constant
    return next(iter(weights)) if lone else expression(terms)


class AssignmentModel(ZeroOneModel, MipModel):
    """Sums are rows over the binaries; tables and automata are clauses."""

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self._integers: dict[Variable, Column] = {}
        self._encode()
        for variable in task.network.outputs:
            self.value_terms(variable)
        # PuLP 3.3 knows only the variables that are in some row.
        known = set(self.model.variables())
        for variable, column in self._integers.items():
            if column not in known:
                self._writer.add_row(f"{variable} bound", [(1, column)], ">=", column.lowBound)
        if goal := task.network.goal:
            weights, constant = gathered(self._sum(goal.terms))
            costs = [(w / goal.scale, column) for column, w in (*weights.items(), (True, constant))]
            self.model.sense = pulp.LpMaximize if goal.maximise else pulp.LpMinimize
            self.model.setObjective(expression(costs))

    def value_terms(self, variable: Variable) -> Terms:
        if variable not in self._integers:
            values = self.task.domains[variable]
            if len(values) == 1:
                return [(values[0], True)]
            if not self._needs_integer(variable):
                return list(self.flags(variable).items())
            name = f"{'v' if isinstance(variable, Cell) else 'u'} {variable}"
            self._integers[variable] = self._writer.add_column(name, values[0], values[-1])
            if values[-1] - values[0] >= len(values):
                self.flags(variable)  # bounds alone would let in the values between
        return [(1, self._integers[variable])]

    def flags(self, variable: Variable) -> dict[int, Flag]:
        if variable not in self._flags:
            flags = super().flags(variable)
            if variable in self._integers:
                tie: Terms = [*flags.items(), (-1, self._integers[variable])]
                self._writer.add_row(f"{variable} value", tie, "=", 0)
        return self._flags[variable]

    def indicators(self, variable: Variable) -> dict[int, Terms]:
        return {value: [(1, flag)] for value, flag in self._flags.get(variable, {}).items()}

    def holds(self, variable: Variable, value: int) -> Any:
        return _simplest([(1, self._flag(Is(variable, value)))])

    def value(self, variable: Variable) -> Any:
        return _simplest(self.value_terms(variable))

    def _needs_integer(self, variable: Variable) -> bool:
        return not isinstance(variable, Cell) and variable not in self._flags

    def _new_flag(self, name: str, *, follows: bool = False) -> Flag:
        return self._writer.add_column(f"{'f' if follows else 'x'} {name}", whole=not follows)

    def _balance(self, left: list[Flag], right: list[Flag], name: str) -> None:
        self._writer.add_row(name, each_times(1, left) + each_times(-1, right), "=", 0)

    def _at_most_one(self, flags: list[Flag], when: Flag, name: str) -> None:
        self._writer.add_row(
            name, [*each_times(1, flags), (len(flags) - 1, when)], "<=", len(flags)
        )

    def _clause(self, if_all: list[Flag], then_any: list[Flag], name: str) -> None:
        terms = each_times(1, if_all) + each_times(-1, then_any)
        self._writer.add_row(name, terms, "<=", len(if_all) - 1)

    def _bounded(self, linear: Linear, when: Flag) -> None:
        total, low, high, name = self._sum(linear.terms), linear.low, linear.high, linear.label
        if when is True and low is not None and low == high:
            self._writer.add_row(name, total, "=", low)
            return
        # With `when` off, each row falls back to a bound that always holds.
        least, most = self.task.reach(linear.terms)
        if low is not None and low > least:
            self._writer.add_row(name, [*total, (least - low, when)], ">=", least)
        if high is not None and high < most:
            self._writer.add_row(name, [*total, (most - high, when)], "<=", most)

    def _sum(self, terms: Sequence[tuple[int, Term]]) -> Terms:
        total: Terms = []
        for weight, term in terms:
            if isinstance(term, Is):
                total.append((weight, self._flag(term)))
            else:
                total += [(weight * value, column) for value, column in self.value_terms(term)]
        return total
