"""One timed run of one method on one puzzle."""

import os
import platform
from copy import deepcopy
from dataclasses import asdict, dataclass, replace
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from time import process_time
from typing import Any

from ..core.errors import SudokuError
from ..core.puzzle import Puzzle
from ..solving.job import Job
from ..solving.options import Settings, cores

_PACKAGES = ("sudoku-models", "ortools", "highspy", "pulp", "pyscipopt")


@dataclass(frozen=True)
class Trial:
    """A row of a comparison: what was asked, up to `input`, and then what came of it."""

    puzzle: str
    size: int
    """The number of digits."""
    backend: str
    solver: str
    encoding: str
    logic: str
    implied: bool
    symmetry: bool
    seed: int
    repeat: int
    workers: int
    time_limit: float | None
    first: bool
    input: str
    """A fingerprint of the puzzle, so that a resumed experiment cannot mix two up."""
    status: str = "error"
    timed_out: bool = False
    seconds: float = 0.0
    cpu_seconds: float = 0.0
    logic_seconds: float = 0.0
    build_seconds: float = 0.0
    solve_seconds: float = 0.0
    variables: int = 0
    constraints: int = 0
    nonzeros: int = 0
    branches: int | None = None
    conflicts: int | None = None
    nodes: int | None = None
    solved_by: str | None = None
    sense: str | None = None
    objective: float | None = None
    bound: float | None = None
    solution: str | None = None
    error: str | None = None
    versions: str | None = None
    hardware: str | None = None

    @property
    def finished(self) -> bool:
        """Whether the run did all that it was asked. A grid with no proof in time did not."""
        return not self.timed_out and self.status != "error"

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def asked(trial: Trial) -> tuple[object, ...]:
    """What tells one run of an experiment from another."""
    values = vars(trial)
    return tuple(values.values())[: list(values).index("input") + 1]


def perform(planned: tuple[Trial, Puzzle | SudokuError]) -> Trial:
    """Fill in a trial's outcome. It may run in a worker process."""
    trial, puzzle = planned
    trial = replace(trial, versions=versions(), hardware=hardware())
    if isinstance(puzzle, SudokuError):
        return replace(trial, error=str(puzzle))
    try:
        _warm_up(trial.backend, trial.solver)
        # A copy has no cached tables, so that the first method does not pay for the rest.
        return _measured(trial, deepcopy(puzzle))
    except SudokuError as error:
        return replace(trial, error=str(error))


def _measured(trial: Trial, puzzle: Puzzle) -> Trial:
    settings = Settings(**{k: v for k, v in vars(trial).items() if k in Settings.__annotations__})
    started = _cpu_time()
    job = Job(puzzle, settings)
    result = job.solve(first=trial.first)
    stats = asdict(result.stats) | {"cpu_seconds": _cpu_time() - started}
    figures: dict[str, Any] = {key: it and round(it, 6) for key, it in stats.items()}
    sense = puzzle.objective.sense if puzzle.objective else "min"
    return replace(
        trial,
        status=result.status.value,
        timed_out=result.timed_out,
        nonzeros=job.model.nonzeros() if job.model else 0,
        solved_by=result.solved_by,
        sense=None if result.objective is None else sense,
        objective=result.objective,
        bound=result.bound,
        solution=result.solution,
        **figures,
    )


def _cpu_time() -> float:
    children = os.times()  # CBC is a child process
    return process_time() + children.children_user + children.children_system


@cache
def _warm_up(backend: str, solver: str) -> None:
    """Load the solver, so that no run is charged for an import."""
    settings = Settings(backend, solver=solver, logic="none", workers=1)
    Job(Puzzle(size=4), settings).solve(first=True)


@cache
def versions() -> str:
    found = [f"Python {platform.python_version()}"]
    for package in _PACKAGES:
        try:
            found.append(f"{package} {version(package)}")
        except PackageNotFoundError:
            continue
    return ", ".join(found)


@cache
def hardware() -> str:
    processor = platform.processor() or platform.machine()
    if (listing := Path("/proc/cpuinfo")).is_file():
        named = (line for line in listing.read_text().splitlines() if line.startswith("model name"))
        processor = next(named, processor).rpartition(":")[2].strip()
    return f"{processor}, {cores()} cores, {platform.system()}"
