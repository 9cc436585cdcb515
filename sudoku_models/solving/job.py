"""One pass through the pipeline."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice
from time import perf_counter

from ..backends import Model, Task, model_class
from ..backends.interface import Assignment
from ..core.deadline import Deadline, OutOfTime
from ..core.errors import SolverError
from ..core.filling import Filling
from ..core.network import Domains, Network
from ..core.primitives import Is, Linear, Primitive, Variable
from ..core.puzzle import Clue, Puzzle
from ..core.wording import listed
from ..formats.reading import Source, load
from ..implied.symmetry import Symmetry, digit_symmetry
from ..implied.unions import implied_sums
from ..logic import engine
from ..logic.state import State
from ..logic.step import Step
from .options import Settings
from .result import Result, Stats, Status


class Job:
    """Runs logic, then a solver on what is left, and checks each grid that comes out."""

    def __init__(self, puzzle: Source, settings: Settings, model: Model | None = None) -> None:
        self.deadline = Deadline(settings.time_limit)
        self.puzzle, self.settings = load(puzzle), settings
        self.state: State | None = None
        self.model = model
        self.symmetry = Symmetry()
        self.count = 0
        self.grids: list[Filling] = []
        self.values: dict[str, int] = {}
        self.complete = False
        self._seconds: dict[str, float] = {}

    def search(self, limit: int | None, keep: int | None) -> None:
        """Count solutions up to `limit`, and keep the first `keep` of them."""

        def found(assignment: Assignment) -> bool:
            room = self.symmetry.order if keep is None else keep - len(self.grids)
            if limit is not None:
                room = min(room, limit - self.count)
            # The ordered grid is checked even when it is only counted.
            for image in islice(self.symmetry.images(assignment), max(room, 1)):
                if len(self.grids) > 1:
                    self.deadline.check()
                self._accept(self._filling(image), image, keep=room > 0)
            self.count += self.symmetry.order
            return limit is None or self.count < limit

        with suppress(OutOfTime):
            if model := self._prepared():
                with self._timed("solve_seconds"):
                    self.complete = model.search(found, limit, self.settings.run(self.deadline))
        if limit is not None and self.count > limit:
            self.count, self.complete = limit, False

    def solve(self, *, first: bool) -> Result:
        if self._has_objective():
            return self._optimise()
        wanted = 1 if first else 2
        self.search(wanted, keep=wanted)
        if len(self.grids) == 2:
            status = Status.MULTIPLE
        elif self.grids:
            status = Status.UNIQUE if self.complete else Status.SOLVED
        else:
            status = Status.NONE if self.complete else Status.TIMEOUT
        return self._result(status, timed_out=not self.complete and len(self.grids) < wanted)

    def stats(self) -> Stats:
        model = self.model.size() | self.model.effort if self.model else {}
        return Stats(self.deadline.elapsed, **self._seconds, **model)  # type: ignore[arg-type]

    def _has_objective(self) -> bool:
        if self.model:
            return self.model.has_objective
        return self.puzzle.objective is not None or any(r.penalty for r in self.puzzle.rules)

    def _optimise(self) -> Result:
        value = bound = None
        with suppress(OutOfTime):
            if model := self._prepared():
                with self._timed("solve_seconds"):
                    best = model.optimise(self.settings.run(self.deadline))
                self.complete, value, bound = best.proved, best.value, best.bound
                if best.assignment:
                    self._accept(self._filling(best.assignment), best.assignment, keep=True)
        if not self.grids:
            status = Status.NONE if self.complete else Status.TIMEOUT
            return self._result(status, timed_out=not self.complete)
        # A user's own objective, set on a built model, is known only to the solver.
        if value is None or not (self.model and self.model.task.named):
            value = self._scored(value)
        return self._result(
            Status.OPTIMAL if self.complete else Status.SOLVED,
            timed_out=not self.complete,
            objective=_tidy(value),
            bound=_tidy(value if self.complete else bound),
        )

    def _scored(self, claimed: float | None) -> float:
        """The objective by the puzzle's own reckoning, which a proved optimum must match."""
        score = float(self.puzzle.score(self.grids[0]))
        if self.complete and claimed is not None and abs(score - claimed) > 1e-4 * (1 + abs(score)):
            raise SolverError(f"the solver's optimum is {claimed}, but its grid scores {score}")
        return score

    def _prepared(self) -> Model | None:
        """The model of what logic leaves open, or None where logic has settled the puzzle."""
        if self.model:
            return self.model
        network = self.puzzle.network(self.deadline)
        if self.settings.logic == "none":
            domains, extra = _clued(network, self.puzzle.clues())
        else:
            self.state = state = State(self.puzzle, self.deadline)
            with self._timed("logic_seconds"):
                engine.run(state, self.settings.logic)
            if self._settled_by(state):
                self.complete = True
                return None
            domains, extra = state.domains(), []
        encoder = model_class(self.settings.backend, self.settings.encoding)
        with self._timed("build_seconds"):
            helpers, self.symmetry = helping_constraints(network, domains, self.settings)
            self.model = encoder(Task(network, domains, (*extra, *helpers), deadline=self.deadline))
        return self.model

    def _settled_by(self, state: State) -> bool:
        if not state.filled:
            return state.failed
        known: Assignment = {u: left[0] for u, left in state.ranges.items() if len(left) == 1}
        digits = Filling(self.puzzle.grid, state.digits())
        if len(known) < len(state.ranges):
            # With unknowns still open the primitives may yet fail, so the rules' own check decides.
            if self.puzzle.broken_by(digits):
                return True
            if not known.keys() >= set(state.board.network.reported.values()):
                return False
        self._accept(digits, known, keep=True)
        self.count = 1
        return True

    def _filling(self, assignment: Assignment) -> Filling:
        grid = self.puzzle.grid
        return Filling(grid, {cell: assignment[cell] for cell in grid.cells})

    def _accept(self, digits: Filling, unknowns: Assignment, *, keep: bool) -> None:
        if broken := self.puzzle.broken_by(digits):
            source = self.settings.backend if self.model else "logic"
            raise SolverError(f"{source} returned {digits}, which breaks {listed(broken[:3])}")
        if not self.grids:
            reported = self.puzzle.network().reported
            self.values = {name: unknowns[unknown] for name, unknown in reported.items()}
        if keep:
            self.grids.append(digits)

    def _result(
        self,
        status: Status,
        *,
        timed_out: bool,
        objective: float | None = None,
        bound: float | None = None,
    ) -> Result:
        state, source = self.state, self.settings.backend if self.model else "logic"
        # Clashing givens are named even where no logic ran.
        refuted = state or (State(self.puzzle) if status is Status.NONE else None)
        last = refuted.log[-1] if refuted and refuted.failed else None
        return Result(
            self.puzzle,
            status,
            self.grids[0] if self.grids else None,
            self.grids[1] if len(self.grids) > 1 else None,
            self.values,
            None if status is Status.TIMEOUT else source,
            objective,
            bound,
            timed_out,
            last.text if isinstance(last, Step) else None,
            stats=self.stats(),
            _state=state,
        )

    @contextmanager
    def _timed(self, stage: str) -> Iterator[None]:
        started = perf_counter()
        try:
            yield
        finally:
            self._seconds[stage] = perf_counter() - started


