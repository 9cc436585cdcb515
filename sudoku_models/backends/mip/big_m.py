"""The weak MIP: an integer for each cell, and a disjunction for each pair that must differ."""

from itertools import combinations

from ...core.primitives import AllDifferent, Is, Linear, Variable
from ..interface import Task
from ..zero_one import Flag
from .assignment import AssignmentModel


class BigMModel(AssignmentModel):
    """A cell gets binaries for its digits only if a rule speaks of single digits."""

    def __init__(self, task: Task) -> None:
        self._ordered: set[frozenset[Variable]] = set()
        super().__init__(task)

    def _declare(self, variable: Variable) -> None:
        self.value_terms(variable)

    def _needs_integer(self, variable: Variable) -> bool:
        return variable not in self._flags

    def _bounded(self, linear: Linear, when: Flag) -> None:
        """A given fixes the integer, and brings no binaries."""
        match linear:
            case Linear(((1, Is(variable, value)),), 1, 1):
                linear = Linear.equal([variable], value, label=linear.label)
        super()._bounded(linear, when)

    def _all_different(self, group: AllDifferent, when: Flag, *, is_house: bool) -> None:
        for one, other in combinations(group.variables, 2):
            self.task.deadline.check()
            if (pair := frozenset((one, other))) not in self._ordered:
                self._differ(one, other, when, group.label)
            if when is True:
                self._ordered.add(pair)

    def _differ(self, one: Variable, other: Variable, when: Flag, label: str) -> None:
        """Either is the smaller, as a binary says. Each big-M is as small as the bounds allow."""
        gap = (1, one), (-1, other)
        least, most = self.task.reach(gap)
        if least > 0 or most < 0:
            return
        below, total = self._writer.add_column(f"b {one} below {other}"), self._sum(gap)
        up, down = most + 1, 1 - least
        lower = [*total, (up, below), (up, when)]
        self._writer.add_row(f"{label} {one} below {other}", lower, "<=", 2 * up - 1)
        higher = [*total, (down, below), (-down, when)]
        self._writer.add_row(f"{label} {one} above {other}", higher, ">=", 1 - down)
