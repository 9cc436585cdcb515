"""The command convert."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Option

from ..core.errors import InputError
from ..core.files import write_whole
from ..core.puzzle import Puzzle
from ..formats import load_all
from ..formats.writing import FORMATS, convert_all, format_name
from . import options as o
from .app import app
from .output import note, say


@app.command()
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
    givens_only: Annotated[
        bool, Option("--givens-only", help="Leave out a player's entries and pencil marks.")
    ] = False,
) -> None:
    """Write puzzles in another format. What the format cannot hold is refused, not dropped."""
    name = _chosen_format(to, output)
    pieces = convert_all(_puzzles(source, variant, givens_only), name)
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


def _puzzles(source: str, variant: str | None, givens_only: bool) -> Iterator[Puzzle]:
    for puzzle in load_all(source, variant=variant):
        for warning in puzzle.warnings:
            note(f"warning: {warning}")
        yield puzzle.with_givens(puzzle.givens) if givens_only else puzzle
