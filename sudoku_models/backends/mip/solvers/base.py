"""What a MIP solver is asked, and what it answers."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ....core.errors import SolverError
from ...interface import Run
from ...parameters import Parameter, Parameters
from ..writing import Values, bounds, is_whole

_LOG_POLL_SECONDS = 0.2


@dataclass(frozen=True)
class Request:
    run: Run
    parameters: Parameters
    timer: Callable[[], AbstractContextManager[None]] = nullcontext
    """Goes around the solver's own work, so that PuLP's handing over is not counted as that."""
    watch: Callable[[float | None, float | None], None] | None = None
    """Takes the incumbent's objective and the bound, as they change."""


@dataclass(frozen=True)
class Answer:
    """With no values, `proved` means that the problem is infeasible."""

    values: Values | None
    proved: bool
    nodes: int | None = None
    bound: float | None = None


class MaybeUnbounded(SolverError):
    """The solver found no finite optimum, perhaps without asking whether there is any solution."""

    def __str__(self) -> str:
        return "the objective is unbounded; give its variables bounds"


class Solver(ABC):
    """One of PuLP's solvers, with what PuLP lacks: the true status, nodes, bounds, interrupts."""

    @abstractmethod
    def solve(self, problem: Any, request: Request) -> Answer:
        """Minimise a working copy. It may raise `MaybeUnbounded` or `OutOfTime`."""

    @abstractmethod
    def parameter(self, name: str, value: object) -> Parameter:
        """The value in the solver's own type. Raises `InputError` for a wrong one."""

    def tuned(self, *, optimising: bool) -> Parameters:
        return {}


def values_in(problem: Any) -> Values:
    """The solution that PuLP has read. A column that is in no row has none, and may take any."""
    values = {}
    for column in problem.variables():
        if (value := column.varValue) is None:
            low, high = bounds(column)
            value = min(max(0, low), high)
        values[column] = round(value) if is_whole(column) else value
    return values


@contextmanager
def log_file(run: Run) -> Iterator[str | None]:
    """The path for a solver's log, if one is wanted. Its lines are passed on as they come."""
    if (log := run.log) is None:
        yield None
        return
    done = threading.Event()

    def follow(path: Path) -> None:
        with path.open(errors="replace") as file:
            rest, last = "", False
            while not last:
                last = done.wait(_LOG_POLL_SECONDS)
                *lines, rest = (rest + file.read()).split("\n")
                for line in lines:
                    log(line)

    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        (path := Path(folder, "solver.log")).touch()
        follower = threading.Thread(target=follow, args=(path,), daemon=True)
        follower.start()
        try:
            yield str(path)
        finally:
            done.set()
            follower.join()
