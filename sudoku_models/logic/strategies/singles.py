"""Singles: a choice with one candidate left."""

from collections.abc import Iterator

from ...core.wording import counted, listed
from ..bits import members
from ..board import House
from ..registry import strategy
from ..state import State
from ..step import Step


@strategy("full-house", 1.0, aliases=["singles"])
def full_house(state: State) -> Iterator[Step]:
    """Fill the last empty cell of a house with the digit that it lacks."""
    return _singles(state, "full-house")


@strategy("last-digit", 1.1, aliases=["singles"])
def last_digit(state: State) -> Iterator[Step]:
    """Place a digit that is missing from the grid only once."""
    return _singles(state, "last-digit")


@strategy("hidden-single", 1.2, aliases=["singles"])
def hidden_single(state: State) -> Iterator[Step]:
    """Place a digit that has one spot left in a house.

    A house holds every digit, so this one must go there. That is false of a smaller group.
    """
    return _singles(state, "hidden-single")


@strategy("naked-single", 2.3, aliases=["sole-candidate", "singles"])
def naked_single(state: State) -> Iterator[Step]:
    """Place the only digit that a cell has left."""
    return _singles(state, "naked-single")


def single(state: State, bit: int) -> Step:
    """Word the single that `bit` of the counts stands for, by the easiest name that fits it."""
    return _worded(state, bit, _techniques(state, bit)[0])


def _singles(state: State, technique: str) -> Iterator[Step]:
    """Each candidate once: regions before lines, and more of the last digit placed first."""
    board = state.board
    latest = state.log[-1] if state.log else None
    digits = [each.digit for each in latest.placements] if isinstance(latest, Step) else []

    def ease(bit: int) -> tuple[bool, bool, int]:
        place = board.choice_place(bit // board.stride)
        digit = board.candidate(board.counters.owner[bit]).digit
        return isinstance(place, int) or bool(place[0].axis), digit not in digits, digit

    bits = members(board.counters.at_most(state.counts, 1))
    seen = set()
    for bit in sorted((bit for bit in bits if technique in _techniques(state, bit)), key=ease):
        if (candidate := board.counters.owner[bit]) not in seen:
            seen.add(candidate)
            yield _worded(state, bit, technique)


def _techniques(state: State, bit: int) -> list[str]:
    board = state.board
    place = board.choice_place(bit // board.stride)
    if isinstance(place, int):
        return ["naked-single"]
    house, rank = place
    if (state.placed & house.mask).bit_count() == board.size - 1:
        return ["full-house", "hidden-single"]
    if _is_last(state, rank):
        return ["last-digit", "hidden-single"]
    return ["hidden-single"]


def _is_last(state: State, rank: int) -> bool:
    digit = state.board.digit_masks[rank]
    return (state.alive & digit).bit_count() == 1


def _worded(state: State, bit: int, technique: str) -> Step:
    board = state.board
    choice, candidate = bit // board.stride, 1 << board.counters.owner[bit]
    place, premises = board.choice_place(choice), board.choice(choice)
    if isinstance(place, int):
        reason = f"{board.grid.cells[place]} has only one candidate left"
        return state.step(technique, reason, place=candidate, premises=premises, on=candidate)
    house, rank = place
    symbol, rating, blockers = board.symbol(rank), None, 0
    if technique == "full-house":
        reason, premises = f"{house.name} has one empty cell and lacks only {symbol}", house.mask
    elif technique == "last-digit":
        reason = f"{house.name} still needs its {symbol}, the last one missing from the grid"
        premises = board.digit_masks[rank]
    else:
        reason, blockers = _cross_hatching(state, house, rank, candidate)
        premises, rating = premises | blockers, 1.5 if house.axis else 1.2
    return state.step(
        technique,
        reason,
        place=candidate,
        premises=premises,
        houses=[house],
        on=candidate | blockers,
        rating=rating,
    )


def _cross_hatching(state: State, house: House, rank: int, spot: int) -> tuple[str, int]:
    """How a person spots a hidden single, and the placed digits from which they look."""
    board = state.board
    free = [cell for cell in house.cells if not state.placed & board.cell_masks[cell]]
    others = board.mask_of(free) & board.digit_masks[rank] ^ spot
    placed = list(members(state.placed & board.digit_masks[rank]))
    blockers = 0
    while placed and others:
        best = max(placed, key=lambda blocker: (board.excludes[blocker] & others).bit_count())
        if not board.excludes[best] & others:
            break
        blockers |= 1 << best
        others &= ~board.excludes[best]
    symbol = board.symbol(rank)
    means = [f"cross-hatching from {listed(board.cells(blockers))}"] if blockers else []
    if others:
        means.append(f"its removal from {listed(board.cells(others))}")
    where = f"of the {counted(len(free), 'free cell')} in {house.name}"
    if not means:
        return f"{house.name} has one free cell for {symbol}", blockers
    return f"{where}, {listed(means)} leave{'s' * (len(means) == 1)} one for {symbol}", blockers
