"""Standard output, messages, progress and exit statuses."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import IntEnum

from ..core.errors import InputError

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class Exit(IntEnum):
    ANSWERED = 0
    NO_SOLUTION = 1
    BAD_INPUT = 2
    TIME_LIMIT = 3
    INTERRUPTED = 130
    PIPE_CLOSED = 141


_BY_WEIGHT = [Exit.ANSWERED, Exit.NO_SOLUTION, Exit.TIME_LIMIT, Exit.BAD_INPUT, Exit.INTERRUPTED]


def worst(first: Exit, second: Exit) -> Exit:
    """The status of a batch that met both."""
    return max(first, second, key=_BY_WEIGHT.index)


def say(text: str) -> None:
    """Print an answer. A puzzle's title must not be able to steer the terminal."""
    try:
        print(_CONTROL.sub("?", text), flush=True)
    except OSError as error:
        abandon_stdout()
        if isinstance(error, BrokenPipeError):  # typer's status, 1, would mean "no solution"
            sys.exit(Exit.PIPE_CLOSED)
        raise InputError(f"cannot write standard output: {error.strerror}") from None


def abandon_stdout() -> None:
    """After a failed write, what is still buffered would fail again on the way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def note(text: str) -> None:
    """Print a message, on standard error."""
    print(_CONTROL.sub("?", text), file=sys.stderr, flush=True)


@contextmanager
def progress(label: str, total: Callable[[], int | None]) -> Iterator[Callable[[], None]]:
    """Show a bar where standard error is a terminal. Call what it gives for each item done."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich import progress as bars
    from rich.console import Console

    with bars.Progress(
        bars.TextColumn(label, markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeElapsedColumn(),
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        task = bar.add_task(label, total=total())
        yield lambda: bar.advance(task)
