"""Filters on bit sets that remember their answers, so that a search pays for each only once."""

from collections.abc import Callable, Sequence
from functools import partial

from ..core.cells import Cell
from ..core.network import Domains, Network
from ..core.primitives import AllDifferent, Linear, Primitive, Table, Unknown
from ..implied.unions import implied_sums
from ..logic.bits import Memo, bits_of, members
from ..logic.board import Board
from ..logic.filtering import Filter

_ROOM = 5_000
_MOST_TABULATED_CELLS = 6
_MOST_TABULATED_DIGITS = 10


class Sieve:
    """`keep[left & mask]`, ANDed with the counts, strikes what a constraint rules out.

    It is None where the constraint cannot hold. `supported` gives the candidates that survive.
    """

    __slots__ = ("cells", "keep", "mask")

    def __init__(self, board: Board, cells: Sequence[int], supported: Callable[[int], int]) -> None:
        copies = board.counters.copies_of

        def keep(left: int) -> int | None:
            if not (kept := supported(left)):
                return None
            struck = 0
            for candidate in members(left ^ kept):
                struck |= copies[candidate]
            return ~struck

        self.cells, self.mask, self.keep = cells, board.mask_of(cells), Memo(keep, _ROOM)


def sieves_of(network: Network, unknowns: Domains) -> list[Sieve]:
    """A sieve for each primitive that the counts miss, apart from the conditional ones."""
    board = network.derived(Board)
    wanted = [each for each in network.constraints if not each.when and not _counted(each)]
    wanted += [implied.linear for implied in network.derived(implied_sums)]
    on_cells = (each for each in wanted if any(isinstance(v, Cell) for v in each.scope))
    return [_sieve(board, each, unknowns) for each in on_cells]


def _counted(constraint: Primitive) -> bool:
    pair = isinstance(constraint, Table) and len(constraint.variables) == 2
    on_cells = all(isinstance(variable, Cell) for variable in constraint.scope)
    return on_cells and (pair or isinstance(constraint, AllDifferent))


def _sieve(board: Board, constraint: Primitive, unknowns: Domains) -> Sieve:
    sift, index = Filter(board.network, constraint), board.grid.index
    cells = {each: index[each] for each in sift.scope if isinstance(each, Cell)}

    def supported(left: int) -> int:
        domains = [
            unknowns[each]
            if isinstance(each, Unknown)
            else board.digits_in[left >> cells[each] * board.stride & board.all_ranks]
            for each in sift.scope
        ]
        if (supports := sift.supports(domains)) is None:
            return 0
        for cell, digits in supports.items():
            if isinstance(cell, Cell):
                kept = bits_of(board.number(cell, digit) for digit in digits)
                left &= ~board.cell_masks[cells[cell]] | kept
        return left

    return Sieve(board, list(cells.values()), supported)


def region_sieves(board: Board, cells: Sequence[int], total: int, *, distinct: bool) -> list[Sieve]:
    """Sieves for a sum that is no part of the board's network."""
    if len(cells) <= _MOST_TABULATED_CELLS and board.size <= _MOST_TABULATED_DIGITS:
        ways = _ways(board, cells, total, distinct)
        return [Sieve(board, cells, partial(_in_some_way, ways))]
    named = tuple(board.grid.cells[cell] for cell in cells)
    stated: list[Primitive] = [Linear.equal(named, total), *[AllDifferent(named)] * distinct]
    return [_sieve(board, each, {}) for each in stated]


_Ways = list[list[tuple[int, int]]]
"""For each cell, its candidates' bits, each with the set of the ways that use it."""


def _ways(board: Board, cells: Sequence[int], total: int, distinct: bool) -> _Ways:
    digits = board.grid.digits
    begun: list[tuple[tuple[int, ...], int]] = [((), total)]
    for place, cell in enumerate(cells):
        seen = [n for n in range(place) if distinct or board.peers[cell] >> cells[n] & 1]
        later = len(cells) - place - 1
        low, high = later * digits[0], later * digits[-1]
        begun = [
            ((*ranks, rank), rest - digit)
            for ranks, rest in begun
            for taken in [[ranks[n] for n in seen]]
            for rank, digit in enumerate(digits)
            if low <= rest - digit <= high and rank not in taken
        ]
    using = [[0] * board.size for _ in cells]
    for number, (ranks, _) in enumerate(begun):
        for place, rank in enumerate(ranks):
            using[place][rank] |= 1 << number
    return [
        [(1 << cell * board.stride + rank, ways) for rank, ways in enumerate(by_rank) if ways]
        for cell, by_rank in zip(cells, using, strict=True)
    ]


def _in_some_way(ways: _Ways, left: int) -> int:
    alive = -1
    for options in ways:
        open_here = 0
        for bit, using in options:
            if left & bit:
                open_here |= using
        alive &= open_here
    return sum([bit for options in ways for bit, using in options if using & alive])
