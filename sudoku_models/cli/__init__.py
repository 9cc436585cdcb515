"""The command line: thin commands over the public API."""

import os
import sys
from importlib import import_module
from importlib.util import find_spec

from ..core.errors import SudokuError
from .app import app
from .output import Exit, note

for _module in ("solve", "explain", "setting", "lab", "draw", "convert", "catalogue"):
    if find_spec(f"{__name__}.{_module}"):
        import_module(f"{__name__}.{_module}")


def main(arguments: list[str] | None = None) -> None:
    """Run one command, and exit with its status."""
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="replace")  # a console that lacks box-drawing characters
    try:
        app(arguments, prog_name="sudoku-models")
    except SudokuError as error:
        note(f"error: {error}")
        sys.exit(Exit.BAD_INPUT)
    finally:
        try:
            sys.stdout.flush()
        except BrokenPipeError:  # the reader, such as `head`, has had enough
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
