"""From SudokuPad's JSON to a puzzle: givens, regions, cages and whole-grid rules."""

from collections import Counter
from collections.abc import Iterator

from ....core.cells import Cell, as_cell
from ....core.errors import InputError, excerpt, located
from ....core.filling import Filling
from ....core.grid import Grid
from ....core.limits import MAX_SIDE
from ....core.puzzle import Puzzle
from ....core.wording import counted, listed
from ...json_values import as_list, as_text, whole
from ..fpuzzles.table import NEGATIVES
from ..notes import FOG_KEYS, is_fog, read_notes, unknown_notes, unseal
from ..setters import Keys, Size, all_cells, disjoint_groups, is_set, layout_keys, tables
from ..unseen import stored_solution, warn_of_leftovers
from .guesses import Guesses, obeys

_GLOBAL = {"antiknight": "anti-knight", "antiking": "anti-king"}
_NEGATIVE = {"nonconsecutive": "difference", "antiratio": "ratio", "antixv": "xv"}
_FLAGS = {*_GLOBAL, *_NEGATIVE, "disjoint", "disjointgroups"}
_KNOWN = {
    *("id", "cellSize", "cells", "regions", "cages", "global", "metadata", "metaData", "settings"),
    *("lines", "arrows", "overlays", "underlays", *FOG_KEYS),
    *("title", "author", "rules", "solution", "videos", "duration", "source"),
}


def from_json(data: Keys) -> Puzzle:
    """The puzzle in SudokuPad's parsed JSON, with warnings for all that is guessed or left out."""
    if (own := unseal(data)) is not None:
        return Puzzle(**own)
    with located("global"):
        flags = {as_text(name).lower() for name in as_list(data.get("global"))}
    if unknown := [key for key in data if data[key] and key not in _KNOWN] + sorted(flags - _FLAGS):
        raise InputError(f"cannot read the SudokuPad feature {listed(map(excerpt, unknown[:10]))}")
    with located("cages"):
        cages = tables(data.get("cages"))
    notes = read_notes(data, [cage for cage in cages if not cage.get("cells")])
    flags |= {name for name in _FLAGS if is_set(notes.pop(name, None))}
    board = _Board(data, notes)
    plain = Puzzle(name=notes["title"], description=notes["rules"], **board.keys)
    solution = stored_solution(plain, board.solution)
    guesses = Guesses(data, board.origin, plain.description, solution)
    with located("cages"):
        rules, loose_cages = board.killer_cages(cages, plain.grid, solution)
    rules += [*guesses.rules, *_global_rules(flags, guesses)]
    if flags & {"disjoint", "disjointgroups"}:
        rules += disjoint_groups(board.regions, board.keys)
    warnings = []
    if kinds := Counter(rule["type"] for rule in guesses.rules):
        said = listed(counted(number, f"{kind} rule") for kind, number in kinds.items())
        warnings = [f"guessed from drawings and rule text, and true of the stored solution: {said}"]
    left_out = {
        "line": len(guesses.lines),
        "arrow": len(guesses.arrows),
        "shape": len(guesses.shapes),
        "cage": loose_cages,
        "picture": bool(notes.get("bgimage")),
        "cell note": board.cell_notes,
    }
    puzzle = plain.replace(rules=[*plain.rules, *rules])
    has_fog = any(map(data.get, FOG_KEYS)) or any(map(is_fog, cages))
    return warn_of_leftovers(
        puzzle, warnings, unknown_notes(notes), left_out, solution, has_fog=has_fog
    )


