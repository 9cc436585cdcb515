"""All that is needed to open files which earlier releases stored."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from zlib import crc32

from ..core.errors import InputError, excerpt, located
from ..core.filling import Filling, Symbols, as_filling
from ..core.grid import Grid
from ..core.puzzle import Puzzle
from ..core.spec import NAMING_KEYS, SIZING_KEYS, Spec

SPEC_FORMATS = (1, 2)

_UNRECORDED_TUNING = {
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
    "linearization_level": 0,
    "use_sat_inprocessing": False,
    "variable_activity_decay": 0.95,
    "also_bump_variables_in_conflict_reasons": True,
}


def spec_format(grid: Grid) -> int:
    """The earliest format that holds a puzzle. They differ only where labels look like digits."""
    return 2 if grid.naming.clashes else 1


def upgrade_spec(keys: dict[str, Any]) -> None:
    """Bring a spec's keys to the latest format, and take out the one that names it.

    In format 1, a grid written as text was in the digits' symbols, even where labels look the same.
    """
    version = keys.pop("format", SPEC_FORMATS[-1])
    if str(version) not in map(str, SPEC_FORMATS):
        raise InputError(f"format: this release reads format 1 or 2, not {excerpt(version)}")
    if str(version) != "1" or not keys.get("labels"):
        return
    if not (naming := Spec.bare_grid_for(keys, *SIZING_KEYS).naming).clashes:
        return
    for table, key in ((keys, "givens"), (keys, "entries"), (keys.get("objective"), "nearest")):
        if isinstance(table, dict) and isinstance(table.get(key), str):
            with located(key), naming.in_force():
                grid = Spec.bare_grid_for(keys, *NAMING_KEYS)
                table[key] = as_filling(grid, Symbols(table[key])).to_spec()


def as_format_1(spec: dict[str, Any], puzzle: Puzzle) -> dict[str, Any]:
    """A puzzle's `to_spec()` with its grids in symbols, as older results files fingerprint it."""
    grid = replace(puzzle.grid, labels=None)
    grids = {"givens": puzzle.givens, "entries": puzzle.entries}
    if puzzle.objective and isinstance(nearest := puzzle.objective.nearest, Symbols):
        spec = spec | {"objective": spec["objective"] | {"nearest": nearest}}
    return spec | {key: Filling(grid, dict(grids[key])).to_spec() for key in grids if key in spec}


def first_form_line_fits(line: Mapping[str, Any], puzzle: Puzzle | None) -> bool:
    """Whether a line of results with no `command` can be about a puzzle, or about a bad input.

    Its checksum covers the rules as Python once printed them, so where there are rules or pencil
    marks, its solution is checked in its place.
    """
    if puzzle is None:
        return line.get("input") == "00000000"
    if not (puzzle.rules or puzzle.candidates):
        checksum = crc32(f"{puzzle.givens}{puzzle.entries}{{}}".encode())
        return line.get("input") == f"{checksum:08x}"
    return _may_solve(line.get("solution"), puzzle)


def upgrade_trial(row: dict[str, str]) -> dict[str, str]:
    """A row of a `compare` CSV. In a file with no `tuning` column, `boolean` ran tuned."""
    if "tuning" in row or row["encoding"] != "boolean":
        return row
    parameters = {} if row["objective"] else _UNRECORDED_TUNING
    return row | {"tuning": "tuned", "parameters": json.dumps(parameters)}


def old_trial_fits(fingerprint: str, solution: str | None, puzzle: Puzzle) -> bool:
    """Whether a `compare` row with a fingerprint of the old kind can be about this puzzle.

    Those began with `#`, and rested on reprs that have changed. The row's grid is checked instead.
    """
    return fingerprint.startswith("#") and _may_solve(solution, puzzle)


def _may_solve(solution: str | None, puzzle: Puzzle) -> bool:
    """Whether a stored grid breaks nothing. Without its layers it cannot be checked."""
    if not solution or puzzle.grid.layers:
        return True
    try:
        digits = as_filling(puzzle.grid, Symbols(solution))
    except InputError:
        return False
    return digits.complete and not puzzle.broken_by(digits)
