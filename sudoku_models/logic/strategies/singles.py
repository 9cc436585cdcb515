"""Singles: a choice with one candidate left."""

from collections.abc import Iterator
from typing import NamedTuple, cast

from ...core.cells import Region
from ...core.network import Network
from ...core.wording import capitalized, counted, listed
from ...engine.bits import highest, member_list
from ...engine.board import Board, House
from ..deductions import credit
from ..registry import strategy
from ..results import LONGEST_REASON
from ..state import State, rules_at
from ..step import Pattern, Step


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
    choice = _choices(state)[state.board.counters.choice_of(bit)]
    names = ("naked-single", "full-house", "last-digit", "hidden-single")
    return _worded(state, choice, next(name for name in names if _fits(state, choice, name)))


def retold(state: State, step: Step) -> Step:
    """A single as it is spotted in this position. Any other step stays as it is."""
    board = state.board
    if step.technique not in ("hidden-single", "naked-single") or len(step.placements) != 1:
        return step
    candidate = board.number(*step.placements[0])
    choices = _choices(state)
    if step.technique == "naked-single":
        return _worded(state, choices[board.cell_of(candidate)], step.technique)
    for choice in choices[len(board.cell_masks) :]:
        is_alone = (choice.mask & state.alive) == (1 << candidate)
        if is_alone and (choice.region,) == step.pattern.houses:
            return _worded(state, choice, step.technique)
    return step


class _Choice(NamedTuple):
    """A cell, or a digit in a house."""

    mask: int
    uses: tuple[str, ...]
    house: House | None = None
    region: Region | None = None
    rank: int = 0


def _choices(state: State) -> list[_Choice]:
    return state.board.network.derived(_every_choice)


def _every_choice(network: Network) -> list[_Choice]:
    board = network.derived(Board)
    through = [tuple(rules_at(board, cell)) for cell in range(len(board.cell_masks))]
    choices = list(map(_Choice, board.cell_masks, through))
    for house, region in zip(board.houses, map(board.region, board.houses), strict=True):
        choices += [
            _Choice(house.mask & digit, (house.source,), house, region, rank)
            for rank, digit in enumerate(board.digit_masks)
        ]
    return choices


def _singles(state: State, technique: str) -> Iterator[Step]:
    """Each candidate once: more of the last digit placed first, and regions before lines."""
    found = [choice for choice in _settled(state) if _fits(state, choice, technique)]
    if len(found) > 1:
        board, alive = state.board, state.alive
        latest = state.log[-1] if state.log else None
        placements = latest.placements if isinstance(latest, Step) else ()
        same = board.digit_masks[board.rank[placements[0].digit]] & alive if placements else 0
        found.sort(key=lambda c: (not c.mask & same, bool(c.house and c.house.axis), c.rank))
    seen = 0
    for choice in found:
        if not choice.mask & seen:
            seen |= choice.mask & state.alive
            yield _worded(state, choice, technique)


def _settled(state: State) -> list[_Choice]:
    """The choices with one candidate left. Each kind of single asks, so the answer is kept."""
    counts, settled = cast("tuple[int, list[_Choice]]", state.memo.get(_settled, (None, [])))
    if counts != state.counts:
        choices, counters = _choices(state), state.board.counters
        bits = member_list(counters.at_most(state.counts, 1))
        settled = [choices[counters.choice_of(bit)] for bit in bits]
        state.memo[_settled] = state.counts, settled
    return settled


def _fits(state: State, choice: _Choice, technique: str) -> bool:
    if choice.house is None:
        return technique == "naked-single"
    if technique == "full-house":
        return (state.placed & choice.house.mask).bit_count() == state.board.size - 1
    if technique == "last-digit":
        return (state.counts & state.board.digit_masks[choice.rank]).bit_count() == 1
    return technique == "hidden-single"


def _worded(state: State, choice: _Choice, technique: str) -> Step:
    board, (premises, uses, house, region, rank) = state.board, choice
    spot = premises & state.counts
    placement = board.candidate(highest(spot))
    symbol, rating, blockers = board.grid.symbol(placement.digit), None, 0
    if house is None:
        reason = f"{placement.cell} has only one candidate left{credit(state, premises)}"
    elif technique == "full-house":
        reason = f"{house.name} has one empty cell and lacks only {symbol}"
        premises = state.placed & house.mask
    elif technique == "last-digit":
        reason = f"{house.name} still needs its {symbol}, the last one missing from the grid"
        digit = board.digit_masks[rank]
        premises = digit & ~board.excluded_by_any(state.placed & digit)
    else:
        reason, blockers = _cross_hatching(state, house, rank, spot)
        premises, rating = premises | blockers, 1.5 if house.axis else 1.2
    # Most steps are singles, so they go without the generality of `State.step`.
    on = board.candidates(spot | blockers) if blockers else (placement,)
    return Step(
        technique,
        capitalized(board.grid.worded(f"{reason}, so {placement}.")),
        (placement,),
        rating=rating,
        pattern=Pattern(tuple([cell for cell, _ in on]), (region,) if region else (), on),
        premises=premises,
        position=state.position(),
        uses=uses,
        reason=reason,
    )


def _cross_hatching(state: State, house: House, rank: int, spot: int) -> tuple[str, int]:
    """How a person spots a hidden single, and the placed digits from which they look."""
    board, digit = state.board, state.board.digit_masks[rank]
    free = [mask for cell in house.cells if not state.placed & (mask := board.cell_masks[cell])]
    others = sum(free) & digit & ~spot
    views = {each: board.excludes[each] & others for each in member_list(state.placed & digit)}
    blockers = 0
    while views := {each: view & others for each, view in views.items() if view & others}:
        best = max(views, key=lambda blocker: views[blocker].bit_count())
        blockers |= 1 << best
        others ^= views[best]
    symbol, where = board.symbol(rank), f"of the {counted(len(free), 'free cell')} in {house.name}"
    hatching = f"cross-hatching from {listed(board.cells(blockers))}"
    if others:
        rest = f", and {hatching} leaves one of the rest" if blockers else ""
        barred = f"{listed(board.cells(others))} can no longer be {symbol}{credit(state, others)}"
        reason = f"{house.name} has {counted(len(free), 'free cell')} for its {symbol}, "
        reason += f"but {barred}{rest}"
    elif blockers:
        reason = f"{where}, {hatching} leaves one for {symbol}"
    else:
        reason = f"{house.name} has one free cell for {symbol}"
    if len(reason) > LONGEST_REASON:
        reason = f"{where}, only one can still be {symbol}"
    return reason, blockers
