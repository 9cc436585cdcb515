"""Grading a puzzle on Sudoku Explainer's scale."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

from ..core.cells import Cell, Region, RegionMap, letters
from ..core.deadline import Deadline, OutOfTime
from ..core.puzzle import Puzzle
from ..core.report import Report, Status
from ..core.view import View
from ..formats.reading import Source, load
from ..logic.effort import effort
from ..logic.grading import hardest, rounds
from ..logic.state import State
from ..logic.step import Step
from ..rules import EqualSums
from .proof import Proof

FLOORS = {"easy": 0.0, "medium": 2.5, "hard": 4.0, "expert": 6.5, "extreme": 8.5}
"""The lowest rating of each level."""
LEVELS = tuple(FLOORS)
"""The levels in words, easiest first."""
_REASONS = {
    Status.MULTIPLE: "the puzzle has several solutions",
    Status.NONE: "the puzzle has no solution",
    Status.TIMEOUT: "the time ran out",
}


@dataclass(frozen=True)
class Grade(Report):
    """The outcome of `grade`. Only a puzzle with one solution has a rating."""

    status: Status
    rating: float | None = None
    hardest: str | None = None
    """The technique of the hardest step."""
    effort: float | None = None
    """A positive number that grows with the time that a person takes."""
    note: str | None = None
    """Says so where `explain` does with an easier level, by techniques that the scale lacks."""
    step: Step | None = field(default=None, repr=False, compare=False)
    """The hardest step."""

    @property
    def level(self) -> str | None:
        """One of `LEVELS`."""
        return None if self.rating is None else _level(self.rating)

    @property
    def reason(self) -> str | None:
        """Why there is no rating."""
        return _REASONS.get(self.status)

    def __str__(self) -> str:
        if self.rating is None:
            return f"no grade: {self.reason}"
        technique = f" ({self.hardest})" if self.hardest else ""
        return f"{self.rating:.1f} {self.level}{technique}" + (
            f"; {self.note}" if self.note else ""
        )

    def details(self) -> dict[str, Any]:
        keys = ("rating", "level", "hardest", "effort", "note", "reason")
        return {key: getattr(self, key) for key in keys} | {
            "step": self.step and self.step.to_json()
        }

    def view(self) -> View:
        lines = [str(self), f"Effort: {self.effort}"] if self.effort else [str(self)]
        if self.step:
            lines += [f"The hardest step: {self.step}", *self.step.outline()]
        return View("\n".join(lines), self.step, title=f"Grade {self}")


def grade(puzzle: Source, *, time_limit: float | None = None) -> Grade:
    """Rate a puzzle by the hardest step that it cannot do without.

    Turning or mirroring a classic, an irregular or a Clueless does not change its grade.

    >>> print(grade("1.../..2./.3../...4"))
    1.2 easy (hidden-single)
    """
    deadline = Deadline(time_limit)
    return grade_within(load(puzzle), deadline)


def grade_within(puzzle: Puzzle, deadline: Deadline) -> Grade:
    """`grade`, within the deadline of a larger task."""
    try:
        return _grade(puzzle, deadline)
    except OutOfTime:
        return Grade(Status.TIMEOUT)


def _grade(puzzle: Puzzle, deadline: Deadline) -> Grade:
    """Up to `medium`, logic finds every step of an irregular, so that needs no turning."""
    if not puzzle.rules:
        found = _grade_as_it_stands(puzzle, deadline)
        if not isinstance(puzzle.grid.layout, RegionMap) or (found.rating or 0) < FLOORS["hard"]:
            return found
    upright, _ = _upright(puzzle)
    found = _grade_as_it_stands(upright, deadline)
    if upright is puzzle or not found.rating:
        return found
    made = []
    proof = Proof(state := State(puzzle, deadline))
    for each in rounds(state, lambda: proof() is Status.UNIQUE):
        made.append(each)
        if each.rating >= found.rating:
            break
    note = None if puzzle.rules else _note(upright, found.level, deadline)
    return replace(found, step=hardest(made).step, note=note)


def _grade_as_it_stands(puzzle: Puzzle, deadline: Deadline) -> Grade:
    deadline.check()
    state = State(puzzle, deadline)
    start, proof = state.copy(), Proof(state)
    made = list(rounds(state, lambda: proof() is Status.UNIQUE))
    if (status := proof.outcome()) is not Status.UNIQUE:
        return Grade(status)
    top = hardest(made)
    technique = top.step.technique if top.step else None
    return Grade(status, top.rating, technique, effort(start, made), step=top.step)


def _note(puzzle: Puzzle, level: str | None, deadline: Deadline) -> str | None:
    """An irregular is rated as a classic is, although `explain` has more techniques."""
    state = _unique_state(puzzle, deadline)
    easier = hardest(rounds(state, lambda: True, FLOORS[level or "easy"], every_technique=True))
    if not state.finished:
        return None
    return f"{_level(easier.rating)} for `explain`, which has techniques that the scale lacks"


def _unique_state(puzzle: Puzzle, deadline: Deadline) -> State:
    state = State(puzzle, deadline)
    state.unique = True
    return state


def _level(rating: float) -> str:
    return [level for level, floor in FLOORS.items() if rating >= floor][-1]


def reach(
    puzzle: Puzzle, deadline: Deadline, ceiling: float
) -> tuple[float, dict[Cell, tuple[int, ...]] | None]:
    """Grade a puzzle that is known to be unique, as far as steps rated under `ceiling` go.

    Returns the rating so far, and the candidates left unless it is solved. Raises `OutOfTime`.
    """
    upright, images = _upright(puzzle)
    state = _unique_state(upright, deadline)
    rating = hardest(rounds(state, lambda: True, ceiling)).rating
    if state.finished:
        return rating, None
    left = state.position().candidates
    return rating, {cell: left[images.get(cell, cell)] for cell in left}


def _upright(puzzle: Puzzle) -> tuple[Puzzle, dict[Cell, Cell]]:
    """The one image of a Clueless or an irregular that stands for all eight, and where cells go.

    Logic bounds some of its searches, so what they find depends on the order of the cells.
    """
    grid = puzzle.grid
    sums = [rule for rule in puzzle.rules if isinstance(rule, EqualSums)]
    is_drawn = sums or isinstance(grid.layout, RegionMap)
    is_plain = grid.rows == grid.columns and not (grid.extras or grid.subgrids or puzzle.known)
    if not (is_drawn and is_plain and grid.lines) or len(sums) < len(puzzle.rules):
        return puzzle, {}
    maps: list[Iterable[Region]] = [grid.regions, *(rule.regions for rule in sums)]

    def appearance(images: dict[Cell, Cell]) -> tuple[object, ...]:
        clues = sorted((images[clue.cell], clue.digits) for clue in puzzle.clues())
        return *(_shapes(regions, images) for regions in maps), clues

    images = min(_symmetries(grid.rows), key=appearance)
    regions, *sum_regions = (
        RegionMap(tuple(Region(letters(n), cells) for n, cells in enumerate(_shapes(each, images))))
        for each in maps
    )
    return puzzle.replace(
        regions=regions or "none",
        rules=[
            rule.model_copy(update={"regions": own})
            for rule, own in zip(sums, sum_regions, strict=True)
        ],
        givens={images[cell]: digit for cell, digit in puzzle.givens.items()},
        entries={images[cell]: digit for cell, digit in puzzle.entries.items()},
        candidates={images[cell]: digits for cell, digits in puzzle.candidates.items()},
        labels=None,
    ), images


def _symmetries(side: int) -> list[dict[Cell, Cell]]:
    """Where each turn and mirror of a square takes its cells."""
    numbers = range(1, side + 1)
    cells, ways = [Cell(*each) for each in product(numbers, numbers)], (numbers, numbers[::-1])
    return [
        dict(zip(cells, (Cell(*each[::order]) for each in product(rows, columns)), strict=True))
        for rows, columns, order in product(ways, ways, (1, -1))
    ]


def _shapes(regions: Iterable[Region], images: dict[Cell, Cell]) -> list[tuple[Cell, ...]]:
    return sorted(tuple(sorted(map(images.__getitem__, cells))) for _, cells in regions)