def searched(puzzle: Puzzle, settings: Settings, deadline: Deadline, limit: int) -> Job:
    """A search for up to `limit` solutions, within the deadline of a larger task."""
    job = Job(puzzle, replace(settings, time_limit=deadline.remaining))
    job.search(limit, keep=limit)
    return job


def helping_constraints(
    network: Network, domains: Domains, settings: Settings
) -> tuple[list[Primitive], Symmetry]:
    """The implied sums and the symmetry breaking that the settings ask for."""
    helpers: list[Primitive] = []
    if settings.enabled(settings.implied):
        helpers += [implied.linear for implied in network.derived(implied_sums)]
    wanted = settings.enabled(settings.symmetry)
    symmetry = digit_symmetry(network, domains) if wanted else Symmetry()
    return [*helpers, *symmetry.constraints], symmetry


def clue_constraint(clue: Clue) -> Linear:
    return Linear.equal([Is(clue.cell, digit) for digit in clue.digits], 1, label=str(clue))


def _clued(network: Network, clues: Iterable[Clue]) -> tuple[Domains, list[Primitive]]:
    """The domains that the clues leave. A clue that would empty one becomes a constraint."""
    domains: dict[Variable, Sequence[int]] = dict(network.domains)
    impossible: list[Primitive] = []
    for clue in clues:
        if left := [digit for digit in clue.digits if digit in domains[clue.cell]]:
            domains[clue.cell] = left
        else:
            impossible.append(clue_constraint(clue))
    return domains, impossible


def _tidy(number: float | None) -> float | None:
    """A whole number as an int, and no infinity, which JSON lacks."""
    if number is None or abs(number) == float("inf"):
        return None
    rounded = round(number, 9)
    return int(rounded) if rounded == int(rounded) else rounded
