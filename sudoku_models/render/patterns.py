"""A step's pattern, drawn. Each role has a shape of its own as well as a colour."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import dist

from ..core.cells import Cell, Region
from ..core.grid import Grid
from ..core.view import NO_BLAME, Blame
from ..core.wording import listed
from ..logic.step import Candidate, Link, Step
from . import findings
from .canvas import Canvas
from .card import KeyEntry
from .frames import MOST_LINKS, links_in
from .geometry import Plane, barbs, toward
from .layout import CELL_NAME, Contents
from .scene import INK, PAPER, XY, Box, Font, Item, Path, Pen, Segment, Text, disc, strokes

_GREEN, _RED, _SUPPOSED = "#17752f", "#c4261d", "#b45600"
_FOUND = "#12a63b"
_VEIL = Pen(PAPER, opacity=0.85)
_CHAIN_COLOURS = ("#1463d6", "#c25e00", "#8438c9", "#007f7a")
_HOUSE = Pen("#e4eefc", "#7fa9de", 1.5)
_BLAMED = Pen(None, _RED, 2.5)
_CELL = Pen("#fff7cf", "#cfa600", 1.5)

_Badge = Callable[[Sequence[XY], float], Iterator[Item]]
"""Draws a badge of some radius at each of some spots."""


def _on(spots: Sequence[XY], radius: float) -> Iterator[Item]:
    return (disc(spot, radius, Pen("#b4edba", _GREEN)) for spot in spots)


def _off(spots: Sequence[XY], radius: float) -> Iterator[Item]:
    reach, corners = int(radius), ((-1, -1), (1, -1), (1, 1), (-1, 1))
    squares = ([(x + dx * reach, y + dy * reach) for dx, dy in corners] for x, y in spots)
    yield strokes(squares, Pen("#e0d8f3", "#5b4896"), closed=True)


def _elimination(spots: Sequence[XY], radius: float) -> Iterator[Item]:
    yield from (disc(spot, radius, Pen("#ffd0cb", _RED)) for spot in spots)
    yield _slashes(spots, int(radius), _RED)


def _strike(spots: Sequence[XY], radius: float) -> Iterator[Item]:
    yield from (disc(spot, radius - 1, _VEIL._replace(opacity=0.6)) for spot in spots)
    yield _slashes(spots, int(radius) - 2, _SUPPOSED)


def _slashes(spots: Sequence[XY], reach: int, colour: str) -> Item:
    slashes = ([(x - reach, y + reach), (x + reach, y - reach)] for x, y in spots)
    return strokes(slashes, Pen(None, colour, 1.3))


def _placement(spots: Sequence[XY], radius: float) -> Iterator[Item]:
    yield from (disc(spot, radius + 2.5, Pen(PAPER, _GREEN, 2)) for spot in spots)
    yield from _on(spots, radius - 0.5)


def _roles(step: Step, written: Contents) -> dict[_Badge, list[Candidate]]:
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
        _elimination: step.eliminations,
        _placement: step.placements,
    }
    return {
        badge: sorted(c for c in candidates if c.digit in written.marks.get(c.cell, ()))
        for badge, candidates in roles.items()
    }


def highlights(plane: Plane, cells: Iterable[Cell]) -> Iterator[Item]:
    if frames := [plane.outline([cell], 3)[0] for cell in dict.fromkeys(cells)]:
        yield strokes(frames, _CELL, closed=True)


def underlay(canvas: Canvas, step: Step) -> Iterator[Item]:
    """The houses and cells of the pattern."""
    yield from _houses(canvas.plane, step.pattern.houses)
    yield from highlights(canvas.plane, (*step.pattern.cells, *(c for c, _ in step.placements)))


def blame_signs(canvas: Canvas, blame: Blame) -> Iterator[Item]:
    """The rules at fault, outlined, and the digits at fault, framed and flagged."""
    for _, cells in _placed_rules(blame, canvas.grid):
        yield strokes(canvas.plane.outline(cells, 4), _BLAMED, closed=True)
    for cell in dict.fromkeys(blame.cells):
        yield from _fault(canvas.plane.at(cell), canvas.plane.side - 6)


def _placed_rules(blame: Blame, grid: Grid) -> list[Region]:
    return [rule for rule in blame.rules if 0 < len(rule.cells) < len(grid.cells)]


def _fault(centre: XY, side: float) -> Iterator[Item]:
    right, bottom = centre[0] + side / 2, centre[1] + side / 2
    flag = [(right, bottom), (right - side / 4, bottom), (right, bottom - side / 4)]
    yield Box(centre, side, side, 0, Pen("#ffd9d5", _RED, 2))
    yield strokes([flag], Pen(_RED), closed=True)


def _houses(plane: Plane, houses: Iterable[Region]) -> Iterator[Item]:
    outlines = [plane.outline(cells, 3) for _, cells in houses]
    # Fills come first, so that crossing houses keep their whole outlines.
    pens = [Pen(_HOUSE.fill), _HOUSE._replace(fill=None)] if outlines[1:] else [_HOUSE]
    for pen in pens:
        yield from (strokes(loops, pen, closed=True) for loops in outlines)


def overlay(canvas: Canvas, step: Step, written: Contents) -> Iterator[Item]:
    """The links and badges, which go under the pencil marks."""
    plane, radius = canvas.plane, _radius(canvas)
    yield from findings.signs(plane, written.findings_of(step), _FOUND)
    chains = step.pattern.chains
    for number, chain in enumerate(chains):
        if links_in(step) <= MOST_LINKS:
            yield from _bands(plane, chain, radius, number)
        curves = [(curve, link.strong) for link in chain if (curve := _curve(plane, link, radius))]
        yield from _arrows(curves, number)
    for badge, candidates in _roles(step, written).items():
        if candidates:
            yield from badge([plane.spot(*candidate) for candidate in candidates], radius)


def _radius(canvas: Canvas) -> float:
    return round(canvas.pencil_font.size * 1.2) / 2


def _groups(links: Iterable[Link]) -> set[tuple[Candidate, ...]]:
    return {group for link in links for group in (link.start, link.end) if len(group) > 1}


def _bands(plane: Plane, links: Sequence[Link], radius: float, chain: int) -> Iterator[Item]:
    """A band through each group of candidates that acts as one."""
    pen = Pen(None, _chain_colour(chain), 2 * radius + 5, opacity=0.16)
    for group in sorted(_groups(links)):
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


def extent_of(plane: Plane, step: Step, written: Contents) -> list[int]:
    """The left, top, right and bottom of the cells that a step argues from or about, if any."""
    pattern = step.pattern
    marks = [*step.placements, *step.eliminations, *pattern.on, *pattern.off]
    marks += [mark for chain in pattern.chains for link in chain for mark in link.start + link.end]
    cells = [*pattern.cells, *(cell for cell, _ in marks)]
    cells += [cell for _, house in pattern.houses for cell in house]
    words = " ".join(map(str, [step.text, *written.findings_of(step)]))
    cells += [Cell(int(row), int(column)) for row, column in CELL_NAME.findall(words)]
    if not (spots := [plane.at(cell) for cell in cells if cell in plane.grid]):
        return []
    ends = ((min, -plane.side / 2), (max, plane.side / 2))
    return [round(end(axis) + reach) for end, reach in ends for axis in zip(*spots, strict=True)]


def suppositions(canvas: Canvas, part: Step, written: Contents) -> Iterator[Item]:
    """What an earlier part of an argument has led to. It goes over the pencil marks."""
    plane = canvas.plane
    yield from findings.signs(plane, written.findings_of(part), _SUPPOSED)
    for cell, digit in part.placements:
        large = canvas.digit(cell, digit)
        yield Box(plane.at(cell), plane.side - 10, plane.side - 10, 4, _VEIL)
        yield large._replace(font=large.font._replace(colour=_SUPPOSED))
    if part.eliminations:
        yield from _strike([plane.spot(*each) for each in part.eliminations], _radius(canvas))


def key(
    written: Contents, step: Step | None, earlier: Sequence[Step] = (), blame: Blame = NO_BLAME
) -> Iterator[KeyEntry]:
    """What each sign on a position means, with those of the `earlier` parts of an argument."""
    grid, known = written.puzzle.grid, dict(written.known)
    if blame.cells:
        yield KeyEntry(tuple(_fault((2, 0), 16)), "at fault")
    if rules := _placed_rules(blame, grid):
        yield _house_entry(rules, grid, _BLAMED)
    now = [step] if step else []
    if step:
        yield from _step_key(step, written)
    for steps, colour, meaning in ((now, _FOUND, "found now"), (earlier, _SUPPOSED, "so far")):
        found = dict(item for each in steps for item in written.findings_of(each).items())
        if any(not isinstance(subject, str) for subject in found):
            yield KeyEntry((Box((0, 0), 18, 4, 2, Pen(colour)),), meaning)
        known |= found
    yield from findings.key(written, known)
    if any(part.placements for part in earlier):
        yield KeyEntry((Text((4, 0), "5", Font(16, _SUPPOSED)),), "follows so far")
    if any(part.eliminations for part in earlier):
        yield KeyEntry(tuple(_strike([(2, 0)], 7)), "ruled out so far")


def _step_key(step: Step, written: Contents) -> Iterator[KeyEntry]:
    pattern, roles = step.pattern, _roles(step, written)
    links = [link for chain in pattern.chains for link in chain]
    meanings = {
        _placement: "placed",
        _elimination: "removed",
        _on: "on" if links else "in the pattern",
        _off: "off" if links or not roles[_on] else "its other part",
    }
    for badge, meaning in meanings.items():
        if roles[badge]:
            yield KeyEntry(tuple(badge([(2, 0)], 7)), meaning)
    if set(roles[_on]) & set(roles[_off]):
        yield KeyEntry((*_off([(2, 0)], 7), *_on([(2, 0)], 7)), "both on and off")
    if pattern.cells or step.placements:
        yield KeyEntry((Box((2, 0), 16, 16, 0, _CELL),), "cells in the argument")
    if pattern.houses:
        yield _house_entry(pattern.houses, written.puzzle.grid, _HOUSE)
    yield from _chain_key(pattern.chains)


def _house_entry(houses: Iterable[Region], grid: Grid, pen: Pen) -> KeyEntry:
    names = list(dict.fromkeys(label for label, _ in houses))
    meaning = (
        grid.worded(listed(names)) if all(names) and len(names) <= 4 else "groups in the argument"
    )
    return KeyEntry((Box((0, 0), 24, 12, 0, pen),), meaning)


def _chain_key(chains: Sequence[Sequence[Link]]) -> Iterator[KeyEntry]:
    links, line = [link for chain in chains for link in chain], [(-12, 0), (12, 0)]
    colour = _chain_colour(0) if len(chains) == 1 else INK
    for strong, meaning in ((True, "strong link"), (False, "weak link")):
        if any(link.strong == strong for link in links):
            yield KeyEntry((strokes([line], _link_pen(strong, colour)),), meaning)
    if len(links) <= MOST_LINKS and _groups(links):
        band = strokes([[(-7, 0), (7, 0)]], Pen(None, colour, 14, opacity=0.16))
        yield KeyEntry((band,), "candidates that act as one")
    if len(chains) > 1:
        colours = len(_CHAIN_COLOURS)
        for first in range(min(len(chains), colours)):
            sample = _arrows([([(-12, 0), (-4, 0), (4, 0), (13, 0)], True)], first)
            yield KeyEntry(
                tuple(sample), f"chain {listed(range(first + 1, len(chains) + 1, colours))}"
            )
