"""A bar for long work, in a notebook or in the command line's terminal.

The work only counts. A thread reads the count and draws it, so counting costs one addition.
"""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from datetime import timedelta
from html import escape
from time import perf_counter
from typing import Any, ClassVar

_PATIENCE = 0.5  # seconds of work before a bar appears
_REFRESH = 0.2

_Draw = Callable[[int, timedelta], None]
_Screen = Callable[[str, int | None], AbstractContextManager[_Draw]]
"""Opens a bar with a label and a total, gives the means to draw it, and at last removes it."""


@dataclass(slots=True)
class Progress:
    """How far some work has come. The work calls `advance`, or sets `done`."""

    in_terminal: ClassVar[bool] = False
    """The command line sets this. Scripts and worker processes leave the terminal alone."""

    label: str
    total: int | Callable[[], int | None] | None = None
    """A total that is costly to find may be a function, called only if a bar appears."""
    done: int | Callable[[], int] = 0
    """Work that keeps its own count may give a function, which another thread calls."""

    def advance(self, by: int = 1) -> None:
        self.done += by  # type: ignore[operator]


@contextmanager
def progress(label: str, total: int | Callable[[], int | None] | None = None) -> Iterator[Progress]:
    """Show a bar while the block runs, unless it is quick or lies within another such block.

    >>> with progress("puzzles", total=3) as bar:
    ...     bar.advance()
    """
    bar, shell = Progress(label, total), _notebook_shell()
    seen = shell or (Progress.in_terminal and sys.stderr.isatty())
    if not seen or _Ticker.current or threading.current_thread() is not threading.main_thread():
        yield bar
        return
    ticker = _Ticker(bar, _in_notebook if shell else _in_terminal)
    if shell:  # a generator that is left half read must not keep its bar
        shell.events.register("post_run_cell", ticker.stop)
    try:
        yield bar
    finally:
        ticker.stop()
        if shell:
            shell.events.unregister("post_run_cell", ticker.stop)


def _notebook_shell() -> Any:
    ipython = sys.modules.get("IPython")
    shell = ipython.get_ipython() if ipython else None
    return shell if hasattr(shell, "kernel") else None


class _Ticker:
    """Draws one bar until it is stopped."""

    current: ClassVar["_Ticker | None"] = None

    def __init__(self, bar: Progress, screen: _Screen) -> None:
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._tick, args=(bar, screen), daemon=True)
        self._thread.start()
        _Ticker.current = self

    def _tick(self, bar: Progress, screen: _Screen) -> None:
        started = perf_counter()
        if self._stopped.wait(_PATIENCE):
            return
        with screen(bar.label, bar.total() if callable(bar.total) else bar.total) as draw:
            while not self._stopped.is_set():
                done = bar.done() if callable(bar.done) else bar.done
                draw(done, timedelta(seconds=int(perf_counter() - started)))
                self._stopped.wait(_REFRESH)

    def stop(self, _cell_result: object = None) -> None:
        if _Ticker.current is self:
            _Ticker.current = None
        self._stopped.set()
        self._thread.join()


def _figures(done: int, total: int | None, elapsed: timedelta) -> str:
    return f"{done:,} {elapsed}" if total is None else f"{done:,}/{total:,} {elapsed}"


@contextmanager
def _in_terminal(label: str, total: int | None) -> Iterator[_Draw]:
    from rich import progress as bars
    from rich.console import Console

    with bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TextColumn("{task.fields[figures]}"),
        console=Console(stderr=True, soft_wrap=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        task = bar.add_task(label, total=total, figures="")
        yield lambda done, elapsed: bar.update(
            task, completed=done, figures=_figures(done, total, elapsed), refresh=True
        )


@contextmanager
def _in_notebook(label: str, total: int | None) -> Iterator[_Draw]:
    output = sys.modules["IPython"].display.DisplayHandle()

    def draw(done: int, elapsed: timedelta) -> None:
        figures = _figures(done, total, elapsed)
        filled = f' value="{done}" max="{total}"' if total else ""
        html = f"{escape(label)} <progress{filled}></progress> {figures}"
        output.update({"text/html": html, "text/plain": f"{label} {figures}"}, raw=True)

    output.display({"text/plain": label}, raw=True)
    try:
        yield draw
    finally:
        output.update({"text/plain": ""}, raw=True)
