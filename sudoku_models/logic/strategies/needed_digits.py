"""A clue that must hold a digit points, and forms subsets and fish, as a house does."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from typing import NamedTuple

from ...core.network import Network
from ...core.wording import listed
from ...engine.bits import below, bits_of, has, highest, intersection, member_list, members, union
from ...engine.board import Board, House
from ...implied.unions import house_families
from ..clues.clue import Clue
from ..clues.needs import needed_spots, open_clues
from ..deductions import Confinement, facts_of, holding, joined
from ..probing import confinements
from ..registry import strategy
from ..results import LONGEST_REASON
from ..state import State
from ..step import Step
from ._survey import house_names, remembered, symbols
from ._telling import pattern_step, sentence_parts
from .subsets import tight_sets

_MOST_DIGITS = 10
_MOST_EDGES = 1_000
_FISH = {2: "x-wing", 3: "swordfish"}


@strategy("clue-pointing", 2.7)
def clue_pointing(state: State) -> Iterator[Step]:
    """Where a clue cannot do without a digit in some cells, clear it from what sees them all."""
    for clue in open_clues(state):
        digits = needed_spots(state, clue)
        found = joined(each for spots in digits for each in _confined(state, clue, spots))
        yield from filter(None, (each.step(state) for each in found))


def _confined(state: State, clue: Clue, spots: int) -> list[Confinement]:
    """The sets of a needed digit's spots that are needed by themselves, and that others see."""
    digit, left = clue.mask & state.board.digit_mask_of(highest(spots)), facts_of(state).left(state)
    ways = clue.ways_within(left)
    assert ways
    found = confinements(state, clue, digit)
    return [each for each in found if each.spots == spots or ways.supported(~each.spots) is None]


class _Share(NamedTuple):
    """Cells of a house, and how many digits of each set they are sure to take."""

    cells: int
    clue: Clue | None
    at_least: list[int]
    """For one digit, two and so on, a bit for each set of digits of which they take so many."""


@strategy("clue-subset", 3.7, aliases=["killer-pair", "killer-triple"])
def clue_subsets(state: State) -> Iterator[Step]:
    """Where clues and cells in a house are sure to take all of some digits, no other cell has one.

    With the high or the odd digits for the set, this is counting them in a house.
    """
    board, found = state.board, list[tuple[int, House, int, list[_Share], int]]()
    if board.size > _MOST_DIGITS or not (clues := open_clues(state)):
        return
    for house in board.houses:
        state.deadline.check()
        near = [each for each in clues if (each.cell_set & house.cell_set).bit_count() > 1]
        case = facts_of(state).left(state) & (house.mask | union(each.mask for each in near))
        if near:
            found += remembered(
                state, (_Share, house.name), case, partial(_full, state, house, near)
            )
    for _, house, ranks, shares, remove in sorted(found, key=lambda each: each[0]):
        yield _subset_step(state, house, ranks, shares, remove)


def _full(
    state: State, house: House, clues: list[Clue]
) -> list[tuple[int, House, int, list[_Share], int]]:
    """The smallest sets of digits that are used up. Each clue in turn gets its cells first."""
    board, ranks = state.board, state.ranks()
    open_cells = bits_of(cell for cell in house.cells if ranks[cell])
    shares = [each for clue in clues if (each := _share(state, clue, clue.cell_set & open_cells))]
    shares.sort(key=lambda each: -each.cells.bit_count())
    lone = [
        _Share(1 << cell, None, [_taking(board.size, 1, [1 << r for r in members(ranks[cell])])])
        for cell in members(open_cells)
    ]
    free, found, tried = union(ranks[cell] for cell in house.cells), [], set()
    gone = 0
    for first in shares:
        parts, covered = [], 0
        for each in (first, *shares, *lone):
            if not each.cells & covered:
                parts.append(each)
                covered |= each.cells
        if (key := frozenset(map(id, parts))) in tried:
            continue
        tried.add(key)
        for digits in sorted(members(_used_up(board.size, parts)), key=int.bit_count):
            if digits & ~free or digits.bit_count() < 2:
                continue
            takers = [each for each in parts if has(each.at_least[0], digits)]
            others = board.mask_of(members(open_cells & ~union(each.cells for each in takers)))
            remove = state.alive & others & board.mask_of_ranks(digits)
            if remove & ~gone and any(each.clue for each in takers):
                found.append((digits.bit_count() + len(takers), house, digits, takers, remove))
                gone |= remove
    return found


def _share(state: State, clue: Clue, cells: int) -> _Share | None:
    board, ways = state.board, clue.ways_within(facts_of(state).left(state))
    if not 1 < cells.bit_count() < board.size - 1 or not ways or ways.size > _MOST_EDGES:
        return None
    own = member_list(board.mask_of(members(cells)) & state.alive)
    sets = ways.selections({candidate: 1 << board.rank_of(candidate) for candidate in own})
    sets = {each for each in sets if each.bit_count() == cells.bit_count()}
    counts = range(1, cells.bit_count() + 1)
    return _Share(cells, clue, [_taking(board.size, n, sets) for n in counts]) if sets else None


def _taking(size: int, count: int, sets: Iterable[int]) -> int:
    """A bit for each set of digits of which every one of `sets` has `count` or more."""
    return intersection(_sharing(size, each)[count] for each in sets)


@cache
def _sharing(size: int, digits: int) -> list[int]:
    """For each number, a bit for each set of digits that shares at least so many with one."""
    sets = range(1 << size)
    return [bits_of(s for s in sets if (s & digits).bit_count() >= n) for n in range(size + 2)]


def _used_up(size: int, parts: list[_Share]) -> int:
    """A bit for each set of digits of which the parts take as many as there are."""
    taken = [below(1 << size)] + [0] * size
    for part in parts:
        for one_more in part.at_least:
            for count in range(size, 0, -1):
                taken[count] |= taken[count - 1] & one_more
    sizes = _sharing(size, below(size))
    return union(taken[count] & ~sizes[count + 1] for count in range(2, size))


def _subset_step(state: State, house: House, ranks: int, takers: list[_Share], remove: int) -> Step:
    board, digits = state.board, listed(symbols(state.board, ranks))
    mask, left = board.mask_of_ranks(ranks), facts_of(state).left(state)
    premises, uses, said = 0, [house.source], []
    for cells, clue, at_least in takers:
        own = board.mask_of(members(cells))
        premises |= own & ~mask
        if clue:
            count = sum(has(each, ranks) for each in at_least)
            where = "" if cells == clue.cell_set else f" in {listed(board.cells(own))}"
            said.append(f"{clue.name} takes {count} of them{where}")
            premises |= clue.mask & ~left
            uses += clue.all_uses
    if lone := board.mask_of(members(union(each.cells for each in takers if not each.clue))):
        said.append(f"{listed(board.cells(lone))} can hold nothing else")
    summary = f"in {house.name}, the digits {digits} are all taken"
    inside = board.mask_of(members(union(each.cells for each in takers)))
    return pattern_step(
        state,
        "clue-subset",
        f"{summary}: {listed(said)}",
        remove=remove,
        premises=premises,
        houses=[house],
        on=state.alive & inside & mask,
        uses=uses,
        summary=summary,
        details=said,
    )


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
    for size in _FISH:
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
