"""The textbook MIP: a binary for each digit of each cell."""

from collections.abc import Mapping, Sequence
from typing import Any

import pulp

from ...core.cells import Cell
from ...core.primitives import Is, Linear, Term, Variable
from ..interface import Assignment, Task
from ..zero_one import Flag, ZeroOneModel
from .search import MipModel


class AssignmentModel(ZeroOneModel, MipModel):
    """Sums are rows over the binaries; tables and automata are flows."""

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self._integers: dict[Variable, Any] = {}
        self._encode()
        for unknown in task.network.reported.values():
            self.value(unknown)
        if goal := task.network.goal:
            self.model.setObjective(self._sum(goal.terms) * (1 / goal.scale))

    def value(self, variable: Variable) -> Any:
        values = self.task.domains[variable]
        if variable in self._integers:
            return self._integers[variable]
        has_gaps = values[-1] - values[0] >= len(values)
        if isinstance(variable, Cell) or variable in self._flags or has_gaps or len(values) == 1:
            return self._weighted_flags(variable)
        name = self._name(f"u {variable}")
        self._integers[variable] = self.model.add_variable(name, values[0], values[-1], "Integer")
        return self._integers[variable]

    def holds(self, variable: Variable, value: int) -> Any:
        flag = self.flags(variable).get(value, False)
        return pulp.lpSum([int(flag)]) if isinstance(flag, bool) else flag

    def flags(self, variable: Variable) -> dict[int, Flag]:
        if variable not in self._flags:
            super().flags(variable)
            if variable in self._integers:
                tie = self._integers[variable] == self._weighted_flags(variable)
                self._row(tie, f"{variable} value")
        return self._flags[variable]

    def _weighted_flags(self, variable: Variable) -> Any:
        return pulp.lpSum(value * flag for value, flag in self.flags(variable).items())

    def _new_flag(self, name: str, *, follows: bool = False) -> Flag:
        if follows:
            return self.model.add_variable(self._name(f"f {name}"), 0, 1)
        return self.model.add_variable(self._name(f"x {name}"), cat="Binary")

    def _row(self, row: Any, name: str) -> None:
        self.model.addConstraint(row, self._name(name if name[:1].isalpha() else f"rule {name}"))

    def _partition(self, whole: Flag, parts: list[Flag], name: str) -> None:
        self._row(pulp.lpSum(parts) == (1 if whole is True else whole), name)

    def _at_most_one(self, flags: list[Flag], when: Flag, name: str) -> None:
        slack = 0 if when is True else (len(flags) - 1) * (1 - when)
        self._row(pulp.lpSum(flags) <= 1 + slack, name)

    def _clause(self, if_all: list[Flag], then_any: list[Flag], name: str) -> None:
        self._row(pulp.lpSum(if_all) - pulp.lpSum(then_any) <= len(if_all) - 1, name)

    def _bounded(self, linear: Linear, when: Flag) -> None:
        total, low, high = self._sum(linear.terms), linear.low, linear.high
        if when is True and low is not None and low == high:
            self._row(total == low, linear.label)
            return
        off = 0 if when is True else 1 - when
        least, most = self._reach(linear.terms)
        if low is not None and low > least:
            self._row(total >= low - (low - least) * off, linear.label)
        if high is not None and high < most:
            self._row(total <= high + (most - high) * off, linear.label)

    def _sum(self, terms: Sequence[tuple[int, Term]]) -> Any:
        return pulp.lpSum(
            weight * (self.holds(t.variable, t.value) if isinstance(t, Is) else self.value(t))
            for weight, t in terms
        )

    def _reach(self, terms: Sequence[tuple[int, Term]]) -> tuple[int, int]:
        """Bounds on a sum, from which the smallest safe big-M follows."""
        least = most = 0
        for weight, term in terms:
            values = (0, 1) if isinstance(term, Is) else self.task.domains[term]
            ends = weight * values[0], weight * values[-1]
            least, most = least + min(ends), most + max(ends)
        return least, most

    def _read(self, values: Mapping[str, float]) -> Assignment:
        assignment: Assignment = {}
        for variable in self._reported:
            if variable in self._integers:
                lowest = self.task.domains[variable][0]
                assignment[variable] = round(values.get(self._integers[variable].name, lowest))
            else:
                flags = self._flags[variable].items()
                level = {v: 1.0 if flag is True else values[flag.name] for v, flag in flags}
                assignment[variable] = max(level, key=level.__getitem__)
        return assignment
