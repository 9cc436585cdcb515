"""A row of a comparison."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from ..backends.interface import Moment
from ..backends.parameters import Parameter

EFFORT = ("branches", "conflicts", "nodes")
_ASKED = (
    "puzzle size backend solver encoding logic implied symmetry seed repeat workers time_limit "
    "first input cpu_limit connectivity"
)


@dataclass(frozen=True)
class Trial:
    """One timed run of one method on one puzzle."""

    puzzle: str
    size: int
    """The number of digits."""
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

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"trace": list(map(list, self.trace))}


Methods = Mapping[str, Sequence[Trial]]
"""The runs of each method, by its name."""


def asked(trial: Trial) -> tuple[object, ...]:
    """What tells one run of an experiment from another, apart from its tuning."""
    return tuple(getattr(trial, name) for name in _ASKED.split())
