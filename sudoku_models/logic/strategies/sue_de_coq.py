"""Sue de Coq: the overlap of two houses shares its digits out between a set in each."""

from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

from ...core.network import Network
from ...core.wording import listed
from ..bits import bits_of, members, union
from ..board import Board, House
from ..registry import strategy
from ..state import State
from ..step import Step
from ._almost_locked import AlmostLocked, sets_in
from ._survey import per_position, simplest_first, symbols

_CORE_SIZES = (2, 3, 4)


class _SueDeCoq(NamedTuple):
    core: int
    ranks: int
    first: AlmostLocked
    second: AlmostLocked
    remove: int

    @property
    def cost(self) -> int:
        return (self.core | self.first.cells | self.second.cells).bit_count()


@strategy("sue-de-coq", 5.0)
def sue_de_coq(state: State) -> Iterator[Step]:
    """Cells in two houses that have only just enough digits between them must use them all.

    A digit of the overlap may be in one of the two outer sets only. Each digit then fits once, in
    one house, and goes from the rest of that house.
    """
    board = state.board
    for found in simplest_first(_find(state)):
        first, second = found.first, found.second
        core = board.mask_of(members(found.core))
        wings = first.mask(board) | second.mask(board)
        yield state.step(
            "sue-de-coq",
            f"{listed(board.cells(core))} ({', '.join(symbols(board, found.ranks))}), together "
            f"with {first.describe(board)} in {first.group.name} and {second.describe(board)} in "
            f"{second.group.name}, have only just enough digits and must use them all",
            remove=found.remove,
            premises=core | wings,
            houses=[first.group, second.group],
            on=state.alive & core,
            off=state.alive & wings,
        )


def _overlaps(network: Network) -> list[tuple[House, House, list[int]]]:
    pairs = network.derived(Board).overlaps
    return [(a, b, list(members(a.cell_set & b.cell_set))) for a, b in pairs]


def _find(state: State) -> Iterator[_SueDeCoq]:
    ranks = per_position(state, State.ranks)
    sets = {house.cell_set: sets_in(state, house) for house in state.board.houses}
    for one, other, shared in state.board.network.derived(_overlaps):
        state.deadline.check()
        open_cells = [cell for cell in shared if ranks[cell]]
        for size in _CORE_SIZES:
            for cells in combinations(open_cells, size):
                digits = union([ranks[cell] for cell in cells])
                if digits.bit_count() < size + 2:
                    continue
                core = bits_of(cells)
                firsts, seconds = (
                    [
                        s
                        for s in sets[h.cell_set]
                        if not s[0] & core and (s[1] & digits).bit_count() > 1
                    ]
                    for h in (one, other)
                )
                for a, b in product(firsts, seconds):
                    # Each set lacks one digit, and the core needs those two and all the unclaimed.
                    unclaimed = digits & ~a[1] & ~b[1]
                    if not (
                        a[1] & b[1] & digits or a[0] & b[0] or unclaimed.bit_count() != size - 2
                    ):
                        first, second = AlmostLocked(*a, one), AlmostLocked(*b, other)
                        remove = _cleared(state, core, unclaimed, first)
                        remove |= _cleared(state, core, unclaimed, second)
                        yield _SueDeCoq(core, digits, first, second, remove)


def _cleared(state: State, core: int, unclaimed: int, wing: AlmostLocked) -> int:
    board = state.board
    rest = board.mask_of(members(wing.group.cell_set & ~core & ~wing.cells))
    digits = union(board.digit_masks[rank] for rank in members(wing.ranks | unclaimed))
    return state.alive & rest & digits
