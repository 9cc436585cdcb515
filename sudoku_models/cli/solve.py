"""The commands solve, count, check and why."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Unpack, cast

from typer import Argument, Option

from ..core.errors import InputError, located
from ..core.puzzle import Puzzle
from ..formats import load
from ..formats.tables import require_table_suffix, write_table
from ..render.text import text
from ..solving import solve as solving
from ..solving.options import Options, settings_from
from ..solving.result import Count, Result, Status
from . import options as o
from .app import command
from .inputs import Input
from .output import Exit, note
from .runner import Batch, Task, answer_each

if TYPE_CHECKING:  # they import the strategies, which solve and count can start without
    from ..solving.check import Check
    from ..solving.conflicts import Conflict

_SOLVE_KEYS = ("solution", "values", "objective", "solved_by", "seconds")


@command()
def solve(
    source: o.Input,
    variant: o.Variant = None,
    format: o.Format = None,
    backend: o.Backend = None,
    encoding: o.Encoding = None,
    solver: o.Solver = None,
    logic: o.Logic = None,
    implied: o.Implied = None,
    symmetry: o.Symmetry = None,
    assignments: o.Set = None,
    log: o.Log = False,
    first: Annotated[bool, Option("--first", help="Skip the proof of uniqueness.")] = False,
    time_limit: o.TimeLimit = None,
    workers: o.Workers = None,
    seed: o.Seed = 0,
    as_json: o.Json = False,
    jobs: o.Jobs = 1,
    scheduler: o.Scheduler = None,
    results: o.ResultsFile = None,
    resume: o.Resume = False,
    table: Annotated[
        Path | None,
        Option(metavar="FILE", help="Also write the solution with its labels: .csv or .xlsx."),
    ] = None,
) -> None:
    """Solve each puzzle, and prove its solution unique or optimal."""
    if table:
        require_table_suffix(table)
    batch = Batch(Input(source, variant, format), as_json, jobs, scheduler, results, resume)
    options = _options(backend, encoding, solver, logic, implied, symmetry, assignments, log)
    options |= {"workers": batch.workers if workers is None else workers, "seed": seed}
    settings_from(options)
    task = Task(
        partial(_solved, table=table, first=first, **options),
        _solution_page,
        _solution_line,
        _solution_status,
        lambda result: result.status.value,
        error_keys=_SOLVE_KEYS,
        time_limit=time_limit,
        one_puzzle_for="--table" if table else None,
    )
    answer_each(task, batch)


@command()
def count(
    source: o.Input,
    variant: o.Variant = None,
    format: o.Format = None,
    limit: Annotated[int | None, Option(metavar="N", help="Stop at N solutions.")] = None,
    backend: o.Backend = None,
    encoding: o.Encoding = None,
    solver: o.Solver = None,
    logic: o.Logic = None,
    implied: o.Implied = None,
    symmetry: o.Symmetry = None,
    assignments: o.Set = None,
    log: o.Log = False,
    time_limit: o.TimeLimit = None,
    as_json: o.Json = False,
    jobs: o.Jobs = 1,
    scheduler: o.Scheduler = None,
    results: o.ResultsFile = None,
    resume: o.Resume = False,
) -> None:
    """Count each puzzle's solutions. A limit or Ctrl-C gives the count so far."""
    batch = Batch(Input(source, variant, format), as_json, jobs, scheduler, results, resume)
    options = _options(backend, encoding, solver, logic, implied, symmetry, assignments, log)
    work = partial(solving.count, limit=solving.checked_limit(limit), **options)
    task = Task(
        work, str, str, _count_status, error_keys=("count", "complete"), time_limit=time_limit
    )
    answer_each(task, batch)


