"""What a search returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..backends import BACKENDS
from ..backends.interface import Moment
from ..core.cells import Cell
from ..core.errors import InputError, unknown_name
from ..core.filling import Filling
from ..core.puzzle import Puzzle
from ..core.report import Report
from ..core.report import Status as Status
from ..core.view import View

if TYPE_CHECKING:
    from pandas import DataFrame

    from ..logic.state import State
    from ..logic.step import Step


_VERDICTS = {
    Status.UNIQUE: "One solution, proved unique",
    Status.MULTIPLE: "Several solutions",
    Status.NONE: "No solution",
    Status.SOLVED: "Solved, uniqueness unknown",
    Status.OPTIMAL: "Optimal",
    Status.TIMEOUT: "Undecided",
}


@dataclass(frozen=True)
class Stats:
    """Where the time went, and how large the model was. Zero stands for a stage that never ran."""

    seconds: float = 0.0
    logic_seconds: float = 0.0
    build_seconds: float = 0.0
    solve_seconds: float = 0.0
    variables: int = 0
    constraints: int = 0
    branches: int | None = None
    conflicts: int | None = None
    nodes: int | None = None


@dataclass(frozen=True)
class Result(Report):
    """The outcome of `solve`. Any grid in it has passed every rule's own check."""

    puzzle: Puzzle = field(repr=False)
    status: Status
    digits: Filling | None = None
    """The solution, as a mapping from cell to digit."""
    other: Filling | None = field(default=None, repr=False)
    """A second solution, where there are several."""
    values: Mapping[str, int] = field(default_factory=dict)
    """The rules' named unknowns, such as the `total` of equal sums."""
    solved_by: str | None = None
    """`logic` or the name of a back end: what settled the matter."""
    objective: float | None = None
    bound: float | None = field(default=None, repr=False)
    """No solution has a better objective than this."""
    timed_out: bool = field(default=False, repr=False)
    """Whether the time limit cut the search short, with or without a solution."""
    reason: str | None = field(default=None, repr=False)
    """Why there is no solution, where logic or a player's mistake shows it."""
    error: str | None = field(default=None, repr=False)
    stats: Stats = field(default=Stats(), repr=False)
    trace: tuple[Moment, ...] = field(default=(), repr=False, compare=False)
    """How an optimisation's best objective and its bound moved over time."""
    _state: "State | None" = field(default=None, repr=False, compare=False)
    _steps_are_due: bool = field(default=False, repr=False, compare=False)

    @property
    def solution(self) -> str | None:
        """The solution row by row, one symbol a cell."""
        return None if self.digits is None else str(self.digits)

    @property
    def differences(self) -> tuple[Cell, ...]:
        """The cells in which the two solutions' digits differ. Layers may differ as well."""
        if self.digits is None or self.other is None:
            return ()
        return tuple(cell for cell, digit in self.digits.items() if self.other[cell] != digit)

    @property
    def gap(self) -> float | None:
        """The distance from the objective to its bound, as a share of the objective (or of 1)."""
        if self.objective is None or self.bound is None:
            return None
        return abs(self.objective - self.bound) / max(1.0, abs(self.objective))

    def frame(self, layer: str | None = None) -> "DataFrame":
        """The solution, or one of its layers, as a table with its labels."""
        from pandas import DataFrame

        if self.digits is None:
            raise InputError(f"there is no solution to put in a table: the status is {self.status}")
        if layer is not None and layer not in self.digits.layers:
            raise unknown_name("layer", layer, self.digits.layers)
        sheet = (self.digits if layer is None else self.digits.layers[layer]).table()
        return DataFrame(sheet.values, index=list(sheet.rows), columns=list(sheet.columns))

    @cached_property
    def steps(self) -> tuple["Step", ...]:
        """What logic deduces before any search. They are worked out or worded when first read."""
        from ..logic.replay import steps_of
        from ..logic.running import run_basic
        from ..logic.state import State

        state = self._state
        if state is None and self._steps_are_due:
            run_basic(state := State(self.puzzle))
        return steps_of(state) if state else ()

    def __str__(self) -> str:
        """The verdict in words."""
        if self.status is Status.ERROR:
            return f"Error: {self.error}"
        verdict = _VERDICTS[self.status]
        if self.objective is not None and self.status is Status.SOLVED:
            verdict = "Solved, but not proved optimal"
        how = "the time limit was reached" if self.timed_out else f"by {_title(self.solved_by)}"
        lines = [f"{name} = {value}" for name, value in self.values.items()]
        if self.objective is not None:
            gap = f" (bound {self.bound}, gap {self.gap:.1%})" if self.gap else ""
            lines.append(f"objective = {self.objective}{gap}")
        lines.append(f"{verdict} ({how}, {self.stats.seconds:.3f} s).")
        return "\n".join([*lines, self.reason] if self.reason else lines)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | ({"steps": self.steps, "_state": None} if self._state else {})

    def view(self) -> View:
        grids = tuple(grid for grid in (self.digits, self.other) if grid is not None)
        return View(str(self), self.puzzle, grids, self.differences)

    def details(self) -> dict[str, Any]:
        keys = {
            "solution": self.solution,
            "values": dict(self.values),
            "objective": self.objective,
            "solved_by": self.solved_by,
            "seconds": round(self.stats.seconds, 6),
        }
        optional = {
            "layers": _layers(self.digits),
            "other": self.other and str(self.other),
            "other_layers": _layers(self.other),
            "differences": [str(cell) for cell in self.differences] or None,
            "bound": self.bound,
            "gap": self.gap,
            "reason": self.reason,
            "error": self.error,
        }
        return keys | {key: value for key, value in optional.items() if value is not None}


def _layers(digits: Filling | None) -> dict[str, str] | None:
    if digits is None or not digits.layers:
        return None
    return {name: str(layer) for name, layer in digits.layers.items()}


def _title(solved_by: str | None) -> str | None:
    if solved_by in BACKENDS:
        return BACKENDS[solved_by].title
    return "logic alone" if solved_by == "logic" else solved_by


@dataclass(frozen=True)
class Count(Report):
    """The outcome of `count`. Unless it is `complete`, there are at least this many solutions."""

    count: int
    complete: bool
    timed_out: bool = False
    interrupted: bool = False
    reason: str | None = None
    """Where there is no solution because of a player's mistake: which."""
    stats: Stats = field(default=Stats(), repr=False)

    @property
    def status(self) -> Status:
        """What the count says about the puzzle."""
        return Status.of(self.count, self.complete)

    def __str__(self) -> str:
        noun = "solution" if self.count == 1 else "solutions"
        found = f"{'' if self.complete else 'at least '}{self.count:,} {noun}"
        return f"{found}. {self.reason}" if self.reason else found

    def details(self) -> dict[str, Any]:
        seconds = round(self.stats.seconds, 6)
        keys: dict[str, Any] = {"count": self.count, "complete": self.complete, "seconds": seconds}
        return keys | ({"reason": self.reason} if self.reason else {})
