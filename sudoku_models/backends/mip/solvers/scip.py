"""SCIP, through `pulp.SCIP_PY`."""

from typing import Any

import pulp

from ....core.deadline import OutOfTime
from ....core.errors import InputError, SolverError, excerpt
from ...interruptible import interruptible
from ...parameters import Parameter, Parameters, typed, unknown_parameter
from .base import Answer, MaybeUnbounded, Request, Solver, log_file, values_in

_PROOFS = ("optimal", "infeasible")
_NO_CUTS: Parameters = {"separating/maxrounds": 0, "separating/maxroundsroot": 0}


class Scip(Solver):
    def tuned(self, *, optimising: bool) -> Parameters:
        return _NO_CUTS

    def parameter(self, name: str, value: object) -> Parameter:
        import pyscipopt

        model = pyscipopt.Model()
        model.hideOutput()
        if name not in (defaults := model.getParams()):
            raise unknown_parameter("scip", name, defaults)
        converted = typed(name, value, type(defaults[name]))
        try:
            model.setParam(name, converted)
        except (ValueError, TypeError, OverflowError):
            raise InputError(f"the parameter {name} cannot be {excerpt(value)}") from None
        return converted

    def solve(self, problem: Any, request: Request) -> Answer:
        with log_file(request.run) as log:
            solver = _Interruptible(request, log)
            interruptible(lambda: problem.solve(solver), solver.stop, request.run.deadline)
        model = problem.solverModel
        status = model.getStatus()
        if status in ("unbounded", "inforunbd"):
            raise MaybeUnbounded
        if status not in (*_PROOFS, "userinterrupt") and not status.endswith("limit"):
            raise SolverError(f"SCIP ended with the status {status}")
        # PuLP 3.3 does not read the solution after every kind of limit.
        solved = model.getNSols() and any(it.varValue is not None for it in problem.variables())
        values = values_in(problem) if solved else None
        bound = _finite(model, model.getDualbound())
        return Answer(values, status in _PROOFS, model.getNTotalNodes(), bound)


class _Interruptible(pulp.SCIP_PY):  # type: ignore[misc]
    def __init__(self, request: Request, log: str | None) -> None:
        super().__init__(msg=False)
        self._request, self._log = request, log
        self._stopped = False
        self._running: Any = None

    def stop(self) -> None:
        self._stopped = True
        if self._running:
            self._running.interruptSolve()

    def callSolver(self, lp: Any, **_: object) -> None:
        import pyscipopt

        model, run = lp.solverModel, self._request.run
        model.setParam("randomization/randomseedshift", run.seed)
        model.setParams(self._request.parameters)
        model.setParam("limits/time", min(run.clock_seconds, model.getParam("limits/time")))
        model.setParam("misc/catchctrlc", False)
        if self._log:
            model.setLogfile(self._log)
        if self._request.watch:
            events = pyscipopt.SCIP_EVENTTYPE
            changes = [events.BESTSOLFOUND, events.LPSOLVED, events.NODESOLVED]
            model.attachEventHandlerCallback(self._report, changes)
        self._running = model
        if self._stopped:
            raise OutOfTime
        with self._request.timer():
            model.optimizeNogil()
        self._running = None
        if self._log:
            model.setLogfile(None)

    def _report(self, model: Any, _event: object) -> None:
        if watch := self._request.watch:
            objective = model.getSolObjVal(model.getBestSol()) if model.getNSols() else None
            watch(objective, _finite(model, model.getDualbound()))


def _finite(model: Any, number: float) -> float | None:
    return None if model.isInfinity(abs(number)) else number
