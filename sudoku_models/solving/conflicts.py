"""Why a puzzle has no solution."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Unpack

from ..core.deadline import Deadline, OutOfTime
from ..core.display import Displayable
from ..core.puzzle import Clue, Puzzle
from ..formats.reading import Source, load
from ..logic import engine
from ..logic.replay import ancestors, steps_of
from ..logic.state import State
from ..logic.step import Step
from .job import searched
from .options import Options, Settings, settings_from
from .result import Status

_LONGEST_ARGUMENT = 8
_Item = str | Clue
"""A rule's name, or a clue."""


@dataclass(frozen=True)
class Conflict(Displayable):
    """The outcome of `why`."""

    puzzle: Puzzle = field(repr=False)
    status: Status
    """`none` where there is a conflict, `solved` where there is a solution, or `timeout`."""
    names: tuple[str, ...] = ()
    """Rules and givens that cannot all hold."""
    minimal: bool = False
    """Whether each of them is proved to be needed. Only the time limit prevents that."""
    argument: tuple[Step, ...] = ()
    """A short proof by logic, where there is one."""

    @property
    def timed_out(self) -> bool:
        return self.status is not Status.SOLVED and not self.minimal

    def __str__(self) -> str:
        if self.status is Status.SOLVED:
            return "There is no conflict: the puzzle has a solution."
        if self.status is Status.TIMEOUT:
            return "Undecided: the time limit was reached."
        needed = "each is needed" if self.minimal else "time ran out, so some may not be needed"
        lines = [f"No solution. These cannot all hold ({needed}):"]
        lines += [f"  {name}" for name in self.names]
        if self.argument:
            lines += ["The puzzle fails like this:", *(f"  {step.text}" for step in self.argument)]
        return "\n".join(lines)

    def to_json(self) -> dict[str, Any]:
        return {
            "status": self.status.value,
            "conflict": list(self.names),
            "minimal": self.minimal,
            "argument": " ".join(step.text for step in self.argument) or None,
        }


def why(puzzle: Source, **options: Unpack[Options]) -> Conflict:
    """Find rules and givens that cannot all hold, each of them needed.

    >>> why("11../..../..../....").names
    ('row 1', 'given r1c1=1', 'given r1c2=1')
    """
    return _Search(puzzle, settings_from(options)).conflict()


class _Search:
    def __init__(self, source: Source, settings: Settings) -> None:
        self.deadline, self.settings = Deadline(settings.time_limit), settings
        self.puzzle = puzzle = load(source)
        hard = [name for name, rule in puzzle.named_rules.items() if rule.penalty is None]
        self.items: list[_Item] = [*hard, *puzzle.clues()]
        """The smallest set so far that cannot hold."""

    def conflict(self) -> Conflict:
        everything = self.items
        try:
            if not self._impossible(everything):
                return Conflict(self.puzzle, Status.SOLVED)
        except OutOfTime:
            return Conflict(self.puzzle, Status.TIMEOUT)
        argument: tuple[Step, ...] = ()
        minimal = False
        with suppress(OutOfTime):
            # Logic is quick, and keeping to its argument keeps the set one that a person can see.
            if argument := self._argument(everything):
                ending = argument[-1].text
                self._shrink(lambda items: self._contradiction(items) == ending)
                argument = self._argument(self.items)
            self._shrink(self._impossible)
            minimal = True
            argument = min(self._argument(self.items) or argument, argument, key=len)
        short = argument if len(argument) <= _LONGEST_ARGUMENT else ()
        return Conflict(self.puzzle, Status.NONE, tuple(map(str, self.items)), minimal, short)

    def _shrink(self, impossible: Callable[[Sequence[_Item]], bool]) -> None:
        """Drop runs of items from the end, longer while that works, until each one is needed."""
        undecided, run = len(self.items), 1
        while undecided:
            run = min(run, undecided)
            rest = self.items[: undecided - run] + self.items[undecided:]
            if impossible(rest):
                self.items, undecided, run = rest, undecided - run, run * 2
            elif run == 1:
                undecided -= 1
            else:
                run = 1

    def _part(self, items: Sequence[_Item]) -> Puzzle:
        """Houses and implied sums are derived afresh from just these items."""
        rules = [item for item in items if isinstance(item, str)]
        return self.puzzle._part(rules, [item for item in items if isinstance(item, Clue)])

    def _impossible(self, items: Sequence[_Item]) -> bool:
        job = searched(self._part(items), self.settings, self.deadline, limit=1)
        if not job.count and not job.complete:
            raise OutOfTime
        return not job.count

    def _after_logic(self, items: Sequence[_Item]) -> State:
        state = State(self._part(items), self.deadline)
        engine.run_basic(state)
        return state

    def _contradiction(self, items: Sequence[_Item]) -> str | None:
        state = self._after_logic(items)
        last = state.log[-1] if state.failed else None
        return last.text if isinstance(last, Step) else None

    def _argument(self, items: Sequence[_Item]) -> tuple[Step, ...]:
        state = self._after_logic(items)
        steps = steps_of(state) if state.failed else ()
        return tuple(steps[number] for number in ancestors(steps, len(steps) - 1)) if steps else ()
