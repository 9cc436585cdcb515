"""How many solutions a position has: what explaining, hinting and grading need to know."""

from ..core.errors import SolverError
from ..core.report import Status
from ..core.wording import listed
from ..logic.state import State
from .query import Query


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
        filling = state.filling()
        if filling is None and not state.failed:
            return self()
        if filling is None or (broken := state.puzzle.broken_by(filling)):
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
        grids = Query(unmarked, state.deadline).solutions(2)
        if len(grids) == 2 and puzzle.candidates:
            grids = Query(puzzle, state.deadline).solutions(2)
            state.barred = state.board.everything & ~state.origin.counts
        else:
            grids = [grid for grid in grids if not (puzzle.candidates and puzzle.broken_by(grid))]
        state.unique = len(grids) == 1
        if len(grids) == 1:
            state.solution = state.board.bits(grids[0].items())
        state.has_several_solutions = len(grids) > 1
        return Status.of(len(grids), complete=True)
