"""SCIP, through PySCIPOpt."""

import math

import pyscipopt

from ....core.errors import SolverError
from ...interface import Run
from ...interruptible import interruptible
from ..program import Program
from .answer import Answer, MaybeUnbounded


def solve(program: Program, run: Run) -> Answer:
    model = pyscipopt.Model()
    model.hideOutput()
    variables = [
        model.addVar(
            vtype="I" if whole else "C",
            lb=None if math.isinf(low) else low,
            ub=None if math.isinf(high) else high,
            obj=program.costs.get(number, 0),
        )
        for number, (_, low, high, whole) in enumerate(program.columns)
    ]
    for row in program.rows:
        total = pyscipopt.quicksum(w * variables[column] for column, w in row.weights.items())
        ends = (None if math.isinf(end) else end for end in (row.low, row.high))
        model.addCons(pyscipopt.ExprCons(total, *ends))
    model.setParam("limits/time", min(run.deadline.remaining, model.infinity()))
    model.setParam("randomization/randomseedshift", run.seed)
    model.setParam("misc/catchctrlc", False)
    interruptible(model.optimizeNogil, model.interruptSolve)
    status = model.getStatus()
    if status in ("unbounded", "inforunbd"):
        raise MaybeUnbounded
    if status not in ("optimal", "infeasible", "timelimit"):
        raise SolverError(f"SCIP ended with the status {status}")
    values = [model.getVal(variable) for variable in variables] if model.getNSols() else None
    bound = model.getDualbound()
    finite = not model.isInfinity(abs(bound))
    return Answer(values, status != "timelimit", model.getNTotalNodes(), bound if finite else None)
