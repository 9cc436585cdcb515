"""From a state's log to steps that a person can read."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ..core.deadline import NEVER
from ..core.primitives import Unknown
from ..engine.bits import union
from ..engine.store import full_ranges
from .deductions import EVERYTHING, facts_of
from .findings import Confinement, Finding
from .merging import merged
from .state import Entry, State, layer_givens
from .step import CONTRADICTION, Step
from .strategies.singles import retold, single
from .trimming import Kept, Move, made, trimmed


def steps_of(state: State) -> tuple[Step, ...]:
    """Word each logged deduction, and find the earlier ones that it rests on."""
    past = _origin(state)
    return _linked(past, (step for entry in state.log for step in _worded(past, entry)))


def tidied(state: State) -> tuple[Step, ...]:
    """The log as a solver would write it up, with each elimination put off until it is used.

    One that is never used is left out, unless logic is stuck. It raises `OutOfTime`.
    """
    moves = list(_moves(_origin(state), state.log, placements_count=True))
    return _written_up(state, moves, 0 if state.failed or state.finished else EVERYTHING)


def leading_to_the_last(state: State) -> tuple[Step, ...]:
    """The same for just what the log's last deduction, such as a contradiction, rests on."""
    moves = list(_moves(_origin(state), state.log, placements_count=False))
    moves[-1:] = [last._replace(is_goal=True) for last in moves[-1:]]
    return _written_up(state, moves, 0)


def _written_up(state: State, moves: list[Move], wanted: int) -> tuple[Step, ...]:
    past, kept = _origin(state), list(trimmed(moves, state.deadline, wanted))[::-1]
    past.deadline = state.deadline
    steps, past = _linked(past, _Schedule(past, kept).steps(wanted)), _origin(state)
    return _linked(past, (step.changed(source=None) for step in merged(past, steps)))


def replayed(state: State, steps: Iterable[Step]) -> tuple[Step, ...]:
    """Make some steps of a longer solve on `state`, and give them their new `needs`."""
    return _linked(state, (_moved(step, state) for step in steps))


def leading_somewhere(state: State, steps: Sequence[Step]) -> list[Step]:
    """The steps that the placed digits, or the contradiction, cannot do without."""
    is_refuted = bool(steps) and steps[-1].technique == CONTRADICTION
    whole = [step.changed(source=None) for step in steps]
    moves = list(_moves(state, whole, placements_count=not is_refuted))
    kept = {id(each.move) for each in trimmed(moves, NEVER)}
    return [step for step, move in zip(steps, moves, strict=True) if id(move) in kept]


def _origin(state: State) -> State:
    past = state.copy()
    past.counts, past.placed = state.origin
    past.ranges = full_ranges(state.ranges) | state.board.network.derived(layer_givens)
    past.deadline, past.failed, past.memo, past.swept = NEVER, False, {}, {}
    return past


def _worded(state: State, entry: Entry) -> Iterator[Step]:
    if isinstance(entry, int):
        yield single(state, entry)
    elif isinstance(entry, Step):
        yield entry
    else:
        for deduction in entry(state):
            if step := deduction.step(state, deduction.result):
                yield step


def _moves(state: State, entries: Iterable[Entry], *, placements_count: bool) -> Iterator[Move]:
    """Where every placement is a goal, what a placed digit excludes needs no other reason."""
    facts, board = facts_of(state), state.board
    settled, placed = ~facts.left(state), state.placed
    layers = facts.mask_of(facts.places) & ~board.everything
    for deduction, left, removed in made(state, entries):
        is_placing = placements_count and bool((state.placed ^ placed) or removed & layers)
        yield Move(deduction, left, removed, settled, is_placing or state.failed)
        if is_placing:
            settled |= board.excluded_by_any(state.placed ^ placed)
            placed = state.placed


class _Schedule:
    """Words the goals in order, and any other move just before the first that needs it."""

    def __init__(self, state: State, kept: list[Kept]) -> None:
        self._state, self._facts, self._kept = state, facts_of(state), kept
        self._waiting = dict.fromkeys(range(len(kept)))
        self._wanted = union(each.wanted for each in kept)

    def steps(self, wanted: int) -> Iterator[Step]:
        """Each must be made before the next is read. Last come those that only `wanted` needs."""
        for number, each in enumerate(self._kept):
            if each.move.is_goal:
                yield from self._with_premises(number)
        for number, each in enumerate(self._kept):
            if number in self._waiting and each.wanted & wanted:
                yield from self._with_premises(number)

    def _with_premises(self, number: int) -> Iterator[Step]:
        del self._waiting[number]
        (move, _, premises), state = self._kept[number], self._state
        for earlier in [each for each in self._waiting if each < number]:
            other = self._kept[earlier]
            if earlier not in self._waiting or not (due := other.wanted & self._facts.left(state)):
                continue
            # A pattern is told while it can still be seen.
            is_spoilt = move.is_goal and other.move.deduction.pattern(state) & move.removed
            if due & premises or is_spoilt:
                yield from self._with_premises(earlier)
        deduction = move.deduction
        left = self._facts.left(state)
        for other_number in list(self._waiting):
            other = self._kept[other_number]
            is_ready = not (other.premises | other.move.settled) & left
            if is_ready and (both := deduction.joined(other.move.deduction)):
                deduction = both
                del self._waiting[other_number]
        if isinstance(deduction, Finding | Confinement):
            deduction = replace(deduction, generous=True)
        if step := deduction.step(state, self._wanted):
            yield retold(state, step) if step.placements else step


def _moved(step: Step, state: State) -> Step:
    return retold(state, step.changed(position=state.position()))


def _linked(state: State, worded: Iterable[Step]) -> tuple[Step, ...]:
    """Make each step before the next is read, up to any contradiction."""
    at_start = alive = state.alive
    removals: list[int] = []
    narrowers: dict[Unknown, list[int]] = defaultdict(list)
    steps = []
    for number, step in enumerate(worded):
        gone = step.premises & (at_start ^ alive)
        needs = [earlier for earlier, removed in enumerate(removals) if removed & gone]
        if step.unknowns:
            needs = sorted(set(needs).union(*(narrowers[each] for each in step.unknowns)))
        steps.append(step.changed(needs=tuple(needs)))
        state.apply(step)
        removals.append(alive ^ state.alive)
        alive = state.alive
        for unknown, _ in step.narrowed:
            narrowers[unknown].append(number)
        if state.failed:
            break
    return tuple(steps)


def ancestors(steps: Sequence[Step], *numbers: int) -> list[int]:
    """The indices of some steps and of all that they rest on, in order."""
    wanted = set(numbers)
    for earlier in range(max(numbers, default=-1), -1, -1):
        if earlier in wanted:
            wanted.update(steps[earlier].needs)
    return sorted(wanted)
