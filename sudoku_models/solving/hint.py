"""The next step in a half-solved position, or the mistake in it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from ..core.deadline import Deadline, OutOfTime
from ..core.errors import InputError
from ..core.puzzle import Puzzle
from ..core.report import Report, Status
from ..core.view import Blame, View
from ..core.wording import counted
from ..formats.reading import Source
from ..logic.planning import steps_of, written_up
from ..logic.registry import Strategy, ladder
from ..logic.running import instances
from ..logic.state import State
from ..logic.step import Position, Step
from ..logic.strategies.nets import NESTED
from .explain import started
from .mistakes import mistakes_in
from .proof import Proof


@dataclass(frozen=True)
class Hint(Report):
    """The outcome of `hint`. Its steps start from `position`."""

    position: Position = field(repr=False)
    steps: tuple[Step, ...]
    mistakes: tuple[str, ...]
    """A sentence for each wrong entry, and each true digit that the pencil marks lack."""
    verdict: str
    """What was found, in a sentence."""
    timed_out: bool = False
    status: Status = Status.TIMEOUT
    """Whether the position has one solution, several or none; or `timeout`."""
    blame: Blame = field(default=Blame(), repr=False)

    def __str__(self) -> str:
        return "\n".join([*self.mistakes, *map(str, self.steps)]) or self.verdict

    def view(self) -> View:
        """The first step that changes a cell, with the words of those that lead up to it."""
        if self.mistakes:
            return View(str(self), self.position.puzzle, blame=self.blame)
        if not self.steps:
            return View(self.verdict, self.position)
        changes = [bool(step.placements or step.eliminations) for step in self.steps]
        shown = changes.index(True) if any(changes) else 0
        sentences = [step.text for step in self.steps[: shown + 1]]
        if later := len(self.steps) - len(sentences):
            sentences.append(f"(And {counted(later, 'more step')}.)")
        step = self.steps[shown]
        step = replace(step, text=" ".join(sentences), position=step.position or self.position)
        return View(str(self), step)

    def details(self) -> dict[str, Any]:
        keys = {
            "steps": [step.to_json() for step in self.steps],
            "mistakes": list(self.mistakes),
            "verdict": self.verdict,
        }
        return keys if self.steps else keys | {"candidates": self.position.to_json()}


def hint(
    puzzle: Source,
    *,
    techniques: str | Iterable[str] | None = None,
    all: bool = False,
    digit: bool = False,
    chain_length: int | None = None,
    time_limit: float | None = None,
) -> Hint:
    """The simplest next step. One that changes no cell, as when a total is found, is followed up.

    With `all`, every step that can be made now and has a result of its own. With `digit`, the
    steps that lead, one after another, to the next placed digit.

    The puzzle's `entries` and `candidates` are taken as they stand. If they hold a mistake, the
    hint points it out and offers no step, since any might lead further astray.

    >>> from sudoku_models import Puzzle
    >>> print(hint(Puzzle(size=4, givens="1.../..2./.3../...4", entries={"r1c2": 4})))
    The entry r1c2=4 is wrong.
    """
    if all and digit:
        raise InputError("ask for all the steps of this position or for the next digit, not both")
    strategies = ladder(techniques)
    if all:
        find = partial(_distinct, strategies=strategies, named=techniques is not None)
    else:
        find = partial(_in_turn, strategies=strategies, digit=digit)
    return _hint(started(puzzle, time_limit, chain_length), find)


def next_step(puzzle: Puzzle, deadline: Deadline) -> Hint:
    """`hint`, within the deadline of a larger task. Raises `OutOfTime` only while it starts."""
    return _hint(State(puzzle, deadline), partial(_in_turn, strategies=ladder(), digit=False))


def _hint(state: State, find: Callable[[State, Proof], Iterator[Step]]) -> Hint:
    position, proof, steps = state.position(), Proof(state), list[Step]()
    marked = state.puzzle.has_marks
    try:
        state.deadline.check()
        # With no marks to doubt the steps come first, so that a slow proof does not lose them.
        if not state.failed and not (marked and proof() is Status.NONE):
            steps.extend(find(state, proof))
        if (status := proof()) is Status.NONE:
            return _impossible(position, state.deadline)
    except OutOfTime:
        verdict = f"The time ran out after {counted(len(steps), 'step')}."
        return Hint(position, tuple(steps), (), verdict, timed_out=True)
    return Hint(position, tuple(steps), (), _verdict(state, status, len(steps)), status=status)


def _impossible(position: Position, deadline: Deadline) -> Hint:
    if mistakes := mistakes_in(position.puzzle, deadline):
        verdict = f"The position has {counted(len(mistakes), 'mistake')}."
        blame = Blame(tuple(cell for each in mistakes for cell in each.cells))
        return Hint(position, (), tuple(map(str, mistakes)), verdict, False, Status.NONE, blame)
    start = State(position.puzzle, deadline)
    clash = steps_of(start) if start.failed else ()
    reason, verdict = "The clues themselves have no solution.", "The puzzle has no solution."
    return Hint(position, clash, (reason,), verdict, status=Status.NONE)


def _in_turn(
    state: State, proof: Proof, strategies: list[Strategy], *, digit: bool
) -> Iterator[Step]:
    """The steps that lead to the first change in a cell, or to the first `digit`."""
    if state.finished:
        return iter(())
    while not state.failed and (step := next(instances(state, strategies, proof), None)):
        state.apply(step)
        if step.placements or (step.eliminations and not digit):
            return iter(written_up(state))
    return iter(steps_of(state))


def _distinct(
    state: State, proof: Proof, strategies: list[Strategy], *, named: bool
) -> Iterator[Step]:
    seen: set[object] = set()
    # Nested nets refute every false candidate, and slowly: unless named, they are a last resort.
    wanted = (each for each in strategies if named or not seen or each.rating < NESTED)
    for step in instances(state, wanted, proof):
        if (result := (step.placements, step.eliminations, step.removes)) not in seen:
            seen.add(result)
            yield step


def _verdict(state: State, status: Status, steps: int) -> str:
    if steps:
        return f"Found {counted(steps, 'step')}."
    if status is Status.UNIQUE:
        return "The puzzle is solved." if state.finished else "None of these techniques applies."
    return "Logic is stuck: the puzzle has several solutions."
