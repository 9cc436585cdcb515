"""From f-puzzles JSON to a puzzle: its grid, its notes, and what may have been missed."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from ....core.cells import Cell, as_cell
from ....core.errors import InputError, excerpt, located
from ....core.grid import rectangle
from ....core.limits import MAX_SIDE, MIN_SIDE
from ....core.puzzle import Puzzle
from ....core.wording import counted, listed
from ...json_values import as_list, as_table, as_text, whole
from ...leftovers import warned
from .. import seal, unseen
from ..setters import (
    Keys,
    disjoint_groups,
    has_fog,
    is_set,
    layout_keys,
    note_in,
    read_notes,
    tables,
)
from .constraints import KEYS, Constraints
from .vocabulary import SCRIPTED, default_regions

_DRAWINGS = {
    "line": "line",
    "cage": "cage",
    "text": "label",
    "circle": "circle",
    "rectangle": "rectangle",
}
_FOG = ("fogofwar", "foglight", "triggereffect")
_FLAG_NOTES = ("antiknight", "antiking", "nonconsecutive")
_KNOWN = {
    *("size", "grid", "title", "author", "ruleset", "solution", "id", "source", "successmessage"),
    *("metadata", "disabledlogic", "truecandidatesoptions", "highlightconflicts"),
    *KEYS,
    *_FOG,
    *_DRAWINGS,
}
_CELL_KEYS = {
    *("value", "given", "region", "givenPencilMarks", "c", "cArray", "highlight"),
    *("centerPencilMarks", "cornerPencilMarks", "candidates"),
}
_ECHO_FLAGS = ("fromConstraint", "isNewConstraint", "isLLConstraint", "fromRangskSolver")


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
    if unknown := [excerpt(key) for key, value in data.items() if value and key not in _KNOWN]:
        raise InputError(f"cannot read the f-puzzles constraint {listed(unknown[:10])}")
    notes = _notes(data)
    with located("grid"):
        cells = _cells(data)
        size = max(cells).row
        regions = _regions(cells, size)
        layout, rules = layout_keys(regions, (size, size), lines=not is_set(notes.get("norowcol")))
        rules += _pencil_marks(cells)
    flags = {key: True for key in _FLAG_NOTES if is_set(notes.pop(key, None))}
    constraints = Constraints(data | flags, size)
    if constraints.flag("disjointgroups"):
        rules += disjoint_groups(regions, layout)
    rules += constraints.rules()
    givens = {
        cell: keys.get("value")
        for cell, keys in cells.items()
        if keys and is_set(keys.get("given"))
    }
    stated = {"name": as_text(notes.get("title")), "givens": givens, "rules": rules, **layout}
    if (own := seal.opened(data)) is not None:
        return Puzzle(**own | stated)
    puzzle = Puzzle(**stated, description=notes["rules"])
    unknown_keys = [*constraints.unknown_keys, *set().union(*cells.values()) - _CELL_KEYS]
    warnings = [
        *constraints.warnings[:100],
        *_unmarked_warnings(cells, givens),
        *unseen.key_warnings(unknown_keys + unseen.unknown_notes(notes)),
        *unseen.drawing_warnings(_loose_drawings(data, cells, notes)),
        *unseen.fog_warnings(any(map(data.get, _FOG)) or has_fog(tables(data.get("cage")))),
        *unseen.prose_warnings(notes["rules"]),
        *unseen.solution_warnings(puzzle, unseen.stored_solution(puzzle, notes.get("solution"))),
    ]
    return warned(puzzle, *warnings)


def _notes(data: Keys) -> Keys:
    stated = {"title": data.get("title"), "rules": data.get("ruleset")}
    with located("cage"):
        cages = tables(data.get("cage"))
    return read_notes(stated | {"solution": data.get("solution")}, cages, [data.get("metadata")])


def _unmarked_warnings(cells: dict[Cell, Keys], givens: dict[Cell, object]) -> Iterator[str]:
    """Other digits are a player's, but where there are only those they were likely meant."""
    if not givens and (count := sum(bool(keys.get("value")) for keys in cells.values())):
        yield f'{counted(count, "digit")} without "given": true were left out'


def _cells(data: Keys) -> dict[Cell, Keys]:
    rows = [as_list(row) for row in as_list(data.get("grid"))]
    size = whole(data.get("size", len(rows)))
    if size is None or not MIN_SIDE <= size <= MAX_SIDE:
        stated = excerpt(data.get("size", len(rows)))
        raise InputError(f"a size of {stated} is outside the limits of {MIN_SIDE} to {MAX_SIDE}")
    if list(map(len, rows)) != [size] * size:
        raise InputError(f"expected {size} rows of {size} cells")
    every = (as_table(keys) for row in rows for keys in row)
    return dict(zip(rectangle(Cell(1, 1), size, size), every, strict=True))


def _regions(cells: dict[Cell, Keys], size: int) -> list[list[Cell]]:
    regions: dict[int, list[Cell]] = {}
    usual = default_regions(size)
    for cell, keys in cells.items():
        if "region" not in keys:
            regions.setdefault(usual[cell], []).append(cell)
        elif (written := keys["region"]) is not None:
            if (number := whole(written)) is None:
                raise InputError(f"{cell}: the region {excerpt(written)} is not a number")
            if number >= 0:
                regions.setdefault(number, []).append(cell)
    return list(regions.values())


def _pencil_marks(cells: dict[Cell, Keys]) -> Iterator[Keys]:
    for cell, keys in cells.items():
        if keys and (digits := as_list(keys.get("givenPencilMarks"))):
            yield {"type": "pencil-marks", "cells": [cell], "digits": digits}


def _loose_drawings(data: Keys, cells: dict[Cell, Keys], notes: Keys) -> Counter[str]:
    """Count the drawings that do not merely repeat a constraint."""
    scripted = {
        cell for key in SCRIPTED for item in as_list(data.get(key)) for cell in _mentioned(item)
    }
    counts = Counter(picture=bool(notes.get("bgimage")))
    for key, noun in _DRAWINGS.items():
        with located(key):
            for drawing in tables(data.get(key)):
                is_echo = any(map(drawing.get, _ECHO_FLAGS)) and _mentioned(drawing) <= scripted
                is_note = key == "cage" and note_in(drawing)
                counts[noun] += not (is_echo or is_note or has_fog([drawing]))
    counts["coloured cell"] = sum(bool(c.get("c") or c.get("cArray")) for c in cells.values())
    return counts


def _mentioned(item: Any) -> set[Cell]:
    keys = as_table(item)
    names = [*as_list(keys.get("cells")), *([keys["cell"]] if "cell" in keys else ())]
    names += [name for line in as_list(keys.get("lines")) for name in as_list(line)]
    return set(map(as_cell, names))
