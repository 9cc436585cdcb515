"""A file of JSON lines that a batch writes as it goes, and can carry on with."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO
from zlib import crc32

from ..core.errors import InputError, SudokuError
from ..core.files import same_file
from ..core.puzzle import Puzzle
from .output import Exit, worst


def fingerprint(item: Puzzle | SudokuError) -> str:
    """Ties a line of results to its puzzle, so that a resumed batch cannot mix up two inputs."""
    text = "" if isinstance(item, SudokuError) else f"{item.givens}{item.entries}{item.candidates}"
    rules = repr(item.rules) if isinstance(item, Puzzle) and item.rules else ""
    return f"{crc32(f'{text}{rules}'.encode(errors='replace')):08x}"


def open_results(
    path: Path, source: str, items: Iterator[Puzzle | InputError], *, resume: bool
) -> tuple[BinaryIO, Exit]:
    """Open the file for its next line, taking from `items` those that it already answers.

    Also gives the exit status of the answers kept.
    """
    try:
        if same_file(path, source) and path.is_file():
            raise InputError(f"{path} is the input; write the results to another file")
        if not (resume and path.exists()):
            return path.open("wb"), Exit.ANSWERED
        with path.open("rb") as earlier:
            length, status = _answered(path, earlier, items)
        file = path.open("ab")
        file.truncate(length)
        return file, status
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def _answered(path: Path, file: BinaryIO, items: Iterator[Puzzle | InputError]) -> tuple[int, Exit]:
    length, status = 0, Exit.ANSWERED
    for number, line in enumerate(file, 1):
        if not line.endswith(b"\n") and line.startswith(b"{"):
            break  # cut short by the interruption
        try:
            row = json.loads(line)
            item = next(items)
            matches, status = row["input"] == fingerprint(item), worst(status, Exit(row["exit"]))
        except (ValueError, KeyError, TypeError, StopIteration):
            matches = False
        if not matches:
            raise InputError(f"cannot resume: line {number} of {path} is not from this input")
        length += len(line)
    return length, status
