"""The LP relaxation of a model: one of its optima, and the digits that none of its points uses."""

import math
from collections.abc import Mapping

from ...core.cells import Cell
from ...core.deadline import Deadline, OutOfTime
from ...core.errors import SolverError
from ..interface import Run
from .assignment import AssignmentModel
from .program import Terms, gathered, level
from .solvers import highs
from .solvers.answer import MaybeUnbounded

_NOISE = 1e-6


class RelaxedModel:
    """Each solve starts from the basis of the one before. Any may raise `OutOfTime`."""

    def __init__(self, model: AssignmentModel, deadline: Deadline) -> None:
        self._model, self._run = model, Run(deadline)
        self._program = model.program
        self._highs = highs.loaded(self._program.relaxed())
        self._cells = model.task.network.grid.cells

    def optimum(self) -> list[float] | None:
        """A best vertex, or None if there is no point at all."""
        sign = 1 if self._program.maximise else -1
        return self._highest([(sign * cost, c) for c, cost in self._program.costs.items()])

    def objective(self, point: list[float]) -> float:
        costs = self._program.costs.items()
        return self._program.offset + sum(cost * point[column] for column, cost in costs)

    def is_whole(self, point: list[float]) -> bool:
        columns = zip(self._program.columns, point, strict=True)
        return all(abs(value - round(value)) < _NOISE for column, value in columns if column.whole)

    def fractions(self, point: list[float]) -> dict[Cell, Mapping[int, float]]:
        """Each digit's share of each cell. An integer is shared between the digits around it."""
        shares: dict[Cell, Mapping[int, float]] = {}
        for cell in self._cells:
            if flags := self._model.existing_flags(cell):
                found = {digit: level([(1, flag)], point) for digit, flag in flags.items()}
            else:
                value = level(self._model.value_terms(cell), point)
                found = {digit: 1 - abs(value - digit) for digit in self._model.task.domains[cell]}
            shares[cell] = {d: round(float(it), 6) for d, it in found.items() if it > _NOISE}
        return shares

    def impossible(self) -> set[tuple[Cell, int]]:
        """The digits whose binary is 0 at every point, or that lie beyond their integer's reach."""
        unseen: dict[int, tuple[Cell, int]] = {}
        beyond: set[tuple[Cell, int]] = set()
        for cell in self._cells:
            if flags := self._model.existing_flags(cell):
                unseen |= {flag: (cell, d) for d, flag in flags.items() if flag is not True}
            else:
                low, high = self._reach(self._model.value_terms(cell))
                beyond |= {
                    (cell, d) for d in self._model.task.domains[cell] if not low <= d <= high
                }
        # Pushing up all the unseen at once shows many a solve. Those left are 0 everywhere.
        while unseen and (point := self._highest([(1, flag) for flag in unseen])):
            if not (seen := [flag for flag in unseen if point[flag] > _NOISE]):
                break
            for flag in seen:
                del unseen[flag]
        return beyond | set(unseen.values())

    def _reach(self, value: Terms) -> tuple[int, int]:
        lowest = level(value, self._highest([(-weight, c) for weight, c in value]) or [])
        highest = level(value, self._highest(value) or [])
        return math.ceil(lowest - _NOISE), math.floor(highest + _NOISE)

    def _highest(self, terms: Terms) -> list[float] | None:
        self._run.deadline.check()
        if not (numbers := range(len(self._program.columns))):
            return []
        weights, _ = gathered(terms)
        largest = max(map(abs, weights.values()), default=1)
        sign = 1 if self._program.maximise else -1
        costs = [sign * weights.get(column, 0) / min(largest, 1) for column in numbers]
        self._highs.changeColsCost(len(numbers), list(numbers), costs)
        try:
            status = highs.run_once(self._highs, self._run)
        except MaybeUnbounded:
            raise SolverError("the objective is unbounded; give its variables bounds") from None
        if status == "TimeLimit":
            raise OutOfTime
        return list(self._highs.getSolution().col_value) if status == "Optimal" else None
