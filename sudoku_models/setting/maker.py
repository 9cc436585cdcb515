"""Making one puzzle: attempts that run through the stages, until one meets the wishes."""

from dataclasses import dataclass
from random import Random
from typing import Any

from ..core.deadline import Deadline, OutOfTime
from ..core.errors import InputError
from ..core.puzzle import Puzzle
from ..core.report import Status
from ..formats import dump
from ..solving.grade import Grade, grade
from .recipe import Recipe
from .stages import Attempt, Hopeless, Miss, stages_for

_ATTEMPTS = 2_000
_HOPELESS_ATTEMPTS = 20
_SECONDS_AFTER_INTERRUPT = 10


@dataclass(frozen=True)
class Made:
    """A new puzzle, or the reason in `notes` why there is none."""

    seed: int
    number: int
    status: Status
    """`unique`; `solved`, where there may be more solutions; or `timeout`."""
    notes: list[str]
    timed_out: bool
    puzzle: Puzzle | None = None
    solution: str | None = None
    minimal: bool = False
    """Whether every given was shown to be needed."""
    grade: Grade | None = None
    interrupted: bool = False

    def to_json(self) -> dict[str, Any]:
        puzzle, rated = self.puzzle, self.grade
        return {
            "givens": puzzle and str(puzzle.givens),
            "spec": puzzle and dump(puzzle),
            "status": self.status.value,
            "solution": self.solution,
            "seed": self.seed,
            "number": self.number,
            "minimal": self.minimal,
            "timed_out": self.timed_out,
            **({"level": rated.level, "rating": rated.rating} if rated else {}),
            **({"notes": self.notes} if self.notes else {}),
        }


def make(recipe: Recipe, seed: int, number: int) -> Made:
    """Puzzle `number` of a seed. It has nothing in common with the others, or with other levels."""
    wishes, clock = recipe.wishes, Deadline(recipe.wishes.time_limit)
    random = Random(f"{seed}/{number}" + (f"/{wishes.level}" if wishes.level else ""))
    try:
        done = _first_success(recipe, random, clock)
        rated = grade(done.puzzle, time_limit=clock.remaining) if wishes.level else None
        if rated and rated.timed_out:
            raise OutOfTime
    except OutOfTime:
        reason = f"the time limit was reached before {wishes} was made"
        return Made(seed, number, Status.TIMEOUT, [reason], timed_out=True)
    return Made(
        seed,
        number,
        Status.UNIQUE if wishes.unique else Status.SOLVED,
        done.notes,
        done.timed_out and bool(done.notes),
        done.puzzle,
        str(done.solution),
        wishes.unique and (done.minimal or not done.givens),
        rated,
        done.interrupted,
    )


def _first_success(recipe: Recipe, random: Random, clock: Deadline) -> Attempt:
    hopeless = 0
    for number in range(1, _ATTEMPTS + 1):
        attempt = Attempt(recipe, random, number)
        try:
            _run_stages(attempt, clock)
            return attempt
        except Miss:
            hopeless = 0
        except Hopeless as reason:
            if (hopeless := hopeless + 1) == _HOPELESS_ATTEMPTS:
                raise InputError(f"in {hopeless} attempts, {reason}") from None
    raise InputError(f"{recipe.wishes} did not turn up in {number:,} attempts; there may be none")


def _run_stages(attempt: Attempt, clock: Deadline) -> None:
    for stage, share in stages_for(attempt.recipe):
        if attempt.interrupted and clock.remaining > _SECONDS_AFTER_INTERRUPT:
            clock = Deadline(_SECONDS_AFTER_INTERRUPT)
        end = share * (clock.elapsed + clock.remaining)
        attempt.query.deadline = Deadline(max(0, end - clock.elapsed))
        stage(attempt)
