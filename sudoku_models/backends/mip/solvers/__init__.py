"""MIP solvers by name: HiGHS and SCIP directly, and any other through PuLP."""

import math
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial

from ....core.errors import SolverError
from ...interface import Run
from ..program import Program
from .answer import Answer, MaybeUnbounded

__all__ = ["Answer", "find", "solve"]

_LARGEST_COST = 1e9


@cache
def find(name: str | None) -> Callable[[Program, Run], Answer]:
    """Raises `InputError` for an unknown solver, and `SolverError` for one not installed."""
    key = (name or "highs").strip().lower()
    if key == "highs":
        from . import highs

        return highs.solve
    if key in ("scip", "scip_py"):
        try:
            from . import scip
        except ImportError:
            raise SolverError("SCIP is not installed: pip install pyscipopt") from None
        return scip.solve
    from . import others

    return partial(others.solve, others.installed(key))


def solve(program: Program, run: Run) -> Answer:
    """Solve it. Whole columns come back rounded, and the bound in the objective's own units."""
    solver = find(run.solver)
    if run.deadline.passed:
        return Answer(None, proved=False)
    if not program.columns:
        return Answer([], proved=True)
    # Every solver gets a minimum with no constant: their bounds and signs then agree.
    factor = _cost_factor(program) * (-1 if program.maximise else 1)
    costs = {column: _tidy(cost * factor) for column, cost in program.costs.items()}
    try:
        answer = solver(Program(program.columns, program.rows, costs), run)
    except MaybeUnbounded:
        answer = solver(program.without_objective(), run)
        if answer.values is not None:
            raise SolverError("the objective is unbounded; give its variables bounds") from None
        return replace(answer, bound=None)
    values = None if answer.values is None else program.rounded(answer.values)
    if answer.bound is None or not math.isfinite(answer.bound):
        return replace(answer, values=values, bound=None)
    return replace(answer, values=values, bound=program.offset + answer.bound / factor)


def _cost_factor(program: Program) -> float:
    """What makes the costs whole, so that no difference hides below a solver's tolerance."""
    if not (sizes := {abs(cost) for cost in program.costs.values() if cost}):
        return 1
    whole = math.lcm(*(Fraction(f"{size:.15g}").denominator for size in sizes))
    return min(whole, max(1, _LARGEST_COST / max(sizes)))


def _tidy(cost: float) -> float:
    return round(cost) if math.isclose(cost, round(cost), rel_tol=1e-14) else cost
