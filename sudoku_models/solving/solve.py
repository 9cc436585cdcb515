"""Solving and counting."""

from dataclasses import replace
from typing import Unpack

from ..core.errors import InputError
from ..core.filling import Filling
from ..core.wording import listed
from ..formats.reading import Source
from .check import mistaken_entries
from .job import Job
from .options import Options, settings_from
from .result import Count, Result, Status


def solve(puzzle: Source, *, first: bool = False, **options: Unpack[Options]) -> Result:
    """Solve a puzzle and prove the solution unique, or optimal where there is an objective.

    `first` skips the proof of uniqueness. The options are `backend` (`"cpsat"` or `"mip"`),
    `encoding`, `solver`, `logic` (`"none"`, `"basic"` or `"full"`), `implied`, `symmetry`,
    `time_limit` (seconds), `workers` and `seed`.

    >>> result = solve("1.../..2./.3../...4")
    >>> print(result.status, result.solution, result.solved_by)
    unique 1243342143122134 logic
    """
    job = Job(puzzle, settings_from(options))
    result = job.solve(first=first)
    blame = _blame(job) if result.status is Status.NONE else None
    return replace(result, reason=blame) if blame else result


def _blame(job: Job) -> str | None:
    """Say that a player's marks were checked along with the givens, and which are at fault."""
    if not job.puzzle.entries and not (job.puzzle.candidates and job.puzzle.givens):
        return None
    checked = "The givens were checked together with the player's marks"
    if mistakes := mistaken_entries(job.puzzle, job.settings, job.deadline):
        return f"{checked}. The givens alone have a solution; the fault is {listed(mistakes)}."
    return f"{checked}."


def count(puzzle: Source, *, limit: int | None = None, **options: Unpack[Options]) -> Count:
    """Count solutions, up to `limit`. A time limit or Ctrl-C gives the count so far.

    >>> print(count("12../..../..../...."))
    24 solutions
    """
    job = Job(puzzle, settings_from(options))
    try:
        job.search(checked_limit(limit), keep=0)
    except KeyboardInterrupt:
        return Count(job.count, complete=False, interrupted=True, stats=job.stats())
    timed_out = not job.complete and job.count != limit
    blame = _blame(job) if job.complete and not job.count else None
    return Count(job.count, job.complete, timed_out, reason=blame, stats=job.stats())


def solutions(
    puzzle: Source, *, limit: int | None = None, **options: Unpack[Options]
) -> list[Filling]:
    """Every solution, or the first `limit` found. Raises `TimeoutError` rather than omit some."""
    job = Job(puzzle, settings_from(options))
    job.search(checked_limit(limit), keep=limit)
    if not job.complete and len(job.grids) != limit:
        raise TimeoutError(f"the time limit was reached after {len(job.grids)} solutions")
    return job.grids


def checked_limit(limit: int | None) -> int | None:
    if limit is not None and limit < 1:
        raise InputError(f"the limit must be 1 or more, got {limit}")
    return limit
