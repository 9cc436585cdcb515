"""Equal-sum layouts on one grid: planting them, cutting them anew, and nudging their solutions."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain, combinations, product
from math import ceil, prod
from random import Random

from ..core.cells import Cell
from ..core.filling import Filling
from ..core.primitives import AllDifferent, Linear, Primitive
from ..core.puzzle import Puzzle
from ..rules import EqualSums
from ..solving.oracle import Oracle, Undecided
from .grids import held_off, held_to, new_seed
from .shapes import Shape, Shapes, any_cell, joined
from .tilings import pieces, tilings

_NUDGING_BUDGET = 0.5
_DRAWS = 12
_PLANTING_STEPS_A_CELL = 10


class Sums:
    """Regions of one total under the rules of `base`. A layout is a list of shapes."""

    def __init__(self, base: Oracle, total: int, example: EqualSums, random: Random) -> None:
        self.base, self._total, self._example, self._random = base, total, example, random
        self.shapes = Shapes(grid := base.puzzle.grid)
        self._mean = sum(grid.digits) / len(grid.digits)
        self._largest = ceil(total / self._mean) + 2
        self._ways = _ways_to_make(total, grid.digits, self._largest)
        groups = [Shape(cells) for _, cells in grid.groups]
        self._seen_by = {cell: joined(g for g in groups if cell in g) for cell in grid.cells}
        self._primitives = lru_cache(maxsize=1000)(self._primitives_of)
        self._chains = lru_cache(maxsize=100)(self._chains_of)

    def puzzle(self, parts: list[Shape]) -> Puzzle:
        stated = None if self._example.total is None else self._total
        changes = {"regions": self.shapes.region_map(parts), "total": stated}
        variant = self.base.puzzle
        return variant.replace(rules=(self._example.model_copy(update=changes), *variant.rules))

    def _oracle(self, parts: list[Shape]) -> Oracle:
        return self.base.requiring(*chain.from_iterable(map(self._primitives, parts)))

    def looseness(self, parts: list[Shape]) -> int:
        """The ways to make each region's sum on its own. Solutions grow about in step with it."""
        return prod(self._ways[len(part)] for part in parts)

    def fits(self, grid: Filling, part: Shape) -> bool:
        inside = grid.at(part)
        repeats = self._example.distinct and len(set(inside)) < len(inside)
        return sum(inside) == self._total and not repeats

    def swapped(self, solution: Filling, parts: list[Shape]) -> Iterator[Filling]:
        """The other solutions in which two digits just trade places along one chain of cells."""
        for ones, others in self._chains(solution):
            if all(len(part & ones) == len(part & others) for part in parts):
                digits = dict(solution.items())
                digits |= dict.fromkeys(ones, solution[min(others)])
                digits |= dict.fromkeys(others, solution[min(ones)])
                if not self.base.puzzle.broken_by(swapped := Filling(solution.grid, digits)):
                    yield swapped

    def cuts(self, solution: Filling, area: Shape) -> Iterator[list[Shape]]:
        """Some ways to cut an area of a solution into regions."""
        return tilings(self._pieces(solution, area), area, self._random, _DRAWS)

    def nudged(self, solution: Filling, parts: list[Shape], area: Shape) -> Filling:
        """A nearby solution of `parts` that differs in `area`, if one turns up quickly."""
        cell, near = any_cell(area, self._random), held_to(solution, solution)
        changed = held_off(solution, cell)
        oracle, seed = self._oracle(parts), new_seed(self._random)
        with suppress(Undecided):
            found = oracle.solution(changed, prefer=near, seed=seed, budget=_NUDGING_BUDGET)
            return found or solution
        return solution

    def planted(self, solution: Filling) -> tuple[list[Shape], Filling] | None:
        """A layout and a solution of it. Few grids of any size can be cut as they stand.

        So regions are laid one by one, and the grid changes around them until the rest can be.
        """
        everything, random = self.shapes.everything, self._random
        laid: list[Shape] = []
        for _ in range(_PLANTING_STEPS_A_CELL * len(everything)):
            self.base.deadline.check()
            options = self._pieces(solution, bare := everything - joined(laid))
            if cut := next(tilings(options, bare, random, _DRAWS), None):
                return laid + cut, solution
            if piece := self._next_piece(options, bare, solution):
                laid.append(piece)
            else:
                for _ in range(random.choice((1, 1, 2, 3))):
                    rim = self.shapes.rim(everything - joined(laid))
                    if touching := [part for part in laid if part & rim]:
                        laid.remove(random.choice(touching))
            solution = self.nudged(solution, laid, everything - joined(laid))
        return None

    def _next_piece(self, options: list[Shape], bare: Shape, solution: Filling) -> Shape | None:
        """A piece on the cell that has the fewest, which leaves digits of about the average."""
        surplus = len(bare) - (sum(solution.at(bare)) - self._total) / self._mean
        fitting = [piece for piece in options if abs(surplus - len(piece)) <= 1.5]
        self._random.shuffle(fitting)
        through = Counter(chain.from_iterable(options))
        fitting.sort(key=lambda piece: min(through[cell] for cell in piece))
        return next((piece for piece in fitting if self.shapes.connected(bare - piece)), None)

    def _pieces(self, solution: Filling, area: Shape) -> list[Shape]:
        found = pieces(self.shapes, dict(solution.items()), area, self._total, self._largest)
        return [p for p in found if self.fits(solution, p)] if self._example.distinct else found

    def _primitives_of(self, part: Shape) -> list[Primitive]:
        cells = tuple(sorted(part))
        total = Linear.equal(cells, self._total)
        return [total, AllDifferent(cells)] if self._example.distinct else [total]

    def _chains_of(self, grid: Filling) -> list[tuple[Shape, Shape]]:
        """Each Kempe chain, as its cells of one digit and its cells of the other."""
        holding = {digit: set[Cell]() for digit in grid.grid.digits}
        for cell, digit in grid.items():
            holding[digit].add(cell)
        chains = []
        for ones, others in combinations(holding.values(), 2):
            rest = ones | others
            while rest:
                rest.remove(first := min(rest))
                linked = [first]
                for cell in linked:
                    fresh = self._seen_by[cell] & rest
                    linked += fresh
                    rest -= fresh
                chains.append(
                    (Shape(ones).intersection(linked), Shape(others).intersection(linked))
                )
        return chains


def _ways_to_make(total: int, digits: tuple[int, ...], most: int) -> list[int]:
    """For each length up to `most`, how many sequences of digits add up to `total`."""
    ways, by_sum = [0], Counter({0: 1})
    for _ in range(most):
        shorter, by_sum = by_sum, Counter()
        for (made, number), digit in product(shorter.items(), digits):
            by_sum[made + digit] += number
        ways.append(by_sum[total])
    return ways
