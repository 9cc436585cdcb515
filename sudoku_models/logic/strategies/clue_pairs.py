"""Two clues together."""

from collections.abc import Iterator
from typing import cast

from ...engine.bits import members
from ..clues.clue import Clue
from ..clues.gathering import clues_of
from ..clues.pairs import Pair, neighbours
from ..deductions import facts_of
from ..findings import Finding
from ..registry import strategy
from ..state import State
from ..step import Step

_MOST_ARCS_TO_TELL = 8_000
_MOST_EDGES = 250
"""Of the two clues' own diagrams. Past it, the two are seldom tight enough to say more together."""


@strategy("clue-pair", 4.7)
def clue_pairs(state: State) -> Iterator[Step]:
    """Remove a digit that is in no way of filling two clues that overlap or share a house."""
    if len(clues_of(state).all) < 2:
        return
    board, left = state.board, facts_of(state).left(state)
    for first, second in neighbours(state):
        state.deadline.check()
        if (pair := _in_position(state, first, second, left)) is None:
            continue
        supported = pair.supported(left, state.deadline)
        if supported is not None and not left & pair.spoken & ~supported:
            continue
        # Pencil marks made it quick to find. It is told without them if its diagram allows.
        filled = board.mask_of(members(board.cells_of(state.placed & pair.mask)))
        plainer = Pair(first, second, filled & ~left)
        plainer.most_arcs = _MOST_ARCS_TO_TELL
        false = 0 if supported is None else left & pair.spoken & ~supported
        if step := Finding(plainer if plainer.ways else pair, false).step(state):
            yield step


def _in_position(state: State, first: Clue, second: Clue, left: int) -> Pair | None:
    """One that was too large is tried again once it has lost a quarter of its facts."""
    known = cast("dict[tuple[Clue, Clue], Pair]", state.memo.setdefault(Pair, {}))
    if not (first.mask & state.alive and second.mask & state.alive):
        return None
    if (pair := known.get((first, second))) and not pair.assumed & left:
        earlier, now = (pair.mask & ~pair.assumed).bit_count(), (pair.mask & left).bit_count()
        if pair.ways or 4 * now > 3 * earlier:
            return pair if pair.ways else None
    own = [each.ways_within(left) for each in (first, second)]
    if sum(_MOST_EDGES if ways is None else ways.size for ways in own) >= _MOST_EDGES:
        return None
    pair = known[first, second] = Pair(first, second, ~left)
    return pair if pair.ways else None
