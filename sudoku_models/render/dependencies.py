"""The dependency graph of an explanation, drawn in layers from the top down."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from ..core.wording import counted
from ..logic.step import Step
from ..solving.explanation import Explanation
from .card import Bounds, KeyEntry, Words, card
from .geometry import barbs
from .grids import technique_title
from .layering import Stop, lay_out
from .lettering import font_size, printable
from .palette import TONES
from .scene import (
    INK,
    MUTED,
    PAPER,
    XY,
    Box,
    Font,
    Item,
    Path,
    Pen,
    Picture,
    Segment,
    Text,
    strokes,
)

_WIDTH, _HEIGHT = 86, 28
_ACROSS, _DOWN = 96, 54
_LANE = 8
_WIDEST = 7
_PLACES = Pen(PAPER, MUTED)
_REMOVES = Pen(TONES["orange"].pale, TONES["orange"].strong, 1.5)
_EDGE = Pen(stroke=TONES["grey"].strong)
_LONGEST = Pen(stroke=INK, width=2)


def dependency_graph(explanation: Explanation, *, title: str | None = None) -> Picture:
    """Each step below the steps that it rests on, with the longest chain in bold.

    An arrow that other arrows imply is left out. For a small picture of what one cell needs,
    pass `explanation.why(cell)`.
    """
    import networkx as nx

    steps = explanation.steps
    graph = nx.transitive_reduction(explanation.graph())
    chain = explanation.longest_chain()
    needs = [sorted(graph.pred[number]) for number in range(len(steps))]
    trunks = lay_out(needs, _ACROSS, _LANE, _WIDEST)
    spots = {number: _spot(trunk[0]) for number, trunk in trunks.items()}
    bold = set(pairwise(chain))
    items = [
        *_arrows(trunks, sorted(set(graph.edges) - bold), _EDGE),
        *_arrows(trunks, sorted(bold), _LONGEST),
        *_nodes(steps, spots),
    ]
    stops = [stop for trunk in trunks.values() for stop in trunk]
    bounds = Bounds(
        min((stop.x - stop.width / 2 for stop in stops), default=0),
        -_HEIGHT / 2,
        max((stop.x + stop.width / 2 for stop in stops), default=0),
        max((y for _, y in spots.values()), default=0) + _HEIGHT / 2,
    )
    sentence = f"{counted(len(steps), 'step')}; the longest chain has {len(chain)}."
    key = [
        KeyEntry((Box((0, 0), 24, 14, 7, _PLACES),), "places a digit"),
        KeyEntry((Box((0, 0), 24, 14, 0, _REMOVES),), "other deduction"),
        KeyEntry((strokes([[(-12, 0), (12, 0)]], _LONGEST),), "longest chain"),
    ]
    words = Words("What each step rests on" if title is None else title, [sentence], key)
    return card(items, bounds, words, f"A dependency graph of {sentence}")


def _spot(stop: Stop) -> XY:
    return round(stop.x), stop.layer * _DOWN


def _arrows(
    trunks: Mapping[int, list[Stop]], edges: Sequence[tuple[int, int]], pen: Pen
) -> Iterator[Item]:
    hops: dict[tuple[Stop, Stop], None] = {}
    for source, target in edges:
        end = trunks[target][0]
        route = [stop for stop in trunks[source] if stop.layer < end.layer]
        hops |= dict.fromkeys(pairwise([*route, end]))
    yield Path(tuple(_hops(hops)), pen)
    tips = sorted({_spot(trunks[target][0]) for _, target in edges})
    heads = [barbs((x, y - _HEIGHT), (x, y - _HEIGHT / 2), 5) for x, y in tips]
    yield strokes(heads, Pen(INK if pen == _LONGEST else MUTED), closed=True)


def _hops(hops: Iterable[tuple[Stop, Stop]]) -> Iterator[Segment]:
    """Curves across the gaps between layers, and straight lines down the lanes within them."""
    lane = None
    for upper, lower in hops:
        (x, y), (end_x, end_y) = _spot(upper), _spot(lower)
        middle, bottom = (y + end_y) / 2 - 2, end_y - _HEIGHT / 2 - 4
        if upper is not lane:
            yield "M", ((x, y + _HEIGHT / 2),)
        if x != end_x:
            yield "C", ((x, middle + 4), (end_x, middle - 4), (end_x, bottom))
        lane = lower if lower.width == _LANE else None
        if lane or x == end_x:
            yield "L", ((end_x, end_y + _HEIGHT / 2 if lane else bottom),)


def _nodes(steps: Sequence[Step], spots: dict[int, XY]) -> Iterator[Item]:
    """Boxes, then results, then techniques: shapes of one style are cheaper side by side."""
    for number in sorted(spots, key=lambda number: bool(steps[number].placements)):
        radius, pen = (_HEIGHT / 2, _PLACES) if steps[number].placements else (0, _REMOVES)
        yield Box(spots[number], _WIDTH, _HEIGHT, radius, pen)
    for number, (x, y) in spots.items():
        step = steps[number]
        results = [*map(str, step.placements), *(c.removal for c in step.eliminations)]
        words = f"{number + 1}. {''.join(results[:1])}{'…' if len(results) > 1 else ''}"
        yield Text((x, y - 5), words, Font(font_size(words, 11, _WIDTH - 4)))
    for number, (x, y) in spots.items():
        words = printable(technique_title(steps[number]))
        yield Text((x, y + 6), words, Font(font_size(words, 9, _WIDTH - 4), MUTED))
