"""The next step in a half-solved position, or the mistake in it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from ..core.cells import SYMBOLS
from ..core.deadline import Deadline, OutOfTime
from ..core.display import Displayable
from ..core.puzzle import Clue, Puzzle
from ..core.wording import counted
from ..formats.reading import Source, load
from ..logic.engine import instances
from ..logic.registry import Strategy, ladder
from ..logic.replay import steps_of
from ..logic.state import State
from ..logic.step import Position, Step
from .explain import started
from .proof import Proof, two_solutions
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

    >>> print(hint(Puzzle(size=4, givens="1.../..2./.3../...4", entries={"r1c2": 4})))
    The entry r1c2=4 is wrong.
    """
    strategies = ladder(techniques)
    state = started(load(puzzle), time_limit, chain_length)
    proof, steps, mistakes = Proof(state), list[Step](), list[str]()
    try:
        state.deadline.check()
        if (state.puzzle.entries or state.puzzle.candidates) and proof() is Status.NONE:
            mistakes = _mistakes(state.puzzle, state.deadline)
        if not mistakes:
            found = _distinct(state, strategies, proof)
            steps.extend(found if all else islice(found, 1))
        verdict = _verdict(state, proof, len(steps), len(mistakes))
    except OutOfTime:
        verdict = f"The time ran out after {counted(len(steps), 'step')}."
        return Hint(state.position(), tuple(steps), (), verdict, timed_out=True)
    if not mistakes and proof.status is Status.NONE:
        mistakes = ["The clues themselves have no solution."]
    return Hint(state.position(), tuple(steps), tuple(mistakes), verdict)


def _distinct(state: State, strategies: list[Strategy], proof: Proof) -> Iterator[Step]:
    if state.failed:
        yield from steps_of(state)
        return
    seen = set()
    for step in instances(state, strategies, proof):
        if (result := (step.placements, step.eliminations, step.narrowed)) not in seen:
            seen.add(result)
            yield step


def _mistakes(puzzle: Puzzle, deadline: Deadline) -> list[str]:
    """What a player did to leave no solution. Nothing, if the givens have none either."""
    grids = two_solutions(puzzle.with_givens(puzzle.givens), deadline)
    marks = [clue for clue in puzzle.clues() if clue.kind != "given"]
    if len(grids) == 1:
        true = grids[0]
        return [
            _blamed(mark, true[mark.cell]) for mark in marks if true[mark.cell] not in mark.digits
        ]
    if not grids:
        return []
    # With several solutions no mark is wrong in itself: bisect for the first that leaves none.
    fine, fatal = 0, len(marks)
    while fatal - fine > 1:
        middle = (fine + fatal) // 2
        if two_solutions(_with_only(puzzle, marks[:middle]), deadline):
            fine = middle
        else:
            fatal = middle
    others = ", given those before it" if fine else ""
    return [f"The givens have several solutions, but none with the {marks[fine]}{others}."]


def _blamed(clue: Clue, digit: int) -> str:
    if clue.kind == "entry":
        return f"The {clue} is wrong."
    return f"The pencil marks of {clue.cell} lack its true digit, {SYMBOLS[digit]}."


def _with_only(puzzle: Puzzle, marks: list[Clue]) -> Puzzle:
    return puzzle.replace(
        entries={clue.cell: clue.digits[0] for clue in marks if clue.kind == "entry"},
        candidates={clue.cell: clue.digits for clue in marks if clue.kind == "candidates"},
    )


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
