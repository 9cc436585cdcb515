"""A search tree that a student's code records, and its picture."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import zip_longest

from ..core.display import Displayable
from ..core.errors import unknown_name
from ..core.wording import counted, listed
from .card import Bounds, KeyEntry, Words, card
from .lettering import width_of, wrap
from .palette import TONES
from .scene import MUTED, PAPER, XY, Box, Font, Item, Pen, Picture, Text, disc, strokes

_OUTCOMES = {
    "solved": TONES["green"],
    "failed": TONES["red"],
    "infeasible": TONES["red"],
    "pruned": TONES["orange"],
    "open": TONES["grey"],
}
_WIDEST, _TALLEST = 1100, 900
_MOST_NODES = 1200
_LABEL, _DECISION = Font(12), Font(11, MUTED)
_LONGEST_LINE, _LEADING = 150, 14
_RADIUS, _GAP = 6, 6
_SPACE = 6
"""Kept beside a decision, so that two neighbours do not read as one."""


@dataclass(eq=False, repr=False)
class Tree(Displayable):
    """A node of a search tree, with all that lies below it. It shows itself in a notebook.

    >>> root = Tree("bound 9.5")
    >>> root.branch("x ≤ 2", outcome="failed")
    <Tree: 1 node, 0 deep: 1 failed>
    >>> right = root.branch("x ≥ 3")
    >>> right.label, right.outcome = "cost 10", "solved"
    >>> print(root)
    3 nodes, 1 deep: 1 solved and 1 failed
    """

    label: object = ""
    """What is written in the node. It may have several lines."""
    outcome: str | None = None
    """`solved`, `failed`, `infeasible`, `pruned` (by a bound), `open` (not explored), or None."""
    decision: object = ""
    """What is written on the edge that leads to it."""
    children: list["Tree"] = field(default_factory=list)

    def branch(
        self, decision: object = "", label: object = "", outcome: str | None = None
    ) -> "Tree":
        """Add a child to the right of the others, and return it."""
        self.children.append(child := Tree(label, outcome, decision))
        return child

    def levels(self) -> list[list["Tree"]]:
        """The nodes at each depth, from left to right."""
        levels = [[self]]
        while below := [child for node in levels[-1] for child in node.children]:
            levels.append(below)
        return levels

    @property
    def size(self) -> int:
        """The number of nodes, this one included."""
        return sum(map(len, self.levels()))

    def __str__(self) -> str:
        levels = self.levels()
        tally = _tally(levels)
        ends = listed(f"{tally[outcome]:,} {outcome}" for outcome in _OUTCOMES if tally[outcome])
        extent = f"{counted(tally.total(), 'node')}, {len(levels) - 1} deep"
        return f"{extent}: {ends}" if ends else extent

    def __repr__(self) -> str:
        return f"<Tree: {self}>"


def _tally(levels: list[list[Tree]]) -> Counter[str | None]:
    tally = Counter(node.outcome for level in levels for node in level)
    for outcome in tally:
        if outcome is not None and outcome not in _OUTCOMES:
            raise unknown_name("outcome", outcome, _OUTCOMES)
    return tally


def tree_picture(tree: Tree, title: str) -> Picture:
    """With its words if they fit, or else as signs alone, with the largest parts folded."""
    summary, shown = str(tree), _unfolded(tree)
    folded = [node for node, children in shown.items() if len(children) < len(node.children)]
    lines = {node: _lines(node.label) for node in shown}
    decisions = {node: " ".join(_lines(node.decision)) for node in shown}
    widths = {
        node: max(_size(lines[node])[0], width_of(decisions[node], _DECISION.size) + _SPACE)
        for node in shown
    }
    places = _places(shown, widths)
    step = max(_size(each)[1] for each in lines.values()) + 36
    width, height = _extent(places, widths, step)
    notes, radius = [], float(_RADIUS)
    if width > _WIDEST or height > 2 * _TALLEST:
        if any(lines.values()) or any(decisions.values()):
            notes.append("The labels do not fit. To read some, draw a part: tree.children[0].")
        lines, decisions = {node: [] for node in shown}, {}
        widths = dict.fromkeys(shown, 2.0 * _RADIUS)
        places = _places(shown, widths)
        width, height = _extent(places, widths, 30)
        squeeze = min(1, _WIDEST / width)
        places = {node: (x * squeeze, depth) for node, (x, depth) in places.items()}
        step = 30 * min(1, _TALLEST / height)
        radius = max(2, min(_RADIUS * squeeze, step / 3))
    spots = {node: (round(x, 1), round(depth * step)) for node, (x, depth) in places.items()}
    items = [
        *_edges(shown, spots, lines, decisions),
        *(_fold(spots[node], radius) for node in folded),
        *_nodes(spots, lines, radius),
    ]
    outcomes = {node.outcome for node in shown}
    key = [
        KeyEntry((_sign(name, (6, 0), _RADIUS),), name) for name in _OUTCOMES if name in outcomes
    ]
    if folded:
        key.append(KeyEntry((_fold((6, -8), 4),), "more nodes below"))
    half = max(_size(each)[1] for each in lines.values()) / 2
    bounds = Bounds(
        min(x - widths[node] / 2 for node, (x, _) in spots.items()),
        -half,
        max(x + widths[node] / 2 for node, (x, _) in spots.items()),
        max(y for _, y in spots.values()) + (4 * radius if folded else half) + _RADIUS,
    )
    return card(
        items, bounds, Words(title, [f"{summary}."], key, notes), f"A search tree of {summary}"
    )


def _unfolded(tree: Tree) -> dict[Tree, list[Tree]]:
    """The nodes to draw, parents first, each with the children to draw.

    The way to the first solution is opened first, and then level after level, while there is room.
    """
    nodes = [node for level in tree.levels() for node in level]
    parents = {child: node for node in nodes for child in node.children}
    way = [node for node in nodes if node.outcome == "solved"][:1]
    while way and way[-1] in parents:
        way.append(parents[way[-1]])
    shown: dict[Tree, list[Tree]] = {tree: []}
    for node in (*reversed(way), *nodes):
        if node in shown and not shown[node] and len(shown) + len(node.children) <= _MOST_NODES:
            shown[node] = node.children
            shown.update({child: [] for child in node.children})
    return shown


def _lines(label: object) -> list[str]:
    parts = str(label).splitlines()
    return [line for part in parts for line in wrap(part, _LABEL.size, _LONGEST_LINE, 3)][:6]


def _size(lines: list[str]) -> XY:
    if not lines:
        return 2 * _RADIUS, 2 * _RADIUS
    return round(max(width_of(line, _LABEL.size) for line in lines)) + 8, len(lines) * _LEADING + 8


def _places(shown: Mapping[Tree, list[Tree]], widths: Mapping[Tree, float]) -> dict[Tree, XY]:
    """Each node's x and depth. Subtrees are pushed together until their outlines meet."""
    outlines: dict[Tree, list[XY]] = {}
    """A subtree's left and right edge at each depth, from its own root."""
    offsets: dict[Tree, float] = {}
    for node, children in reversed(list(shown.items())):
        merged: list[XY] = []
        for child in children:
            own = outlines.pop(child)
            needed = (
                right + _GAP - left for (_, right), (left, _) in zip(merged, own, strict=False)
            )
            offsets[child] = shift = max(needed, default=0)
            moved = [(left + shift, right + shift) for left, right in own]
            merged = [((a or b)[0], (b or a)[1]) for a, b in zip_longest(merged, moved)]
        middle = offsets[children[-1]] / 2 if children else 0
        offsets.update({child: offsets[child] - middle for child in children})
        below = [(left - middle, right - middle) for left, right in merged]
        outlines[node] = [(-widths[node] / 2, widths[node] / 2), *below]
    places: dict[Tree, XY] = {next(iter(shown)): (0, 0)}
    for node, children in shown.items():
        x, depth = places[node]
        places.update({child: (x + offsets[child], depth + 1) for child in children})
    return places


