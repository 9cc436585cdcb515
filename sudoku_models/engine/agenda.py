"""The propagators that are waiting to run, as a set of bits. The lowest number goes first."""

from .words import Arrays, Word, Words, below, lowest, only


class Agenda(Arrays):
    waiting: Words
    size: int
    start: int  # the words before it are empty

    def __init__(self, count: int) -> None:
        """Every propagator starts on it."""
        self.size, self.start = (count >> 6) + 1, 0
        self.waiting = self.words(self.size)
        for word in range(self.size):
            self.waiting[word] = below(min(64, count - 64 * word))

    def add(self, word: int, members: Word) -> None:
        self.start = min(self.start, word)
        self.waiting[word] |= members

    def take(self) -> int:
        """Take off the first propagator that is waiting. With none, give a number past them all."""
        while self.start < self.size:
            if waiting := self.waiting[self.start]:
                self.waiting[self.start] = waiting & (waiting - 1)
                return 64 * self.start + lowest(waiting)
            self.start += 1
        return 64 * self.size

    def drop(self, number: int) -> None:
        self.waiting[number >> 6] &= ~only(number & 63)

    def clear(self) -> None:
        for word in range(self.start, self.size):
            self.waiting[word] = 0
        self.start = self.size
