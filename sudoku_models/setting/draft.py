"""A puzzle in the making. Givens are added until it has one solution, and taken while it does."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from random import Random

from ..core.cells import Cell
from ..core.deadline import OutOfTime
from ..core.filling import Filling
from ..core.puzzle import Puzzle
from ..solving.query import Query, Undecided
from .grids import differences, held_off, held_to, rivals
from .symmetries import Orbit


@dataclass
class Draft:
    """The rules and clues of a `query`, the `solution` that is meant, and the cells to be given.

    A search takes a `budget` as the query's do. One of 0 leaves the question to propagation.
    """

    query: Query
    solution: Filling
    givens: set[Cell]
    random: Random
    orbits: list[Orbit]
    """The sets of cells whose givens come and go together."""

    @property
    def digits(self) -> Filling:
        return Filling(self.solution.grid, {c: self.solution[c] for c in sorted(self.givens)})

    @property
    def puzzle(self) -> Puzzle:
        return self.query.puzzle.with_givens(self.digits)

    def orbits_meeting(self, cells: Collection[Cell]) -> list[Orbit]:
        """The orbits that have any of `cells`, in a random order."""
        found = [orbit for orbit in self.orbits if any(cell in cells for cell in orbit)]
        self.random.shuffle(found)
        return found

    def leaves_a_layer_open(self) -> bool:
        """Whether another solution has the same digits, so that no givens tell the two apart."""
        return bool(self.query.rival(self.solution, held_to(self.solution, self.solution)))

    def pin_down(self, budget: float | None = None) -> None:
        """Add givens until a search shows one solution, always the digit that most rivals lack."""
        while scores := self._scores(budget):
            best = max(scores.values())
            telling = {cell for cell, score in scores.items() if score == best}
            self.givens.update(self.orbits_meeting(telling)[0])

    def _scores(self, budget: float | None) -> Counter[Cell]:
        """How much a given would say in each cell that is still open."""
        solution, given = self.solution, held_to(self.solution, self.givens)
        try:
            found = rivals(self.query, solution, self.random, given, budget)
        except Undecided:
            left = self.query.narrowed(given) or {}
            return Counter(cell for cell in solution for _ in left[cell][1:])
        return Counter(cell for rival in found for cell in differences(solution, rival))

    def can_spare(self, orbit: Orbit, budget: float | None = None) -> bool:
        """Whether the solution stays the only one without these givens.

        Any new solution differs in one of their cells, so the search starts from that.
        """
        rest = self.givens.difference(orbit)
        for cell in orbit:
            self.query.deadline.check()
            assumptions = {**held_off(self.solution, cell), **held_to(self.solution, rest)}
            if budget == 0:
                if self.query.narrowed(assumptions):
                    raise Undecided([])
            elif self.query.solution(
                assumptions, prefer=held_to(self.solution, self.solution), budget=budget
            ):
                return False
            rest.add(cell)
        return True

    def thin(self, orbits: Iterable[Orbit], budget: float | None = None) -> list[Orbit]:
        """Take away each orbit that can be spared, in order. Returns those left undecided.

        One pass is enough: an orbit that is needed stays needed when others go.
        """
        undecided = []
        for orbit in orbits:
            try:
                if self.can_spare(orbit, budget):
                    self.givens.difference_update(orbit)
            except (Undecided, OutOfTime):
                undecided.append(orbit)
        return undecided
