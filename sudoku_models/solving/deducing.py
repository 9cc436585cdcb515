"""Logic's part in solving: it may settle a puzzle, or say why that has no solution."""

from contextlib import suppress

from ..core.deadline import Deadline, OutOfTime
from ..core.puzzle import Puzzle
from ..engine.tally import Tally
from ..logic.running import run, run_basic
from ..logic.state import State
from ..logic.step import Step
from .findings import Findings


def settles(state: State, level: str, findings: Findings) -> bool:
    """Run logic, and say whether it found a contradiction or the one solution."""
    with findings.timed("logic_seconds"):
        run(state, level)
    tally = findings.begin("logic")
    tally.exhausted = state.failed or (state.filled and _judged(state, tally))
    return tally.exhausted


def _judged(state: State, tally: Tally) -> bool:
    """Whether a full grid settles the matter, although some unknowns may still be open."""
    network, domains = state.puzzle.network(), state.domains()
    known = {variable: left[0] for variable, left in domains.items() if len(left) == 1}
    if not known.keys() >= set(network.outputs):
        return False
    # With unknowns open the primitives may yet fail, so the rules' own check decides.
    if len(known) == len(domains) or not state.puzzle.broken_by(network.filling(known)):
        tally.add(known)
    return True


def contradiction(puzzle: Puzzle, deadline: Deadline, *, deduce: bool) -> str | None:
    """Clues that clash; or, if it may `deduce`, the contradiction that basic logic reaches."""
    state = State(puzzle)
    if deduce:
        state.deadline = deadline
        with suppress(OutOfTime):
            run_basic(state)
    return contradiction_in(state)


def contradiction_in(state: State) -> str | None:
    last = state.log[-1] if state.failed else None
    return last.text if isinstance(last, Step) else None