@command()
def check(
    source: o.Input,
    grid: Annotated[
        str | None,
        Argument(metavar="[GRID]", help="The digits to check. Default: those in INPUT."),
    ] = None,
    variant: o.Variant = None,
    format: o.Format = None,
    backend: o.Backend = None,
    time_limit: o.TimeLimit = None,
    as_json: o.Json = False,
) -> None:
    """Say whether a filled or half-filled grid is right, and what it breaks."""
    task = Task(
        partial(_checked, grid=grid, **_options(backend)),
        _blame_page,
        status=_timed_status,
        verdict=lambda outcome: {True: "right", False: "wrong", None: "undecided"}[outcome.valid],
        error_keys=("valid",),
        time_limit=time_limit,
    )
    answer_each(task, Batch(Input(source, variant, format), as_json))


@command()
def why(
    source: o.Input,
    variant: o.Variant = None,
    format: o.Format = None,
    backend: o.Backend = None,
    time_limit: o.TimeLimit = None,
    as_json: o.Json = False,
) -> None:
    """Name a minimal set of rules and givens that cannot all hold."""
    from ..solving import conflicts

    task = Task(
        partial(conflicts.why, **_options(backend)),
        _blame_page,
        status=_timed_status,
        error_keys=("conflict",),
        time_limit=time_limit,
    )
    answer_each(task, Batch(Input(source, variant, format), as_json))


def _options(
    backend: str | None,
    encoding: str | None = None,
    solver: str | None = None,
    logic: str | None = None,
    implied: bool | None = None,
    symmetry: bool | None = None,
    assignments: list[str] | None = None,
    log: bool = False,
) -> Options:
    """A model's options. Those that the user did not name stay None, for the fastest route."""
    named = {"backend": backend, "encoding": encoding, "solver": solver, "logic": logic}
    switches = {"implied": implied, "symmetry": symmetry, "log": log}
    options = cast(Options, {**named, **switches, "parameters": o.parameters(assignments)})
    settings_from(options)  # a bad one is refused once, rather than once a puzzle
    return options


def _solved(puzzle: Puzzle, table: Path | None, first: bool, **options: Unpack[Options]) -> Result:
    result = solving.solve(puzzle, first=first, **options)
    if table and result.digits is not None:
        write_table(result.digits, table)
    elif table:
        note(f"there is no solution to write, so {table} was left as it was")
    return result


def _checked(puzzle: Puzzle, grid: str | None, **options: Unpack[Options]) -> "Check":
    from ..solving import check as checking

    if grid is None:
        return checking.check(puzzle, **options)
    with located("the grid to check"):
        bare = load(grid, variant=puzzle.with_givens(""))
        if bare.grid.cells != puzzle.grid.cells:
            raise InputError(f"it is a {bare.grid}, but the puzzle has a {puzzle.grid}")
    return checking.check(puzzle, {**bare.givens, **bare.entries}, **options)


def _solution_status(result: Result) -> Exit:
    if result.timed_out:
        return Exit.TIME_LIMIT
    return Exit.NO_SOLUTION if result.status is Status.NONE else Exit.ANSWERED


def _count_status(outcome: Count) -> Exit:
    return Exit.INTERRUPTED if outcome.interrupted else _timed_status(outcome)


def _timed_status(outcome: "Count | Check | Conflict") -> Exit:
    return Exit.TIME_LIMIT if outcome.timed_out else Exit.ANSWERED


def _blame_page(outcome: "Check | Conflict") -> str:
    """Where the words name cells or regions, a grid that shows them comes first."""
    if not (outcome.blame.rules or outcome.blame.cells):
        return str(outcome)
    return f"{text(outcome.puzzle, coordinates=True)}\n{outcome}"


def _solution_line(result: Result) -> str:
    values = [f"{name}={value}" for name, value in result.values.items()]
    objective = [] if result.objective is None else [f"objective={result.objective}"]
    parts = [result.solution or "-", result.status.value, *values, *objective, result.reason]
    return " ".join(part for part in parts if part)


def _solution_page(result: Result) -> str:
    return "\n".join(line for line in (result.puzzle.name, text(result), str(result)) if line)
