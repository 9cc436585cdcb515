"""Filtering an all-different that peers cannot stand for, such as one with a condition."""

from .filter import Filter
from .scratch import Scratch
from .words import Word, Words, is_fixed, size_of


class AllDifferentFilter(Filter):
    """Fixed values leave the other variables, and there must be values enough to go round."""

    def narrow(self, domains: Words, scratch: Scratch) -> bool:
        scratch.work += 4 * self.size
        scratch.may_find_more = True
        taken: Word = 0
        anywhere: Word = 0
        for domain in domains[: self.size]:
            if is_fixed(domain):
                if taken & domain:
                    return False
                taken |= domain
            anywhere |= domain
        for place in range(self.size):
            if not is_fixed(domains[place]):
                domains[place] &= ~taken
            if not domains[place]:
                return False
        return size_of(anywhere) >= self.size
