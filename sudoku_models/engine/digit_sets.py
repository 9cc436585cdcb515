"""The sets of digits that some cells, which all differ, can hold between them.

A *family* of sets is a row of bits with bit `s` on for each set `s` in it, so one shift adds a
digit to every set at once. To keep the row short, only the open digits are numbered: at most 12.
"""

from .variables import Alphabet
from .words import Arrays, Ints, Word, Words, below, lowest, only, ranks, scramble, size_of

_MOST_DIGITS = 12
_LACKING = [sum([2**each for each in range(64) if not each & 2**digit]) for digit in range(12)]
"""For each digit, the sets within a word that lack it. Digits past the sixth choose the word."""


class DigitSets(Arrays):
    digits: Ints
    digit_count: int
    most_digits: int  # that may be open, so that the totals fit a word
    lacking: Words
    cells: Words  # the domains in hand, which `narrow` narrows
    size: int
    open: Word  # all that they have between them
    base: int  # the total of the smallest of those digits, above which totals are counted
    key: Word  # the domains side by side, or 0 if they do not fit a word
    width: int  # the words in a family
    families: Words  # 64 words for the sets that the first n cells can hold
    is_filled: bool  # whether they are those of the domains in hand
    useful: Words
    sums: Ints  # of each subset of the first three digits, of the next three, and so on
    memo: Words  # in threes: a key, the totals wanted or else 0, and the answer

    def __init__(self, digits: Alphabet) -> None:
        self.digits, self.digit_count = self.ints_of(digits), len(digits)
        span = digits[-1] - digits[0]
        self.most_digits = _MOST_DIGITS if span < 16 else min(_MOST_DIGITS, 126 // span)
        self.lacking, self.memo = self.words_of(_LACKING), self.words(3 * 2**12)
        self.size, self.is_filled = 0, False
        self.cells, self.sums = self.words(_MOST_DIGITS), self.ints(32)
        self.families, self.useful = self.words(64 * (_MOST_DIGITS + 1)), self.words(64)

    def take(self, domains: Words, places: Ints, begin: int, end: int) -> int:
        """Turn to some cells, and give the work that either question about them counts as."""
        size, step = end - begin, self.digit_count
        fits_a_word = size * step <= 64
        digits: Word = 0
        key: Word = 0
        self.is_filled &= size == self.size
        for cell in range(size):
            domain = domains[places[begin + cell]]
            self.is_filled &= domain == self.cells[cell]
            self.cells[cell] = domain
            digits |= domain
            key |= domain << (cell * step) if fits_a_word else 0
        self.size, self.open, self.key = size, digits, key
        self.width = only(max(0, size_of(digits) - 6))
        base = 0
        for _ in range(size):
            base += self.digits[lowest(digits)]
            digits &= digits - 1
        self.base = base
        return 20 + size * size_of(self.open) * (1 + self.width) // 2

    def totals(self) -> Word:
        """What the cells can add up to, with bit n for n above the base."""
        slot = self._slot(0)
        if not self._is_known(slot, 0):
            self._fill()
            self._remember(slot, 0, self._sift(below(64)))
            self.is_filled = True
        return self.memo[slot + 2]

    def narrow(self, totals: Word) -> None:
        """Leave each cell the digits that it holds in some filling with one of those totals."""
        slot, step = self._slot(totals), self.digit_count
        was_filled, self.is_filled = self.is_filled, False
        if self._is_known(slot, totals):
            for cell in range(self.size):
                self.cells[cell] = (self.memo[slot + 2] >> (cell * step)) & below(step)
            return
        if not was_filled:
            self._fill()
        self._sift(totals)
        side_by_side: Word = 0
        for cell in range(self.size - 1, -1, -1):
            self._step_back(cell)
            side_by_side |= self.cells[cell] << (cell * step) if self.key else 0
        self._remember(slot, totals, side_by_side)

    def _slot(self, totals: Word) -> int:
        return 3 * scramble(self.key ^ totals)

    def _is_known(self, slot: int, totals: Word) -> bool:
        return self.key != 0 and self.memo[slot] == self.key and self.memo[slot + 1] == totals

    def _remember(self, slot: int, totals: Word, answer: Word) -> None:
        # The key goes last, so that Ctrl-C cannot leave it beside another's answer.
        self.memo[slot] = 0
        self.memo[slot + 1], self.memo[slot + 2] = totals, answer
        self.memo[slot] = self.key

    def _fill(self) -> None:
        """Find each cell's family from the one before."""
        families, width = self.families, self.width
        for word in range(width):
            families[word] = 0
        families[0] = 1  # the empty set
        for cell in range(self.size):
            own, after = 64 * cell, 64 * cell + 64
            for word in range(width):
                families[after + word] = 0
            for rank in ranks(self.cells[cell]):
                digit = size_of(self.open & below(rank))
                lacking = self.lacking[digit]
                jump: int = only(digit) >> 6
                shift: int = only(digit) & 63
                word = 0
                while word < width:
                    families[after + word + jump] |= (families[own + word] & lacking) << shift
                    word = (word + jump + 1) & ~jump  # the next word whose sets lack the digit

    def _sift(self, wanted: Word) -> Word:
        """Drop the full sets whose totals are not wanted, and give the totals of the others."""
        sums = self.sums
        for rank in ranks(self.open):
            number = size_of(self.open & below(rank))
            start, half = 8 * (number // 3), 1 << (number % 3)
            for subset in range(start, start + half):
                sums[subset + half] = sums[subset] + self.digits[rank]
        found: Word = 0
        for word in range(self.width):
            of_word = sums[16 + (word & 7)] + sums[24 + (word >> 3)] - self.base
            kept: Word = 0
            for bit in ranks(self.families[64 * self.size + word]):
                total = only(of_word + sums[bit & 7] + sums[8 + (bit >> 3)]) & wanted
                found |= total
                kept |= only(bit) if total else 0
            self.families[64 * self.size + word] = kept
        return found

    def _step_back(self, cell: int) -> None:
        """Keep the digits of a cell, and the sets before it, that make a set after it."""
        families, useful, width = self.families, self.useful, self.width
        own, after = 64 * cell, 64 * cell + 64
        for word in range(width):
            useful[word] = 0
        for rank in ranks(self.cells[cell]):
            digit = size_of(self.open & below(rank))
            lacking = self.lacking[digit]
            jump: int = only(digit) >> 6
            shift: int = only(digit) & 63
            found: Word = 0
            word = 0
            while word < width:
                sets = (families[after + word + jump] >> shift) & lacking & families[own + word]
                useful[word] |= sets
                found |= sets
                word = (word + jump + 1) & ~jump
            self.cells[cell] ^= 0 if found else only(rank)
        for word in range(width):
            families[own + word] = useful[word]
