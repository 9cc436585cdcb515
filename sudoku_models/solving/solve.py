"""Solving and counting."""

from contextlib import suppress
from dataclasses import replace
from typing import Unpack

from ..core.deadline import Deadline, OutOfTime
from ..core.errors import SolverError
from ..core.filling import Filling
from ..core.progress import progress
from ..core.report import Status
from ..core.wording import counted
from ..formats.reading import Source, load
from .mistakes import fault, mistakes_in
from .options import Options, settings_from, whole_number
from .query import Query
from .result import Count, Result, Stats, ending, plain_number


def solve(puzzle: Source, *, first: bool = False, **options: Unpack[Options]) -> Result:
    """Solve a puzzle and prove the solution unique, or optimal where there is an objective.

    `first` skips the proof of uniqueness. The options are `backend` (such as `"cpsat"` or
    `"mip"`), `encoding`, `solver`, `logic` (`"none"`, `"basic"` or `"full"`), `implied`,
    `symmetry`, `time_limit` (seconds), `workers`, `seed`, `parameters` and `log`.

    >>> result = solve("1.../..2./.3../...4")
    >>> print(result.status, result.solution, result.solved_by)
    unique 1243342143122134 logic
    """
    query = _query(puzzle, options)
    result = result_of(query, first=first)
    return replace(result, _blame=_blame(query)) if result.status is Status.NONE else result


def count(puzzle: Source, *, limit: int | None = None, **options: Unpack[Options]) -> Count:
    """Count solutions, up to `limit`. A time limit or Ctrl-C gives the count so far.

    >>> print(count("12../..../..../...."))
    24 solutions
    """
    query, limit = _query(puzzle, options, costs=False), checked_limit(limit)
    try:
        with suppress(OutOfTime), progress("solutions", limit) as bar:
            query.on_count = lambda count: bar.advance(count - bar.done)
            query.ask(limit, task="count")
    except KeyboardInterrupt:
        return Count(query.count, complete=False, interrupted=True, stats=_stats(query))
    blame = _blame(query) if query.complete and not query.count else None
    return Count(query.count, query.complete, not query.settled, reason=blame, stats=_stats(query))


def solutions(
    puzzle: Source, *, limit: int | None = None, **options: Unpack[Options]
) -> list[Filling]:
    """Every solution, or the first `limit` found. Raises `TimeoutError` rather than omit some."""
    query = _query(puzzle, options, costs=False)
    try:
        return query.solutions(checked_limit(limit))
    except OutOfTime:
        found = counted(len(query.grids), "solution")
        raise TimeoutError(f"{ending(query.stopped_by)} after {found}") from None


def checked_limit(limit: int | None) -> int | None:
    return None if limit is None else whole_number("the limit", limit, 1)


def result_of(query: Query, *, first: bool = False) -> Result:
    """Ask for a second solution too unless `first`, or for the best if there is an objective."""
    optimising = query.model.has_objective if query.model else query.puzzle.optimises
    with suppress(OutOfTime):
        query.ask(1 if first or optimising else 2, task="optimise" if optimising else "solve")
    status, grids = Status.of(query.count, query.complete), query.grids
    objective = bound = None
    if optimising and grids:
        status = Status.OPTIMAL if query.exhausted else Status.SOLVED
        objective = _objective(query)
        bound = objective if query.exhausted else query.best.bound
    return Result(
        query.puzzle,
        status,
        grids[0] if grids else None,
        grids[1] if len(grids) > 1 else None,
        query.values,
        None if status is Status.TIMEOUT else query.solved_by,
        plain_number(objective),
        plain_number(bound),
        timed_out=not (query.exhausted if optimising else query.settled),
        stopped_by=query.stopped_by,
        stats=_stats(query),
        trace=tuple(query.model.trace) if query.model else (),
        _state=query.state,
        _seconds_for_logic=query.deadline.remaining if query.settings.logic != "none" else None,
    )


def _query(puzzle: Source, options: Options, *, costs: bool = True) -> Query:
    settings = settings_from(options)
    deadline = Deadline(settings.time_limit)  # reading counts too
    loaded = load(puzzle)
    return Query(loaded if costs else loaded.without_costs(), deadline, settings)


def _objective(query: Query) -> float:
    """The objective by the puzzle's own reckoning, which a proved optimum must match."""
    claimed = query.best.value
    # A user's own objective, set on a built model, is known only to the solver.
    if claimed is not None and query.model and query.model.task.named:
        return claimed
    score = float(query.puzzle.score(query.grids[0]))
    if query.exhausted and claimed is not None and abs(score - claimed) > 1e-4 * (1 + abs(score)):
        raise SolverError(f"the solver's optimum is {claimed}, but its grid scores {score}")
    return score


def _stats(query: Query) -> Stats:
    effort = {"nodes": query.nodes} if query.nodes else {}
    if query.model:
        effort |= query.model.size() | query.model.effort
    return Stats(query.deadline.elapsed, **query.seconds, **effort)  # type: ignore[arg-type]


def _blame(query: Query) -> str | None:
    """Say that a player's marks were checked along with the givens, and which are at fault."""
    puzzle = query.puzzle
    if not (puzzle.entries or puzzle.known or (puzzle.candidates and puzzle.givens)):
        return None
    checked = "The givens were checked together with the player's marks"
    with suppress(OutOfTime):
        mistakes = mistakes_in(puzzle, query.deadline, query.settings)
        if wrong := [mistake.name for mistake in mistakes if mistake.alone]:
            return f"{checked}. {puzzle.grid.worded(fault(wrong))}"
    return f"{checked}."
