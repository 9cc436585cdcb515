"""The LP relaxation of a model: one of its optima, and the digits that none of its points uses."""

import math
from collections.abc import Mapping
from functools import partial
from itertools import chain

import pulp

from ...core.cells import Cell
from ...core.deadline import Deadline, OutOfTime
from ..interface import Run
from ..interruptible import interruptible
from .search import MipModel
from .solvers import highs
from .solvers.base import Request
from .writing import Copy, Terms, Values, gathered, is_whole, level, terms_of

_NOISE = 1e-6


class RelaxedModel:
    """Any solve may raise `OutOfTime`.

    Each starts from the basis of the one before, which PuLP 3.3 cannot do, so they go to HiGHS.
    """

    def __init__(self, model: MipModel, deadline: Deadline) -> None:
        self._model, self._run = model, Run(deadline)
        self._cells = model.task.network.grid.cells
        self._objective = terms_of(model.model.objective)
        copy = Copy(model.model)
        copy.minimise(self._objective)
        self._highs = interruptible(
            partial(highs.loaded, copy.problem, whole=False), deadline=deadline
        )
        self._problem, self._columns = copy.problem, copy.problem.variables()

    def optimum(self) -> Values | None:
        """A best vertex, or None if there is no point at all."""
        sign = 1 if self._model.model.sense == pulp.LpMaximize else -1
        return self._highest([(sign * cost, column) for cost, column in self._objective])

    def objective(self, point: Values) -> float:
        return level(self._objective, point)

    def is_whole(self, point: Values) -> bool:
        return all(abs(it - round(it)) < _NOISE for column, it in point.items() if is_whole(column))

    def fractions(self, point: Values) -> dict[Cell, Mapping[int, float]]:
        """Each digit's share of each cell. An integer is shared between the digits around it."""
        shares: dict[Cell, Mapping[int, float]] = {}
        for cell in self._cells:
            if indicators := self._model.indicators(cell):
                found = {digit: level(terms, point) for digit, terms in indicators.items()}
            else:
                value = level(self._model.value_terms(cell), point)
                found = {digit: 1 - abs(value - digit) for digit in self._model.task.domains[cell]}
            shares[cell] = {d: round(float(it), 6) for d, it in found.items() if it > _NOISE}
        return shares

    def impossible(self) -> set[tuple[Cell, int]]:
        """The digits whose binary is 0 at every point, or that lie beyond their integer's reach."""
        unseen: dict[tuple[Cell, int], Terms] = {}
        beyond: set[tuple[Cell, int]] = set()
        for cell in self._cells:
            if indicators := self._model.indicators(cell):
                unseen |= {(cell, digit): terms for digit, terms in indicators.items()}
            else:
                low, high = self._reach(self._model.value_terms(cell))
                beyond |= {
                    (cell, d) for d in self._model.task.domains[cell] if not low <= d <= high
                }
        # Pushing up all the unseen at once shows many a solve. Those left are 0 everywhere.
        while unseen and (point := self._highest(list(chain(*unseen.values())))) is not None:
            if not (seen := [it for it, terms in unseen.items() if level(terms, point) > _NOISE]):
                break
            for candidate in seen:
                del unseen[candidate]
        return beyond | set(unseen)

    def _reach(self, value: Terms) -> tuple[int, int]:
        lowest = level(value, self._highest([(-weight, c) for weight, c in value]) or {})
        highest = level(value, self._highest(value) or {})
        return math.ceil(lowest - _NOISE), math.floor(highest + _NOISE)

    def _highest(self, terms: Terms) -> Values | None:
        self._run.deadline.check()
        weights, _ = gathered(terms)
        largest = max(map(abs, weights.values()), default=1)
        costs = [-weights.get(column, 0) / min(largest, 1) for column in self._columns]
        self._highs.changeColsCost(len(costs), list(range(len(costs))), costs)
        solve = partial(highs.run, self._highs, Request(self._run, {}))
        interruptible(solve, self._highs.cancelSolve, self._run.deadline)
        solved, proved = highs.ending(self._highs)
        if not proved:
            raise OutOfTime
        values = self._highs.getSolution().col_value
        return dict(zip(self._columns, values, strict=True)) if solved else None
