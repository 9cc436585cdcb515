"""Almost locked sets: n cells that all differ, with n + 1 digits. They lack exactly one."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from ...core.bits import members
from ...core.wording import listed
from ..board import Board, House
from ..state import State

Sets = Mapping[int, Sequence[tuple[int, int]]]

_ALL_SIZES_UP_TO = 9
_DIGITS_IN_LARGER_GROUPS = 5
"""A group with more open cells has too many subsets, so only its small ones are tried."""


class AlmostLocked(NamedTuple):
    cells: int
    ranks: int
    group: House

    def mask(self, board: Board) -> int:
        return board.mask_of_set(self.cells)

    def describe(self, board: Board) -> str:
        """Such as `r1c1 and r1c2 (3, 5, 7)`."""
        cells = listed(board.grid.cells[cell] for cell in members(self.cells))
        return f"{cells} ({', '.join(board.symbols(self.ranks))})"


def sets_in(state: State, group: House) -> Sequence[tuple[int, int]]:
    """The cells and the ranks of each almost locked set in a group, smallest first."""
    return loose_sets_in(state, group)[1]


def loose_sets_in(state: State, group: House) -> Sets:
    """The sets of a group's cells by their spare digits: one, or two."""
    ranks = state.ranks
    return _sets(tuple([(cell, ranks[cell]) for cell in group.cells if ranks[cell]]))


@lru_cache(maxsize=512)
def _sets(open_cells: tuple[tuple[int, int], ...]) -> Sets:
    few = len(open_cells) <= _ALL_SIZES_UP_TO
    most = len(open_cells) + 2 if few else _DIGITS_IN_LARGER_GROUPS
    grown = [(0, 0)]
    for cell, ranks in open_cells:
        bit = 1 << cell
        grown += [
            (cells | bit, together)
            for cells, so_far in grown
            if (together := so_far | ranks).bit_count() <= most and cells.bit_count() < most
        ]
    found: dict[int, list[tuple[int, int]]] = {1: [], 2: []}
    for cells, ranks in grown:
        if (spare := ranks.bit_count() - cells.bit_count()) in found:
            found[spare].append((cells, ranks))
    found[1].sort(key=lambda each: each[0].bit_count())
    return found
