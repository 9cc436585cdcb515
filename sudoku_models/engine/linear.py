"""Filtering a sum, as parts that are independent: cells that all differ, or any one variable.

It is exact for a cage. Otherwise it misses only the differences between parts, unless all but the
widest part span 64 totals or more, when it keeps to bounds.
"""

from ..core.primitives import Linear
from .digit_sets import MOST_DIGITS
from .filter import Filter
from .scratch import Scratch
from .variables import Alphabet, end_to_end
from .words import LARGEST_SUM, Ints, Word, Words, is_fixed, lowest, size_of

_TOTALS = tuple(range(64))


class LinearFilter(Filter):
    weights: Ints
    values: Ints  # a part's totals above its base, then each variable's alphabet
    offsets: Ints  # where each of those begins
    parts: int
    places: Ints  # in the scope, part by part
    starts: Ints
    low: int
    high: int
    most_digits: int  # in a part that is taken whole, so that its totals fit a word

    def __init__(
        self, linear: Linear, weights: list[int], alphabets: list[Alphabet], parts: list[list[int]]
    ) -> None:
        Filter.__init__(self, len(weights))
        values, offsets = end_to_end([_TOTALS, *alphabets])
        self.values, self.offsets = self.ints_of(values), self.ints_of(offsets[1:])
        places, starts = end_to_end(parts)
        self.places, self.starts = self.ints_of(places), self.ints_of(starts)
        self.weights, self.parts, self.most_digits = self.ints_of(weights), len(parts), MOST_DIGITS
        beyond = 2 * int(self._measure()) + 1
        self.low = -beyond if linear.low is None else max(-beyond, min(linear.low, beyond))
        self.high = beyond if linear.high is None else max(-beyond, min(linear.high, beyond))

    def _measure(self) -> float:
        """See whether the filter is always exact, and give a size that no sum exceeds."""
        reach = total_span = widest = 0.0
        for part in range(self.parts):
            size, place = self.starts[part + 1] - self.starts[part], self.places[self.starts[part]]
            count = self.offsets[place + 1] - self.offsets[place]
            if not count:
                continue
            first: float = self.values[self.offsets[place]]
            last: float = self.values[self.offsets[place + 1] - 1]
            scale: float = size * abs(1.0 * self.weights[place])
            reach += scale * max(abs(first), abs(last))
            total_span += scale * (last - first)
            widest = max(widest, scale * (last - first))
            if size > 1 and last - first >= 16:
                self.most_digits = min(MOST_DIGITS, int(126 / (last - first)))
            if size > 1 and count > self.most_digits:
                self.is_idempotent = False
        if reach > LARGEST_SUM:
            raise OverflowError("a sum may not fit a word")
        # Past a million, the floats' rounding is not worth thinking about.
        if total_span - widest >= 64 or reach > 1e6:
            self.is_idempotent = False
        return reach

    def narrow(self, domains: Words, scratch: Scratch) -> bool:
        scratch.work += 20 + 4 * self.size
        scratch.shares.begin(self.values)
        scratch.starts[0] = 0
        for part in range(self.parts):
            if not self._add_part(part, domains, scratch):
                return False
        scratch.work += 20 * scratch.shares.count
        if not scratch.shares.sift(self.low, self.high):
            return False
        places = scratch.steps
        for share in range(scratch.shares.count):
            begin, end = scratch.starts[share], scratch.starts[share + 1]
            if end - begin == 1:
                domains[places[begin]] = scratch.shares.options[share]
            else:
                scratch.work += scratch.digit_sets.take(domains, places, begin, end)
                scratch.digit_sets.narrow(scratch.shares.options[share])
                for number in range(begin, end):
                    domains[places[number]] = scratch.digit_sets.cells[number - begin]
        return True

    def _add_part(self, part: int, domains: Words, scratch: Scratch) -> bool:
        """Make shares of a part's open variables, and list those in the scratch's `steps`."""
        places, weight = scratch.steps, self.weights[self.places[self.starts[part]]]
        begin = end = scratch.starts[scratch.shares.count]
        taken: Word = 0
        for place in self.places[self.starts[part] : self.starts[part + 1]]:
            domain = domains[place]
            if not is_fixed(domain):
                places[end] = place
                end += 1
            elif domain & taken:
                return False
            else:
                taken |= domain
                scratch.shares.least += weight * self.values[self.offsets[place] + lowest(domain)]
        digits: Word = 0
        for place in places[begin:end]:
            domains[place] &= ~taken
            digits |= domains[place]
            if not domains[place]:
                return False
        if size_of(digits) < end - begin:
            return False
        if end - begin < 2 or size_of(digits) > self.most_digits:
            for number in range(begin, end):
                scratch.shares.add(weight, self.offsets[places[number]], domains[places[number]])
                scratch.starts[scratch.shares.count] = number + 1
            return True
        scratch.work += scratch.digit_sets.take(domains, places, begin, end)
        totals = scratch.digit_sets.totals()
        if not totals:
            return False
        scratch.shares.least += weight * scratch.digit_sets.base
        scratch.shares.add(weight, 0, totals)
        scratch.starts[scratch.shares.count] = end
        return True
