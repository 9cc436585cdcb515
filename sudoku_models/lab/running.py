"""One timed run, which may happen in a worker process."""

import platform
import re
from copy import deepcopy
from dataclasses import asdict, replace
from functools import cache
from importlib.metadata import distributions
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

from ..backends import BACKENDS, Model, model_class
from ..backends.clock import cpu_time
from ..backends.interface import Moment
from ..backends.interruptible import wait_for_the_abandoned
from ..backends.own_models import backend_of, own_model
from ..backends.registry import Backend
from ..core.deadline import Deadline
from ..core.errors import InputError, SudokuError
from ..core.puzzle import Puzzle
from ..core.wording import counted
from ..solving.options import Settings, cores
from ..solving.query import Query
from ..solving.solve import result_of
from .methods import Builder, model_and_cells
from .trial import Trial

_PACKAGES = (
    "sudoku-models ortools highspy pulp pyscipopt gurobipy cpmpy pumpkin-solver exact pindakaas"
)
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
    """Fill in a trial's outcome. Any error makes it an `error` row, through `failure`."""
    trial, puzzle, settings, builder, BACKENDS[planned.trial.backend] = planned
    if isinstance(puzzle, SudokuError):
        raise puzzle
    _warm_up(trial.backend, trial.solver)
    wait_for_the_abandoned()  # or this run would be charged for their CPU time
    # A copy lowers its rules anew, so that the first method does not pay for the rest.
    puzzle, encoder = deepcopy(puzzle), model_class(settings.backend, settings.encoding)
    clock, cpu = Deadline(), Deadline(clock=cpu_time)
    deadline = Deadline(settings.time_limit, cpu_time if trial.cpu_limit else perf_counter)
    own = _own_model(builder, settings.backend, puzzle) if builder else None
    building = {"build_seconds": clock.elapsed} if own else {}
    query = Query(puzzle, deadline, settings, model=own)
    result, model = result_of(query, first=trial.first), query.model
    stats = asdict(result.stats) | building | {"seconds": clock.elapsed, "cpu_seconds": cpu.elapsed}
    stats["solver_seconds"] = model and model.solver_seconds
    figures: dict[str, Any] = {key: it and round(it, 6) for key, it in stats.items()}
    parameters = dict(settings.parameters)
    if settings.tuned:
        tuned = encoder.tuned(trial.solver, puzzle.network(), optimising=puzzle.optimises)
        parameters = {**tuned, **parameters}
    sense = puzzle.objective.sense if puzzle.objective else "min"
    return replace(
        trial,
        parameters=parameters,
        status=result.status.value,
        timed_out=result.timed_out,
        stopped_by=result.stopped_by,
        nonzeros=model.nonzeros() if model else 0,
        solved_by=result.solved_by,
        sense=None if result.objective is None else sense,
        objective=result.objective,
        bound=result.bound,
        solution=result.solution,
        trace=_thin_out(result.trace),
        versions=_versions(),
        hardware=_hardware(),
        **figures,
    )


def failure(planned: Planned, error: SudokuError) -> Trial:
    return replace(planned.trial, error=str(error))


def _own_model(builder: Builder, backend: str, puzzle: Puzzle) -> Model:
    try:
        made = builder(puzzle)
    except Exception as error:
        raise InputError(f"the model could not be built: {error!r}") from None
    model, cells = model_and_cells(made)
    if backend_of(model) != backend:
        raise InputError(f"expected a {backend} model, as it made of the first puzzle")
    return own_model(puzzle.network(), model, cells)


def _thin_out(trace: tuple[Moment, ...]) -> tuple[Moment, ...]:
    """Evenly chosen moments, with the last, few enough for one field of a CSV file."""
    step = 1 + len(trace) // _MOST_MOMENTS
    return trace[(len(trace) - 1) % step :: step]


@cache
def _warm_up(backend: str, solver: str) -> None:
    """Load the solver and the strategies, so that no run is charged for an import."""
    settings = Settings(backend=backend, solver=solver, workers=1, symmetry=False)
    result_of(Query(Puzzle(size=2, regions="none"), settings=settings), first=True)


@cache
def _versions() -> str:
    found = [
        f"{name} {it.version}" for name in _PACKAGES.split() for it in distributions(name=name)
    ]
    return ", ".join(dict.fromkeys([f"Python {platform.python_version()}", *found]))


@cache
def _hardware() -> str:
    listing = Path("/proc/cpuinfo")
    named = listing.is_file() and re.search(r"model name\s*: (.*)", listing.read_text())
    processor = named[1] if named else platform.processor() or platform.machine()
    return f"{processor}, {counted(cores(), 'core')}, {platform.system()}"
