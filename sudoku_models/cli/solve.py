"""The commands solve, count, check and why."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Unpack, cast

from typer import Argument, Option

import sudoku_models as sm

from ..core.puzzle import Puzzle
from ..core.report import Report, Status
from ..formats.tables.writing import require_table_suffix, write_table
from ..solving.options import Options, settings_from
from ..solving.result import Count, Result
from ..solving.solve import checked_limit
from . import options as o
from .app import command
from .inputs import digits_in
from .output import Exit, note
from .runner import Batch, Question, answer_each, exit_status


@dataclass(frozen=True)
class ModelOptions:
    """Those that the user does not name stay None, which leaves the route to us."""

    backend: o.Backend = None
    encoding: o.Encoding = None
    solver: o.Solver = None
    logic: o.Logic = None
    implied: o.Implied = None
    symmetry: o.Symmetry = None
    assignments: o.Set = None
    log: o.Log = False

    def checked(self, **more: object) -> Options:
        """A bad option is refused once, rather than once a puzzle."""
        keys = vars(self) | more | {"parameters": o.parameters(self.assignments)}
        del keys["assignments"]
        settings_from(options := cast(Options, keys))
        return options


@command()
def solve(
    batch: Batch,
    model: ModelOptions,
    first: Annotated[bool, Option("--first", help="Skip the proof of uniqueness.")] = False,
    workers: o.Workers = None,
    seed: o.Seed = 0,
    table: Annotated[
        Path | None,
        Option(metavar="FILE", help="Also write the solution with its labels: .csv or .xlsx."),
    ] = None,
) -> None:
    """Solve each puzzle, and prove its solution unique or optimal."""
    if table:
        require_table_suffix(table)
    options = model.checked(workers=batch.workers if workers is None else workers, seed=seed)
    question = Question(
        partial(_solve, table=table, first=first, **options),
        line=_solution_line,
        status=_solution_status,
        verdict=lambda result: result.status.value,
        error_keys=("solution", "values", "objective", "solved_by", "seconds"),
        one_puzzle_for="--table" if table else None,
    )
    answer_each(question, batch)


@command()
def count(
    batch: Batch,
    model: ModelOptions,
    limit: Annotated[int | None, Option(metavar="N", help="Stop at N solutions.")] = None,
) -> None:
    """Count each puzzle's solutions. A limit or Ctrl-C gives the count so far."""
    work = partial(sm.count, limit=checked_limit(limit), **model.checked(workers=batch.workers))
    answer_each(Question[Count](work, line=str, error_keys=("count", "complete")), batch)


@command()
def check(
    batch: Batch,
    grid: Annotated[
        str | None,
        Argument(metavar="[GRID]", help="The digits to check. Default: those in INPUT."),
    ] = None,
    backend: o.Backend = None,
) -> None:
    """Say whether a filled or half-filled grid is right, and what it breaks."""
    question = Question(
        partial(_check, grid=grid, **ModelOptions(backend).checked()),
        verdict=lambda outcome: {True: "right", False: "wrong", None: "undecided"}[outcome.valid],
        error_keys=("valid",),
    )
    answer_each(question, batch)


@command()
def why(batch: Batch, backend: o.Backend = None) -> None:
    """Name a minimal set of rules and givens that cannot all hold."""
    work = partial(sm.why, **ModelOptions(backend).checked())
    answer_each(Question(work, error_keys=("conflict",)), batch)


def _solve(puzzle: Puzzle, table: Path | None, first: bool, **options: Unpack[Options]) -> Result:
    result = sm.solve(puzzle, first=first, **options)
    if table and result.digits is not None:
        write_table(result.digits, table)
    elif table:
        note(f"there is no solution to write, so {table} was left as it was")
    return result


def _check(puzzle: Puzzle, grid: str | None, **options: Unpack[Options]) -> "sm.Check":
    digits = None if grid is None else digits_in(grid, puzzle, "the grid to check")
    return sm.check(puzzle, digits, **options)


def _solution_status(result: Report) -> Exit:
    return Exit.NO_SOLUTION if result.status == Status.NONE else exit_status(result)


def _solution_line(result: Result) -> str:
    values = [f"{name}={value}" for name, value in result.values.items()]
    objective = [] if result.objective is None else [f"objective={result.objective}"]
    parts = [result.solution or "-", result.status.value, *values, *objective, result.reason]
    return " ".join(part for part in parts if part)
