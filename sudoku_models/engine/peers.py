"""For each variable, its peers: the others that must differ from it."""

from collections.abc import Sequence

from ..implied.distinct import peer_sets
from .words import Arrays, Ints, Word, below, ranks


class Peers(Arrays):
    size: int  # later variables have none
    sets: list[int]
    listed: Ints  # the same, one variable's after another's
    starts: Ints

    def __init__(self, groups: Sequence[Sequence[int]], cells: int) -> None:
        self.size = max(cells, max(map(max, groups), default=0) + 1)
        self.sets = peer_sets(groups, self.size)
        self.starts = self.ints(self.size + 1)
        self.listed = self.ints(sum([each.bit_count() for each in self.sets]))
        end = 0
        for variable in range(self.size):
            rest, offset = self.sets[variable], 0
            while rest:
                word: Word = rest & below(64)
                for rank in ranks(word):
                    self.listed[end] = offset + rank
                    end += 1
                rest, offset = rest >> 64, offset + 64
            self.starts[variable + 1] = end
