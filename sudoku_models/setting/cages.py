"""New killer and KenKen cages: cut from a full grid, then cut again where a rival gets through."""

from collections.abc import Sequence
from contextlib import suppress
from math import ceil, prod
from random import Random

from ..core.deadline import OutOfTime
from ..core.filling import Filling
from ..core.puzzle import Puzzle
from ..core.rule import Rule, as_rule
from ..logic.bits import members
from ..rules import Cage, KenKen
from .search import Search
from .shapes import Shapes, any_member

# The sizes that cages are drawn from. Larger ones make puzzles that logic can hardly start.
SMALL_SIZES = (2, 2, 2, 2, 3)
USUAL_SIZES = (2, 2, 2, 3, 3, 3, 4, 4, 5)

_LARGEST = 5
_DRAWS = 30
_ROUNDS = 200


def is_cage(rule: Rule) -> bool:
    return isinstance(rule, Cage | KenKen) and rule.total is not None


class Cutter:
    """Cuts one solution into cages like the `examples`."""

    def __init__(
        self,
        base: Search,
        solution: int,
        examples: Sequence[Rule],
        sizes: Sequence[int],
        random: Random,
    ) -> None:
        self._base, self._solution, self._sizes, self._random = base, solution, sizes, random
        self._shapes = Shapes(base.board.grid)
        self._digits = base.filling(solution)
        self._held = self._digits.at(base.board.grid.cells)
        self._kenken = any(isinstance(rule, KenKen) for rule in examples)
        self._distinct = all(isinstance(rule, Cage) and rule.distinct for rule in examples)
        self._cages = {
            shape: self._rule(shape) for shape in self._best_cut(self._shapes.everything)
        }

    def covering(self, share: float) -> Puzzle:
        """The puzzle with only that share of the cages."""
        kept = self._random.sample(list(self._cages), ceil(share * len(self._cages)))
        self._cages = {shape: self._cages[shape] for shape in kept}
        return self._puzzle()

    def tightened(self) -> tuple[Puzzle, bool]:
        """Cages over the whole grid, and whether they were shown to leave one solution."""
        rivals: list[Filling] = []
        with suppress(OutOfTime):
            for _ in range(_ROUNDS):
                search = Search(self._puzzle(), self._base.deadline)
                if not (rival := search.rival(self._solution)):
                    return search.puzzle, True
                rivals.append(search.filling(rival))
                self._shut_out(rivals)
        return self._puzzle(), False

    def _shut_out(self, rivals: list[Filling]) -> None:
        """Cut a few cages anew, where the last rival differs, so that no rival fits."""
        differing = self._shapes.of(c for c, n in self._digits.items() if rivals[-1][c] != n)
        for draw in range(_DRAWS):
            cell = any_member(differing, self._random)
            area = self._shapes.cluster(list(self._cages), cell, 2 + draw // 8, self._random)
            cages = {shape: rule for shape, rule in self._cages.items() if not shape & area}
            cages |= {shape: self._rule(shape) for shape in self._best_cut(area)}
            if draw < _DRAWS // 2 and _singles(list(cages)) > _singles(list(self._cages)):
                continue
            if not any(all(rule.holds(rival) for rule in cages.values()) for rival in rivals):
                self._cages = cages
                return

    def _puzzle(self) -> Puzzle:
        ordered = sorted(self._cages, key=lambda shape: shape & -shape)
        variant = self._base.puzzle
        return variant.replace(rules=(*variant.rules, *(self._cages[shape] for shape in ordered)))

    def _best_cut(self, area: int) -> list[int]:
        return min((self._cut(area) for _ in range(4)), key=_singles)

    def _cut(self, free: int) -> list[int]:
        shapes, random = self._shapes, self._random
        cut: list[int] = []
        while free:
            # The most hemmed-in cell goes first, before it is left on its own.
            cells = list(members(free))
            random.shuffle(cells)
            first = min(cells, key=lambda cell: (shapes.beside[cell] & free).bit_count())
            cage = 1 << first
            for _ in range(random.choice(self._sizes) - 1):
                if fitting := [n for n in members(shapes.rim(cage) & free) if self._fits(n, cage)]:
                    cage |= 1 << random.choice(fitting)
            free ^= cage
            if cage == 1 << first:
                hosts = [c for c in cut if c & shapes.beside[first] and self._fits(first, c)]
                if hosts:
                    cut.remove(host := min(hosts, key=int.bit_count))
                    cage |= host
            cut.append(cage)
        return cut

    def _fits(self, cell: int, cage: int) -> bool:
        repeats = self._distinct and any(self._held[n] == self._held[cell] for n in members(cage))
        return not repeats and cage.bit_count() < min(_LARGEST, self._base.board.size - 1)

    def _rule(self, shape: int) -> Rule:
        cells = self._shapes.cells(shape)
        inside = sorted(self._digits.at(cells))
        if not self._kenken:
            keys = {"cells": cells, "total": sum(inside), "distinct": self._distinct}
            return as_rule({"type": "cage", **keys})
        totals = {"+": sum(inside)}
        if len(inside) > 1:
            totals["*"] = prod(inside)
        if len(inside) == 2:
            totals["-"] = inside[1] - inside[0]
            if inside[0] and inside[1] % inside[0] == 0:
                totals["/"] = inside[1] // inside[0]
        operation = self._random.choice(list(totals))
        keys = {"cells": cells, "total": totals[operation], "operation": operation}
        return as_rule({"type": "kenken", **keys})


def _singles(cut: list[int]) -> int:
    return sum(shape.bit_count() == 1 for shape in cut)
