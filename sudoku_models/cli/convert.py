"""The command convert."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

from ..core.errors import InputError
from ..core.files import write_whole
from ..formats.writing import FORMATS, convert_all, format_name
from ..solving import sharing
from . import options as o
from .app import command
from .inputs import Input
from .output import say


@command()
def convert(
    source: o.Input,
    to: Annotated[
        str | None,
        Option("--to", metavar="FORMAT", help=f"One of {', '.join(FORMATS)}. Default: spec."),
    ] = None,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="Without --to, its extension decides."),
    ] = None,
    variant: o.Variant = None,
    format: o.Format = None,
    givens_only: Annotated[
        bool, Option("--givens-only", help="Leave out a player's entries and pencil marks.")
    ] = False,
    time_limit: Annotated[
        float,
        Option("--time-limit", metavar="SECONDS", help="For the solution in a SudokuPad link."),
    ] = sharing.TIME_LIMIT,
) -> None:
    """Write puzzles in another format. What the format cannot hold is refused, not dropped."""
    name = _chosen_format(to, output)
    puzzles = Input(source, variant, format).load_all()
    if givens_only:
        puzzles = (puzzle.with_givens(puzzle.givens) for puzzle in puzzles)
    pieces = convert_all(puzzles, name, partial(sharing.convert, time_limit=time_limit))
    if output is not None:
        write_whole(output, "".join(pieces))
        return
    for piece in pieces:
        say(piece.removesuffix("\n"))


def _chosen_format(to: str | None, output: Path | None) -> str:
    if to is not None or output is None or not output.suffix:
        return format_name(to or "spec")
    try:
        return format_name(output.suffix)
    except InputError:
        choices = ", ".join(FORMATS)
        raise InputError(f"no format goes with {output.suffix}; give --to: {choices}") from None
