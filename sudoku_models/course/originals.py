"""The questions that HiGHS answers about a PuLP problem, where its copy in CP-SAT is not exact."""

from collections.abc import Iterator, Sequence
from typing import Any

import highspy
import pulp

from ..backends.cell_variables import Variables, translated
from ..backends.interruptible import interruptible
from ..backends.mip.writing import bounds
from ..core.deadline import Deadline, OutOfTime
from ..core.filling import Filling
from .copies import Contents, contents_of, ranges

_TOLERANCE = 1e-9
"""At HiGHS's own 1e-6, a binary that is nearly 0 would switch on a big-M of a million."""


class Original:
    """The problem's rows in a solver of their own, so that the user's problem is unchanged."""

    def __init__(self, problem: Any, cells: Variables, digits: Sequence[int]) -> None:
        self._highs: Any = highspy.Highs()
        self._highs.silent()
        self._highs.setOptionValue("threads", 1)
        self._highs.setOptionValue("mip_feasibility_tolerance", _TOLERANCE)
        self._highs.HandleUserInterrupt = True
        self._twins: dict[str, Any] = {}
        for row in problem.constraints():
            left = self._restate(row)
            self._highs.addConstr((left == 0, left >= 0, left <= 0)[row.sense])
        self._own = translated(cells, lambda each: pulp.lpSum([each]))
        self._cells, self._digits = translated(self._own, self._restate), digits

    def _restate(self, expression: Any) -> Any:
        total = self._highs.expr(expression.constant)
        for variable, weight in expression.items():
            if variable.name not in self._twins:
                is_whole = variable.cat != pulp.LpContinuous
                add = self._highs.addIntegral if is_whole else self._highs.addVariable
                self._twins[variable.name] = add(*bounds(variable))
            total += weight * self._twins[variable.name]
        return total

    def allows(self, grid: Filling, deadline: Deadline) -> bool:
        rows = []
        for cell, held in self._cells.items():
            if type(held) is not dict:
                rows.append(held == grid[cell])
            elif grid[cell] not in held:
                return False
            else:
                rows += [flag == int(digit == grid[cell]) for digit, flag in held.items()]
        return self._solve(rows, deadline) is not None

    def other_than(self, known: Sequence[Filling], deadline: Deadline) -> Contents | None:
        """What the cells hold in a solution that is none of `known`, and perhaps no proper grid."""
        found = (self._solve(rows, deadline) for rows in self._ways_to_differ(known))
        return next(filter(None, found), None)

    def _ways_to_differ(self, known: Sequence[Filling]) -> Iterator[list[Any]]:
        """First each expression out of its range, and then all in range, with `known` cut off."""
        for expression, values in ranges(self._own, self._digits):
            ends = [sorted(w * end for end in bounds(v)) for v, w in expression.items() if w]
            if expression.constant + sum(low for low, _ in ends) < min(values):
                yield [self._restate(expression) <= min(values) - 1]
            if expression.constant + sum(high for _, high in ends) > max(values):
                yield [self._restate(expression) >= max(values) + 1]
        rows, flags, total = [], dict(self._cells), self._highs.qsum
        for cell, held in self._cells.items():
            if type(held) is not dict:
                own = {n: self._highs.addBinary() for n in range(self._digits[-1] + 1)}
                rows += [total(own.values()) == 1, total(n * own[n] for n in own) == held]
                flags[cell] = own
        for grid in known:
            signed = (f if n == grid[c] else -f for c in flags for n, f in flags[c].items())
            rows.append(total(signed) <= len(grid) - 1)
        yield rows

    def _solve(self, rows: list[Any], deadline: Deadline) -> Contents | None:
        """What the cells hold in a solution with some further rows, if there is one."""
        deadline.check()
        highs = self._highs
        added = [highs.addConstr(row).index for row in rows]
        # HiGHS fixes its thread count for each calling thread, so the user's own must not call it.
        interruptible(highs.solve, highs.cancelSolve, deadline)
        status = highs.getModelStatus().name
        is_solved = status == "kOptimal"
        contents = contents_of(self._cells, lambda e: round(highs.val(e))) if is_solved else None
        highs.deleteRows(len(added), added)
        if not is_solved and status != "kInfeasible":
            raise OutOfTime
        return contents
