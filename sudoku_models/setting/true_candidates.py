"""True candidates: the digits that each cell holds in some solution."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ..core.cells import Cell
from ..core.deadline import Deadline, OutOfTime
from ..core.filling import Filling
from ..core.primitives import Is, Linear
from ..core.progress import Progress, progress
from ..core.puzzle import Puzzle
from ..core.report import Report, Status
from ..core.view import View
from ..core.wording import counted
from ..engine import Assumptions
from ..formats.reading import Source, load
from ..logic.board import Board
from ..logic.step import Position
from ..solving.query import Query, Undecided

_BUDGETS = (2, 20)

_Digits = dict[Cell, set[int]]


@dataclass(frozen=True)
class Candidates(Report):
    """The outcome of `candidates`. Unless it is `complete`, a cell may hold more."""

    status: Status
    """`unique`, `multiple`, `none`, `solved` (one solution was found, so far) or `timeout`."""
    position: Position = field(repr=False)
    """The digits found, as pencil marks that can be drawn."""
    undecided: Position = field(repr=False)
    """The digits that were neither found in a solution nor ruled out."""
    interrupted: bool = False

    @property
    def digits(self) -> Mapping[Cell, tuple[int, ...]]:
        """Each cell's digits, every one of them from a solution that passed the rules' checks."""
        return self.position.candidates

    @property
    def complete(self) -> bool:
        return self.status not in (Status.SOLVED, Status.TIMEOUT) and not self.undecided.bits

    @property
    def differences(self) -> tuple[Cell, ...]:
        """The cells in which the solutions differ."""
        return tuple(cell for cell, digits in self.digits.items() if len(digits) > 1)

    @property
    def timed_out(self) -> bool:
        return not self.complete and not self.interrupted

    def __str__(self) -> str:
        if self.status is Status.NONE:
            return "No solution, so no cell has a candidate."
        if self.status is Status.TIMEOUT:
            return "Undecided: the search was cut short before a solution was found."
        if not self.complete:
            left = counted(sum(map(len, self.undecided.candidates.values())), "more candidate")
            return f"The search was cut short. These are true, and {left} may be."
        if self.status is Status.UNIQUE:
            return "One solution."
        where = counted(len(self.differences), "cell") if self.differences else "a layer alone"
        return f"Several solutions, which differ in {where}."

    def details(self) -> dict[str, Any]:
        undecided = {} if self.complete else {"undecided": self.undecided.to_json()}
        return {"candidates": self.position.to_json(), "complete": self.complete, **undecided}

    def view(self) -> View:
        is_bare = self.status in (Status.NONE, Status.TIMEOUT)
        return View(str(self), None if is_bare else self.position)


def candidates(puzzle: Source, *, time_limit: float | None = None) -> Candidates:
    """The digits that each cell holds in some solution. A time limit or Ctrl-C gives those so far.

    >>> candidates("12../34../2.../....").digits[3, 2]
    (1, 3)
    """
    deadline = Deadline(time_limit)
    return true_candidates(load(puzzle), deadline)


def true_candidates(puzzle: Puzzle, deadline: Deadline) -> Candidates:
    """`candidates`, within the deadline of a larger task."""
    interrupted = False
    with progress("candidates", total=len(puzzle.grid.cells) * len(puzzle.grid.digits)) as bar:
        survey = _Survey(Query(puzzle.without_costs(), deadline), bar)
        try:
            with suppress(OutOfTime):
                survey.run()
        except KeyboardInterrupt:
            interrupted = True
    written = {**puzzle.entries, **puzzle.givens} if survey.solutions else {}
    found = _position(puzzle, survey.found, written)
    undecided = _position(puzzle, survey.unseen, {})
    status = Status.of(len(survey.solutions), survey.counted)
    return Candidates(status, found, undecided, interrupted)


def _position(puzzle: Puzzle, left: _Digits, written: Mapping[Cell, int]) -> Position:
    # The bare grid numbers its candidates alike, and the rules may be too slow to lower.
    board = Board(puzzle._part([], []).network())
    pairs = ((cell, digit) for cell, digits in left.items() for digit in digits)
    return Position(puzzle, board.bits(pairs), board.bits(written.items()))


class _Survey:
    """Moves each `unseen` candidate to `found`, or rules it out."""

    def __init__(self, query: Query, bar: Progress) -> None:
        self._query, self._bar, grid = query, bar, query.puzzle.grid
        self.found: _Digits = {cell: set() for cell in grid.cells}
        self.unseen: _Digits = {cell: set(grid.digits) for cell in grid.cells}
        self._wanted: Assumptions = {cell: self.unseen[cell] for cell in grid.cells}
        self.solutions: set[Filling] = set()
        self.counted = False
        """Whether `solutions` is all of them."""

    def run(self) -> None:
        left = self._query.narrowed() or {}
        for cell, digits in self.unseen.items():
            self._settle(cell, digits.difference(left.get(cell, ())))
        self._confirm(self._query.solutions(2))
        self.counted = len(self.solutions) < 2
        if not self.counted:
            for budget in _BUDGETS:
                self._probe(budget)
            while self._find_any():
                pass
        for cell, digits in self.unseen.items():
            self._settle(cell, digits)

    def _probe(self, budget: float) -> None:
        """Try the candidates one by one. Each search steers toward the digits not yet seen."""
        for cell, digits in self.unseen.items():
            for digit in sorted(digits):
                if digit in digits:
                    with suppress(Undecided):
                        assumptions = {**self._possible(), cell: (digit,)}
                        grid = self._query.solution(assumptions, prefer=self._wanted, budget=budget)
                        self._confirm([grid] if grid else [])
                        self._settle(cell, {digit})

    def _find_any(self) -> bool:
        """Where none of those left is true, this one proof settles them all."""
        terms = tuple((1, Is(cell, n)) for cell, left in self.unseen.items() for n in sorted(left))
        if not terms:
            return False
        query = self._query.requiring(Linear(terms, low=1, label="something new"))
        if grid := query.solution(self._possible(), prefer=self._wanted):
            self._confirm([grid])
        return grid is not None

    def _possible(self) -> Assumptions:
        return {cell: found | self.unseen[cell] for cell, found in self.found.items()}

    def _confirm(self, grids: list[Filling]) -> None:
        self.solutions.update(grids)
        for grid in grids:
            for cell, digit in grid.items():
                if digit in self.unseen[cell]:
                    self.found[cell].add(digit)
                    self._settle(cell, {digit})

    def _settle(self, cell: Cell, digits: set[int]) -> None:
        self._bar.advance(len(self.unseen[cell] & digits))
        self.unseen[cell] -= digits
