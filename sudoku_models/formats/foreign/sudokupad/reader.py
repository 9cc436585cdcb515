"""From SudokuPad's JSON to a puzzle: givens, regions, cages and whole-grid rules."""

from collections import Counter
from collections.abc import Iterator

from ....core.cells import Cell, as_cell
from ....core.errors import InputError, excerpt, located
from ....core.filling import Filling
from ....core.limits import MAX_RULES, MAX_SIDE
from ....core.puzzle import Puzzle
from ....core.rule import Rule, as_rule
from ....core.wording import counted, listed
from ...json_values import as_list, as_table, as_text, whole
from ...leftovers import warned
from .. import seal, unseen
from ..setters import Keys, disjoint_groups, has_fog, is_set, layout_keys, read_notes, tables
from .drawings import Drawings
from .guesses import Guesses

_FOG = ("foglight", "fogofwar", "triggereffect")
_DISJOINT = ("disjoint", "disjointgroups")
_GLOBAL = {"antiknight": "anti-knight", "antiking": "anti-king"}
_NEGATIVE = {
    "nonconsecutive": ("non-consecutive", ("difference", "ratio")),
    "antiratio": ("negative-ratio", ("difference", "ratio")),
    "antixv": ("negative-xv", ("xv",)),
}
_FLAGS = {*_GLOBAL, *_NEGATIVE, *_DISJOINT}
_KNOWN = {
    *("id", "cellSize", "cells", "regions", "cages", "global", "metadata", "metaData", "settings"),
    *("lines", "arrows", "overlays", "underlays", *_FOG),
    *("title", "author", "rules", "solution", "videos", "duration", "source"),
}


def recognises(data: Keys) -> bool:
    return "cells" in data


def from_json(written: object) -> Puzzle:
    """The puzzle in SudokuPad's parsed JSON, with warnings for all that is guessed or left out."""
    data = as_table(written)
    if (own := seal.opened(data)) is not None:
        return Puzzle(**own)
    if unknown := [excerpt(key) for key, value in data.items() if value and key not in _KNOWN]:
        raise InputError(f"cannot read the SudokuPad feature {listed(unknown[:10])}")
    notes = _notes(data)
    prose = notes["rules"]
    board = _Board(data)
    plain = board.puzzle(notes)
    solution = unseen.stored_solution(plain, board.cropped(as_text(notes.get("solution"))))
    drawings = Drawings(data, board.origin)
    guesses = Guesses(plain.grid, prose, solution)
    with located("cages"):
        cages, loose_cages = _cages(data, board, plain, solution)
    guessed = guesses.from_drawings(drawings)
    flags = _flags(data, notes)
    rules: list[Rule | Keys] = [
        *plain.rules,
        *cages,
        *guessed,
        *_global_rules(flags, guessed, drawings),
    ]
    if not flags.isdisjoint(_DISJOINT):
        rules += disjoint_groups(board.regions, board.layout)
    puzzle = plain.replace(name=as_text(notes.get("title")), description=prose, rules=rules)
    left_out = drawings.left() + Counter(cage=loose_cages, picture=bool(notes.get("bgimage")))
    left_out += Counter({"cell note": board.notes})
    warnings = [
        *_guess_warnings(guessed),
        *unseen.key_warnings(unseen.unknown_notes(notes.keys() - _FLAGS)),
        *unseen.drawing_warnings(left_out),
        *unseen.fog_warnings(any(map(data.get, _FOG)) or has_fog(tables(data.get("cages")))),
        *unseen.prose_warnings(prose),
        *unseen.solution_warnings(puzzle, solution),
    ]
    return warned(puzzle, *warnings)


def _notes(data: Keys) -> Keys:
    stated = {key: data.get(key) for key in ("title", "rules", "solution")}
    with located("cages"):
        cages = [cage for cage in tables(data.get("cages")) if not cage.get("cells")]
    return read_notes(stated, cages, [data.get("metaData"), data.get("metadata")])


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
        self.layout: Keys = {}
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
        lines = not is_set(notes.get("norowcol"))
        self.layout, rules = layout_keys(self.regions, self.size, lines=lines)
        solution = self.cropped(as_text(notes.get("solution")))
        symbols = set(solution if len(solution) == self.size[0] * self.size[1] else "")
        if symbols.issubset("0123456789") and len(symbols) >= max(self.size):
            self.layout["digits"] = sorted(map(int, symbols))
        elif "0" in givens.values():
            raise InputError("cannot tell which digits the puzzle uses: a given is 0")
        return Puzzle(givens=givens, rules=rules, **self.layout)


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
        distinct = is_set(cage.get("unique", total is not None))
        says_nothing = total is None and (set(cells) in houses or not distinct)
        if has_fog([cage]) or (says_nothing and cage.get("hidden")):
            continue
        rule = {"type": "cage", "cells": cells, "total": total, "distinct": distinct}
        on_grid = all(cell in plain.grid for cell in cells)
        kept = on_grid and not says_nothing and _fits(rule, solution)
        if kept:
            rules.append(rule)
        loose += not kept or (total is None and bool(label))
    return rules, loose


def _fits(cage: Keys, solution: Filling | None) -> bool:
    return solution is None or as_rule(cage).holds(solution)


def _flags(data: Keys, notes: Keys) -> set[str]:
    with located("global"):
        names = {as_text(name).lower() for name in as_list(data.get("global"))}
    if unknown := names - _FLAGS:
        raise InputError(f"cannot read the SudokuPad global rule {excerpt(min(unknown))}")
    return names | {name for name in _FLAGS if is_set(notes.get(name))}


def _global_rules(flags: set[str], guessed: list[Keys], drawn: Drawings) -> Iterator[Keys]:
    for name in sorted(flags):
        if name in _GLOBAL:
            yield {"type": _GLOBAL[name]}
        elif name in _NEGATIVE:
            # A mark that was not understood exempts its pair too: too loose is the safe side.
            kind, marks = _NEGATIVE[name]
            exempt = [rule["cells"] for rule in guessed if rule["type"] in marks]
            yield {"type": kind, "exempt": exempt + drawn.marked_edges()}


def _guess_warnings(guessed: list[Keys]) -> Iterator[str]:
    if kinds := Counter(rule["type"] for rule in guessed):
        rules = listed(counted(number, f"{kind} rule") for kind, number in kinds.items())
        yield f"guessed from drawings and rule text, and true of the stored solution: {rules}"
