"""The propagators that are waiting to run, as a set of bits. The lowest number goes first."""

from .words import Arrays, Ints, Word, Words, below, lowest, only


class Watchers(Arrays):
    """For each variable, the propagators that its changes wake, as a few words of the agenda."""

    starts: Ints
    ends: Ints
    places: Ints
    masks: Words

    def make_room(self, watches: Ints, variables: int) -> None:
        """`watches` says how many propagators watch each variable."""
        self.starts, self.ends = self.ints(variables), self.ints(variables)
        total = 0
        for variable in range(variables):
            self.starts[variable] = self.ends[variable] = total
            total += watches[variable]
        self.places, self.masks = self.ints(total), self.words(total)

    def add(self, variable: int, number: int) -> None:
        """The propagators' numbers must come in rising order."""
        last = self.ends[variable] - 1
        if last < self.starts[variable] or self.places[last] != number >> 6:
            self.ends[variable] += 1
            last += 1
        self.places[last] = number >> 6
        self.masks[last] |= only(number & 63)


class Agenda(Arrays):
    watchers: Watchers
    waiting: Words
    count: int
    size: int
    start: int  # the words before it are empty

    def __init__(self, watchers: Watchers, count: int) -> None:
        """Every propagator starts on it."""
        self.watchers, self.count, self.size, self.start = watchers, count, (count >> 6) + 1, 0
        self.waiting = self.words(self.size)
        for word in range(self.size):
            self.waiting[word] = below(min(64, count - 64 * word))

    def wake(self, variable: int) -> None:
        start, waiting = self.start, self.waiting
        places, masks = self.watchers.places, self.watchers.masks
        for each in range(self.watchers.starts[variable], self.watchers.ends[variable]):
            start = min(start, places[each])
            waiting[places[each]] |= masks[each]
        self.start = start

    def take(self) -> int:
        """Take off the first propagator that is waiting. With none, give how many there are."""
        while self.start < self.size:
            waiting: Word = self.waiting[self.start]
            if waiting:
                self.waiting[self.start] = waiting & (waiting - 1)
                return 64 * self.start + lowest(waiting)
            self.start += 1
        return self.count

    def drop(self, number: int) -> None:
        self.waiting[number >> 6] &= ~only(number & 63)

    def clear(self) -> None:
        for word in range(self.start, self.size):
            self.waiting[word] = 0
        self.start = self.size
