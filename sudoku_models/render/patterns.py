"""A step's pattern, drawn. Each role has a shape of its own as well as a colour."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import dist

from ..core.cells import Cell
from ..logic.step import Candidate, Link, Pattern, Position, Step
from .board import Board
from .card import KeyEntry
from .geometry import Plane, barbs, toward
from .layout import open_candidates
from .scene import INK, PAPER, XY, Box, Item, Path, Pen, disc, strokes

_GREEN, _RED = "#17752f", "#c4261d"
_CHAIN_COLOURS = ("#1463d6", "#c25e00", "#8438c9", "#007f7a")
_HOUSE = Pen("#dbe9fb", "#7fa9de", 1.5)
_CELL = Pen("#fff0a8", "#cfa600", 1.5)

_Badge = Callable[[Sequence[XY], float], Iterator[Item]]
"""Draws a badge of some radius at each of some spots."""


def _on(spots: Sequence[XY], radius: float) -> Iterator[Item]:
    return (disc(spot, radius, Pen("#b4edba", _GREEN)) for spot in spots)


def _off(spots: Sequence[XY], radius: float) -> Iterator[Item]:
    return (
        Box(spot, 2 * radius - 2, 2 * radius - 2, 0, Pen("#e7e1f5", "#6b5a9e")) for spot in spots
    )


def _removed(spots: Sequence[XY], radius: float) -> Iterator[Item]:
    yield from (disc(spot, radius, Pen("#ffd0cb", _RED)) for spot in spots)
    slashes = ([(x - radius, y + radius), (x + radius, y - radius)] for x, y in spots)
    yield strokes(slashes, Pen(None, _RED, 1.3))


def _placed(spots: Sequence[XY], radius: float) -> Iterator[Item]:
    yield from (disc(spot, radius + 2.5, Pen(PAPER, _GREEN, 2)) for spot in spots)
    yield from _on(spots, radius - 0.5)


def _roles(step: Step, position: Position) -> dict[_Badge, list[Candidate]]:
    """The pencil marks that wear each badge. What a step concludes comes before its reasons."""
    pattern, concluded = step.pattern, {*step.placements, *step.eliminations}
    on, off, named = set(pattern.on), set(pattern.off), {*pattern.on, *pattern.off}
    for start, end, strong in (link for chain in pattern.chains for link in chain):
        on |= set(end if strong else start) - named
        off |= set(start if strong else end) - named
    roles: dict[_Badge, Iterable[Candidate]] = {
        _off: off - concluded,
        _on: on - concluded,
        _removed: step.eliminations,
        _placed: step.placements,
    }
    marks = open_candidates(position)
    return {
        badge: sorted(c for c in candidates if c.digit in marks.get(c.cell, ()))
        for badge, candidates in roles.items()
    }


def highlighted(plane: Plane, cells: Iterable[Cell]) -> Iterator[Item]:
    for cell in dict.fromkeys(cells):
        yield Box(plane.at(cell), plane.side - 5, plane.side - 5, 4, _CELL)


def underlay(
    board: Board, pattern: Pattern, placements: Iterable[Candidate] = ()
) -> Iterator[Item]:
    """The houses and cells of the pattern."""
    outlines = [board.plane.outline(cells, 3) for _, cells in pattern.houses]
    # Fills come first, so that crossing houses keep their whole outlines.
    for pen in (Pen(_HOUSE.fill), _HOUSE._replace(fill=None)) if outlines[1:] else (_HOUSE,):
        yield from (strokes(loops, pen, closed=True) for loops in outlines)
    yield from highlighted(board.plane, (*pattern.cells, *(cell for cell, _ in placements)))


def overlay(board: Board, step: Step, position: Position) -> Iterator[Item]:
    """The links and badges, which go under the position's pencil marks."""
    plane, radius = board.plane, round(board.pencil_font.size * 0.66)
    for number, chain in enumerate(step.pattern.chains):
        for link in chain:
            yield from _link(plane, link, radius, number)
    for badge, candidates in _roles(step, position).items():
        if candidates:
            yield from badge([plane.spot(*candidate) for candidate in candidates], radius)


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
    bow = (2.6 * radius if length < 4 * radius else min(8 + length / 14, 24)) / length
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


def key(frames: Sequence[tuple[Step, Position]]) -> Iterator[KeyEntry]:
    """What the badges and links in these steps mean."""
    steps = [step for step, _ in frames]
    links = [link for step in steps for chain in step.pattern.chains for link in chain]
    used = {badge for frame in frames for badge, wearers in _roles(*frame).items() if wearers}
    meanings = {
        _placed: "placed",
        _removed: "removed",
        _on: "on" if links else "in the pattern",
        _off: "off" if links else "its other part",
    }
    for badge, meaning in meanings.items():
        if badge in used:
            yield KeyEntry(tuple(badge([(4, 0)], 7)), meaning)
    for strong, meaning in ((True, "strong link"), (False, "weak link")):
        if any(link.strong == strong for link in links):
            pen = Pen(None, INK, 2) if strong else Pen(None, INK, 1.4, (3, 4))
            yield KeyEntry((strokes([[(-12, 0), (12, 0)]], pen),), meaning)
    if any(len(step.pattern.chains) > 1 for step in steps):
        for number, meaning in enumerate(("first chain", "second chain")):
            sample = _arrow([(-12, 0), (-4, 0), (4, 0), (13, 0)], True, number)
            yield KeyEntry(tuple(sample), meaning)
