"""Naked and hidden subsets: n cells that hold n digits between them."""

from collections.abc import Iterator
from functools import lru_cache, partial

from ...core.bits import members
from ...core.wording import listed
from ..registry import strategy
from ..state import State
from ..step import Step

_NAMES = {2: "pair", 3: "triple", 4: "quad"}
_DIRECT = {2: 2.0, 3: 2.5}


def naked_subsets(state: State, size: int) -> Iterator[Step]:
    """Where n cells that all differ have only n digits, no cell that sees them all has one.

    Each digit must be in one of the cells, so it goes from wherever all its spots exclude it.
    """
    board, ranks, seen = state.board, state.ranks, set()
    for group in board.houses + board.groups:
        state.deadline.check()
        items = [(cell, ranks[cell]) for cell in group.cells]
        for cells, digits in tight_sets(items, size):
            outside = board.mask_of_set(board.seeing_all(cells))
            remove = state.alive & outside & board.mask_of_ranks(digits)
            if remove and cells not in seen:
                seen.add(cells)
                premises = board.mask_of_set(cells)
                held = (
                    f"{listed(board.cells(premises))} can hold only {listed(board.symbols(digits))}"
                )
                yield state.step(
                    f"naked-{_NAMES[size]}",
                    f"in {group.name}, {held}",
                    remove=remove,
                    premises=premises,
                    houses=[group],
                    on=state.alive & premises,
                    exclusions=[(remove & ~group.mask, state.alive & premises)],
                )


def hidden_subsets(state: State, size: int) -> Iterator[Step]:
    """Where n digits of a house fit only n cells, those cells hold nothing else."""
    board, seen = state.board, set()
    for number, house in enumerate(board.houses):
        state.deadline.check()
        items = list(enumerate(board.counters.places_by_rank(state.counts, number)))
        for digits, places in tight_sets(items, size):
            digit_mask = board.mask_of_ranks(digits)
            cells = board.mask_of(house.cells[place] for place in members(places))
            inside = state.alive & cells
            if inside & ~digit_mask and (inside, digits) not in seen:
                seen.add((inside, digits))
                yield state.step(
                    f"hidden-{_NAMES[size]}",
                    f"in {house.name}, the digits {listed(board.symbols(digits))} "
                    f"fit only {listed(board.cells(cells))}",
                    remove=inside & ~digit_mask,
                    premises=house.mask & digit_mask,
                    houses=[house],
                    on=inside & digit_mask,
                    exclusions=(),
                )


def subsets(state: State) -> Iterator[Step]:
    """Every kind of subset, smallest first."""
    for size in _NAMES:
        yield from naked_subsets(state, size)
        yield from hidden_subsets(state, size)


def tight_sets(items: list[tuple[int, int]], size: int) -> list[tuple[int, int]]:
    """The sets of `size` numbers whose own sets have just `size` members together, with those."""
    small = [(1 << number, bits) for number, bits in items if 1 < bits.bit_count() <= size]
    return _tight_among(tuple(small), size) if len(small) >= size else []


@lru_cache(maxsize=4096)
def _tight_among(small: tuple[tuple[int, int], ...], size: int) -> list[tuple[int, int]]:
    """A step leaves most houses as they were, and so asks the same again."""
    grown = [(0, 0, 0)]
    for still_wanted in reversed(range(size)):
        grown = [
            (place + 1, chosen | small[place][0], together)
            for start, chosen, so_far in grown
            for place in range(start, len(small) - still_wanted)
            if (together := so_far | small[place][1]).bit_count() <= size
        ]
    return [(chosen, together) for _, chosen, together in grown if together.bit_count() == size]


for _size, _naked_rating, _hidden_rating in ((2, 3.0, 3.4), (3, 3.6, 4.0), (4, 5.0, 5.4)):
    _name = _NAMES[_size]
    strategy(f"naked-{_name}", _naked_rating, aliases=[f"locked-{_name}", "subsets"])(
        partial(naked_subsets, size=_size)
    )
    strategy(f"hidden-{_name}", _hidden_rating, aliases=["subsets"], direct=_DIRECT.get(_size))(
        partial(hidden_subsets, size=_size)
    )
