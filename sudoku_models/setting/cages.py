"""New killer and KenKen cages: cut from a full grid, then cut again where a rival gets through."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from math import ceil
from random import Random

from ..core.cells import Cell
from ..core.deadline import Deadline, OutOfTime
from ..core.filling import Filling
from ..core.placement import clue_kinds
from ..core.puzzle import Puzzle
from ..core.rule import Rule
from ..rules import Cage, KenKen
from .grids import differences, new_query
from .shapes import Shape, Shapes, any_cell

# The sizes that cages are drawn from. Larger ones make puzzles that logic can hardly start.
_SMALL_SIZES = (2, 2, 2, 2, 3)
_USUAL_SIZES = (2, 2, 2, 3, 3, 3, 4, 4, 5)

_LARGEST = 5
_DRAWS = 30
_ROUNDS = 200


def replaceable_cages(rules: Iterable[Rule]) -> list[Cage | KenKen]:
    """The cages with totals, unless they cross, as the runs of a Kakuro do."""
    every = (rule for rule in rules if isinstance(rule, Cage | KenKen))
    cages = [cage for cage in every if cage.total is not None and not cage.names_layer]
    cells = [cell for cage in cages for cell in cage.cells]
    return cages if len(set(cells)) == len(cells) else []


class Cutter:
    """Cuts one solution into cages like the `examples`."""

    def __init__(
        self,
        base: Puzzle,
        solution: Filling,
        examples: Sequence[Rule],
        random: Random,
        *,
        small: bool,
    ) -> None:
        self._base, self._solution, self._random = base, solution, random
        self._sizes = _SMALL_SIZES if small else _USUAL_SIZES
        self._shapes = Shapes(base.grid)
        self._kenken = any(isinstance(rule, KenKen) for rule in examples)
        self._distinct = all(isinstance(rule, Cage) and rule.distinct for rule in examples)
        self._cages = self._cut(self._shapes.everything)

    @property
    def puzzle(self) -> Puzzle:
        cages = (self._cages[shape] for shape in sorted(self._cages, key=min))
        return self._base.with_rules((*self._base.rules, *cages))

    def keep(self, share: float) -> None:
        """Drop all but that share of the cages."""
        kept = self._random.sample(list(self._cages), ceil(share * len(self._cages)))
        self._cages = {shape: self._cages[shape] for shape in kept}

    def tighten(self, deadline: Deadline) -> bool:
        """Cut cages anew until they leave one solution. False if that was not shown."""
        with suppress(OutOfTime):
            for _ in range(_ROUNDS):
                if not (rival := new_query(self.puzzle, deadline).rival(self._solution)):
                    return True
                if not (differing := differences(self._solution, rival)):
                    break
                self._shut_out(rival, differing)
        return False

    def _shut_out(self, rival: Filling, differing: list[Cell]) -> None:
        """Cut a few cages anew where a rival differs, to shut it out. Singles come last."""
        for draw in range(_DRAWS):
            cell = self._random.choice(differing)
            area = self._shapes.cluster(list(self._cages), cell, 2 + draw // 8, self._random)
            new = self._cut(area)
            is_tidy = draw > _DRAWS // 2 or min(map(len, new)) > 1
            if is_tidy and not all(rule.holds(rival) for rule in new.values()):
                self._cages = {
                    old: rule for old, rule in self._cages.items() if not old & area
                } | new
                return

    def _cut(self, free: Shape) -> dict[Shape, Rule]:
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
        return {shape: self._rule(shape) for shape in cut}

    def _fits(self, cell: Cell, cage: Shape) -> bool:
        repeats = self._distinct and self._solution[cell] in self._solution.at(cage)
        return not repeats and len(cage) < min(_LARGEST, len(self._base.grid.digits) - 1)

    def _rule(self, shape: Shape) -> Rule:
        cells = tuple(sorted(shape))
        if self._kenken:
            [kind] = clue_kinds(["kenken"])
            return self._random.choice(list(kind.true_on(cells, self._solution)))
        return Cage(cells=cells, total=sum(self._solution.worths(cells)), distinct=self._distinct)
