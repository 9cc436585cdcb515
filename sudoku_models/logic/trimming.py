"""Cutting a run of deductions down to those that its goals rest on."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..core.deadline import Deadline
from ..engine.bits import members
from .deductions import Deduction, Forced, Said, facts_of, placing
from .state import Entry, State
from .step import Step


class Move(NamedTuple):
    """A deduction where it was made."""

    deduction: Deduction
    left: int
    """The facts that were open before it."""
    removed: int
    settled: int
    """The facts whose absence costs it nothing to rely on."""
    is_goal: bool = False


class Kept(NamedTuple):
    move: Move
    wanted: int
    """The part of its result that something rests on."""
    premises: int


def trimmed(moves: Sequence[Move], deadline: Deadline, wanted: int = 0) -> Iterator[Kept]:
    """The goals, the moves that remove any of `wanted`, and all that those rest on, last first."""
    for move in reversed(moves):
        own = move.removed if move.is_goal else move.removed & wanted
        if own or move.is_goal:
            premises = move.deduction.premises(move.left, own, move.settled, deadline) & ~move.left
            wanted |= premises & ~move.settled
            yield Kept(move, own, premises)


def made(state: State, entries: Iterable[Entry]) -> Iterator[tuple[Deduction, int, int]]:
    """Make the entries of a log again. Gives each deduction, the facts before it, and its loss."""
    facts = facts_of(state)
    left = facts.left(state)
    for entry in entries:
        for deduction in _deductions(state, entry):
            deduction.make(state)
            before, left = left, facts.left(state)
            yield deduction, before, before ^ left


def _deductions(state: State, entry: Entry) -> Iterator[Deduction]:
    board = state.board
    if isinstance(entry, int):
        choice = board.counters.choice_of(entry)
        yield Forced(choice, board.choices[choice], board.counters.owner[entry])
    elif not isinstance(entry, Step):
        yield from entry(state)
    elif isinstance(entry.source, Deduction):
        yield entry.source
        yield from placing(board, members(board.bits(entry.placements)))
    else:
        yield Said(entry, facts_of(state).mask_of(entry.unknowns))
