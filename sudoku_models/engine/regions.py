"""Filtering a partition into regions, through the joins between cells.

A *shard* is a set of cells that are known to share a region. It goes by its first cell.
"""

from ..implied.partitions import Partition
from .filter import Filter
from .scratch import Scratch
from .variables import end_to_end
from .words import Arrays, Ints, Word, Words, is_fixed, only, size_of

_CUT: Word = 1
_JOINED: Word = 2


class Shards(Arrays):
    """Disjoint sets of cells (union-find), with what is known of each."""

    firsts: Ints
    sizes: Ints
    placed: Words  # the digits in each
    width: int
    walls: Words  # for each, `width` words: the shards that are cut off from it

    def __init__(self, cells: int) -> None:
        self.firsts, self.sizes, self.placed = self.ints(cells), self.ints(cells), self.words(cells)
        self.width = (cells >> 6) + 1
        self.walls = self.words(cells * self.width)
        for cell in range(cells):
            self.firsts[cell], self.sizes[cell] = cell, 1

    def of(self, cell: int) -> int:
        while self.firsts[cell] != cell:
            cell = self.firsts[cell]
        return cell

    def join(self, one: int, other: int) -> None:
        one, other = self.of(one), self.of(other)
        first, last = min(one, other), max(one, other)
        if first != last:
            self.firsts[last], self.sizes[last], size = first, 0, self.sizes[last]
            self.sizes[first] += size

    def cut(self, one: int, other: int) -> None:
        self.walls[self.of(one) * self.width + (self.of(other) >> 6)] |= only(self.of(other) & 63)

    def are_apart(self, one: int, other: int, most: int) -> bool:
        """Whether two shards cannot be one, in a region of `most` cells."""
        wall = self.walls[one * self.width + (other >> 6)] & only(other & 63)
        repeats = self.placed[one] & self.placed[other]
        return (wall | repeats) != 0 or self.sizes[one] + self.sizes[other] > most


class PartitionFilter(Filter):
    cells: int
    region_size: int
    joins: int
    ends: Ints  # in threes, as in `Partition.joins`
    sides: Ints  # for each cell, its joins to neighbours
    starts: Ints

    def __init__(self, partition: Partition) -> None:
        Filter.__init__(self, len(partition.scope))
        self.cells, self.region_size = partition.cells, partition.region_size
        self.joins, self.ends = len(partition.joins), self.ints_of(end_to_end(partition.joins)[0])
        around: list[list[int]] = [[] for _ in range(self.cells)]
        for join, (one, other, are_neighbours) in enumerate(partition.joins):
            for cell in (one, other) if are_neighbours else ():
                around[cell].append(join)
        sides, starts = end_to_end(around)
        self.sides, self.starts = self.ints_of(sides), self.ints_of(starts)

    def narrow(self, domains: Words, scratch: Scratch) -> bool:
        scratch.work += 60 * self.cells
        scratch.may_find_more = True
        shards: Shards = Shards(self.cells)
        if not self._gather(domains, shards):
            return False
        for join in range(self.joins):
            one, other = shards.of(self.ends[3 * join]), shards.of(self.ends[3 * join + 1])
            if one == other:
                domains[self.cells + join] &= _JOINED
            elif shards.are_apart(one, other, self.region_size):
                domains[self.cells + join] &= _CUT
        # A region's number is known once all those before it are complete.
        numbers, complete = self.cells + self.joins, 0
        for cell in range(self.cells):
            shard = shards.of(cell)
            if not is_fixed(domains[cell]):
                domains[cell] &= ~shards.placed[shard]
            if shard != cell:
                domains[numbers + cell] &= domains[numbers + shard]
            elif not self._grow(shard, domains, shards, scratch):
                return False
            elif complete >= 0:
                domains[numbers + cell] &= only(complete)
                complete = complete + 1 if shards.sizes[shard] == self.region_size else -1
        return True

    def _gather(self, domains: Words, shards: Shards) -> bool:
        """Find the shards. Each area that walls enclose must hold a whole number of regions."""
        areas: Shards = Shards(self.cells)
        for join in range(self.joins):
            one, other, are_neighbours = (
                self.ends[3 * join],
                self.ends[3 * join + 1],
                self.ends[3 * join + 2],
            )
            if domains[self.cells + join] == _JOINED:
                shards.join(one, other)
            if domains[self.cells + join] != _CUT and are_neighbours:
                areas.join(one, other)
        for join in range(self.joins):
            if domains[self.cells + join] == _CUT:
                shards.cut(self.ends[3 * join], self.ends[3 * join + 1])
                shards.cut(self.ends[3 * join + 1], self.ends[3 * join])
        for cell in range(self.cells):
            if shards.sizes[cell] > self.region_size or areas.sizes[cell] % self.region_size:
                return False
            if is_fixed(domains[cell]):
                if shards.placed[shards.of(cell)] & domains[cell]:
                    return False
                shards.placed[shards.of(cell)] |= domains[cell]
        return True

    def _grow(self, shard: int, domains: Words, shards: Shards, scratch: Scratch) -> bool:
        """Search outward from a shard, breadth first, for the cells and digits of its region."""
        queue, size_with, reached = scratch.steps, scratch.starts, scratch.later
        scratch.stamp += 1
        size, placed, end, cell = shards.sizes[shard], shards.placed[shard], 0, shard
        while end < size:
            if shards.of(cell) == shard:
                queue[end], size_with[cell], reached[cell] = cell, size, scratch.stamp
                end += 1
            cell += 1
        once = twice = placed
        done = door = doors = 0
        # Once there is more than enough of everything, the rest can prove nothing.
        while done < end and (done <= self.region_size or size_of(twice) < self.region_size):
            cell = queue[done]
            done += 1
            twice |= once & domains[cell]
            once |= domains[cell]
            for join in self.sides[self.starts[cell] : self.starts[cell + 1]]:
                near = self.ends[3 * join] + self.ends[3 * join + 1] - cell
                if (
                    size_with[cell] < self.region_size
                    and reached[near] != scratch.stamp
                    and domains[self.cells + join] != _CUT
                    and domains[near] & ~placed
                    and not shards.are_apart(shard, shards.of(near), self.region_size)
                ):
                    queue[end], size_with[near] = near, size_with[cell] + 1
                    reached[near] = scratch.stamp
                    end += 1
                    if done <= size:
                        door, doors = join, doors + 1
        scratch.work += 30 * done
        if doors == 1:
            domains[self.cells + door] &= _JOINED
        if size_of(once) == self.region_size:  # hidden singles
            for cell in queue[:end]:
                domains[cell] = (domains[cell] & once & ~twice) or domains[cell]
        return end >= self.region_size and size_of(once) >= self.region_size
