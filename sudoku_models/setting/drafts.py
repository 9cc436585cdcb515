"""What a draft still lacks, or could do without."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from ..core.cells import SYMBOLS, Cell
from ..core.deadline import Deadline, OutOfTime
from ..core.filling import Filling
from ..core.puzzle import Clue, Puzzle
from ..core.wording import counted, listed
from ..formats.reading import Source, load
from ..solving.conflicts import Conflict, why
from ..solving.result import Status
from ..solving.solve import solve
from .givens import one_by_one, pin_down
from .parts import parts_of, without
from .repairs import Repair, fewest_drops
from .search import Search, hard_rules_only
from .true_candidates import Candidates, true_candidates

_SOLUTIONS_TRIED = 8
_FEW = 12  # with more givens to add than this, another solution would save too little


@dataclass(frozen=True)
class Review:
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

    def __str__(self) -> str:
        if self.status is Status.MULTIPLE:
            lines = self._several()
        elif self.status is Status.UNIQUE:
            lines = self._one()
        elif self.status is Status.NONE:
            lines = self._none()
        else:
            known = "It has a solution, but" if self.status is Status.SOLVED else "Undecided:"
            lines = [f"{known} the search was cut short."]
        return "\n".join(lines)

    def _several(self) -> list[str]:
        least = "" if self.candidates and self.candidates.complete else "at least "
        cells = counted(len(self.differences), "cell")
        named = f": {listed(self.differences)}" if len(self.differences) <= _FEW else ""
        lines = [f"Several solutions, which differ in {least}{cells}{named}."]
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

    def _none(self) -> list[str]:
        lines = [str(self.conflict) if self.conflict else "No solution."]
        status = self.repair.status if self.repair else Status.TIMEOUT
        if status is Status.NONE:
            return [*lines, "Dropping clues cannot help: the regions themselves cannot be filled."]
        if not self.repair or status is Status.TIMEOUT:
            return [*lines, "The search was cut short before clues to drop were found."]
        quality = "no fewer will do" if status is Status.OPTIMAL else "the best found in the time"
        lines.append(f"It has a solution without these ({quality}):")
        lines += [f"  {name}" for name in self.repair.drop]
        if self.repair.instead:
            lines.append(f"Dropping {listed(self.repair.instead, 'or')} instead would do as well.")
        return lines

    def to_json(self) -> dict[str, Any]:
        return {
            "status": self.status.value,
            "complete": self.complete,
            "differences": [str(cell) for cell in self.differences],
            "add": self._additions(),
            "spare": list(self.spare),
            "conflict": list(self.conflict.names) if self.conflict else [],
            "drop": list(self.repair.drop) if self.repair else [],
            "instead": list(self.repair.instead) if self.repair else [],
            "fewest": self.repair.status is Status.OPTIMAL if self.repair else None,
        }


def review(puzzle: Source, *, time_limit: float | None = None, seed: int = 0) -> Review:
    """Say what a draft needs: givens to add, clues that are spare, or clues to drop.

    A time limit or Ctrl-C gives what was found so far. Another `seed` may suggest other givens.

    >>> print(review("12../..2./.3../...4"))
    One solution. It could do without any one of these, though maybe not two:
      given r1c2=2
    """
    deadline = Deadline(time_limit)
    latest = Review(draft := load(puzzle), Status.TIMEOUT)
    try:
        with suppress(OutOfTime):
            for latest in _stages(draft, deadline, Random(seed)):  # noqa: B007
                pass
    except KeyboardInterrupt:
        return replace(latest, complete=False, interrupted=True)
    return latest


def _stages(draft: Puzzle, deadline: Deadline, random: Random) -> Iterator[Review]:
    """Ever fuller reviews, each of which is true as it stands."""
    result = solve(hard_rules_only(draft), time_limit=deadline.remaining)
    yield (so_far := Review(draft, result.status, differences=result.differences))
    if result.status is Status.MULTIPLE:
        yield from _lacking(so_far, deadline, random)
    elif result.status is Status.UNIQUE and result.digits:
        yield from _spare(so_far, result.digits, deadline)
    elif result.status is Status.NONE:
        conflict = why(draft, time_limit=deadline.remaining / 3)
        yield (so_far := replace(so_far, conflict=conflict if conflict.names else None))
        mended = fewest_drops(draft, deadline, conflict.names)
        proved = conflict.minimal and mended.status in (Status.OPTIMAL, Status.NONE)
        yield replace(so_far, repair=mended, complete=proved)


def _lacking(so_far: Review, deadline: Deadline, random: Random) -> Iterator[Review]:
    draft = so_far.puzzle
    marks = true_candidates(draft, deadline.within(deadline.remaining / 2))
    differences = tuple(sorted({*so_far.differences, *marks.differences}))
    yield (so_far := replace(so_far, candidates=marks, differences=differences))
    if marks.interrupted:
        raise KeyboardInterrupt
    search = Search(hard_rules_only(draft), deadline)
    given, ruled_out = search.clues(draft.clues())
    for _ in range(_SOLUTIONS_TRIED):
        solution = search.fill(random, given, ruled_out)
        assert solution, "the draft was shown to have solutions"
        givens = pin_down(search, solution, random, given, ruled_out)
        undecided = givens.thin(one_by_one(givens.bits ^ given))
        add = search.filling(givens.bits ^ given)
        if not so_far.add or (len(add) < len(so_far.add) and not undecided):
            yield (so_far := replace(so_far, add=add, complete=marks.complete and not undecided))
        if not 1 < len(add) <= _FEW:
            return


def _spare(so_far: Review, digits: Filling, deadline: Deadline) -> Iterator[Review]:
    draft = so_far.puzzle
    whole = Search(hard_rules_only(draft), deadline)
    solution, clues = whole.bits(digits), list(draft.clues())
    for part in parts_of(draft):
        deadline.check()
        if isinstance(part, Clue):
            given, ruled_out = whole.clues(clue for clue in clues if clue != part)
            # Any new solution breaks the clue that went.
            ruled_out |= sum(whole.bits({part.cell: digit}) for digit in part.digits)
            rival = whole.find(given, ruled_out, prefer=solution)
        else:
            search = Search(hard_rules_only(without(draft, [part])), deadline)
            rival = search.rival(solution, *search.clues(clues))
        if not rival:
            yield (so_far := replace(so_far, spare=(*so_far.spare, str(part))))
    yield replace(so_far, complete=True)
