"""Every "exactly one of these" count of a position, packed into one integer.

Each choice (a cell, or a digit in a house) owns a field of `size + 1` bits: one for each of its
candidates, and above them a flag that is set until the choice is made. A candidate thus has a copy
in several fields, and the cells' fields, which come first, are the plain set of candidates.

Placing a digit is one AND with a ready-made mask, which updates every count at once. Subtracting 1
from all fields together strips the lowest bit of each, so a few operations on the whole integer
show which choices are down to no candidate, one, or two.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import count

from ..core.bits import below, bits_of, lowest, members, union
from ..core.cache import Cache

CLASH = -1
"""Stands for counts in which some choice has no candidate left."""
_MASK_BYTES = 40_000_000


class _Fields:
    """Where each candidate's copies lie. It depends on the houses alone, so variants share it."""

    def __init__(self, size: int, cell_count: int, houses: tuple[tuple[int, ...], ...]) -> None:
        stride = size + 1
        cell_bits, house_bits = cell_count * stride, size * stride
        self.start = below(cell_bits + len(houses) * house_bits)
        field = below(stride)
        ones = self.start // field
        self.flags = ones << size
        self.owner = list(range(cell_bits))
        # A cell's bits and a digit's bits meet in the copies of one candidate, and in its flags.
        one_house = ones & below(house_bits)
        self.by_cell = by_cell = [field << start for start in range(0, cell_bits, stride)]
        spots = [(one_house << place) | (one_house << size) for place in range(size)]
        for start, cells in zip(count(cell_bits, house_bits), houses):
            for cell, own in zip(cells, spots, strict=True):
                by_cell[cell] |= own << start
            self.owner += _owners(cells)
        each_cell = ones & below(cell_bits)
        each_house = ((self.start >> cell_bits) // below(house_bits)) << cell_bits
        self.by_rank = [
            (each_cell << rank) | (each_cell << size) | ((each_house * field) << (rank * stride))
            for rank in range(size)
        ]
        self.unflagged = [bits & ~self.flags for bits in by_cell]
        self.neighbours = [0] * cell_count
        """The cells that share a house with each cell."""
        self.seen_from = list(by_cell)
        """Their bits, and the cell's own."""
        for cells in houses:
            together, copies = bits_of(cells), union([self.unflagged[cell] for cell in cells])
            for cell in cells:
                self.neighbours[cell] |= together
                self.seen_from[cell] |= copies
        self.room = _MASK_BYTES * 8 // self.start.bit_length()
        self.copies_of = Cache(partial(_copies_of, self.unflagged, self.by_rank), self.room // 4)


_shared_fields = lru_cache(maxsize=4)(_Fields)


@lru_cache(maxsize=128)
def _owners(house: tuple[int, ...]) -> list[int]:
    stride = len(house) + 1
    return [cell * stride + rank for rank in range(len(house)) for cell in (*house, 0)]


def _copies_of(by_cell: list[int], by_rank: list[int], candidate: int) -> int:
    cell, rank = divmod(candidate, len(by_rank) + 1)
    return by_cell[cell] & by_rank[rank]


class Counters:
    """The masks and operations for one board."""

    def __init__(
        self,
        size: int,
        houses: tuple[tuple[int, ...], ...],
        peers: Sequence[int],
        also_excluded: Callable[[int], int] | None,
    ) -> None:
        self._size, self._stride, self._also_excluded = size, size + 1, also_excluded
        self._fields = fields = _shared_fields(size, len(peers), houses)
        self._flags, self._all_places = fields.flags, below(size)
        self._houses_start, self._house_width = len(peers) * self._stride, size * self._stride
        self.start = fields.start
        """The counts of the empty grid."""
        self.owner = fields.owner
        """The candidate of which each bit is a copy."""
        self.copies_of = fields.copies_of
        """The bits that stand for each candidate."""
        self._seen_from = list(fields.seen_from)
        for cell, (seen, in_houses) in enumerate(zip(peers, fields.neighbours, strict=True)):
            if beyond := seen & ~in_houses:
                self._seen_from[cell] |= union([fields.unflagged[n] for n in members(beyond)])
        self.placing = Cache(self._placing, fields.room)
        """ANDed with the counts, places each candidate."""

    def copies(self, candidates: int) -> int:
        """All the bits that stand for a set of candidates."""
        found, copies_of = 0, self.copies_of
        while candidates:
            candidate = candidates.bit_length() - 1
            candidates ^= 1 << candidate
            found |= copies_of[candidate]
        return found

    def without(self, counts: int, candidates: int) -> int:
        return counts ^ (counts & self.copies(candidates))

    def choice_of(self, bit: int) -> int:
        """The number of the choice to which a bit of the counts belongs."""
        return bit // self._stride

    def places(self, counts: int, house: int, rank: int) -> int:
        """The set of places in a house, given by its number, that are open to a digit."""
        start = self._houses_start + house * self._house_width + rank * self._stride
        return (counts >> start) & self._all_places

    def places_by_rank(self, counts: int, house: int) -> list[int]:
        """`places`, for each digit."""
        first = self._houses_start + house * self._house_width
        own = (counts >> first) & below(self._house_width)
        starts = range(0, self._house_width, self._stride)
        return [(own >> start) & self._all_places for start in starts]

    def house_bits(self, house: int) -> int:
        """The bits of the counts that hold every digit's spots in one house."""
        return below(self._house_width) << (self._houses_start + house * self._house_width)

    def _placing(self, candidate: int) -> int:
        fields, (cell, rank) = self._fields, divmod(candidate, self._stride)
        gone = fields.unflagged[cell] | (self._seen_from[cell] & fields.by_rank[rank])
        if self._also_excluded:
            gone |= self.copies(self._also_excluded(candidate))
        return self.start ^ gone

    def empty(self, counts: int) -> int | None:
        """A choice that has no candidate left, if there is one."""
        flags = counts & self._flags
        emptied = flags ^ (flags & (counts - (flags >> self._size)))
        return self.choice_of(lowest(emptied)) if emptied else None

    def at_most(self, counts: int, number: int) -> int:
        """The candidates' bits in the choices that have `number` candidates or fewer."""
        flags = counts & self._flags
        ones, rest = flags >> self._size, counts
        for _ in range(number):
            rest = (rest & (rest - ones)) | flags
        few = flags ^ (flags & (rest - ones))
        return counts & (few - (few >> self._size))

    def run_singles(self, counts: int, trail: list[int], rounds: int = -1) -> int:
        """Place singles until none is left, adding each one's bit to `trail`. May give `CLASH`.

        A round places the singles that there are at its start. `rounds` may limit their number.
        """
        all_flags, size, owner, placing = self._flags, self._size, self.owner, self.placing
        while True:
            flags = counts & all_flags
            ones = flags >> size
            rest = counts & (counts - ones)
            if (rest & all_flags) != flags:
                return CLASH
            lone = flags ^ (flags & (rest - ones))
            if not lone or not rounds:
                return counts
            rounds -= 1
            singles = counts & (lone - (lone >> size))
            while singles:
                bit = singles.bit_length() - 1
                trail.append(bit)
                counts &= placing[owner[bit]]
                singles &= counts
