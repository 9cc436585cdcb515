"""Running strategies to a fixed point."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from ..core.deadline import OutOfTime
from .deductions import dead_end
from .registry import Strategy, ladder
from .state import State
from .step import Step
from .strategies.intersections import locked_candidates
from .strategies.nets import strike
from .strategies.subsets import subsets
from .sweeping import sweep_alone, sweep_primitives, sweep_together

Prover = Callable[[], object]
"""It finds out how many solutions there are, and tells the state."""
_LADDER_SECONDS = 5.0
_DEAR_RATING = 6.0


def run(state: State, level: str) -> None:
    """Run the logic that a level names. It raises `OutOfTime`, keeping what it has found."""
    if level != "none":
        run_basic(state)
    if level == "full":
        _climb_for_a_while(state)


def _climb_for_a_while(state: State) -> None:
    """The ladder gets a few seconds, and at most half of what is left. A solver does the rest."""
    deadline = state.deadline
    state.deadline = deadline.within(min(_LADDER_SECONDS, deadline.remaining / 2))
    with suppress(OutOfTime):
        climb(state, ladder())
    state.deadline = deadline


def run_basic(state: State) -> None:
    """Run the strategies that pay for themselves before a solver, cheapest first."""
    while not state.failed:
        state.deadline.check()
        state.run_singles()
        if state.failed or sweep_alone(state):
            continue
        if state.filled or not any(run_pass(state) for run_pass in _BASIC_PASSES):
            return


def _apply_all(state: State, find: Callable[[State], Iterable[Step]]) -> bool:
    """Apply every instance in one pass. Removals never spoil a pattern seen before them."""
    logged = len(state.log)
    for step in find(state):
        if step.eliminations:
            state.apply(step)
    return len(state.log) > logged


_BASIC_PASSES: list[Callable[[State], bool]] = [
    partial(strike, widths=[2]),
    partial(strike, widths=[3]),
    partial(_apply_all, find=locked_candidates),
    partial(_apply_all, find=subsets),
    sweep_together,
]


def climb(state: State, strategies: Sequence[Strategy], prove: Prover | None = None) -> None:
    """Make the easiest step again and again, until the grid is full or no strategy applies."""
    while not state.failed and not state.finished:
        found = (
            each for rung in rungs(state, strategies, prove) for each in rung.deductions(state)
        )
        if (deduction := dead_end(state) or next(found, None)) is None:
            return
        state.make(deduction)
    settle(state)


def settle(state: State) -> None:
    """The last digits may yet break a rule, or settle an unknown."""
    while not state.failed and sweep_primitives(state):
        pass


def rungs(state: State, strategies: Iterable[Strategy], prove: Prover | None) -> Iterator[Strategy]:
    """The strategies that may be used on this puzzle.

    `prove` is called before one that gains by `state.unique` or `state.solution`, so that an easy
    puzzle never pays for a proof of uniqueness.
    """
    for each in strategies:
        state.deadline.check()
        if prove and (each.needs_uniqueness or each.rating >= _DEAR_RATING):
            prove()
        if state.unique or not each.needs_uniqueness:
            yield each


def instances(
    state: State, strategies: Iterable[Strategy], prove: Prover | None = None
) -> Iterator[Step]:
    """Every step that the strategies see in this position, easiest strategy first."""
    if end := state.dead_end():
        return iter([end])
    return (step for each in rungs(state, strategies, prove) for step in each.find(state))
