"""A clue that must hold a digit points, and forms fish, as a house does."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from ...core.network import Network
from ...core.wording import listed
from ...engine.bits import below, bits_of, highest, members, union
from ...engine.board import Board, House
from ...implied.unions import house_families
from ..clues.clue import Clue
from ..clues.needs import needed_spots, open_clues
from ..deductions import Deduction, facts_of, joined
from ..findings import holding
from ..probing import confinements
from ..registry import strategy
from ..results import LONGEST_REASON
from ..state import State
from ..step import Step
from ._survey import house_names, remembered
from ._telling import sentence_parts
from .subsets import tight_sets

_FISH_SIZES = 2, 3


@strategy("clue-pointing", 2.7)
def clue_pointing(state: State) -> Iterator[Step]:
    """Where a clue cannot do without a digit in some cells, clear it from what sees them all."""
    for clue in open_clues(state):
        left = facts_of(state).left(state) & clue.mask
        found = remembered(state, (_confined, clue), left, partial(_confined, state, clue, left))
        yield from filter(None, (each.step(state) for each in found))


def _confined(state: State, clue: Clue, left: int) -> list[Deduction]:
    """The sets of a needed digit's spots that are needed by themselves, and that others see."""
    ways, found = clue.ways_within(left), []
    assert ways
    for spots in needed_spots(state, clue):
        for each in confinements(
            state, clue, clue.mask & state.board.digit_mask_of(highest(spots))
        ):
            if each.spots == spots or ways.supported(~each.spots) is None:
                found.append(each)
    return joined(found)


class _Base(NamedTuple):
    """A house or a clue that must hold a digit, and the spots left for it."""

    holder: House | Clue
    spots: int


@strategy("clue-fish", 4.1)
def clue_fish(state: State) -> Iterator[Step]:
    """Where n clues or houses need a digit in just n houses, clear it from the rest of those."""
    board, needs = state.board, dict[int, list[_Base]]()
    for clue in open_clues(state):
        for spots in needed_spots(state, clue):
            needs.setdefault(board.rank_of(highest(spots)), []).append(_Base(clue, spots))
    for size in _FISH_SIZES:
        for rank, in_clues in sorted(needs.items()):
            state.deadline.check()
            open_spots = state.alive & board.digit_masks[rank]
            in_houses = [_Base(h, spots) for h in board.houses if (spots := open_spots & h.mask)]
            for bases, covers in _fish(board, in_clues + in_houses, len(in_clues), size):
                body = union(each.spots for each in bases)
                is_apart = body.bit_count() == sum(each.spots.bit_count() for each in bases)
                remove = open_spots & union(house.mask for house in covers) & ~body
                if is_apart and remove:
                    yield _fish_step(state, bases, covers, remove)


def _fish(
    board: Board, bases: list[_Base], clues: int, size: int
) -> Iterator[tuple[list[_Base], list[House]]]:
    """The sets of bases, with one of the first `clues` among them, that lie in as many houses."""
    for family in board.network.derived(_families):
        reach = union(house.mask for house in family)
        crossed = [
            (number, bits_of(n for n, house in enumerate(family) if house.mask & base.spots))
            for number, base in enumerate(bases)
            if not base.spots & ~reach
        ]
        for chosen, covers in tight_sets(crossed, size):
            if chosen & below(clues):
                yield [bases[n] for n in members(chosen)], [family[n] for n in members(covers)]


def _families(network: Network) -> list[list[House]]:
    houses = dict(zip(map(id, network.houses), network.derived(Board).houses, strict=True))
    return [[houses[id(each)] for each in family] for family in network.derived(house_families)]


def _fish_step(state: State, bases: list[_Base], covers: list[House], remove: int) -> Step:
    board, facts, parts = state.board, facts_of(state), []
    digit = board.digit_mask_of(highest(remove))
    premises, uses = 0, [house.source for house in covers]
    for holder, _ in bases:
        premises |= holder.mask & digit
        if isinstance(holder, House):
            uses.append(holder.source)
        else:
            argument = holding(state, holder, holder.mask & digit)
            premises |= argument.premises
            uses += argument.uses
            parts += sentence_parts(
                state, "clue-fish", [*argument.details, argument.reason], argument.uses
            )
    symbol = board.symbol(board.rank_of(highest(remove)))
    names = listed(each.holder.name for each in bases)
    if len(board.grid.worded(names)) > LONGEST_REASON // 2:
        names = f"{len(bases)} clues and houses"
    return state.step(
        "clue-fish",
        f"{names} each need their own {symbol}, all in {house_names(covers)}",
        remove=remove,
        premises=premises & board.everything,
        unknowns=facts.unknowns_in(premises),
        houses=[*(each.holder for each in bases if isinstance(each.holder, House)), *covers],
        on=union(each.spots for each in bases),
        uses=uses,
        parts=parts,
    )
