"""Running strategies to a fixed point."""

from collections.abc import Iterator, Sequence

from .registry import Strategy, ladder
from .state import State
from .step import Step
from .strategies.arithmetic import sweep_primitives
from .strategies.intersections import locked_candidates
from .strategies.net import sweep_net
from .strategies.subsets import subsets

LEVELS = ("none", "basic", "full")


def run(state: State, level: str) -> None:
    """Run the logic of one of the `LEVELS`. It raises `OutOfTime`, keeping what it has found."""
    if level != "none":
        run_basic(state)
    if level == "full":
        climb(state, ladder())


def run_basic(state: State) -> None:
    """Run the strategies that pay for themselves before a solver, cheapest first."""
    while not state.failed:
        state.deadline.check()
        state.run_singles()
        if state.failed or sweep_primitives(state):
            continue
        if state.filled:
            return
        if not (sweep_net(state) or _apply_first(state, _patterns(state))):
            return


def _patterns(state: State) -> Iterator[Step]:
    yield from locked_candidates(state)
    yield from subsets(state)


def climb(state: State, strategies: Sequence[Strategy]) -> None:
    """Make the easiest step again and again, until the grid is full or no strategy applies."""
    while not state.failed and not state.filled:
        if not _apply_first(state, instances(state, strategies)):
            return
    # The last digits may yet break a rule, or settle an unknown.
    while not state.failed and sweep_primitives(state):
        pass


def instances(state: State, strategies: Sequence[Strategy]) -> Iterator[Step]:
    """Every step that the strategies see in this position, easiest strategy first."""
    if (dead_end := state.dead_end()) is not None:
        yield dead_end
        return
    for each in strategies:
        state.deadline.check()
        if state.unique or not each.needs_uniqueness:
            yield from each.find(state)


def _apply_first(state: State, steps: Iterator[Step]) -> bool:
    if (step := next(steps, None)) is not None:
        state.apply(step)
    return step is not None
