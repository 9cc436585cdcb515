"""What a back end is given, and what it must do."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..core.deadline import NEVER, Deadline
from ..core.network import Domains, Network
from ..core.primitives import Primitive, Variable

Assignment = dict[Variable, int]
"""A value for every cell and every reported unknown."""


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


@dataclass(frozen=True)
class Run:
    """How to run the solver."""

    deadline: Deadline = NEVER
    solver: str | None = None
    workers: int = 1
    seed: int = 0


@dataclass(frozen=True)
class Best:
    """The end of an optimisation. With no assignment, `proved` means that there is none."""

    assignment: Assignment | None
    proved: bool
    value: float | None = None
    bound: float | None = None


class Model(ABC):
    """A task encoded for one solver. Solving never changes `model`."""

    model: Any
    """The solver's own `CpModel` or `LpProblem`."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.effort: dict[str, int] = {}
        """The branches, conflicts or nodes of the solves so far."""

    @abstractmethod
    def value(self, variable: Variable) -> Any:
        """The variable's value, as a solver expression."""

    @abstractmethod
    def holds(self, variable: Variable, value: int) -> Any:
        """A solver expression that is 1 if the variable has that value and 0 if not."""

    @abstractmethod
    def search(self, found: Callable[[Assignment], bool], wanted: int | None, run: Run) -> bool:
        """Pass each different grid to `found` until it returns False. True if there are no more.

        `wanted` says how many grids `found` will take at most. Any objective is ignored.
        """

    @abstractmethod
    def optimise(self, run: Run) -> Best:
        """Optimise the model's objective. Its value and bound are in the puzzle's own units."""

    @property
    @abstractmethod
    def has_objective(self) -> bool: ...

    @abstractmethod
    def size(self) -> dict[str, int]:
        """The model's `variables` and `constraints`."""

    @abstractmethod
    def nonzeros(self) -> int:
        """How often a variable appears in a constraint. Counting takes a pass over the model."""

    def _add(self, name: str, amount: int) -> None:
        self.effort[name] = self.effort.get(name, 0) + amount

    @property
    def _reported(self) -> list[Variable]:
        network = self.task.network
        return [*network.grid.cells, *network.reported.values()]
