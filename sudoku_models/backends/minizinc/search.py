"""Enumeration, proofs of uniqueness and optimisation through MiniZinc."""

from collections.abc import Callable, Sequence
from typing import Any

from ...core.cells import Cell
from ...core.errors import SolverError
from ...core.primitives import Linear
from ..collector import Collector
from ..interface import Assignment, Best, Model, Run, Task
from ..parameters import Parameter
from . import driver
from .writing import Writer

_Values = dict[str, Any]
"""A solution, by the names in the model."""

_LARGEST_NUMBER = 2**31 - 2
_EFFORT = {"nodes": "nodes", "failures": "conflicts"}


class MiniZincModel(Model):
    """`model` is the text. It has no search annotation, so each solver branches in its own way."""

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self._writer = Writer(task)
        self._statements = self._writer.statements()
        self.model = f"{self._statements}\n{self._writer.goal()}"

    @classmethod
    def check_solver(cls, solver: str) -> None:
        driver.described(solver)

    @classmethod
    def parameter(cls, solver: str, name: str, value: object) -> Parameter:
        return driver.parameter(solver, name, value)

    def text(self, format: str) -> str:
        return str(self.model)

    def search(self, found: Callable[[Assignment], bool], wanted: int | None, run: Run) -> bool:
        """A free unknown makes grids repeat. Those found are then forbidden, for a new start."""
        collector, offered = (
            Collector(self.task, found, run),
            driver.described(run.solver)["stdFlags"],
        )
        grids = collector.grids

        def take(solution: Assignment) -> bool:
            # A solver that is about to stop by itself still has its statistics to give.
            return collector.take(solution) or ("-n" in offered and len(grids) == wanted)

        while not run.deadline.passed:
            known, collector.repeats = len(grids), 0
            # With neither flag, a solver gives one grid a run.
            flags = ["-a"] if "-a" in offered else []
            if wanted is not None and "-n" in offered:
                flags = ["-n", str(wanted - known)]
            no_goods = "".join(map(self._writer.forbidding, grids.values()))
            text = f"{self._statements}{no_goods}solve satisfy;\n"
            status = self._solve(text, flags, run, lambda values: take(self._read(values)))
            if collector.satisfied:
                break
            if status in ("ALL_SOLUTIONS", "UNSATISFIABLE"):
                return True
            if len(grids) == known:
                break
        return False

    def optimise(self, run: Run) -> Best:
        goal, self.trace = self.task.network.goal, []
        scale = goal.scale if goal else 1
        assignment: Assignment | None = None

        def take(values: _Values) -> bool:
            nonlocal assignment
            assignment = self._read(values)
            self._note(run, values["objective"] / scale, None)
            return True

        status = self._solve(self.model, ["-i"], run, take)
        if assignment is None:
            return Best(None, proved=status == "UNSATISFIABLE")
        has_gap = any("gap" in name.lower() for name in run.parameters)
        value, proved = self.trace[-1].objective, status == "OPTIMAL_SOLUTION" and not has_gap
        bound = value if proved else None
        self._note(run, value, bound)
        return Best(assignment, proved, value, bound)

    def _solve(
        self, text: str, flags: Sequence[str], run: Run, take: Callable[[_Values], bool]
    ) -> str:
        def taking(message: driver.Message) -> bool:
            if message["type"] == "solution":
                return take(message["output"]["json"])
            for name in _EFFORT.keys() & message["statistics"].keys():
                self._add(_EFFORT[name], int(message["statistics"][name]))
            return True

        if _largest_sum(self.task) > _LARGEST_NUMBER:
            raise SolverError("the puzzle's sums are too large for MiniZinc's 32-bit solvers")
        with self._in_solver():
            return driver.solve(text, flags, run, taking)

    def _read(self, values: _Values) -> Assignment:
        names = self._writer.names
        return {
            it: values["x"][it.row - 1][it.column - 1]
            if isinstance(it, Cell)
            else values[names[it]]
            for it in self.task.network.outputs
        }


def _largest_sum(task: Task) -> int:
    sums = [each.terms for each in task.constraints if isinstance(each, Linear)]
    sums.append(task.network.goal.terms if task.network.goal else ())
    return max(sum(max(map(abs, task.reach([term]))) for term in terms) for terms in sums)
