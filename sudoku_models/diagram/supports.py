"""Filtering and explaining with a decision diagram whose edges carry numbered literals.

One pass answers many questions at once. Each question is a *lane*, a bit of an integer, and each
literal comes with the set of the lanes in which it is still open.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple, Self

from ..core.bits import bits_of, has, union
from .layers import Layers, width

OpenLanes = Sequence[int] | Mapping[int, int]
"""For each literal, the lanes in which it is open."""


class _Bundle(NamedTuple):
    """The edges of one layer that stand for the same literals. A private unknown's have none."""

    literals: tuple[int, ...]
    mask: int
    edges: list[tuple[int, int]]


class Diagram:
    """Node 0 is the start, and the last node is the end."""

    def __init__(self, layers: list[list[_Bundle]], nodes: int) -> None:
        self._layers, self._nodes = layers, nodes
        self._bundles = list(chain.from_iterable(layers))
        self.size = sum([len(bundle.edges) for bundle in self._bundles])
        """The number of edges, which is what a pass costs."""

    @classmethod
    def of(cls, diagram: Layers, numbers: Sequence[Mapping[int, int] | None]) -> Self:
        """`numbers` gives each layer's literal for each value, or None for a private unknown."""
        layers, first = [], 0
        for edges, literals in zip(diagram, numbers, strict=True):
            following = first + width(edges)
            by_values: dict[tuple[int, ...], list[tuple[int, int]]] = {}
            for before, values, after in edges:
                by_values.setdefault(values, []).append((first + before, following + after))
            bundles = []
            for values, pairs in by_values.items():
                own = () if literals is None else tuple([literals[value] for value in values])
                bundles.append(_Bundle(own, bits_of(own), pairs))
            layers.append(bundles)
            first = following
        return cls(layers, first + 1)

    def supported(self, left: int) -> int | None:
        """The literals that are on some path within `left`, or None if there is no such path."""
        passable = self._passable(left)
        ahead = self._ahead(passable, 1)
        if not ahead[-1]:
            return None
        used = zip(self._bundles, self._through(passable, ahead), strict=True)
        return left & union([bundle.mask for bundle, through in used if through])

    def within(self, left: int) -> "Diagram":
        """Just the paths within `left`, which makes many passes in one position cheaper."""
        passable = self._passable(left)
        ahead, behind = self._ahead(passable, 1), self._behind(passable, 1)
        number, layers = {0: 0}, []
        for layer in self._layers:
            layers.append(kept := list[_Bundle]())
            for literals, mask, edges in layer:
                if mask and not mask & left:
                    continue
                live = [
                    (number[before], number.setdefault(after, len(number)))
                    for before, after in edges
                    if ahead[before] and behind[after]
                ]
                if live:
                    own = tuple([literal for literal in literals if has(left, literal)])
                    kept.append(_Bundle(own, mask & left, live))
        return Diagram(layers, max(len(number), 2))

    def completable(self, open_lanes: OpenLanes, lanes: int) -> int:
        """The lanes in which some path is left."""
        return self._ahead(self._passable_lanes(open_lanes, lanes), lanes)[-1]

    def supported_lanes(self, open_lanes: OpenLanes, lanes: int) -> tuple[int, dict[int, int]]:
        """`completable`, and for each literal the lanes in which it is on a path, if it is open."""
        passable = self._passable_lanes(open_lanes, lanes)
        ahead = self._ahead(passable, lanes)
        supported: dict[int, int] = {}
        for bundle, through in zip(self._bundles, self._through(passable, ahead), strict=True):
            for literal in bundle.literals:
                supported[literal] = supported.get(literal, 0) | through
        return ahead[-1], supported

    def explain(self, left: int, false: int, settled: int) -> int | None:
        """Literals outside `left` whose absence shows that no path has any of the literals `false`.

        With no such literals, they show that there is no path at all. None of them is spare, given
        that those in `settled` are absent too. It gives None if `left` itself does not show it.
        The method is from Gange, Stuckey and Szymanek, "MDD propagators with explanation".
        """
        own_lanes = [
            1 << place if any(bundle.mask & false for bundle in layer) else 0
            for place, layer in enumerate(self._layers)
        ]
        lanes = union(own_lanes) if false else 1

        def passable(layer: list[_Bundle], own: int, open_literals: int) -> list[int]:
            others = lanes ^ own
            return [
                (others if mask & open_literals or not mask else 0) | (own if mask & false else 0)
                for _, mask, _ in layer
            ]

        layers = list(zip(self._layers, own_lanes, strict=True))
        behind = self._behind([each for pair in layers for each in passable(*pair, left)], lanes)
        if behind[0]:
            return None
        needed, ahead = 0, [lanes] + [0] * (self._nodes - 1)
        for layer, own in layers:
            others = lanes ^ own
            for _, mask, edges in layer:
                if mask & ~settled and not mask & left:
                    for before, after in edges:
                        if ahead[before] & behind[after] & others:
                            needed |= mask & ~settled
                            break
            allowed_lanes = passable(layer, own, ~(needed | settled))
            for (_, _, edges), allowed in zip(layer, allowed_lanes, strict=True):
                if allowed:
                    for before, after in edges:
                        ahead[after] |= ahead[before] & allowed
        return needed

    def paths(self) -> Iterator[tuple[int, ...]]:
        """The literals of each path. One may come twice, if private unknowns tell the two apart."""
        exits: list[list[tuple[tuple[int, ...], int]]] = [[] for _ in range(self._nodes)]
        for literals, _, edges in self._bundles:
            choices: list[tuple[int, ...]] = [(literal,) for literal in literals]
            for taken in choices or [()]:
                for before, after in edges:
                    exits[before].append((taken, after))
        pending: list[tuple[tuple[int, ...], int]] = [((), 0)]
        while pending:
            path, node = pending.pop()
            if node == self._nodes - 1:
                yield path
            pending += [(path + taken, after) for taken, after in reversed(exits[node])]

    def selections(self, shares: Mapping[int, int]) -> set[int]:
        """For each path, the union of the `shares` of its literals."""
        reached: list[set[int]] = [set() for _ in range(self._nodes)]
        reached[0].add(0)
        for literals, _, edges in self._bundles:
            for share in {shares.get(literal, 0) for literal in literals} or {0}:
                for before, after in edges:
                    reached[after].update([each | share for each in reached[before]])
        return reached[-1]

    def _passable(self, left: int) -> list[int]:
        return [1 if not mask or mask & left else 0 for _, mask, _ in self._bundles]

    def _passable_lanes(self, open_lanes: OpenLanes, lanes: int) -> list[int]:
        passable = []
        for literals, mask, _ in self._bundles:
            allowed = 0 if mask else lanes
            for literal in literals:
                allowed |= open_lanes[literal]
            passable.append(allowed)
        return passable

    def _ahead(self, passable: list[int], lanes: int) -> list[int]:
        """For each node, the lanes in which it can be reached."""
        ahead = [lanes] + [0] * (self._nodes - 1)
        for (_, _, edges), allowed in zip(self._bundles, passable, strict=True):
            if allowed:
                for before, after in edges:
                    ahead[after] |= ahead[before] & allowed
        return ahead

    def _behind(self, passable: list[int], lanes: int) -> list[int]:
        """For each node, the lanes in which the end can be reached from it."""
        behind = [0] * (self._nodes - 1) + [lanes]
        for (_, _, edges), allowed in zip(self._bundles[::-1], passable[::-1], strict=True):
            if allowed:
                for before, after in edges:
                    behind[before] |= behind[after] & allowed
        return behind

    def _through(self, passable: list[int], ahead: list[int]) -> list[int]:
        """For each bundle, the lanes in which some path runs through it."""
        behind, found = [0] * (self._nodes - 1) + [ahead[-1]], []
        for (_, _, edges), allowed in zip(self._bundles[::-1], passable[::-1], strict=True):
            used = 0
            if allowed:
                for before, after in edges:
                    if lanes := ahead[before] & behind[after] & allowed:
                        behind[before] |= lanes
                        used |= lanes
            found.append(used)
        return found[::-1]
