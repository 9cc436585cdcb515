"""The command line: thin commands over the public API."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

from ..backends.interruptible import still_running
from ..core.errors import SudokuError
from .app import app
from .output import Exit, note, standard_streams

_COMMANDS = {
    "solve": ("solve", "count", "check", "why"),
    "explain": ("explain", "hint", "grade", "techniques"),
    "setting": ("generate", "candidates", "review", "layout"),
    "lab": ("compare", "relax", "export"),
    "draw": ("draw",),
    "convert": ("convert",),
    "course": ("course",),
    "mark": ("mark",),
    "catalogue": ("variants", "schema"),
}


def _register(arguments: list[str]) -> None:
    """Import only the module of the command asked for, to keep start-up short."""
    asked = [module for module, names in _COMMANDS.items() if set(arguments[:1]) & set(names)]
    if arguments == ["--version"]:
        return
    for module in asked or _COMMANDS:
        import_module(f"{__name__}.{module}")


def main(arguments: list[str] | None = None) -> None:
    """Run one command, and exit with its status."""
    _register(sys.argv[1:] if arguments is None else arguments)
    try:
        _run(arguments)
    except SystemExit as ending:
        if arguments is None and still_running():  # Python would wait for it, past the time limit
            os._exit(int(ending.code or 0))
        raise


def _run(arguments: list[str] | None) -> None:
    try:
        with _sigterm_as_interrupt(), standard_streams():
            app(arguments, prog_name="sudoku-models")
    except (SudokuError, OSError) as error:
        note(f"error: {error}")
        sys.exit(Exit.BAD_INPUT)


@contextmanager
def _sigterm_as_interrupt() -> Iterator[None]:
    """Stop as for Ctrl-C, which ends the solvers and workers and keeps the answers so far."""
    terminated = False

    def interrupt(*_: object) -> None:
        nonlocal terminated
        terminated = True
        raise KeyboardInterrupt

    if threading.current_thread() is not threading.main_thread():  # only it can take signals
        yield
        return
    before = signal.signal(signal.SIGTERM, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)
        if terminated:
            sys.exit(Exit.TERMINATED)
