"""Laying out a directed acyclic graph in layers, so that no edge runs behind a node."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from statistics import fmean

_SWEEPS = 12


@dataclass(eq=False)
class Stop:
    """A node, or a place where its edges pass through a lower layer."""

    layer: int
    width: float
    x: float = 0
    above: list["Stop"] = field(default_factory=list)
    below: list["Stop"] = field(default_factory=list)


def lay_out(
    needs: Sequence[Sequence[int]], node_width: float, lane_width: float, widest: int
) -> dict[int, list[Stop]]:
    """Each node's own stop, then its stops in the layers below, which its edges share.

    `needs[n]` lists the earlier nodes that have an edge to node `n`. A layer takes at most
    `widest` nodes.
    """
    trunks: dict[int, list[Stop]] = {}
    layers: list[list[Stop]] = [[] for _ in needs]
    sizes = [0] * len(needs)
    for node, earlier in enumerate(needs):
        first = 1 + max((trunks[needed][0].layer for needed in earlier), default=-1)
        depth = next(n for n in range(first, len(needs)) if sizes[n] < widest)
        sizes[depth] += 1
        trunks[node] = [Stop(depth, node_width)]
        layers[depth].append(trunks[node][0])
        for trunk in (trunks[needed] for needed in earlier):
            while trunk[-1].layer < depth - 1:
                trunk.append(lane := Stop(trunk[-1].layer + 1, lane_width))
                layers[lane.layer].append(lane)
                _join(trunk[-2], lane)
            _join(trunk[depth - 1 - trunk[0].layer], trunks[node][0])
    for sweep in range(_SWEEPS + 1):
        upward = sweep % 2 == 1
        order = layers[::-1] if upward else layers
        for layer in order:
            neighbours = {stop: stop.below if upward else stop.above for stop in layer}
            _settle({s: fmean(n.x for n in near or [s]) for s, near in neighbours.items()})
    return trunks


def _join(upper: Stop, lower: Stop) -> None:
    upper.below.append(lower)
    lower.above.append(upper)


def _settle(wishes: Mapping[Stop, float]) -> None:
    """Move a layer's stops as near to their wishes as their widths allow.

    Less their least distances from the first stop, the places must not decrease. So runs that
    would are pooled at their mean, as in isotonic regression.
    """
    stops = sorted(wishes, key=lambda stop: (wishes[stop], stop.x))
    offsets = [0, *accumulate((a.width + b.width) / 2 for a, b in pairwise(stops))]
    pools: list[list[float]] = []
    for stop, offset in zip(stops, offsets, strict=False):
        pools.append([wishes[stop] - offset])
        while len(pools) > 1 and fmean(pools[-2]) > fmean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    starts = (start for pool in pools for start in [fmean(pool)] * len(pool))
    for stop, offset, start in zip(stops, offsets, starts, strict=False):
        stop.x = start + offset
