"""The rules' lines, shapes and labels, drawn, and the key that says what they mean."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from ..core.cells import Cell
from ..core.grid import Grid
from ..core.marks import Area, Colour, Label, Line, Point, Shape
from ..core.rule import Rule
from .card import KeyEntry
from .geometry import Plane, barbs
from .lettering import font_size, printable
from .palette import BLACK, SOLID, TONES, WHITE
from .scene import INK, PAPER, XY, Box, Font, Item, Pen, Text, strokes

_WIDE = 0.1
_DOT = 0.35
_SOLID_RULING = "#9aa1ad"
_TEXTURES = ((), (0.1, 5), (7, 6), (9, 5, 0.1, 5), (2, 12), (18, 6), (0.1, 4, 0.1, 12), (3, 4))
"""Dashes for a white thread down a line, which tells it from lines of other colours."""


class LineStyles:
    """Draws lines so that no two kinds differ by colour alone."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = lines
        self._colours: dict[tuple[float, bool, bool], list[Colour]] = {}
        for line in lines:
            alike = self._colours.setdefault(_form(line), [])
            if line.colour not in alike:
                alike.append(line.colour)

    def draw_all(self, plane: Plane, in_ink: bool) -> Iterator[Item]:
        """The coloured lines, or the signs in ink. Thin ones go over wide ones."""
        for line in sorted(self._lines, key=lambda line: -line.width):
            if (line.colour == "ink") == in_ink:
                yield from self.draw(line, [*map(plane.at, line.points)], plane.side)

    def draw(self, line: Line, points: Sequence[XY], side: float) -> Iterator[Item]:
        tones, width = TONES[line.colour], round(line.width * side, 1)
        pen = Pen(stroke=tones.medium if line.width >= _WIDE else tones.strong, width=width)
        if line.colour == "ink" and len({(round(r), round(c)) for r, c in line.points}) > 1:
            # A rim keeps a sign apart from the wall that it sits on.
            yield strokes([points], Pen(stroke=PAPER, width=width + 4))
        elif line.colour != "ink" and line.width < _WIDE:
            pen = pen._replace(opacity=0.65)  # digits must show through
        dashes = (round(1.2 * width + 2), round(1.8 * width + 2)) if line.dashed else ()
        yield strokes([points], pen._replace(dashes=dashes))
        alike = self._colours.get(_form(line), [])
        if line.colour in alike[1:]:
            texture = _TEXTURES[(alike.index(line.colour) - 1) % len(_TEXTURES)]
            yield strokes([points], Pen(stroke=PAPER, width=round(width / 3.5, 1), dashes=texture))
        if line.arrowhead and len(points) > 1:
            yield strokes([barbs(points[-2], points[-1], 2 + 2.4 * width, 0.8)], pen)


def _form(line: Line) -> tuple[float, bool, bool]:
    return line.width, line.dashed, line.arrowhead


def shape(mark: Shape, centre: XY, side: float) -> Iterator[Item]:
    width, height = mark.width * side, (mark.height or mark.width) * side
    fill = TONES[mark.fill].medium if mark.fill else None
    border = TONES[mark.border].strong if mark.border else None
    if mark.fill == mark.border:
        border = fill
    ink = PAPER if mark.fill == "ink" else INK
    if mark.width <= _DOT and mark.fill in ("ink", "paper"):
        fill, ink = (BLACK, WHITE) if mark.fill == "ink" else (WHITE, BLACK)
    pen = Pen(fill, border, 1.3 if mark.border == "ink" else 2)
    x, y = centre
    if mark.form == "diamond":
        tips = [(x, y - height / 2), (x + width / 2, y), (x, y + height / 2), (x - width / 2, y)]
        yield strokes([tips], pen, closed=True)
    else:
        radius = min(width, height) / 2 if mark.form == "round" else 0
        yield Box(centre, width, height, radius, pen)
    if words := printable(mark.text):
        cut = (len(words) + 1) // 2
        rows = [words[:cut], words[cut:]] if len(words) > 2 and words.isalnum() else [words]
        size = font_size(rows[0], height * (0.4 if rows[1:] else 0.75), width * 0.68)
        font = Font(size, ink)
        for number, row in enumerate(rows):
            yield Text((x, y + (number - (len(rows) - 1) / 2) * size * 0.92), row, font)


def solids(plane: Plane, totals: Mapping[Cell, tuple[str, str]]) -> Iterator[Item]:
    """Cells that do not exist. One with Kakuro's totals is split: down below, across above."""
    side, clued = plane.side, {cell: both for cell, both in totals.items() if any(both)}
    pen, font = Pen(SOLID, _SOLID_RULING), Font(round(side * 0.32), WHITE, bold=True)
    yield from (Box(plane.at(cell), side, side, 0, pen) for cell in totals)
    for (row, column), both in clued.items():
        ends = [plane.at((row + half, column + half)) for half in (-0.5, 0.5)]
        yield strokes([ends], Pen(stroke=_SOLID_RULING))
        for words, way in zip(both, (0.22, -0.22), strict=True):
            if words:
                size = font_size(words, font.size, side * 0.45)
                yield Text(plane.at((row + way, column - way)), words, font._replace(size=size))


def labels(plane: Plane, marks: Iterable[Label]) -> Iterator[Item]:
    """The labels. Those on one spot are written together."""
    by_spot: dict[Point, list[Label]] = {}
    for mark in marks:
        by_spot.setdefault(mark.centre, []).append(mark)
    for centre, together in by_spot.items():
        words = printable("/".join(mark.text for mark in together))
        size = font_size(words, together[0].size * plane.side, max(1, len(words) / 5) * plane.side)
        yield Text(plane.at(centre), words, Font(size))


def key(rules: Iterable[Rule], grid: Grid, lines: LineStyles, colours: bool) -> Iterator[KeyEntry]:
    """A sample of each kind of line and coloured area, under its rule's type."""
    seen = set()
    for rule in _innermost(rules):
        marks = rule.picture(grid)
        coloured = [mark for mark in marks if isinstance(mark, Line | Area) and mark.colour]
        # Signs in ink, such as an inequality, speak for themselves.
        if not coloured or any(mark.colour == "ink" for mark in coloured):
            continue
        if (rule.kind, (sample := coloured[0]).colour) in seen:
            continue
        seen.add((rule.kind, sample.colour))
        meaning = rule.kind.replace("-", " ") + (f" ({sample.colour})" if colours else "")
        if isinstance(sample, Line):
            items = list(lines.draw(sample, [(-11, 0), (11, 0)], 36))
            if end := next((m for m in marks if isinstance(m, Shape) and not m.text), None):
                bare = Shape(end.centre, end.form, min(end.width, 0.8), None, end.fill, end.border)
                items += shape(bare, (-8, 0), 20)
        else:
            colour = sample.colour or "grey"
            items = [Box((0, 0), 16, 16, 0, Pen(TONES[colour].pale, TONES[colour].strong))]
        yield KeyEntry(tuple(items), meaning)


def _innermost(rules: Iterable[Rule]) -> Iterator[Rule]:
    """The rules, with those that combine others replaced by their parts."""
    for rule in rules:
        fields = [value for value in vars(rule).values() if isinstance(value, tuple)]
        parts = [part for value in fields for part in value if isinstance(part, Rule)]
        yield from _innermost(parts) if parts else [rule]
