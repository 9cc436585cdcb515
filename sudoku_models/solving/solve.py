"""Solving and counting."""

from contextlib import suppress
from dataclasses import replace
from typing import Unpack

from ..core.deadline import OutOfTime
from ..core.filling import Filling
from ..core.progress import progress
from ..formats.reading import Source
from .job import Job
from .mistakes import fault, mistakes_in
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
    with suppress(OutOfTime):
        mistakes = mistakes_in(job.puzzle, job.deadline, job.settings)
        if wrong := [mistake.clue for mistake in mistakes if mistake.alone]:
            return f"{checked}. {job.puzzle.grid.worded(fault(wrong))}"
    return f"{checked}."


def count(puzzle: Source, *, limit: int | None = None, **options: Unpack[Options]) -> Count:
    """Count solutions, up to `limit`. A time limit or Ctrl-C gives the count so far.

    >>> print(count("12../..../..../...."))
    24 solutions
    """
    job, limit = Job(puzzle, settings_from(options)), checked_limit(limit)
    try:
        with progress("solutions", limit):
            found = job.search(limit, keep=0)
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
