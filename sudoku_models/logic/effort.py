"""How long a solve takes a person: the sum, over its rounds, of how scarce the moves are."""

from collections.abc import Iterable
from math import sqrt

from ..core.bits import members
from .grading import HIDDEN, NAKED, Round, house_fields
from .state import State

_CELLS_A_UNIT = 10


def effort(state: State, rounds: Iterable[Round]) -> float:
    """Solve `state` again as a person would, and add up the searching.

    Hidden singles come first, then naked ones. Where there are none, the next of the grader's
    `rounds` that still removes something is taken over.
    """
    total = 1 + _place_singles(state)
    for each in rounds:
        if removed := state.alive & ~each.left:
            total += _cost(state, each.rating, state.board.count_cells(removed))
            state.remove(removed)
            total += _place_singles(state)
    return round(total, 1)


def _place_singles(state: State) -> float:
    counters, total = state.board.counters, 0.0
    regions, lines = state.board.network.derived(house_fields)
    while singles := counters.at_most(state.counts, 1):
        hidden = singles & (regions | lines)
        moves = {counters.owner[bit] for bit in members(hidden or singles)}
        total += _cost(state, HIDDEN if hidden else NAKED, len(moves))
        for candidate in moves:
            state.place(candidate)
    return total


def _cost(state: State, rating: float, moves: int) -> float:
    """A round is a search of the empty cells: slower for a hard move, and quicker for many."""
    empty = len(state.board.cell_masks) - state.placed.bit_count()
    return (rating / HIDDEN) ** 2 * empty / sqrt(moves) / _CELLS_A_UNIT
