"""A step's pattern, drawn. Each role has a shape of its own as well as a colour."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import dist

from ..core.cells import Cell
from ..logic.step import Candidate, Link, Pattern, Step
from .canvas import Canvas
from .card import KeyEntry
from .geometry import Plane, barbs, toward
from .layout import Written
from .scene import INK, PAPER, XY, Item, Path, Pen, Segment, disc, strokes

_GREEN, _RED = "#17752f", "#c4261d"
_CHAIN_COLOURS = ("#1463d6", "#c25e00", "#8438c9", "#007f7a")
_HOUSE = Pen("#e4eefc", "#7fa9de", 1.5)
_CELL = Pen("#fff7cf", "#cfa600", 1.5)
_MOST_BANDED_LINKS = 20

_Badge = Callable[[Sequence[XY], float], Iterator[Item]]
"""Draws a badge of some radius at each of some spots."""


def _on(spots: Sequence[XY], radius: float) -> Iterator[Item]:
    return (disc(spot, radius, Pen("#b4edba", _GREEN)) for spot in spots)


def _off(spots: Sequence[XY], radius: float) -> Iterator[Item]:
    reach, corners = int(radius), ((-1, -1), (1, -1), (1, 1), (-1, 1))
    squares = ([(x + dx * reach, y + dy * reach) for dx, dy in corners] for x, y in spots)
    yield strokes(squares, Pen("#e0d8f3", "#5b4896"), closed=True)


def _removed(spots: Sequence[XY], radius: float) -> Iterator[Item]:
    yield from (disc(spot, radius, Pen("#ffd0cb", _RED)) for spot in spots)
    reach = int(radius)
    slashes = ([(x - reach, y + reach), (x + reach, y - reach)] for x, y in spots)
    yield strokes(slashes, Pen(None, _RED, 1.3))


def _placed(spots: Sequence[XY], radius: float) -> Iterator[Item]:
    yield from (disc(spot, radius + 2.5, Pen(PAPER, _GREEN, 2)) for spot in spots)
    yield from _on(spots, radius - 0.5)


def _roles(step: Step, written: Written) -> dict[_Badge, list[Candidate]]:
    """The pencil marks that wear each badge. What a step concludes comes before its reasons."""
    pattern, concluded = step.pattern, {*step.placements, *step.eliminations}
    on, off, named = set(pattern.on), set(pattern.off), {*pattern.on, *pattern.off}
    for start, end, strong in (link for chain in pattern.chains for link in chain):
        on |= set(end if strong else start) - named
        off |= set(start if strong else end) - named
    # Where one chain turns a candidate on and another turns it off, it wears both badges.
    ends = [(c, chain[-1].strong) for chain in pattern.chains if chain for c in chain[-1].end]
    clashes = {c for c, strong in ends if strong and (c, False) in ends}
    roles: dict[_Badge, Iterable[Candidate]] = {
        _off: (off | clashes) - concluded,
        _on: (on | clashes) - concluded,
        _removed: step.eliminations,
        _placed: step.placements,
    }
    return {
        badge: sorted(c for c in candidates if c.digit in written.marks.get(c.cell, ()))
        for badge, candidates in roles.items()
    }


def highlighted(plane: Plane, cells: Iterable[Cell]) -> Iterator[Item]:
    if frames := [plane.outline([cell], 3)[0] for cell in dict.fromkeys(cells)]:
        yield strokes(frames, _CELL, closed=True)


def underlay(
    canvas: Canvas, pattern: Pattern, placements: Iterable[Candidate] = ()
) -> Iterator[Item]:
    """The houses and cells of the pattern."""
    outlines = [canvas.plane.outline(cells, 3) for _, cells in pattern.houses]
    # Fills come first, so that crossing houses keep their whole outlines.
    for pen in (Pen(_HOUSE.fill), _HOUSE._replace(fill=None)) if outlines[1:] else (_HOUSE,):
        yield from (strokes(loops, pen, closed=True) for loops in outlines)
    yield from highlighted(canvas.plane, (*pattern.cells, *(cell for cell, _ in placements)))


def overlay(canvas: Canvas, step: Step, written: Written) -> Iterator[Item]:
    """The links and badges, which go under the pencil marks."""
    plane, radius = canvas.plane, round(canvas.pencil_font.size * 1.2) / 2
    chains = step.pattern.chains
    for number, chain in enumerate(chains):
        if sum(map(len, chains)) <= _MOST_BANDED_LINKS:
            yield from _bands(plane, chain, radius, number)
        curves = [(curve, link.strong) for link in chain if (curve := _curve(plane, link, radius))]
        yield from _arrows(curves, number)
    for badge, candidates in _roles(step, written).items():
        if candidates:
            yield from badge([plane.spot(*candidate) for candidate in candidates], radius)


def _bands(plane: Plane, links: Sequence[Link], radius: float, chain: int) -> Iterator[Item]:
    """A band through each group of candidates that acts as one."""
    groups = {group for link in links for group in (link.start, link.end) if len(group) > 1}
    pen = Pen(None, _chain_colour(chain), 2 * radius + 5, opacity=0.16)
    for group in sorted(groups):
        yield strokes([sorted(plane.spot(*candidate) for candidate in group)], pen)


def _curve(plane: Plane, link: Link, radius: float) -> list[XY]:
    """The four points of a curve between the nearest members of a link's two ends."""
    pairs = [(plane.spot(*a), plane.spot(*b)) for a in link.start for b in link.end if a != b]
    if not pairs:
        return []
    start, end = min(pairs, key=lambda pair: dist(*pair))
    length, dx, dy = dist(start, end), end[0] - start[0], end[1] - start[1]
    # A bow keeps a link off the candidates in its line, and gives a short one room for its head.
    bow = (2.6 * radius if length < 4 * radius else min(8 + length / 14, 24)) / length
    first, second = (
        (start[0] + dx * share + dy * bow, start[1] + dy * share - dx * bow)
        for share in (0.25, 0.75)
    )
    return [toward(start, first, radius), first, second, toward(end, second, radius + 1)]


