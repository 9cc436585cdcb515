"""Trials as CSV: written as they finish, safe in a spreadsheet, and read back to resume."""

import csv
import io
import json
import re
import warnings
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from types import NoneType
from typing import Any, get_args, get_origin, get_type_hints

from ..backends.interface import Moment
from ..backends.parameters import Parameters
from ..core.errors import InputError, excerpt, located
from ..core.files import writing
from ..formats.decoding import stream_lines
from .trial import Trial

_KINDS = {
    name: origin if (origin := get_origin(kind)) in (dict, tuple) else (*get_args(kind), kind)[0]
    for name, kind in get_type_hints(Trial).items()
}
_OPTIONAL = {name for name, kind in get_type_hints(Trial).items() if NoneType in get_args(kind)}
_FIRST_COLUMNS = list(_KINDS)[: list(_KINDS).index("hardware") + 1]
"""The columns of the first release."""
_FIRST_BOOLEAN_PARAMETERS: Parameters = {
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
    "linearization_level": 0,
    "use_sat_inprocessing": False,
    "variable_activity_decay": 0.95,
    "also_bump_variables_in_conflict_reasons": True,
}
"""What that release gave the `boolean` encoding, unless it optimised, and did not record."""
_READERS: dict[type, Callable[[str], object]] = {
    bool: lambda text: {"true": True, "false": False}[text.lower()],
    str: lambda text: text.removeprefix("'"),
    dict: lambda text: dict(json.loads(text)),
    tuple: lambda text: tuple(Moment(*each) for each in json.loads(text)),
}
_FORMULA = re.compile(r"\s*[=+\-@'\t\r]")
HEADER = ",".join(_KINDS) + "\n"


def lines(trials: Iterable[Trial]) -> str:
    text = io.StringIO()
    rows = (map(_written, vars(trial).values()) for trial in trials)
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _written(value: object) -> object:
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
    try:
        with path.open("rb") as file:
            header, *rows = list(stream_lines(file)) or [""]
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if HEADER.startswith(header) and not rows:
        return []
    separator = max(",;\t", key=header.count)  # a spreadsheet may have saved it
    columns = [name.strip(' "').lower() for name in header.rstrip(separator).split(separator)]
    expected = _FIRST_COLUMNS if set(columns) <= set(_FIRST_COLUMNS) else list(_KINDS)
    refusal = f"{path} is not a file that compare wrote: its first line"
    if strange := [name for name in columns if name not in expected]:
        raise InputError(f"{refusal} has {excerpt(strange[0])}, which is none of its columns")
    if missing := [name for name in expected if name not in columns]:
        raise InputError(f"{refusal} lacks the column {missing[0]}")
    trials = []
    for number, line in enumerate(rows, 2):
        if fields := _fields(line, separator, len(columns)):
            with located(f"{path}, line {number}"):
                trials.append(_trial(dict(zip(columns, fields, strict=True))))
        elif line.strip(f' "{separator}'):
            if number <= len(rows):
                raise InputError(f"{path}, line {number}: expected {len(columns)} fields")
            warnings.warn(f"{path}: its last line is cut short, and was left out", stacklevel=3)
    return trials


def _fields(line: str, separator: str, count: int) -> list[str] | None:
    """None unless the line is a whole row."""
    try:
        fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return None
    if len(fields) < count or any(fields[count:]) or not fields[0]:
        return None
    # Both of these begin an empty trace, the last field, and neither is one.
    return None if count == len(_KINDS) and fields[count - 1] in ("", "[") else fields[:count]


def _trial(row: dict[str, str]) -> Trial:
    values: dict[str, Any] = {}
    for name, text in row.items():
        read = _READERS.get(_KINDS[name], _KINDS[name])
        try:
            values[name] = None if name in _OPTIONAL and not text else read(text)
        except (ValueError, KeyError, TypeError):
            raise InputError(f"{name} cannot be {excerpt(text)}") from None
    trial = Trial(**values)
    if "tuning" in row or trial.encoding != "boolean":
        return trial
    parameters = _FIRST_BOOLEAN_PARAMETERS if trial.objective is None else {}
    return replace(trial, tuning="tuned", parameters=dict(parameters))
