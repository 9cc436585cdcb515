"""Is this grid right, and if not, what does it break?"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Unpack

from ..core.deadline import Deadline, OutOfTime
from ..core.errors import located
from ..core.filling import Filling, FillingLike
from ..core.puzzle import Clue, Puzzle
from ..core.report import Report, Status
from ..core.view import Blame, View
from ..core.wording import listed
from ..formats.reading import Source, load
from .conflicts import conflict_in
from .mistakes import fault, mistakes_in
from .options import ONE_THREAD, Options, Settings, settings_from
from .query import Query

_STATUS = {True: Status.SOLVED, False: Status.NONE, None: Status.TIMEOUT}


@dataclass(frozen=True)
class Check(Report):
    """The outcome of `check`."""

    puzzle: Puzzle = field(repr=False)
    """The puzzle, with the checked digits as its entries."""
    valid: bool | None
    """Whether the grid is a solution or can become one. None if time ran out."""
    filled: bool
    broken: tuple[str, ...] = ()
    """The rules and givens that the digits already break."""
    mistakes: tuple[str, ...] = ()
    """The entries and pencil marks that no solution of the givens agrees with."""
    conflict: tuple[str, ...] = ()
    """Where no single rule is broken yet: rules and digits that cannot all hold."""
    timed_out: bool = False
    """Whether the time ran out, before the verdict or while the fault was being traced."""
    blame: Blame = field(default=Blame(), repr=False)

    @property
    def status(self) -> Status:
        """`solved` where the grid is right, `none` where it is wrong, or `timeout`."""
        return _STATUS[self.valid]

    def __str__(self) -> str:
        if self.valid is None:
            return "Undecided: the time limit was reached."
        if self.valid:
            if self.filled:
                return "Right: the grid obeys every rule."
            return "Right so far: the grid can be completed."
        what = (
            "the givens and entries" if self.puzzle.entries or self.puzzle.known else "the givens"
        )
        lines = [
            f"Wrong: the grid breaks {listed(self.broken)}."
            if self.broken
            else f"Wrong: no rule is broken yet, but {what} cannot be completed."
        ]
        if self.mistakes:
            lines.append(fault(self.mistakes))
        if self.conflict:
            lines.append(f"These cannot all hold: {listed(self.conflict)}.")
        if self.timed_out:
            lines.append("The time ran out before the fault was fully traced.")
        return self.puzzle.grid.worded("\n".join(lines))

    def view(self) -> View:
        return View(str(self), self.puzzle, blame=self.blame)

    def details(self) -> dict[str, Any]:
        names = {key: list(getattr(self, key)) for key in ("broken", "mistakes", "conflict")}
        return {"valid": self.valid, "filled": self.filled, **names}


def check(puzzle: Source, digits: FillingLike | None = None, **options: Unpack[Options]) -> Check:
    """Check a filled or half-filled grid: `digits`, or else the puzzle's own givens and entries.

    >>> print(check("1.../..2./.3../...4", "14../..2./.3../...4").mistakes)
    ('entry r1c2=4',)
    """
    settings = settings_from(options)
    deadline, attempt = Deadline(settings.time_limit), load(puzzle)
    if digits is not None:
        with located("the grid to check"):
            attempt = attempt.replace(entries=digits)
    return check_entries(attempt, deadline, settings)


def check_entries(puzzle: Puzzle, deadline: Deadline, settings: Settings = ONE_THREAD) -> Check:
    """`check`, within the deadline of a larger task."""
    written = Filling(puzzle.grid, dict(sorted({**puzzle.givens, **puzzle.entries}.items())))
    filled = len(written) == len(puzzle.grid.cells)
    broken = puzzle.broken_by(written) if written.complete else []
    try:
        valid = not broken and (
            written.complete or Query(puzzle, deadline, settings).solution() is not None
        )
    except OutOfTime:
        return Check(puzzle, None, filled, timed_out=True)
    if valid:
        return Check(puzzle, True, filled)
    wrong, traced = list[str](), False
    with suppress(OutOfTime):
        if not broken:
            broken.extend(_broken_already(puzzle, written, deadline))
        wrong = [each.name for each in mistakes_in(puzzle, deadline, settings) if each.alone]
        traced = True
    outcome = Check(puzzle, False, filled, tuple(broken), tuple(wrong), timed_out=not traced)
    if broken or wrong or not traced:
        return replace(outcome, blame=Blame.on(puzzle, [*broken, *wrong]))
    found = conflict_in(puzzle, deadline, settings)
    return replace(outcome, conflict=found.names, timed_out=found.timed_out, blame=found.blame)


def _broken_already(puzzle: Puzzle, written: Filling, deadline: Deadline) -> Iterator[str]:
    """The rules that the digits so far break each by itself, and the givens written over."""
    digits = [Clue("given", cell, (digit,)) for cell, digit in written.items()]
    for name, rule in puzzle.named_rules.items():
        if not rule.is_soft and not Query(puzzle._part([name], digits), deadline).solution():
            yield name
    for clue in puzzle.clues():
        if clue.cell in written and written[clue.cell] not in clue.digits:
            yield str(clue)
