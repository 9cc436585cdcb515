"""From a puzzle to f-puzzles JSON."""

from collections.abc import Callable, Iterable
from typing import Any

from ....core.cells import Cell
from ....core.filling import Filling
from ....core.primitives import AllDifferent
from ....core.puzzle import Puzzle
from ....core.rule import Rule
from ...holding import CannotHold, flattened, is_built_in, require_square
from ...legend import rule_text
from .. import seal
from ..setters import Keys, ray, seen_from
from .echoes import echoes
from .vocabulary import (
    DIRECTIONS,
    DOTS,
    FLAGS,
    INDEXERS,
    LINES,
    MARKED_CELLS,
    OUTSIDE,
    SCRIPTED,
    XV_TOTALS,
    default_regions,
)

_LARGEST = 16


def to_json(puzzle: Puzzle, solution: Filling | None = None) -> Keys:
    """The puzzle as f-puzzles holds it. Raises `CannotHold` rather than change its solutions."""
    require_square(puzzle)
    if puzzle.grid.rows > _LARGEST:
        raise CannotHold(f"a {puzzle.grid}")
    if puzzle.entries:
        raise CannotHold("a player's entries")
    writer = _Writer(puzzle)
    for rule in writer.rules:
        writer.write(rule)
    if solution is not None:
        writer.data["solution"] = solution.at(puzzle.grid.cells)
    # The rule text says no more than the rules do, unless the warnings say so.
    notes = {"description": puzzle.description, "warnings": puzzle.warnings}
    return seal.sealed(writer.data, {key: note for key, note in notes.items() if note})


def _names(cells: Iterable[Cell]) -> list[str]:
    return [str(cell).upper() for cell in cells]


