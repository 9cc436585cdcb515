"""The candidates of a puzzle as logic whittles them down."""

from collections.abc import Iterable
from typing import Self

from ..core.bits import has, highest, members
from ..core.deadline import NEVER, Deadline
from ..core.filling import Filling
from ..core.network import Network
from ..core.primitives import Variable
from ..core.puzzle import Clue, Puzzle
from .clues.gathering import clues_of
from .counters import CLASH
from .deductions import Deduction, Said, dead_end, single
from .step import CONTRADICTION, Step
from .store import DomainStore, Ranges
from .telling import make_step, rules_at


class State(DomainStore):
    """A position, and the log of how it was reached. Strategies read it and change nothing."""

    step = make_step

    def __init__(
        self, puzzle: Puzzle, deadline: Deadline = NEVER, *, network: Network | None = None
    ) -> None:
        super().__init__(puzzle, deadline, network=network)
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
        self.log: list[Deduction] = []
        self.swept: dict[object, tuple[int, Ranges]] = {}
        """For each group of propagators, what was left when its last sweep began."""
        if puzzle.entries or puzzle.candidates or not self._place_givens():
            self._enter(puzzle.clues())
        self.origin = self.copy()
        """The position at which the log starts."""
        self.origin.failed = False

    @property
    def finished(self) -> bool:
        """Whether the grid is full, and so is each layer that tells solutions apart."""
        if not self.filled:
            return False
        layers = self.network.distinguishing[len(self.board.cell_masks) :]
        return all(len(values) == 1 for values in self.values(layers))

    def filling(self) -> Filling | None:
        """The grid with its layers, once they are all full."""
        layers = [each for unknowns in self.network.layers.values() for each in unknowns.values()]
        if not self.filled or any(len(self.ranges[each]) != 1 for each in layers):
            return None
        values: dict[Variable, int] = {each: self.ranges[each][0] for each in layers}
        values.update(self.digits().items())
        return self.network.filling(values)

    def copy(self) -> Self:
        """The same position with an empty log, for trying something out."""
        twin = super().copy()
        twin.log, twin.swept = [], self.swept.copy()
        return twin

    def make(self, deduction: Deduction) -> None:
        self.log.append(deduction)
        deduction.make(self)

    def apply(self, step: Step) -> None:
        self.make(Said(step))

    def run_singles(self) -> None:
        """Place every single, the quick way, and note any contradiction that they lead to."""
        trail: list[int] = []
        if self.failed:
            return
        counts = self.board.counters.run_singles(self.counts, trail)
        for bit in trail:
            self.make(single(self, bit))
        if counts == CLASH and (end := dead_end(self)):
            self.make(end)

    def dead_end(self) -> Step | None:
        """The contradiction, if a cell has no digit left or a digit no cell in some house."""
        return end.step(self) if (end := dead_end(self)) else None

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
        where, houses, cell = "", [], board.cell_of(rival)
        if not has(cell_mask, rival):
            uses = board.sources(highest(wanted), rival)
            houses = [h for h in board.groups_of[cell] if h.source in uses and h.mask & wanted][:1]
            uses = [each.source for each in houses] or uses[:1]
            tables = (
                tie.table
                for tie in board.ties.get(cell, ())
                if has(board.cells_of(wanted), tie.other)
            )
            clues = [f": {clues_of(self).of(each).wording}" for each in tables if each.rule in uses]
            where = f" in {houses[0].name}" if houses else "".join(clues[:1])
        reason = f"the {clue} clashes with {board.candidate(rival)}{where}"
        off = wanted | (1 << rival)
        return self.step(CONTRADICTION, reason, premises=0, houses=houses, off=off, uses=uses)
