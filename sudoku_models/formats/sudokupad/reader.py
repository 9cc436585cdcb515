"""From SudokuPad's JSON to a puzzle: givens, regions, cages and whole-grid rules."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from ...core.cells import Cell, as_cell
from ...core.errors import InputError, excerpt, located
from ...core.filling import Filling
from ...core.limits import MAX_RULES, MAX_SIDE
from ...core.puzzle import Puzzle
from ...core.rule import as_rule
from ...core.wording import counted, listed
from .. import bare, unseen
from ..json_values import as_list, as_table, as_text, whole
from .drawings import Drawings
from .guesses import Guesses

Keys = dict[str, Any]

_NOTE = re.compile(r"(\w+): ?(.*)", re.DOTALL)
_GLOBAL = {"antiknight": "anti-knight", "antiking": "anti-king"}
_NEGATIVE = {
    "nonconsecutive": ("non-consecutive", ("difference", "ratio")),
    "antiratio": ("negative-ratio", ("difference", "ratio")),
    "antixv": ("negative-xv", ("xv",)),
}
_KNOWN = {
    *("id", "cellSize", "cells", "regions", "cages", "global", "metadata", "metaData", "settings"),
    *("lines", "arrows", "overlays", "underlays", "foglight", "fogofwar", "triggereffect"),
    *("title", "author", "rules", "solution", "videos", "duration", "source"),
}


def recognises(data: Keys) -> bool:
    return "cells" in data


def from_json(written: object) -> Puzzle:
    """The puzzle in SudokuPad's parsed JSON, with warnings for all that is guessed or left out."""
    data = as_table(written)
    if unknown := [excerpt(key) for key, value in data.items() if value and key not in _KNOWN]:
        raise InputError(f"cannot read the SudokuPad feature {listed(unknown[:10])}")
    notes = _notes(data)
    prose = as_text(notes.get("rules"))
    board = _Board(data)
    plain = board.puzzle(notes)
    solution = unseen.stored_solution(plain, board.cropped(as_text(notes.get("solution"))))
    drawings = Drawings(data, board.origin)
    guesses = Guesses(plain.grid, prose, solution)
    with located("cages"):
        cages, loose_cages = _cages(data, board, plain, solution)
    guessed = guesses.from_drawings(drawings)
    rules = [*plain.rules, *cages, *guessed, *_global_rules(data, notes, guessed, drawings)]
    puzzle = plain.replace(name=as_text(notes.get("title")), description=prose, rules=rules)
    left_out = drawings.left() + Counter(cage=loose_cages, picture=bool(notes.get("bgimage")))
    left_out += Counter({"cell note": board.notes})
    warnings = [
        *_guess_warnings(guessed),
        *unseen.drawing_warnings(left_out),
        *unseen.prose_warnings(prose),
        *unseen.solution_warnings(puzzle, solution),
    ]
    return puzzle.replace(warnings=warnings)


def _notes(data: Keys) -> Keys:
    """The title, rule text and solution, from any of the places where they may be."""
    notes: Keys = {key: data[key] for key in ("title", "rules", "solution") if key in data}
    with located("cages"):
        for cage in map(as_table, as_list(data.get("cages"))):
            if not cage.get("cells") and (note := _NOTE.fullmatch(as_text(cage.get("value")))):
                earlier = f"{notes['rules']}\n" if note[1] == "rules" and "rules" in notes else ""
                notes[note[1]] = earlier + note[2]
    with located("metadata"):
        notes |= as_table(data.get("metaData")) | as_table(data.get("metadata"))
    if isinstance(notes.get("rules"), list):
        notes["rules"] = "\n".join(map(as_text, notes["rules"]))
    return notes


