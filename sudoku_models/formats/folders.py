"""A file for each puzzle in a folder, so that each student gets their own."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from ..core.errors import InputError
from ..core.files import write_whole, writing
from ..core.puzzle import Puzzle
from .writing import FORMATS, convert, format_name


def names_folder(output: str) -> bool:
    """Whether an `--output` ends in a slash, or is a folder already."""
    return output.endswith(("/", os.sep)) or Path(output).is_dir()


def write_each(
    puzzles: Iterable[Puzzle],
    folder: Path,
    format: str = "spec",
    write: Callable[[Puzzle, str], str] = convert,
    start: int = 1,
) -> None:
    """Write `puzzle-001.toml` and so on. A file that holds something else is never replaced."""
    suffix = (*FORMATS[name := format_name(format)].suffixes, ".txt")[0]
    for number, puzzle in enumerate(puzzles, start):
        text = write(puzzle, name).removesuffix("\n") + "\n"
        with writing(path := folder / f"puzzle-{number:03}{suffix}"):
            folder.mkdir(parents=True, exist_ok=True)
            if path.exists() and path.read_bytes() != text.encode():
                raise InputError(f"{path} holds another puzzle; name an empty folder")
        write_whole(path, text)
