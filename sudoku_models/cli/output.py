"""Standard output, messages and exit statuses."""

import io
import logging
import os
import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import IntEnum

from ..core.files import writing
from ..core.progress import Progress, above_the_bar

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class Exit(IntEnum):
    ANSWERED = 0
    NO_SOLUTION = 1
    BAD_INPUT = 2
    TIME_LIMIT = 3
    INTERRUPTED = 130
    PIPE_CLOSED = 141
    TERMINATED = 143


_BY_WEIGHT = [Exit.ANSWERED, Exit.NO_SOLUTION, Exit.TIME_LIMIT, Exit.BAD_INPUT, Exit.INTERRUPTED]


def worst(first: Exit, second: Exit) -> Exit:
    """The status of a batch that met both."""
    return max(first, second, key=_BY_WEIGHT.index)


def say(text: str, end: str = "\n") -> None:
    """Print an answer. A puzzle's title must not be able to steer the terminal."""
    with writing("standard output"), above_the_bar(sys.stdout):
        try:
            print(_CONTROL.sub("?", text), end=end, flush=True)
        except OSError as error:
            # What is still buffered would fail again on the way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if isinstance(error, BrokenPipeError):  # typer's status, 1, would mean "no solution"
                sys.exit(Exit.PIPE_CLOSED)
            raise


def note(text: str) -> None:
    """Print a message, on standard error. Losing it is no reason to lose the answers."""
    with suppress(OSError), above_the_bar(sys.stderr):
        print(_CONTROL.sub("?", text), file=sys.stderr, flush=True)


@contextmanager
def standard_streams() -> Iterator[None]:
    """Set up the streams for a command, and see that all of its output has left."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A file or a pipe would get the system's code page, which may lack box drawing.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    Progress.in_terminal = True
    logging.disable()  # Dask logs, with tracebacks, what it also raises
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_, **__: note(f"warning: {message}")
        try:
            yield
        finally:
            logging.disable(logging.NOTSET)
            say("", end="")
