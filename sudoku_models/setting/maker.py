"""Making one puzzle: a layout, a solution, givens, the level, and the proof."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from ..core.cells import Cell
from ..core.deadline import Deadline, OutOfTime
from ..core.errors import InputError, SolverError
from ..core.puzzle import Puzzle
from ..core.wording import counted, listed
from ..formats import dump
from ..solving.grade import Grade, grade
from ..solving.oracle import Oracle
from ..solving.result import Status
from .difficulty import Fit
from .easing import Easing
from .givens import Givens, Group, Unpinnable, pin_down
from .grids import held_to
from .laying import Laying
from .layouts import Drawn, draw
from .recipe import Recipe
from .symmetries import orbits_meeting

_ATTEMPTS = 2_000
_CAGE_ATTEMPTS_WITHOUT_GIVENS = 20
_UNPINNABLE_ATTEMPTS = 20
_ATTEMPTS_WITHOUT_ROOM = 20
# On larger grids a given stays unless a short search can spare it, or `minimal` insists.
_MOST_CELLS_PROVED = 81
_MOST_CELLS_SEARCHED = 399
_BUDGET = 10
_BUDGETS_FOR_CLUES = {
    None: 0.3,
    "easy": 0.1,
    "medium": 0.1,
    "hard": 0.3,
    "expert": 1,
    "extreme": 10,
}
_SECONDS_AFTER_INTERRUPT = 10
_SECONDS_FOR_SINGLES = 0.5
# The shares of the time limit by which each stage ends, so that the last has time to finish.
_SHARES = (0.75, 0.82, 0.88, 0.95)
_SPARE_GIVENS = "the time ran out, so some givens may be spare"


@dataclass(frozen=True)
class Made:
    """A new puzzle, or the reason in `notes` why there is none."""

    seed: int
    number: int
    status: Status
    """`unique`; `solved` for holes, which may leave several solutions; or `timeout`."""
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
            "status": self.status.value,
            "solution": self.solution,
            "seed": self.seed,
            "number": self.number,
            "minimal": self.minimal,
            "timed_out": self.timed_out,
            **({"level": rated.level, "rating": rated.rating} if rated else {}),
            **({"notes": list(self.notes)} if self.notes else {}),
        }


def make(
    recipe: Recipe, seed: int, number: int, report: Callable[[str], None] = lambda _: None
) -> Made:
    """Puzzle `number` of a seed, which does not depend on the others."""
    maker = _Maker(recipe, Random(f"{seed}/{number}"), report)
    unique = recipe.kind != "holes"
    try:
        givens = maker.confirmed(maker.run()) if unique else maker.with_holes()
    except OutOfTime:
        reason = f"the time limit was reached before {maker.wanted} was made"
        return Made(seed, number, Status.TIMEOUT, timed_out=True, notes=(reason,))
    return Made(
        seed,
        number,
        Status.UNIQUE if unique else Status.SOLVED,
        givens.puzzle,
        str(givens.solution),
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
        self._laying: Laying | None = None
        self._layout_cut_short = False
        self._never_laid = set(recipe.clues)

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

    def with_holes(self) -> Givens:
        drawn = draw(self._recipe, self._random, self.deadline, self._report)
        if self._recipe.clues:
            kinds = self._recipe.clues
            laying = Laying(*drawn[:2], kinds, self._random, self.deadline, telling=False)
            laying.scatter(len(drawn.solution) // 8 + 1)
            drawn = Drawn(laying.puzzle, laying.solution)
        if broken := drawn.puzzle.broken_by(drawn.solution):
            raise SolverError(f"the generated grid {drawn.solution} breaks {broken[0]}")
        cells = drawn.puzzle.grid.cells
        holes = len(cells) if self._wishes.holes is None else self._wishes.holes
        kept = self._random.sample(cells, len(cells) - holes)
        return Givens(Oracle(drawn.puzzle), drawn.solution, set(kept))

    def run(self) -> Givens:
        unpinnable = 0
        for attempt in range(1, _ATTEMPTS + 1):
            self._layout_end.check()
            self.notes, self.timed_out = [], False
            try:
                givens = self._attempt()
            except Unpinnable:
                if (unpinnable := unpinnable + 1) < _UNPINNABLE_ATTEMPTS:
                    continue
                raise InputError(
                    "even a full grid of digits leaves a layer open, so givens cannot make the "
                    "solution unique; add rules that fix the layer, or set its `counts` to false"
                ) from None
            if (
                givens
                and self._is_minimal_enough(givens)
                and self._has_its_difficulty(givens, attempt)
            ):
                self._note_shortfall(givens)
                return givens
            if self._never_laid and attempt >= _ATTEMPTS_WITHOUT_ROOM:
                raise InputError(
                    f"no {listed(sorted(self._never_laid), 'or')} clue could be laid in {attempt} "
                    "attempts: the other clues leave it no room, or the rules never make it true"
                )
            self._report(f"{counted(attempt, 'attempt')} at {self.wanted}")
        raise InputError(
            f"{self.wanted} did not turn up in {_ATTEMPTS:,} attempts; there may be none"
        )

    def confirmed(self, givens: Givens) -> Givens:
        """The givens, after a fresh proof that the planned solution is their only one."""
        try:
            found = Oracle(givens.puzzle, self._proof_end).solutions(2)
        except OutOfTime:
            if self._wishes.level:
                raise
            spare_time = Deadline(max(self.deadline.remaining, _SECONDS_FOR_SINGLES))
            self._make_plain(givens, spare_time)
            found = Oracle(givens.puzzle, spare_time).solutions(2)
        if found != [givens.solution]:
            fault = f"it has {counted(len(found), 'solution')}"
            raise SolverError(
                f"a generated puzzle failed its check ({fault}):\n{dump(givens.puzzle)}"
            )
        if self._wishes.level:
            self.grade = grade(givens.puzzle, time_limit=self.deadline.remaining)
            if self.grade.status is Status.TIMEOUT:
                raise OutOfTime
        if self._recipe.kind in ("sums", "cages") and givens.cells:
            self.notes.append(f"it has {counted(len(givens.cells), 'given')}")
        if self._recipe.shares_layout and not givens.cells:
            self.notes.append("the layout has one solution even without givens")
        return givens

    def _make_plain(self, givens: Givens, deadline: Deadline) -> None:
        """Put givens back until propagation alone fills the grid, which needs no search."""
        oracle = Oracle(givens.oracle.puzzle, deadline)
        while left := oracle.narrowed(held_to(givens.solution, givens.cells)):
            if not (open_cells := [cell for cell in givens.solution if len(left[cell]) > 1]):
                break
            givens.cells.update(self._groups(open_cells)[0])
        self.minimal, self.timed_out = False, True
        self.notes = list(dict.fromkeys([*self.notes, _SPARE_GIVENS]))

    def _attempt(self) -> Givens | None:
        drawn = draw(self._recipe, self._random, self._layout_end, self._report)
        self._layout_cut_short = self._layout_end.passed
        if drawn.interrupted:
            self.interrupted = True
            self._allow(_SECONDS_AFTER_INTERRUPT)
        return self._with_clues(drawn) if self._recipe.clues else self._thinned(drawn)

    def _note_shortfall(self, givens: Givens) -> None:
        """Own up to givens in a layout that was meant to need none, for uniqueness or its level."""
        if self._recipe.kind in ("sums", "cages") and givens.cells:
            self.timed_out |= self._layout_cut_short
            when = " in the time" if self._layout_cut_short or self.interrupted else ""
            self.notes.insert(0, f"no layout without givens was found{when}; this is the best one")

    def _with_clues(self, drawn: Drawn) -> Givens | None:
        """None if some kind of clue has no place on this solution."""
        self._laying = laying = Laying(
            drawn.puzzle,
            drawn.solution,
            self._recipe.clues,
            self._random,
            self._layout_end,
            telling=self._wishes.level not in ("expert", "extreme"),
        )
        unique = laying.tighten(self._budget)
        # A kind that has once been laid can be laid again, so only the others are given up on.
        self._never_laid &= laying.missing_kinds
        if laying.missing_kinds:
            return None
        givens = self._thinned(Drawn(laying.puzzle, laying.solution, unique))
        laying.thin(givens.cells, self._budget, self._givens_end)
        return replace(givens, oracle=Oracle(laying.puzzle, self._givens_end))

    @property
    def _budget(self) -> float:
        """For a search that is to show one solution. A small one makes for an easier puzzle."""
        if self._recipe.clues:
            return _BUDGETS_FOR_CLUES[self._wishes.level]
        return _BUDGET if len(self._recipe.base.grid.cells) <= _MOST_CELLS_SEARCHED else 0

    def _thinned(self, drawn: Drawn) -> Givens:
        puzzle, solution, kind = drawn.puzzle, drawn.solution, self._recipe.kind
        givens = Givens(Oracle(puzzle, self._givens_end), solution, set(solution))
        if drawn.unique:
            self.minimal = True
            return replace(givens, cells=set())
        if givens.oracle.rival(solution, held_to(solution, solution)):
            raise Unpinnable
        if kind != "givens" and self._wishes.symmetry == "none":
            # Where the layout does most of the work, adding a few beats taking most away.
            with suppress(OutOfTime):
                hurried = Oracle(puzzle, self._pinning_end)
                patience = self._budget if kind == "clues" else None
                givens.cells = pin_down(hurried, solution, self._random, patience).cells
        undecided = givens.thin(self._groups(givens.cells), self._budget)
        if self._wishes.minimal or (len(solution) <= _MOST_CELLS_PROVED and kind != "clues"):
            undecided = givens.thin(undecided)
        if undecided and self._givens_end.passed:
            self.timed_out = True
            self.notes.append(_SPARE_GIVENS)
        self.minimal = not undecided and (self._wishes.symmetry == "none" or not givens.cells)
        if self._wishes.minimal is False and givens.cells:
            spare = self._groups(solution.keys() - givens.cells)
            givens.cells.update(*spare[: len(spare) // 6 + 1])
            self.minimal = False
        return givens

    def _groups(self, cells: Collection[Cell]) -> list[Group]:
        return list(orbits_meeting(self._recipe.orbits, cells, self._random))

    def _is_minimal_enough(self, givens: Givens) -> bool:
        """Symmetric givens go in sets, and a set that is needed may yet hold one that is not."""
        if self._wishes.minimal and not self.minimal and not self.timed_out:
            self.minimal = not any(map(givens.can_spare, givens.one_by_one()))
            return self.minimal
        return True

    def _has_its_difficulty(self, givens: Givens, attempt: int) -> bool:
        """Whether the puzzle has its level, once it has been eased where it is too hard."""
        if self._wishes.level:
            return not self._eased(givens, attempt, self.deadline).miss
        # Freedom from nets was not asked for, so it is no reason to lose a puzzle.
        try:
            if self._eased(givens, attempt, self._givens_end).miss:
                self.notes.append("it needs a forcing net")
        except OutOfTime:
            self.timed_out = True
            self.notes.append("the time ran out, so it may need a forcing net")
        return True

    def _eased(self, givens: Givens, attempt: int, deadline: Deadline) -> Fit:
        recipe, wishes = self._recipe, self._wishes
        fit = recipe.difficulty.fit(givens.puzzle, deadline)
        fixed = recipe.shares_layout and not givens.cells
        if fixed and (fit.too_easy or (fit.stuck and wishes.minimal)):
            way = "easier" if fit.too_easy else "harder"
            raise InputError(
                f"this layout has one solution, and without givens it is {way} than that"
            )
        # A layout that is meant to have no givens gets none while there is another way.
        tries_again = recipe.kind == "cages" and attempt <= _CAGE_ATTEMPTS_WITHOUT_GIVENS
        if not fit.stuck or tries_again or (recipe.kind == "sums" and not wishes.level):
            return fit
        try:
            return Easing(recipe, givens, self._laying, self._random, deadline).run(fit)
        finally:
            self.minimal = bool(wishes.minimal and self.minimal) or not givens.cells
