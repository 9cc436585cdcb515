"""New Clueless layouts: connected regions of one sum that leave a single solution.

Few random layouts are unique, so one layout is improved instead. A few neighbouring regions are
cut anew around one of its solutions, in a way that shuts out others, and the change stays unless
it lets more in. Every layout on the way has a solution, since it was cut from one.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from math import ceil
from random import Random

from ..core.deadline import OutOfTime
from ..core.puzzle import Puzzle
from ..logic.bits import members, union
from ..rules import EqualSums
from .search import Search, Undecided
from .shapes import Shapes, any_member
from .sieves import Sieve, region_sieves
from .tilings import pieces, tilings

_MOST_COUNTED = 60
_COUNTING_NODES = 3000
_NUDGING_NODES = 150
_TILING_NODES = 200
_PATIENCE = 400
_NUDGE = 0.5
_POWER = 4.0
_AREA = 6


@dataclass(frozen=True)
class Layout:
    """Regions as sets of cells, and the solutions of them that are known."""

    parts: list[int]
    solutions: list[int]
    unique: bool = False


class Designer:
    """Looks for regions that, under the rules of `base`, have one solution."""

    def __init__(self, base: Search, total: int, example: EqualSums, random: Random) -> None:
        self._base, self._total, self._example, self._random = base, total, example, random
        self._shapes = Shapes(grid := base.board.grid)
        self._mean = sum(grid.digits) / len(grid.digits)
        self._largest = ceil(total / self._mean) + 2
        self._sieves = lru_cache(maxsize=400)(self._sieves_of)
        self.best: Layout | None = None
        """The layout with the fewest solutions so far."""

    def puzzle(self, layout: Layout) -> Puzzle:
        stated = None if self._example.total is None else self._total
        changes = {"regions": self._shapes.region_map(layout.parts), "total": stated}
        variant = self._base.puzzle
        return variant.replace(rules=(self._example.model_copy(update=changes), *variant.rules))

    def run(self, starts: int, report: Callable[[str], None]) -> None:
        """Search until `best` is unique, the fresh starts are used up, or the time is."""
        with suppress(OutOfTime):
            for _ in range(starts):
                if not (solution := self._base.fill(self._random)):
                    return
                if layout := self._planted(solution):
                    self._improve(layout, report)
                if self.best and self.best.unique:
                    return

    def _improve(self, layout: Layout, report: Callable[[str], None]) -> None:
        self.best = self.best or layout
        layout = self._counted(layout.parts, layout.solutions, _MOST_COUNTED)
        fewest, idle = _MOST_COUNTED + 1, 0
        while idle < _PATIENCE:
            if (count := len(layout.solutions)) < fewest:
                fewest, idle = count, 0
                if count < len(self.best.solutions) or layout.unique or self._uncounted():
                    self.best = layout
                    report(f"the best layout has {count} solutions or more")
            if layout.unique:
                return
            idle += 1
            if recut := self._recut(layout):
                # A worse layout is sometimes let through, to get out of a dead end.
                allowed = min(
                    int(count / (1 - self._random.random()) ** (1 / _POWER)), _MOST_COUNTED
                )
                tried = self._counted(recut.parts, recut.solutions, allowed + 1)
                if len(tried.solutions) <= allowed or count >= _MOST_COUNTED:
                    layout = tried

    def _uncounted(self) -> bool:
        return self.best is not None and len(self.best.solutions) == 1 and not self.best.unique

    def _counted(self, parts: list[int], known: list[int], limit: int) -> Layout:
        """The layout with up to `limit` of its solutions. It has just one only if it is unique."""
        found, first = dict.fromkeys(known), known[0]
        try:
            for grid in self._base.walk(
                prefer=first, budget=_COUNTING_NODES, sieves=self._all(parts)
            ):
                if len(found) >= limit:
                    break
                if grid not in found and self._base.obeys(grid):
                    found[grid] = None
        except Undecided:
            if len(found) == 1:
                whole = Search(self.puzzle(Layout(parts, known)), self._base.deadline)
                if rival := whole.ask_solver(0, 0, whole.board.everything ^ first):
                    found[rival] = None
        return Layout(parts, list(found), unique=len(found) == 1)

    def _recut(self, layout: Layout) -> Layout | None:
        """The layout with a few regions cut anew, where two of its solutions differ."""
        random, board = self._random, self._base.board
        solution, rival = random.sample(layout.solutions, 2)
        cell = any_member(solution & ~rival, random) // board.stride
        area = self._shapes.cluster(layout.parts, cell, random.randint(2, _AREA), random)
        kept = [part for part in layout.parts if not part & area]
        if random.random() < _NUDGE:
            solution = self._nudged(solution, kept, area)
        options = self._pieces(solution, area)
        cuts = islice(tilings(options, area, random, _TILING_NODES, self._base.deadline), 12)
        others = [grid for grid in layout.solutions if grid != solution]
        held = [(grid, self._held(grid)) for grid in others]
        choices = [
            Layout(
                kept + cut, [solution, *(grid for grid, digits in held if self._fits(digits, cut))]
            )
            for cut in cuts
            if not set(cut) <= set(layout.parts)
        ]
        return min(choices, key=lambda choice: len(choice.solutions), default=None)

    def _planted(self, solution: int) -> Layout | None:
        """Lay regions one by one, changing the grid around them, until the rest can be cut."""
        shapes, random = self._shapes, self._random
        laid: list[int] = []
        for _ in range(10 * len(shapes.beside)):
            bare = shapes.everything ^ union(laid)
            options = self._pieces(solution, bare)
            for cut in tilings(options, bare, random, _TILING_NODES, self._base.deadline):
                return Layout(laid + cut, [solution])
            if piece := self._next_piece(options, bare, solution):
                laid.append(piece)
            else:
                for _ in range(random.choice((1, 1, 2, 3))):
                    rim = shapes.rim(shapes.everything ^ union(laid))
                    if touching := [part for part in laid if part & rim]:
                        laid.remove(random.choice(touching))
            solution = self._nudged(solution, laid, shapes.everything ^ union(laid))
        return None

    def _next_piece(self, options: list[int], bare: int, solution: int) -> int | None:
        """A piece on the cell that has the fewest, which leaves an average share of digits bare."""
        held = self._held(solution)
        rest = sum(held[cell] for cell in members(bare)) - self._total
        surplus = bare.bit_count() - rest / self._mean
        fitting = [piece for piece in options if abs(surplus - piece.bit_count()) <= 1.5]
        self._random.shuffle(fitting)
        through = {cell: sum(piece >> cell & 1 for piece in options) for cell in members(bare)}
        fitting.sort(key=lambda piece: min(through[cell] for cell in members(piece)))
        return next((piece for piece in fitting if self._shapes.connected(bare ^ piece)), None)

    def _nudged(self, solution: int, parts: list[int], area: int) -> int:
        """A nearby solution of `parts` that differs in `area`, if one turns up quickly."""
        base = self._base
        changed = solution & base.board.cell_masks[any_member(area, self._random)]
        grids = base.walk(
            0,
            changed,
            prefer=solution,
            random=self._random,
            budget=_NUDGING_NODES,
            sieves=self._all(parts),
        )
        with suppress(Undecided):
            return next(filter(base.obeys, grids), solution)
        return solution

    def _pieces(self, solution: int, area: int) -> list[int]:
        held, distinct = self._held(solution), self._example.distinct
        return pieces(self._shapes, held, area, self._total, self._largest, distinct)

    def _held(self, solution: int) -> list[int]:
        board = self._base.board
        return [board.grid.digits[candidate % board.stride] for candidate in members(solution)]

    def _fits(self, held: list[int], parts: list[int]) -> bool:
        for part in parts:
            inside = [held[cell] for cell in members(part)]
            repeats = self._example.distinct and len(set(inside)) < len(inside)
            if repeats or sum(inside) != self._total:
                return False
        return True

    def _all(self, parts: list[int]) -> list[Sieve]:
        return [sieve for part in parts for sieve in self._sieves(part)]

    def _sieves_of(self, part: int) -> list[Sieve]:
        cells = list(members(part))
        return region_sieves(self._base.board, cells, self._total, distinct=self._example.distinct)
