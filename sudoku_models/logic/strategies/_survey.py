"""What the pattern strategies read off a position, worked out once and shared between them."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import NamedTuple, Protocol, TypeVar

from ...core.bits import highest, lowest
from ..board import Board, House
from ..state import State

_T = TypeVar("_T")


class Find(Protocol):
    """An instance of a pattern, not yet put into words."""

    @property
    def cost(self) -> int:
        """How much there is to look at, compared with other instances."""

    @property
    def remove(self) -> int: ...


_Find = TypeVar("_Find", bound=Find)


class Conjugates(NamedTuple):
    """The only two spots for a digit in a house: one of them is true."""

    house: House
    first: int
    second: int


def per_digit(state: State, search: Callable[..., Iterable[_T]], *options: Hashable) -> list[_T]:
    """All that `search(state, rank, *options)` finds, which must depend on that digit alone.

    A step leaves most digits as they were, and those are not searched again.
    """
    known = state.recall((search, options), None, dict[int, tuple[int, list[_T]]])
    alive, found = state.alive, []
    for rank, digit in enumerate(state.board.digit_masks):
        spots = alive & digit
        if rank not in known or known[rank][0] != spots:
            state.deadline.check()
            known[rank] = spots, list(search(state, rank, *options)) if spots else []
        found += known[rank][1]
    return found


def simplest_first(finds: Iterable[_Find]) -> Iterator[_Find]:
    """The simplest way to each result."""
    return distinct(sorted(finds, key=lambda find: find.cost))


def distinct(finds: Iterable[_Find]) -> Iterator[_Find]:
    """The first way to each result, leaving out those that remove nothing."""
    seen = {0}
    for find in finds:
        if find.remove not in seen:
            seen.add(find.remove)
            yield find


def conjugates(state: State, rank: int) -> list[Conjugates]:
    """A digit's strong links. One that lies in two houses comes twice."""
    spots = state.alive & state.board.digit_masks[rank]
    return [
        Conjugates(house, lowest(pair), highest(pair))
        for house in state.board.houses
        if (pair := spots & house.mask).bit_count() == 2
    ]


def partners(state: State) -> dict[int, int]:
    """For each candidate of a cell that has two, the other one."""
    board, other = state.board, {}
    for cell, ranks in enumerate(state.ranks):
        if ranks.bit_count() == 2:
            low, high = board.number_at(cell, lowest(ranks)), board.number_at(cell, highest(ranks))
            other[low], other[high] = high, low
    return other


def cell_name(board: Board, candidate: int) -> str:
    return str(board.grid.cells[board.cell_of(candidate)])
