"""What is still possible: the candidates of the cells, and the values of the unknowns."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple, Self

from ..core.cells import Cell
from ..core.deadline import NEVER, Deadline
from ..core.network import Domains, Network
from ..core.primitives import Unknown, Variable
from .bits import has
from .board import Board
from .counters import CLASH

Ranges = Mapping[Unknown, Sequence[int]]
"""The values left to unknowns, in rising order. Each is a tuple or a range, and so hashable."""


class Narrowing(NamedTuple):
    """Fewer values for some variables, and what that comes to in a store."""

    values: Domains
    place: tuple[int, ...]
    """The candidates that are left alone in their cells."""
    remove: int
    """The candidates that the other cells lose."""
    ranges: Mapping[Unknown, tuple[int, ...]]
    keep: int
    """ANDed with the counts, removes `remove`."""

    @classmethod
    def to(cls, board: Board, values: Domains) -> "Narrowing":
        place, remove, ranges = [], 0, {}
        for variable, kept in values.items():
            if isinstance(variable, Unknown):
                ranges[variable] = tuple(kept)
            elif len(kept) == 1:
                place.append(board.number(variable, kept[0]))
            else:
                remove |= board.other_than(variable, kept)
        return cls(values, tuple(place), remove, ranges, ~board.counters.copies(remove))


def full_ranges(unknowns: Iterable[Unknown]) -> dict[Unknown, Sequence[int]]:
    return {
        each: each.values if isinstance(each.values, range) else tuple(each.values)
        for each in unknowns
    }


class Store:
    """It starts with everything possible, and only ever loses values."""

    def __init__(self, network: Network, deadline: Deadline = NEVER) -> None:
        self.board = network.derived(Board)
        self.deadline = deadline
        self.counts = self.board.counters.start
        """The open candidates, as `Counters` packs them."""
        self.placed = 0
        """The candidates that are placed."""
        self.ranges = full_ranges(network.unknowns)
        """The values left to each unknown."""
        self.failed = False
        """Whether a contradiction has been met."""
        self.swept: dict[object, tuple[int, Ranges]] = {}
        """For each group of propagators, what was left when its last sweep began."""

    @property
    def alive(self) -> int:
        """The candidates still open. A placed digit is not among them."""
        return self.counts & self.board.everything

    @property
    def left(self) -> int:
        """The candidates that are open or placed."""
        return (self.counts & self.board.everything) | self.placed

    @property
    def filled(self) -> bool:
        return not self.counts and not self.failed

    def ranks(self) -> list[int]:
        """For each cell, the set of ranks still open in it: 0 once it is filled."""
        return self.board.ranks_by_cell(self.alive)

    def values(self, variables: Iterable[Variable]) -> list[Sequence[int]]:
        """The values that each variable may still take, a placed digit included."""
        board, left = self.board, self.left
        index, digits_in, ranks_at = board.grid.index, board.digits_in, board.ranks_at
        return [
            self.ranges[v] if isinstance(v, Unknown) else digits_in[ranks_at(left, index[v])]
            for v in variables
        ]

    def domains(self) -> dict[Variable, Sequence[int]]:
        """The values left to every variable, cells first."""
        board = self.board
        digits = map(board.digits_in.__getitem__, board.ranks_by_cell(self.left))
        found: dict[Variable, Sequence[int]] = dict(zip(board.grid.cells, digits, strict=True))
        found.update(self.ranges.items())
        return found

    def digits(self) -> dict[Cell, int]:
        """The digits placed so far, in reading order."""
        return self.board.digits(self.placed)

    def copy(self) -> Self:
        twin = object.__new__(type(self))  # a search copies at each node, and `copy.copy` is slow
        twin.__dict__ = self.__dict__.copy()
        twin.ranges, twin.swept = self.ranges.copy(), self.swept.copy()
        return twin

    def place(self, candidate: int) -> None:
        """Write a digit in. One that is ruled out leaves its cell empty."""
        if has(self.counts, candidate):
            self.counts &= self.board.counters.placing[candidate]
            self.placed |= 1 << candidate
        elif not has(self.placed, candidate):
            cell = self.board.cell_mask_of(candidate)
            self.failed |= bool(self.placed & cell)
            self.remove(cell)

    def remove(self, candidates: int) -> None:
        """Strike out those of some candidates that are open."""
        self.counts = self.board.counters.without(self.counts, candidates & self.counts)

    def hold(self, variable: Variable, values: Collection[int]) -> None:
        """Leave a variable only those of its values that are among `values`."""
        if isinstance(variable, Unknown):
            kept = tuple([value for value in self.ranges[variable] if value in values])
            self.ranges[variable] = kept
            self.failed |= not kept
            return
        if len(values) == 1:
            [digit] = values
            if digit in self.board.rank:
                self.place(self.board.number(variable, digit))
                return
        others = self.board.other_than(variable, values)
        self.failed |= bool(self.placed & others)
        self.remove(others)

    def narrow(self, narrowing: Narrowing) -> None:
        self.counts &= narrowing.keep
        for candidate in narrowing.place:
            self.place(candidate)
        self.ranges.update(narrowing.ranges)

    def run_singles(self) -> list[int]:
        """Place every single, and give their bits in the counts. A clash only sets `failed`."""
        counters = self.board.counters
        trail: list[int] = []
        counts = counters.run_singles(self.counts, trail)
        if counts == CLASH:
            self.failed = True
        elif trail:
            self.counts = counts
            self.placed |= sum([1 << counters.owner[bit] for bit in trail])
        return trail
