"""What is still possible: the candidates of the cells, and the values of the unknowns."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Self, TypeVar

from ..core.bits import has, union
from ..core.cells import Cell
from ..core.deadline import NEVER, Deadline
from ..core.known import Subject
from ..core.network import Network
from ..core.primitives import Unknown, Variable
from ..core.puzzle import Puzzle
from .board import Board
from .literals import Literals
from .propagators import hashable
from .step import CONTRADICTION, Position, Step

_T = TypeVar("_T")
Ranges = Mapping[Unknown, Sequence[int]]
"""The values left to unknowns, in rising order. Each is a tuple or a range, and so hashable."""


class DomainStore:
    """It starts with an empty grid, and only ever loses values.

    `network` stands in for the puzzle's own.
    """

    def __init__(
        self, puzzle: Puzzle, deadline: Deadline = NEVER, *, network: Network | None = None
    ) -> None:
        self.puzzle, self.deadline = puzzle, deadline
        self.network = network = network or puzzle.network(deadline)
        self.board = network.derived(Board)
        self.counts = self.board.counters.start
        """The open candidates, as `Counters` packs them."""
        self.placed = 0
        """The candidates that are placed."""
        self.latest = 0
        """The last of those."""
        self.failed = False
        """Whether a contradiction has been met."""
        self.ranges: Ranges = {each: hashable(each.values) for each in network.unknowns} | dict(
            network.known
        )
        self.claims: frozenset[str] = frozenset()
        """The clues' claims that the reader has been told, and that need not be said again."""
        self.is_supposed = False
        """Whether this position holds only on a supposition, so that its steps are kept brief."""
        self._notes: dict[Hashable, tuple[object, Any]] = {}

    @property
    def alive(self) -> int:
        """The candidates still open. A placed digit is not among them."""
        return self.counts & self.board.everything

    @property
    def left(self) -> int:
        """The literals that may be true: open and placed candidates, and unknowns' values."""
        return (self.counts & self.board.everything) | self.placed | self._values_left

    @property
    def filled(self) -> bool:
        return not self.counts and not self.failed

    @cached_property
    def literals(self) -> Literals:
        return self.network.derived(Literals)

    @cached_property
    def known(self) -> Mapping[Subject, tuple[int, ...]]:
        """What is known of layers and totals."""
        return self.network.known_in(self.ranges)

    @cached_property
    def _values_left(self) -> int:
        public = self.literals.unknowns if self.ranges else ()
        return union([self.literals.bits(each, self.ranges[each]) for each in public])

    def derived(self, build: Callable[["DomainStore"], _T]) -> _T:
        """`Network.derived`, for what also needs the rules, which go with the network."""
        if build not in self.board.notes:
            self.board.notes[build] = build(self)
        found: _T = self.board.notes[build]
        return found

    def recall(self, key: Hashable, depends_on: object, compute: Callable[[], _T]) -> _T:
        """`compute()`, kept under `key` until `depends_on` changes. Copies share these notes."""
        if (note := self._notes.get(key)) is None or note[0] != depends_on:
            note = self._notes[key] = depends_on, compute()
        found: _T = note[1]
        return found

    def survey(self, look: Callable[[Self], _T]) -> _T:
        """`look(self)`, kept until the candidates change."""
        return self.recall(look, self.counts, lambda: look(self))

    @property
    def ranks(self) -> list[int]:
        """For each cell, the set of ranks still open in it: 0 once it is filled."""
        return self.recall("ranks", self.counts, lambda: self.board.ranks_by_cell(self.alive))

    def values(self, variables: Iterable[Variable]) -> list[Sequence[int]]:
        """The values that each variable may still take, a placed digit included."""
        board, left = self.board, self.alive | self.placed
        index, digits_in, ranks_at = board.grid.index, board.digits_in, board.ranks_at
        return [
            self.ranges[v] if isinstance(v, Unknown) else digits_in[ranks_at(left, index[v])]
            for v in variables
        ]

    def domains(self) -> dict[Variable, Sequence[int]]:
        """The values left to every variable, cells first."""
        variables = self.network.domains
        return dict(zip(variables, self.values(variables), strict=True))

    def position(self) -> Position:
        return Position(self.puzzle, self.alive | self.placed, self.placed, self.known)

    def digits(self) -> dict[Cell, int]:
        """The digits placed so far, in reading order."""
        return self.board.digits(self.placed)

    def copy(self) -> Self:
        twin = object.__new__(type(self))  # nets make many copies, and `copy.copy` is slow
        twin.__dict__ = self.__dict__.copy()
        return twin

    def place(self, candidate: int) -> None:
        """Write a digit in. One that is ruled out leaves its cell empty."""
        if has(self.counts, candidate):
            self.counts &= self.board.counters.placing[candidate]
            self.placed |= 1 << candidate
            self.latest = candidate
        elif not has(self.placed, candidate):
            self.remove(self.board.cell_mask_of(candidate))

    def remove(self, literals: int) -> None:
        """Strike out some literals. To lose a placed digit is to fail."""
        self.counts = self.board.counters.without(self.counts, literals & self.alive)
        self.failed |= bool(literals & self.placed)
        if literals & self._values_left:
            self.narrow(self.ranges_without(literals))

    def ranges_without(self, literals: int) -> dict[Unknown, tuple[int, ...]]:
        """The values that would be left to the unknowns that have some of `literals`."""
        if not (lost := literals & self._values_left):
            return {}
        kept = self._values_left ^ lost
        return {each: self.literals.values(kept, each) for each in self.literals.unknowns_in(lost)}

    def narrow(self, ranges: Ranges) -> None:
        if ranges:
            self.ranges = {**self.ranges, **ranges}
            self.failed |= not all(ranges.values())
            for each, values in ranges.items():
                if mask := self.literals.masks.get(each):
                    self._values_left &= ~mask | self.literals.bits(each, values)
            vars(self).pop("known", None)

    def apply(self, step: Step) -> None:
        self.failed |= step.technique == CONTRADICTION
        if step.removes:
            self.remove(step.removes)
        for candidate in step.placements:
            self.place(self.board.number(*candidate))
