"""CBC, and any other solver that PuLP can find."""

import inspect
import math
from typing import Any

import pulp

from ....core.errors import SolverError, unknown_name
from ...interface import Run
from ..mirror import Mirror
from ..program import Program
from .answer import Answer, MaybeUnbounded

_SHORT_NAMES = {
    "cbc": ("COIN_CMD", "PULP_CBC_CMD"),
    "cplex": ("CPLEX_PY", "CPLEX_CMD"),
    "glpk": ("GLPK_CMD", "PYGLPK"),
    "gurobi": ("GUROBI", "GUROBI_CMD"),
    "xpress": ("XPRESS_PY", "XPRESS"),
}
_CBC_HINT = "apt install coinor-cbc, brew install cbc, or pip install 'pulp[cbc]'"
_HINTS = {
    "COIN_CMD": _CBC_HINT,
    "PULP_CBC_CMD": _CBC_HINT,
    "CPLEX_PY": "pip install cplex",
    "GLPK_CMD": "apt install glpk-utils, or brew install glpk",
    "GUROBI": "pip install gurobipy",
    "XPRESS_PY": "pip install xpress",
    "MOSEK": "pip install mosek",
    "COPT": "pip install coptpy",
}
_LP_ONLY = ("GLOP", "CLARABEL")
_NEAR_THE_LIMIT = 0.9


def installed(key: str) -> str:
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


def _configured(name: str, run: Run, seconds: float) -> Any:
    """The solver, with those of our settings that it takes."""
    wanted: dict[str, Any] = {"gapRel": 0}
    if run.workers > 1 or name not in _SHORT_NAMES["cbc"]:  # CBC reads 1 as one extra thread
        wanted["threads"] = run.workers
    if math.isfinite(seconds):
        wanted["timeLimit"] = math.ceil(seconds) if name in _SHORT_NAMES["glpk"] else seconds
    if name in _SHORT_NAMES["cbc"]:
        wanted["options"] = [f"randomCbcSeed {run.seed % (2**31 - 1) + 1}"]  # 0 means the clock
    taken = inspect.signature(type(pulp.getSolver(name, msg=False))).parameters
    if "timeLimit" in wanted and "timeLimit" not in taken:
        raise SolverError(f"PuLP cannot give {name} a time limit")
    return pulp.getSolver(name, msg=False, **{k: v for k, v in wanted.items() if k in taken})


def solve(name: str, program: Program, run: Run) -> Answer:
    """PuLP's statuses are not to be trusted after a time-out, so the clock and the rows decide."""
    mirror = Mirror(program)
    seconds, started = run.deadline.remaining, run.deadline.elapsed
    try:
        outcome = mirror.problem.solve(_configured(name, run, seconds))
    except (pulp.PulpError, pulp.PulpSolverError) as error:
        raise SolverError(f"{name} failed: {error}") from None
    in_time = run.deadline.elapsed - started < _NEAR_THE_LIMIT * seconds
    status = _status(mirror.problem, outcome)
    if status == "Unbounded":
        raise MaybeUnbounded
    # A variable that is in no row has no value, and may take any.
    values = [
        min(max(0, column.low), column.high) if variable.varValue is None else variable.varValue
        for column, variable in zip(program.columns, mirror.variables, strict=True)
    ]
    if status != "Infeasible" and program.accepts(program.rounded(values)):
        bound = getattr(outcome, "best_bound", None)
        return Answer(values, in_time and status == "Optimal", bound=bound)
    if not in_time or status == "Infeasible":
        return Answer(None, proved=in_time)
    if status == "Optimal" or math.isinf(seconds):
        raise SolverError(f"{name} ended with the status {status}, but with no valid solution")
    return Answer(None, proved=False)


def _status(problem: Any, outcome: Any) -> str:
    if not isinstance(outcome, int):
        return str(outcome.status.name)
    # PuLP 3.3 says "Optimal" of any solution, and tells the rest in a second status.
    if problem.sol_status == pulp.LpSolutionIntegerFeasible:
        return "Stopped"
    return str(pulp.LpStatus[outcome])
