"""The arithmetic of a sum: which options of each share the other shares can complete."""

from .words import Arrays, Ints, Word, Words, below, highest, lowest, only, ranks


def between(low: int, high: int) -> Word:
    """The members of a word from `low` to `high`."""
    return below(max(0, min(high + 1, 64))) & ~below(max(0, min(low, 64)))


class Shares(Arrays):
    """A share is an independent part of a sum, which takes exactly one of its options.

    An option is worth the share's weight times a value. Its *step* is how much more that is than
    the share's least option.
    """

    values: Ints  # the sum's own table, in which each share's values rise
    count: int
    least: int  # that the sum can be
    span: int  # and how much more
    widest: int  # the share with the largest span
    is_rough: bool  # whether `sift` had to leave options that are part of no sum
    options: Words
    starts: Ints  # where each share's values begin
    weights: Ints
    floors: Ints  # what each share's least option is worth
    spans: Ints
    reached: Words  # the totals of the shares before each

    def __init__(self, room: int) -> None:
        self.options, self.reached = self.words(room), self.words(room)
        self.starts, self.weights = self.ints(room), self.ints(room)
        self.floors, self.spans = self.ints(room), self.ints(room)

    def begin(self, values: Ints) -> None:
        self.values = values
        self.count = self.least = self.span = self.widest = self.spans[0] = 0

    def add(self, weight: int, start: int, options: Word) -> None:
        share = self.count
        first = weight * self.values[start + lowest(options)]
        last = weight * self.values[start + highest(options)]
        floor, span = min(first, last), max(first - last, last - first)
        self.options[share], self.starts[share], self.weights[share] = options, start, weight
        self.floors[share], self.spans[share] = floor, span
        self.count, self.least, self.span = share + 1, self.least + floor, self.span + span
        if span > self.spans[self.widest]:
            self.widest = share

    def sift(self, low: int, high: int) -> bool:
        """Keep the options that are part of a sum from `low` to `high`. False if none is."""
        low, high = max(low - self.least, 0), min(high - self.least, self.span)
        if low > high:
            return False
        widest = self.spans[self.widest]
        # Gaps between totals matter only if a share can step right over the sums that are wanted.
        gaps_matter = low > 0 and high < self.span and widest > high - low + 1
        self.is_rough = gaps_matter and self.span - widest >= 64
        if gaps_matter and not self.is_rough:
            return self._sift_exactly(low, high)
        slack = min(high, self.span - low)
        for share in range(self.count):
            if self.spans[share] > slack and not self._trim(share, low, high):
                return False
        return True

    def _step(self, share: int, rank: int) -> int:
        return self.weights[share] * self.values[self.starts[share] + rank] - self.floors[share]

    def _trim(self, share: int, low: int, high: int) -> bool:
        """Bounds consistency: drop the options that are too small or too large."""
        low -= self.span - self.spans[share]
        first, last = lowest(self.options[share]), highest(self.options[share])
        while first <= last and not low <= self._step(share, first) <= high:
            first += 1
        while first <= last and not low <= self._step(share, last) <= high:
            last -= 1
        self.options[share] &= below(last + 1) & ~below(first)
        return self.options[share] != 0

    def _sift_exactly(self, low: int, high: int) -> bool:
        """Subset sum, where bit n of a word stands for steps that add up to n.

        The widest share goes last, so that only the others' totals need to fit a word.
        """
        widest = self.widest
        reached: Word = 1
        for share in range(self.count):
            if share != widest:
                self.reached[share] = before = reached
                reached = 0
                for rank in ranks(self.options[share]):
                    reached |= before << self._step(share, rank)
        wanted: Word = 0
        usable: Word = 0
        self._trim(widest, low, high)
        for rank in ranks(self.options[widest]):
            step = self._step(widest, rank)
            ways = reached & between(low - step, high - step)
            wanted |= ways
            usable |= only(rank) if ways else 0
        if not usable:
            return False
        self.options[widest] = usable
        for share in range(self.count - 1, -1, -1):
            if share != widest:
                wanted = self._step_back(share, wanted)
        return True

    def _step_back(self, share: int, wanted: Word) -> Word:
        """Keep the options that make a wanted total, and give the totals that they start from."""
        earlier: Word = 0
        usable: Word = 0
        for rank in ranks(self.options[share]):
            ways = (wanted >> self._step(share, rank)) & self.reached[share]
            earlier |= ways
            usable |= only(rank) if ways else 0
        self.options[share] = usable
        return earlier
