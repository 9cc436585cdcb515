"""For each variable, its peers: the others that must differ from it."""

from collections.abc import Sequence

from .words import Arrays, Ints, Unbounded, only, ranks


class Peers(Arrays):
    size: int  # later variables have none
    sets: list[int]  # as bits
    listed: Ints  # the same, one variable's after another's
    starts: Ints

    def __init__(self, groups: Sequence[Sequence[int]], cells: int) -> None:
        self.size = max(cells, max(map(max, groups), default=0) + 1)
        width, pairs = (self.size >> 6) + 1, 0
        temporary: Arrays = Arrays()
        rows = temporary.words(self.size * width)
        for group in groups:
            members, size = temporary.ints_of(group), len(group)
            pairs += size * size
            for one in members[:size]:
                for other in members[:size]:
                    rows[one * width + (other >> 6)] |= only(other & 63) if other != one else 0
        self.starts, self.listed, self.sets = self.ints(self.size + 1), self.ints(pairs), []
        end = 0
        for variable in range(self.size):
            seen: Unbounded = 0
            for word in range(width):
                bits: Unbounded = rows[variable * width + word]
                seen |= bits << (64 * word)
                for rank in ranks(rows[variable * width + word]):
                    self.listed[end] = 64 * word + rank
                    end += 1
            self.starts[variable + 1] = end
            self.sets.append(seen)
