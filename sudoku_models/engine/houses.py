"""What follows from groups of variables that all differ, beyond a value leaving its peers."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from .fixpoint import Propagator, Store
from .peers import Peers
from .variables import end_to_end
from .words import Arrays, Ints, Word, Words, is_fixed, only, ranks, size_of

Groups = tuple[tuple[int, ...], ...]

_MOST_LEFT_OVER = 8  # more cells than this on each side seldom rule anything out


class HiddenSingles(Propagator):
    """Where a group has as many values left as variables, a value with one spot goes there."""

    def propagate(self, store: Store) -> bool:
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
        if size_of(once) != self.size:
            return size_of(once) > self.size
        if hidden := once & ~twice & ~placed:
            for variable in self.watched[: self.size]:
                needed = domains[variable] & hidden
                if needed and not (is_fixed(needed) and store.keep(variable, needed)):
                    return False
        return True


class Pointing(Propagator):
    """A digit leaves every onlooker: a cell outside the house that sees all of its spots."""

    parts: int  # of the house, each of which some onlookers see
    seen: Words  # for each part, its places in the house
    onlookers: Ints
    starts: Ints

    def __init__(self, house: Sequence[int], peers: Peers) -> None:
        Propagator.__init__(self, house, True)
        temporary: Arrays = Arrays()
        seen_by = temporary.words(peers.size)
        for place in range(self.size):
            cell = self.watched[place]
            for peer in peers.listed[peers.starts[cell] : peers.starts[cell + 1]]:
                seen_by[peer] |= only(place)
        for cell in self.watched[: self.size]:
            seen_by[cell] = 0
        by_part: dict[int, list[int]] = {}
        for cell in range(peers.size):
            if not is_fixed(seen_by[cell]):
                by_part.setdefault(seen_by[cell], []).append(cell)
        onlookers, starts = end_to_end(list(by_part.values()))
        self.onlookers, self.starts = self.ints_of(onlookers), self.ints_of(starts)
        self.parts, self.seen = len(by_part), self.words_of(by_part)

    def propagate(self, store: Store) -> bool:
        store.work += 10 + 2 * self.size + 10 * self.parts
        domains, house = store.domains, self.watched
        open_places: Word = 0
        open_digits: Word = 0
        for place in range(self.size):
            domain = domains[house[place]]
            open_places |= 0 if is_fixed(domain) else only(place)
            open_digits |= 0 if is_fixed(domain) else domain
        for part in range(self.parts):
            confined = open_digits
            for place in ranks(open_places & ~self.seen[part]):
                confined &= ~domains[house[place]]
            if confined:
                for cell in self.onlookers[self.starts[part] : self.starts[part + 1]]:
                    if domains[cell] & confined and not store.keep(cell, ~confined):
                        return False
        return True


class SameDigits(Propagator):
    """The first half of its cells hold the same digits as the second."""

    def propagate(self, store: Store) -> bool:
        store.work += 10 + 4 * self.size
        half = self.size >> 1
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
        area: set[int] = set()
        for count, line in enumerate(lines[:-1][: len(others)], 1):
            area |= line
            cover: set[int] = set()
            for other in sorted(others, key=lambda house: len(house - area))[:count]:
                cover |= other
            if 0 < len(area - cover) <= _MOST_LEFT_OVER:
                found.add((*sorted(area - cover), *sorted(cover - area)))
    return list(map(SameDigits, sorted(found)))


class Differences(Arrays):
    """All that a search knows of some all-different groups."""

    peers: Peers
    houses: int
    house_cells: Ints  # one house after another
    singles: list[Propagator]
    helpers: list[Propagator]  # they only save a search some dead ends

    def __init__(self, groups: Groups, cells: int, digits: int) -> None:
        self.peers = Peers(groups, cells)
        houses = tuple([each for each in groups if len(each) == digits and max(each) < cells])
        self.houses, self.house_cells = len(houses), self.ints_of(end_to_end(houses)[0])
        self.singles = list(map(HiddenSingles, houses))
        self.helpers = [
            *[HiddenSingles(each) for each in groups if len(each) > 2 and each not in houses],
            *leftovers(houses),
            *[Pointing(house, self.peers) for house in houses],
        ]


shared_differences = lru_cache(maxsize=16)(Differences)
"""Most puzzles of one size have the same groups."""
