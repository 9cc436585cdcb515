"""From a state's log to steps that a person can read."""

from dataclasses import replace

from ..core.deadline import NEVER
from ..core.primitives import Unknown
from .bits import members
from .state import State
from .step import Step
from .strategies.singles import single


def steps_of(state: State) -> tuple[Step, ...]:
    """Word each logged deduction, and find the earlier ones that it rests on."""
    past = state.copy()
    past.counts, past.placed = state.origin
    past.ranges = {unknown: unknown.values for unknown in state.ranges}
    past.deadline, past.failed, past.memo = NEVER, False, {}
    at_start = past.alive
    remover: dict[int, int] = {}
    narrowers: dict[Unknown, list[int]] = {unknown: [] for unknown in state.ranges}
    steps = []
    for number, entry in enumerate(state.log):
        step = single(past, entry) if isinstance(entry, int) else entry
        step = step if isinstance(step, Step) else step(past)
        before = past.alive
        needs = {remover[gone] for gone in members(step.premises & (at_start ^ before))}
        needs.update(*(narrowers[unknown] for unknown in step.unknowns))
        steps.append(replace(step, needs=tuple(sorted(needs))))
        past.apply(step)
        remover |= dict.fromkeys(members(before ^ past.alive), number)
        for unknown, _ in step.narrowed:
            narrowers[unknown].append(number)
    return tuple(steps)


def ancestors(steps: tuple[Step, ...], number: int) -> list[int]:
    """The indices of step `number` and of all that it rests on, in order."""
    wanted = {number}
    for earlier in range(number, -1, -1):
        if earlier in wanted:
            wanted.update(steps[earlier].needs)
    return sorted(wanted)
