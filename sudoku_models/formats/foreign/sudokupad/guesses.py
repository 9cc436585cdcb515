"""Rules read from drawings.

A drawing has no type, so a reading is kept only if the rule text names that kind of rule and the
setter's stored solution obeys it in every drawing of that look. A wrong guess can therefore never
shut out the setter's solution.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator

from ....core.cells import Cell
from ....core.errors import InputError
from ....core.filling import Filling
from ....core.grid import Grid
from ....core.rule import as_rule
from ...json_values import whole
from ..fpuzzles.vocabulary import OUTSIDE, XV_TOTALS
from ..setters import Keys, ray, seen_from
from .drawings import Drawings, Shape, Stroke

Reading = tuple[Keys, list[Stroke | Shape]]
"""A rule, and the drawings that it explains."""

_MOST_DRAWINGS = 1_000
_LINE_WORDS: list[tuple[str, Keys]] = [
    ("renban|set of [a-z, -]*consecutive", {"type": "renban"}),
    ("palindrom", {"type": "palindrome"}),
    ("whisper|differ.{0,30}(5|five)", {"type": "whisper"}),
    ("dutch whisper|differ.{0,30}(4|four)", {"type": "whisper", "gap": 4}),
    ("region.?sum|same sum|equal sum", {"type": "region-sum-line"}),
    ("zipper", {"type": "zipper"}),
    ("nabner", {"type": "nabner"}),
    ("entrop", {"type": "entropic"}),
    ("modular", {"type": "modular"}),
    ("parity line|alternate", {"type": "parity"}),
    ("double arrow", {"type": "double-arrow"}),
    ("lock.?out", {"type": "lockout"}),
    ("between line|strictly between|between the (values|digits)", {"type": "between"}),
]
_WITH_ENDS = ("double-arrow", "lockout", "between")
_OUTSIDE_WORDS = {"sandwich": "sandwich|between the 1", "x-sum": "x.?sum|first x"}


class Guesses:
    """Tries the usual meanings of each kind of drawing."""

    def __init__(self, grid: Grid, prose: str, solution: Filling | None) -> None:
        self.grid, self.prose, self.solution = grid, " ".join(prose.lower().split()), solution
        self.size = grid.rows, grid.columns
        self.rules: list[Keys] = []

    def from_drawings(self, drawings: Drawings) -> list[Keys]:
        """The rules that the drawings seem to state. Marks those drawings as used."""
        if self.solution is None or drawings.left().total() > _MOST_DRAWINGS:
            return []
        self.drawings = drawings
        self._try("diagonal", self._diagonals)
        self._try("arrow", self._arrows)
        self._try("diagonal|little killer", self._little_killers)
        for look in dict.fromkeys(line.look for line in drawings.lines):
            self._try_lines([line for line in drawings.lines if line.look == look])
        self._try("white.{0,12}dot|kropki", lambda: self._dots(dark=False))
        self._try("black.{0,12}dot|kropki", lambda: self._dots(dark=True))
        self._try(r"\b(x|v|xv)\b", self._xv)
        self._try("quadruple|four cells|surround|around", self._quadruples)
        for kind in OUTSIDE.values():
            self._try(_OUTSIDE_WORDS.get(kind, kind), lambda kind=kind: self._outside(kind))
        self._try("how many circles|counting circle|number of circles", self._counting_circles)
        self._try(r"\bodd\b", lambda: self._parity("odd", rounded=True))
        self._try(r"\beven\b", lambda: self._parity("even", rounded=False))
        return self.rules

    def _try(self, words: str, read: Callable[..., Iterator[Reading]]) -> bool:
        """Keep all of the readings or none."""
        if not re.search(words, self.prose):
            return False
        readings = list(read())
        if not readings or not all(self._holds(keys) for keys, _ in readings):
            return False
        for keys, drawn in readings:
            self.rules.append(keys)
            self.drawings.used.update(drawn)
        return True

    def _holds(self, keys: Keys) -> bool:
        try:
            rule = as_rule(keys)
            rule.fit(self.grid)
        except InputError:
            return False
        return self.solution is not None and rule.holds(self.solution)

    def _shapes(self, cells: int) -> list[Shape]:
        """The unexplained shapes that sit in a cell (1), on an edge (2) or at a corner (4)."""
        free = (shape for shape in self.drawings.shapes if shape not in self.drawings.used)
        return [shape for shape in free if len(shape.cells) == cells]

    def _discs(self) -> dict[Cell, list[Shape]]:
        discs = defaultdict(list)
        for shape in self._shapes(1):
            if not shape.text and 0.4 < min(shape.size) <= max(shape.size) < 1:
                discs[shape.cells[0]].append(shape)
        return discs

    def _diagonals(self) -> Iterator[Reading]:
        near, far = 0.5, self.grid.rows + 0.5
        ends = {"falling": [(near, near), (far, far)], "rising": [(near, far), (far, near)]}
        for line in self.drawings.lines:
            for direction, corners in ends.items():
                if sorted(line.points) == corners:
                    yield {"type": "diagonal", "direction": direction}, [line]

    def _arrows(self) -> Iterator[Reading]:
        bulbs = [
            s for s in self.drawings.shapes if s.rounded and 0.5 < min(s.size) < max(*s.size, 1)
        ]
        bulb_at = {cell: bulb for bulb in bulbs if max(bulb.size) < 5 for cell in bulb.covered}
        for arrow in self.drawings.arrows:
            cells = arrow.cells
            if len(cells) > 1 and (bulb := bulb_at.get(cells[0])):
                # Arrows that share a bulb may each draw it again.
                drawn: list[Stroke | Shape] = [s for s in bulbs if s.centre == bulb.centre]
                yield {"type": "arrow", "bulb": bulb.covered, "cells": cells[1:]}, [arrow, *drawn]

    def _little_killers(self) -> Iterator[Reading]:
        labels = {s.cells[0]: s for s in self._shapes(1) if whole(s.text) is not None}
        for arrow in self.drawings.arrows:
            if len(arrow.points) == 2 and (start := arrow.cells[0]) not in self.grid:
                down, right = ((b > a) - (b < a) for a, b in zip(*arrow.points, strict=True))
                if down and right and (label := labels.get(start)):
                    cells = ray(start, (down, right), self.size)
                    rule = {"type": "little-killer", "cells": cells, "total": whole(label.text)}
                    yield rule, [arrow, label]

    def _try_lines(self, lines: list[Stroke]) -> None:
        lines = [line for line in lines if line not in self.drawings.used and len(line.cells) > 1]
        if self._try("thermo", lambda: self._thermometers(lines, slow=False)):
            return
        if self._try("slow thermo", lambda: self._thermometers(lines, slow=True)):
            return
        named = [keys for words, keys in _LINE_WORDS if re.search(words, self.prose)]
        true = [k for k in named if all(self._holds(k | {"cells": line.cells}) for line in lines)]
        # Of two meanings that both fit, neither can be told from the other; whispers nest.
        if len({keys["type"] for keys in true}) == 1:
            self._try("", lambda: self._lines(lines, true[0]))

    def _thermometers(self, lines: list[Stroke], *, slow: bool) -> Iterator[Reading]:
        discs = self._discs()
        if not any(line.cells[end] in discs for line in lines for end in (0, -1)):
            return
        for line in lines:
            cells = line.cells if line.cells[-1] not in discs else line.cells[::-1]
            rule = {"type": "thermometer", "cells": cells, "slow": slow}
            yield rule, [line, *discs.get(cells[0], [])[:1]]

    def _lines(self, lines: list[Stroke], keys: Keys) -> Iterator[Reading]:
        discs = self._discs() if keys["type"] in _WITH_ENDS else {}
        for line in lines:
            ends = [disc for end in (0, -1) for disc in discs.get(line.cells[end], [])]
            yield keys | {"cells": line.cells}, [line, *ends]

    def _dots(self, *, dark: bool) -> Iterator[Reading]:
        kind, key = ("ratio", "factor") if dark else ("difference", "gap")
        for dot in self._shapes(2):
            if dot.rounded and dot.is_dark == dark and (not dot.text or whole(dot.text)):
                value = {key: whole(dot.text)} if dot.text else {}
                yield {"type": kind, "cells": dot.cells, **value}, [dot]

    def _xv(self) -> Iterator[Reading]:
        for mark in self._shapes(2):
            if total := XV_TOTALS.get(mark.text.upper()):
                yield {"type": "xv", "cells": mark.cells, "total": total}, [mark]

    def _quadruples(self) -> Iterator[Reading]:
        corners: dict[tuple[Cell, ...], list[Shape]] = defaultdict(list)
        for shape in self._shapes(4):
            corners[tuple(shape.cells)].append(shape)
        for cells, shapes in corners.items():
            if digits := re.findall("[0-9]", "".join(shape.text for shape in shapes)):
                rule = {"type": "quadruple", "cells": cells, "digits": list(map(int, digits))}
                yield rule, list(shapes)

    def _outside(self, kind: str) -> Iterator[Reading]:
        for label in self._shapes(1):
            cells, total = seen_from(label.cells[0], self.size), whole(label.text)
            if cells and total is not None:
                yield {"type": kind, "cells": cells, "total": total}, [label]

    def _counting_circles(self) -> Iterator[Reading]:
        circles = [disc for discs in self._discs().values() for disc in discs if disc.rounded]
        cells = list(dict.fromkeys(circle.cells[0] for circle in circles))
        yield {"type": "counting-circles", "cells": cells}, list(circles)

    def _parity(self, kind: str, *, rounded: bool) -> Iterator[Reading]:
        for cell, discs in self._discs().items():
            if marks := [disc for disc in discs if disc.rounded == rounded]:
                yield {"type": kind, "cells": [cell]}, list(marks)
