"""What a back end is given, and what it must do."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..core.deadline import NEVER, Deadline
from ..core.errors import InputError
from ..core.network import Domains, Network
from ..core.primitives import Primitive, Variable

Assignment = dict[Variable, int]
"""A value for every cell and every reported unknown."""
Parameter = bool | int | float | str

_NO_EXPRESSIONS = "this back end has no expressions to add to its model; use cpsat or mip"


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


@dataclass(frozen=True)
class Run:
    """How to run the solver."""

    deadline: Deadline = NEVER
    solver: str | None = None
    workers: int = 1
    seed: int = 0
    parameters: Mapping[str, Parameter] = field(default_factory=dict)
    """The solver's own parameters, by its names for them. They overrule the tuned ones."""
    tuned: bool = True
    """Whether the solver starts from the encoding's tuned parameters, or from its defaults."""
    log: Callable[[str], object] | None = None
    """Takes each line of the solver's own log."""


@dataclass(frozen=True)
class Best:
    """The end of an optimisation. With no assignment, `proved` means that there is none."""

    assignment: Assignment | None
    proved: bool
    value: float | None = None
    bound: float | None = None


class Model(ABC):
    """A task encoded for one solver. A new back end need only supply `search`."""

    model: Any = None
    """The solver's own model, such as a `CpModel` or `LpProblem`. Solving never changes it."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.effort: dict[str, int] = {}
        """The `branches`, `conflicts` or `nodes` of the solves so far."""

    @abstractmethod
    def search(self, found: Callable[[Assignment], bool], wanted: int | None, run: Run) -> bool:
        """Pass each different grid to `found` until it returns False. True if there are no more.

        `wanted` says how many grids `found` will take at most. Any objective is ignored.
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
        raise InputError(f"unknown parameter {name!r}; {solver} takes none")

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

    @property
    def _reported(self) -> list[Variable]:
        network = self.task.network
        return [*network.grid.cells, *network.reported.values()]
