"""A puzzle's grid with the marks of its rules, ready to take digits and highlights."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from ..core.cells import SYMBOLS, Cell, RegionMap
from ..core.marks import Area, Caption, Label, Line, Outline, Point, Shape
from ..core.puzzle import Puzzle
from ..core.wording import counted, listed
from ..formats import legend
from . import ornaments, regions
from .card import Bounds, KeyEntry
from .geometry import Plane
from .layout import (
    digit_words,
    headings,
    keypad,
    lettered_regions,
    marks_of,
    named_regions,
    solid_cells,
)
from .lettering import font_size, width_of
from .palette import PENCIL, SOLVED
from .repeats import repeats
from .scene import INK, MUTED, Font, Item, Text

_Kind = TypeVar("_Kind")
_HEADING = Font(15, MUTED, bold=True)
_MOST_CAPTIONS = 12


class Canvas:
    """The parts of a picture that depend on the puzzle alone.

    `pencil_room` is the distance that pencil marks need between them, or 0 if there are none.
    `coordinates` shows the names that sentences use. Walled regions that are not `tinted` stay
    white, for highlights to stand out. A `layout` is drawn instead of the grid's, and may be
    unfinished. A `solution` brings its layers.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        pencil_room: float = 0,
        coordinates: bool = False,
        tinted: bool = True,
        layout: RegionMap | None = None,
        solution: Mapping[Cell, int] | None = None,
    ) -> None:
        self.puzzle = puzzle
        self.grid = puzzle.grid if layout is None else replace(puzzle.grid, layout=layout)
        self.headings = headings(puzzle, coordinates)
        self._marks = marks_of(puzzle, solution)
        self._solution = solution or {}
        self._solid = solid_cells(self.grid, self._marks)
        self._words = digit_words(puzzle)
        self._areas = [*regions.layout_areas(self.grid), *self._all(Area)]
        self._tints = tinted
        # Where rows and columns play no part, as in Suguru, players expect plain regions.
        self._tints_regions = tinted and (self.grid.lines or bool(puzzle.labels or layout))
        self._lines = ornaments.LineStyles(self._all(Line))
        self._corners = regions.corner_labels(self.grid, self._labelled_groups())
        jigsaw = self.grid.lines and isinstance(self.grid.layout, RegionMap)
        named = puzzle.labels and puzzle.labels.regions
        self._lettered = (
            lettered_regions(self.grid) if (coordinates or jigsaw) and not named else ()
        )
        crowded = bool(self._corners or self._lettered or self._all(Outline))
        self.plane = Plane(self.grid, self._side(pencil_room, crowded), crowded)

    def _all(self, kind: type[_Kind]) -> list[_Kind]:
        return [mark for mark in self._marks if isinstance(mark, kind)]

    def _labelled_groups(self) -> list[Area | Outline]:
        names = {cells: name for name, cells in named_regions(self.puzzle, self._marks)}
        areas = [replace(area, label="") if area.cells in names else area for area in self._areas]
        return [*(Area(cells, name) for cells, name in names.items()), *areas, *self._all(Outline)]

    def _side(self, pencil_room: float, crowded: bool) -> int:
        longest = max(self.grid.rows, self.grid.columns)
        side = 52.0 if longest <= 6 else 44 if longest <= 12 else 34
        least, share = (44, 0.78) if crowded else (0, 0.9)
        side = max(side, least, pencil_room * keypad(self.grid)[1] / share)
        if labels := self.puzzle.labels:
            words = (*labels.digits, *labels.columns)
            side = max(side, min(96, 12 + max((width_of(w, 14) for w in words), default=0)))
        return 2 * round(side / 2)

    def background(self) -> Iterator[Item]:
        """What lies under the highlights."""
        areas = [
            area for area in self._areas if area.colour or not area.bordered or self._tints_regions
        ]
        yield from regions.tints(self.plane, areas)
        named = self.puzzle.labels and self.puzzle.labels.digits
        if self._tints and not areas and (named or len(self.grid.digits) == 2):
            yield from regions.digit_tints(self.plane, self._solution)
        yield from ornaments.solids(self.plane, self._solid)

    def foreground(self) -> Iterator[Item]:
        """What lies over the highlights and under the digits."""
        plane = self.plane
        yield regions.rulings(plane)
        yield from self._lines.draw_all(plane, in_ink=False)
        yield regions.walls(plane, self._areas)
        yield from regions.cages(plane, self._all(Outline), self._corners)
        for shape in sorted(self._all(Shape), key=lambda shape: -shape.width):
            yield from ornaments.shape(shape, plane.at(shape.centre), plane.side)
        yield from self._lines.draw_all(plane, in_ink=True)
        yield from regions.corner_texts(plane, self._corners)
        yield from regions.letters(plane, self._lettered)
        yield from regions.colour_names(plane, self._areas)
        yield from ornaments.labels(plane, self._all(Label))
        yield from self._headings()

    def digits(self, digits: Mapping[Cell, int]) -> list[Item]:
        """Givens in bold black, and other digits in plain blue."""
        return [self.digit(cell, digit) for cell, digit in digits.items()]

    def digit(self, cell: Cell, digit: int) -> Text:
        given, words, side = cell in self.puzzle.givens, self._words[digit], self.plane.side
        largest = min(round(side * 0.58), 42) if words == SYMBOLS[digit] else 18
        font = Font(font_size(words, largest, side - 8), INK if given else SOLVED, bold=given)
        x, y = self.plane.at(cell)
        return Text((x, y + 2 if self.plane.crowded else y), words, font)

    @cached_property
    def pencil_font(self) -> Font:
        return Font(min(14, round(min(self.plane.pitch) * 0.8)), PENCIL)

    def pencil_marks(self, candidates: Iterable[tuple[Cell, int]]) -> Iterator[Text]:
        return (Text(self.plane.spot(c, d), SYMBOLS[d], self.pencil_font) for c, d in candidates)

    def _marked_bounds(self) -> Bounds:
        """The extent of the grid and of the clues around it."""
        reaches: list[tuple[Point, float]] = [
            *((point, line.width / 2) for line in self._all(Line) for point in line.points),
            *((label.centre, max(label.size * 0.75, 0.18)) for label in self._all(Label)),
            *((s.centre, min(s.width, s.height or s.width) / 2) for s in self._all(Shape)),
            *((cell, 0.5) for cell in self._solid),
            ((1, 1), 0.5),
            ((self.grid.rows, self.grid.columns), 0.5),
        ]
        left, top = self.plane.at(tuple(min(at[n] - pad for at, pad in reaches) for n in (0, 1)))
        right, bottom = self.plane.at(
            tuple(max(at[n] + pad for at, pad in reaches) for n in (0, 1))
        )
        return Bounds(left, top, right, bottom)

    def _headings(self) -> Iterator[Item]:
        inner, (rows, columns) = self._marked_bounds(), self.headings
        font = _HEADING if self.puzzle.labels else Font(self.plane.small_print, MUTED)
        for number, words in enumerate(rows, 1):
            size = font_size(words, font.size, 160)
            at = (inner.left - 7, self.plane.at((number, 1))[1])
            yield Text(at, words, font._replace(size=size, anchor="end"))
        for number, words in enumerate(columns, 1):
            size = font_size(words, font.size, self.plane.side - 4)
            at = (self.plane.at((1, number))[0], inner.top - 11)
            yield Text(at, words, font._replace(size=size))

    def bounds(self) -> Bounds:
        inner, (rows, columns) = self._marked_bounds(), self.headings
        widths = (7 + min(160, width_of(words, _HEADING.size)) for words in rows)
        top = inner.top - 18 if columns else inner.top
        return inner._replace(left=inner.left - max(widths, default=0), top=top)

    def key(self, colours: bool = False) -> list[KeyEntry]:
        """With `colours`, each entry names its colour, for a page that has none."""
        colours = colours or regions.in_several_colours(self._areas)
        return list(ornaments.key(repeats(self.puzzle)[0], self.grid, self._lines, colours))

    def captions(self) -> list[str]:
        """The rules that have no place on the grid. None goes unmentioned."""
        rules = self.puzzle.rules
        placed = legend.outside_captions(rules, self.grid)
        captions = [placed.get(caption.text, caption.text) for caption in self._all(Caption)]
        if (extra := len(captions) - _MOST_CAPTIONS) > 1:
            captions[_MOST_CAPTIONS:] = [f"And {counted(extra, 'more rule')}."]
        if len(captions) > 5:
            captions = [" ".join(captions)]
        soft = [rule.title for rule in rules if rule.is_soft]
        unseen = [rule.title for rule in rules if not rule.picture(self.grid) and rule.draw]
        for lead, titles in (("May be broken, at a cost", soft), ("Not drawn", unseen)):
            if len(titles) > 5:
                titles[4:] = [counted(len(titles) - 4, "more rule")]
            if titles:
                captions.append(self.grid.worded(f"{lead}: {listed(titles)}."))
        return captions
