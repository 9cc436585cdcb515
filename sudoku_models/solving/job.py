"""One pass through the pipeline."""

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from .. import kernel
from ..backends import Model
from ..core.deadline import Deadline, OutOfTime
from ..core.errors import SolverError
from ..formats.reading import Source, load
from ..implied.symmetry import Symmetry
from .findings import Findings
from .options import Settings
from .oracle import Oracle
from .result import Result, Stats, Status

if TYPE_CHECKING:
    from ..logic.state import State


class Job:
    """Runs logic, and asks the oracle about what is left. A `model` stands in for both."""

    def __init__(
        self,
        puzzle: Source,
        settings: Settings,
        model: Model | None = None,
        *,
        deadline: Deadline | None = None,
    ) -> None:
        self.deadline = deadline or Deadline(settings.time_limit)
        self.puzzle, self.settings = load(puzzle), settings
        self.symmetry = Symmetry()
        """What the given model breaks."""
        self.findings = Findings(self.puzzle, self.deadline, limit=None, keep=None)
        self._given_model = model
        self._oracle = Oracle(self.puzzle, self.deadline, settings)
        self._state: State | None = None

    @property
    def model(self) -> Model | None:
        """The model that was solved, if it came to that."""
        return self._given_model or self.findings.model

    def search(self, limit: int | None, keep: int | None) -> Findings:
        """Count solutions up to `limit`, and keep the first `keep` of them."""
        findings = self.findings
        findings.limit, findings.keep = limit, keep
        with suppress(OutOfTime):
            if self._given_model:
                self._oracle.ask(findings, self._given_model, self.symmetry, self.settings)
            elif self.settings.fastest and kernel.takes(self.puzzle.network(self.deadline)):
                # The kernel starts with the cheap strategies, and is quicker without the others.
                self._oracle.explore(findings)
            elif not self._settled_by_logic():
                self._oracle.ask(findings, *self._encoded(), self.settings)
        return findings

    def solve(self, *, first: bool) -> Result:
        if self._has_objective():
            return self._optimise()
        wanted = 1 if first else 2
        findings = self.search(wanted, keep=wanted)
        return self._result(Status.of(findings.count, findings.complete), not findings.settled)

    def stats(self) -> Stats:
        effort = {"nodes": self.findings.nodes} if self.findings.nodes else {}
        if self.model:
            effort |= self.model.size() | self.model.effort
        return Stats(self.deadline.elapsed, **self.findings.seconds, **effort)  # type: ignore[arg-type]

    def _encoded(self) -> tuple[Model, Symmetry]:
        """The back end's model of what logic has left."""
        left = self._state.domains() if self._state else {}
        return self._oracle.encode(self.findings, left, replace(self.settings, fastest=False))

    def _has_objective(self) -> bool:
        if self._given_model:
            return self._given_model.has_objective
        return self.puzzle.objective is not None or any(r.penalty for r in self.puzzle.rules)

    def _optimise(self) -> Result:
        findings, proved, value, bound = self.findings, False, None, None
        with suppress(OutOfTime):
            if not self._given_model and self._settled_by_logic():
                proved = True
            else:
                model = self._given_model or self._encoded()[0]
                tally = findings.begin(self.settings.backend)
                with findings.timed("solve_seconds"):
                    best = model.optimise(self.settings.run(self.deadline))
                proved, value, bound = best.proved, best.value, best.bound
                if best.assignment:
                    tally.add(best.assignment)
        if not findings.grids:
            return self._result(Status.of(0, proved), timed_out=not proved)
        # A user's own objective, set on a built model, is known only to the solver.
        if value is None or not (self.model and self.model.task.named):
            value = self._scored(value if proved else None)
        result = self._result(Status.OPTIMAL if proved else Status.SOLVED, timed_out=not proved)
        return replace(result, objective=_tidy(value), bound=_tidy(value if proved else bound))

    def _scored(self, optimum: float | None) -> float:
        """The objective by the puzzle's own reckoning, which a proved optimum must match."""
        score = float(self.puzzle.score(self.findings.grids[0]))
        if optimum is not None and abs(score - optimum) > 1e-4 * (1 + abs(score)):
            raise SolverError(f"the solver's optimum is {optimum}, but its grid scores {score}")
        return score

    def _settled_by_logic(self) -> bool:
        if self.settings.logic == "none":
            return False
        # Logic is imported here, since the fastest route starts sooner without it.
        from ..logic.state import State
        from . import deducing

        self._state = State(self.puzzle, self.deadline)
        return deducing.settles(self._state, self.settings.logic, self.findings)

    def _result(self, status: Status, timed_out: bool) -> Result:
        grids = self.findings.grids
        return Result(
            self.puzzle,
            status,
            grids[0] if grids else None,
            grids[1] if len(grids) > 1 else None,
            self.findings.values,
            None if status is Status.TIMEOUT else self.findings.source,
            timed_out=timed_out,
            reason=self._contradiction() if status is Status.NONE else None,
            stats=self.stats(),
            trace=tuple(self.model.trace) if self.model else (),
            _state=self._state,
            _steps_are_due=self.settings.fastest,
        )

    def _contradiction(self) -> str | None:
        """Logic's word on why there is no solution. Clashing givens are named even without it."""
        from . import deducing

        if self._state:
            return deducing.contradiction_in(self._state)
        return deducing.contradiction(self.puzzle, self.deadline, deduce=self.settings.fastest)


def _tidy(number: float | None) -> float | None:
    """A whole number as an int, and no infinity, which JSON lacks."""
    if number is None or abs(number) == float("inf"):
        return None
    rounded = round(number, 9)
    return int(rounded) if rounded == int(rounded) else rounded
