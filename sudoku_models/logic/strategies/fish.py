"""Fish: n houses whose spots for a digit all lie in n other houses, or nearly all."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from ...core.bits import member_list, members, union
from ...core.wording import listed
from ..board import House
from ..phrases import house_names
from ..registry import strategy
from ..state import State
from ..step import Step
from ._lattices import Lattice, lattices
from ._survey import per_digit, simplest_first
from .subsets import tight_sets

_NAMES = {2: "x-wing", 3: "swordfish", 4: "jellyfish"}


class _Fish(NamedTuple):
    rank: int
    bases: list[House]
    covers: list[House]
    body: int
    fins: int
    remove: int

    @property
    def cost(self) -> int:
        is_bent = any(house.axis is None for house in self.bases + self.covers)
        return (1000 if is_bent else 0) + 100 * self.fins.bit_count() + self.body.bit_count()

    @property
    def sashimi(self) -> bool:
        """Whether some base would be down to one spot without the fins."""
        return any((self.body & base.mask).bit_count() < 2 for base in self.bases)


def plain_fish(state: State, size: int) -> Iterator[Step]:
    """Where n disjoint houses confine a digit to n others, clear it from the rest of those.

    The bases hold the digit n times, which is as often as the covers have room for.
    """
    for fish in simplest_first(per_digit(state, _plain, size)):
        yield _step(state, _NAMES[size], fish)


def finned_fish(state: State, size: int, sashimi: bool) -> Iterator[Step]:
    """A fish with spots outside its covers removes only what those fins exclude too.

    Either a fin is true, or the fish holds as it stands.
    """
    name = f"{'sashimi' if sashimi else 'finned'}-{_NAMES[size]}"
    found = per_digit(state, _finned, size)
    for fish in simplest_first(each for each in found if each.sashimi == sashimi):
        yield _step(state, name, fish)


def _plain(state: State, rank: int, size: int) -> Iterator[_Fish]:
    for lattice in state.derived(lattices):
        places = lattice.places(state.counts, rank)
        lines = [(n, lattice.crossed[n][spots]) for n, spots in enumerate(places) if spots]
        for bases, covers in tight_sets(lines, size):
            if (fish := _fish(state, rank, lattice, bases, covers)).remove:
                yield fish


def _finned(state: State, rank: int, size: int) -> Iterator[_Fish]:
    for lattice in state.derived(lattices):
        for bases, covers in dict.fromkeys(_refutations(state, rank, lattice, size)):
            fish = _fish(state, rank, lattice, bases, covers)
            every_house_used = all(fish.body & house.mask for house in fish.bases + fish.covers)
            if fish.fins and fish.remove and every_house_used:
                yield fish


def _refutations(state: State, rank: int, lattice: Lattice, size: int) -> Iterator[tuple[int, int]]:
    """The bases and covers of each fish that some candidate would leave one cover short.

    Starting from the candidate is far quicker than trying every choice of covers and fins.
    """
    board, crossed = state.board, lattice.crossed
    places, widest = lattice.places(state.counts, rank), size - 1 + lattice.most_in_sight
    lines = [(n, s) for n, s in enumerate(places) if s and crossed[n][s].bit_count() <= widest]
    if len(lines) < size:
        return
    for candidate in member_list(state.alive & board.digit_masks[rank]):
        cell = board.cell_of(candidate)
        if (cover := lattice.cover_of.get(cell)) is None:
            continue
        in_sight, own, own_base = lattice.in_sight[cell], 1 << cover, lattice.base_of.get(cell)
        finned: list[tuple[int, int]] = []
        others: list[tuple[int, int]] = []
        for n, spots in lines:
            left = crossed[n][spots & ~in_sight[n]]
            if left.bit_count() < size and n != own_base:
                has_fin = crossed[n][spots & in_sight[n]] & ~own
                (finned if has_fin else others).append((1 << n, left))
        if finned and len(finned) + len(others) >= size:
            state.deadline.check()
            for bases, covers in _crowded(finned + others, len(finned), size):
                yield bases, covers | own


def _crowded(lines: list[tuple[int, int]], leading: int, size: int) -> list[tuple[int, int]]:
    """The sets of `size` lines, with one of the `leading` ones, that lie in one cover fewer."""
    grown = [(n + 1, *lines[n]) for n in range(leading)]
    for still_wanted in reversed(range(size - 1)):
        grown = [
            (n + 1, chosen | lines[n][0], together)
            for start, chosen, so_far in grown
            for n in range(start, len(lines) - still_wanted)
            if (together := so_far | lines[n][1]).bit_count() < size
        ]
    return [(chosen, covers) for _, chosen, covers in grown if covers.bit_count() == size - 1]


def _fish(state: State, rank: int, lattice: Lattice, base_set: int, cover_set: int) -> _Fish:
    bases = [lattice.bases[n] for n in members(base_set)]
    covers = [lattice.covers[n] for n in members(cover_set)]
    spots = state.alive & state.board.digit_masks[rank]
    based, covered = (spots & union(house.mask for house in side) for side in (bases, covers))
    fins = based & ~covered
    remove = covered & ~based & state.board.excluded_by_all(fins)
    return _Fish(rank, bases, covers, based & covered, fins, remove)


def _step(state: State, technique: str, fish: _Fish) -> Step:
    board = state.board
    bases, covers = house_names(fish.bases), house_names(fish.covers)
    reason = f"in {bases}, the digit {board.symbol(fish.rank)} fits only {covers}"
    if fish.fins:
        noun = "fin" if fish.fins.bit_count() == 1 else "fins"
        reason += f", apart from the {noun} {listed(board.cells(fish.fins))}"
    return state.step(
        technique,
        reason,
        remove=fish.remove,
        premises=union(base.mask for base in fish.bases) & board.digit_masks[fish.rank],
        houses=fish.bases + fish.covers,
        on=fish.body,
        off=fish.fins,
        exclusions=[(fish.fins, fish.remove)],
    )


# A sashimi X-wing is often half a skyscraper, which is easier to see, so it comes after that.
for _size, _ratings in {2: (3.2, 3.5, 4.1), 3: (3.8, 4.3, 4.4), 4: (5.2, 5.4, 5.5)}.items():
    _name = _NAMES[_size]
    strategy(_name, _ratings[0], aliases=["fish", "basic-fish"])(partial(plain_fish, size=_size))
    for _kind, _rating in zip(("finned", "sashimi"), _ratings[1:], strict=True):
        strategy(f"{_kind}-{_name}", _rating, aliases=["fish", f"{_kind}-fish"], graded=False)(
            partial(finned_fish, size=_size, sashimi=_kind == "sashimi")
        )
