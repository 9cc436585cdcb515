"""Equal-sum layouts on one grid: planting them, changing them, and guessing how loose they are."""

from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from functools import cached_property
from itertools import chain
from math import ceil, tau
from random import Random
from typing import Any

from ..core.cells import Cell
from ..core.filling import Filling
from ..core.primitives import AllDifferent, Linear, Primitive
from ..core.puzzle import Puzzle
from ..rules import EqualSums
from ..solving.query import Query, Undecided
from .grids import held_off, held_to, new_seed, random_solution
from .shapes import Shape, Shapes, any_cell, joined
from .tilings import pieces, tiling

_NUDGING_BUDGET = 0.5
_PLANTING_STEPS_A_CELL = 10
_MOST_RECUT = 6
_MOST_CELLS_TRADED = 81  # past it, a search for a solution from scratch takes too long


class Sums:
    """Regions of one total under the rules of `base`. A layout is a list of shapes."""

    def __init__(self, base: Query, total: int, example: EqualSums, random: Random) -> None:
        self.base, self.total, self._example, self._random = base, total, example, random
        self.shapes = Shapes(grid := base.puzzle.grid)
        self._mean = sum(grid.digits) / len(grid.digits)
        self._is_tight = total < 3 * self._mean

    def puzzle(self, parts: list[Shape]) -> Puzzle:
        stated = None if self._example.total is None else self.total
        changes = {"regions": self.shapes.region_map(parts), "total": stated}
        variant = self.base.puzzle
        return variant.with_rules((self._example.model_copy(update=changes), *variant.rules))

    def plant(self, *, anchored: bool) -> tuple[list[Shape], Filling] | None:
        """A layout and a solution of it. Few grids of any size can be cut as they stand.

        So regions are laid one by one, and the grid changes around them until the rest can be.
        If `anchored`, the first is a small one with a repeated digit, and keeps its digits. With
        none such, small totals allow a second solution by relabelling, as 1↔2 with 4↔5 does for 9.
        """
        everything, random = self.shapes.everything, self._random
        solution = random_solution(self.base, random)
        assert solution, "an earlier stage has filled the grid"
        every = self._pieces(solution, everything) if anchored and self._is_tight else []
        repeating = [each for each in every if len(set(solution.at(each))) == 2 < len(each) == 3]
        anchors = random.sample(repeating, min(len(repeating), 1))
        laid = anchors.copy()
        for _ in range(_PLANTING_STEPS_A_CELL * len(everything)):
            self.base.deadline.check()
            options = self._pieces(solution, bare := everything - joined(laid))
            if cut := tiling(options, bare, random):
                return laid + cut, solution
            if piece := self._next_piece(options, bare, solution):
                laid.append(piece)
            else:
                for _ in range(random.choice((1, 1, 2, 3))):
                    rim = self.shapes.rim(everything - joined(laid))
                    if touching := [part for part in laid[len(anchors) :] if part & rim]:
                        laid.remove(random.choice(touching))
            solution = self._nudge(solution, laid, joined(anchors))
        return None

    def change(
        self, parts: list[Shape], solution: Filling, cell: Cell
    ) -> tuple[list[Shape], Filling]:
        """A layout that may differ around `cell`, and a grid near which to look for its solutions.

        Regions that trade cells get further, but small ones seldom keep a solution that way. They
        are cut anew from a grid instead.
        """
        random = self._random
        if not self._is_tight and len(solution) <= _MOST_CELLS_TRADED:
            return self.shapes.trade(parts, cell, random), solution
        area = self.shapes.cluster(parts, cell, random.randint(2, _MOST_RECUT), random)
        kept = [part for part in parts if area.isdisjoint(part)]
        solution = self._nudge(solution, kept)
        cut = tiling(self._pieces(solution, area), area, random)
        return kept + cut if cut else parts, solution

    def looseness(self, parts: list[Shape]) -> float:
        """A guess, with no search, at the logarithm of the number of solutions, less a constant.

        Over all full grids, the regions' sums are about jointly normal. This is their log density
        at the total.
        """
        import numpy as np

        members = self._membership(parts[1:])  # the others settle the first one's sum
        # The last term keeps the chance of a sum that never varies at 1.
        covariance = members @ self._covariance @ members.T + np.eye(len(members)) / tau
        off = self.total - self._mean * members.sum(axis=1)
        density = -np.linalg.slogdet(covariance)[1] - off @ np.linalg.solve(covariance, off)
        return round(float(density) / 2, 6)  # machines differ in the last bits

    @cached_property
    def _covariance(self) -> Any:
        """Of the cells' digits: they vary freely, but for each house's fixed sum."""
        import numpy as np

        grid = self.shapes.grid
        houses = self._membership([Shape(house.scope) for house in self.base.network.houses])
        free = np.eye(len(grid.cells)) - np.linalg.pinv(houses) @ houses
        return free * np.var(grid.digits) / free.diagonal().mean()

    def _membership(self, parts: list[Shape]) -> Any:
        import numpy as np

        return np.array(
            [[cell in part for cell in self.shapes.grid.cells] for part in parts], float
        )

    def _nudge(self, solution: Filling, parts: list[Shape], held: Collection[Cell] = ()) -> Filling:
        """A solution of `parts` that differs mostly outside them, if one turns up quickly."""
        cell = any_cell(self.shapes.everything - joined(parts), self._random)
        sums: list[Primitive] = [Linear.equal(sorted(part), self.total) for part in parts]
        sums += [AllDifferent(tuple(sorted(part))) for part in parts if self._example.distinct]
        with suppress(Undecided):
            found = self.base.requiring(*sums).solution(
                {**held_off(solution, cell), **held_to(solution, held)},
                prefer=held_to(solution, joined(parts)),
                seed=new_seed(self._random),
                budget=_NUDGING_BUDGET,
            )
            return found or solution
        return solution

    def _next_piece(self, options: list[Shape], bare: Shape, solution: Filling) -> Shape | None:
        """A piece on the cell that has the fewest, which leaves digits of about the average."""
        surplus = len(bare) - (sum(solution.at(bare)) - self.total) / self._mean
        fitting = [piece for piece in options if abs(surplus - len(piece)) <= 1.5]
        self._random.shuffle(fitting)
        through = Counter(chain.from_iterable(options))
        fitting.sort(key=lambda piece: min(through[cell] for cell in piece))
        return next((piece for piece in fitting if self.shapes.connected(bare - piece)), None)

    def _pieces(self, solution: Filling, area: Shape) -> list[Shape]:
        largest = ceil(self.total / self._mean) + 2
        found = pieces(self.shapes, dict(solution.items()), area, self.total, largest)
        if self._example.distinct:
            return [piece for piece in found if len(set(solution.at(piece))) == len(piece)]
        return found
