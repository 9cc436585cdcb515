"""The next step in a half-solved position, or the mistake in it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from ..core.deadline import OutOfTime
from ..core.display import Displayable
from ..core.wording import counted
from ..formats.reading import Source
from ..logic.engine import instances
from ..logic.registry import Strategy, ladder
from ..logic.replay import steps_of
from ..logic.state import State
from ..logic.step import Position, Step
from ..logic.strategies.forcing_nets import NESTED
from .explain import started
from .mistakes import mistakes_in
from .proof import Proof
from .result import Status


@dataclass(frozen=True)
class Hint(Displayable):
    """The outcome of `hint`. Each of its steps can be made in `position` as it stands."""

    position: Position = field(repr=False)
    steps: tuple[Step, ...]
    mistakes: tuple[str, ...]
    """A sentence for each wrong entry, and each true digit that the pencil marks lack."""
    verdict: str
    """What was found, in a sentence."""
    timed_out: bool = False

    def __str__(self) -> str:
        return "\n".join([*self.mistakes, *map(str, self.steps)]) or self.verdict

    def to_json(self) -> dict[str, Any]:
        keys = {
            "steps": [step.to_json() for step in self.steps],
            "mistakes": list(self.mistakes),
            "verdict": self.verdict,
            "timed_out": self.timed_out,
        }
        return keys if self.steps else keys | {"candidates": self.position.to_json()}


def hint(
    puzzle: Source,
    *,
    techniques: str | Iterable[str] | None = None,
    all: bool = False,
    chain_length: int | None = None,
    time_limit: float | None = None,
) -> Hint:
    """The simplest next step, or with `all` every step that has a result of its own.

    The puzzle's `entries` and `candidates` are taken as they stand. If they hold a mistake, the
    hint points it out and offers no step, since any might lead further astray.

    >>> from sudoku_models import Puzzle
    >>> print(hint(Puzzle(size=4, givens="1.../..2./.3../...4", entries={"r1c2": 4})))
    The entry r1c2=4 is wrong.
    """
    strategies = ladder(techniques)
    state = started(puzzle, time_limit, chain_length)
    proof, steps, mistakes = Proof(state), list[Step](), list[str]()
    try:
        state.deadline.check()
        if (state.puzzle.entries or state.puzzle.candidates) and proof() is Status.NONE:
            mistakes = mistakes_in(state.puzzle, state.deadline)
        if not mistakes:
            found = _distinct(state, strategies, proof, named=techniques is not None)
            steps.extend(found if all else islice(found, 1))
        verdict = _verdict(state, proof, len(steps), len(mistakes))
    except OutOfTime:
        verdict = f"The time ran out after {counted(len(steps), 'step')}."
        return Hint(state.position(), tuple(steps), (), verdict, timed_out=True)
    if not mistakes and proof.status is Status.NONE:
        mistakes = ["The clues themselves have no solution."]
    return Hint(state.position(), tuple(steps), tuple(mistakes), verdict)


def _distinct(
    state: State, strategies: list[Strategy], proof: Proof, *, named: bool
) -> Iterator[Step]:
    if state.failed:
        yield from steps_of(state)
        return
    seen: set[object] = set()
    # Nested nets refute every false candidate, and slowly: unless named, they are a last resort.
    wanted = (each for each in strategies if named or not seen or each.rating < NESTED)
    for step in instances(state, wanted, proof):
        if (result := (step.placements, step.eliminations, step.narrowed)) not in seen:
            seen.add(result)
            yield step


def _verdict(state: State, proof: Proof, steps: int, mistakes: int) -> str:
    if mistakes:
        return f"The position has {counted(mistakes, 'mistake')}."
    if steps:
        return f"Found {counted(steps, 'step')}."
    status = proof.outcome()
    if status is Status.UNIQUE:
        return "The puzzle is solved." if state.filled else "None of these techniques applies."
    solutions = "several solutions" if status is Status.MULTIPLE else "no solution"
    return f"Logic is stuck: the puzzle has {solutions}."
