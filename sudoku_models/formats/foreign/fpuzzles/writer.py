"""From a puzzle to f-puzzles JSON."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from itertools import product
from math import ceil, floor
from typing import Any

from .... import rules
from ....core.cells import Cell
from ....core.errors import InputError
from ....core.filling import Filling
from ....core.marks import Area, Label, Line, Mark, Point, Shape
from ....core.primitives import AllDifferent
from ....core.puzzle import Puzzle
from ....core.rule import Rule, as_rule
from ...holding import CannotHold, meaning, plain_rules, require_square
from ...legend import COLOURS, rule_text
from ..notes import seal
from ..setters import Keys
from .table import FLAG, NEGATIVES, ROWS, default_regions, names, read_key, read_negatives

_LARGEST = 16
_NEGATIVE_NAMES = {kind: name for name, (kind, _) in NEGATIVES.items()}


def to_json(puzzle: Puzzle, solution: Filling | None = None) -> Keys:
    """The puzzle as f-puzzles holds it. Raises `CannotHold` rather than change its solutions."""
    require_square(puzzle)
    if puzzle.grid.rows > _LARGEST:
        raise CannotHold(f"a {puzzle.grid}")
    if puzzle.entries:
        raise CannotHold("a player's entries")
    writer = _Writer(puzzle)
    # The marks say which pairs a negative rule exempts, so they go first.
    for rule in sorted(writer.rules, key=lambda rule: rule.kind in _NEGATIVE_NAMES):
        if not (rule.is_built_in() and writer.add(rule)) and not writer.add_groups(rule):
            raise CannotHold(f"the rule {rule.title!r}")
    notes = {"title": puzzle.name, "ruleset": rule_text(puzzle)}
    data = {"size": writer.size, **{key: text for key, text in notes.items() if text}}
    data |= writer.data
    if solution is not None:
        data["solution"] = solution.at(puzzle.grid.cells)
    # The rule text says no more than the rules do, unless the warnings say so.
    own = {"description": puzzle.description, "warnings": puzzle.warnings}
    return seal(data, {key: note for key, note in own.items() if note})


class _Writer:
    """Each method that adds a rule returns whether it could."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.grid, self.size = puzzle.grid, puzzle.grid.rows
        self.rules = list(plain_rules(puzzle.rules))
        self.cells: dict[Cell, Keys] = {cell: {} for cell in self.grid.cells}
        for cell, digit in puzzle.givens.items():
            self.cells[cell] |= {"value": digit, "given": True}
        number = {cell: n for n, (_, cells) in enumerate(self.grid.regions) for cell in cells}
        for cell, usual in default_regions(self.size).items():
            if number.get(cell) != usual:
                self.cells[cell]["region"] = number.get(cell)
        for cell, digits in puzzle.candidates.items():
            if not self._restrict(cell, digits):
                raise CannotHold(f"{cell} with no candidate left")
        rows = [[self.cells[cell] for cell in self.grid.row(n)] for n in self.grid.digits]
        self.data: Keys = defaultdict(list, grid=rows)

    def _restrict(self, cell: Cell, digits: Iterable[int]) -> bool:
        """An empty list would mean no restriction there, so it cannot be written."""
        keys = self.cells[cell]
        left = sorted({*keys.get("givenPencilMarks", self.grid.digits)} & {*digits})
        keys["givenPencilMarks"] = keys["centerPencilMarks"] = left  # the second shows
        return bool(left)

    def add(self, rule: Any) -> bool:
        match rule:
            case rules.PencilMarks():
                return all(self._restrict(cell, rule.digits) for cell in rule.cells)
            case rules.DisjointGroups() if not any("region" in c for c in self.cells.values()):
                self.data["disjointgroups"] = True
                return True
            case rules.Cage() if any({*rule.cells} <= {*house} for _, house in self.grid.groups):
                rule = rule.model_copy(update={"distinct": True})
            case rules.Lockout() if rule.gap not in (None, self.size // 2):
                return False  # its script knows no other gap
            case rules.Minimum() | rules.Maximum():
                # There, all cells with one mark form one group, so two of ours must not touch.
                alike = (other for other in self.rules if other.kind == rule.kind)
                others = {cell for other in alike for cell in other.named_cells()} - {*rule.cells}
                if any(others.intersection(self.grid.around(cell)) for cell in rule.cells):
                    return False
        if name := _NEGATIVE_NAMES.get(rule.kind):
            return self._add_negative(name, rule)
        return any(self._add_as(key, rule) for key, row in ROWS.items() if row.kind == rule.kind)

    def _add_as(self, key: str, rule: Rule) -> bool:
        row = ROWS[key]
        value = rule.to_spec().get(row.value)
        stated = {} if value is None else {"value": str(value)}
        items = [fields | stated for fields in row.form.write(rule, self.size)]
        with suppress(InputError):
            if _says(read_key(key, items, self.size, []), rule):
                self.data[key] = True if row.form is FLAG else self.data[key] + items
                for mark in rule.picture(self.grid) if row.script else ():
                    if echo := _echo(mark):
                        self.data[echo[0]].append(echo[1] | {"fromConstraint": row.script})
                return True
        return False

    def _add_negative(self, name: str, rule: Rule) -> bool:
        doubts: list[str] = []
        alone = self.data | {"negative": [name], "nonconsecutive": False}
        if not _says(read_negatives(alone, doubts), rule):
            return False
        if doubts:
            raise CannotHold(
                f"the rule {rule.title!r} beside dots with other numbers, since solvers disagree "
                "on what it then bars"
            )
        if name == "difference":
            self.data["nonconsecutive"] = True
        else:
            self.data["negative"].append(name)
        return True

    def add_groups(self, rule: Rule) -> bool:
        """Any rule that only says that some cells differ, such as windoku or a user's own."""
        for part in rule.constraints(self.grid):
            cells = [cell for cell in dict.fromkeys(part.scope) if isinstance(cell, Cell)]
            if part != AllDifferent(tuple(cells), label=part.label):
                return False
            key = "extraregion" if len(cells) == self.size else "killercage"
            self.data[key].append({"cells": names(cells)})
        return True


def _says(found: Iterable[Keys], rule: Rule) -> bool:
    return [meaning(as_rule(keys)) for keys in found] == [meaning(rule)]


def _echo(mark: Mark) -> tuple[str, Keys] | None:
    """A drawing that repeats a scripted constraint, so that it shows without the script."""
    match mark:
        case Line(points, colour, width):
            path = [name for point in points for name in _cells_at(point)]
            return "line", {"lines": [path], "outlineC": COLOURS[colour], "width": 2 * width}
        case Area(cells, _, colour):
            return "cage", {"cells": names(cells), "outlineC": COLOURS[colour or "grey"]}
        case Label(centre, text):
            return "text", {
                "cells": _cells_at(centre),
                "value": text,
                "size": 0.7,
                "fontC": "#000000",
            }
        case Shape(centre, form, width):
            side = round(width / 2**0.5, 3) if form == "diamond" else width
            return "circle" if form == "round" else "rectangle", {
                "cells": _cells_at(centre),
                "width": side,
                "height": side,
                "baseC": COLOURS[mark.fill or "paper"],
                "outlineC": COLOURS[mark.border or mark.fill or "ink"],
                "angle": 45 if form == "diamond" else 0,
                "value": mark.text,
                "fontC": "#000000",
            }
    return None


def _cells_at(point: Point) -> list[str]:
    """A drawing there sits in the middle of the cells that it names."""
    spans = (sorted({floor(at), ceil(at)}) for at in point)
    return [f"R{row}C{column}" for row, column in product(*spans)]
