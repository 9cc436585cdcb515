"""Trials as CSV: written as they finish, safe in a spreadsheet, and read back to resume."""

import csv
import io
import json
import re
import warnings
from collections.abc import Iterable
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from ..core.errors import InputError, excerpt, located
from ..core.files import writing
from ..formats.document import open_document
from ..formats.migrations import upgrade_trial
from ..formats.tables.delimited import csv_rows, delimiter_of
from .trial import Trial

_COLUMNS = list(Trial.__dataclass_fields__)
_NEEDED = _COLUMNS[: _COLUMNS.index("holes")]
"""A file may lack the later columns."""
_IN_JSON = ("parameters", "trace")
_FORMULA = re.compile(r"\s*[=+\-@'\t\r]")
_TRIAL = TypeAdapter(Trial)
HEADER = ",".join(_COLUMNS) + "\n"


def lines(trials: Iterable[Trial]) -> str:
    text = io.StringIO()
    rows = (map(write_field, vars(trial).values()) for trial in trials)
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def write_field(value: object) -> object:
    """Text stays on one line, and an apostrophe keeps a spreadsheet from running it."""
    if isinstance(value, dict | tuple):
        return json.dumps(value, separators=(",", ":"))
    if not isinstance(value, str):
        return value
    text = " ".join(value.splitlines())
    return f"'{text}" if _FORMULA.match(text) else text


def append(path: Path, trial: Trial) -> None:
    with writing(path), path.open("a", encoding="utf-8", errors="replace", newline="") as file:
        file.write(lines([trial]))


def read(path: Path) -> list[Trial]:
    """The trials in a file, less a last line that an interruption cut short."""
    with located(path), open_document(path, is_resumed=True) as document:
        text = list(document.lines)
    if HEADER.startswith("\n".join(text)):
        return []
    (_, header), *rows = [row for row in csv_rows(text, delimiter_of(text[:1])) if any(row[1])]
    columns = [name.lower() for name in header if name]
    refusal = f"{path} is not a file that compare wrote: its first line"
    if strange := [name for name in columns if name not in _COLUMNS]:
        raise InputError(f"{refusal} has {excerpt(strange[0])}, which is none of its columns")
    if missing := [name for name in _NEEDED if name not in columns]:
        raise InputError(f"{refusal} lacks the column {missing[0]}")
    trials = []
    for number, fields in rows:
        row = dict(zip(columns, fields, strict=False))
        with located(f"{path}, line {number}"):
            trace = row.get("trace", "[]")
            if len(row) == len(columns) and trace.count("[") == trace.count("]") > 0:
                trials.append(_trial(upgrade_trial(row)))
            elif number == rows[-1][0]:
                warnings.warn(f"{path}: its last line is cut short, and was left out", stacklevel=3)
            else:
                raise InputError(f"expected {len(columns)} fields")
    return trials


def _trial(row: dict[str, str]) -> Trial:
    values = {name: text.removeprefix("'") or None for name, text in row.items()}
    try:
        for name in row.keys() & _IN_JSON:
            values[name] = json.loads(row[name])
        return _TRIAL.validate_python(values)
    except ValueError as error:
        name = str(error.errors()[0]["loc"][0]) if isinstance(error, ValidationError) else name
        raise InputError(f"{name} cannot be {excerpt(row[name])}") from None
