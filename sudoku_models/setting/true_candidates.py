"""True candidates: the digits that each cell holds in some solution."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ..core.cells import Cell
from ..core.deadline import Deadline, OutOfTime
from ..core.puzzle import Puzzle
from ..formats.reading import Source, load
from ..logic.bits import members
from ..logic.step import Position
from ..solving.result import Status
from .search import Search, Undecided, hard_rules_only

_MISSES_BEFORE_SOLVER = 3


@dataclass(frozen=True)
class Candidates:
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
        return not self.undecided.bits

    @property
    def differences(self) -> tuple[Cell, ...]:
        """The cells in which the solutions differ."""
        return tuple(cell for cell, digits in self.digits.items() if len(digits) > 1)

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        return self.position._repr_mimebundle_() if self.complete and self.position.bits else {}

    def to_json(self) -> dict[str, Any]:
        return {
            "candidates": self.position.to_json(),
            "status": self.status.value,
            "complete": self.complete,
            **({} if self.complete else {"undecided": self.undecided.to_json()}),
        }


def candidates(puzzle: Source, *, time_limit: float | None = None) -> Candidates:
    """The digits that each cell holds in some solution. A time limit or Ctrl-C gives those so far.

    >>> candidates("12../34../2.../....").digits[3, 2]
    (1, 3)
    """
    deadline = Deadline(time_limit)
    return true_candidates(load(puzzle), deadline)


def true_candidates(puzzle: Puzzle, deadline: Deadline) -> Candidates:
    survey, interrupted = _Survey(puzzle), False
    try:
        with suppress(OutOfTime):
            survey.run(Search(hard_rules_only(puzzle), deadline))
    except KeyboardInterrupt:
        interrupted = True
    found, open_ = survey.found, survey.possible & ~survey.found
    if found.bit_count() > len(puzzle.grid.cells):
        status = Status.MULTIPLE
    elif found:
        status = Status.SOLVED if open_ else Status.UNIQUE
    else:
        status = Status.TIMEOUT if open_ else Status.NONE
    given = survey.givens & found
    return Candidates(
        status, Position(puzzle, found, given), Position(puzzle, open_, 0), interrupted
    )


class _Survey:
    """Grows `found` and shrinks `possible` until they meet."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        size = len(puzzle.grid.digits)
        starts = range(0, len(puzzle.grid.cells) * (size + 1), size + 1)
        self.possible = sum((1 << size) - 1 << start for start in starts)
        self.found = self.givens = 0

    def run(self, search: Search) -> None:
        self.givens, without = search.clues(self._puzzle.clues())
        self.possible = search.left(self.givens, without)
        with suppress(Undecided):
            for grid in search.walk(self.givens, without):
                if grid & ~self.found and search.obeys(grid):
                    self.found |= grid
            self.possible = self.found
        tried = 0
        while self.possible != self.found:
            tried = self._probe(search, tried)
            if unseen := self.possible & ~self.found:
                # One proof by the solver settles all that are left, where none of them is true.
                without = search.board.everything ^ self.possible
                if new := search.ask_solver(self.givens, without, unseen if self.found else None):
                    self.found |= new
                else:
                    self.possible = self.found

    def _probe(self, search: Search, tried: int) -> int:
        """Try candidates one by one, while that pays. Each solution steers toward unseen digits."""
        misses = 0
        for candidate in members(self.possible & ~tried):
            if (bit := 1 << candidate) & self.found:
                continue
            tried |= bit
            without = search.board.everything ^ self.possible
            try:
                grid = search.find(self.givens | bit, without, prefer=~self.found, quick=True)
            except Undecided:
                misses += 1
            else:
                self.found |= grid or 0
                self.possible ^= 0 if grid else bit
                misses = 0 if grid else misses + bool(search.sieves)
            if misses == _MISSES_BEFORE_SOLVER:
                break
        return tried
