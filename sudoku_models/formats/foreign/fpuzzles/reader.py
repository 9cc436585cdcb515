"""From f-puzzles JSON to a puzzle: its grid, its notes, and what may have been missed."""

from collections import Counter

from ....core.cells import Cell, as_cell
from ....core.errors import InputError, excerpt, located
from ....core.puzzle import Puzzle
from ....core.wording import counted, listed
from ...json_values import as_list
from .. import setters
from ..notes import FOG_KEYS, is_fog, note_in, read_notes, unknown_notes, unseal
from ..setters import Keys, is_set, tables
from ..unseen import stored_solution, warn_of_leftovers
from .table import FLAG, ROWS, default_regions, read_key, read_negatives

_DRAWINGS = ("line", "cage", "text", "circle", "rectangle")
_FLAGS = ("disjointgroups", "nonconsecutive", *(k for k, row in ROWS.items() if row.form is FLAG))
_KNOWN = {
    *("size", "grid", "title", "author", "ruleset", "solution", "id", "source", "successmessage"),
    *("metadata", "disabledlogic", "truecandidatesoptions", "highlightconflicts", "negative"),
    *(*ROWS, *_FLAGS, *FOG_KEYS, *_DRAWINGS),
}
_CELL_KEYS = {
    *("value", "given", "region", "givenPencilMarks", "c", "cArray", "highlight"),
    *("centerPencilMarks", "cornerPencilMarks", "candidates"),
}
_ITEM_KEYS = {
    *("cell", "cells", "cloneCells", "lines", "direction", "value", "values"),
    *("outlineC", "fontC", "baseC", "width", "height", "size", "angle", "isNewConstraint"),
}
_ECHO_FLAGS = ("fromConstraint", "isNewConstraint", "isLLConstraint", "fromRangskSolver")


def from_json(written: Keys) -> Puzzle:
    """The puzzle in parsed f-puzzles JSON. A constraint that cannot be read is refused by name."""
    data = {key.lower(): value for key, value in written.items()}
    if unknown := [excerpt(key) for key, value in data.items() if value and key not in _KNOWN]:
        raise InputError(f"cannot read the f-puzzles constraint {listed(unknown[:10])}")
    own = unseal(data)
    for key in dict.fromkeys([*ROWS, *_FLAGS, *_DRAWINGS]):
        data[key] = _items(key, data.get(key))
    notes = read_notes(data, data["cage"])
    for key in ("antiknight", "antiking", "nonconsecutive"):
        if is_set(notes.pop(key, None)):
            data[key] = [{}]
    with located("grid"):
        rows = list(map(tables, as_list(data["grid"])))
        size = setters.side_of(data.get("size", len(rows)))
        if list(map(len, rows)) != [size] * size:
            raise InputError(f"expected {size} rows of {size} cells")
        usual = default_regions(size)
        cells = {cell: rows[cell.row - 1][cell.column - 1] for cell in usual}
        numbers = ((cell, keys.get("region", usual[cell])) for cell, keys in cells.items())
        regions = setters.regions_by_number(pair for pair in numbers if pair[1] is not None)
    layout = setters.layout_keys(regions, (size, size), lines=not is_set(notes.get("norowcol")))
    rules, givens, warnings = layout["rules"], {}, list[str]()
    for cell, keys in cells.items():
        if digits := keys.get("givenPencilMarks"):
            rules.append({"type": "pencil-marks", "cells": [cell], "digits": digits})
        if is_set(keys.get("given")):
            givens[cell] = keys.get("value")
    if data["disjointgroups"]:
        rules += setters.disjoint_groups(regions, layout)
    for key in ROWS:
        rules += read_key(key, data[key], size, warnings)
    rules += read_negatives(data, warnings)
    stated = {"name": notes["title"], "givens": givens, **layout}
    if own is not None:
        return Puzzle(**own | stated)
    puzzle = Puzzle(**stated, description=notes["rules"])
    # Other digits are a player's, but where there are only those they were likely meant.
    if not givens and (count := sum(bool(keys.get("value")) for keys in cells.values())):
        warnings.append(f'{counted(count, "digit")} without "given": true were left out')
    unknown = [f"{key}.{name}" for key in ROWS for name in set().union(*data[key]) - _ITEM_KEYS]
    unknown += [*set().union(*cells.values()) - _CELL_KEYS, *unknown_notes(notes)]
    drawings = Counter(picture=bool(notes.get("bgimage"))) + _loose_drawings(data)
    drawings["coloured cell"] = sum(bool(c.get("c") or c.get("cArray")) for c in cells.values())
    solution = stored_solution(puzzle, notes.get("solution"))
    has_fog = any(map(data.get, FOG_KEYS)) or any(map(is_fog, data["cage"]))
    return warn_of_leftovers(puzzle, warnings[:100], unknown, drawings, solution, has_fog=has_fog)


def _items(key: str, value: object) -> list[Keys]:
    """The objects of a key. A flag that is set has one, which is empty."""
    with located(key):
        if key not in _FLAGS:
            return tables(value)
        if value and str(value).lower() not in ("true", "1", "false"):
            raise InputError(f"expected true or false, got {excerpt(value)}")
    return [{}] * is_set(value)


def _loose_drawings(data: Keys) -> Counter[str]:
    """Count the drawings that do not merely repeat a constraint."""
    items = (item for key, row in ROWS.items() if row.script for item in data[key])
    scripted = set().union(*map(_named_cells, items))
    counts = Counter[str]()
    for key in _DRAWINGS:
        with located(key):
            for drawing in data[key]:
                is_echo = any(map(drawing.get, _ECHO_FLAGS)) and _named_cells(drawing) <= scripted
                is_note = key == "cage" and note_in(drawing)
                counts[key.replace("text", "label")] += not (is_echo or is_note or is_fog(drawing))
    return counts


def _named_cells(item: Keys) -> set[Cell]:
    paths = [item.get("cells"), *as_list(item.get("lines")), [item.get("cell")] * ("cell" in item)]
    return {as_cell(name) for path in paths for name in as_list(path)}
