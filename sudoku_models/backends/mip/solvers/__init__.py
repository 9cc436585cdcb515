"""PuLP's MIP solvers, by name."""

import math
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from functools import cache
from importlib.util import find_spec
from typing import Any

import pulp

from ....core.errors import SolverError
from ...interface import failures_of
from ..writing import Copy, Terms, gathered, is_whole, level, terms_of
from .base import Answer, MaybeUnbounded, Request, Solver
from .highs import Highs
from .others import Gurobi, Other
from .scip import Scip

__all__ = ["Answer", "Request", "find", "optimise", "satisfy"]

_LARGEST_COST = 1e9
_TOLERANCE = 1e-6
_FINEST_STEP = 1e-4
"""The least gain that counts where the costs are not whole. It must exceed a row's tolerance."""


@cache
def find(name: str | None) -> Solver:
    """Raises `InputError` for an unknown solver, and `SolverError` for one not installed."""
    key = str(name or "highs").strip().lower()
    if key == "highs":
        return Highs()
    if key == "gurobi" and find_spec("gurobipy"):
        return Gurobi()
    if key not in ("scip", "scip_py"):
        return Other(key)
    if not find_spec("pyscipopt"):
        raise SolverError("SCIP is not installed: pip install pyscipopt")
    return Scip()


def satisfy(copy: Copy, request: Request) -> Answer:
    """Solve a working copy. Whole columns come back rounded."""
    if request.run.deadline.passed:
        return Answer(None, proved=False)
    for column in copy.problem.variables():
        column.varValue = None
    with failures_of(request.run.solver or "highs"):
        return find(request.run.solver).solve(copy.problem, request)


def optimise(problem: Any, request: Request) -> Answer:
    """The answer's bound, and all that is watched, are in the objective's own units."""
    costs, constant = gathered(terms_of(problem.objective))
    # Every solver gets a minimum with no constant: their bounds and signs then agree.
    factor = _cost_factor(costs.values()) * (-1 if problem.sense == pulp.LpMaximize else 1)

    def restored(number: float | None) -> float | None:
        return None if number is None or not math.isfinite(number) else constant + number / factor

    def watch(objective: float | None, bound: float | None) -> None:
        if request.watch:
            request.watch(restored(objective), restored(bound))

    whole = [(_tidy(cost * factor), column) for column, cost in costs.items()]
    try:
        answer = _minimise(problem, whole, replace(request, watch=watch))
    except MaybeUnbounded:
        answer = satisfy(Copy(problem), replace(request, watch=None))
        if answer.values is not None:
            raise
        return replace(answer, bound=None)
    return replace(answer, bound=restored(answer.bound))


def _minimise(problem: Any, costs: Terms, request: Request) -> Answer:
    """The answer is proved only if its gap is known to be closed.

    Some solvers keep a gap whatever PuLP tells them, and give no bound. They are asked for a better
    solution until there is none.
    """
    in_steps = all(isinstance(cost, int) and is_whole(column) for cost, column in costs)
    best, least, copy = None, math.inf, Copy(problem)
    while True:
        copy.minimise(costs)
        answer = satisfy(copy, request)
        if answer.values is None or (value := level(costs, answer.values)) >= least:
            return replace(best, proved=answer.proved) if best else answer
        better = value - (1 if in_steps else _FINEST_STEP)
        if not answer.proved or (answer.bound is not None and answer.bound > better + _TOLERANCE):
            return answer
        if answer.bound is not None and request.run.parameters:  # the user has allowed a gap
            return replace(answer, proved=False)
        best, least, copy = answer, value, Copy(problem)
        copy.add_row("better", costs, "<=", better)


def _cost_factor(costs: Iterable[float]) -> float:
    """What makes the costs whole, so that no difference hides below a solver's tolerance."""
    if not (sizes := set(map(abs, costs))):
        return 1
    whole = math.lcm(*(Fraction(f"{size:.15g}").denominator for size in sizes))
    return min(whole, max(1, _LARGEST_COST / max(sizes)))


def _tidy(cost: float) -> float:
    return round(cost) if math.isclose(cost, round(cost), rel_tol=1e-14) else cost
