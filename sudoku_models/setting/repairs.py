"""For a draft with no solution: the fewest clues to drop so that it has one."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ..core.deadline import Deadline, OutOfTime
from ..core.puzzle import Clue, Puzzle
from ..core.report import Report, Status
from ..core.rule import Rule
from ..core.view import View
from ..core.wording import listed
from ..formats.reading import Source, load
from ..rules import Formula
from ..solving.query import Query
from ..solving.solve import solve
from .parts import parts_of, without


@dataclass(frozen=True)
class Repair(Report):
    """The outcome of `repair`."""

    status: Status
    """`optimal` where no fewer will do, `solved` for the best found in the time, `timeout`, or
    `none` where the empty grid itself cannot be filled."""
    drop: tuple[str, ...] = ()
    """The names of the givens, entries, pencil marks and rules to drop."""
    puzzle: Puzzle | None = field(default=None, repr=False)
    """The draft without them. It has a solution, and may have several."""
    instead: tuple[str, ...] = ()
    """Where one drop is enough: the other clues found that would each do as well."""

    @property
    def timed_out(self) -> bool:
        return self.status in (Status.SOLVED, Status.TIMEOUT)

    def __str__(self) -> str:
        if self.status is Status.NONE:
            return "Dropping clues cannot help: the regions themselves cannot be filled."
        if not self.puzzle:
            return "The search was cut short before clues to drop were found."
        if not self.drop:
            return "It has a solution as it stands."
        quality = "the best found in the time" if self.timed_out else "no fewer will do"
        lines = [f"It has a solution without these ({quality}):"]
        lines += [f"  {name}" for name in self.drop]
        if self.instead:
            lines.append(f"Dropping {listed(self.instead, 'or')} instead would do as well.")
        return self.puzzle.grid.worded("\n".join(lines))

    def details(self) -> dict[str, Any]:
        return {"drop": list(self.drop), "instead": list(self.instead)}

    def view(self) -> View:
        return View(str(self), self.puzzle)


def repair(puzzle: Source, *, time_limit: float | None = None) -> Repair:
    """The fewest clues to drop so that a puzzle has a solution. Rows, columns and regions stay.

    Among equally few, a player's entries and pencil marks go before the setter's clues.

    >>> repair("11../..../.1../....").drop
    ('given r1c2=1',)
    """
    deadline = Deadline(time_limit)
    draft = load(puzzle)
    with suppress(OutOfTime):
        if Query(draft, deadline).solution():
            return Repair(Status.OPTIMAL, (), draft)
        return fewest_drops(draft, deadline)
    return Repair(Status.TIMEOUT)


def fewest_drops(draft: Puzzle, deadline: Deadline, conflict: Collection[str] = ()) -> Repair:
    """Repair a draft that has no solution. Every repair drops something from any `conflict`."""
    # One slip is the usual case, and plain solves find it far sooner than an optimisation does.
    enough, parts = [], parts_of(draft)
    with suppress(OutOfTime):
        first_half = deadline.within(deadline.remaining / 2)
        for name in parts:
            suspect = not conflict or name in conflict
            if suspect and Query(without(draft, [name]), first_half).solution():
                enough.append(name)
    if enough:
        return Repair(Status.OPTIMAL, (enough[0],), without(draft, enough[:1]), tuple(enough[1:]))
    rules = {name: _soften(name, part, len(parts) + 1) for name, part in parts.items()}
    soft = draft.with_givens({}).replace(rules=list(rules.values()), objective=None)
    best = solve(soft, time_limit=deadline.remaining)
    if best.digits is None:
        return Repair(best.status)
    broken = tuple(name for name, rule in rules.items() if not rule.holds(best.digits))
    status = Status.OPTIMAL if best.status is Status.OPTIMAL or len(broken) == 1 else Status.SOLVED
    return Repair(status, broken, without(draft, broken))


def _soften(name: str, part: Clue | Rule, price: int) -> Rule:
    """Every part at about the same price. A player's is cheaper, but never by a whole part."""
    if isinstance(part, Clue):
        part = Formula(require=f"{part.cell} in {part.digits}")
    return part.model_copy(update={"penalty": price - name.startswith(("entry", "candidates"))})
