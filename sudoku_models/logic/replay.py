"""From a state's log to steps that a person can read."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from ..core.deadline import NEVER
from ..core.primitives import Unknown
from ..engine.bits import union
from ..engine.store import full_ranges
from .state import Entry, State
from .step import CONTRADICTION, Step
from .strategies.singles import seen_afresh, single


def steps_of(state: State) -> tuple[Step, ...]:
    """Word each logged deduction, and find the earlier ones that it rests on."""
    past = state.copy()
    past.counts, past.placed = state.origin
    past.ranges = full_ranges(state.ranges)
    past.deadline, past.failed, past.memo, past.swept = NEVER, False, {}, {}
    return _linked(past, state.log)


def replayed(state: State, steps: Iterable[Step]) -> tuple[Step, ...]:
    """Make some steps of a longer solve on `state`, and give them their new `needs`."""
    return _linked(state, [partial(_moved, step) for step in steps])


def leading_somewhere(state: State, steps: Sequence[Step]) -> list[int]:
    """The indices of the steps that the placed digits, or the contradiction, cannot do without."""
    if steps and steps[-1].technique == CONTRADICTION:
        return ancestors(steps, len(steps) - 1)
    # Every placement stays, so an elimination is spare once a placed digit would have made it.
    wanted, covered = 0, [state.placed]
    for step in steps:
        placed = [state.board.number(*each) for each in step.placements]
        covered.append(covered[-1] | union(state.board.excludes[n] | (1 << n) for n in placed))
    kept, unknowns = [], set[Unknown]()
    for number, step in reversed(list(enumerate(steps))):
        removed = state.board.bits(step.eliminations)
        if step.placements or removed & wanted or unknowns & dict(step.narrowed).keys():
            kept.append(number)
            wanted |= step.premises & ~covered[number]
            unknowns.update(step.unknowns)
    return kept[::-1]


def _moved(step: Step, state: State) -> Step:
    if step.technique == "hidden-single":
        return seen_afresh(state, step)
    return replace(step, position=state.position())


def _linked(state: State, entries: Iterable[Entry]) -> tuple[Step, ...]:
    at_start = alive = state.alive
    removals: list[int] = []
    narrowers: dict[Unknown, list[int]] = defaultdict(list)
    steps = []
    for number, entry in enumerate(entries):
        step = single(state, entry) if isinstance(entry, int) else entry
        step = step if isinstance(step, Step) else step(state)
        gone = step.premises & (at_start ^ alive)
        needs = [earlier for earlier, removed in enumerate(removals) if removed & gone]
        if step.unknowns:
            needs = sorted(set(needs).union(*(narrowers[each] for each in step.unknowns)))
        steps.append(replace(step, needs=tuple(needs)))
        state.apply(step)
        removals.append(alive ^ state.alive)
        alive = state.alive
        for unknown, _ in step.narrowed:
            narrowers[unknown].append(number)
    return tuple(steps)


def ancestors(steps: Sequence[Step], *numbers: int) -> list[int]:
    """The indices of some steps and of all that they rest on, in order."""
    wanted = set(numbers)
    for earlier in range(max(numbers, default=-1), -1, -1):
        if earlier in wanted:
            wanted.update(steps[earlier].needs)
    return sorted(wanted)
