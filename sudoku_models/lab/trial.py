"""A row of a comparison, and whether two rows can both be right."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from ..backends.interface import Moment
from ..backends.parameters import Parameter

EFFORT = ("branches", "conflicts", "nodes")
_PROOFS = {"unique", "multiple", "none", "optimal"}
_TOLERANCE = 1e-6


@dataclass(frozen=True)
class Trial:
    """One timed run of one method on one puzzle."""

    puzzle: str
    size: int
    """The number of digits, or 0 if the puzzle could not be read."""
    backend: str
    solver: str
    encoding: str
    logic: str
    implied: bool
    symmetry: bool
    seed: int
    repeat: int
    workers: int
    time_limit: float | None
    first: bool
    input: str
    """A fingerprint of the puzzle, so that a resumed experiment cannot mix two up."""
    status: str = "error"
    timed_out: bool = False
    seconds: float = 0.0
    cpu_seconds: float = 0.0
    logic_seconds: float = 0.0
    build_seconds: float = 0.0
    solve_seconds: float = 0.0
    variables: int = 0
    constraints: int = 0
    nonzeros: int = 0
    branches: int | None = None
    conflicts: int | None = None
    nodes: int | None = None
    solved_by: str | None = None
    sense: str | None = None
    objective: float | None = None
    bound: float | None = None
    solution: str | None = None
    error: str | None = None
    versions: str | None = None
    hardware: str | None = None
    holes: int | None = None
    """The number of cells without a given."""
    connectivity: str | None = None
    """The `encoding` put in the rules that ask for connected cells, if one was."""
    cpu_limit: bool = False
    """Whether `time_limit` counted CPU time."""
    solver_seconds: float | None = None
    """The part of `cpu_seconds` spent within the solver. The rest is building and checking."""
    stopped_by: str | None = None
    """The user's parameters, if they and not the time limit cut the run short."""
    tuning: str = "default"
    """`default`, or else `tuned` and any `name=value` that was set."""
    parameters: dict[str, Parameter] = field(default_factory=dict, hash=False)
    """All the solver parameters that `tuning` stands for."""
    trace: tuple[Moment, ...] = field(default=(), repr=False)
    """An optimisation's seconds, incumbent and bound, as they changed."""

    @property
    def finished(self) -> bool:
        """Whether the run did all that it was asked. A grid with no proof in time did not."""
        return not self.timed_out and self.status != "error"

    @property
    def charged_seconds(self) -> float:
        """What summaries and plots go by: CPU time, or the clock for a run with several threads."""
        return self.cpu_seconds if self.workers == 1 else self.seconds

    @property
    def seconds_to_finish(self) -> float:
        """Infinite if it did not, and never 0, which has no logarithm."""
        return max(self.charged_seconds, 1e-5) if self.finished else math.inf

    @property
    def claim(self) -> str:
        """What the run says, in a few words."""
        if self.objective is not None:
            return f"{self.status} at {self.objective:.15g} (bound {self.bound})"
        return f"{self.status} {self.solution or ''}".strip()

    def refutes(self, other: "Trial") -> bool:
        """Whether what this run proves rules out what another says. A time-out claims little."""
        if self.status != other.status and {self.status, other.status} <= _PROOFS:
            return True
        if other.solution is None:
            return False
        if self.status in ("none", "unique"):
            return other.solution != self.solution
        if self.bound is None or other.objective is None:
            return False
        margin = (self.bound - other.objective) * (-1 if other.sense == "max" else 1)
        return margin > (0 if self.status == "optimal" else _TOLERANCE * (1 + abs(self.bound)))

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"trace": list(map(list, self.trace))}


Methods = Mapping[str, Sequence[Trial]]
"""The runs of each method, by its name."""
