"""New Clueless layouts: connected regions of one sum that leave a single solution.

Few random layouts are unique, so one layout is improved instead. A few neighbouring regions are
cut anew around one of its solutions, in a way that shuts out others, and the change stays unless
it lets more in. Every layout on the way has a solution, since it was cut from one.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import sqrt
from random import Random

from ..core.cells import Cell
from ..core.filling import Filling
from ..core.puzzle import Puzzle
from ..solving.oracle import Oracle
from .difficulty import Difficulty, Fit
from .equal_sums import Sums
from .grids import differences, held_to, random_solution
from .shapes import Shape

_MOST_COUNTED = 60
_MOST_RECUT = 10
_NUDGED_SHARE = 0.9
_DOUBT = 1.1  # the guess is rough, so a slightly worse one is still worth a count
_PATIENCE = 12  # recuts a cell without progress, before a fresh start


@dataclass(frozen=True)
class Layout:
    """Regions, and the solutions of them that are known."""

    parts: list[Shape]
    solutions: list[Filling]
    swaps: int
    """How many of them differ from the first by a swap of two digits."""
    counted: bool = False
    """Whether `solutions` is proved to be all of them."""
    fit: Fit | None = None
    """With one solution: how it misses the difficulty that is wanted."""

    @property
    def unique(self) -> bool:
        return self.fit is not None

    @property
    def finished(self) -> bool:
        return self.fit is not None and not self.fit.miss

    @property
    def badness(self) -> float:
        """The number of solutions. Where they are many, each swap about doubles it."""
        if self.fit is not None:
            return 1 + self.fit.miss
        return len(self.solutions) if self.counted else _MOST_COUNTED * 2.0**self.swaps


class Designer:
    """Looks for a layout that has one solution, and the difficulty that is wanted."""

    def __init__(
        self, sums: Sums, difficulty: Difficulty, random: Random, report: Callable[[str], None]
    ) -> None:
        self.sums, self._difficulty, self._random, self._report = sums, difficulty, random, report
        self.best: Layout | None = None
        """The layout with the fewest solutions so far."""
        self._fits: dict[frozenset[Shape], Fit] = {}

    def run(self, starts: int, *, improve: bool) -> None:
        """Search until `best` is finished or the fresh starts are used up. Raises `OutOfTime`.

        Unless it is to `improve` them, the first layout will do.
        """
        for _ in range(starts):
            if (layout := self.plant()) and improve:
                self._improve(layout)
            if self.best and (self.best.finished or not improve):
                return

    def plant(self) -> Layout | None:
        """Try once for a fresh layout, however many solutions it has."""
        grid = random_solution(self.sums.base, self._random)
        if grid and (planted := self.sums.planted(grid)):
            self._consider(layout := self._layout(*planted, []))
            return layout
        self._report("looking for a layout to start from")
        return None

    def _improve(self, layout: Layout) -> None:
        layout = self._counted(layout, _MOST_COUNTED)
        least, idle = layout.badness, 0
        while idle < _PATIENCE * len(self.sums.shapes.everything):
            self._consider(layout)
            if layout.finished:
                return
            self.sums.base.deadline.check()
            # A worse layout is sometimes let through: one twice as bad, one time in 16.
            slack = 1 / sqrt(sqrt(1 - self._random.random()))
            if recut := self._recut(layout, self._guess(layout) * slack * _DOUBT):
                allowed = layout.badness * slack
                recut = self._counted(recut, min(int(allowed), _MOST_COUNTED))
                layout = recut if recut.badness <= allowed else layout
            idle = 0 if layout.badness < least else idle + 1
            least = min(least, layout.badness)
        self._consider(layout)

    def _guess(self, layout: Layout) -> float:
        """A guess, up to a constant factor, at the number of solutions. It needs no search."""
        return self.sums.looseness(layout.parts) * 2.0**layout.swaps

    def _consider(self, layout: Layout) -> None:
        if self.best is None or layout.badness < self.best.badness:
            self.best = layout
        if self.best.finished:
            return
        if self.best.unique:
            self._report("the best layout so far has one solution, but not the difficulty wanted")
        else:
            number = len(self.best.solutions) if self.best.counted else "many"
            self._report(f"the best layout so far has {number} solutions")

    def _layout(self, parts: list[Shape], solution: Filling, others: list[Filling]) -> Layout:
        swapped = list(self.sums.swapped(solution, parts))
        return Layout(parts, list(dict.fromkeys([solution, *swapped, *others])), len(swapped))

    def _counted(self, layout: Layout, most: int) -> Layout:
        """The layout with all its solutions, or with enough to show that they are over `most`."""
        if layout.swaps > 1 or len(layout.solutions) > most:
            return layout
        near = held_to(first := layout.solutions[0], first)
        # A puzzle of its own gets implied sums, which repay the time that it takes to set up.
        oracle = Oracle(self.sums.puzzle(layout.parts), self.sums.base.deadline)
        grids = oracle.solutions(most + 1, prefer=near)
        found = list(dict.fromkeys([*layout.solutions, *grids]))
        layout = replace(layout, solutions=found, counted=len(grids) <= most)
        if len(found) > 1:
            return layout
        return replace(layout, fit=self._fit(layout.parts, oracle.puzzle))

    def _fit(self, parts: list[Shape], puzzle: Puzzle) -> Fit:
        """Grading is slow, and the search often comes back to a layout."""
        if (key := frozenset(parts)) not in self._fits:
            self._fits[key] = self._difficulty.fit(puzzle, self.sums.base.deadline)
        return self._fits[key]

    def _recut(self, layout: Layout, worst_guess: float) -> Layout | None:
        """The layout with a few regions cut anew around a weak spot, if that looks no worse."""
        random, sums = self._random, self.sums
        solution, cell = self._weak_spot(layout)
        most = min(max(2 * len(layout.parts) // 3, 2), _MOST_RECUT)
        area = sums.shapes.cluster(layout.parts, cell, random.randint(2, most), random)
        kept = [part for part in layout.parts if area.isdisjoint(part)]
        if random.random() < _NUDGED_SHARE:
            solution = sums.nudged(solution, kept, area)
        choices = []
        for cut in sums.cuts(solution, area):
            new = [part for part in cut if part not in layout.parts]
            if new and sums.looseness(kept + cut) <= worst_guess:
                known = [g for g in layout.solutions if all(sums.fits(g, part) for part in new)]
                choices.append(self._layout(kept + cut, solution, known))
        hopeful = (each for each in choices if self._guess(each) <= worst_guess)
        return min(hopeful, key=lambda each: self._guess(each) * len(each.solutions), default=None)

    def _weak_spot(self, layout: Layout) -> tuple[Filling, Cell]:
        """A solution, and a cell where another differs from it or where logic is stuck."""
        random, solution = self._random, layout.solutions[0]
        if layout.fit is not None:
            return solution, random.choice(layout.fit.stuck or tuple(solution))
        if layout.swaps > 1:
            rival = layout.solutions[random.randint(1, layout.swaps)]
        else:
            solution, rival = random.sample(layout.solutions, 2)
        return solution, random.choice(differences(solution, rival))