class _Board:
    """The cells that are played, with the spec `keys` of their grid and givens."""

    def __init__(self, data: Keys, notes: Keys) -> None:
        with located("cells"):
            rows = list(map(tables, as_list(data.get("cells"))))
            widths = set(map(len, rows))
            if len(widths) != 1 or not 0 < min(widths) <= 2 * MAX_SIDE >= len(rows):
                raise InputError(f"expected rows of one length, up to {MAX_SIDE} a side")
        self.origin, size = Cell(0, 0), (len(rows), min(widths))
        with located("regions"):
            written = list(filter(None, as_list(data.get("regions"))))
            self.origin, played = _without_margin(list(map(self.cells, written)), size)
        self.regions = list(map(self.cells, written))
        self.keys = layout_keys(self.regions, played, lines=not is_set(notes.get("norowcol")))
        # Each played cell, by its place among all of the board's.
        places = {
            (cell.row + self.origin.row - 1) * size[1] + cell.column + self.origin.column - 1: cell
            for cell in all_cells(*played)
        }
        givens, self.cell_notes = self.keys.setdefault("givens", {}), 0
        for place, keys in enumerate(keys for row in rows for keys in row):
            if (value := as_text(keys.get("value"))) and place in places:
                givens[places[place]] = value
            elif value or keys.get("pencilMarks") or keys.get("centremarks"):
                self.cell_notes += 1
        self.solution = as_text(notes.get("solution"))
        if len(self.solution) == size[0] * size[1]:
            self.solution = "".join(self.solution[place] for place in places)
        symbols = set(self.solution if len(self.solution) == len(places) else "")
        if symbols.issubset("0123456789") and len(symbols) >= max(played):
            self.keys["digits"] = sorted(map(int, symbols))
        elif "0" in givens.values():
            raise InputError("cannot tell which digits the puzzle uses: a given is 0")

    def cells(self, written: object) -> list[Cell]:
        """Read positions, which count from 0."""
        down, right = 1 - self.origin.row, 1 - self.origin.column
        return list(dict.fromkeys(as_cell(pair).shifted(down, right) for pair in as_list(written)))

    def killer_cages(
        self, cages: list[Keys], grid: Grid, solution: Filling | None
    ) -> tuple[list[Keys], int]:
        """The cages that are killer cages, and the number of those that may be something else."""
        houses = [set(cells) for _, cells in grid.groups]
        rules, loose = [], 0
        for cage in cages:
            cells, label = self.cells(cage.get("cells") or None), as_text(cage.get("value"))
            total = whole(cage.get("sum", label))
            distinct = is_set(cage.get("unique", total is not None))
            says_nothing = total is None and (set(cells) in houses or not distinct)
            if not cells or is_fog(cage) or (says_nothing and cage.get("hidden")):
                continue
            rule = {"type": "cage", "cells": cells, "total": total, "distinct": distinct}
            fits = obeys(solution, rule) if solution else all(cell in grid for cell in cells)
            if is_killer := fits and not says_nothing:
                rules.append(rule)
            loose += not is_killer or (total is None and bool(label))
        return rules, loose


def _without_margin(regions: list[list[Cell]], size: Size) -> tuple[Cell, Size]:
    """Setters often add cells round the grid to write clues in. The regions show where it is."""
    side = max(map(len, regions), default=0)
    if 0 < side < max(size):
        rows, columns = zip(*(cell[:2] for region in regions for cell in region), strict=True)
        top, left = min(rows), min(columns)
        is_on_board = 0 < top <= max(rows) <= size[0] and 0 < left <= max(columns) <= size[1]
        if is_on_board and max(rows) - top + 1 == side == max(columns) - left + 1:
            return Cell(top - 1, left - 1), (side, side)
        if len(regions) > 1 and set(map(len, regions)) == {side}:
            raise InputError(
                f"cannot tell the rows and digits of a {size[0]}×{size[1]} board with regions of "
                f"{side} cells"
            )
    return Cell(0, 0), size


def _global_rules(flags: set[str], guesses: Guesses) -> Iterator[Keys]:
    for name in sorted(flags):
        if name in _GLOBAL:
            yield {"type": _GLOBAL[name]}
        elif name in _NEGATIVE:
            # A mark that was not understood exempts its pair too: too loose is the safe side.
            kind, marks = NEGATIVES[_NEGATIVE[name]]
            exempt = [rule["cells"] for rule in guesses.rules if rule["type"] in marks]
            yield {"type": kind, "exempt": exempt + [mark.cells for mark in guesses.shapes_on(2)]}
