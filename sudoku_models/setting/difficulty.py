"""Whether a puzzle with one solution is as hard as was asked, and where it is too hard."""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from ..core.cells import Cell
from ..core.deadline import Deadline
from ..core.puzzle import Puzzle
from ..logic.grading import easiest_net
from ..solving.explain import explain
from ..solving.grade import FLOORS, LEVELS, reach

_LONGEST_WAIT = 10
"""The most steps in a row that place no digit. More make a grind."""
_NEAR_MISS = 0.1


class Fit(NamedTuple):
    """How a puzzle misses a difficulty, if it does."""

    miss: float = 0
    """0 if it is right; up to a half if it is too hard, which givens can mend; else up to 1."""
    stuck: tuple[Cell, ...] = ()
    """If it is too hard: the cells that the techniques allowed leave open."""


@dataclass(frozen=True)
class Difficulty:
    """A `level`, or without one any puzzle. It may have to do without `nets`.

    A `plain` puzzle is `medium` at most, and is explained with no trial and no grind.
    """

    level: str | None = None
    nets: bool = True
    plain: bool = False

    @property
    def unwanted(self) -> str:
        return "hard steps, or many for one digit" if self.plain else "a forcing net"

    def fit(self, puzzle: Puzzle, deadline: Deadline) -> Fit:
        """No technique past the level is tried, for those are the slow ones."""
        if self == Difficulty():
            return Fit()
        if self.level:
            ceiling = FLOORS[LEVELS[min(LEVELS.index(self.level) + 1, len(LEVELS) - 1)]]
        else:
            ceiling = FLOORS["hard"] if self.plain else easiest_net()
        rating, left = reach(puzzle, deadline, ceiling)
        if left and self.level == LEVELS[-1]:
            return Fit()
        if left:
            grid = puzzle.grid
            # Where only a layer is left open, no cell is nearer to it than another.
            stuck = tuple(cell for cell in grid.cells if len(left[cell]) > 1) or grid.cells
            return Fit(sum(map(len, left.values())) / len(left) / len(grid.digits) / 2, stuck)
        if rating < (floor := FLOORS[self.level or LEVELS[0]]):
            return Fit(1 - rating / floor / 2)
        if self.plain and not _is_plain(puzzle, deadline):
            return Fit(_NEAR_MISS, puzzle.grid.cells)
        return Fit()


def _is_plain(puzzle: Puzzle, deadline: Deadline) -> bool:
    steps = explain(puzzle, time_limit=deadline.remaining).steps
    deadline.check()
    runs = groupby(steps, lambda step: bool(step.placements))
    waits = [len(list(run)) for places, run in runs if not places]
    return max(waits, default=0) <= _LONGEST_WAIT and not any(step.is_trial for step in steps)
