"""What a back end is given, and what it must do."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from time import perf_counter
from typing import Any, NamedTuple

from ..core.deadline import NEVER, Deadline, OutOfTime
from ..core.errors import InputError, SolverError, SudokuError
from ..core.network import Domains, Network
from ..core.primitives import Is, Linear, Primitive, Term, Variable
from .clock import cpu_time as cpu_time
from .parameters import Parameter as Parameter
from .parameters import Parameters, unknown_parameter

Assignment = dict[Variable, int]
"""A value for each of the network's `outputs`."""

_NO_EXPRESSIONS = "this back end has no expressions to add to its model; use cpsat, mip or cpmpy"


@dataclass(frozen=True)
class Task:
    """What to encode."""

    network: Network
    domains: Domains
    """The values left open. A variable with one needs no place in the model."""
    extra: tuple[Primitive, ...] = ()
    """Constraints on top of the network's: givens, implied sums, broken symmetry."""
    named: bool = False
    """Whether a person will read the model. Names cost time."""
    deadline: Deadline = NEVER

    @property
    def constraints(self) -> tuple[Primitive, ...]:
        return (*self.network.constraints, *self.extra)

    @cached_property
    def fixed(self) -> dict[Term, int]:
        """The variables with one value left, or with an equation of their own among the `extra`."""
        fixed: dict[Term, int] = {
            it: left[0] for it, left in self.domains.items() if len(left) == 1
        }
        for constraint in self.extra:
            match constraint:
                case Linear(((weight, term),), int(low), high, when=()) if low == high:
                    fixed[term] = low // weight
        return fixed

    def reach(self, terms: Iterable[tuple[int, Term]]) -> tuple[int, int]:
        """The least and the most that a weighted sum can be."""
        least = most = 0
        for weight, term in terms:
            values = (0, 1) if isinstance(term, Is) else self.domains[term]
            ends = weight * values[0], weight * values[-1]
            least, most = least + min(ends), most + max(ends)
        return least, most


@dataclass(frozen=True)
class Run:
    """How to run the solver."""

    deadline: Deadline = NEVER
    solver: str | None = None
    workers: int = 1
    seed: int = 0
    parameters: Parameters = field(default_factory=dict)
    """The solver's own parameters, by its names for them. They overrule the tuned ones."""
    tuned: bool = True
    """Whether the solver starts from the encoding's tuned parameters, or from its defaults."""
    log: Callable[[str], object] | None = None
    """Takes each line of the solver's own log."""

    @property
    def clock_seconds(self) -> float:
        """The limit to give a solver that reads the clock: none, if the deadline counts CPU."""
        return self.deadline.remaining if self.deadline.clock is perf_counter else math.inf

    @property
    def stopped_by(self) -> str | None:
        """The user's parameters, if they and not the time limit can have cut a search short."""
        # Some solvers give up a little before their limit.
        if self.deadline.remaining <= self.deadline.elapsed / 10:
            return None
        return ", ".join(f"{name}={value}" for name, value in self.parameters.items()) or None


@dataclass(frozen=True)
class Best:
    """The end of an optimisation. With no assignment, `proved` means that there is none."""

    assignment: Assignment | None
    proved: bool
    value: float | None = None
    bound: float | None = None


class Moment(NamedTuple):
    """Where an optimisation stood, so many seconds into its run."""

    seconds: float
    objective: float | None
    bound: float | None


@contextmanager
def failures_of(solver: str) -> Iterator[None]:
    """Turn any error of a solver's library, such as a licence's limit, into one line."""
    try:
        yield
    except (SudokuError, OutOfTime):
        raise
    except OverflowError as error:
        advice = "use smaller numbers, fewer decimals or another solver"
        raise SolverError(f"a number of this model is too large for {solver}; {advice}") from error
    except Exception as error:
        reason = " ".join(str(error).split()) or type(error).__name__
        raise SolverError(f"{solver} failed: {reason[:200]}") from error


class Model(ABC):
    """A task encoded for one solver. A new back end need only supply `search`."""

    model: Any = None
    """The solver's own model, such as a `CpModel` or `LpProblem`. Solving never changes it."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.effort: dict[str, int] = {}
        """The `branches`, `conflicts` or `nodes` of the solves so far."""
        self.solver_seconds: float | None = None
        """Their CPU time within the solver itself, if the back end measures it."""
        self.trace: list[Moment] = []
        """Each change of the incumbent or the bound in the last optimisation."""

    @abstractmethod
    def search(self, found: Callable[[Assignment], bool], wanted: int | None, run: Run) -> bool:
        """Pass each different grid to `found` until it returns False. True if there are no more.

        `wanted` says how many grids `found` will take at most. Any objective is ignored. At the
        deadline it returns False, or raises `OutOfTime`.
        """

    def optimise(self, run: Run) -> Best:
        """Optimise the model's objective. Its value and bound are in the puzzle's own units."""
        raise InputError("this back end cannot optimise; use cpsat or mip")

    def value(self, variable: Variable) -> Any:
        """The variable's value, as a solver expression."""
        raise InputError(_NO_EXPRESSIONS)

    def holds(self, variable: Variable, value: int) -> Any:
        """A solver expression that is 1 if the variable has that value and 0 if not."""
        raise InputError(_NO_EXPRESSIONS)

    def text(self, format: str) -> str:
        """The model as a file, in one of the formats that its back end was registered with."""
        raise InputError(f"this model cannot be written as .{format}")

    @classmethod  # noqa: B027
    def check_solver(cls, solver: str) -> None:
        """Refuse a solver that is unknown or not installed."""

    @classmethod
    def parameter(cls, solver: str, name: str, value: object) -> Parameter:
        """A parameter's value in the solver's own type. Raises `InputError` for a wrong one."""
        raise unknown_parameter(solver, name, ())

    @classmethod
    def tuned(cls, solver: str | None, network: Network, *, optimising: bool) -> Parameters:
        """The parameters that suit this encoding and solver better than the defaults do."""
        return {}

    @property
    def has_objective(self) -> bool:
        return self.task.network.goal is not None

    def size(self) -> dict[str, int]:
        """The model's `variables` and `constraints`."""
        undecided = sum(len(values) > 1 for values in self.task.domains.values())
        return {"variables": undecided, "constraints": len(self.task.constraints)}

    def nonzeros(self) -> int:
        """How often a variable appears in a constraint. Counting takes a pass over the model."""
        return sum(len(each.scope) + len(each.when) for each in self.task.constraints)

    def _add(self, name: str, amount: int) -> None:
        self.effort[name] = self.effort.get(name, 0) + amount

    def _parameters(self, run: Run, *, optimising: bool) -> Parameters:
        tuned = (
            self.tuned(run.solver, self.task.network, optimising=optimising) if run.tuned else {}
        )
        return {**tuned, **run.parameters}

    @contextmanager
    def _in_solver(self) -> Iterator[None]:
        started = cpu_time()
        try:
            yield
        finally:
            self.solver_seconds = (self.solver_seconds or 0) + cpu_time() - started

    def _note(self, run: Run, objective: float | None, bound: float | None) -> None:
        """Add to the trace. None stands for no news."""
        last = self.trace[-1] if self.trace else Moment(0, None, None)
        objective = last.objective if objective is None else objective
        bound = last.bound if bound is None else bound
        if (objective, bound) != (last.objective, last.bound):
            self.trace.append(Moment(run.deadline.elapsed, objective, bound))
