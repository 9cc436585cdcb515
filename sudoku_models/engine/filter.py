"""A filter knows one primitive. A propagator made from it adds the store, and the conditions."""

from .scratch import Scratch, scratch_for
from .store import Propagator, Store
from .variables import Alphabet, end_to_end
from .words import Arrays, Ints, Word, Words, only, ranks


class Filter(Arrays):
    size: int
    room: int  # what it needs of the scratch

    def __init__(self, size: int) -> None:
        self.size, self.room = size, size + 1

    def narrow(self, domains: Words, scratch: Scratch) -> bool:
        """Narrow the domains of the scope, in its order. False if the primitive cannot hold."""
        raise NotImplementedError


def supports(filter: Filter, domains: list[int], digits: Alphabet) -> list[int] | None:
    """`Filter.narrow`, for callers that have lists and no store."""
    if len(domains) != filter.size:
        raise ValueError("these are not the filter's domains")
    scratch = scratch_for(filter.room, digits)
    for place in range(filter.size):
        scratch.domains[place] = domains[place]
    if 0 in domains or not filter.narrow(scratch.domains, scratch):
        return None
    return [scratch.domains[place] for place in range(filter.size)]


class Filtering(Propagator):
    """Runs a filter where all its conditions are true. Where one is open, it tests that one."""

    filter: Filter
    wanted: Words  # by each condition, whose variables follow the scope in `watched`
    has_repeat: bool

    def __init__(self, filter: Filter, watched: list[int], wanted: list[int]) -> None:
        Propagator.__init__(self, watched)
        self.has_repeat = len(set(watched)) < len(watched)
        self.filter, self.wanted = filter, self.words_of(wanted)

    def propagate(self, store: Store, scratch: Scratch) -> bool:
        store.work += 10
        size, undecided = self.filter.size, -1
        for place in range(size, self.size):
            domain = store.domains[self.watched[place]]
            if domain != self.wanted[place - size]:
                if not domain & self.wanted[place - size] or undecided >= 0:
                    return True
                undecided = place
        domains = scratch.domains
        for place in range(size):
            domains[place] = store.domains[self.watched[place]]
        scratch.work, scratch.may_find_more = 0, self.has_repeat
        can_hold = self.filter.narrow(domains, scratch)
        store.work += scratch.work
        if undecided >= 0:
            return can_hold or store.keep(self.watched[undecided], ~self.wanted[undecided - size])
        if not can_hold:
            return False
        for place in range(size):
            variable = self.watched[place]
            is_narrower = domains[place] != store.domains[variable]
            if is_narrower and not store.keep(variable, domains[place]):
                return False
        return True


class Translated(Filter):
    """Lets a filter see other values than its variables' own. Solvers call this a view.

    For each variable and each value that the filter sees, `meanings` has the domain of the
    variable's own values that it stands for. A variable with no meanings is seen as it is.
    """

    inner: Filter
    meanings: Words
    starts: Ints

    def __init__(self, inner: Filter, meanings: list[list[int]]) -> None:
        Filter.__init__(self, inner.size)
        self.inner, self.room = inner, inner.room
        domains, starts = end_to_end(meanings)
        self.meanings, self.starts = self.words_of(domains), self.ints_of(starts)

    def narrow(self, domains: Words, scratch: Scratch) -> bool:
        scratch.work += 4 * self.size + 2 * self.starts[self.size]
        translated, meanings, starts = scratch.translated, self.meanings, self.starts
        for place in range(self.size):
            seen: Word = 0
            for rank in range(starts[place + 1] - starts[place]):
                seen |= only(rank) if domains[place] & meanings[starts[place] + rank] else 0
            translated[place] = seen or domains[place]
        if not self.inner.narrow(translated, scratch):
            return False
        for place in range(self.size):
            allowed: Word = 0
            if starts[place + 1] > starts[place]:
                for rank in ranks(translated[place]):
                    allowed |= meanings[starts[place] + rank]
            domains[place] &= allowed or translated[place]
        return True
