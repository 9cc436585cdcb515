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

    miss: float = 0
    """0 if it is right; up to a half if it is too hard, which givens can mend; else up to 1."""
    stuck: tuple[Cell, ...] = ()
    """If it is too hard: the cells that the techniques allowed leave open."""

    @property
    def too_easy(self) -> bool:
        return self.miss > 0 and not self.stuck


@dataclass(frozen=True)
class Difficulty:
    """A `level`; or without one, any puzzle, or any that can be solved without `nets`."""

    level: str | None = None
    nets: bool = True

    def fit(self, puzzle: Puzzle, deadline: Deadline) -> Fit:
        """No technique past the level is tried, for those are the slow ones."""
        is_top = self.level == LEVELS[-1]
        if self.level:
            reached = reach(puzzle, deadline, most=_CEILINGS[LEVELS[-2] if is_top else self.level])
        elif self.nets:
            return Fit()
        else:
            reached = reach(puzzle, deadline, nets=False)
        if reached.solved:
            floor = FLOORS[self.level or LEVELS[0]]
            return Fit(1 - reached.rating / floor / 2 if reached.rating < floor else 0)
        if is_top:
            return Fit()
        grid, left = puzzle.grid, reached.position.candidates
        # Where only a layer is left open, no cell is nearer to it than another.
        stuck = tuple(cell for cell in grid.cells if len(left[cell]) > 1) or grid.cells
        share_left = sum(map(len, left.values())) / (len(grid.cells) * len(grid.digits))
        return Fit(share_left / 2, stuck)
