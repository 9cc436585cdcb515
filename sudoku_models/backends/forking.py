"""Running a solver that holds the GIL, and cannot be told to stop, in a process that can be."""

import os
import signal
import warnings
from collections.abc import Generator, Iterable
from multiprocessing import Pipe
from typing import TypeVar

from ..core.deadline import Deadline
from ..core.errors import SolverError
from .clock import deadline_for

_T = TypeVar("_T")
CAN_FORK = hasattr(os, "fork")
_POLL_SECONDS = 0.05


def from_a_fork(items: Iterable[_T], deadline: Deadline) -> Generator[_T, None, None]:
    """The items, worked out in a copy of this process. Closing this ends it, as a deadline does.

    On Windows, which cannot fork, they are worked out here, and Ctrl-C waits for the solver.
    """
    if not CAN_FORK:
        yield from items
        return
    receiver, sender = Pipe(duplex=False)
    with warnings.catch_warnings(action="ignore"):  # of other threads, which the copy never needs
        process = os.fork()
    if not process:
        try:
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            os.dup2(2, 1)  # a banner is no answer
            for item in items:
                sender.send(item)
            sender.send(StopIteration())
        except Exception as error:
            sender.send(error)
        finally:
            os._exit(0)
    try:
        sender.close()
        deadline = deadline_for(process, deadline)
        while True:
            deadline.check()
            if receiver.poll(_POLL_SECONDS):
                if isinstance(message := receiver.recv(), StopIteration):
                    return
                if isinstance(message, Exception):
                    raise message
                yield message
    except EOFError:
        raise SolverError("the solver crashed") from None
    finally:
        os.kill(process, signal.SIGKILL)
        os.waitpid(process, 0)
