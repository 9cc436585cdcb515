"""Choosing givens: taking them away while one solution is left, and adding them until one is."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from random import Random

from ..core.cells import Cell
from ..core.deadline import OutOfTime
from ..core.filling import Filling
from ..core.puzzle import Puzzle
from ..engine.tally import Within
from ..solving.oracle import Oracle, Undecided
from .grids import differences, held_off, held_to, new_seed

_RIVALS_AT_ONCE = 30
_BUDGET_FOR_RIVALS = 20

Group = Collection[Cell]
"""Cells whose givens come and go together."""


class Unpinnable(Exception):
    """Two solutions have the same digits and differ in a layer, so no givens tell them apart."""


@dataclass
class Givens:
    """The `cells` whose digits, on top of the oracle's own clues, leave one `solution`."""

    oracle: Oracle
    solution: Filling
    cells: set[Cell]

    @property
    def digits(self) -> Filling:
        return Filling(self.solution.grid, {c: self.solution[c] for c in sorted(self.cells)})

    @property
    def puzzle(self) -> Puzzle:
        return self.oracle.puzzle.with_givens(self.digits)

    def can_spare(self, group: Group, budget: float | None = None) -> bool:
        """Whether the solution stays the only one without these givens.

        Any new solution differs in one of their cells, so the search starts from that. A `budget`
        of 0 leaves it to propagation.
        """
        near, rest = self._near, self.cells.difference(group)
        for cell in group:
            self.oracle.deadline.check()
            within = {**held_off(self.solution, cell)}
            within.update((each, near[each]) for each in rest)
            if budget == 0:
                if self.oracle.narrowed(within):
                    raise Undecided([])
            elif self.oracle.solution(within, prefer=near, budget=budget):
                return False
            rest.add(cell)
        return True

    @cached_property
    def _near(self) -> Within:
        return held_to(self.solution, self.solution)

    def thin(self, groups: Iterable[Group], budget: float | None = None) -> list[Group]:
        """Take away each group that can be spared, in order. Returns those left undecided.

        One pass is enough: a group that is needed stays needed when others go.
        """
        undecided = []
        for group in groups:
            try:
                if self.can_spare(group, budget):
                    self.cells.difference_update(group)
            except (Undecided, OutOfTime):
                undecided.append(group)
        return undecided

    def one_by_one(self) -> list[Group]:
        return [(cell,) for cell in sorted(self.cells)]


def pin_down(
    oracle: Oracle, solution: Filling, random: Random, budget: float | None = None
) -> Givens:
    """Add givens until `solution` is the only one, always the digit that most rivals lack.

    With a `budget`, it goes on until that is enough to prove it.
    """
    givens = Givens(oracle, solution, set())
    while options := _telling_cells(givens, random, budget):
        givens.cells.add(random.choice(options))
    return givens


def _telling_cells(givens: Givens, random: Random, budget: float | None) -> list[Cell]:
    """The cells where a given would say most. There are none once it has one solution."""
    oracle, solution = givens.oracle, givens.solution
    within = held_to(solution, givens.cells)
    try:
        found = rivals(oracle, solution, random, within, budget)
    except Undecided:
        left = oracle.narrowed(within) or {}
        scores = {cell: len(left[cell]) - 1 for cell in solution}
    else:
        if not found:
            return []
        scores = Counter(cell for rival in found for cell in differences(solution, rival))
    if not (best := max(scores.values(), default=0)):
        raise Unpinnable
    return [cell for cell, score in scores.items() if score == best]


def rivals(
    oracle: Oracle, solution: Filling, random: Random, within: Within, budget: float | None
) -> list[Filling]:
    """Some other solutions, or none if there are none. With a `budget` it may be `Undecided`."""
    seed = new_seed(random)
    try:
        grids = oracle.solutions(_RIVALS_AT_ONCE, within, seed=seed, budget=_BUDGET_FOR_RIVALS)
    except Undecided as undecided:
        grids = undecided.found
        if all(grid == solution for grid in grids):
            rival = oracle.rival(solution, within, budget=budget)
            return [rival] if rival else []
    return [grid for grid in grids if grid != solution]
