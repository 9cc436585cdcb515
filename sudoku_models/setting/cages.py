"""New killer and KenKen cages: cut from a full grid, then cut again where a rival gets through."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from math import ceil
from random import Random

from ..core.cells import Cell
from ..core.deadline import Deadline, OutOfTime
from ..core.filling import Filling
from ..core.layers import names_layer
from ..core.puzzle import Puzzle
from ..core.rule import Rule
from ..rules import Cage, KenKen
from ..solving.oracle import Oracle
from .clue_kinds import KINDS, worth_of
from .grids import differences
from .shapes import Shape, Shapes, any_cell

# The sizes that cages are drawn from. Larger ones make puzzles that logic can hardly start.
SMALL_SIZES = (2, 2, 2, 2, 3)
USUAL_SIZES = (2, 2, 2, 3, 3, 3, 4, 4, 5)

_LARGEST = 5
_DRAWS = 30
_ROUNDS = 200


def replaceable_cages(rules: Iterable[Rule]) -> list[Rule]:
    """The cages with totals, unless they cross, as the runs of a Kakuro do."""
    summed = (rule for rule in rules if isinstance(rule, Cage | KenKen) and rule.total is not None)
    cages: list[Rule] = [rule for rule in summed if not names_layer(rule)]
    cells = [cell for cage in cages for cell in cage.named_cells()]
    return cages if len(set(cells)) == len(cells) else []


class Cutter:
    """Cuts one solution into cages like the `examples`."""

    def __init__(
        self,
        base: Puzzle,
        solution: Filling,
        examples: Sequence[Rule],
        sizes: Sequence[int],
        random: Random,
    ) -> None:
        self._base, self._solution, self._sizes, self._random = base, solution, sizes, random
        self._shapes = Shapes(base.grid)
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

    def tightened(self, deadline: Deadline) -> tuple[Puzzle, bool]:
        """Cages over the whole grid, and whether they were shown to leave one solution."""
        rivals: list[Filling] = []
        with suppress(OutOfTime):
            for _ in range(_ROUNDS):
                if not (rival := Oracle(puzzle := self._puzzle(), deadline).rival(self._solution)):
                    return puzzle, True
                if not differences(self._solution, rival):
                    break
                rivals.append(rival)
                self._shut_out(rivals)
        return self._puzzle(), False

    def _shut_out(self, rivals: list[Filling]) -> None:
        """Cut a few cages anew, where the last rival differs, so that no rival fits."""
        differing = differences(self._solution, rivals[-1])
        for draw in range(_DRAWS):
            cell = self._random.choice(differing)
            area = self._shapes.cluster(list(self._cages), cell, 2 + draw // 8, self._random)
            cages = {shape: rule for shape, rule in self._cages.items() if not shape & area}
            cages |= {shape: self._rule(shape) for shape in self._best_cut(area)}
            if draw < _DRAWS // 2 and _singles(cages) > _singles(self._cages):
                continue
            if not any(all(rule.holds(rival) for rule in cages.values()) for rival in rivals):
                self._cages = cages
                return

    def _puzzle(self) -> Puzzle:
        cages = (self._cages[shape] for shape in sorted(self._cages, key=min))
        return self._base.replace(rules=(*self._base.rules, *cages))

    def _best_cut(self, area: Shape) -> list[Shape]:
        return min((self._cut(area) for _ in range(4)), key=_singles)

    def _cut(self, free: Shape) -> list[Shape]:
        shapes, random = self._shapes, self._random
        cut: list[Shape] = []
        while free:
            # The most hemmed-in cell goes first, before it is left on its own.
            cells = random.sample(sorted(free), len(free))
            first = min(cells, key=lambda cell: len(shapes.beside[cell] & free))
            cage = Shape([first])
            for _ in range(random.choice(self._sizes) - 1):
                if fitting := [cell for cell in shapes.rim(cage) & free if self._fits(cell, cage)]:
                    cage |= {any_cell(fitting, random)}
            free -= cage
            if len(cage) == 1:
                hosts = [c for c in cut if c & shapes.beside[first] and self._fits(first, c)]
                if hosts:
                    cut.remove(host := min(hosts, key=len))
                    cage |= host
            cut.append(cage)
        return cut

    def _fits(self, cell: Cell, cage: Shape) -> bool:
        repeats = self._distinct and self._solution[cell] in self._solution.at(cage)
        return not repeats and len(cage) < min(_LARGEST, len(self._base.grid.digits) - 1)

    def _rule(self, shape: Shape) -> Rule:
        cells = tuple(sorted(shape))
        if self._kenken:
            return self._random.choice(list(KINDS["kenken"].true_on(cells, self._solution)))
        return Cage(cells=cells, total=worth_of(cells, self._solution), distinct=self._distinct)


def _singles(cut: Iterable[Shape]) -> int:
    return sum(len(shape) == 1 for shape in cut)
