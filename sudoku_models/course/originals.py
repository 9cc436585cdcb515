"""The questions that HiGHS answers about a PuLP problem, where its copy in CP-SAT is not exact."""

import math
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

import pulp

from ..backends.cell_variables import Variables, translated
from ..backends.interruptible import interruptible
from ..backends.mip.writing import bounds
from ..core.deadline import Deadline, OutOfTime
from ..core.filling import Filling
from ..core.grid import Grid
from .copies import Contents, contents_of

_TOLERANCE = 1e-9
"""At HiGHS's own 1e-6, a binary that is nearly 0 would switch on a big-M of a million."""


class Original:
    """Each question goes to a second problem with the same rows, so the user's is unchanged."""

    def __init__(self, problem: Any, cells: Variables, grid: Grid) -> None:
        self._problem, self._cells, self._grid = problem, cells, grid

    def allows(self, grid: Filling, deadline: Deadline) -> bool:
        twin = _Twin(self._problem, self._cells)
        for cell, held in twin.cells.items():
            if type(held) is not dict:
                twin.problem += held == grid[cell]
            elif grid[cell] not in held:
                return False
            else:
                for digit, flag in held.items():
                    twin.problem += flag == int(digit == grid[cell])
        return twin.solve(deadline)

    def other_than(self, known: Sequence[Filling], deadline: Deadline) -> Contents | None:
        """What the cells hold in a solution that is none of `known`, and perhaps no proper grid."""
        for twin in self._ways_to_differ(known):
            if twin.solve(deadline):
                return contents_of(twin.cells, lambda each: round(each.value() or 0))
        return None

    def _ways_to_differ(self, known: Sequence[Filling]) -> Iterator["_Twin"]:
        """First each expression out of its range, and then all in range, with `known` cut off."""
        digits = self._grid.digits
        twin = _Twin(self._problem, self._cells)
        for place, (expression, low, high) in enumerate(twin.ranges(digits)):
            least, most = _extremes(expression)
            if least < low:
                below = _Twin(self._problem, self._cells)
                below.problem += below.ranges(digits)[place][0] <= low - 1
                yield below
            if most > high:
                above = _Twin(self._problem, self._cells)
                above.problem += above.ranges(digits)[place][0] >= high + 1
                yield above
        flags = {cell: twin.flags(held, digits) for cell, held in twin.cells.items()}
        every = pulp.lpSum(flag for held in flags.values() for flag in held.values())
        for grid in known:
            agreeing = pulp.lpSum(flags[cell].get(digit, 0) for cell, digit in grid.items())
            twin.problem += agreeing - (every - agreeing) <= len(grid) - 1
        yield twin


def _extremes(expression: Any) -> tuple[float, float]:
    """The least and the most that the bounds of its variables allow an expression."""
    least = most = expression.constant
    for variable, weight in expression.items():
        low, high = sorted(weight * bound for bound in bounds(variable)) if weight else (0, 0)
        least, most = least + low, most + high
    return least, most


class _Twin:
    def __init__(self, original: Any, cells: Variables) -> None:
        self.problem = pulp.LpProblem("twin")
        self._variables: dict[str, Any] = {}
        self._numbers = count()
        for row in original.constraints():
            left = self._restated(row)
            self.problem += (left == 0, left >= 0, left <= 0)[row.sense]
        self.cells = translated(cells, lambda each: self._restated(pulp.lpSum([each])))

    def _restated(self, expression: Any) -> Any:
        terms = (weight * self._twin(variable) for variable, weight in expression.items())
        return pulp.lpSum(terms) + expression.constant

    def _twin(self, variable: Any) -> Any:
        if variable.name not in self._variables:
            low, high = (bound if math.isfinite(bound) else None for bound in bounds(variable))
            self._variables[variable.name] = self._new(low, high, variable.cat)
        return self._variables[variable.name]

    def _new(self, low: float | None, high: float | None, category: str) -> Any:
        return self.problem.add_variable(f"v{next(self._numbers)}", low, high, category)

    def ranges(self, digits: Sequence[int]) -> list[tuple[Any, int, int]]:
        """Each expression of the cells, with the least and the most that it should be."""
        found = []
        for held in self.cells.values():
            if type(held) is dict:
                found += [(flag, 0, 1) for flag in held.values()]
            else:
                found.append((held, min(digits), max(digits)))
        return found

    def flags(self, held: Any, digits: Sequence[int]) -> dict[int, Any]:
        """A 0-1 expression for each value of a cell."""
        if type(held) is dict:
            return held
        if not held.items():
            return {round(held.constant): 1}
        flags = {n: self._new(0, 1, pulp.LpInteger) for n in range(min(digits), max(digits) + 1)}
        self.problem += pulp.lpSum(flags.values()) == 1
        self.problem += pulp.lpSum(n * flag for n, flag in flags.items()) == held
        return flags

    def solve(self, deadline: Deadline) -> bool:
        deadline.check()
        limit = deadline.remaining if math.isfinite(deadline.remaining) else None
        solver = pulp.HiGHS(
            msg=False, timeLimit=limit, threads=1, mip_feasibility_tolerance=_TOLERANCE
        )
        # HiGHS fixes its thread count for each calling thread, so the user's own must not call it.
        interruptible(lambda: self.problem.solve(solver), lambda: None, deadline)
        status = self.problem.solverModel.getModelStatus().name
        if status not in ("kOptimal", "kInfeasible"):
            raise OutOfTime
        return bool(status == "kOptimal")
