"""Two formulations of "these cells hang together", for rules about connected areas."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from ..core.cells import Cell
from ..core.primitives import Is, Linear, Primitive, Term, Unknown
from ._encoding import implies, weighted
from ._fields import ANY_CASE

Encoding = Annotated[Literal["tree", "flow"], ANY_CASE]
Links = Mapping[tuple[Cell, Cell], tuple[Is, ...]]
"""Pairs of neighbours, each once, with the facts that must all be true for them to be joined."""


def rooted(
    roots: Mapping[Cell, Is],
    links: Links,
    largest: int,
    encoding: Encoding,
    longest: int | None = None,
) -> Iterator[Primitive]:
    """Each cell is a root, or is joined to one.

    No area has more than `largest` cells, and no shortest way to a root more than `longest`.
    """
    neighbours: dict[Cell, dict[Cell, tuple[Is, ...]]] = {cell: {} for cell in roots}
    for (one, other), facts in links.items():
        neighbours[one][other] = neighbours[other][one] = facts
    if encoding == "flow":
        return _flow(roots, neighbours, largest)
    return _tree(roots, neighbours, largest if longest is None else longest)


_Neighbours = Mapping[Cell, Mapping[Cell, tuple[Is, ...]]]


def _flow(roots: Mapping[Cell, Is], neighbours: _Neighbours, largest: int) -> Iterator[Primitive]:
    """The roots supply a good, of which every other cell uses up one unit."""
    flows = {
        (start, end): Unknown(f"the flow from {start} to {end}", range(largest))
        for start in roots
        for end in neighbours[start]
    }
    for (start, end), flow in flows.items():
        for fact in neighbours[start][end]:
            yield Linear(((1, flow), (1 - largest, fact)), high=0)
    for cell, root in roots.items():
        kept: list[tuple[int, Term]] = []
        for near in neighbours[cell]:
            kept += [(1, flows[near, cell]), (-1, flows[cell, near])]
        yield Linear((*kept, (largest, root)), low=1)
        yield Linear((*kept, (1, root)), high=1)


def _tree(roots: Mapping[Cell, Is], neighbours: _Neighbours, longest: int) -> Iterator[Primitive]:
    """Every cell but a root has a parent that is one step nearer to a root.

    Depths are true distances and the first such neighbour is the parent, so the areas fix both.
    """
    depths = {cell: Unknown(f"the depth of {cell}", range(longest)) for cell in roots}
    for cell, root in roots.items():
        depth = depths[cell]
        parent = Unknown(f"the parent of {cell}", range(len(neighbours[cell]) + 1))
        yield Linear.equal([Is(parent, 0)], [root])
        yield Linear(((1, depth),), high=0).only_if(root)
        for number, (near, facts) in enumerate(neighbours[cell].items(), 1):
            chosen, rise = Is(parent, number), ((1, depth), (-1, depths[near]))
            yield from (implies(chosen, fact) for fact in facts)
            yield Linear(rise, low=1).only_if(chosen)
            later = weighted(1, (Is(parent, n) for n in parent.values[number + 1 :]))
            yield Linear(rise + later, high=1).only_if(*facts)