def _extent(places: Mapping[Tree, XY], widths: Mapping[Tree, float], step: float) -> XY:
    across = [x + side * widths[node] / 2 for node, (x, _) in places.items() for side in (-1, 1)]
    return max(across) - min(across), step * (1 + max(depth for _, depth in places.values()))


def _edges(
    shown: Mapping[Tree, list[Tree]],
    spots: Mapping[Tree, XY],
    lines: Mapping[Tree, list[str]],
    decisions: Mapping[Tree, str],
) -> Iterator[Item]:
    """An edge with a decision ends at its words, which stand just above their node."""
    edges, words = [], []
    for node, children in shown.items():
        for child in children:
            (x, y), decision = spots[child], decisions.get(child)
            if decision:
                y -= _size(lines[child])[1] / 2 + 16
                words.append(Text((x, y + 8), decision, _DECISION))
            start = spots[node][1] + (_size(lines[node])[1] / 2 if lines[node] else 0)
            edges.append([(spots[node][0], start), (x, y)])
    yield strokes(edges, Pen(stroke=TONES["grey"].strong))
    yield from words


def _nodes(
    spots: Mapping[Tree, XY], lines: Mapping[Tree, list[str]], radius: float
) -> Iterator[Item]:
    """Solutions come last, so that in a crowd they lie on top."""
    nodes = sorted(spots, key=lambda node: (node.outcome == "solved", node.outcome or ""))
    for node in nodes:
        (x, y), (width, height) = spots[node], _size(lines[node])
        if not lines[node]:
            yield _sign(node.outcome, (x, y), _RADIUS if node.outcome == "solved" else radius)
            continue
        tones = _OUTCOMES.get(node.outcome or "", TONES["blue"])
        yield Box((x, y), width, height, 5, Pen(tones.pale, tones.strong))
        if node.outcome:
            yield _sign(node.outcome, (x, y + height / 2 + 2), 4)
        for number, line in enumerate(lines[node]):
            yield Text((x, y + (number - (len(lines[node]) - 1) / 2) * _LEADING), line, _LABEL)


def _sign(outcome: str | None, spot: XY, radius: float) -> Item:
    """Each outcome has a shape of its own as well as a colour."""
    x, y = spot
    if outcome is None:
        return disc(spot, radius, Pen(TONES["blue"].strong))
    pen = Pen(_OUTCOMES[outcome].strong)
    if outcome == "open":
        return disc(spot, radius, Pen(PAPER, pen.fill, 1.5))
    corners = {
        "solved": [(0, -1.3), (1.3, 0), (0, 1.3), (-1.3, 0)],
        "failed": [(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
        "pruned": [(-1.1, -0.9), (1.1, -0.9), (0, 1.1)],
    }
    corners["infeasible"] = corners["failed"]
    points = [(x + across * radius, y + down * radius) for across, down in corners[outcome]]
    return strokes([points], pen, closed=True)


def _fold(spot: XY, radius: float) -> Item:
    x, y = spot
    corners = [spot, (x + radius, y + 4 * radius), (x - radius, y + 4 * radius)]
    return strokes([corners], Pen(TONES["grey"].medium), closed=True)
