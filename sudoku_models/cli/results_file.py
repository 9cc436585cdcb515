"""A file of JSON lines that a batch writes as it goes, and can carry on with."""

import json
from collections.abc import Collection, Iterator
from hashlib import blake2b
from pathlib import Path
from typing import Any, BinaryIO

from ..core.errors import InputError, SudokuError
from ..core.files import writing
from ..core.puzzle import Puzzle
from ..formats.migrations import as_format_1, first_form_line_fits
from .output import Exit, note, worst

_WORDS_ONLY = ("name", "description", "warnings")


def receipt(command: str, item: Puzzle | SudokuError, status: Exit) -> dict[str, Any]:
    """The keys that tie a line to its command and its puzzle."""
    return {"command": command, "input": _fingerprint(item), "exit": status}


def _fingerprint(item: Puzzle | SudokuError) -> str:
    spec = item.to_spec() if isinstance(item, Puzzle) else {}
    if isinstance(item, Puzzle) and item.grid.naming.clashes:
        spec = as_format_1(spec, item)
    binding = {key: value for key, value in spec.items() if key not in _WORDS_ONLY}
    return blake2b(json.dumps(binding, sort_keys=True).encode(), digest_size=8).hexdigest()


class ResultsFile:
    """Nothing in an old file is given up until there is an answer to put in its place."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._file: BinaryIO | None = None
        self._kept_bytes = 0
        self._waiting: list[str] = []

    def resume(
        self, command: str, keys: Collection[str], items: Iterator[Puzzle | InputError]
    ) -> Exit:
        """Take from `items` those already answered, and give the worst status among them.

        Every answer to it has these `keys`, which is all that an old line can show.
        """
        status, any_old = Exit.ANSWERED, False
        for number, line in enumerate(self._whole_lines(), 1):
            if line.strip():
                row = _row(line)
                if row.get("exit") == Exit.INTERRUPTED:
                    break
                if fault := _fault(row, command, keys, next(items, None)):
                    raise InputError(f"cannot resume: line {number} of {self._path} {fault}")
                status, any_old = worst(status, Exit(row["exit"])), any_old or "command" not in row
            self._kept_bytes += len(line)
        if any_old:
            note(
                f"warning: an earlier version wrote {self._path}, so its lines could not be "
                "checked against the options, and only in part against the rules"
            )
        return status

    def _whole_lines(self) -> Iterator[bytes]:
        with writing(self._path):
            if self._path.is_file():
                with self._path.open("rb") as file:
                    # An interruption may have cut the last one short.
                    yield from (x for x in file if x.endswith(b"\n") or not x.startswith(b"{"))

    def add(self, line: str, *, is_answer: bool) -> None:
        self._waiting.append(line)
        with writing(self._path):
            if self._file is None:
                if not is_answer and self._would_lose_lines():
                    return
                self._file = self._path.open("ab")
                if self._path.is_file():
                    self._file.truncate(self._kept_bytes)
            self._file.write("".join(f"{each}\n" for each in self._waiting).encode())
            self._waiting.clear()
            self._file.flush()

    def _would_lose_lines(self) -> bool:
        return not self._kept_bytes and self._path.is_file() and self._path.stat().st_size > 0

    def close(self) -> None:
        if self._file:
            with writing(self._path):
                self._file.close()
        elif self._waiting:
            note(f"no puzzle was answered, so {self._path} was left as it was")


def _row(line: bytes) -> dict[str, Any]:
    """The line's keys, or none if it is not a line of results."""
    try:
        row: dict[str, Any] = json.loads(line)
        worst(Exit(row["exit"]), Exit.ANSWERED)
    except (ValueError, KeyError, TypeError, RecursionError):
        return {}
    return row


def _fault(
    row: dict[str, Any], command: str, keys: Collection[str], item: Puzzle | InputError | None
) -> str | None:
    if not row:
        return "is not a line of results"
    if row.get("command", command) != command:
        return f"answers `{row['command']}`, not `{command}`"
    if not row.keys() >= set(keys):
        return "answers another command"
    if item is None:
        fits = False
    elif "command" in row:
        fits = row.get("input") == _fingerprint(item)
    else:
        fits = first_form_line_fits(row, item if isinstance(item, Puzzle) else None)
    if not fits:
        return "is not from this input: its givens, grid, rules or objective differ"
    return None
