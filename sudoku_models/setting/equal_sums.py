"""Trying equal-sum layouts on one board, without building a puzzle for each."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import combinations, product
from math import ceil, prod
from random import Random

from ..core.puzzle import Puzzle
from ..logic.bits import members, union
from ..rules import EqualSums
from .search import Search, Undecided
from .shapes import Shapes, any_member
from .sieves import Sieve, region_sieves
from .tilings import pieces, tilings

_NUDGING_NODES = 100
_TILING_NODES = 200
_PLANTING_STEPS_A_CELL = 10


class Sums:
    """Regions of one total under the rules of `base`. A layout is a list of sets of cells."""

    def __init__(self, base: Search, total: int, example: EqualSums, random: Random) -> None:
        self.base, self._total, self._example, self._random = base, total, example, random
        self.shapes = Shapes(grid := base.board.grid)
        self._mean = sum(grid.digits) / len(grid.digits)
        self._largest = ceil(total / self._mean) + 2
        self._ways = _ways_to_make(total, grid.digits, self._largest)
        self._sieves = lru_cache(maxsize=300)(self._sieves_of)
        self._held = lru_cache(maxsize=1000)(self._digits_of)
        self._chains = lru_cache(maxsize=100)(self._chains_of)

    def puzzle(self, parts: list[int]) -> Puzzle:
        stated = None if self._example.total is None else self._total
        changes = {"regions": self.shapes.region_map(parts), "total": stated}
        variant = self.base.puzzle
        return variant.replace(rules=(self._example.model_copy(update=changes), *variant.rules))

    def looseness(self, parts: list[int]) -> int:
        """The ways to make each region's sum on its own. Solutions grow about in step with it."""
        return prod(self._ways[part.bit_count()] for part in parts)

    def sieves(self, parts: list[int]) -> list[Sieve]:
        return [sieve for part in parts for sieve in self._sieves(part)]

    def fits(self, grid: int, parts: list[int]) -> bool:
        held = self._held(grid)
        for part in parts:
            inside = [held[cell] for cell in members(part)]
            repeats = self._example.distinct and len(set(inside)) < len(inside)
            if repeats or sum(inside) != self._total:
                return False
        return True

    def swapped(self, solution: int, parts: list[int]) -> list[int]:
        """The other solutions in which two digits just trade places along one chain of cells."""
        return [
            solution ^ change
            for ones, others, change in self._chains(solution)
            if all((part & ones).bit_count() == (part & others).bit_count() for part in parts)
            and self.base.obeys(solution ^ change)
        ]

    def cuts(self, solution: int, area: int) -> Iterator[list[int]]:
        """Some ways to cut an area of a solution into regions."""
        return self._tilings(self._pieces(solution, area), area)

    def nudged(self, solution: int, parts: list[int], area: int) -> int:
        """A nearby solution of `parts` that differs in `area`, if one turns up quickly."""
        base, random, sieves = self.base, self._random, self.sieves(parts)
        changed = solution & base.board.cell_masks[any_member(area, random)]
        grids = base.walk(
            0, changed, prefer=solution, random=random, budget=_NUDGING_NODES, sieves=sieves
        )
        with suppress(Undecided):
            return next(filter(base.obeys, grids), solution)
        return solution

    def planted(self, solution: int) -> tuple[list[int], int] | None:
        """A layout and a solution of it. Few grids of any size can be cut as they stand.

        So regions are laid one by one, and the grid changes around them until the rest can be.
        """
        everything, random = self.shapes.everything, self._random
        laid: list[int] = []
        for _ in range(_PLANTING_STEPS_A_CELL * everything.bit_count()):
            options = self._pieces(solution, bare := everything ^ union(laid))
            if cut := next(self._tilings(options, bare), None):
                return laid + cut, solution
            if piece := self._next_piece(options, bare, solution):
                laid.append(piece)
            else:
                for _ in range(random.choice((1, 1, 2, 3))):
                    rim = self.shapes.rim(everything ^ union(laid))
                    if touching := [part for part in laid if part & rim]:
                        laid.remove(random.choice(touching))
            solution = self.nudged(solution, laid, everything ^ union(laid))
        return None

    def _next_piece(self, options: list[int], bare: int, solution: int) -> int | None:
        """A piece on the cell that has the fewest, which leaves digits of about the average."""
        held = self._held(solution)
        rest = sum(held[cell] for cell in members(bare)) - self._total
        surplus = bare.bit_count() - rest / self._mean
        fitting = [piece for piece in options if abs(surplus - piece.bit_count()) <= 1.5]
        self._random.shuffle(fitting)
        through = dict.fromkeys(members(bare), 0)
        for piece in options:
            for cell in members(piece):
                through[cell] += 1
        fitting.sort(key=lambda piece: min(through[cell] for cell in members(piece)))
        return next((piece for piece in fitting if self.shapes.connected(bare ^ piece)), None)

    def _tilings(self, options: list[int], area: int) -> Iterator[list[int]]:
        return tilings(options, area, self._random, _TILING_NODES, self.base.deadline)

    def _pieces(self, solution: int, area: int) -> list[int]:
        held, distinct = self._held(solution), self._example.distinct
        return pieces(self.shapes, held, area, self._total, self._largest, distinct)

    def _digits_of(self, grid: int) -> list[int]:
        board = self.base.board
        return [board.grid.digits[candidate % board.stride] for candidate in members(grid)]

    def _sieves_of(self, part: int) -> list[Sieve]:
        cells = list(members(part))
        return region_sieves(self.base.board, cells, self._total, distinct=self._example.distinct)

    def _chains_of(self, grid: int) -> list[tuple[int, int, int]]:
        """Each Kempe chain: its cells of one digit, those of the other, and the bits that flip."""
        board, chains = self.base.board, []
        holding = [0] * board.size
        for candidate in members(grid):
            holding[candidate % board.stride] |= 1 << candidate // board.stride
        for one, other in combinations(range(board.size), 2):
            rest = holding[one] | holding[other]
            while rest:
                chain = fresh = rest & -rest
                while fresh:
                    fresh = union([board.peers[cell] for cell in members(fresh)]) & rest & ~chain
                    chain |= fresh
                rest ^= chain
                both = board.digit_masks[one] | board.digit_masks[other]
                change = board.mask_of(members(chain)) & both
                chains.append((chain & holding[one], chain & holding[other], change))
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
