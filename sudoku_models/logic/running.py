"""Running strategies to a fixed point."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from ..core.deadline import OutOfTime
from .registry import Finder, Strategy, ladder
from .state import State
from .step import Step
from .strategies.intersections import locked_candidates
from .strategies.net import sweep_net
from .strategies.subsets import subsets
from .sweeping import sweep_alone, sweep_primitives, sweep_together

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
    _word_the_end(state)


def _word_the_end(state: State) -> None:
    """A contradiction is the answer to why there is no solution, so it is worded at once."""
    if state.failed and state.log and callable(last := state.log[-1]):
        state.log[-1:] = [step for each in last(state) if (step := each.step(state))]


def _apply_all(state: State, find: Finder) -> bool:
    """Apply every instance in one pass. Removals never spoil a pattern seen before them."""
    logged = len(state.log)
    for step in find(state):
        if step.eliminations:
            state.apply(step)
    return len(state.log) > logged


_BASIC_PASSES: list[Callable[[State], bool]] = [
    sweep_net,
    partial(sweep_net, ways=3),
    partial(_apply_all, find=locked_candidates),
    partial(_apply_all, find=subsets),
    sweep_together,
]


def climb(
    state: State, strategies: Sequence[Strategy], prove: Callable[[], object] | None = None
) -> None:
    """Make the easiest step again and again, until the grid is full or no strategy applies."""
    while not state.failed and not state.finished:
        if not _apply_first(state, instances(state, strategies, prove)):
            return
    # The last digits may yet break a rule, or settle an unknown.
    while not state.failed and sweep_primitives(state):
        pass
    _word_the_end(state)


def instances(
    state: State, strategies: Iterable[Strategy], prove: Callable[[], object] | None = None
) -> Iterator[Step]:
    """Every step that the strategies see in this position, easiest strategy first.

    `prove` is called before a strategy that gains by `state.unique` or `state.solution`, so that
    an easy puzzle never pays for a proof of uniqueness.
    """
    if (dead_end := state.dead_end()) is not None:
        yield dead_end
        return
    for each in strategies:
        state.deadline.check()
        if prove and (each.needs_uniqueness or each.rating >= _DEAR_RATING):
            prove()
        if state.unique or not each.needs_uniqueness:
            yield from each.find(state)


def _apply_first(state: State, steps: Iterator[Step]) -> bool:
    if (step := next(steps, None)) is not None:
        state.apply(step)
    return step is not None
