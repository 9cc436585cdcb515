"""A clue that must hold a digit points, and forms fish, as a house does."""

from collections.abc import Iterator
from typing import NamedTuple

from ...core.bits import below, bits_of, highest, members, union
from ...core.wording import listed
from ...implied.unions import house_families
from ..board import House
from ..clues.arguing import argue_for_digits
from ..clues.clue import WholeClue
from ..clues.gathering import clues_of, needed_digits
from ..deductions import Deduction, join
from ..findings import Confinement, confinements
from ..phrases import house_names
from ..registry import strategy
from ..state import State
from ..step import Step
from ..store import DomainStore
from .subsets import tight_sets

_FISH_SIZES = 2, 3


@strategy("clue-pointing", 2.7)
def clue_pointing(state: State) -> Iterator[Deduction]:
    """Where a clue cannot do without a digit in some cells, clear it from what sees them all."""
    board = state.board
    yield from join(
        each
        for clue, spots in needed_digits(state)
        for each in confinements(state, clue, clue.mask & board.digit_mask_of(highest(spots)))
        if each.spots == spots or clue.supported(state.left & ~each.spots) is None
    )


@strategy("wide-pointing", 3.3, graded=False)
def wide_pointing(state: State) -> Iterator[Deduction]:
    """The same for a house, whose spots a cell sees in several ways, such as by a knight's move."""
    board = state.board
    for house in board.houses if clues_of(state).all else ():
        for digit in board.by_digit(state.alive & house.mask):
            whole = house.mask & board.digit_mask_of(highest(digit))
            if digit.bit_count() > 1 and (remove := state.alive & board.excluded_by_all(digit)):
                yield Confinement(house, whole, digit, remove)


class _Base(NamedTuple):
    """A house or a clue that must hold a digit, and the spots left for it."""

    holder: House | WholeClue
    spots: int


@strategy("clue-fish", 4.1)
def clue_fish(state: State) -> Iterator[Step]:
    """Where n clues or houses need a digit in just n houses, clear it from the rest of those."""
    board, needs = state.board, dict[int, list[_Base]]()
    for clue, spots in needed_digits(state):
        needs.setdefault(board.rank_of(highest(spots)), []).append(_Base(clue, spots))
    for size in _FISH_SIZES:
        for rank, in_clues in sorted(needs.items()):
            state.deadline.check()
            open_spots = state.alive & board.digit_masks[rank]
            in_houses = [_Base(h, spots) for h in board.houses if (spots := open_spots & h.mask)]
            for bases, covers in _fish(state, in_clues + in_houses, len(in_clues), size):
                body = union(each.spots for each in bases)
                is_apart = body.bit_count() == sum(each.spots.bit_count() for each in bases)
                remove = open_spots & union(house.mask for house in covers) & ~body
                if is_apart and remove:
                    yield _fish_step(state, bases, covers, remove)


def _fish(
    state: State, bases: list[_Base], clues: int, size: int
) -> Iterator[tuple[list[_Base], list[House]]]:
    """The sets of bases, with one of the first `clues` among them, that lie in as many houses."""
    for family in state.derived(_families):
        reach = union(house.mask for house in family)
        crossed = [
            (number, bits_of(n for n, house in enumerate(family) if house.mask & base.spots))
            for number, base in enumerate(bases)
            if not base.spots & ~reach
        ]
        for chosen, covers in tight_sets(crossed, size):
            if chosen & below(clues):
                yield [bases[n] for n in members(chosen)], [family[n] for n in members(covers)]


def _families(store: DomainStore) -> list[list[House]]:
    houses = dict(zip(map(id, store.network.houses), store.board.houses, strict=True))
    return [
        [houses[id(each)] for each in family] for family in store.network.derived(house_families)
    ]


def _fish_step(state: State, bases: list[_Base], covers: list[House], remove: int) -> Step:
    board, parts = state.board, []
    digit = board.digit_mask_of(highest(remove))
    premises, uses = 0, [house.source for house in covers]
    for holder, _ in bases:
        premises |= holder.mask & digit
        if isinstance(holder, House):
            uses.append(holder.source)
        else:
            argument = argue_for_digits(state, holder, holder.mask & digit)
            premises |= argument.premises
            uses += argument.uses
            parts.append(argument.reason)
    symbol = board.symbol_of(highest(remove))
    names = listed(each.holder.name for each in bases)
    return state.step(
        "clue-fish",
        f"{names} each need their own {symbol}, all in {house_names(covers)}",
        remove=remove,
        premises=premises,
        houses=[*(each.holder for each in bases if isinstance(each.holder, House)), *covers],
        on=union(each.spots for each in bases),
        uses=uses,
        parts=parts,
    )
