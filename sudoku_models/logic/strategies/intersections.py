"""Locked candidates: a digit confined to the overlap of two houses."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from ...core.bits import members
from ..board import Board, House
from ..registry import strategy
from ..state import State
from ..step import Step

_FAMILY = "locked-candidates"


@strategy("pointing", 2.6, aliases=["locked-candidates-pointing", _FAMILY], direct=1.7)
def pointing(state: State) -> Iterator[Step]:
    """Where a region's spots for a digit all lie in another house, clear the rest of that house.

    The region must hold the digit, so it is in the overlap, and nowhere else in the other house.
    """
    return locked_candidates(state, "pointing")


@strategy("claiming", 2.8, aliases=["locked-candidates-claiming", _FAMILY], direct=1.9)
def claiming(state: State) -> Iterator[Step]:
    """The same argument, from a row or column to the house that holds all its spots."""
    return locked_candidates(state, "claiming")


def locked_candidates(state: State, only: str | None = None) -> Iterator[Step]:
    board, alive = state.board, state.alive
    for base, cover, ranks in state.survey(_all_confined):
        technique = "claiming" if base.axis else "pointing"
        if only not in (None, technique):
            continue
        for rank in members(ranks):
            digit = board.digit_masks[rank]
            yield state.step(
                technique,
                f"in {base.name}, {board.symbol(rank)} fits only where it meets {cover.name}",
                remove=cover.mask & ~base.mask & digit,
                premises=base.mask & digit,
                houses=[base, cover],
                on=alive & base.mask & digit,
                exclusions=(),
            )


def _all_confined(state: State) -> list[tuple[House, House, int]]:
    return list(_confined(state.board, state.ranks))


def _confined(board: Board, ranks: list[int]) -> Iterator[tuple[House, House, int]]:
    """Each house, another, and the digits that the first confines to their overlap."""
    for first, second, parts in overlaps(tuple(board.houses)):
        found = []
        for cells in parts:
            together = 0
            for cell in cells:
                together |= ranks[cell]
            found.append(together)
        shared, first_only, second_only = found
        if locked := shared & ~first_only & second_only:
            yield first, second, locked
        if locked := shared & ~second_only & first_only:
            yield second, first, locked


@lru_cache(maxsize=8)
def overlaps(houses: tuple[House, ...]) -> list[tuple[House, House, list[list[int]]]]:
    """The pairs of houses that share two cells or more.

    Each comes with the cells in both, in the first only, and in the second only.
    """
    found = []
    for first, second in combinations(houses, 2):
        a, b = first.cell_set, second.cell_set
        if (a & b).bit_count() > 1:
            parts = [list(members(part)) for part in (a & b, a & ~b, b & ~a)]
            found.append((first, second, parts))
    return found
