"""Rules read from drawings.

A drawing has no type, so a reading is kept only if the rule text names that kind of rule and the
setter's stored solution obeys it in every drawing of that look. A wrong guess can therefore never
shut out the setter's solution.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ....core.cells import Cell
from ....core.errors import InputError, located
from ....core.filling import Filling
from ....core.rule import as_rule
from ...json_values import whole
from ..fpuzzles.table import XV_TOTALS
from ..setters import Keys, ray, seen_from, tables
from .drawings import Shape, Stroke

Readings = Iterator[tuple[Keys, Sequence[Stroke | Shape]]]
"""The keys of rules, each with the drawings that it explains."""

_MOST_DRAWINGS = 1_000
_LINE_WORDS: dict[str, Keys] = {
    "renban|set of [a-z, -]*consecutive": {"type": "renban"},
    "palindrom": {"type": "palindrome"},
    "whisper|differ.{0,30}(5|five)": {"type": "whisper"},
    "dutch whisper|differ.{0,30}(4|four)": {"type": "whisper", "gap": 4},
    "region.?sum|same sum|equal sum": {"type": "region-sum-line"},
    "zipper": {"type": "zipper"},
    "nabner": {"type": "nabner"},
    "entrop": {"type": "entropic"},
    "modular": {"type": "modular"},
    "parity line|alternate": {"type": "parity"},
    "double arrow": {"type": "double-arrow"},
    "lock.?out": {"type": "lockout"},
    "between line|strictly between|between the (values|digits)": {"type": "between"},
}
_WITH_ENDS = ("double-arrow", "lockout", "between")


def obeys(solution: Filling, keys: Keys) -> bool:
    try:
        (rule := as_rule(keys)).fit(solution.grid)
    except InputError:
        return False
    return rule.holds(solution)


class Guesses:
    """The `rules` that the drawings seem to state, and the drawings that are left over."""

    def __init__(self, data: Keys, origin: Cell, prose: str, solution: Filling | None) -> None:
        def read(kind: Any, key: str) -> Any:
            with located(key):
                return [kind(keys, origin) for keys in tables(data.get(key))]

        self.lines: list[Stroke] = read(Stroke, "lines")
        self.arrows: list[Stroke] = read(Stroke, "arrows")
        self.shapes: list[Shape] = read(Shape, "overlays") + read(Shape, "underlays")
        self.rules: list[Keys] = []
        if solution and len([*self.lines, *self.arrows, *self.shapes]) <= _MOST_DRAWINGS:
            self.prose, self.solution = " ".join(prose.lower().split()), solution
            self.size = solution.grid.rows, solution.grid.columns
            self._try_all()

    def _try_all(self) -> None:
        self._try("diagonal", "diagonal", self._diagonals())
        self._try("arrow", "arrow", self._arrows())
        self._try("diagonal|little killer", "little-killer", self._little_killers())
        for look in dict.fromkeys(line.look for line in self.lines):
            self._try_lines([line for line in self.lines if line.look == look and line.cells[1:]])
        self._try("white.{0,12}dot|kropki", "difference", self._dots("gap", dark=False))
        self._try("black.{0,12}dot|kropki", "ratio", self._dots("factor", dark=True))
        self._try(r"\b(x|v|xv)\b", "xv", self._xv())
        self._try("quadruple|four cells|surround|around", "quadruple", self._quadruples())
        self._try("sandwich|between the 1", "sandwich", self._outside())
        self._try("x.?sum|first x", "x-sum", self._outside())
        self._try("skyscraper", "skyscraper", self._outside())
        circles = "how many circles|counting circle|number of circles"
        self._try(circles, "counting-circles", self._counting_circles())
        self._try(r"\bodd\b", "odd", self._marked_cells(is_round=True))
        self._try(r"\beven\b", "even", self._marked_cells(is_round=False))

    def _try(self, words: str, kind: str, readings: Readings) -> bool:
        """If the rule text has the words, keep all of the readings or none."""
        found = list(readings) if re.search(words, self.prose) else []
        rules = [{"type": kind} | keys for keys, _ in found]
        if not rules or not all(obeys(self.solution, keys) for keys in rules):
            return False
        self.rules += rules
        used = {drawing for _, drawings in found for drawing in drawings}
        pools: list[list[Any]] = [self.lines, self.arrows, self.shapes]
        for pool in pools:
            pool[:] = [drawing for drawing in pool if drawing not in used]
        return True

    def shapes_on(self, cells: int) -> list[Shape]:
        """The unexplained shapes that sit in a cell (1), on an edge (2) or at a corner (4)."""
        return [shape for shape in self.shapes if len(shape.cells) == cells]

    def _discs(self) -> dict[Cell, list[Shape]]:
        discs = defaultdict(list)
        for shape in self.shapes_on(1):
            if not shape.text and 0.4 < min(shape.size) <= max(shape.size) < 1:
                discs[shape.cells[0]].append(shape)
        return discs

    def _diagonals(self) -> Readings:
        far = self.size[0] + 0.5
        ends = {((0.5, 0.5), (far, far)): "falling", ((0.5, far), (far, 0.5)): "rising"}
        for line in self.lines:
            if direction := ends.get(tuple(sorted(line.points))):  # type: ignore[arg-type]
                yield {"direction": direction}, [line]

    def _arrows(self) -> Readings:
        bulbs = [s for s in self.shapes if s.is_round and 0.5 < min(s.size) < max(*s.size, 1) < 5]
        cells_of = {bulb: bulb.covered(*(side / 2 for side in bulb.size)) for bulb in bulbs}
        bulb_at = {cell: bulb for bulb in bulbs for cell in cells_of[bulb]}
        for arrow in self.arrows:
            if arrow.cells[1:] and (bulb := bulb_at.get(arrow.cells[0])):
                # Arrows that share a bulb may each draw it again.
                drawn = [other for other in bulbs if other.centre == bulb.centre]
                yield {"bulb": cells_of[bulb], "cells": arrow.cells[1:]}, [arrow, *drawn]

    def _little_killers(self) -> Readings:
        labels = {s.cells[0]: s for s in self.shapes_on(1) if whole(s.text) is not None}
        for arrow in self.arrows:
            if len(arrow.points) == 2 and (start := arrow.cells[0]) not in self.solution.grid:
                down, right = ((b > a) - (b < a) for a, b in zip(*arrow.points, strict=True))
                if down and right and (label := labels.get(start)):
                    cells = ray(start, (down, right), *self.size)
                    yield {"cells": cells, "total": whole(label.text)}, [arrow, label]

    def _try_lines(self, lines: list[Stroke]) -> None:
        for words, slow in (("thermo", False), ("slow thermo", True)):
            if self._try(words, "thermometer", self._thermometers(lines, slow=slow)):
                return
        named = [keys for words, keys in _LINE_WORDS.items() if re.search(words, self.prose)]
        true = [
            k for k in named if all(obeys(self.solution, k | {"cells": x.cells}) for x in lines)
        ]
        # Of two meanings that both fit, neither can be told from the other; whispers nest.
        if len({keys["type"] for keys in true}) == 1:
            self._try("", "", self._lines(lines, true[0]))

    def _thermometers(self, lines: list[Stroke], *, slow: bool) -> Readings:
        discs = self._discs()
        if any(line.cells[end] in discs for line in lines for end in (0, -1)):
            for line in lines:
                cells = line.cells[::-1] if line.cells[-1] in discs else line.cells
                yield {"cells": cells, "slow": slow}, [line, *discs.get(cells[0], [])[:1]]

    def _lines(self, lines: Iterable[Stroke], keys: Keys) -> Readings:
        discs = self._discs() if keys["type"] in _WITH_ENDS else {}
        for line in lines:
            ends = [disc for end in (0, -1) for disc in discs.get(line.cells[end], [])]
            yield keys | {"cells": line.cells}, [line, *ends]

    def _dots(self, key: str, *, dark: bool) -> Readings:
        for dot in self.shapes_on(2):
            if dot.is_round and dot.is_dark == dark and (not dot.text or whole(dot.text)):
                yield {"cells": dot.cells} | ({key: whole(dot.text)} if dot.text else {}), [dot]

    def _xv(self) -> Readings:
        for mark in self.shapes_on(2):
            if total := XV_TOTALS.get(mark.text.upper()):
                yield {"cells": mark.cells, "total": total}, [mark]

    def _quadruples(self) -> Readings:
        corners = defaultdict(list)
        for shape in self.shapes_on(4):
            corners[tuple(shape.cells)].append(shape)
        for cells, shapes in corners.items():
            if digits := re.findall("[0-9]", "".join(shape.text for shape in shapes)):
                yield {"cells": cells, "digits": list(map(int, digits))}, shapes

    def _outside(self) -> Readings:
        for label in self.shapes_on(1):
            cells, total = seen_from(label.cells[0], *self.size), whole(label.text)
            if cells and total is not None:
                yield {"cells": cells, "total": total}, [label]

    def _marked_cells(self, *, is_round: bool) -> Readings:
        for cell, discs in self._discs().items():
            if marks := [disc for disc in discs if disc.is_round == is_round]:
                yield {"cells": [cell]}, marks

    def _counting_circles(self) -> Readings:
        found = list(self._marked_cells(is_round=True))
        cells = [keys["cells"][0] for keys, _ in found]
        yield {"cells": cells}, [disc for _, discs in found for disc in discs]
