"""From f-puzzles JSON to a puzzle: its grid, its notes, and what may have been missed."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from ...core.cells import Cell, as_cell
from ...core.errors import InputError, excerpt, located
from ...core.limits import MAX_SIDE, MIN_SIDE
from ...core.puzzle import Puzzle
from ...core.wording import listed
from .. import bare, unseen
from ..json_values import as_list, as_table, as_text, whole
from .constraints import KEYS, Constraints
from .vocabulary import SCRIPTED, Keys, default_region

_DRAWINGS = {
    "line": "line",
    "cage": "cage",
    "text": "label",
    "circle": "circle",
    "rectangle": "rectangle",
}
_NOT_RULES = {
    *("size", "grid", "title", "author", "ruleset", "solution", "id", "source", "successmessage"),
    *("fogofwar", "foglight", "disabledlogic", "truecandidatesoptions", "highlightconflicts"),
}
_ECHO_FLAGS = ("fromConstraint", "isNewConstraint", "isLLConstraint", "fromRangskSolver")
_METADATA = re.compile(r"([a-z]+): ?(.*)", re.DOTALL)


def recognises(data: Keys) -> bool:
    """Whether a JSON object is laid out as f-puzzles does it."""
    rows = data.get("grid")
    if not isinstance(rows, list):
        return "grid" in data and "size" in data
    cells = (cell for row in rows if isinstance(row, list) for cell in row)
    return any(isinstance(cell, dict) for cell in cells) or not rows


def from_json(written: object) -> Puzzle:
    """The puzzle in parsed f-puzzles JSON. A constraint that cannot be read is refused by name."""
    data = {key.lower(): value for key, value in as_table(written).items()}
    known = KEYS | _NOT_RULES | _DRAWINGS.keys()
    if unknown := [excerpt(key) for key, value in data.items() if value and key not in known]:
        raise InputError(f"cannot read the f-puzzles constraint {listed(unknown[:10])}")
    with located("grid"):
        cells = _cells(data)
        size = max(cells).row
        layout, rules = bare.layout_keys(_regions(cells, size), size, size)
        rules += _pencil_marks(cells)
    constraints = Constraints(data, size, has_boxes="box" in layout)
    rules += constraints.rules()
    prose = "\n".join(_prose(data)).strip()
    puzzle = Puzzle(
        name=as_text(data.get("title")),
        description=prose,
        size=size,
        givens={cell: keys.get("value") for cell, keys in cells.items() if keys.get("given")},
        rules=rules,
        **layout,
    )
    warnings = [
        *constraints.warnings,
        *unseen.drawing_warnings(_loose_drawings(data, cells)),
        *unseen.prose_warnings(prose),
        *unseen.solution_warnings(puzzle, unseen.stored_solution(puzzle, data.get("solution"))),
    ]
    return puzzle.replace(warnings=warnings) if warnings else puzzle


def _cells(data: Keys) -> dict[Cell, Keys]:
    rows = [as_list(row) for row in as_list(data.get("grid"))]
    size = whole(data.get("size", len(rows)))
    if size is None or not MIN_SIDE <= size <= MAX_SIDE:
        stated = excerpt(data.get("size", len(rows)))
        raise InputError(f"a size of {stated} is outside the limits of {MIN_SIDE} to {MAX_SIDE}")
    if list(map(len, rows)) != [size] * size:
        raise InputError(f"expected {size} rows of {size} cells")
    return {
        Cell(row, column): as_table(keys)
        for row, line in enumerate(rows, 1)
        for column, keys in enumerate(line, 1)
    }


def _regions(cells: dict[Cell, Keys], size: int) -> list[list[Cell]]:
    regions: dict[int, list[Cell]] = {}
    for cell, keys in cells.items():
        written = keys.get("region", default_region(cell, size))
        if written is not None:
            if (number := whole(written)) is None:
                raise InputError(f"{cell}: the region {excerpt(written)} is not a number")
            if number >= 0:
                regions.setdefault(number, []).append(cell)
    return list(regions.values())


def _pencil_marks(cells: dict[Cell, Keys]) -> Iterator[Keys]:
    for cell, keys in cells.items():
        if digits := as_list(keys.get("givenPencilMarks")):
            yield {"type": "pencil-marks", "cells": [cell], "digits": digits}


def _metadata(drawing: Keys) -> re.Match[str] | None:
    """A cage may be a note for SudokuPad, with a value such as `msgcorrect: Well done`."""
    return _METADATA.fullmatch(as_text(drawing.get("value")))


def _prose(data: Keys) -> Iterator[str]:
    yield as_text(data.get("ruleset"))
    for cage in map(as_table, as_list(data.get("cage"))):
        if (note := _metadata(cage)) and note[1] == "rules":
            yield note[2]


def _loose_drawings(data: Keys, cells: dict[Cell, Keys]) -> Counter[str]:
    """Count the drawings that do not merely repeat a constraint."""
    scripted = {
        cell for key in SCRIPTED for item in as_list(data.get(key)) for cell in _mentioned(item)
    }
    counts = Counter[str]()
    for key, noun in _DRAWINGS.items():
        with located(key):
            for drawing in map(as_table, as_list(data.get(key))):
                is_echo = any(map(drawing.get, _ECHO_FLAGS)) and _mentioned(drawing) <= scripted
                is_fog = as_text(drawing.get("value")).upper() in ("FOGLIGHT", "FOW")
                counts[noun] += not (is_echo or is_fog or (key == "cage" and _metadata(drawing)))
    counts["coloured cell"] = sum(bool(c.get("c") or c.get("cArray")) for c in cells.values())
    return counts


def _mentioned(item: Any) -> set[Cell]:
    keys = as_table(item)
    names = [*as_list(keys.get("cells")), *([keys["cell"]] if "cell" in keys else ())]
    names += [name for line in as_list(keys.get("lines")) for name in as_list(line)]
    return set(map(as_cell, names))
