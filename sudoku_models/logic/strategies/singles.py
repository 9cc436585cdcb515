"""Singles: a choice with one candidate left."""

from collections.abc import Iterator

from ...core.bits import member_list
from ..deductions import Single, single
from ..registry import strategy
from ..state import State


@strategy("full-house", 1.0, aliases=["singles"])
def full_house(state: State) -> Iterator[Single]:
    """Fill the last empty cell of a house with the digit that it lacks."""
    return _singles(state, "full-house")


@strategy("last-digit", 1.1, aliases=["singles"], graded=False)
def last_digit(state: State) -> Iterator[Single]:
    """Place a digit that is missing from the grid only once."""
    return _singles(state, "last-digit")


@strategy("hidden-single", 1.2, aliases=["singles"])
def hidden_single(state: State) -> Iterator[Single]:
    """Place a digit that has one spot left in a house.

    A house holds every digit, so this one must go there. That is false of a smaller group.
    """
    return _singles(state, "hidden-single")


@strategy("naked-single", 2.3, aliases=["sole-candidate", "singles"])
def naked_single(state: State) -> Iterator[Single]:
    """Place the only digit that a cell has left."""
    return _singles(state, "naked-single")


def _singles(state: State, technique: str) -> Iterator[Single]:
    """Each candidate once: more of the last digit placed first, and regions before lines."""
    board, seen = state.board, set()

    def order(each: Single) -> tuple[bool, bool, int]:
        house = board.choice_houses[each.choice]
        rank = board.rank_of(each.mask.bit_length() - 1)
        is_same_digit = each.mask & state.alive & board.digit_mask_of(state.latest)
        return not is_same_digit, bool(house and house.axis), rank

    for each in sorted([s for s in state.survey(_every) if s.fits(state, technique)], key=order):
        if each.candidate not in seen:
            seen.add(each.candidate)
            yield Single(each.choice, each.mask, each.candidate, technique)


def _every(state: State) -> list[Single]:
    return [
        single(state, bit) for bit in member_list(state.board.counters.at_most(state.counts, 1))
    ]
