"""Making one puzzle: a layout, a solution, givens, the level, and the proof."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any

from ..core.deadline import Deadline, OutOfTime
from ..core.errors import InputError, SolverError
from ..core.puzzle import Puzzle
from ..core.wording import counted
from ..formats import dump
from ..logic.bits import members
from ..solving.grade import LEVELS, Grade, grade
from ..solving.result import Result, Status
from ..solving.solve import solve
from .givens import Givens, one_by_one, pin_down
from .layouts import draw
from .recipe import Recipe
from .search import Search

_ATTEMPTS = 2_000
_CAGE_ATTEMPTS_WITHOUT_GIVENS = 20
# On larger grids a given stays unless a short search can spare it, or `minimal` insists.
_MOST_CELLS_PROVED = 81
_MOST_CELLS_SEARCHED = 399
_NODES_ON_HUGE_GRIDS = 8
_SECONDS_AFTER_INTERRUPT = 10
_SECONDS_FOR_SINGLES = 0.5
# The shares of the time limit by which each stage ends, so that the last has time to finish.
_SHARES = (0.75, 0.82, 0.88, 0.95)
_SPARE_GIVENS = "the time ran out, so some givens may be spare"


@dataclass(frozen=True)
class Made:
    """A puzzle with one solution, or the reason in `notes` why there is no puzzle."""

    seed: int
    number: int
    puzzle: Puzzle | None = None
    solution: str | None = None
    minimal: bool = False
    """Whether every given was shown to be needed."""
    grade: Grade | None = None
    timed_out: bool = False
    notes: tuple[str, ...] = ()
    interrupted: bool = False

    def to_json(self) -> dict[str, Any]:
        puzzle, rated = self.puzzle, self.grade
        return {
            "givens": str(puzzle.givens) if puzzle else None,
            "spec": dump(puzzle) if puzzle else None,
            "status": (Status.UNIQUE if puzzle else Status.TIMEOUT).value,
            "solution": self.solution,
            "seed": self.seed,
            "number": self.number,
            "minimal": self.minimal,
            **({"level": rated.level, "rating": rated.rating} if rated else {}),
            **({"notes": list(self.notes)} if self.notes else {}),
        }


def make(
    recipe: Recipe, seed: int, number: int, report: Callable[[str], None] = lambda _: None
) -> Made:
    """Puzzle `number` of a seed, which does not depend on the others."""
    maker = _Maker(recipe, Random(f"{seed}/{number}"), report)
    try:
        result = maker.confirmed(maker.run())
    except OutOfTime:
        reason = f"the time limit was reached before {maker.wanted} was made"
        return Made(seed, number, timed_out=True, notes=(reason,))
    return Made(
        seed,
        number,
        result.puzzle,
        result.solution,
        maker.minimal,
        maker.grade,
        maker.timed_out,
        tuple(maker.notes),
        maker.interrupted,
    )


class _Maker:
    """Makes attempts until one meets the wishes. The public attributes describe the last."""

    def __init__(self, recipe: Recipe, random: Random, report: Callable[[str], None]) -> None:
        self._recipe, self._wishes = recipe, recipe.wishes
        self._random, self._report = random, report
        self._allow(self._wishes.time_limit)
        self.minimal = self.timed_out = self.interrupted = False
        self.grade: Grade | None = None
        self.notes: list[str] = []

    def _allow(self, limit: float | None) -> None:
        self.deadline = Deadline(limit)
        ends = (Deadline(limit and limit * share) for share in _SHARES)
        self._layout_end, self._pinning_end, self._givens_end, self._proof_end = ends

    @property
    def wanted(self) -> str:
        wishes = self._wishes
        level = f" of level {wishes.level}" if wishes.level else ""
        symmetry = f" with {wishes.symmetry} symmetry" if wishes.symmetry != "none" else ""
        return f"a {'minimal ' if wishes.minimal else ''}puzzle{level}{symmetry}"

    def puzzle(self, givens: Givens) -> Puzzle:
        return givens.search.puzzle.with_givens(givens.search.filling(givens.bits))

    def run(self) -> Givens:
        for attempt in range(1, _ATTEMPTS + 1):
            self._layout_end.check()
            self.notes, self.timed_out = [], False
            givens = self._attempt()
            fixed = self._recipe.shares_layout and not givens.bits
            if self._is_minimal_enough(givens) and self._reaches_level(givens, attempt):
                if fixed:
                    self.notes.append("the layout has one solution even without givens")
                return givens
            if fixed and (self._wishes.minimal or not self._too_hard()):
                level = self.grade and self.grade.level
                raise InputError(f"this layout has one solution, and without givens it is {level}")
            self._report(f"{counted(attempt, 'attempt')} at {self.wanted}")
        raise InputError(
            f"{self.wanted} did not turn up in {_ATTEMPTS:,} attempts; there may be none"
        )

    def confirmed(self, givens: Givens) -> Result:
        """The proof by `solve` that there is one solution, the one that was planned."""
        result = solve(self.puzzle(givens), workers=1, time_limit=self._proof_end.remaining)
        if result.timed_out and not self._wishes.level:
            self._make_plain(givens)
            limit = max(self.deadline.remaining, _SECONDS_FOR_SINGLES)
            result = solve(self.puzzle(givens), workers=1, time_limit=limit)
        if result.timed_out:
            raise OutOfTime
        planned = givens.search.filling(givens.solution)
        if result.status is not Status.UNIQUE or result.digits != planned:
            spec = dump(result.puzzle)
            raise SolverError(f"a generated puzzle failed its check ({result.status}):\n{spec}")
        if self._recipe.kind != "givens" and givens.bits:
            self.notes.append(f"it has {counted(givens.bits.bit_count(), 'given')}")
        return result

    def _make_plain(self, givens: Givens) -> None:
        """Put givens back until propagation alone fills the grid, which needs no search."""
        search = givens.search
        while open_ := search.left(givens.bits, 0) ^ givens.solution:
            groups = self._groups(search, givens.solution)
            cells = search.board.mask_of(n // search.board.stride for n in members(open_))
            givens.bits |= next(group for group in groups if group & cells)
        self.minimal, self.timed_out = False, True
        self.notes = list(dict.fromkeys([*self.notes, _SPARE_GIVENS]))

    def _attempt(self) -> Givens:
        drawn = draw(self._recipe, self._random, self._layout_end, self._report)
        cut_short = self._layout_end.passed
        if drawn.interrupted:
            self.interrupted = True
            self._allow(_SECONDS_AFTER_INTERRUPT)
        search = Search(drawn.puzzle, self._givens_end)
        if drawn.unique:
            self.minimal = True
            return Givens(search, drawn.solution, 0)
        givens = self._thinned(search, drawn.solution)
        if self._recipe.kind != "givens" and givens.bits:
            self.timed_out |= cut_short
            when = " in the time" if cut_short or drawn.interrupted else ""
            self.notes.insert(0, f"no layout without givens was found{when}; this is the best one")
        return givens

    def _thinned(self, search: Search, solution: int) -> Givens:
        givens = Givens(search, solution, solution)
        if self._recipe.kind != "givens" and self._wishes.symmetry == "none":
            # Where the layout does most of the work, adding a few beats taking most away.
            with suppress(OutOfTime):
                hurried = Search(search.puzzle, self._pinning_end)
                givens.bits = pin_down(hurried, solution, self._random).bits
        cells = len(search.board.grid.cells)
        if cells > _MOST_CELLS_SEARCHED:
            search.budget = _NODES_ON_HUGE_GRIDS
        undecided = givens.thin(self._groups(search, givens.bits), quick=True)
        if self._wishes.minimal or cells <= _MOST_CELLS_PROVED:
            undecided = givens.thin(undecided)
        if undecided and self._givens_end.passed:
            self.timed_out = True
            self.notes.append(_SPARE_GIVENS)
        self.minimal = not undecided and (self._wishes.symmetry == "none" or not givens.bits)
        if self._wishes.minimal is False:
            spare = self._groups(search, solution ^ givens.bits)
            givens.bits |= sum(spare[: len(spare) // 6 + 1] if givens.bits else ())
            self.minimal = not givens.bits
        return givens

    def _groups(self, search: Search, digits: int) -> list[int]:
        """`digits` in the sets that the symmetry keeps together, in a random order."""
        masks = map(search.board.mask_of, self._recipe.orbits)
        groups = [group for mask in masks if (group := digits & mask)]
        self._random.shuffle(groups)
        return groups

    def _is_minimal_enough(self, givens: Givens) -> bool:
        """Symmetric givens go in sets, and a set that is needed may yet hold one that is not."""
        if self._wishes.minimal and not self.minimal and not self.timed_out:
            self.minimal = not any(map(givens.can_spare, one_by_one(givens.bits)))
            return self.minimal
        return True

    def _reaches_level(self, givens: Givens, attempt: int) -> bool:
        """Whether the puzzle has the level, once givens are put back if it is too hard."""
        if self._wishes.level is None:
            return True
        self._rate(givens)
        patient = self._recipe.kind == "cages" and attempt <= _CAGE_ATTEMPTS_WITHOUT_GIVENS
        if self._too_hard() and not self._wishes.minimal and not patient:
            self.minimal = False
            for group in self._groups(givens.search, givens.solution ^ givens.bits):
                givens.bits |= group
                self._rate(givens)
                if not self._too_hard():
                    break
        return self.grade is not None and self.grade.level == self._wishes.level

    def _rate(self, givens: Givens) -> None:
        self.grade = grade(self.puzzle(givens), time_limit=self.deadline.remaining)
        if self.grade.status is Status.TIMEOUT:
            raise OutOfTime

    def _too_hard(self) -> bool:
        level, wanted = self.grade and self.grade.level, self._wishes.level
        return bool(level and wanted and LEVELS.index(level) > LEVELS.index(wanted))
