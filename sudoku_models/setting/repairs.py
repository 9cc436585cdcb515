"""For a draft with no solution: the fewest clues to drop so that it has one."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ..core.cells import Cell
from ..core.deadline import Deadline, OutOfTime
from ..core.filling import Filling
from ..core.grid import Grid
from ..core.primitives import Is, Linear, Primitive
from ..core.puzzle import Clue, Puzzle
from ..core.report import Report, Status
from ..core.rule import Rule
from ..core.view import View
from ..core.wording import listed
from ..formats.reading import Source, load
from ..solving.query import Query
from ..solving.solve import solve
from .parts import Part, own_rules, parts_of, without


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
    enough: list[Part] = []
    with suppress(OutOfTime):
        first_half = deadline.within(deadline.remaining / 2)
        for part in parts_of(draft):
            suspect = not conflict or str(part) in conflict
            if suspect and Query(without(draft, [part]), first_half).solution():
                enough.append(part)
    if enough:
        first, *others = map(str, enough)
        return Repair(Status.OPTIMAL, (first,), without(draft, enough[:1]), tuple(others))
    rules = _soft_rules(draft)
    soft = draft.with_givens({}).replace(rules=list(rules.values()), objective=None)
    best = solve(soft, time_limit=deadline.remaining)
    if best.digits is None:
        return Repair(best.status)
    broken = [part for part, rule in rules.items() if not rule.holds(best.digits)]
    status = Status.OPTIMAL if best.status is Status.OPTIMAL or len(broken) == 1 else Status.SOLVED
    return Repair(status, tuple(map(str, broken)), without(draft, broken))


class _Marked(Rule):
    """A clue as a rule, so that it can be soft."""

    cell: Cell
    digits: tuple[int, ...]

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        yield Linear.equal([Is(self.cell, digit) for digit in self.digits], 1)

    def holds(self, digits: Filling) -> bool:
        return digits[self.cell] in self.digits


def _soft_rules(draft: Puzzle) -> dict[Part, Rule]:
    """Every part at about the same price. A player's is cheaper, but never by a whole part."""
    rules, soft = own_rules(draft), dict[Part, Rule]()
    price = len(draft.entries) + len(draft.candidates) + 1
    for part in parts_of(draft):
        if isinstance(part, Clue):
            penalty = price - (part.kind != "given")
            soft[part] = _Marked(
                name=str(part), cell=part.cell, digits=part.digits, penalty=penalty
            )
        else:
            soft[part] = rules[part].model_copy(update={"penalty": price})
    return soft
