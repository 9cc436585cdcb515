"""Set equivalence: two sets of houses hold the same digits, and so do their leftovers."""

from collections.abc import Iterator
from typing import NamedTuple

from ...core.wording import listed
from ...engine.bits import bits_of
from ...engine.board import House
from ...implied.balances import Area, balances, equations, weights_of
from ...implied.equivalences import crossed_areas, one_sided_areas
from ..clues.gathering import clues_of
from ..clues.sums import Sum
from ..deductions import facts_of
from ..registry import strategy
from ..state import State
from ..step import Step
from ._survey import house_names, remembered
from ._telling import sentence_parts
from .arithmetic import by_sums

_MOST_AREAS = 150


class _Sides(NamedTuple):
    """Two sets of houses, and the candidates of the cells that each has once more."""

    houses: tuple[list[House], list[House]]
    masks: tuple[int, int]


@strategy("set-equivalence", 5.7, aliases=["set", "phistomefel"])
def set_equivalence(state: State) -> Iterator[Step]:
    """The cells left over on the two sides have the same digits, and so the same sum.

    Where one side has a house more, it has one more of each digit.
    """
    if not clues_of(state).all:
        return
    sums, sides = remembered(state, _survey, state.origin, lambda: _survey(state))
    for each in sides:
        for houses, masks in ((each.houses, each.masks), (each.houses[::-1], each.masks[::-1])):
            yield from _by_digits(state, _Sides(houses, masks))
    yield from by_sums(state, sums, lambda each, cells: True)


def _survey(state: State) -> tuple[list[Sum], list[_Sides]]:
    """Areas whose leftovers are mostly in sums, and those whose leftovers have few candidates."""
    board, network = state.board, state.board.network
    given = board.cells_of(state.placed)
    stated = equations(network, facts_of(state).unknowns)
    summed = given | bits_of(cell for each in stated for cell, _ in each.cells)
    areas = crossed_areas(network, summed, _MOST_AREAS) if stated else []
    sums = [Sum(board, each) for each in balances(network, stated, areas, 2 * board.size)]
    state.deadline.check()
    ranks = enumerate(state.ranks())
    narrow = bits_of(cell for cell, own in ranks if 2 * own.bit_count() <= board.size + 1)
    areas = one_sided_areas(network, narrow, _MOST_AREAS // 2)
    areas += crossed_areas(network, narrow, _MOST_AREAS // 2)
    sides = (_sides(state, each) for each in areas)
    return sums, list(filter(None, sides))


def _sides(state: State, area: Area) -> _Sides | None:
    board, weights = state.board, weights_of(state.board.network, area)
    if max(map(abs, weights)) != 1:
        return None
    by_name = {house.name: house for house in board.houses}
    added, taken = ([by_name[house.label] for house in side] for side in area)
    more, fewer = (board.mask_of(n for n, w in enumerate(weights) if w == s) for s in (1, -1))
    return _Sides((added, taken), (more, fewer))


def _by_digits(state: State, sides: _Sides) -> Iterator[Step]:
    """The first side may need all its open cells for some digits, or have no room for others."""
    board, (own, other), spare = (
        state.board,
        sides.masks,
        len(sides.houses[0]) - len(sides.houses[1]),
    )
    owed, spent = {}, 0
    for rank, digit in enumerate(board.digit_masks):
        lead = spare + (state.placed & other & digit).bit_count()
        lead -= (state.placed & own & digit).bit_count()
        if lead > 0:
            owed[rank] = lead
        elif lead + (state.alive & other & digit).bit_count() <= 0:
            spent |= 1 << rank
    free = (own.bit_count() // board.size) - (state.placed & own).bit_count()
    if sum(owed.values()) == free and (
        remove := state.alive & own & ~board.mask_of_ranks(bits_of(owed))
    ):
        digits = listed(board.symbol(rank) for rank, times in owed.items() for _ in range(times))
        finding, premises = (
            f"the first side has just enough open cells for its {digits}",
            state.placed,
        )
        yield _step(state, sides, finding, remove, premises & (own | other))
    elif remove := state.alive & own & board.mask_of_ranks(spent):
        premises = board.mask_of_ranks(board.ranks_of(remove)) & (other | (own & state.placed))
        yield _step(state, sides, "the second side has no more of some digits", remove, premises)


def _step(state: State, sides: _Sides, finding: str, remove: int, premises: int) -> Step:
    (first, second), (own, other) = sides
    spare = len(first) - len(second)
    extra = f", but for {abs(spare)} more of each in the {'first' if spare > 0 else 'second'}"
    details = [
        f"the first side is {listed(state.board.cells(own))}",
        f"the second side is {listed(state.board.cells(other))}",
    ]
    same = f"{house_names(first)} hold the same digits as {house_names(second)}"
    reason = f"{same}{extra if spare else ''}. Of the cells that they do not share, {finding}"
    uses = [house.source for house in first + second]
    return state.step(
        "set-equivalence",
        reason,
        remove=remove,
        premises=premises,
        houses=first + second,
        on=state.left & own & ~remove,
        off=state.left & other,
        uses=uses,
        parts=sentence_parts(state, "set-equivalence", details, uses),
    )
