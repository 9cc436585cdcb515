"""Filtering a table: a value stays if it has a support, a row that is still possible."""

from .filter import Filter
from .scratch import Scratch
from .variables import Alphabet, end_to_end, rank_of
from .words import Ints, Word, Words, below, only, ranks

Rows = frozenset[tuple[int, ...]]


class PairFilter(Filter):
    """A table on two variables, as the partners that each value of the first allows."""

    partners: Words

    def __init__(self, alphabets: tuple[Alphabet, ...], rows: Rows) -> None:
        Filter.__init__(self, 2)
        first, second = map(rank_of, alphabets)
        self.partners = self.words(len(first))
        for one, other in rows:
            if one in first and other in second:
                self.partners[first[one]] |= only(second[other])

    def narrow(self, domains: Words, scratch: Scratch) -> bool:
        scratch.work += 10
        first: Word = 0
        second: Word = 0
        for rank in ranks(domains[0]):
            partners = self.partners[rank] & domains[1]
            first |= only(rank) if partners else 0
            second |= partners
        domains[0], domains[1] = first, second
        return first != 0


class RowFilter(Filter):
    """Any other table, in blocks of 64 rows: one word says which rows of a block have a value."""

    starts: Ints  # where each variable's values begin in a block
    blocks: int
    having: Words

    def __init__(self, alphabets: tuple[Alphabet, ...], rows: Rows) -> None:
        Filter.__init__(self, len(alphabets))
        self.starts, self.blocks = self.ints_of(end_to_end(alphabets)[1]), (len(rows) + 63) >> 6
        self.having = self.words(self.blocks * self.starts[self.size])
        for place in range(self.size):
            known: dict[int, int] = rank_of(alphabets[place])
            number: int
            for number, row in enumerate(rows):
                rank: int = known.get(row[place], -1)
                if rank >= 0:
                    self.having[self._start(number >> 6, place) + rank] |= only(number & 63)

    def narrow(self, domains: Words, scratch: Scratch) -> bool:
        scratch.work += 8 * self.blocks * self.size
        unsupported, has_row = scratch.unsupported, False
        for place in range(self.size):
            unsupported[place] = domains[place]
        for block in range(self.blocks):
            if possible := self._possible_rows(block, domains):
                has_row = True
                for place in range(self.size):
                    start = self._start(block, place)
                    for rank in ranks(unsupported[place]):
                        unsupported[place] ^= (
                            only(rank) if self.having[start + rank] & possible else 0
                        )
        for place in range(self.size):
            domains[place] &= ~unsupported[place]
        return has_row

    def _start(self, block: int, place: int) -> int:
        return block * self.starts[self.size] + self.starts[place]

    def _possible_rows(self, block: int, domains: Words) -> Word:
        possible = below(64)
        for place in range(self.size):
            start = self._start(block, place)
            fitting: Word = 0
            for rank in ranks(domains[place]):
                fitting |= self.having[start + rank]
            possible &= fitting
            if not possible:
                break
        return possible
