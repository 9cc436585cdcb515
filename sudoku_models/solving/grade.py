"""Grading a puzzle on Sudoku Explainer's scale."""

from dataclasses import dataclass, field
from math import inf
from typing import Any, NamedTuple

from ..core.deadline import Deadline, OutOfTime
from ..core.display import Displayable
from ..core.puzzle import Puzzle
from ..formats.reading import Source, load
from ..logic.grading import hardest_step
from ..logic.state import State
from ..logic.step import Position, Step
from ..logic.strategies.forcing_nets import NESTED
from .proof import Proof
from .result import Status

FLOORS = {"easy": 0.0, "medium": 2.5, "hard": 4.0, "expert": 6.5, "extreme": 8.5}
"""The lowest rating of each level."""
LEVELS = tuple(FLOORS)
"""The levels in words, easiest first."""
_REASONS = {
    Status.MULTIPLE: "the puzzle has several solutions",
    Status.NONE: "the puzzle has no solution",
    Status.TIMEOUT: "the time ran out",
}


@dataclass(frozen=True)
class Grade(Displayable):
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
        return [level for level, floor in FLOORS.items() if self.rating >= floor][-1]

    @property
    def timed_out(self) -> bool:
        return self.status is Status.TIMEOUT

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
            "timed_out": self.timed_out,
        }


def grade(puzzle: Source, *, time_limit: float | None = None) -> Grade:
    """Rate a puzzle by the hardest step that it cannot do without.

    Relabelling the digits or reflecting the grid does not change the rating.

    >>> print(grade("1.../..2./.3../...4"))
    1.2 easy (hidden-single)
    """
    deadline = Deadline(time_limit)
    return graded(load(puzzle), deadline)


def graded(puzzle: Puzzle, deadline: Deadline) -> Grade:
    try:
        deadline.check()
        state = State(puzzle, deadline)
        proof = Proof(state)
        rating, step = hardest_step(state, lambda: proof() is Status.UNIQUE)
        status = proof.outcome()
    except OutOfTime:
        return Grade(Status.TIMEOUT)
    return Grade(status, rating, step) if status is Status.UNIQUE else Grade(status)


class Reach(NamedTuple):
    """How far some techniques get: the hardest that was needed, and where they stop."""

    rating: float
    position: Position
    solved: bool


def reach(puzzle: Puzzle, deadline: Deadline, *, most: float = inf, nets: bool = True) -> Reach:
    """Grade a puzzle that is known to be unique, as far as steps rated `most` or less go.

    A puzzle that is solved without `nets` is explained without them too. It raises `OutOfTime`.
    """
    state = State(puzzle, deadline)
    state.unique = True
    is_nested = nets and most >= NESTED
    proof = Proof(state)  # only nested nets need the solution itself
    rating, _ = hardest_step(
        state, lambda: not is_nested or proof() is Status.UNIQUE, most=most, nets=nets
    )
    return Reach(rating, state.position(), state.finished)
