"""Equal-sum layouts on one grid: cutting them from a full grid."""

from contextlib import suppress
from functools import lru_cache
from itertools import chain
from math import ceil
from random import Random

from ..core.filling import Filling
from ..core.primitives import AllDifferent, Linear, Primitive
from ..core.puzzle import Puzzle
from ..rules import EqualSums
from ..solving.query import Query, Undecided
from .grids import full_grid, held_off, held_to, new_seed
from .shapes import Shape, Shapes, any_cell, joined
from .tilings import pieces, tiling

_BUDGET_A_SQUARED_CELL = 0.0004
_PLANTING_STEPS_A_CELL = 8
_DRAWS_FOR_AN_ANCHOR = 10


class Sums:
    """Regions of one total under the rules of `base`. A layout is a list of shapes."""

    def __init__(self, base: Query, total: int, example: EqualSums, random: Random) -> None:
        self.base, self.total, self._example, self._random = base, total, example, random
        self.shapes = Shapes(grid := base.puzzle.grid)
        self._mean = sum(grid.digits) / len(grid.digits)
        self._primitives = lru_cache(maxsize=1000)(self._lower)
        self.is_tight = total < 3 * self._mean
        """Whether the regions are so small that hardly any change to them keeps a solution."""

    def puzzle(self, parts: list[Shape]) -> Puzzle:
        stated = None if self._example.total is None else self.total
        changes = {"regions": self.shapes.region_map(parts), "total": stated}
        variant = self.base.puzzle
        return variant.with_rules((self._example.model_copy(update=changes), *variant.rules))

    def plant(self, *, anchored: bool) -> tuple[list[Shape], Filling] | None:
        """A layout and a solution of it. Few grids of any size can be cut as they stand.

        So regions are laid one by one, and the grid changes around them until the rest can be.
        If `anchored`, a tight total starts from an anchor, which keeps its digits.
        """
        everything, random, anchors = self.shapes.everything, self._random, list[Shape]()
        wants_anchor = anchored and self.is_tight and not self._example.distinct
        for _ in range(_DRAWS_FOR_AN_ANCHOR):
            solution = full_grid(self.base, random)
            if not wants_anchor or (anchors := self._anchors(solution)):
                break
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

    def _anchors(self, solution: Filling) -> list[Shape]:
        """One piece of three cells with a repeated digit, if there is any.

        Without such a region, a tight total allows a second solution by relabelling, as 1↔2 with
        4↔5 does for 9. It seldom comes by chance.
        """
        every = self._pieces(solution, self.shapes.everything)
        return [each for each in every if len(each) == 3 and len(set(solution.at(each))) == 2][:1]

    def _nudge(self, solution: Filling, parts: list[Shape], held: Shape) -> Filling:
        """A solution of `parts` that differs outside them, if one turns up quickly."""
        cell = any_cell(self.shapes.everything - joined(parts), self._random)
        with suppress(Undecided):
            found = self.base.requiring(
                *chain.from_iterable(map(self._primitives, parts))
            ).solution(
                {**held_off(solution, cell), **held_to(solution, held)},
                prefer=held_to(solution, joined(parts) if self.is_tight else solution),
                seed=new_seed(self._random),
                budget=_BUDGET_A_SQUARED_CELL * len(solution) ** 2,
            )
            return found or solution
        return solution

    def _lower(self, part: Shape) -> list[Primitive]:
        cells = tuple(sorted(part))
        total = Linear.equal(cells, self.total)
        return [total, AllDifferent(cells)] if self._example.distinct else [total]

    def _next_piece(self, options: list[Shape], bare: Shape, solution: Filling) -> Shape | None:
        """A piece that leaves the bare area compact, with digits of about the average."""
        surplus = len(bare) - (sum(solution.at(bare)) - self.total) / self._mean
        fitting = [piece for piece in options if abs(surplus - len(piece)) <= 1.5]
        self._random.shuffle(fitting)
        beside = self.shapes.beside
        fitting.sort(key=lambda piece: sum(len((beside[cell] & bare) - piece) for cell in piece))
        return next((piece for piece in fitting if self.shapes.connected(bare - piece)), None)

    def _pieces(self, solution: Filling, area: Shape) -> list[Shape]:
        largest = ceil(self.total / self._mean) + 2
        found = pieces(self.shapes, dict(solution.items()), area, self.total, largest)
        if self._example.distinct:
            return [piece for piece in found if len(set(solution.at(piece))) == len(piece)]
        return found
