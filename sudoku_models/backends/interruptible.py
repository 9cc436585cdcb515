"""Letting Ctrl-C and the time limit through while a solver runs."""

import atexit
import threading
from collections.abc import Callable
from typing import TypeVar

from ..core.deadline import NEVER, Deadline, OutOfTime

_T = TypeVar("_T")
_POLL_SECONDS = 0.05
_PATIENCE_SECONDS = 0.3
_PATIENCE_SHARE = 0.05

_abandoned: list[threading.Event] = []


def interruptible(
    solve: Callable[[], _T], stop: Callable[[], object] = lambda: None, deadline: Deadline = NEVER
) -> _T:
    """Run `solve` in a thread, so that this one can call `stop` at Ctrl-C or the deadline.

    A solver that is slow to stop is left to end by itself, and `OutOfTime` is raised.
    """
    results: list[_T] = []
    errors: list[BaseException] = []
    # Not Thread.join, which marks a live thread as ended when it is interrupted.
    ended = threading.Event()

    def work() -> None:
        try:
            results.append(solve())
        except BaseException as error:
            errors.append(error)
        finally:
            ended.set()

    try:
        threading.Thread(target=work, daemon=True).start()
        while not ended.wait(_POLL_SECONDS) and not deadline.passed:
            pass
    except BaseException:
        _halt(stop, ended, _PATIENCE_SECONDS)
        raise
    if not ended.is_set():
        _halt(stop, ended, _PATIENCE_SECONDS + _PATIENCE_SHARE * deadline.elapsed)
    if errors:
        raise errors[0]
    if not results:
        raise OutOfTime
    return results[0]


def _halt(stop: Callable[[], object], ended: threading.Event, seconds: float) -> None:
    # A stop that comes before the search has begun is lost, so it is repeated.
    patience = Deadline(seconds)
    while not patience.passed:
        stop()
        if ended.wait(_POLL_SECONDS):
            return
    _abandoned[:] = [each for each in (*_abandoned, ended) if not each.is_set()]


def still_running() -> bool:
    """Whether a solver that was left behind has yet to end."""
    return not all(ended.is_set() for ended in _abandoned)


@atexit.register
def wait_for_the_abandoned() -> None:
    """Also at exit, since a solver that calls back into a Python shutting down aborts it."""
    for ended in _abandoned:
        ended.wait()
