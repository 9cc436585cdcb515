"""Trials as CSV: written as they finish, safe in a spreadsheet, and read back to resume."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path
from typing import get_args, get_type_hints

from ..core.errors import InputError
from .trial import Trial

_KINDS = {name: (*get_args(kind), kind)[0] for name, kind in get_type_hints(Trial).items()}
_FORMULA = re.compile(r"\s*[=+\-@'\t\r]")
HEADER = ",".join(_KINDS) + "\n"


def lines(trials: Iterable[Trial]) -> str:
    text = io.StringIO()
    rows = (map(_written, vars(trial).values()) for trial in trials)
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _written(value: object) -> object:
    """Text stays on one line, and an apostrophe keeps a spreadsheet from running it."""
    if not isinstance(value, str):
        return value
    text = " ".join(value.splitlines())
    return f"'{text}" if _FORMULA.match(text) else text


def append(path: Path, trial: Trial) -> None:
    try:
        with path.open("a", encoding="utf-8", errors="replace", newline="") as file:
            file.write(lines([trial]))
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def read(path: Path) -> list[Trial]:
    """The trials in a file, less a last line that an interruption cut short."""
    try:
        text = path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if HEADER.startswith(text):
        return []
    if not text.startswith(HEADER):
        raise InputError(f"{path} is not a file that compare wrote: its first line differs")
    trials = []
    for number, line in enumerate(text.split("\n")[1:-1], 2):
        try:
            if line.strip():
                fields = zip(_KINDS.values(), next(csv.reader([line])), strict=True)
                trials.append(Trial(*(_value(kind, written) for kind, written in fields)))  # type: ignore[arg-type]
        except (ValueError, KeyError, csv.Error):
            raise InputError(f"{path}, line {number}: not a row that compare wrote") from None
    return trials


def _value(kind: type, written: str) -> object:
    if not written:
        return None
    if kind is bool:
        return {"true": True, "false": False}[written.lower()]
    return written.removeprefix("'") if kind is str else kind(written)
