"""Every "exactly one of these" count of a position, packed into one integer.

Each choice (a cell, or a digit in a house) owns a field of `size + 1` bits: one for each of its
candidates, and above them a flag that is set until the choice is made. A candidate thus has a copy
in several fields, and the cells' fields, which come first, are the plain set of candidates.

Placing a digit is one AND with a ready-made mask, which updates every count at once. Subtracting 1
from all fields together strips the lowest bit of each, so a few operations on the whole integer
show which choices are down to no candidate, one, or two.
"""

from collections.abc import Callable, Sequence

from .bits import Memo, bits_of, members, union

CLASH = -1
"""Stands for counts in which some choice has no candidate left."""
_MASK_BYTES = 40_000_000


class Counters:
    """The masks and operations for one board."""

    def __init__(
        self,
        size: int,
        houses: Sequence[Sequence[int]],
        peers: Sequence[int],
        also_excluded: Callable[[int], int] | None,
    ) -> None:
        self._size, self._peers, self._also_excluded = size, peers, also_excluded
        self._stride = stride = size + 1
        cell_bits, house_bits = len(peers) * stride, size * stride
        lowest = bits_of(range(0, cell_bits + len(houses) * house_bits, stride))
        self.start = lowest * ((1 << stride) - 1)
        """The counts of the empty grid."""
        self._flags = lowest << size
        self.owner = list(range(cell_bits))
        """The candidate of which each bit is a copy."""
        # A cell's bits and a digit's bits meet in the copies of one candidate, and in its flags.
        field = (1 << stride) - 1
        one_house = lowest & (1 << house_bits) - 1
        self._by_cell = [field << start for start in range(0, cell_bits, stride)]
        for number, cells in enumerate(houses):
            for place, cell in enumerate(cells):
                spots = one_house << place | one_house << size
                self._by_cell[cell] |= spots << cell_bits + number * house_bits
            self.owner += [cell * stride + rank for rank in range(size) for cell in (*cells, 0)]
        self._by_house = [(bits_of(h), union([self._by_cell[c] for c in h])) for h in houses]
        each_cell = lowest & (1 << cell_bits) - 1
        each_house = bits_of(range(cell_bits, cell_bits + len(houses) * house_bits, house_bits))
        self._by_rank = [
            each_cell << rank | each_cell << size | each_house * field << rank * stride
            for rank in range(size)
        ]
        room = _MASK_BYTES * 8 // self.start.bit_length()
        self._seen_from = Memo(self._copies_seen_from)
        self.placing = Memo(self._placing, room)
        """ANDed with the counts, places each candidate."""

    def copies(self, candidates: int) -> int:
        """All the bits that stand for a set of candidates."""
        stride, by_cell, by_rank = self._stride, self._by_cell, self._by_rank
        found = union(by_cell[n // stride] & by_rank[n % stride] for n in members(candidates))
        return found ^ found & self._flags

    def without(self, counts: int, candidates: int) -> int:
        return counts ^ counts & self.copies(candidates)

    def _copies_seen_from(self, cell: int) -> int:
        seen, rest = 0, self._peers[cell]
        for cells, copies in self._by_house:
            if cells >> cell & 1:
                seen, rest = seen | copies, rest & ~cells
        seen |= union(self._by_cell[peer] for peer in members(rest))
        return seen ^ seen & self._flags | self._by_cell[cell]

    def _placing(self, candidate: int) -> int:
        cell, rank = divmod(candidate, self._stride)
        own = self._by_cell[cell]
        gone = own ^ own & self._flags | self._seen_from[cell] & self._by_rank[rank]
        if self._also_excluded:
            gone |= self.copies(self._also_excluded(candidate))
        return self.start ^ gone

    def empty(self, counts: int) -> int | None:
        """A choice that has no candidate left, if there is one."""
        flags = counts & self._flags
        emptied = flags ^ flags & counts - (flags >> self._size)
        return next((bit // self._stride for bit in members(emptied)), None)

    def at_most(self, counts: int, number: int) -> int:
        """The candidates' bits in the choices that have `number` candidates or fewer."""
        flags = counts & self._flags
        ones, rest = flags >> self._size, counts
        for _ in range(number):
            rest = rest & rest - ones | flags
        few = flags ^ flags & rest - ones
        return counts & few - (few >> self._size)

    def run_singles(self, counts: int, trail: list[int]) -> int:
        """Place singles until none is left, adding each one's bit to `trail`. May give `CLASH`."""
        all_flags, size, owner, placing = self._flags, self._size, self.owner, self.placing
        while True:
            flags = counts & all_flags
            ones = flags >> size
            rest = counts & counts - ones
            if rest & all_flags != flags:
                return CLASH
            lone = flags ^ flags & rest - ones
            if not lone:
                return counts
            singles = counts & lone - (lone >> size)
            while singles:
                bit = singles.bit_length() - 1
                trail.append(bit)
                counts &= placing[owner[bit]]
                singles &= counts