def _arrows(curves: Sequence[tuple[Sequence[XY], bool]], chain: int) -> Iterator[Item]:
    """Strong links are solid and weak ones dashed. Every second chain has hollow heads."""
    colour = _chain_colour(chain)
    shafts: dict[bool, list[Segment]] = {}
    for (start, first, second, tip), strong in curves:
        points = [(round(x), round(y)) for x, y in (start, first, second, toward(tip, second, 4))]
        shafts.setdefault(strong, []).extend([("M", (points[0],)), ("C", tuple(points[1:]))])
    for strong, segments in shafts.items():
        yield Path(tuple(segments), _link_pen(strong, colour))
    if heads := [barbs(second, tip, 7, 0.5) for (_, _, second, tip), _ in curves]:
        yield strokes(heads, Pen(PAPER if chain % 2 else colour, colour, 1.2), closed=True)


def _chain_colour(chain: int) -> str:
    return _CHAIN_COLOURS[chain % len(_CHAIN_COLOURS)]


def _link_pen(strong: bool, colour: str) -> Pen:
    return Pen(None, colour, 2) if strong else Pen(None, colour, 1.5, (3, 4))


def key(frames: Sequence[tuple[Step, Written]]) -> Iterator[KeyEntry]:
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
            yield KeyEntry((strokes([[(-12, 0), (12, 0)]], _link_pen(strong, INK)),), meaning)
    if any(len(step.pattern.chains) > 1 for step in steps):
        for number, meaning in enumerate(("chain 1", "chain 2")):
            sample = _arrows([([(-12, 0), (-4, 0), (4, 0), (13, 0)], True)], number)
            yield KeyEntry(tuple(sample), meaning)
