"""CBC, and any other solver that PuLP can find."""

import inspect
import math
import os
from collections.abc import Iterator
from contextlib import (
    AbstractContextManager,
    contextmanager,
    nullcontext,
    redirect_stdout,
    suppress,
)
from functools import partial
from pathlib import Path
from threading import Lock
from time import perf_counter
from typing import Any

import pulp

from ....core.errors import InputError, SolverError, unknown_name
from ...clock import another_process
from ...interface import failures_of
from ...interruptible import interruptible
from ...parameters import Parameter, typed, unknown_parameter
from ..writing import Values, bounds, gathered, terms_of
from .base import Answer, MaybeUnbounded, Request, Solver, log_file, values_in

_SHORT_NAMES = {
    "cbc": ("COIN_CMD", "PULP_CBC_CMD"),
    "cplex": ("CPLEX_PY", "CPLEX_CMD"),
    "glpk": ("GLPK_CMD", "PYGLPK"),
    "gurobi": ("GUROBI", "GUROBI_CMD"),
    "xpress": ("XPRESS_PY", "XPRESS"),
}
_HINTS = {
    "COIN_CMD": "apt install coinor-cbc, brew install cbc, or pip install 'pulp[cbc]'",
    "CPLEX_PY": "pip install cplex",
    "GLPK_CMD": "apt install glpk-utils, or brew install glpk",
    "GUROBI": "pip install gurobipy",
    "XPRESS_PY": "pip install xpress",
}
_LP_ONLY = ("GLOP", "CLARABEL")
_STARTING = Lock()
_NEAR_THE_LIMIT = 0.9
_TOLERANCE = 1e-5
_NOT_PARAMETERS = "mip msg path keepFiles logPath timeLimit options kwargs solverParams env"
_CUTTING_SHORT = {"gapRel", "gapAbs", "maxNodes"}


def _installed(key: str) -> str:
    """PuLP's name for a solver that is ready to run."""
    known = {name.lower(): (name,) for name in pulp.listSolvers()} | _SHORT_NAMES
    if key not in known:
        raise unknown_name("solver", key, {"highs", "scip", *known})
    if known[key][0] in _LP_ONLY:
        raise SolverError(f"{key} solves only linear programs, and this one has integers")
    for name in known[key]:
        if name in pulp.listSolvers() and pulp.getSolver(name, msg=False).available():
            return name
    hint = _HINTS.get(known[key][0], "install it from its maker, so that pulp.listSolvers finds it")
    raise SolverError(f"the solver {key} is not installed: {hint}")


class Other(Solver):
    """Its parameters are the keywords of its class in PuLP."""

    def __init__(self, key: str) -> None:
        with _quiet(), failures_of(key):
            self._key, self._name = key, _installed(key)
            self._class = type(pulp.getSolver(self._name, msg=False))
        self._keywords = set(inspect.signature(self._class).parameters)

    def parameter(self, name: str, value: object) -> Parameter:
        if name not in (known := self._keywords - set(_NOT_PARAMETERS.split())):
            raise unknown_parameter(self._key, name, known)
        for kind in (int, float, bool):
            with suppress(InputError):
                return typed(name, value, kind)
        return str(value)

    def solve(self, problem: Any, request: Request) -> Answer:
        """PuLP's statuses are not to be trusted after a time-out: the clock and the rows decide."""
        seconds, started = request.run.deadline.remaining, perf_counter()
        with log_file(request.run) as log, request.timer():
            with _quiet():
                solver = self._class(msg=False, **self._options(request, seconds, log))
            with self._surroundings(log):
                solve, stop = partial(problem.solve, solver), partial(self._stop, solver)
                outcome = interruptible(solve, stop, request.run.deadline)
        nodes, bound = self._figures(problem, outcome)
        in_time = perf_counter() - started < _NEAR_THE_LIMIT * seconds
        complete = in_time and _CUTTING_SHORT.isdisjoint(request.parameters)
        status, values = _status(problem, outcome), values_in(problem)
        # CBC may say "infeasible" when it means "infeasible or unbounded".
        if status == "Unbounded" or (status == "Infeasible" and _may_be_unbounded(problem)):
            raise MaybeUnbounded
        if status != "Infeasible" and _accepts(problem, values):
            # Whether the gap is closed is for the caller to find out.
            return Answer(values, complete and status in ("Optimal", "GapLimit"), nodes, bound)
        if complete and status != "Infeasible":
            may_have_stopped = math.isfinite(seconds) or request.parameters
            if status == "Optimal" or not may_have_stopped:
                fault = f"ended with the status {status}, but with no valid solution"
                raise SolverError(f"{self._name} {fault}")
        return Answer(None, complete and status == "Infeasible", nodes)

    def _surroundings(self, log: str | None) -> AbstractContextManager[None]:
        if issubclass(self._class, pulp.LpSolver_CMD):
            return another_process()
        # PuLP 3.3 prints Xpress's complaint that there is no solution.
        return _quiet() if self._name == "XPRESS_PY" and not log else nullcontext()

    def _stop(self, solver: Any) -> None:
        """PuLP has no way to."""

    def _figures(self, problem: Any, outcome: Any) -> tuple[int | None, float | None]:
        """The nodes and the bound, where they are known."""
        return None, getattr(outcome, "best_bound", None)

    def _options(self, request: Request, seconds: float, log: str | None) -> dict[str, Any]:
        """Those of our settings that the solver takes, and the user's."""
        run, is_cbc = request.run, self._name in _SHORT_NAMES["cbc"]
        wanted: dict[str, Any] = {"gapRel": 0, "logPath": log}
        if run.workers > 1 or not is_cbc:  # CBC reads 1 as one extra thread
            wanted["threads"] = run.workers
        if math.isfinite(seconds):
            if "timeLimit" not in self._keywords:
                raise SolverError(f"PuLP cannot give {self._name} a time limit")
            is_glpk = self._name in _SHORT_NAMES["glpk"]
            wanted["timeLimit"] = math.ceil(seconds) if is_glpk else seconds
        if is_cbc:
            wanted["options"] = [f"randomCbcSeed {run.seed % (2**31 - 1) + 1}"]  # 0 means the clock
        elif self._name == "GLPK_CMD" and log:
            wanted |= {"options": ["--log", log], "logPath": None}
        taken = {name: value for name, value in wanted.items() if name in self._keywords}
        return taken | dict(request.parameters)


