"""Families of houses that cross each other, as rows cross columns or irregular regions."""

from functools import cached_property
from itertools import permutations

from ...core.bits import bits_of, has, members, union
from ...core.cache import Cache
from ..board import Board, House
from ..store import DomainStore

_TRIVIAL = 3
"""Among so few houses a side, as in a band of boxes, locked candidates see all there is."""


class Lattice:
    """Disjoint `bases`, and disjoint `covers` that hold all their cells."""

    def __init__(self, board: Board, bases: list[House], covers: list[House]) -> None:
        self.bases, self.covers = bases, covers
        self.cover_of = {cell: n for n, cover in enumerate(covers) for cell in cover.cells}
        self.base_of = {cell: n for n, base in enumerate(bases) for cell in base.cells}
        self.crossed = [self._covers_at(base) for base in bases]
        """For each base, the set of covers that a set of its places lies in."""
        self.in_sight: Cache[int, list[int]] = Cache(
            lambda cell: self._places_in(board.peers[cell])
        )
        """For a cell, the places that it sees in each base."""
        self._numbers = [board.houses.index(base) for base in bases]
        self._board = board

    @property
    def regular(self) -> bool:
        """Whether all the houses that meet share equally many cells."""
        shared = {(a.cell_set & b.cell_set).bit_count() for a in self.bases for b in self.covers}
        return len(shared - {0}) == 1

    @cached_property
    def most_in_sight(self) -> int:
        """The most places of a base that one cell outside it sees."""
        peers = self._board.peers
        return max(
            (peers[cell] & base.cell_set).bit_count()
            for base in self.bases
            for cell in self.cover_of
            if not has(base.cell_set, cell)
        )

    def places(self, counts: int, rank: int) -> list[int]:
        """For each base, the set of places still open to a digit."""
        places = self._board.counters.places
        return [places(counts, number, rank) for number in self._numbers]

    def _covers_at(self, base: House) -> Cache[int, int]:
        covers = [self.cover_of[cell] for cell in base.cells]
        return Cache(lambda places: bits_of(covers[n] for n in members(places)), room=1024)

    def _places_in(self, cells: int) -> list[int]:
        return [
            bits_of(place for place, cell in enumerate(base.cells) if has(cells, cell))
            for base in self.bases
        ]


def lattices(store: DomainStore) -> list[Lattice]:
    """Each way in which one family covers another, straight houses first."""
    board, found = store.board, []
    for bases, covers in permutations(_families(board.houses), 2):
        covered = union(cover.cell_set for cover in covers)
        inside = [base for base in bases if not base.cell_set & ~covered]
        found += [Lattice(board, *part) for part in _connected(inside, covers)]
    return sorted(found, key=lambda each: not (each.bases[0].axis and each.covers[0].axis))


def _families(houses: list[House]) -> list[list[House]]:
    """Runs of disjoint houses that lie the same way: the rows, the columns, the regions."""
    families: list[list[House]] = []
    taken = 0
    for house in houses:
        if not families or house.cell_set & taken or house.axis != families[-1][0].axis:
            families.append([])
            taken = 0
        families[-1].append(house)
        taken |= house.cell_set
    return families


def _connected(bases: list[House], covers: list[House]) -> list[tuple[list[House], list[House]]]:
    parts: list[int] = []
    for base in bases:
        cells = union(cover.cell_set for cover in covers if cover.cell_set & base.cell_set)
        cells |= union(part for part in parts if part & cells)
        parts = [*(part for part in parts if not part & cells), cells]
    split = [
        ([h for h in bases if h.cell_set & part], [h for h in covers if h.cell_set & part])
        for part in parts
    ]
    return [part for part in split if len(part[0]) > _TRIVIAL]
