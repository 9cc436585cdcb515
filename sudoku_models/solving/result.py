"""What a search returns."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from math import isclose, isinf
from typing import TYPE_CHECKING, Any

from ..backends import BACKENDS
from ..backends.interface import Moment
from ..core.cells import Cell
from ..core.deadline import Deadline, OutOfTime
from ..core.errors import InputError, unknown_name
from ..core.filling import Filling
from ..core.puzzle import Puzzle
from ..core.report import Report, Status
from ..core.soft import Breach
from ..core.view import View
from ..core.wording import capitalized, listed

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
_CAPTIONS = {
    Status.UNIQUE: "The only solution",
    Status.MULTIPLE: "One of several solutions",
    Status.NONE: "No solution",
    Status.SOLVED: "A solution",
    Status.OPTIMAL: "An optimal solution",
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
    """Whether a limit cut the search short, with or without a solution."""
    stopped_by: str | None = field(default=None, repr=False)
    """The solver's parameters that the user set, if they and not the time limit cut it short."""
    stats: Stats = field(default=Stats(), repr=False)
    trace: tuple[Moment, ...] = field(default=(), repr=False, compare=False)
    """How an optimisation's best objective and its bound moved over time."""
    _state: "State | None" = field(default=None, repr=False, compare=False)
    _seconds_for_logic: float | None = field(default=None, repr=False, compare=False)
    """What the search left of the time limit, unless logic was turned off."""
    _blame: str | None = field(default=None, repr=False)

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

    @property
    def breakdown(self) -> dict[str, float | None]:
        """What each part of the objective, and each broken soft rule, adds to it."""
        if self.digits is None or self.objective is None:
            return {}
        parts = self.puzzle.breakdown(self.digits)
        # An objective that a user set on a built model has parts that we cannot know.
        is_ours = isclose(sum(parts.values()), self.objective, abs_tol=1e-6)
        return {name: plain_number(float(part)) for name, part in parts.items() if is_ours}

    @property
    def breaches(self) -> list[Breach]:
        """The soft rules that the solution breaks, with where and at what cost."""
        return [] if self.digits is None else self.puzzle.breaches(self.digits)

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
        from ..logic.planning import steps_of

        if self._state is None and self._seconds_for_logic is None:
            return ()
        return steps_of(self._state or _after_basic_logic(self.puzzle, None))

    @cached_property
    def reason(self) -> str | None:
        """Why there is no solution, where a player's mistake, logic or a clash shows it."""
        if self.status is not Status.NONE or self._blame:
            return self._blame
        from ..logic.planning import contradiction

        state = self._state or _after_basic_logic(self.puzzle, self._seconds_for_logic or 0)
        return contradiction(state) if state.failed else None

    def __str__(self) -> str:
        """The verdict in words."""
        verdict = _VERDICTS[self.status]
        if self.objective is not None and self.status is Status.SOLVED:
            verdict = "Solved, but not proved optimal"
        how = ending(self.stopped_by) if self.timed_out else f"by {_title(self.solved_by)}"
        lines = [f"{name} = {value}" for name, value in self.values.items()]
        if self.objective is not None:
            gap = f" (bound {self.bound}, gap {self.gap:.1%})" if self.gap else ""
            lines.append(f"objective = {self.objective}{gap}")
            if len(parts := self.breakdown) > 1:
                lines.append(f"It is made up of {listed(f'{n} {it}' for n, it in parts.items())}.")
            lines += self._breach_sentences()
        lines.append(f"{verdict} ({how}, {self.stats.seconds:.3f} s).")
        return "\n".join([*lines, self.reason] if self.reason else lines)

    def __getstate__(self) -> dict[str, Any]:
        worded = {"steps": self.steps, "reason": self.reason} if self._state else {}
        return vars(self) | worded | {"_state": None}

    def view(self) -> View:
        grids = tuple(grid for grid in (self.digits, self.other) if grid is not None)
        return View(str(self), self.puzzle, grids, self.differences, caption=self._caption())

    def _caption(self) -> str:
        """Without the time taken, so that a picture repeats."""
        figures = {**self.values, "objective": self.objective}
        figures["bound"] = None if self.status is Status.OPTIMAL else self.bound
        stated = ", ".join(f"{name} = {it}" for name, it in figures.items() if it is not None)
        verdict = _CAPTIONS.get(self.status) or capitalized(ending(self.stopped_by))
        opening = f"{verdict}, with {stated}." if stated else f"{verdict}."
        return " ".join(filter(None, [opening, self.reason, *self._breach_sentences()]))

    def _breach_sentences(self) -> list[str]:
        return [f"{capitalized(str(breach))}." for breach in self.breaches]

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
            "breakdown": None if self.objective is None else self.breakdown,
            "breaches": [str(breach) for breach in self.breaches] or None,
            "reason": self.reason,
            "stopped_by": self.stopped_by,
        }
        return keys | {key: value for key, value in optional.items() if value is not None}


def plain_number(number: float | None) -> float | None:
    """A whole number as an int, and no infinity, which JSON lacks."""
    if number is None or isinf(number):
        return None
    rounded = round(number, 9)
    return int(rounded) if rounded == int(rounded) else rounded


def ending(stopped_by: str | None) -> str:
    """What cut a search short, in words."""
    return f"the solver stopped at {stopped_by}" if stopped_by else "the time limit was reached"


def _after_basic_logic(puzzle: Puzzle, seconds: float | None) -> "State":
    from ..logic.running import run_basic
    from ..logic.state import State

    state = State(puzzle)
    state.deadline = Deadline(seconds)
    with suppress(OutOfTime):
        state.deadline.check()
        run_basic(state)
    return state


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
