"""New Clueless layouts: connected regions of one sum that leave a single solution.

Few random layouts are unique, so one is improved by local search. Neighbours trade cells, and
the change stays unless it leaves no solution or lets many more in. Counting is the costly part, so
a change that looks looser is dropped uncounted.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from math import inf
from random import Random

from ..core.cells import Cell
from ..core.errors import InputError
from ..core.filling import Filling
from ..core.puzzle import Puzzle
from ..core.wording import listed
from .difficulty import Difficulty, Fit
from .equal_sums import Sums
from .grids import differences, held_to, new_query
from .shapes import Shape

_MOST_COUNTED = 20
_PATIENCE = 6  # changes for each cell without progress, before a fresh start
_CELLS_A_START = 6  # the starts grow with the cube of the cells, as a tiny grid has few layouts
_FAILED_STARTS = 6
_STARTS_A_TURN = 40
_STEEPEST_DROP = 3  # a layout that looks so much tighter at once has no solution


@dataclass(frozen=True)
class Layout:
    """Regions, and their solutions as far as they were counted."""

    parts: list[Shape]
    puzzle: Puzzle
    solutions: list[Filling]
    fit: Fit | None
    """With one solution: how it misses the difficulty that is wanted."""

    @property
    def badness(self) -> float:
        """1 is perfect."""
        return len(self.solutions) + (self.fit.miss if self.fit else 0)


def plantings(
    options: Sequence[Sums], random: Random, *, anchored: bool = False
) -> Iterator[tuple[Sums, list[Shape], Filling]]:
    """Layouts without end, each with the grid that it was cut from. The totals take turns."""
    # A tight total takes several times as long, so it goes first less often.
    queue = sorted(options, key=lambda sums: random.expovariate(1 if sums.is_tight else 2))
    for sums in queue:
        worked = False
        for tries in range(1, _STARTS_A_TURN):
            if planted := sums.plant(anchored=anchored and worked):
                worked = True
                yield sums, *planted
            elif tries == _FAILED_STARTS and not worked:
                break
        if worked:
            queue.append(sums)
    totals = listed([sums.total for sums in options], "or")
    raise InputError(f"no grid was found that can be cut into sums of {totals}")


def better_layouts(
    options: Sequence[Sums], difficulty: Difficulty, random: Random
) -> Iterator[Layout]:
    """Ever better layouts, until one is perfect or the fresh starts are used up."""
    starts, least = (len(options[0].shapes.everything) // _CELLS_A_START) ** 3 + 1, inf
    for sums, parts, solution in islice(plantings(options, random, anchored=True), starts):
        for layout in _walk(sums, difficulty, parts, solution, random):
            if layout.badness < least:
                yield layout
                if (least := layout.badness) == 1:
                    return


def _walk(
    sums: Sums, difficulty: Difficulty, parts: list[Shape], solution: Filling, random: Random
) -> Iterator[Layout]:
    """Metropolis's walk. A layout that is twice as bad is let through one time in 16."""
    layout = _count(sums, difficulty, parts, solution, _MOST_COUNTED)
    yield layout
    if sums.is_tight:
        return
    from .looseness import Looseness  # NumPy is slow to import

    guess = Looseness(sums.base.network, sums.total)
    looseness, seen = guess(parts), {frozenset(parts)}
    least, idle = layout.badness, 0
    while (idle := idle + 1) < _PATIENCE * len(solution):
        sums.base.deadline.check()
        parts = sums.shapes.trade(layout.parts, _weak_spot(layout, random), random)
        if frozenset(parts) in seen:
            continue
        rise = guess(parts) - looseness
        if not -_STEEPEST_DROP < rise < random.expovariate(2):
            continue
        seen.add(frozenset(parts))
        allowed = layout.badness * (1 - random.random()) ** -0.25
        most = min(int(allowed), _MOST_COUNTED)
        changed = _count(sums, difficulty, parts, layout.solutions[0], most)
        if changed.solutions and changed.badness <= allowed:
            layout, looseness = changed, looseness + rise
            yield layout
        if layout.badness < least:
            least, idle = layout.badness, 0


def _count(
    sums: Sums, difficulty: Difficulty, parts: list[Shape], near: Filling, most: int
) -> Layout:
    """The layout with all its solutions, or with enough to show that they are over `most`."""
    puzzle, deadline = sums.puzzle(parts), sums.base.deadline
    found = new_query(puzzle, deadline).solutions(most + 1, prefer=held_to(near, near))
    return Layout(
        parts, puzzle, found, difficulty.fit(puzzle, deadline) if len(found) == 1 else None
    )


def _weak_spot(layout: Layout, random: Random) -> Cell:
    """A cell where two solutions differ, or where logic is stuck."""
    if layout.fit:
        return random.choice(layout.fit.stuck or layout.puzzle.grid.cells)
    return random.choice(differences(*random.sample(layout.solutions, 2)))
