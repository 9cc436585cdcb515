"""New Clueless layouts: connected regions of one sum that leave a single solution.

Few random layouts are unique, so one layout is improved instead. A few neighbouring regions are
cut anew around one of its solutions, in a way that shuts out others, and the change stays unless
it lets more in. Every layout on the way has a solution, since it was cut from one.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import islice
from math import sqrt
from random import Random

from .equal_sums import Sums
from .search import Search, Undecided
from .shapes import any_member

_MOST_COUNTED = 60
_COUNTING_NODES = 30_000
_CUTS_COMPARED = 12
_MOST_RECUT = 10
_NUDGED_SHARE = 0.9
_DOUBT = 1.1  # the guess is rough, so a slightly worse one is still worth a count
_PATIENCE = 12  # recuts a cell without progress, before a fresh start


@dataclass(frozen=True)
class Layout:
    """Regions as sets of cells, and the solutions of them that are known."""

    parts: list[int]
    solutions: list[int]
    swaps: int
    """How many of them differ from the first by a swap of two digits."""
    counted: bool = False
    """Whether `solutions` is proved to be all of them."""

    @property
    def unique(self) -> bool:
        return self.counted and len(self.solutions) == 1

    @property
    def badness(self) -> int:
        """The number of solutions. Where they are many, each swap about doubles it."""
        return len(self.solutions) if self.counted else _MOST_COUNTED * 2**self.swaps


class Designer:
    """Looks for a layout that has one solution."""

    def __init__(self, sums: Sums, random: Random, report: Callable[[str], None]) -> None:
        self.sums, self._base, self._random, self._report = sums, sums.base, random, report
        self.best: Layout | None = None
        """The layout with the fewest solutions so far."""

    def run(self, starts: int) -> None:
        """Search until `best` is unique or the fresh starts are used up. Raises `OutOfTime`."""
        for _ in range(starts):
            if layout := self.plant():
                self._improve(layout)
            if self.best and self.best.unique:
                return

    def plant(self) -> Layout | None:
        """Try once for a fresh layout, however many solutions it has."""
        grid = self._base.fill(self._random)
        if grid and (planted := self.sums.planted(grid)):
            self._consider(layout := self._layout(*planted, []))
            return layout
        self._report("looking for a layout to start from")
        return None

    def _improve(self, layout: Layout) -> None:
        layout = self._counted(layout, _MOST_COUNTED)
        least, idle = layout.badness, 0
        while idle < _PATIENCE * len(self._base.board.grid.cells):
            self._consider(layout)
            if layout.unique:
                return
            # A worse layout is sometimes let through: one twice as bad, one time in 16.
            slack = 1 / sqrt(sqrt(1 - self._random.random()))
            recut = self._recut(layout)
            if recut and self._guess(recut) / self._guess(layout) <= slack * _DOUBT:
                allowed = int(layout.badness * slack)
                recut = self._counted(recut, min(allowed, _MOST_COUNTED))
                layout = recut if recut.badness <= allowed else layout
            idle = 0 if layout.badness < least else idle + 1
            least = min(least, layout.badness)
        self._consider(layout)

    def _guess(self, layout: Layout) -> int:
        """A guess, up to a constant factor, at the number of solutions. It needs no search."""
        return self.sums.looseness(layout.parts) << layout.swaps

    def _consider(self, layout: Layout) -> None:
        if self.best is None or layout.badness < self.best.badness:
            self.best = layout
        number = len(self.best.solutions) if self.best.counted else "many"
        self._report(f"the best layout so far has {number} solutions")

    def _layout(self, parts: list[int], solution: int, others: list[int]) -> Layout:
        swapped = self.sums.swapped(solution, parts)
        return Layout(parts, list(dict.fromkeys([solution, *swapped, *others])), len(swapped))

    def _counted(self, layout: Layout, most: int) -> Layout:
        """The layout with all its solutions, or with enough to show that they are over `most`."""
        if layout.swaps > 1 or len(layout.solutions) > most:
            return layout
        base, found = self._base, dict.fromkeys(layout.solutions)
        sieves, first = self.sums.sieves(layout.parts), layout.solutions[0]
        try:
            for grid in base.walk(prefer=first, budget=_COUNTING_NODES, sieves=sieves):
                if grid not in found and base.obeys(grid):
                    found[grid] = None
                if len(found) > most:
                    return replace(layout, solutions=list(found))
        except Undecided:
            whole = Search(self.sums.puzzle(layout.parts), base.deadline)
            found |= dict.fromkeys(whole.solutions(most + 1))
        return replace(layout, solutions=list(found), counted=len(found) <= most)

    def _recut(self, layout: Layout) -> Layout | None:
        """The layout with a few regions cut anew, where two of its solutions differ."""
        random, sums = self._random, self.sums
        if layout.swaps > 1:
            solution, rival = layout.solutions[0], layout.solutions[random.randint(1, layout.swaps)]
        else:
            solution, rival = random.sample(layout.solutions, 2)
        cell = any_member(solution & ~rival, random) // self._base.board.stride
        area = sums.shapes.cluster(layout.parts, cell, random.randint(2, _MOST_RECUT), random)
        kept = [part for part in layout.parts if not part & area]
        if random.random() < _NUDGED_SHARE:
            solution = sums.nudged(solution, kept, area)
        choices = [
            self._layout(kept + cut, solution, [g for g in layout.solutions if sums.fits(g, cut)])
            for cut in islice(sums.cuts(solution, area), _CUTS_COMPARED)
            if not set(cut) <= set(layout.parts)
        ]
        return min(choices, key=lambda each: self._guess(each) * len(each.solutions), default=None)