class _Writer:
    """Each method writes one family of rules, and returns whether the rule could be written."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.grid, self.size = puzzle.grid, puzzle.grid.rows
        self.rules = flattened(puzzle.rules)
        self.cells: dict[Cell, Keys] = {cell: {} for cell in self.grid.cells}
        for cell, digit in puzzle.givens.items():
            self.cells[cell] |= {"value": digit, "given": True}
        self._write_regions()
        for cell, digits in puzzle.candidates.items():
            if not self._restrict([cell], digits):
                raise CannotHold(f"{cell} with no candidate left")
        notes = {"title": puzzle.name, "ruleset": rule_text(puzzle)}
        self.data: Keys = {"size": self.size, **{key: text for key, text in notes.items() if text}}
        rows = map(self.grid.row, range(1, self.size + 1))
        self.data["grid"] = [[self.cells[cell] for cell in row] for row in rows]

    def write(self, rule: Rule) -> None:
        self.rule = rule
        own = _WRITERS.get(rule.kind) if is_built_in(rule) else None
        if not (own or _Writer.distinct_groups)(self, rule):
            raise CannotHold(f"the rule {rule.title!r}")

    def _write_regions(self) -> None:
        number = {cell: n for n, (_, cells) in enumerate(self.grid.regions) for cell in cells}
        for cell, keys in self.cells.items():
            if number.get(cell) != default_regions(self.size)[cell]:
                keys["region"] = number.get(cell)

    def _restrict(self, cells: Iterable[Cell], digits: Iterable[int]) -> bool:
        """An empty list would mean no restriction there, so it cannot be written."""
        for keys in map(self.cells.__getitem__, cells):
            left = set(keys.get("givenPencilMarks", self.grid.digits)) & set(digits)
            keys["givenPencilMarks"] = keys["centerPencilMarks"] = sorted(left)  # the second shows
            if not left:
                return False
        return True

    def _add(self, key: str, value: object = None, **fields: Any) -> bool:
        if value is not None:
            fields["value"] = str(value)
        self.data.setdefault(key, []).append(fields)
        if key in SCRIPTED:
            for kind, drawing in echoes(self.rule.marks(self.grid)):
                self.data.setdefault(kind, []).append(drawing | {"fromConstraint": SCRIPTED[key]})
        return True

    def _pairs(self, *kinds: str) -> set[frozenset[Cell]]:
        return {frozenset(rule.named_cells()) for rule in self.rules if rule.kind in kinds}

    def distinct_groups(self, rule: Rule) -> bool:
        """Any rule that only says that some cells differ, such as windoku or a user's own."""
        for part in rule.constraints(self.grid):
            if not isinstance(part, AllDifferent) or part != AllDifferent(
                part.variables, label=part.label
            ):
                return False
            cells = [cell for cell in part.variables if isinstance(cell, Cell)]
            if len(set(cells)) < len(part.variables):
                return False
            self._add(
                "extraregion" if len(cells) == self.size else "killercage", cells=_names(cells)
            )
        return True

    def flag(self, rule: Any) -> bool:
        for key, keys in FLAGS.items():
            direction = getattr(rule, "direction", None)
            if keys["type"] == rule.kind and direction in ("both", keys.get("direction")):
                self.data[key] = True
        return True

    def disjoint_groups(self, rule: Rule) -> bool:
        if any("region" in keys for keys in self.cells.values()):
            return self.distinct_groups(rule)
        self.data["disjointgroups"] = True
        return True

    def cage(self, rule: Any) -> bool:
        cells = set(rule.cells)
        differ = rule.distinct or any(cells <= set(group) for _, group in self.grid.groups)
        fits = differ and (rule.total is None or rule.total > 0)
        return fits and self._add("killercage", rule.total, cells=_names(rule.cells))

    def line(self, rule: Any) -> bool:
        keys = rule.to_spec()
        gap = keys.pop("gap", None)
        stated = {key: value for key, value in keys.items() if key not in ("name", "cells")}
        if rule.kind == "lockout" and gap == self.size // 2:
            gap = None
        key = next((key for key, keys in LINES.items() if keys == stated), None)
        if key is None or (rule.kind == "lockout" and gap is not None):
            return False
        return self._add(key, gap, lines=[_names(rule.cells)])

    def arrow(self, rule: Any) -> bool:
        row, column = rule.cells[0]
        start = min(rule.bulb, key=lambda cell: abs(cell.row - row) + abs(cell.column - column))
        return self._add("arrow", lines=[_names([start, *rule.cells])], cells=_names(rule.bulb))

    def dot(self, rule: Any) -> bool:
        value = rule.to_spec().get(DOTS[rule.kind])
        return self._add(rule.kind, value, cells=_names(rule.cells))

    def xv(self, rule: Any) -> bool:
        letter = next((key for key, total in XV_TOTALS.items() if total == rule.total), None)
        return letter is not None and self._add("xv", letter, cells=_names(rule.cells))

    def negative(self, rule: Any) -> bool:
        """There, the marks alone say which pairs are exempt."""
        marked = self._pairs("xv") if rule.kind == "negative-xv" else self._pairs(*DOTS)
        if rule.to_spec().keys() - {"type", "name", "exempt"}:
            return False
        if rule.kind == "non-consecutive":
            self.data["nonconsecutive"] = True
        else:
            self.data.setdefault("negative", []).append(rule.kind.removeprefix("negative-"))
        return set(map(frozenset, rule.exempt)) == marked

    def marked_cells(self, rule: Any) -> bool:
        """There, all cells with one mark form one group, so two of our groups must not touch."""
        if rule.kind in ("minimum", "maximum"):
            marked = {cell for cells in self._pairs(rule.kind) for cell in cells}
            beside = {other for cell in rule.cells for other in self.grid.around(cell)}
            if (beside & marked) - set(rule.cells):
                return False
        return all(self._add(rule.kind, cell=name) for name in _names(rule.cells))

    def pencil_marks(self, rule: Any) -> bool:
        return self._restrict(rule.cells, rule.digits)

    def quadruple(self, rule: Any) -> bool:
        top, left = min(rule.cells)
        square = [(top + down, left + right) for down in (0, 1) for right in (0, 1)]
        fits = sorted(rule.cells) == square
        return fits and self._add("quadruple", cells=_names(rule.cells), values=list(rule.digits))

    def clone(self, rule: Any) -> bool:
        return self._add("clone", cells=_names(rule.cells), cloneCells=_names(rule.twins))

    def indexing(self, rule: Any) -> bool:
        key = next(key for key, by in INDEXERS.items() if by == rule.by)
        return self._add(key, cells=_names(rule.cells))

    def little_killer(self, rule: Any) -> bool:
        for direction, (down, right) in DIRECTIONS.items():
            clue = rule.cells[0].shifted(-down, -right)
            if (
                clue not in self.grid
                and ray(clue, (down, right), (self.size, self.size)) == rule.cells
            ):
                place = {"cell": _names([clue])[0], "direction": direction}
                return self._add("littlekillersum", rule.total, cells=_names(rule.cells), **place)
        return False

    def outside(self, rule: Any) -> bool:
        first, second = rule.cells[:2]
        clue = first.shifted(first.row - second.row, first.column - second.column)
        key = next(key for key, kind in OUTSIDE.items() if kind == rule.kind)
        fits = seen_from(clue, (self.size, self.size)) == rule.cells
        return fits and self._add(key, rule.total, cell=_names([clue])[0])


_WRITERS: dict[str, Callable[[_Writer, Any], bool]] = {
    "cage": _Writer.cage,
    "arrow": _Writer.arrow,
    "xv": _Writer.xv,
    "pencil-marks": _Writer.pencil_marks,
    "quadruple": _Writer.quadruple,
    "clone": _Writer.clone,
    "indexing": _Writer.indexing,
    "little-killer": _Writer.little_killer,
    "disjoint-groups": _Writer.disjoint_groups,
    **{keys["type"]: _Writer.flag for keys in FLAGS.values()},
    **{keys["type"]: _Writer.line for keys in LINES.values()},
    **dict.fromkeys(DOTS, _Writer.dot),
    **dict.fromkeys(MARKED_CELLS, _Writer.marked_cells),
    **dict.fromkeys(OUTSIDE.values(), _Writer.outside),
    **dict.fromkeys(("non-consecutive", "negative-ratio", "negative-xv"), _Writer.negative),
}
