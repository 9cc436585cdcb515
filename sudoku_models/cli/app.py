"""The Typer application, and what holds for every command. Add one with `@command()`.

A parameter of type `Path` names a file that the command writes. It is checked before any work, and
nothing that the command reads may be that file. A parameter whose type is a dataclass stands for
that class's fields, so that options which go together are declared once.
"""

import re
import sys
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from dataclasses import is_dataclass
from functools import wraps
from inspect import Parameter, Signature, signature
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from ..core.files import outputs
from .output import say

COMMAND: ContextVar[str] = ContextVar("command")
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
        parameters = list(_options_of(function))

        @wraps(function)
        def guarded(**values: object) -> None:
            COMMAND.set(_with_options(function.__name__, parameters, values))
            with outputs(sys.stdout, *(each for each in values.values() if isinstance(each, Path))):
                _call(function, values)

        guarded.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
        guarded.__annotations__ = {each.name: each.annotation for each in parameters}
        return app.command(name, cls=_Command)(guarded)

    return register


def _options_of(function: Callable[..., object]) -> Iterator[Parameter]:
    for parameter in signature(function).parameters.values():
        if _is_group(parameter.annotation):
            yield from _options_of(parameter.annotation)
        else:
            yield parameter.replace(kind=Parameter.KEYWORD_ONLY)


def _call(function: Callable[..., object], values: dict[str, object]) -> object:
    arguments = {
        name: _call(each.annotation, values) if _is_group(each.annotation) else values[name]
        for name, each in signature(function).parameters.items()
    }
    return function(**arguments)


def _is_group(annotation: object) -> bool:
    return isinstance(annotation, type) and is_dataclass(annotation)


def _with_options(name: str, parameters: list[Parameter], values: dict[str, object]) -> str:
    defaults = {each.name: each.default for each in parameters if each.name not in _ASIDE}
    options = [
        f"{option}={value}"
        for option, value in sorted(values.items())
        if option in defaults and value != defaults[option] and not isinstance(value, Path)
    ]
    return " ".join([name, *options])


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

        from ..engine import COMPILED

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
