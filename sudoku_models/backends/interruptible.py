"""Letting Ctrl-C through while a solver runs."""

import threading
from collections.abc import Callable
from typing import TypeVar

_T = TypeVar("_T")
_POLL_SECONDS = 0.05
_PATIENCE_POLLS = 20


def interruptible(solve: Callable[[], _T], stop: Callable[[], object]) -> _T:
    """Run `solve` in a thread, so that this one can take an interrupt and call `stop`."""
    results: list[_T] = []
    errors: list[BaseException] = []
    # A lock of our own, since an interrupted Thread.join marks a live thread as ended.
    running = threading.Lock()

    def work() -> None:
        try:
            results.append(solve())
        except BaseException as error:
            errors.append(error)
        finally:
            running.release()

    running.acquire()
    try:
        threading.Thread(target=work, daemon=True).start()
        while not running.acquire(timeout=_POLL_SECONDS):
            pass
    except BaseException:
        # A stop that comes before the search has begun is lost, so it is repeated.
        for _ in range(_PATIENCE_POLLS):
            stop()
            if results or errors or running.acquire(timeout=_POLL_SECONDS):
                break
        raise
    if errors:
        raise errors[0]
    return results[0]
