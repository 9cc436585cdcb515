"""Is this grid right, and if not, what does it break?"""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Unpack

from ..core.deadline import Deadline, OutOfTime
from ..core.display import Displayable
from ..core.errors import located
from ..core.filling import Filling, FillingLike
from ..core.puzzle import Clue, Puzzle
from ..core.wording import listed
from ..formats.reading import Source, load
from ..logic import engine
from ..logic.state import State
from .conflicts import why
from .job import searched
from .mistakes import with_only
from .options import Options, Settings, settings_from


@dataclass(frozen=True)
class Check(Displayable):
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

    def __str__(self) -> str:
        if self.valid is None:
            return "Undecided: the time limit was reached."
        if self.valid:
            if self.filled:
                return "Right: the grid obeys every rule."
            return "Right so far: the grid can be completed."
        what = "The givens and entries" if self.puzzle.entries else "The givens"
        lines = [
            f"Wrong: the grid breaks {listed(self.broken)}."
            if self.broken
            else f"Wrong: no rule is broken yet, but {what.lower()} cannot be completed."
        ]
        if self.mistakes:
            lines.append(f"The givens alone have a solution; the fault is {listed(self.mistakes)}.")
        if self.conflict:
            lines.append(f"These cannot all hold: {listed(self.conflict)}.")
        return "\n".join(lines)

    def to_json(self) -> dict[str, Any]:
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
            attempt = attempt.replace(entries=attempt.with_givens(digits).givens)
    written = Filling(attempt.grid, dict(sorted({**attempt.givens, **attempt.entries}.items())))
    if written.complete:
        broken = attempt.broken_by(written)
        valid: bool | None = not broken
    else:
        valid = _solvable(attempt, settings, deadline)
        broken = _broken_already(attempt, written, deadline) if valid is False else []
    if valid is not False:
        return Check(attempt, valid, written.complete)
    mistakes = tuple(map(str, mistaken_entries(attempt, settings, deadline)))
    conflict: tuple[str, ...] = ()
    if not broken and not mistakes:
        conflict = why(attempt, **options | {"time_limit": deadline.remaining}).names
    return Check(attempt, False, written.complete, tuple(broken), mistakes, conflict)


def mistaken_entries(puzzle: Puzzle, settings: Settings, deadline: Deadline) -> list[Clue]:
    """The player's marks that each, alone, leave solvable givens without a solution."""
    marks = [clue for clue in puzzle.clues() if clue.kind != "given"]
    if not marks:
        return []
    job = searched(puzzle.with_givens(puzzle.givens), settings, deadline, limit=2)
    suspects = [m for m in marks if job.grids and all(g[m.cell] not in m.digits for g in job.grids)]
    if job.complete:
        return suspects
    trials = ((mark, with_only(puzzle, [mark])) for mark in suspects)
    return [mark for mark, trial in trials if _solvable(trial, settings, deadline) is False]


def _broken_already(puzzle: Puzzle, written: Filling, deadline: Deadline) -> list[str]:
    """The givens written over, and the rules that the digits so far break each by itself."""
    digits = [Clue("given", cell, (digit,)) for cell, digit in written.items()]
    broken = []
    with suppress(OutOfTime):
        for name, rule in puzzle.named_rules.items():
            if rule.penalty is None and _refuted(puzzle._part([name], digits), deadline):
                broken.append(name)
    clues = (clue for clue in puzzle.clues() if clue.cell in written)
    return broken + [str(clue) for clue in clues if written[clue.cell] not in clue.digits]


def _refuted(puzzle: Puzzle, deadline: Deadline) -> bool:
    state = State(puzzle, deadline)
    engine.run_basic(state)
    return state.failed


def _solvable(puzzle: Puzzle, settings: Settings, deadline: Deadline) -> bool | None:
    job = searched(puzzle, settings, deadline, limit=1)
    return True if job.count else False if job.complete else None