class Gurobi(Other):
    """It also takes its own parameters, such as `NodeLimit`."""

    def __init__(self) -> None:
        from gurobipy import GRB

        super().__init__("gurobi")
        self._keywords |= {name for name in dir(GRB.Param) if name[0].isupper()}

    def solve(self, problem: Any, request: Request) -> Answer:
        from gurobipy import GRB, GurobiError

        try:
            return super().solve(problem, request)
        except GurobiError as error:  # off the main thread, it may have only a number
            name = next((it for it in dir(GRB.Error) if getattr(GRB.Error, it) == error.errno), "")
            reason = error.message or name.lower().replace("_", " ")
            raise RuntimeError(f"error {error.errno}, {reason}") from error

    def _options(self, request: Request, seconds: float, log: str | None) -> dict[str, Any]:
        """PuLP 3.3 takes a gap of 0 for none given. An environment of our own prints no licence."""
        run = request.run
        own = {"MIPGap": 0, "Seed": run.seed % 2_000_000_000, "Threads": run.workers}
        own |= {"LogToConsole": 0, "OutputFlag": int(bool(log)), "manageEnv": True}
        return own | super()._options(request, seconds, log)

    def _stop(self, solver: Any) -> None:
        if solver.model:
            solver.model.terminate()

    def _figures(self, problem: Any, outcome: Any) -> tuple[int | None, float | None]:
        model = problem.solverModel
        return int(model.NodeCount), getattr(model, "ObjBound", None)


@contextmanager
def _quiet() -> Iterator[None]:
    """Keeps off standard output the banner that a solver prints as it starts, in Python or in C."""
    with _STARTING, Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere):
        kept = os.dup(1)
        os.dup2(nowhere.fileno(), 1)
        try:
            yield
        finally:
            os.dup2(kept, 1)
            os.close(kept)


def _may_be_unbounded(problem: Any) -> bool:
    costs, _ = gathered(terms_of(problem.objective))
    return any(math.isinf(end) for column in costs for end in bounds(column))


def _accepts(problem: Any, values: Values) -> bool:
    """Whether the values lie within every bound and row."""
    for column, value in values.items():
        low, high = bounds(column)
        if not low - _TOLERANCE <= value <= high + _TOLERANCE:
            return False
        column.varValue = value
    return all(row.valid(_TOLERANCE) for row in problem.constraints())


def _status(problem: Any, outcome: Any) -> str:
    if not isinstance(outcome, int):
        return str(outcome.status.name)
    # PuLP 3.3 says "Optimal" of any solution, and tells the rest in a second status.
    if problem.sol_status == pulp.LpSolutionIntegerFeasible:
        return "Stopped"
    return str(pulp.LpStatus[outcome])
