"""The Typer application, and what holds for every command. Add one with `@command()`.

A parameter of type `Path` names a file that the command writes. It is checked before any work, and
nothing that the command reads may be that file.
"""

import re
import sys
from collections.abc import Callable
from contextvars import ContextVar
from functools import wraps
from inspect import signature
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from ..core.files import outputs
from .output import say

QUESTION: ContextVar[str] = ContextVar("question")
"""The running command with the options that bear on its answers, such as `count limit=5`."""

_ASIDE = {
    *("source", "variant", "format"),  # these make the puzzle, which is checked apart
    *("as_json", "resume", "log", "jobs", "scheduler", "workers", "time_limit"),
}
# No flag is this long, and only a grid of 100 cells or more has letters for digits.
_DASHED_PUZZLE = re.compile(r"-(?!-?$)(?!-?[A-Za-z][^=]{0,90}(=|$))")

app = typer.Typer(
    name="sudoku-models",
    help="Model Sudoku variants once; solve them by logic, CP-SAT or MIP.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def command(name: str | None = None) -> Callable[[Callable[..., None]], object]:
    """Register a function as a command, under its own name unless another is given."""

    def register(function: Callable[..., None]) -> object:
        @wraps(function)
        def guarded(**values: object) -> None:
            QUESTION.set(_question(function, values))
            with outputs(sys.stdout, *(each for each in values.values() if isinstance(each, Path))):
                function(**values)

        return app.command(name, cls=_Command)(guarded)

    return register


def _question(function: Callable[..., None], values: dict[str, object]) -> str:
    words = [function.__name__]
    for name, parameter in sorted(signature(function).parameters.items()):
        value = values[name]
        if value != parameter.default and name not in _ASIDE and not isinstance(value, Path):
            words.append(f"{name}={value}")
    return " ".join(words)


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """A space in front keeps a puzzle that starts with a dash from being taken for a flag."""
        options = (each for each in self.params if not getattr(each, "is_flag", True))
        want_values = {flag for each in options for flag in each.opts}
        shielded = [
            f" {word}" if _DASHED_PUZZLE.match(word) and before not in want_values else word
            for before, word in pairwise(["", *args])
        ]
        return super().parse_args(ctx, shielded)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import distributions

        from ..kernel import COMPILED

        versions = (each.version for each in distributions(name="sudoku-models"))
        say(f"sudoku-models {next(versions, '(not installed)')}")
        say(f"kernel: {'compiled' if COMPILED else 'none'}")
        raise typer.Exit


@app.callback()
def _group(
    version: Annotated[
        bool,
        typer.Option(
            "--version",
            callback=_print_version,
            is_eager=True,
            help="Show the version, and whether the kernel is compiled.",
        ),
    ] = False,
) -> None:
    pass