class _Board:
    """The cells that are played. Setters often add a margin of cells to write clues in."""

    def __init__(self, data: Keys) -> None:
        with located("cells"):
            self.rows = [list(map(as_table, as_list(row))) for row in as_list(data.get("cells"))]
            widths = set(map(len, self.rows))
            if len(widths) != 1 or not 0 < min(widths) <= 2 * MAX_SIDE >= len(self.rows):
                raise InputError(f"expected rows of one length, up to {MAX_SIDE} a side")
        self.origin, self.size = (0, 0), (len(self.rows), min(widths))
        with located("regions"):
            regions = [self.cells(region) for region in as_list(data.get("regions")) if region]
        covered = [cell for region in regions for cell in region]
        side = max(map(len, regions), default=0)
        if covered and side < max(self.size):
            top, left = (min(axis) for axis in zip(*covered, strict=True))
            bottom, right = (max(axis) for axis in zip(*covered, strict=True))
            if bottom - top + 1 == side == right - left + 1:
                self.origin, self.size = (top - 1, left - 1), (side, side)
            elif len(regions) > 1 and all(len(region) == side for region in regions):
                raise InputError(
                    "cannot tell the rows and digits of a {}×{} board with regions of {} "
                    "cells".format(*self.size, side)
                )
        self.regions = [[self._moved(cell) for cell in region] for region in regions]
        self.notes = 0
        """How many cells show something that is not a given."""

    def _moved(self, cell: Cell) -> Cell:
        return cell.shifted(-self.origin[0], -self.origin[1])

    def cells(self, written: object) -> list[Cell]:
        """Read positions, which count from 0."""
        moved = (self._moved(as_cell(pair).shifted(1, 1)) for pair in as_list(written))
        return list(dict.fromkeys(moved))

    def _is_played(self, cell: Cell) -> bool:
        return 1 <= cell.row <= self.size[0] and 1 <= cell.column <= self.size[1]

    def _all(self) -> Iterator[tuple[Cell, Keys]]:
        for row, line in enumerate(self.rows, 1):
            yield from ((self._moved(Cell(row, n)), keys) for n, keys in enumerate(line, 1))

    def cropped(self, solution: str) -> str:
        cells = [cell for cell, _ in self._all()]
        if len(solution) != len(cells):
            return solution
        return "".join(s for cell, s in zip(cells, solution, strict=True) if self._is_played(cell))

    def puzzle(self, notes: Keys) -> Puzzle:
        """The grid and its givens."""
        givens = {}
        for cell, keys in self._all():
            value = as_text(keys.get("value"))
            if value and self._is_played(cell):
                givens[cell] = value
            elif value or keys.get("pencilMarks") or keys.get("centremarks"):
                self.notes += 1
        layout, rules = bare.layout_keys(self.regions, *self.size)
        solution = self.cropped(as_text(notes.get("solution")))
        symbols = set(solution if len(solution) == self.size[0] * self.size[1] else "")
        if symbols.issubset("0123456789") and len(symbols) >= max(self.size):
            layout["digits"] = sorted(map(int, symbols))
        elif "0" in givens.values():
            raise InputError("cannot tell which digits the puzzle uses: a given is 0")
        lines = not _is_set(notes.get("norowcol"))
        return Puzzle(size=self.size, lines=lines, givens=givens, rules=rules, **layout)


def _is_set(flag: object) -> bool:
    return bool(flag) and str(flag).lower() != "false"


def _cages(
    data: Keys, board: _Board, plain: Puzzle, solution: Filling | None
) -> tuple[list[Keys], int]:
    """The cages that are killer cages, and the number of those that may be something else."""
    written = [cage for cage in map(as_table, as_list(data.get("cages"))) if cage.get("cells")]
    if len(written) > MAX_RULES:
        raise InputError(f"{len(written):,} rules is past the limit of {MAX_RULES:,}")
    houses = [set(cells) for _, cells in plain.grid.groups]
    rules, loose = [], 0
    for cage in written:
        cells, label = board.cells(cage["cells"]), as_text(cage.get("value"))
        total = whole(cage.get("sum", label))
        distinct = _is_set(cage.get("unique", total is not None))
        says_nothing = total is None and (set(cells) in houses or not distinct)
        if label.upper() in ("FOGLIGHT", "FOW") or (says_nothing and cage.get("hidden")):
            continue
        rule = {"type": "cage", "cells": cells, "total": total, "distinct": distinct}
        on_grid = all(cell in plain.grid for cell in cells)
        kept = on_grid and not says_nothing and _fits(rule, solution)
        rules += [rule] * kept
        loose += not kept or (total is None and bool(label))
    return rules, loose


def _fits(cage: Keys, solution: Filling | None) -> bool:
    return solution is None or as_rule(cage).holds(solution)


def _global_rules(data: Keys, notes: Keys, guessed: list[Keys], drawn: Drawings) -> Iterator[Keys]:
    with located("global"):
        names = {as_text(name) for name in as_list(data.get("global"))}
    names |= {name for name in (*_GLOBAL, *_NEGATIVE) if _is_set(notes.get(name))}
    for name in sorted(names):
        if name in _GLOBAL:
            yield {"type": _GLOBAL[name]}
        elif name in _NEGATIVE:
            # A mark that was not understood exempts its pair too: too loose is the safe side.
            kind, marks = _NEGATIVE[name]
            exempt = [rule["cells"] for rule in guessed if rule["type"] in marks]
            yield {"type": kind, "exempt": exempt + drawn.marked_edges()}
        else:
            raise InputError(f"cannot read the SudokuPad global rule {excerpt(name)}")


def _guess_warnings(guessed: list[Keys]) -> Iterator[str]:
    if kinds := Counter(rule["type"] for rule in guessed):
        rules = listed(counted(number, f"{kind} rule") for kind, number in kinds.items())
        yield f"guessed from drawings and rule text, and true of the stored solution: {rules}"
