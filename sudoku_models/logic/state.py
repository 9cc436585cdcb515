"""The candidates of a puzzle as logic whittles them down."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Self, TypeAlias

from ..core.deadline import NEVER, Deadline
from ..core.filling import Filling
from ..core.network import Network
from ..core.primitives import Table, Unknown, Variable
from ..core.puzzle import Clue, Puzzle
from ..engine.bits import has, highest, members
from ..engine.board import Board, House
from ..engine.store import Store
from .results import concluded
from .step import CONTRADICTION, Link, Pattern, Position, Step

if TYPE_CHECKING:
    from .deductions import Deduction

Entry: TypeAlias = int | Step | Callable[["State"], Iterable["Deduction"]]
"""A logged deduction: a single's bit in the counts, a step, or what to word if it is read."""


class State(Store):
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
        super().__init__(network or puzzle.network(deadline), deadline)
        self.puzzle = puzzle
        if self.board.network.layers:
            self.ranges.update(self.board.network.derived(layer_givens))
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
        self.log: list[Entry] = []
        self.memo: dict[object, object] = {}
        """Where a strategy may note what it has already looked at."""
        if puzzle.entries or puzzle.candidates or not self._place_givens():
            self._enter(puzzle.clues())
        self.origin = self.counts, self.placed

    @property
    def finished(self) -> bool:
        """Whether the grid is full, and so is each layer that tells solutions apart."""
        if not self.filled:
            return False
        layers = self.board.network.distinguishing[len(self.board.cell_masks) :]
        return all(len(values) == 1 for values in self.values(layers))

    def filling(self) -> Filling | None:
        """The grid with its layers, once they are all full."""
        network = self.board.network
        layers = [each for unknowns in network.layers.values() for each in unknowns.values()]
        if not self.filled or any(len(self.ranges[each]) != 1 for each in layers):
            return None
        values: dict[Variable, int] = {each: self.ranges[each][0] for each in layers}
        values.update(self.digits().items())
        return network.filling(values)

    def position(self) -> Position:
        layers = {
            name: {cell: self.ranges[u][0] for cell, u in own.items() if len(self.ranges[u]) == 1}
            for name, own in self.board.network.layers.items()
        }
        return Position(self.puzzle, self.left, self.placed, layers)

    def copy(self) -> Self:
        """The same position with an empty log, for trying a supposition."""
        twin = super().copy()
        twin.memo, twin.log = dict(self.memo), []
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
        uses: Iterable[str] = (),
        parts: Iterable[Step] = (),
    ) -> Step:
        """Make a step from sets of candidates. Its text is `reason`, then ", so" and the result.

        `premises` covers each cell or digit-in-a-house whose *remaining* candidates the argument
        relies on, such as `board.cell_masks[cell]` for "this cell has only 2 and 5". A step's
        `needs` are the steps that removed candidates from it.

        `uses` names the rules and houses that it argues from; none means the whole puzzle.
        `parts` are its inner deductions.
        """
        board = self.board
        pattern = Pattern(
            board.cells(on | off),
            tuple(map(board.region, houses)),
            board.candidates(on),
            board.candidates(off),
            tuple(map(tuple, chains)),
        )
        step = Step(
            technique,
            "",
            board.candidates(place),
            board.candidates(remove & self.alive),
            rating=rating,
            pattern=pattern,
            narrowed=tuple((narrow or {}).items()),
            premises=premises,
            unknowns=tuple(unknowns),
            position=self.position(),
            uses=tuple(dict.fromkeys(uses)),
            parts=tuple(parts),
            reason=reason,
        )
        return concluded(step, self)

    def apply(self, step: Step) -> None:
        """Make a step, and log it."""
        self.log.append(step)
        self.failed |= step.technique == CONTRADICTION
        self.remove(self.board.bits(step.eliminations))
        for candidate in step.placements:
            self.place(self.board.number(*candidate))
        self.ranges.update(step.narrowed)

    def run_singles(self) -> list[int]:
        """Place every single, the quick way: each is logged as a number and worded if read."""
        if self.failed:
            return []
        trail = super().run_singles()
        self.log += trail
        if self.failed:
            for bit in trail:
                self.place(self.board.counters.owner[bit])
            if (dead_end := self.dead_end()) is not None:
                self.apply(dead_end)
        return trail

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
        uses = rules_at(board, place) if isinstance(place, int) else [place[0].source]
        return self.step(
            CONTRADICTION, reason, premises=board.choice(choice), houses=houses, uses=uses
        )

    def _place_givens(self) -> bool:
        """The quick way in. It changes nothing, and says so, if the givens clash."""
        board, counts, placed = self.board, self.counts, 0
        number, placing = board.number, board.counters.placing
        for cell, digit in self.puzzle.givens.items():
            candidate = number(cell, digit)
            if not counts & (bit := 1 << candidate):
                return False
            counts &= placing[candidate]
            placed |= bit
        self.counts, self.placed = counts, placed
        return True

    def _enter(self, clues: Iterable[Clue]) -> None:
        board = self.board
        for clue in clues:
            allowed = board.bits((clue.cell, digit) for digit in clue.digits)
            cell_mask = board.cell_masks[board.grid.index[clue.cell]]
            if clue.kind == "candidates" and not self.placed & cell_mask & ~allowed:
                self.remove(cell_mask ^ allowed)
            elif allowed & self.left:
                self.place(highest(allowed))
            else:
                self.apply(self._clash(clue, allowed, cell_mask))
                return

    def _clash(self, clue: Clue, wanted: int, cell_mask: int) -> Step:
        board = self.board
        excluded = board.excludes[highest(wanted)] if wanted else 0
        rival = next(members((self.placed & cell_mask) or (self.placed & excluded)), None)
        uses = rules_at(board, board.grid.index[clue.cell])[:1]
        if rival is None:
            reason = f"the {clue} is not in its pencil marks"
            return self.step(CONTRADICTION, reason, premises=0, uses=uses)
        if not has(cell_mask, rival):
            uses = board.sources(highest(wanted), rival)
        both = cell_mask | (1 << rival)
        shared = [each for each in board.houses + board.groups if not both & ~each.mask][:1]
        where = f" in {shared[0].name}" if shared else ""
        uses = [each.source for each in shared] or uses[:1]
        reason = f"the {clue} clashes with {board.candidate(rival)}{where}"
        off = wanted | (1 << rival)
        return self.step(CONTRADICTION, reason, premises=0, houses=shared, off=off, uses=uses)


def layer_givens(network: Network) -> dict[Unknown, tuple[int, ...]]:
    """They are known from the start, as the grid's are. A part of a puzzle may bind just some."""
    tables = (each for each in network.constraints if isinstance(each, Table) and not each.when)
    bound = {(each.scope, each.rows) for each in tables if len(each.scope) == 1}
    ranges: dict[Unknown, tuple[int, ...]] = {}
    for layer in network.grid.layers:
        for cell, digit in layer.givens:
            unknown = network.layers[layer.name][cell]
            if ((unknown,), frozenset({(digit,)})) in bound:
                ranges[unknown] = (digit,)
    return ranges


def rules_at(board: Board, cell: int) -> list[str]:
    """A cell's candidates speak for themselves, so its steps name where a reader would look."""
    if groups := board.houses_of[cell] or board.groups_of[cell]:
        return list(dict.fromkeys([each.source for each in groups]))
    own = board.grid.cells[cell]
    return [each.rule for each in board.network.constraints if own in each.scope][:1]
