"""What follows from groups of variables that all differ, beyond a value leaving its peers."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from operator import add

from .peers import Peers
from .scratch import Scratch
from .store import Propagator, Store
from .variables import end_to_end
from .words import Arrays, Ints, Word, Words, is_fixed, only, ranks, size_of

Groups = tuple[tuple[int, ...], ...]

_MOST_LEFT_OVER = 8  # more cells than this on each side seldom rule anything out


class HiddenSingles(Propagator):
    """A digit with one spot left in a house goes there."""

    def propagate(self, store: Store, scratch: Scratch) -> bool:
        store.work += 5 + 2 * self.size
        domains = store.domains
        once: Word = 0
        twice: Word = 0
        placed: Word = 0
        for variable in self.watched[: self.size]:
            domain = domains[variable]
            twice |= once & domain
            once |= domain
            placed |= domain if is_fixed(domain) else 0
        if size_of(once) < self.size:
            return False
        if hidden := once & ~twice & ~placed:
            scratch.may_find_more = True
            for variable in self.watched[: self.size]:
                needed = domains[variable] & hidden
                if needed and not (is_fixed(needed) and store.keep(variable, needed)):
                    return False
        return True


class Pointing(Propagator):
    """A digit that a group must hold leaves each onlooker: a cell that sees all of its spots.

    A clue may need some digits. Otherwise the cells all differ, and need all the digits that they
    have left if those are only as many as the cells, as in a house.
    """

    needed: Word
    parts: int  # of the group, each of which some onlookers see
    seen: Words  # for each part, its places in the group
    onlookers: Ints
    starts: Ints

    def __init__(self, group: Sequence[int], peers: Peers, needed: Word) -> None:
        Propagator.__init__(self, group)
        self.needed = needed
        temporary: Arrays = Arrays()
        seen_by = temporary.words(peers.size)
        for place in range(self.size):
            cell = self.watched[place]
            for peer in peers.listed[peers.starts[cell] : peers.starts[cell + 1]]:
                seen_by[peer] |= only(place)
        for cell in self.watched[: self.size]:
            seen_by[cell] = 0
        self.seen, self.onlookers = self.words(peers.size), self.ints(peers.size)
        self.starts, self.parts, end = self.ints(peers.size + 1), 0, 0
        for first in range(peers.size):
            if not is_fixed(part := seen_by[first]):
                for cell in range(first, peers.size):
                    if seen_by[cell] == part:
                        self.onlookers[end], seen_by[cell] = cell, 0
                        end += 1
                self.seen[self.parts] = part
                self.parts += 1
                self.starts[self.parts] = end

    def propagate(self, store: Store, scratch: Scratch) -> bool:
        store.work += 10 + 2 * self.size + 10 * self.parts
        domains, group = store.domains, self.watched
        open_places: Word = 0
        open_digits: Word = 0
        placed: Word = 0
        for place in range(self.size):
            domain = domains[group[place]]
            open_places |= 0 if is_fixed(domain) else only(place)
            open_digits |= 0 if is_fixed(domain) else domain
            placed |= domain if is_fixed(domain) else 0
        if self.needed:
            open_digits = self.needed & ~placed
        elif size_of(open_digits) != size_of(open_places):
            return size_of(open_digits) > size_of(open_places)
        for part in range(self.parts):
            confined = open_digits
            for place in ranks(open_places & ~self.seen[part]):
                confined &= ~domains[group[place]]
            if confined:
                for cell in self.onlookers[self.starts[part] : self.starts[part + 1]]:
                    if domains[cell] & confined and not store.keep(cell, ~confined):
                        return False
        return True


class SameDigits(Propagator):
    """The first half of its cells hold the same digits as the second."""

    def propagate(self, store: Store, scratch: Scratch) -> bool:
        store.work += 10 + 4 * self.size
        half, scratch.may_find_more = self.size >> 1, True
        return self._supply(store, 0, half) and self._supply(store, half, 0)

    def _supply(self, store: Store, own: int, other: int) -> bool:
        """One half has only the digits that the other can have, and has those that it does have."""
        possible: Word = 0
        placed: Word = 0
        once: Word = 0
        twice: Word = 0
        for place in range(self.size >> 1):
            there = store.domains[self.watched[other + place]]
            here = store.domains[self.watched[own + place]]
            possible |= there
            placed |= there if is_fixed(there) else 0
            twice |= once & here
            once |= here
        for cell in self.watched[own : own + (self.size >> 1)]:
            needed = store.domains[cell] & placed & ~twice
            if not store.keep(cell, needed or possible):
                return False
        return True


@lru_cache(maxsize=16)
def leftovers(houses: Groups) -> list[SameDigits]:
    """The law of leftovers, for the first few of some disjoint houses and others that cover them.

    Two sets of k houses hold the same digits, and so do the cells that are in only one of the sets.
    """
    families: list[list[frozenset[int]]] = []
    for house in map(frozenset, houses):
        if not families or not all(map(house.isdisjoint, families[-1])):
            families.append([])
        families[-1].append(house)
    found = set()
    for lines, others in combinations(families, 2):
        overlaps = [[len(line & other) for other in others] for line in lines]
        if len(set().union(*overlaps) - {0}) < 2:
            continue  # the houses cross evenly, as rows and boxes do, and pointing says it all
        inside = [0] * len(others)
        for count in range(1, min(len(lines), len(others) + 1)):
            inside = list(map(add, inside, overlaps[count - 1]))
            best = sorted(range(len(others)), key=inside.__getitem__, reverse=True)[:count]
            area, cover = set().union(*lines[:count]), set().union(*[others[n] for n in best])
            if 0 < len(area - cover) <= _MOST_LEFT_OVER:
                found.add((*sorted(area - cover), *sorted(cover - area)))
    return list(map(SameDigits, sorted(found)))


class Differences(Arrays):
    """All that a search knows of some all-different groups."""

    peers: Peers
    houses: Groups
    house_cells: Ints  # one house after another
    house_count: int
    house_size: int
    groups: Groups
    singles: list[Propagator]
    _helpers: list[Propagator] | None

    def __init__(self, groups: Groups, cells: int, digits: int) -> None:
        self.groups, self.peers, self._helpers = groups, Peers(groups, cells), None
        self.houses = tuple([each for each in groups if len(each) == digits and max(each) < cells])
        self.house_cells = self.ints_of(end_to_end(self.houses)[0])
        self.house_count, self.house_size = len(self.houses), digits
        self.singles = list(map(HiddenSingles, self.houses))

    def helpers(self) -> list[Propagator]:
        if self._helpers is None:
            pointing = [Pointing(group, self.peers, 0) for group in self.groups]
            self._helpers = [*leftovers(self.houses), *pointing]
        return self._helpers


shared_differences = lru_cache(maxsize=16)(Differences)
"""Most puzzles of one size have the same groups."""
