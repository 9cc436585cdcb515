"""The command line: thin commands over the public API."""

import sys
from importlib import import_module

from ..core.errors import SudokuError
from .app import app
from .output import Exit, abandon_stdout, note

_COMMANDS = {
    "solve": ("solve", "count", "check", "why"),
    "explain": ("explain", "hint", "grade", "techniques"),
    "setting": ("generate", "candidates", "review", "layout"),
    "lab": ("compare", "relax", "export"),
    "draw": ("draw",),
    "convert": ("convert",),
    "catalogue": ("variants", "schema"),
}


def _register(arguments: list[str]) -> None:
    """Import only the module of the command asked for, to keep start-up short."""
    asked = [module for module, names in _COMMANDS.items() if set(arguments[:1]) & set(names)]
    for module in asked or _COMMANDS:
        import_module(f"{__name__}.{module}")


def main(arguments: list[str] | None = None) -> None:
    """Run one command, and exit with its status."""
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="replace")  # a console that lacks box-drawing characters
    _register(sys.argv[1:] if arguments is None else arguments)
    try:
        app(arguments, prog_name="sudoku-models")
    except SudokuError as error:
        note(f"error: {error}")
        sys.exit(Exit.BAD_INPUT)
    finally:
        try:
            print(end="", flush=True)
        except BrokenPipeError:  # the reader, such as `head`, has had enough
            abandon_stdout()
