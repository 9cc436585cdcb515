"""The dependency graph of an explanation, drawn in layers from the top down."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean
from typing import TYPE_CHECKING

from ..core.wording import counted
from ..logic.step import Step
from ..solving.explanation import Explanation
from .card import Bounds, KeyEntry, Words, card
from .geometry import barbs
from .grids import technique_title
from .lettering import fitted, printable
from .palette import RULING, TONES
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

if TYPE_CHECKING:
    import networkx as nx

_WIDTH, _HEIGHT = 86, 28
_ACROSS, _DOWN = 96, 50
_WIDEST = 9
_PLACES = Pen(PAPER, MUTED)
_REMOVES = Pen(TONES["orange"].pale, TONES["orange"].strong, 1.5)
_EDGE = Pen(stroke=RULING)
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
    spots = _spots(graph)
    bold = set(pairwise(chain))
    items = [
        *_arrows([(spots[a], spots[b]) for a, b in sorted(set(graph.edges) - bold)], _EDGE),
        *_arrows([(spots[a], spots[b]) for a, b in sorted(bold)], _LONGEST),
        *_nodes(steps, spots),
    ]
    xs, ys = zip(*spots.values() or [(0, 0)], strict=True)
    bounds = Bounds(min(xs) - _WIDTH / 2, -_HEIGHT / 2, max(xs) + _WIDTH / 2, max(ys) + _HEIGHT / 2)
    sentence = f"{counted(len(steps), 'step')}; the longest chain has {len(chain)}."
    key = [
        KeyEntry((Box((0, 0), 24, 14, 7, _PLACES),), "places a digit"),
        KeyEntry((Box((0, 0), 24, 14, 0, _REMOVES),), "other deduction"),
        KeyEntry((strokes([[(-12, 0), (12, 0)]], _LONGEST),), "longest chain"),
    ]
    words = Words("What each step rests on" if title is None else title, [sentence], key)
    return card(items, bounds, words, f"A dependency graph of {sentence}")


def _spots(graph: "nx.DiGraph[int]") -> dict[int, XY]:
    """Put each step in the first layer with room below its needs, and near them across."""
    depth: dict[int, int] = {}
    layers: list[list[int]] = [[] for _ in graph]
    for node in sorted(graph):
        first = 1 + max((depth[needed] for needed in graph.pred[node]), default=-1)
        depth[node] = next(n for n in range(first, len(layers)) if len(layers[n]) < _WIDEST)
        layers[depth[node]].append(node)
    across: dict[int, float] = {}
    for layer in filter(None, layers):
        wishes = {node: fmean([across[n] for n in graph.pred[node]] or [0]) for node in layer}
        layer.sort(key=wishes.__getitem__)
        slack = (_WIDEST - len(layer)) / 2
        middle = max(-slack, min(slack, fmean(wishes.values())))
        across |= {node: middle + n - (len(layer) - 1) / 2 for n, node in enumerate(layer)}
    return {node: (round(across[node] * _ACROSS), depth[node] * _DOWN) for node in sorted(graph)}


def _arrows(pairs: Sequence[tuple[XY, XY]], pen: Pen) -> Iterator[Item]:
    segments: list[Segment] = []
    tips = set()
    for (x, y), (end_x, end_y) in pairs:
        start, tip = y + _HEIGHT / 2, end_y - _HEIGHT / 2 - 1
        bend = min((tip - start) * 0.7, 40) // 1
        # An arrow that skips layers swings aside, so as not to hide behind the steps between.
        swing = _ACROSS * 0.8 * (end_y - y > _DOWN and abs(end_x - x) < _WIDTH / 2) // 1
        curve = ((x + swing, start + bend), (end_x + swing, tip - bend), (end_x, tip - 3))
        segments += [("M", ((x, start),)), ("C", curve)]
        tips.add((end_x, tip))
    yield Path(tuple(segments), pen)
    heads = [barbs((x, y - 1), (x, y), 5) for x, y in sorted(tips)]
    yield strokes(heads, Pen(INK if pen == _LONGEST else MUTED), closed=True)


def _nodes(steps: Sequence[Step], spots: dict[int, XY]) -> Iterator[Item]:
    """Boxes, then results, then techniques: shapes of one style are cheaper side by side."""
    for number in sorted(spots, key=lambda number: bool(steps[number].placements)):
        radius, pen = (_HEIGHT / 2, _PLACES) if steps[number].placements else (0, _REMOVES)
        yield Box(spots[number], _WIDTH, _HEIGHT, radius, pen)
    for number, (x, y) in spots.items():
        step = steps[number]
        results = [*map(str, step.placements), *(c.removal for c in step.eliminations)]
        words = f"{number + 1}. {''.join(results[:1])}{'…' * (len(results) > 1)}"
        yield Text((x, y - 5), words, Font(fitted(words, 11, _WIDTH - 4)))
    for number, (x, y) in spots.items():
        words = printable(technique_title(steps[number]))
        yield Text((x, y + 6), words, Font(fitted(words, 9, _WIDTH - 4), MUTED))
