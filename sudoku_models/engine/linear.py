"""Filtering a sum, as parts that are independent: cells that all differ, or any one variable.

It is exact for a cage. Otherwise it misses only the differences between parts, unless all but the
widest part span 64 totals or more, when it keeps to bounds.
"""

from ..core.primitives import Linear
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

    def __init__(
        self, linear: Linear, weights: list[int], alphabets: list[Alphabet], parts: list[list[int]]
    ) -> None:
        Filter.__init__(self, len(weights))
        values, offsets = end_to_end([_TOTALS, *alphabets])
        self.values, self.offsets = self.ints_of(values), self.ints_of(offsets[1:])
        places, starts = end_to_end(parts)
        self.places, self.starts = self.ints_of(places), self.ints_of(starts)
        self.weights, self.parts = self.ints_of(weights), len(parts)
        beyond = 1.0  # more than any sum
        for place in range(self.size):
            for value in self.values[self.offsets[place] : self.offsets[place + 1]]:
                beyond += 2 * abs(1.0 * self.weights[place] * value)
        if beyond > LARGEST_SUM:
            raise OverflowError("a sum may not fit a word")
        most = int(beyond)
        self.low = -most if linear.low is None else max(-most, min(linear.low, most))
        self.high = most if linear.high is None else max(-most, min(linear.high, most))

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
        scratch.may_find_more |= scratch.shares.is_rough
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
        if end - begin < 2 or size_of(digits) > scratch.digit_sets.most_digits:
            scratch.may_find_more |= end - begin > 1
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
