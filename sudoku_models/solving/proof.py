"""How many solutions a position has: what explaining, hinting and grading need to know."""

from ..core.deadline import Deadline, OutOfTime
from ..core.errors import SolverError
from ..core.filling import Filling
from ..core.puzzle import Puzzle
from ..core.wording import listed
from ..logic.bits import bits_of
from ..logic.counters import CLASH, Counters
from ..logic.state import State
from ..logic.suppositions import has_clues
from .job import searched
from .options import Settings
from .result import Status

_MOST_TRIAL_BITS = 50_000_000
"""Trials times the size of the counts: on a 9×9, about as long as it takes to load a solver."""
_BY_COUNT = (Status.NONE, Status.UNIQUE, Status.MULTIPLE)


class Proof:
    """Counts a state's solutions up to two when first asked, and tells the state."""

    def __init__(self, state: State) -> None:
        self._state = state
        self.status: Status | None = None
        """The verdict, if it has been asked for."""

    def __call__(self) -> Status:
        if self.status is None:
            self.status = self._proved()
        return self.status

    def outcome(self) -> Status:
        """The puzzle's status once logic has stopped, with logic's own verdict checked."""
        state = self._state
        if not (state.filled or state.failed):
            return self()
        puzzle = state.puzzle
        if state.failed or (broken := puzzle.broken_by(Filling(puzzle.grid, state.digits()))):
            if self.status in (Status.UNIQUE, Status.MULTIPLE):
                fault = "met a contradiction" if state.failed else f"broke {listed(broken[:3])}"
                raise SolverError(f"logic {fault}, although the puzzle has a solution")
            return Status.NONE
        if self.status is Status.MULTIPLE:
            raise SolverError("logic filled the grid, although the puzzle has several solutions")
        return Status.UNIQUE

    def _proved(self) -> Status:
        state, puzzle = self._state, self._state.puzzle
        # Pencil marks that are among the clues may be all that tells a deadly pattern's ways apart.
        unmarked = puzzle.replace(candidates=()) if puzzle.candidates else puzzle
        grids = two_solutions(unmarked, state.deadline)
        if len(grids) == 2 and puzzle.candidates:
            grids = two_solutions(puzzle, state.deadline)
            state.barred = state.board.everything & ~state.origin[0]
        else:
            grids = [grid for grid in grids if not (puzzle.candidates and puzzle.broken_by(grid))]
        state.unique = len(grids) == 1
        if len(grids) == 1:
            state.solution = bits_of(state.board.number(*each) for each in grids[0].items())
        state.has_several_solutions = len(grids) > 1
        return _BY_COUNT[len(grids)]


def two_solutions(puzzle: Puzzle, deadline: Deadline) -> list[Filling]:
    """Up to two solutions. It raises `OutOfTime` rather than miss one."""
    state = State(puzzle, deadline)
    if not has_clues(state) and (grids := _by_trial(state)) is not None:
        for grid in grids:
            if broken := puzzle.broken_by(grid):
                raise SolverError(f"the search returned {grid}, which breaks {listed(broken[:3])}")
        return grids
    job = searched(puzzle, Settings(), deadline, limit=2)
    if not job.complete and len(job.grids) < 2:
        raise OutOfTime
    return job.grids


def _by_trial(state: State) -> list[Filling] | None:
    """Search on the counts alone. None if that takes long."""
    counters, grids = state.board.counters, list[Filling]()
    pending = [] if state.failed else [(state.counts, list[int]())]
    for _ in range(_MOST_TRIAL_BITS // counters.start.bit_length()):
        if not pending or len(grids) == 2:
            return grids
        state.deadline.check()
        counts, trail = pending.pop()
        counts = counters.run_singles(counts, trail)
        if counts == 0:
            grids.append(_filled(state, trail))
        elif counts != CLASH:
            candidate = _branch(counters, counts)
            pending.append((counters.without(counts, 1 << candidate), trail))
            pending.append((counts & counters.placing[candidate], [*trail, candidate]))
    return None


def _branch(counters: Counters, counts: int) -> int:
    """A candidate of a smallest choice, in a cell if one will do."""
    width = 2
    while not (narrow := counters.at_most(counts, width)):
        width += 1
    return counters.owner[(narrow & -narrow).bit_length() - 1]


def _filled(state: State, trail: list[int]) -> Filling:
    end = state.copy()
    end.placed |= bits_of(state.board.counters.owner[bit] for bit in trail)
    return Filling(state.puzzle.grid, end.digits())
