"""CPU time, with that of the solvers that run in other processes."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from time import perf_counter, process_time

from ..core.deadline import Deadline

try:
    import resource
except ImportError:  # Windows, which keeps no account of the processes that have ended
    resource = None  # type: ignore[assignment]

_waited = 0.0


def cpu_time() -> float:
    """The CPU seconds of this process, and of the solvers' processes that have ended.

    Where the system does not count the latter, the time spent waiting for them stands in.
    """
    others = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) if resource else _waited
    return process_time() + others


@contextmanager
def another_process() -> Iterator[None]:
    """Goes around the life of a solver's process."""
    global _waited
    started = perf_counter()
    try:
        yield
    finally:
        _waited += perf_counter() - started


def deadline_for(process: int, deadline: Deadline) -> Deadline:
    """The same limit for a solver's process. Only Linux shows its CPU time while it runs."""
    counts_cpu = deadline.clock is cpu_time
    if counts_cpu and Path("/proc/thread-self/children").exists():
        return Deadline(deadline.remaining, partial(_cpu_time_of, process))
    return Deadline(deadline.remaining) if counts_cpu else deadline


def cpu_time_so_far() -> float:
    """`cpu_time`, and on Linux also that of the processes that are still running."""
    return _cpu_time_of(os.getpid()) or cpu_time()


def _cpu_time_of(process: int | str) -> float:
    """The CPU seconds of a running process, and of all that it has started."""
    try:
        ticks = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[11:15]
        children = Path(f"/proc/{process}/task/{process}/children").read_text().split()
    except OSError:  # it has ended
        return 0
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK") + sum(map(_cpu_time_of, children))
