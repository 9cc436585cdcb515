"""A bar for long work, in a notebook or in the command line's terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from time import perf_counter
from typing import Any, ClassVar

_PATIENCE = 0.5  # seconds of work before a bar appears

Total = int | Callable[[], int | None] | None
"""A total that is costly to find may be a function, called only if a bar appears."""


class Progress:
    """How far some work has come. Only the outermost work has a bar."""

    in_terminal: ClassVar[bool] = False
    """The command line sets this. Scripts and worker processes leave the terminal alone."""
    outermost: ClassVar["Progress | None"] = None

    def __init__(self, label: str, total: Total = None) -> None:
        self._label, self._total, self._started = label, total, perf_counter()
        self.done = 0
        self.bar: Any = None

    def advance(self, by: int = 1) -> None:
        self.done += by
        if self.bar is not None:
            self.bar.update(by)
        elif Progress.outermost is self and perf_counter() - self._started >= _PATIENCE:
            from tqdm.auto import tqdm

            total = self._total() if callable(self._total) else self._total
            self.bar = tqdm(desc=self._label, total=total, initial=self.done, unit="", leave=False)


@contextmanager
def progress(label: str, total: Total = None) -> Iterator[Progress]:
    """Show a bar while the block runs, unless it is quick or lies within another such block.

    >>> with progress("puzzles", total=3) as bar:
    ...     bar.advance()
    """
    work = Progress(label, total)
    is_watched = "ipykernel" in sys.modules or (Progress.in_terminal and sys.stderr.isatty())
    if is_watched and Progress.outermost is None:
        Progress.outermost = work
    try:
        yield work
    finally:
        if Progress.outermost is work:
            Progress.outermost = None
        if work.bar is not None:
            work.bar.close()


def above_the_bar(stream: Any) -> AbstractContextManager[object]:
    """A block in which printing to the bar's own terminal does not run through it."""
    bar: Any = Progress.outermost and Progress.outermost.bar
    if bar is None or not stream.isatty():
        return nullcontext()
    return bar.external_write_mode(stream)  # type: ignore[no-any-return]
