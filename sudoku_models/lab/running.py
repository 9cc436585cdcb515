"""One timed run, which may happen in a worker process."""

import platform
from copy import deepcopy
from dataclasses import asdict, replace
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

from ..backends import BACKENDS, model_class
from ..backends.interface import Moment, cpu_time
from ..backends.interruptible import wait_for_the_abandoned
from ..backends.parameters import Parameters
from ..backends.registry import Backend
from ..core.deadline import Deadline
from ..core.errors import SudokuError
from ..core.puzzle import Puzzle
from ..solving.job import Job
from ..solving.options import Settings, cores
from .own_models import Builder, own_model
from .trial import Trial

_PACKAGES = ("sudoku-models", "ortools", "highspy", "pulp", "pyscipopt")
_MOST_MOMENTS = 100


class Planned(NamedTuple):
    trial: Trial
    """What is asked."""
    puzzle: Puzzle | SudokuError
    settings: Settings
    builder: Builder | None
    backend: Backend
    """The registry's entry, since a worker process has none of a user's."""


def perform(planned: Planned) -> Trial:
    """Fill in a trial's outcome."""
    trial, puzzle, settings, builder, backend = planned
    BACKENDS[trial.backend] = backend
    trial = replace(trial, versions=_versions(), hardware=_hardware())
    if isinstance(puzzle, SudokuError):
        return replace(trial, error=str(puzzle))
    try:
        _warm_up(trial.backend, trial.solver)
        wait_for_the_abandoned()  # or this run would be charged for their CPU time
        # A copy lowers its rules anew, so that the first method does not pay for the rest.
        return _measured(trial, deepcopy(puzzle), settings, builder)
    except SudokuError as error:
        return replace(trial, error=str(error))


def _measured(trial: Trial, puzzle: Puzzle, settings: Settings, builder: Builder | None) -> Trial:
    encoder = model_class(settings.backend, settings.encoding)
    clock, cpu = Deadline(), Deadline(clock=cpu_time)
    deadline = Deadline(settings.time_limit, cpu_time if trial.cpu_limit else perf_counter)
    own = own_model(builder, settings.backend, puzzle) if builder else None
    building = {"build_seconds": clock.elapsed} if own else {}
    job = Job(puzzle, settings, own, deadline=deadline)
    result, model = job.solve(first=trial.first), job.model
    totals = {"seconds": clock.elapsed, "cpu_seconds": cpu.elapsed}
    stats = asdict(result.stats) | building | totals
    stats["solver_seconds"] = model and model.solver_seconds
    figures: dict[str, Any] = {key: it and round(it, 6) for key, it in stats.items()}
    optimising = puzzle.objective is not None or any(rule.penalty for rule in puzzle.rules)
    tuned: Parameters = {}
    if settings.tuned:
        tuned = (model or encoder).tuned(trial.solver, puzzle.network(), optimising=optimising)
    sense = puzzle.objective.sense if puzzle.objective else "min"
    return replace(
        trial,
        parameters={**tuned, **settings.parameters},
        status=result.status.value,
        timed_out=result.timed_out,
        nonzeros=model.nonzeros() if model else 0,
        solved_by=result.solved_by,
        sense=None if result.objective is None else sense,
        objective=result.objective,
        bound=result.bound,
        solution=result.solution,
        trace=_thinned(model.trace if model else []),
        **figures,
    )


def _thinned(trace: list[Moment]) -> tuple[Moment, ...]:
    """Evenly chosen moments, with the last, few enough for one field of a CSV file."""
    step = 1 + len(trace) // _MOST_MOMENTS
    kept = trace[(len(trace) - 1) % step :: step]
    return tuple(Moment(*(it and round(it, 6) for it in moment)) for moment in kept)  # type: ignore[arg-type]


@cache
def _warm_up(backend: str, solver: str) -> None:
    """Load the solver, so that no run is charged for an import."""
    settings = Settings(backend=backend, solver=solver, logic="none", workers=1)
    Job(Puzzle(size=2, regions="none"), settings).solve(first=True)


@cache
def _versions() -> str:
    found = [f"Python {platform.python_version()}"]
    for package in _PACKAGES:
        try:
            found.append(f"{package} {version(package)}")
        except PackageNotFoundError:
            continue
    return ", ".join(found)


@cache
def _hardware() -> str:
    processor = platform.processor() or platform.machine()
    if (listing := Path("/proc/cpuinfo")).is_file():
        named = (line for line in listing.read_text().splitlines() if line.startswith("model name"))
        processor = next(named, processor).rpartition(":")[2].strip()
    return f"{processor}, {cores()} cores, {platform.system()}"
