"""Whether a puzzle with one solution is as hard as was asked, and where it is too hard."""

from dataclasses import dataclass
from itertools import pairwise
from math import inf, nextafter
from typing import NamedTuple

from ..core.cells import Cell
from ..core.deadline import Deadline
from ..core.puzzle import Puzzle
from ..solving.grade import FLOORS, LEVELS, reach

_CEILINGS = {level: nextafter(FLOORS[above], -inf) for level, above in pairwise(LEVELS)}


class Fit(NamedTuple):
    """How a puzzle misses a difficulty, if it does."""

    too_easy: bool = False
    stuck: tuple[Cell, ...] = ()
    """If it is too hard: the cells that the techniques allowed leave open."""

    @property
    def right(self) -> bool:
        return not self.too_easy and not self.stuck


@dataclass(frozen=True)
class Difficulty:
    """A `level`; or without one, any puzzle, or any that can be solved without `nets`."""

    level: str | None = None
    nets: bool = True

    def fit(self, puzzle: Puzzle, deadline: Deadline) -> Fit:
        """No technique past the level is tried, for those are the slow ones."""
        if self.level == LEVELS[-1]:
            return Fit(too_easy=reach(puzzle, deadline, most=_CEILINGS[LEVELS[-2]]).solved)
        if self.level:
            reached = reach(puzzle, deadline, most=_CEILINGS[self.level])
        elif self.nets:
            return Fit()
        else:
            reached = reach(puzzle, deadline, nets=False)
        if reached.solved:
            return Fit(too_easy=reached.rating < FLOORS[self.level or LEVELS[0]])
        placed = reached.position.digits
        return Fit(stuck=tuple(cell for cell in puzzle.grid.cells if cell not in placed))
