"""Naked and hidden subsets: n cells that hold n digits between them."""

from collections.abc import Iterator, Sequence
from functools import partial

from ...core.wording import listed
from ..bits import members, union
from ..board import House
from ..registry import strategy
from ..state import State
from ..step import Step

_NAMES = {2: "pair", 3: "triple", 4: "quad"}


def naked_subsets(state: State, size: int) -> Iterator[Step]:
    """Where n cells that all differ have only n digits, no cell that sees them all has one.

    Each digit must be in one of the cells, so it goes from wherever all its spots exclude it.
    """
    board, ranks, alive, seen = state.board, state.ranks(), state.alive, set()
    for group in board.houses + board.groups:
        state.deadline.check()
        for cells, digits in tight_sets([(cell, ranks[cell]) for cell in group.cells], size):
            premises = board.mask_of(members(cells))
            spots = [premises & alive & board.digit_masks[rank] for rank in members(digits)]
            outside = board.mask_of(members(_seeing_all(board.peers, cells)))
            remove = alive & outside & union(board.digit_masks[rank] for rank in members(digits))
            if remove and cells not in seen:
                seen.add(cells)
                yield state.step(
                    f"naked-{_NAMES[size]}",
                    f"in {group.name}, {listed(board.cells(premises))} can hold only "
                    f"{listed(map(board.symbol, members(digits)))}",
                    remove=remove,
                    premises=premises,
                    houses=[group],
                    on=union(spots),
                )


def hidden_subsets(state: State, size: int) -> Iterator[Step]:
    """Where n digits of a house fit only n cells, those cells hold nothing else."""
    board, alive, seen = state.board, state.alive, set()
    for number, house in enumerate(board.houses):
        state.deadline.check()
        for digits, places in tight_sets(list(enumerate(_spots(state, number))), size):
            digit_mask = union(board.digit_masks[rank] for rank in members(digits))
            inside = alive & board.mask_of(house.cells[place] for place in members(places))
            if inside & ~digit_mask and (inside, digits) not in seen:
                seen.add((inside, digits))
                yield _hidden(state, house, digits, inside, digit_mask)


def subsets(state: State) -> Iterator[Step]:
    """Every kind of subset, smallest first."""
    for size in _NAMES:
        yield from naked_subsets(state, size)
        yield from hidden_subsets(state, size)


def _hidden(state: State, house: House, digits: int, inside: int, digit_mask: int) -> Step:
    board = state.board
    return state.step(
        f"hidden-{_NAMES[digits.bit_count()]}",
        f"in {house.name}, {listed(map(board.symbol, members(digits)))} fit only "
        f"{listed(board.cells(inside))}",
        remove=inside & ~digit_mask,
        premises=house.mask & digit_mask,
        houses=[house],
        on=inside & digit_mask,
    )


def _spots(state: State, house: int) -> list[int]:
    """For each digit, the set of its open places in a house, straight from the counts."""
    board = state.board
    fields = state.counts >> (len(board.cell_masks) + house * board.size) * board.stride
    return [fields >> rank * board.stride & board.all_ranks for rank in range(board.size)]


def _seeing_all(peers: Sequence[int], cells: int) -> int:
    common = -1
    for cell in members(cells):
        common &= peers[cell]
    return common


def tight_sets(items: list[tuple[int, int]], size: int) -> list[tuple[int, int]]:
    """The sets of `size` numbers whose own sets have just `size` members together, with those."""
    small = [(1 << number, bits) for number, bits in items if 1 < bits.bit_count() <= size]
    if len(small) < size:
        return []
    grown = [(0, 0, 0)]
    for still_wanted in reversed(range(size)):
        grown = [
            (place + 1, chosen | small[place][0], together)
            for start, chosen, so_far in grown
            for place in range(start, len(small) - still_wanted)
            if (together := so_far | small[place][1]).bit_count() <= size
        ]
    return [(chosen, together) for _, chosen, together in grown if together.bit_count() == size]


for _size, _naked, _hidden_rating in ((2, 3.0, 3.4), (3, 3.6, 4.0), (4, 5.0, 5.4)):
    _name = _NAMES[_size]
    strategy(f"naked-{_name}", _naked, aliases=[f"locked-{_name}", "subsets"])(
        partial(naked_subsets, size=_size)
    )
    strategy(f"hidden-{_name}", _hidden_rating, aliases=["subsets"])(
        partial(hidden_subsets, size=_size)
    )
