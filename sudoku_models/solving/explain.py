"""Explaining a puzzle from its clues to its last digit."""

from collections.abc import Iterable
from contextlib import suppress

from ..core.deadline import Deadline, OutOfTime
from ..core.lowering import lower
from ..core.puzzle import Puzzle
from ..core.report import Status
from ..core.wording import counted
from ..formats.reading import Source, load
from ..logic.planning import solve, with_needs
from ..logic.registry import ladder
from ..logic.state import State
from ..logic.step import Step
from . import verify as verifying
from .explanation import Explanation
from .mistakes import mistakes_in
from .options import whole_number
from .proof import Proof

_SHORTEST_CHAIN = 3


def explain(
    puzzle: Source,
    *,
    techniques: str | Iterable[str] | None = None,
    chain_length: int | None = None,
    verify: bool = False,
    time_limit: float | None = None,
) -> Explanation:
    """Solve a puzzle as a person would, by the easiest step each time. No solver makes a step.

    `techniques` names the only strategies to use, and `chain_length` is the most links in a
    chain. Where logic gets stuck or the time runs out, the explanation says so and ends there.
    With `verify`, CP-SAT confirms each step, and one that it refutes raises `SolverError`.

    >>> explanation = explain("1.../..2./.3../...4")
    >>> explanation.solved, explanation.steps[0].technique
    (True, 'hidden-single')
    """
    strategies, deadline = ladder(techniques), Deadline(time_limit)
    state, status = started(load(puzzle), deadline, chain_length), Status.TIMEOUT
    proof, found = Proof(state), list[Step]()
    with suppress(OutOfTime):
        deadline.check()
        found.extend(solve(state, strategies, proof))
        status = proof.outcome()
    steps = with_needs(state.origin.copy(), found)
    verdict = _verdict(state, status, counted(len(steps), "step"))
    if status is Status.NONE and state.puzzle.has_marks:
        with suppress(OutOfTime):
            if mistakes := mistakes_in(state.puzzle, deadline):
                verdict = " ".join(["This position has no solution.", *map(str, mistakes)])
    verified = _verified(steps, deadline) if verify else None
    return Explanation(state.puzzle, steps, status, state.position(), verdict, verified)


def _verified(steps: tuple[Step, ...], deadline: Deadline) -> bool:
    with suppress(OutOfTime):
        verifying.verify(steps, deadline)
        return True
    return False


def checked_length(links: int | None) -> int | None:
    return None if links is None else whole_number("the chain length", links, _SHORTEST_CHAIN)


def started(puzzle: Puzzle, deadline: Deadline, chain_length: int | None) -> State:
    """The puzzle's first position. If lowering the rules used up the time, it has only the grid."""
    try:
        state = State(puzzle, deadline)
    except OutOfTime:
        state = State(puzzle, deadline, network=lower(puzzle.grid, {}))
    state.chain_length = checked_length(chain_length)
    return state


def _verdict(state: State, status: Status, steps: str) -> str:
    if status is Status.TIMEOUT:
        return f"The time ran out after {steps}."
    if status is Status.MULTIPLE:
        return f"Logic is stuck after {steps}: the puzzle has several solutions."
    if status is Status.NONE:
        if state.failed or state.filled:
            return "The puzzle has no solution."
        return f"Logic is stuck after {steps}: the puzzle has no solution."
    if state.finished:
        return f"Solved in {steps}."
    return f"Logic is stuck after {steps}: the one solution needs other techniques."
