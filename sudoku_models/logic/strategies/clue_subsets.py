"""Subsets in which a clue stands for one cell or more."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from ...core.bits import below, bits_of, has, highest, intersection, member_list, members, union
from ...core.cache import Cache
from ...core.wording import listed
from ..board import House
from ..clues.clue import WholeClue, remembered
from ..clues.gathering import open_clues
from ..phrases import joined
from ..registry import strategy
from ..state import State
from ..step import Step

_MOST_DIGITS = 10
_MOST_EDGES = 1_000


class _Share(NamedTuple):
    """Cells of a house, and how many digits of each set they are sure to take."""

    cells: int
    clue: WholeClue | None
    at_least: list[int]
    """For one digit, two and so on, a bit for each set of digits of which they take so many."""


class _Subset(NamedTuple):
    house: House
    ranks: int
    takers: list[_Share]
    remove: int


@strategy("clue-subset", 3.7, aliases=["killer-pair", "killer-triple"])
def clue_subsets(state: State) -> Iterator[Step]:
    """Where clues and cells in a house are sure to take all of some digits, no other cell has one.

    With the high or the odd digits for the set, this is counting them in a house.
    """
    board, found = state.board, list[_Subset]()
    if board.size > _MOST_DIGITS or not (clues := open_clues(state)):
        return
    known = state.recall(_Subset, None, lambda: Cache[object, list[_Subset]](room=5_000))
    for house in board.houses:
        state.deadline.check()
        near = [each for each in clues if (each.cell_set & house.cell_set).bit_count() > 1]
        own = house.mask | union(each.mask for each in near)
        if near and (case := (house.mask, state.left & own, state.placed & own)) not in known:
            known.put(case, _full(state, house, near))
        found += known[case] if near else []
    for each in sorted(found, key=lambda each: each.ranks.bit_count() + len(each.takers)):
        yield _step(state, each)


def _full(state: State, house: House, clues: list[WholeClue]) -> list[_Subset]:
    """The smallest sets of digits that are used up. Each clue in turn gets its cells first."""
    board, ranks = state.board, state.ranks
    open_cells = bits_of(cell for cell in house.cells if ranks[cell])
    found_shares = (_share(clue, state.left, clue.cell_set & open_cells) for clue in clues)
    shares = list(filter(None, found_shares))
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
            others = board.mask_of_set(open_cells & ~union(each.cells for each in takers))
            remove = state.alive & others & board.mask_of_ranks(digits)
            if remove & ~gone and any(each.clue for each in takers):
                found.append(_Subset(house, digits, takers, remove))
                gone |= remove
    return found


@remembered
def _share(clue: WholeClue, left: int, cells: int) -> _Share | None:
    board, ways = clue.board, clue.within(left)
    if not 1 < cells.bit_count() < board.size - 1 or not ways or ways.size > _MOST_EDGES:
        return None
    own = member_list(board.mask_of_set(cells) & left)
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
    if not digits:
        return [below(1 << size)] + [0] * (size + 1)
    rank = highest(digits)
    fewer, run = _sharing(size, digits ^ (1 << rank)), 1 << rank
    with_it = (
        fewer[0] // below(2 * run) * (below(run) << run)
    )  # runs of sets without it and with it
    return [fewer[0], *(more | (less & with_it) for less, more in pairwise(fewer))]


def _used_up(size: int, parts: list[_Share]) -> int:
    """A bit for each set of digits of which the parts take as many as there are."""
    taken = [below(1 << size)] + [0] * size
    for part in parts:
        for one_more in part.at_least:
            for count in range(size, 0, -1):
                taken[count] |= taken[count - 1] & one_more
    sizes = _sharing(size, below(size))
    return union(taken[count] & ~sizes[count + 1] for count in range(2, size))


def _step(state: State, subset: _Subset) -> Step:
    house, ranks, takers, remove = subset
    board, digits = state.board, listed(state.board.symbols(ranks))
    mask, left = board.mask_of_ranks(ranks), state.left
    premises, uses, said = 0, [house.source], []
    for cells, clue, at_least in takers:
        own = board.mask_of_set(cells)
        premises |= own & ~mask
        if clue:
            count = sum(has(each, ranks) for each in at_least)
            where = "" if cells == clue.cell_set else f" in {listed(board.cells(own))}"
            said.append(f"{clue.name} takes {count} of them{where}")
            premises |= clue.mask & ~left
            uses += clue.all_uses
    if lone := board.mask_of_set(union(each.cells for each in takers if not each.clue)):
        said.append(f"{listed(board.cells(lone))} can hold nothing else")
    every = "all" if ranks.bit_count() > 2 else "both"
    summary = f"in {house.name}, the digits {digits} are {every} taken"
    inside = board.mask_of_set(union(each.cells for each in takers))
    return state.step(
        "clue-subset",
        f"{summary}: {joined(said)}",
        remove=remove,
        premises=premises,
        houses=[house],
        on=state.alive & inside & mask,
        uses=uses,
        summary=summary,
    )
