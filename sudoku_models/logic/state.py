"""The candidates of a puzzle as logic whittles them down."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from itertools import compress, starmap

from ..core.cells import SYMBOLS, Cell
from ..core.deadline import NEVER, Deadline
from ..core.network import Domains, Network
from ..core.primitives import Unknown, Variable
from ..core.puzzle import Clue, Puzzle
from ..core.wording import capitalized, listed
from .bits import bits_of, members
from .board import Board, House
from .counters import CLASH
from .step import CONTRADICTION, Link, Pattern, Position, Step
from .value_wording import statement

_BIT_VALUES = bytes.maketrans(b"01", b"\0\1")

Entry = int | Step | Callable[["State"], Step]
"""A logged deduction: a single's bit in the counts, a step, or how to word one when it is read."""


class State:
    """A position, and the log of how it was reached. Strategies read it and change nothing.

    `network` stands in for the puzzle's own.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        deadline: Deadline = NEVER,
        *,
        network: Network | None = None,
    ) -> None:
        self.puzzle, self.deadline = puzzle, deadline
        self.board = board = (network or puzzle.network(deadline)).derived(Board)
        self.counts = board.counters.start
        self.placed = 0
        """The candidates that are placed, givens included."""
        self.ranges: dict[Unknown, Sequence[int]] = {u: u.values for u in board.network.unknowns}
        """The values left to each unknown."""
        self.unique = False
        """Whether the puzzle is proved to have one solution."""
        self.barred = 0
        """The candidates that pencil marks rule out, where that proof relies on the marks."""
        self.solution = 0
        """The true candidates, if just one solution is known to exist. No step rests on them."""
        self.has_several_solutions = False
        """Whether that is known, so that a long search for a step is not worth its time."""
        self.chain_length: int | None = None
        """The most links in a chain, where the user has set a limit."""
        self.failed = False
        self.log: list[Entry] = []
        self.memo: dict[object, object] = {}
        """Where a strategy may note what it has already looked at."""
        if puzzle.entries or puzzle.candidates or not self._place_givens():
            self._enter(puzzle.clues())
        self.origin = self.counts, self.placed

    @property
    def alive(self) -> int:
        """The candidates still open. A placed digit is not among them."""
        return self.counts & self.board.everything

    @property
    def filled(self) -> bool:
        return not self.counts and not self.failed

    def ranks(self) -> list[int]:
        """For each cell, the set of ranks still open in it: 0 once it is filled."""
        alive, board = self.alive, self.board
        starts = range(0, len(board.cell_masks) * board.stride, board.stride)
        return [alive >> start & board.all_ranks for start in starts]

    def values(self, variables: Iterable[Variable]) -> list[Sequence[int]]:
        """The values that each variable may still take, a placed digit included."""
        board, left = self.board, self.alive | self.placed
        index, stride, digits_in = board.grid.index, board.stride, board.digits_in
        return [
            self.ranges[each]
            if isinstance(each, Unknown)
            else digits_in[left >> index[each] * stride & board.all_ranks]
            for each in variables
        ]

    def domains(self) -> Domains:
        variables = self.board.network.domains
        return dict(zip(variables, self.values(variables), strict=True))

    def digits(self) -> dict[Cell, int]:
        """The digits placed so far, in reading order."""
        lowest_first = f"{self.placed:b}".encode().translate(_BIT_VALUES)[::-1]
        return dict(compress(self.board.pairs, lowest_first))

    def position(self) -> Position:
        return Position(self.puzzle, self.alive | self.placed, self.placed)

    def copy(self) -> "State":
        """The same position with an empty log, for trying a supposition."""
        twin = copy(self)
        twin.ranges, twin.memo, twin.log = dict(self.ranges), dict(self.memo), []
        return twin

    def step(
        self,
        technique: str,
        reason: str,
        *,
        premises: int,
        place: int = 0,
        remove: int = 0,
        narrow: Mapping[Unknown, tuple[int, ...]] | None = None,
        unknowns: Iterable[Unknown] = (),
        houses: Iterable[House] = (),
        on: int = 0,
        off: int = 0,
        chains: Iterable[Iterable[Link]] = (),
        rating: float | None = None,
    ) -> Step:
        """Make a step from sets of candidates. Its text is `reason`, then ", so" and the result.

        `premises` covers each cell or digit-in-a-house whose *remaining* candidates the argument
        relies on, such as `board.cell_masks[cell]` for "this cell has only 2 and 5". A step's
        `needs` are the steps that removed candidates from it.
        """
        board = self.board
        placements, eliminations = board.candidates(place), board.candidates(remove & self.alive)
        narrowed = tuple((narrow or {}).items())
        results = [*map(str, placements), *_losses(eliminations), *starmap(statement, narrowed)]
        text = f"{reason}, so {_joined(results)}." if results else f"{reason}."
        pattern = Pattern(
            board.cells(on | off),
            tuple(map(board.region, houses)),
            board.candidates(on),
            board.candidates(off),
            tuple(map(tuple, chains)),
        )
        return Step(
            technique,
            capitalized(text),
            placements,
            eliminations,
            rating=rating,
            pattern=pattern,
            narrowed=narrowed,
            premises=premises,
            unknowns=tuple(unknowns),
            position=self.position(),
        )

    def apply(self, step: Step) -> None:
        """Make a step, and log it."""
        self.log.append(step)
        self.failed |= step.technique == CONTRADICTION
        self.remove(bits_of(self.board.number(*each) for each in step.eliminations))
        for candidate in step.placements:
            self.place(self.board.number(*candidate))
        self.ranges.update(step.narrowed)

    def place(self, candidate: int) -> None:
        """Write a digit in, without logging it. One that is ruled out leaves its cell empty."""
        if self.counts >> candidate & 1:
            self.counts &= self.board.counters.placing[candidate]
            self.placed |= 1 << candidate
        elif not self.placed >> candidate & 1:
            self.remove(self.board.cell_masks[candidate // self.board.stride])

    def remove(self, candidates: int) -> None:
        """Strike candidates out, without logging it."""
        self.counts = self.board.counters.without(self.counts, candidates & self.counts)

    def run_singles(self) -> None:
        """Place every single, the quick way: each is logged as a number and worded if read."""
        counters = self.board.counters
        trail: list[int] = []
        counts = counters.run_singles(self.counts, trail)
        self.log += trail
        if counts != CLASH:
            self.counts = counts
            self.placed |= sum([1 << counters.owner[bit] for bit in trail])
            return
        for bit in trail:
            self.place(counters.owner[bit])
        if (dead_end := self.dead_end()) is not None:
            self.apply(dead_end)

    def dead_end(self, choice: int | None = None) -> Step | None:
        """The contradiction, if a cell has no digit left or a digit no cell in some house."""
        board = self.board
        if choice is None and (choice := board.counters.empty(self.counts)) is None:
            return None
        place = board.choice_place(choice)
        if isinstance(place, int):
            reason, houses = f"{board.grid.cells[place]} has no digit left", []
        else:
            reason = f"{board.symbol(place[1])} has no cell left in {place[0].name}"
            houses = [place[0]]
        return self.step(CONTRADICTION, reason, premises=board.choice(choice), houses=houses)

    def _place_givens(self) -> bool:
        """The quick way in. It changes nothing, and says so, if the givens clash."""
        board, counts, placed = self.board, self.counts, 0
        index, stride, rank = board.grid.index, board.stride, board.rank
        placing = board.counters.placing
        for cell, digit in self.puzzle.givens.items():
            candidate = index[cell] * stride + rank[digit]
            if not counts & (bit := 1 << candidate):
                return False
            counts &= placing[candidate]
            placed |= bit
        self.counts, self.placed = counts, placed
        return True

    def _enter(self, clues: Iterable[Clue]) -> None:
        board = self.board
        for clue in clues:
            allowed = bits_of(board.number(clue.cell, digit) for digit in clue.digits)
            cell_mask = board.cell_masks[board.grid.index[clue.cell]]
            if clue.kind == "candidates" and not self.placed & cell_mask & ~allowed:
                self.remove(cell_mask ^ allowed)
            elif allowed & (self.alive | self.placed):
                self.place(allowed.bit_length() - 1)
            else:
                self.apply(self._clash(clue, allowed, cell_mask))
                return

    def _clash(self, clue: Clue, wanted: int, cell_mask: int) -> Step:
        board = self.board
        excluded = board.excludes[wanted.bit_length() - 1] if wanted else 0
        rival = next(members(self.placed & cell_mask or self.placed & excluded), None)
        if rival is None:
            return self.step(CONTRADICTION, f"the {clue} is not in its pencil marks", premises=0)
        both = cell_mask | 1 << rival
        shared = [each for each in board.houses + board.groups if each.mask & both == both][:1]
        where = f" in {shared[0].name}" if shared else ""
        reason = f"the {clue} clashes with {board.candidate(rival)}{where}"
        return self.step(CONTRADICTION, reason, premises=0, houses=shared, off=wanted | 1 << rival)


def _losses(eliminations: Iterable[tuple[Cell, int]]) -> list[str]:
    """Eliminations in words, with the cells that lose the same digits together."""
    lost: dict[Cell, str] = {}
    for cell, digit in eliminations:
        lost[cell] = lost.get(cell, "") + SYMBOLS[digit]
    losers: dict[str, list[Cell]] = {}
    for cell, symbols in lost.items():
        losers.setdefault(symbols, []).append(cell)
    return [f"{listed(cells)} cannot be {listed(s, 'or')}" for s, cells in losers.items()]


def _joined(results: list[str]) -> str:
    simple = not any(" " in result for result in results)
    return listed(results) if simple else "; ".join(results)
