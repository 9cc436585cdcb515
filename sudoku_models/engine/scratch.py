"""Room for filters to work in. One serves every filter of a thread in turn."""

from threading import local

from .digit_sets import DigitSets
from .shares import Shares
from .variables import Alphabet
from .words import Arrays, Ints, Words

_of_this_thread = local()


class Scratch(Arrays):
    room: int  # the size of each array
    digits: Alphabet
    work: int
    may_find_more: bool  # whether the propagator that has just run may, if it runs again
    domains: Words
    translated: Words
    unsupported: Words
    steps: Ints
    starts: Ints
    later: Ints  # a set of states, in which a member holds `stamp`: a new stamp empties it
    earlier: Ints
    stamp: int
    shares: Shares
    digit_sets: DigitSets

    def __init__(self, room: int, digits: Alphabet) -> None:
        self.room, self.digits, self.work, self.stamp = room, digits, 0, 0
        self.may_find_more = False
        self.domains, self.translated = self.words(room), self.words(room)
        self.unsupported = self.words(room)
        self.steps, self.starts = self.ints(room), self.ints(room)
        self.later, self.earlier = self.ints(room), self.ints(room)
        self.shares, self.digit_sets = Shares(room), DigitSets(digits)


def scratch_for(room: int, digits: Alphabet) -> Scratch:
    known = getattr(_of_this_thread, "scratch", None)
    if known is None or known.room < room or known.digits != digits:
        known = _of_this_thread.scratch = Scratch(max(2 * room, 256), digits)
    return known
