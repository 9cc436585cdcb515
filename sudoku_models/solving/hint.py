"""The next step in a half-solved position, or the mistake in it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from ..core.bits import members
from ..core.deadline import Deadline, OutOfTime
from ..core.errors import InputError, located
from ..core.filling import FillingLike
from ..core.puzzle import Puzzle
from ..core.report import Report, Status
from ..core.view import NO_BLAME, Blame, View
from ..core.wording import counted, listed
from ..formats.reading import Source, load
from ..logic.openings import openings
from ..logic.planning import next_digit, steps_of, with_needs
from ..logic.registry import Strategy, ladder
from ..logic.running import instances
from ..logic.state import State
from ..logic.step import TRIAL_ENDINGS, Position, Step
from .explain import started
from .mistakes import mistakes_in
from .options import whole_number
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
    blame: Blame = field(default=NO_BLAME, repr=False)
    nudges: tuple[str, ...] = ()
    """Where to look, and then what to look for. Neither gives a digit away."""

    def __str__(self) -> str:
        told = [*self.mistakes, *map(str, self.steps)]
        return "\n".join(told or self.nudges) or self.verdict

    def view(self) -> View:
        """A picture has the first step that changes a cell, and the words that lead up to it."""
        if self.mistakes or (self.nudges and not self.steps):
            return View(str(self), self.position.puzzle, blame=self.blame)
        if not self.steps:
            return View(self.verdict, self.position)
        shown = next((n for n, step in enumerate(self.steps) if _changes_a_cell(step)), 0)
        sentences = [step.text for step in self.steps[: shown + 1]]
        if later := len(self.steps) - len(sentences):
            sentences.append(f"(And {counted(later, 'more step')}.)")
        step = self.steps[shown]
        step = step.changed(text=" ".join(sentences), position=step.position or self.position)
        lines = [line for it in self.steps for line in (f"{it.technique}: {it}", *it.outline("  "))]
        return View("\n".join([*lines, self.verdict] if self.timed_out else lines), step)

    def details(self) -> dict[str, Any]:
        keys = {
            "steps": [step.to_json() for step in self.steps],
            "mistakes": list(self.mistakes),
            "nudges": list(self.nudges),
            "verdict": self.verdict,
        }
        return keys if self.steps or self.nudges else keys | {"candidates": self.position.to_json()}


def hint(
    puzzle: Source,
    *,
    entries: FillingLike | None = None,
    nudge: int | None = None,
    techniques: str | Iterable[str] | None = None,
    all: bool = False,
    digit: bool = False,
    chain_length: int | None = None,
    time_limit: float | None = None,
) -> Hint:
    """The steps that lead to the next digit. `entries` are the player's digits so far.

    Unless `digit` is set, it stops sooner for some players. One who keeps pencil marks, or names
    `techniques`, is told the first step that changes a cell, and one who marks a layer the way to
    its next mark. With `all`, the hint has every step that can be made now and has a result of its
    own. With `nudge`, 1 or 2, it has only so many nudges.

    If the position holds a mistake, the hint points it out and offers no step, since any might
    lead further astray.

    >>> print(hint("1.../..2./.3../...4", entries={"r1c2": 4}))
    The entry r1c2=4 is wrong.
    """
    if all and digit:
        raise InputError("ask for all the steps of this position or for the next digit, not both")
    told = None if nudge is None else whole_number("the nudge", nudge, 1, 2)
    strategies, deadline = ladder(techniques), Deadline(time_limit)
    puzzle = load(puzzle)
    if entries is not None:
        with located("entries"):
            puzzle = puzzle.replace(
                entries={**puzzle.entries, **puzzle.with_givens(entries).givens}
            )
    state = started(puzzle, deadline, chain_length)
    found = _hint(state, strategies, every=all, digit=digit, named=techniques is not None)
    if told is None or not found.nudges:
        return found
    return replace(found, steps=(), mistakes=(), blame=NO_BLAME, nudges=found.nudges[:told])


def next_step(puzzle: Puzzle, deadline: Deadline) -> Hint:
    """`hint`, within the deadline of a larger task. Raises `OutOfTime` only while it starts."""
    return _hint(State(puzzle, deadline), ladder())


def _hint(
    state: State,
    strategies: list[Strategy],
    *,
    every: bool = False,
    digit: bool = False,
    named: bool = False,
) -> Hint:
    puzzle, position, proof, steps = state.puzzle, state.position(), Proof(state), list[Step]()
    try:
        state.deadline.check()
        # With no marks to doubt the steps come first, so that a slow proof does not lose them.
        if not (state.failed or state.finished or (puzzle.has_marks and proof() is Status.NONE)):
            if every:
                steps.extend(_every_step(state, strategies, proof, named))
            else:
                one_change = not digit and (named or bool(puzzle.candidates))
                or_mark = not digit and any(not isinstance(each, str) for each in puzzle.known)
                steps.extend(_way(state, strategies, proof, one_change, named, or_mark))
        if (status := proof()) is Status.NONE:
            return _impossible(position, state.deadline)
        verdict = _verdict(state, status, len(steps))
    except OutOfTime:
        status, verdict = Status.TIMEOUT, f"The time ran out after {counted(len(steps), 'step')}."
    nudges = steps[0].nudges if steps else ()
    timed_out = status is Status.TIMEOUT
    return Hint(position, tuple(steps), (), verdict, timed_out, status, nudges=nudges)


def _impossible(position: Position, deadline: Deadline) -> Hint:
    puzzle = position.puzzle
    if mistakes := mistakes_in(puzzle, deadline):
        verdict = f"The position has {counted(len(mistakes), 'mistake')}."
        blame = Blame(tuple(cell for each in mistakes for cell in each.cells))
        rows = listed(dict.fromkeys(f"row {cell.row}" for cell in blame.cells)) or "your marks"
        nudges = puzzle.grid.worded(f"Look at {rows}."), "Look for something wrong that you wrote."
        return Hint(
            position, (), tuple(map(str, mistakes)), verdict, False, Status.NONE, blame, nudges
        )
    start = State(puzzle, deadline)
    clash = steps_of(start) if start.failed else ()
    reason, verdict = "The clues themselves have no solution.", "The puzzle has no solution."
    return Hint(position, clash, (reason,), verdict, status=Status.NONE)


def _opening(state: State, strategies: list[Strategy]) -> list[Step]:
    """Make the steps that every hint would begin with. They are told only to a new player."""
    steps = list(openings(state, strategies))
    return [] if state.puzzle.entries or state.puzzle.known else steps


def _way(
    state: State,
    strategies: list[Strategy],
    proof: Proof,
    one_change: bool,
    named: bool,
    or_mark: bool,
) -> tuple[Step, ...]:
    """The steps to the next digit, or as far as the first change to a cell on the way there."""
    before = state.copy()
    opening = _opening(state, strategies)
    start = state.copy()
    way = () if named and one_change else next_digit(state, strategies, proof, or_mark)
    if one_change and not way:
        way = _easiest_change(state, strategies, proof)
    if not way and not (one_change and any(map(_changes_a_cell, opening))):
        return ()
    steps = with_needs(before if opening else start, [*opening, *way])
    changes = (n for n, step in enumerate(steps, 1) if one_change and _changes_a_cell(step))
    return steps[: next(changes, None)]


def _easiest_change(state: State, strategies: list[Strategy], proof: Proof) -> tuple[Step, ...]:
    steps = []
    while not state.failed and (step := next(instances(state, strategies, proof), None)):
        state.apply(step)
        steps.append(step)
        if _changes_a_cell(step):
            return tuple(steps)
    return ()


def _every_step(
    state: State, strategies: list[Strategy], proof: Proof, named: bool
) -> Iterator[Step]:
    yield from with_needs(state.copy(), _opening(state, strategies))
    seen: set[object] = set()
    # Trials refute almost every false candidate, and at length. They are a last resort.
    wanted = (it for it in strategies if named or not seen or not it.name.endswith(TRIAL_ENDINGS))
    for step in instances(state, wanted, proof):
        whole = (step.placements, step.removes)
        results: set[object] = {whole} if named else {*step.placements, *members(step.removes)}
        if not results <= seen:
            seen |= results
            yield step


def _changes_a_cell(step: Step) -> bool:
    return bool(step.placements or step.eliminations)


def _verdict(state: State, status: Status, steps: int) -> str:
    if steps:
        return f"Found {counted(steps, 'step')}."
    if status is Status.UNIQUE:
        return "The puzzle is solved." if state.finished else "None of these techniques applies."
    return "Logic is stuck: the puzzle has several solutions."
