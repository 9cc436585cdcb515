"""What the pattern strategies read off a position, worked out once and shared between them."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple, Protocol, TypeVar

from ...core.wording import listed
from ...engine.bits import highest, lowest, members
from ...engine.board import Board, House
from ..state import State
from ..step import Link

_T = TypeVar("_T")
_PLURALS = {"row": "rows", "column": "columns", "region": "regions", "box": "boxes"}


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


def remembered(state: State, key: Hashable, depends_on: object, compute: Callable[[], _T]) -> _T:
    """`compute()`, kept under `key` until `depends_on` changes."""
    notes: Any = state.memo.setdefault(__name__, {})
    if (note := notes.get(key)) is None or note[0] != depends_on:
        note = notes[key] = depends_on, compute()
    found: _T = note[1]
    return found


def per_position(state: State, survey: Callable[[State], _T]) -> _T:
    """`survey(state)`, kept until the position changes."""
    return remembered(state, survey, state.counts, lambda: survey(state))


def per_digit(state: State, search: Callable[..., Iterable[_T]], *options: Hashable) -> list[_T]:
    """All that `search(state, rank, *options)` finds, which must depend on that digit alone.

    A step leaves most digits as they were, and those are not searched again.
    """
    notes: Any = state.memo.setdefault(__name__, {})
    known = notes.setdefault((search, options), {})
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
    for cell, ranks in enumerate(per_position(state, State.ranks)):
        if ranks.bit_count() == 2:
            low, high = board.number_at(cell, lowest(ranks)), board.number_at(cell, highest(ranks))
            other[low], other[high] = high, low
    return other


def cell_name(board: Board, candidate: int) -> str:
    return str(board.grid.cells[board.cell_of(candidate)])


def digit_name(board: Board, candidate: int) -> str:
    return board.symbol(board.rank_of(candidate))


def symbols(board: Board, ranks: int) -> list[str]:
    return [board.symbol(rank) for rank in members(ranks)]


def house_names(houses: list[House]) -> str:
    """`rows 1 and 5 and box 2` rather than `row 1, row 5 and box 2`."""
    kinds: dict[str | House, list[str]] = {}
    for house in houses:
        noun, _, number = house.name.partition(" ")
        is_plain = noun in _PLURALS and " " not in number
        kinds.setdefault(noun if is_plain else house, []).append(number)
    return listed(
        kind.name
        if isinstance(kind, House)
        else f"{_PLURALS[kind] if numbers[1:] else kind} {listed(numbers)}"
        for kind, numbers in kinds.items()
    )


def alternating(board: Board, *nodes: int) -> list[Link]:
    """Links through sets of candidates: strong, weak, strong and so on."""
    groups = map(board.candidates, nodes)
    return [Link(*ends, strong=n % 2 == 0) for n, ends in enumerate(pairwise(groups))]
