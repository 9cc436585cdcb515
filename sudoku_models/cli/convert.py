"""The command convert."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

from ..core.errors import InputError
from ..core.files import outputs, write_whole
from ..formats.folders import names_folder, write_each
from ..formats.writing import FORMATS, convert_all, format_name
from ..solving import sharing
from .app import command
from .inputs import Input
from .output import say


@command()
def convert(
    given: Input,
    to: Annotated[
        str | None,
        Option("--to", metavar="FORMAT", help=f"One of {', '.join(FORMATS)}. Default: spec."),
    ] = None,
    output: Annotated[
        str | None,
        Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Without --to, its extension decides. A FOLDER/ gets a file for each puzzle.",
        ),
    ] = None,
    givens_only: Annotated[
        bool, Option("--givens-only", help="Leave out a player's entries and pencil marks.")
    ] = False,
    time_limit: Annotated[
        float,
        Option("--time-limit", metavar="SECONDS", help="For the solution in a SudokuPad link."),
    ] = sharing.TIME_LIMIT,
) -> None:
    """Write puzzles in another format. What the format cannot hold is refused, not dropped."""
    puzzles = given.load_all()
    if givens_only:
        puzzles = (puzzle.with_givens(puzzle.givens) for puzzle in puzzles)
    write = partial(sharing.convert, time_limit=time_limit)
    if output is None:
        for piece in convert_all(puzzles, to or "spec", write):
            say(piece.removesuffix("\n"))
    elif names_folder(output):
        write_each(puzzles, Path(output), to or "spec", write)
    else:
        with outputs(output):
            name = to or _format_for(Path(output).suffix)
            write_whole(output, "".join(convert_all(puzzles, name, write)))


def _format_for(suffix: str) -> str:
    try:
        return format_name(suffix or "spec")
    except InputError:
        raise InputError(f"no format goes with {suffix}; give --to: {', '.join(FORMATS)}") from None
