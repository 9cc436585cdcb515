"""Running a MIP: enumeration, proofs of uniqueness, and optimisation."""

import re
from abc import abstractmethod
from collections.abc import Callable, Mapping
from typing import Any

import pulp

from ...core.cells import Cell
from ...core.primitives import Is
from ..interface import Assignment, Best, Model, Run, Task
from . import solvers

_LONGEST_NAME = 90
_Branch = tuple[tuple[Is, int], ...]


class MipModel(Model):
    """What the MIP encodings share."""

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        goal = task.network.goal
        sense = pulp.LpMaximize if goal and goal.maximise else pulp.LpMinimize
        self.model = pulp.LpProblem("sudoku", sense)
        self._uses: dict[str, int] = {}

    @abstractmethod
    def _read(self, values: Mapping[str, float]) -> Assignment:
        """The assignment in the values of the model's variables."""

    def _name(self, words: str) -> str:
        """A name that is unique, and that LP and MPS files can hold."""
        name = re.sub(r"[^A-Za-z0-9]+", "_", words).strip("_")[:_LONGEST_NAME]
        uses = self._uses[name] = self._uses.get(name, 0) + 1
        return name if uses == 1 else f"{name}__{uses}"

    @property
    def has_objective(self) -> bool:
        objective = self.model.objective
        stated = objective is not None and any(v.name != "__dummy" for v, _ in objective.items())
        return stated or self.task.network.goal is not None

    def size(self) -> dict[str, int]:
        return {
            "variables": len(self.model.variables()),
            "constraints": self.model.numConstraints(),
        }

    def search(self, found: Callable[[Assignment], bool], wanted: int | None, run: Run) -> bool:
        """Look for a second grid under one no-good cut, then split the search between the two.

        Each solve thus has one cut, where the usual loop would pile up one for each grid.
        """
        pending: list[tuple[_Branch, Assignment | None]] = [((), None)]
        while pending:
            if run.deadline.passed:
                return False
            branch, known = pending.pop()
            answer = self._solve(self._restricted(branch, known), run)
            if answer.values is None:
                if not answer.proved:
                    return False
                continue
            other = self._read(answer.values)
            if not found(other):
                return False
            if known is None:
                pending.append((branch, other))
            else:
                cell = next(cell for cell in self._open_cells() if known[cell] != other[cell])
                split = Is(cell, known[cell])
                pending += [((*branch, (split, 1)), known), ((*branch, (split, 0)), other)]
        return True

    def optimise(self, run: Run) -> Best:
        answer = self._solve(self.model.deepcopy(), run)
        if (values := answer.values) is None:
            return Best(None, answer.proved)
        objective = self.model.objective or pulp.lpSum([])
        value = objective.constant + sum(w * values[v.name] for v, w in objective.items())
        bound = value
        if not answer.proved and answer.bound is not None:
            # PuLP hands HiGHS a minimum, without the constant.
            bound = objective.constant + self.model.sense * answer.bound
        return Best(self._read(values), answer.proved, value, bound)

    def _solve(self, problem: Any, run: Run) -> solvers.Answer:
        answer = solvers.solve(problem, run)
        self._add("nodes", answer.nodes)
        return answer

    def _open_cells(self) -> list[Cell]:
        return [cell for cell in self.task.network.grid.cells if len(self.task.domains[cell]) > 1]

    def _restricted(self, branch: _Branch, known: Assignment | None) -> Any:
        """A copy of the model with no objective, within `branch`, and without the known grid."""
        rows = [(self.holds(fixed.variable, fixed.value), side, side) for fixed, side in branch]
        if known is not None:
            cells = self._open_cells()
            agreeing = pulp.lpSum(self.holds(cell, known[cell]) for cell in cells)
            rows.append((agreeing, -1, len(cells) - 1))
        problem = self.model.deepcopy()
        problem.setObjective(pulp.lpSum([]))
        # In PuLP 4 a copy has variables of its own.
        own = {variable.name: variable for variable in problem.variables()}
        for number, (expression, low, high) in enumerate(rows):
            source = pulp.lpSum([expression])
            total = pulp.lpSum(w * own[v.name] for v, w in source.items()) + source.constant
            problem += (total == high if low == high else total <= high), f"search__{number}"
        return problem
