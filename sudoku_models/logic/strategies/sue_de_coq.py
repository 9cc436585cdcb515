"""Sue de Coq: the overlap of two houses shares its digits out between a set in each."""

from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

from ...core.bits import bits_of, union
from ...core.wording import listed
from ..registry import strategy
from ..state import State
from ..step import Step
from ._almost_locked import AlmostLocked, Sets, loose_sets_in
from ._survey import simplest_first
from .intersections import overlaps

_LARGEST_CORE = 4
_Set = tuple[int, int]
"""Cells, and the ranks that they have."""


class _SueDeCoq(NamedTuple):
    core: int
    ranks: int
    first: AlmostLocked
    second: AlmostLocked
    remove: int

    @property
    def cost(self) -> int:
        return (self.core | self.first.cells | self.second.cells).bit_count()


@strategy("sue-de-coq", 5.0, graded=False)
def sue_de_coq(state: State) -> Iterator[Step]:
    """Cells in two houses that have only just enough digits between them must use them all.

    A digit of the overlap may be in one of the two outer sets only. Each digit then fits once, in
    one house, and goes from the rest of that house.
    """
    board = state.board
    for found in simplest_first(_find(state)):
        first, second = found.first, found.second
        core = board.mask_of_set(found.core)
        wings = first.mask(board) | second.mask(board)
        yield state.step(
            "sue-de-coq",
            f"{listed(board.cells(core))} ({', '.join(board.symbols(found.ranks))}), together "
            f"with {first.describe(board)} in {first.group.name} and {second.describe(board)} in "
            f"{second.group.name}, have only just enough digits and must use them all",
            remove=found.remove,
            premises=core | wings,
            houses=[first.group, second.group],
            on=state.alive & core,
            off=state.alive & wings,
            summary=f"cells of {first.group.name} and {second.group.name} use all their digits",
            exclusions=(),
        )


def _find(state: State) -> Iterator[_SueDeCoq]:
    ranks = state.ranks
    sets = {}
    for house in state.board.houses:
        state.deadline.check()
        sets[house.cell_set] = loose_sets_in(state, house)
    for one, other, (shared, _, _) in overlaps(tuple(state.board.houses)):
        for core, digits in _cores([cell for cell in shared if ranks[cell]], ranks):
            state.deadline.check()
            for a, b in _wings(core, digits, sets[one.cell_set], sets[other.cell_set]):
                first, second = AlmostLocked(*a, one), AlmostLocked(*b, other)
                unclaimed = digits & ~first.ranks & ~second.ranks
                remove = union(_cleared(state, core, unclaimed, wing) for wing in (first, second))
                yield _SueDeCoq(core, digits, first, second, remove)


def _cores(cells: list[int], ranks: list[int]) -> Iterator[tuple[int, int]]:
    """The sets of an overlap's cells that have two digits to spare or more, with their digits."""
    for size in range(2, min(len(cells), _LARGEST_CORE) + 1):
        for core in combinations(cells, size):
            if (digits := union([ranks[cell] for cell in core])).bit_count() >= size + 2:
                yield bits_of(core), digits


def _wings(core: int, digits: int, firsts: Sets, seconds: Sets) -> Iterator[tuple[_Set, _Set]]:
    """Pairs of sets whose spare digits, with those that neither has, just fill the core."""
    size = core.bit_count()

    def fitting(sets: Sets, spare: int) -> list[_Set]:
        return [s for s in sets[spare] if not s[0] & core and (s[1] & digits).bit_count() > spare]

    for spare_a, spare_b in product(firsts, seconds):
        if (unclaimed := size - spare_a - spare_b) >= 0 and (some := fitting(firsts, spare_a)):
            for a, b in product(some, fitting(seconds, spare_b)):
                apart = not ((a[0] & b[0]) or (a[1] & b[1] & digits))
                if apart and (digits & ~a[1] & ~b[1]).bit_count() == unclaimed:
                    yield a, b


def _cleared(state: State, core: int, unclaimed: int, wing: AlmostLocked) -> int:
    board = state.board
    rest = board.mask_of_set(wing.group.cell_set & ~core & ~wing.cells)
    digits = board.mask_of_ranks(wing.ranks | unclaimed)
    return state.alive & rest & digits
