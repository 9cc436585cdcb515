"""Solving and counting."""

from dataclasses import replace
from typing import Unpack

from ..core.filling import Filling
from ..core.wording import listed
from ..formats.reading import Source
from .check import mistaken_entries
from .job import Job
from .options import Options, settings_from, whole_number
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
        found = job.search(checked_limit(limit), keep=0)
    except KeyboardInterrupt:
        return Count(job.findings.count, complete=False, interrupted=True, stats=job.stats())
    blame = _blame(job) if found.complete and not found.count else None
    return Count(found.count, found.complete, not found.settled, reason=blame, stats=job.stats())


def solutions(
    puzzle: Source, *, limit: int | None = None, **options: Unpack[Options]
) -> list[Filling]:
    """Every solution, or the first `limit` found. Raises `TimeoutError` rather than omit some."""
    limit = checked_limit(limit)
    found = Job(puzzle, settings_from(options)).search(limit, keep=limit)
    if not found.settled:
        raise TimeoutError(f"the time limit was reached after {found.count} solutions")
    return found.grids


def checked_limit(limit: int | None) -> int | None:
    return None if limit is None else whole_number("the limit", limit, 1)
