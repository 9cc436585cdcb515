"""What a draft still lacks, or could do without."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from ..core.cells import SYMBOLS, Cell
from ..core.deadline import Deadline, OutOfTime
from ..core.filling import Filling
from ..core.puzzle import Puzzle
from ..core.report import Report, Status
from ..core.view import NO_BLAME, Blame, View
from ..core.wording import counted, listed
from ..formats.reading import Source, load
from ..solving.conflicts import Conflict, conflict_in
from ..solving.query import Query
from .draft import Draft
from .grids import chosen_seed, differences, full_grid, new_query
from .parts import parts_of, without
from .repairs import Repair, fewest_drops
from .true_candidates import Candidates, true_candidates

_SOLUTIONS_TRIED = 8
_FEW = 12  # with more givens to add than this, another solution would save too little


@dataclass(frozen=True)
class Review(Report):
    """The outcome of `review`. Its `status` says which of the other fields are filled in."""

    puzzle: Puzzle = field(repr=False)
    status: Status
    """`multiple`, `unique` or `none`; or `solved` or `timeout` where that was not settled."""
    complete: bool = False
    """Whether all that it says was proved, with nothing cut short."""
    candidates: Candidates | None = field(default=None, repr=False)
    differences: tuple[Cell, ...] = field(default=(), repr=False)
    """With several solutions: the cells in which they differ."""
    add: Filling | None = None
    """With several solutions: givens that leave just one. If `complete`, each is needed."""
    spare: tuple[str, ...] = ()
    """With one solution: the clues of which any one, taken alone, could go."""
    conflict: Conflict | None = field(default=None, repr=False)
    repair: Repair | None = None
    """With no solution: the fewest clues to drop."""
    interrupted: bool = field(default=False, repr=False)

    @property
    def timed_out(self) -> bool:
        return not self.complete and not self.interrupted

    def __str__(self) -> str:
        if self.status is Status.MULTIPLE:
            lines = self._several()
        elif self.status is Status.UNIQUE:
            lines = self._one()
        elif self.status is Status.NONE:
            lines = [
                str(self.conflict or "No solution."),
                str(self.repair or Repair(Status.TIMEOUT)),
            ]
        else:
            known = "It has a solution, but" if self.status is Status.SOLVED else "Undecided:"
            lines = [f"{known} the search was cut short."]
        return self.puzzle.grid.worded("\n".join(lines))

    def _several(self) -> list[str]:
        least = "" if self.candidates and self.candidates.complete else "at least "
        cells = counted(len(self.differences), "cell")
        named = f": {listed(self.differences)}" if len(self.differences) <= _FEW else ""
        lines = [f"Several solutions, which differ in {least}{cells}{named}."]
        if not self.add and self.complete:
            return [*lines, "Some differ only in a layer, which givens cannot tell apart."]
        if not self.add:
            return [*lines, "The search was cut short before givens were found that leave one."]
        caveat = "" if self.complete else " (the search was cut short, so some may be spare)"
        return [*lines, f"Add {listed(self._additions())} to leave one{caveat}."]

    def _additions(self) -> list[str]:
        return [f"{cell}={SYMBOLS[digit]}" for cell, digit in (self.add or {}).items()]

    def _one(self) -> list[str]:
        lines = ["One solution."]
        if self.spare:
            lines[0] += " It could do without any one of these, though maybe not two:"
            lines += [f"  {name}" for name in self.spare]
        elif self.complete:
            lines[0] += " Every given and clue is needed."
        return lines if self.complete else [*lines, "The search was cut short: more may be spare."]

    def details(self) -> dict[str, Any]:
        return {
            "complete": self.complete,
            "differences": [str(cell) for cell in self.differences],
            "add": self._additions(),
            "spare": list(self.spare),
            "conflict": list(self.conflict.names) if self.conflict else [],
            **(self.repair or Repair(Status.TIMEOUT)).details(),
            "fewest": self.repair and self.repair.status is Status.OPTIMAL,
        }

    def view(self) -> View:
        """The conflict, or else the givens to add or to spare, framed."""
        marks = self.candidates
        return View(
            str(self),
            marks.position if marks and marks.complete else self.puzzle,
            framed=(*Blame.on(self.puzzle, self.spare).cells, *(self.add or ())),
            blame=self.conflict.blame if self.conflict else NO_BLAME,
        )


def review(puzzle: Source, *, time_limit: float | None = None, seed: int = 0) -> Review:
    """Say what a draft needs: givens to add, clues that are spare, or clues to drop.

    A time limit or Ctrl-C gives what was found so far. Another `seed` may suggest other givens.

    >>> print(review("12../..2./.3../...4"))
    One solution. It could do without any one of these, though maybe not two:
      given r1c2=2
    """
    deadline, random = Deadline(time_limit), Random(chosen_seed(seed))
    latest = Review(draft := load(puzzle), Status.TIMEOUT)
    try:
        with suppress(OutOfTime):
            for latest in _stages(draft, deadline, random):  # noqa: B007
                pass
    except KeyboardInterrupt:
        return replace(latest, complete=False, interrupted=True)
    return latest


def _stages(draft: Puzzle, deadline: Deadline, random: Random) -> Iterator[Review]:
    """Ever fuller reviews, each of which is true as it stands."""
    query = new_query(draft, deadline)
    if not (solution := query.solution()):
        yield (so_far := Review(draft, Status.NONE))
        conflict = conflict_in(draft, deadline.within(deadline.remaining / 3))
        yield (so_far := replace(so_far, conflict=conflict if conflict.names else None))
        mended = fewest_drops(draft, deadline, conflict.names)
        yield replace(so_far, repair=mended, complete=conflict.minimal and not mended.timed_out)
        return
    yield Review(draft, Status.SOLVED)
    if rival := query.rival(solution):
        differing = tuple(differences(solution, rival))
        yield (so_far := Review(draft, Status.MULTIPLE, differences=differing))
        yield from _lacking(so_far, query, random)
    else:
        yield (so_far := Review(draft, Status.UNIQUE))
        yield from _spare(so_far, solution, deadline)


def _lacking(so_far: Review, query: Query, random: Random) -> Iterator[Review]:
    deadline = query.deadline
    marks = true_candidates(so_far.puzzle, deadline.within(deadline.remaining / 2))
    differing = tuple(sorted({*so_far.differences, *marks.differences}))
    yield (so_far := replace(so_far, candidates=marks, differences=differing))
    if marks.interrupted:
        raise KeyboardInterrupt
    for _ in range(_SOLUTIONS_TRIED):
        solution = full_grid(query, random)
        draft = Draft(query, solution, set(), random, [(cell,) for cell in solution])
        if not draft.leaves_a_layer_open():
            draft.pin_down()
            undecided, add = draft.thin(draft.orbits_meeting(draft.givens)), draft.digits
            if not so_far.add or (len(add) < len(so_far.add) and not undecided):
                complete = marks.complete and not undecided
                yield (so_far := replace(so_far, add=add, complete=complete))
            if not 1 < len(add) <= _FEW:
                return
    if not so_far.add:
        yield replace(so_far, complete=marks.complete)


def _spare(so_far: Review, solution: Filling, deadline: Deadline) -> Iterator[Review]:
    for name in parts_of(so_far.puzzle):
        if not new_query(without(so_far.puzzle, [name]), deadline).rival(solution):
            yield (so_far := replace(so_far, spare=(*so_far.spare, name)))
    yield replace(so_far, complete=True)
