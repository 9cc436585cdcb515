"""Handing a PuLP problem to a solver, and reading how it ended."""

import math
import threading
from dataclasses import dataclass
from typing import Any

import highspy
import pulp

from ...core.errors import SolverError, unknown_name
from ..interface import Run
from ..interruptible import interruptible


@dataclass(frozen=True)
class Answer:
    """How a solve ended. With no values, `proved` means that the problem is infeasible."""

    values: dict[str, float] | None
    """Each variable's value, by name."""
    proved: bool
    nodes: int = 0
    bound: float | None = None


def solve(problem: Any, run: Run) -> Answer:
    """PuLP's own status calls a time-out "Optimal" in 3.3, so HiGHS is asked directly."""
    if run.solver not in (None, "highs"):
        raise unknown_name("solver", run.solver, ["highs"])
    stop = threading.Event()

    def poll(_kind: int, _message: str, _out: Any, data_in: Any, _user: Any) -> None:
        data_in.user_interrupt = stop.is_set()

    seconds = run.deadline.remaining
    solver = pulp.HiGHS(
        msg=False,
        timeLimit=None if math.isinf(seconds) else seconds,
        threads=run.workers,
        random_seed=run.seed,
        gapRel=0,
        callbackTuple=(poll, None),
        callbacksToActivate=[highspy.cb.HighsCallbackType.kCallbackMipInterrupt],
    )
    interruptible(lambda: problem.solve(solver), stop.set)
    status, info = problem.solverModel.getModelStatus().name, problem.solverModel.getInfo()
    if status not in ("kOptimal", "kInfeasible", "kTimeLimit"):
        raise SolverError(f"HiGHS ended with the status {status.removeprefix('k')}")
    values = None
    if info.primal_solution_status == 2:
        values = {variable.name: variable.varValue or 0.0 for variable in problem.variables()}
    return Answer(values, status != "kTimeLimit", max(info.mip_node_count, 0), info.mip_dual_bound)
