"""A step's pattern, drawn. Each role has a shape of its own as well as a colour."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import dist

from ..core.cells import SYMBOLS, Cell
from ..logic.step import Candidate, Link, Step
from .board import Board
from .card import KeyEntry
from .geometry import Plane, barbs, toward
from .scene import INK, PAPER, XY, Box, Font, Item, Path, Pen, Text, disc, strokes

_GREEN, _RED = "#17752f", "#c4261d"
_CHAIN_COLOURS = ("#1463d6", "#c25e00", "#8438c9", "#007f7a")
_HOUSE = Pen("#dbe9fb", "#7fa9de", 1.5)
_CELL = Pen("#fff0a8", "#cfa600", 1.5)

_Badge = Callable[[XY, float], Iterator[Item]]


def _on(centre: XY, radius: float) -> Iterator[Item]:
    yield disc(centre, radius, Pen("#a9e8b0", _GREEN))


def _off(centre: XY, radius: float) -> Iterator[Item]:
    yield Box(centre, 1.8 * radius, 1.8 * radius, 0, Pen("#e7e1f5", "#6b5a9e"))


def _removed(centre: XY, radius: float) -> Iterator[Item]:
    x, y = centre
    yield disc(centre, radius, Pen("#ffc9c4", _RED))
    yield strokes([[(x - radius, y + radius), (x + radius, y - radius)]], Pen(None, _RED, 1.3))


def _placed(centre: XY, radius: float) -> Iterator[Item]:
    yield disc(centre, radius + 1.5, Pen(_GREEN))


_MEANINGS: dict[_Badge, str] = {_placed: "placed", _removed: "removed", _on: "on", _off: "off"}


def _roles(step: Step) -> dict[_Badge, list[Candidate]]:
    """The candidates that wear each badge. What a step concludes comes before its reasons."""
    pattern = step.pattern
    links = [link for chain in pattern.chains for link in chain]
    named = {*pattern.on, *pattern.off}
    on = [c for link in links for c in (link.end if link.strong else link.start) if c not in named]
    off = [c for link in links for c in (link.start if link.strong else link.end) if c not in named]
    concluded = {*step.placements, *step.eliminations}
    return {
        _off: sorted({*pattern.off, *off} - concluded),
        _on: sorted({*pattern.on, *on} - concluded),
        _removed: list(step.eliminations),
        _placed: list(step.placements),
    }


def highlighted(plane: Plane, cells: Iterable[Cell]) -> Iterator[Item]:
    for cell in dict.fromkeys(cells):
        yield Box(plane.at(cell), plane.side - 5, plane.side - 5, 4, _CELL)


def underlay(board: Board, step: Step) -> Iterator[Item]:
    """The houses and cells of the pattern."""
    outlines = [board.plane.outline(cells, 3) for _, cells in step.pattern.houses]
    # Fills come first, so that crossing houses keep their whole outlines.
    for pen in (Pen(_HOUSE.fill), _HOUSE._replace(fill=None)) if outlines[1:] else (_HOUSE,):
        yield from (strokes(loops, pen, closed=True) for loops in outlines)
    yield from highlighted(board.plane, (*step.pattern.cells, *(c for c, _ in step.placements)))


def overlay(board: Board, step: Step) -> Iterator[Item]:
    """The links, and the badges with their digits."""
    plane, font, roles = board.plane, board.pencil_font, _roles(step)
    radius = round(font.size * 0.64, 1)
    for number, chain in enumerate(step.pattern.chains):
        for link in chain:
            yield from _link(plane, link, radius, number)
    for badge, candidates in roles.items():
        for candidate in candidates:
            yield from badge(plane.spot(*candidate), radius)
    for candidate in dict.fromkeys(c for candidates in roles.values() for c in candidates):
        colour = PAPER if candidate in step.placements else INK
        yield Text(plane.spot(*candidate), SYMBOLS[candidate.digit], Font(font.size, colour, True))


def _link(plane: Plane, link: Link, radius: float, chain: int) -> Iterator[Item]:
    starts, ends = ([plane.spot(*c) for c in group] for group in (link.start, link.end))
    if not starts or not ends:
        return
    for group in (starts, ends):
        if len(group) > 1:
            band = Pen(None, _CHAIN_COLOURS[chain % len(_CHAIN_COLOURS)], 2 * radius + 4, (), 0.14)
            yield strokes([sorted(group)], band)
    start, end = min(((a, b) for a in starts for b in ends), key=lambda pair: dist(*pair))
    length = dist(start, end)
    if not length:
        return
    # A bow keeps a link off the candidates in its line, and gives a short one room for its head.
    bow = (max(2.6 * radius, 0) if length < 4 * radius else min(8 + length / 14, 24)) / length
    dx, dy = end[0] - start[0], end[1] - start[1]
    first, second = (
        (start[0] + dx * share + dy * bow, start[1] + dy * share - dx * bow)
        for share in (0.25, 0.75)
    )
    curve = (toward(start, first, radius), first, second, toward(end, second, radius + 1))
    yield from _arrow(curve, link.strong, chain)


def _arrow(curve: Sequence[XY], strong: bool, chain: int) -> Iterator[Item]:
    """Strong links are solid and weak ones dashed. Every second chain has hollow heads."""
    colour = _CHAIN_COLOURS[chain % len(_CHAIN_COLOURS)]
    start, first, second, tip = curve
    pen = Pen(None, colour, 2) if strong else Pen(None, colour, 1.4, (3, 4))
    yield Path((("M", (start,)), ("C", (first, second, toward(tip, second, 3)))), pen)
    head = Pen(PAPER if chain % 2 else colour, colour, 1.2)
    yield strokes([barbs(second, tip, 7, 0.5)], head, closed=True)


def key(steps: Sequence[Step]) -> Iterator[KeyEntry]:
    """What the badges and links in these steps mean."""
    used = {badge for step in steps for badge, wearers in _roles(step).items() if wearers}
    for badge, meaning in _MEANINGS.items():
        if badge in used:
            yield KeyEntry(tuple(badge((5, 0), 7)), meaning)
    links = [link for step in steps for chain in step.pattern.chains for link in chain]
    for strong, meaning in ((True, "strong link"), (False, "weak link")):
        if any(link.strong == strong for link in links):
            pen = Pen(None, INK, 2) if strong else Pen(None, INK, 1.4, (3, 4))
            yield KeyEntry((strokes([[(-12, 0), (12, 0)]], pen),), meaning)
    if any(len(step.pattern.chains) > 1 for step in steps):
        for number, meaning in enumerate(("first chain", "second chain")):
            sample = _arrow([(-12, 0), (-4, 0), (4, 0), (13, 0)], True, number)
            yield KeyEntry(tuple(sample), meaning)
