"""What a clue cannot do without in one position."""

from ...engine.bits import below, member_list, members
from ..state import State
from ..strategies._survey import remembered
from .clue import Clue
from .facts import Facts
from .gathering import clues_of


def open_clues(state: State) -> list[Clue]:
    """The clues that have a diagram and two open cells or more."""
    if not (clues := clues_of(state).all):
        return []
    open_cells = state.board.cells_of(state.alive)
    return [
        each
        for each in clues
        if (each.cell_set & open_cells).bit_count() > 1 and (each.ways or each.ways_alone)
    ]


def needed_spots(state: State, clue: Clue) -> list[int]:
    """The spots of each digit that a clue must have and has not yet got."""
    left = state.board.network.derived(Facts).left(state) & clue.mask
    return remembered(state, (needed_spots, clue), left, lambda: _needed(state, clue, left))


def _needed(state: State, clue: Clue, left: int) -> list[int]:
    board, ways = state.board, clue.ways_within(left)
    assert ways
    lanes = below(board.size)  # each goes without one digit
    open_lanes = dict.fromkeys(member_list(left), lanes)
    for candidate in member_list(left & board.everything):
        open_lanes[candidate] ^= 1 << board.rank_of(candidate)
    needed = members(lanes & ~ways.completable(open_lanes, lanes))
    digits = (left & board.digit_masks[rank] for rank in needed)
    return [spots for spots in digits if spots and not spots & state.placed]


def exclusions(state: State, clue: Clue) -> dict[int, int]:
    """For each open candidate of a clue, the others that are in no way together with it."""
    left = state.board.network.derived(Facts).left(state) & clue.mask
    return remembered(state, (exclusions, clue), left, lambda: _exclusions(state, clue, left))


def _exclusions(state: State, clue: Clue, left: int) -> dict[int, int]:
    board, ways, lanes = state.board, clue.ways_within(left), left & state.alive
    assert ways
    open_lanes = dict.fromkeys(member_list(left), lanes)  # each supposes one candidate
    for candidate in member_list(lanes):
        open_lanes[candidate] = (lanes & ~board.cell_mask_of(candidate)) | (1 << candidate)
    _, supported = ways.supported_lanes(open_lanes, lanes)
    return {each: lanes & ~supported.get(each, 0) & ~(1 << each) for each in member_list(lanes)}
