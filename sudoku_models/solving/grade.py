"""Grading a puzzle on Sudoku Explainer's scale."""

from dataclasses import dataclass, field
from typing import Any

from ..core.deadline import OutOfTime
from ..formats.reading import Source
from ..logic.grading import hardest_step
from ..logic.step import Step
from .explain import started
from .proof import Proof
from .result import Status

_FLOORS = {"easy": 0.0, "medium": 2.5, "hard": 4.0, "expert": 6.5, "extreme": 8.5}
LEVELS = tuple(_FLOORS)
"""The levels in words, easiest first."""
_REASONS = {
    Status.MULTIPLE: "the puzzle has several solutions",
    Status.NONE: "the puzzle has no solution",
    Status.TIMEOUT: "the time ran out",
}


@dataclass(frozen=True)
class Grade:
    """The outcome of `grade`. Only a puzzle with one solution has a rating."""

    status: Status
    rating: float | None = None
    step: Step | None = field(default=None, repr=False, compare=False)
    """The hardest step."""

    @property
    def level(self) -> str | None:
        """One of `LEVELS`."""
        if self.rating is None:
            return None
        return [level for level, floor in _FLOORS.items() if self.rating >= floor][-1]

    @property
    def hardest(self) -> str | None:
        """The technique of the hardest step."""
        return self.step.technique if self.step else None

    @property
    def reason(self) -> str | None:
        """Why there is no rating."""
        return _REASONS.get(self.status)

    def __str__(self) -> str:
        if self.rating is None:
            return f"no grade: {self.reason}"
        return f"{self.rating:.1f} {self.level}" + (f" ({self.hardest})" if self.step else "")

    def to_json(self) -> dict[str, Any]:
        return {
            "rating": self.rating,
            "level": self.level,
            "hardest": self.hardest,
            "step": self.step and self.step.to_json(),
            "status": self.status.value,
            "reason": self.reason,
        }


def grade(puzzle: Source, *, time_limit: float | None = None) -> Grade:
    """Rate a puzzle by the hardest step that it cannot do without.

    Relabelling the digits or reflecting the grid does not change the rating.

    >>> print(grade("1.../..2./.3../...4"))
    1.2 easy (hidden-single)
    """
    state = started(puzzle, time_limit)
    proof = Proof(state)
    try:
        state.deadline.check()
        rating, step = hardest_step(state, lambda: proof() is Status.UNIQUE)
        status = proof.outcome()
    except OutOfTime:
        return Grade(Status.TIMEOUT)
    return Grade(status, rating, step) if status is Status.UNIQUE else Grade(status)
