"""An `LpProblem` as an LP or MPS file, from which HiGHS, CBC and GLPK get the same grid."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import highspy
import pulp

from ...core.errors import SolverError
from ..names import Names
from .solvers import highs
from .writing import Copy, gathered, terms_of

_HEADINGS = {
    "min": "Minimize",
    "max": "Maximize",
    "st": "Subject To",
    "bounds": "Bounds",
    "bin": "Binaries",
    "gen": "Generals",
    "end": "End",
}
_NEGATED = (
    "* This minimises minus the objective, since readers disagree on how to ask for a maximum.\n"
)


def as_text(problem: Any, suffix: str) -> str:
    """HiGHS does the writing, since PuLP's own writers round each number to 12 figures."""
    maximise = problem.sense == pulp.LpMaximize
    negated = maximise and suffix == ".mps"
    solver = _named(problem, -1 if negated else 1)
    if maximise and not negated:
        solver.changeObjectiveSense(highspy.ObjSense.kMaximize)
    with TemporaryDirectory() as folder:
        path = Path(folder, f"model{suffix}")
        if solver.writeModel(str(path)) == highspy.HighsStatus.kError:
            raise SolverError(f"HiGHS could not write the model as {suffix}")
        text = path.read_text()
    if suffix == ".mps":
        return _NEGATED + text if negated else text
    # GLPK refuses an empty objective.
    _, first = solver.getColName(0)
    text = re.sub(r"^ obj: *$", f" obj: 0 {first}", text, count=1, flags=re.MULTILINE)
    # CBC takes HiGHS's short headings for variables, and so would solve the relaxation.
    text = re.sub(r"^(bin|gen|semi)\n(?! )", "", text, flags=re.MULTILINE)
    return "".join(_HEADINGS.get(line, line) + "\n" for line in text.splitlines())


def _named(problem: Any, sign: int) -> Any:
    """A `Highs` that holds the problem, with names that no reader mistakes for keywords."""
    copy = Copy(problem)
    costs, constant = gathered(terms_of(problem.objective))
    if constant:
        # GLPK reads no constant in an LP file, and gives it the other sign in an MPS file.
        costs[copy.problem.add_variable("objective_constant", 1, 1)] = constant
    copy.minimise([(sign * cost, column) for column, cost in costs.items()])
    solver = highs.loaded(copy.problem)
    model, name = solver.getLp(), Names()
    model.model_name_ = "sudoku"
    model.col_names_ = [name(column.name) for column in copy.problem.variables()]
    model.row_names_ = [name(row.name or "row") for row in copy.problem.constraints()]
    solver.passModel(model)
    return solver
