"""HiGHS, through highspy."""

import re
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import highspy

from ....core.errors import SolverError
from ...interface import Run
from ...interruptible import interruptible
from ..program import Names, Program
from .answer import Answer, MaybeUnbounded

_SMALL_MODEL = 10_000  # non-zeros; below that, starting threads costs more than they save
_HEADINGS = {
    "min": "Minimize",
    "max": "Maximize",
    "st": "Subject To",
    "bounds": "Bounds",
    "bin": "Binaries",
    "gen": "Generals",
    "end": "End",
}


def loaded(program: Program, *, named: bool = False) -> Any:
    """A silent `Highs` that holds the program."""
    columns, rows, lp = program.columns, program.rows, highspy.HighsLp()
    lp.num_col_, lp.num_row_ = len(columns), len(rows)
    lp.col_cost_ = [program.costs.get(number, 0) for number in range(len(columns))]
    lp.offset_ = program.offset
    lp.sense_ = highspy.ObjSense.kMaximize if program.maximise else highspy.ObjSense.kMinimize
    lp.col_lower_, lp.col_upper_ = [c.low for c in columns], [c.high for c in columns]
    lp.row_lower_, lp.row_upper_ = [row.low for row in rows], [row.high for row in rows]
    kinds = highspy.HighsVarType.kContinuous, highspy.HighsVarType.kInteger
    lp.integrality_ = [kinds[column.whole] for column in columns]
    matrix = lp.a_matrix_
    matrix.format_ = highspy.MatrixFormat.kRowwise
    matrix.start_ = [0, *accumulate(len(row.weights) for row in rows)]
    matrix.index_ = [column for row in rows for column in row.weights]
    matrix.value_ = [weight for row in rows for weight in row.weights.values()]
    if named:
        name, lp.model_name_ = Names(), "sudoku"
        lp.col_names_ = [name(column.name) for column in columns]
        lp.row_names_ = [name(row.name) for row in rows]
    highs = highspy.Highs()
    highs.silent()
    if highs.passModel(lp) == highspy.HighsStatus.kError:
        raise SolverError("HiGHS refused the model: one of its numbers is too large")
    highs.HandleUserInterrupt = True
    return highs


def run_once(highs: Any, run: Run) -> str:
    """Run until the deadline or Ctrl-C, and return `Optimal`, `Infeasible` or `TimeLimit`."""
    highs.setOptionValue("time_limit", highs.getRunTime() + run.deadline.remaining)
    highs.setOptionValue("threads", run.workers if highs.getNumNz() > _SMALL_MODEL else 1)
    highs.setOptionValue("random_seed", run.seed)
    # HiGHS fixes its thread count once for each calling thread, and this is a new one.
    interruptible(highs.run, highs.cancelSolve)
    status: str = highs.getModelStatus().name.removeprefix("k")
    if status in ("Unbounded", "UnboundedOrInfeasible"):
        raise MaybeUnbounded
    if status not in ("Optimal", "Infeasible", "TimeLimit"):
        raise SolverError(f"HiGHS ended with the status {status}")
    return status


def solve(program: Program, run: Run) -> Answer:
    highs = loaded(program)
    highs.setOptionValue("mip_rel_gap", 0.0)
    # Its fixed effort is most of a small search, but it may give an optimisation an early grid.
    highs.setOptionValue("mip_heuristic_run_feasibility_jump", bool(program.costs))
    status, info = run_once(highs, run), highs.getInfo()
    solved = info.primal_solution_status == highspy.kSolutionStatusFeasible
    if status == "Optimal" and not solved:
        raise SolverError("HiGHS reported an optimum that breaks its own tolerances")
    values = list(highs.getSolution().col_value) if solved else None
    bound = info.mip_dual_bound if info.mip_node_count >= 0 else None
    return Answer(values, status != "TimeLimit", max(info.mip_node_count, 0), bound)


def as_text(program: Program, suffix: str) -> str:
    """The program as an `.lp` or `.mps` file."""
    with TemporaryDirectory() as folder:
        path = Path(folder, f"model{suffix}")
        if loaded(program, named=True).writeModel(str(path)) == highspy.HighsStatus.kError:
            raise SolverError(f"HiGHS could not write the model as {suffix}")
        text = path.read_text()
    if suffix == ".lp":
        # CBC takes HiGHS's short headings for variables, and so would solve the relaxation.
        text = re.sub(r"^(bin|gen|semi)\n(?! )", "", text, flags=re.MULTILINE)
        text = "".join(_HEADINGS.get(line, line) + "\n" for line in text.splitlines())
    return text
