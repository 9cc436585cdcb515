"""Two formulations of "these cells hang together", for rules about connected areas."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from ..core.cells import Cell
from ..core.primitives import Is, Linear, Primitive, Term, Unknown, one_of
from ._encoding import weighted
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
    parents = {
        cell: Unknown(f"the parent of {cell}", range(len(neighbours[cell]) + 1)) for cell in roots
    }
    yield from _tree(roots, neighbours, parents, largest if longest is None else longest)
    if encoding == "flow":
        yield from _flow(roots, neighbours, parents, largest)


_Neighbours = Mapping[Cell, Mapping[Cell, tuple[Is, ...]]]


def _tree(
    roots: Mapping[Cell, Is], neighbours: _Neighbours, parents: Mapping[Cell, Unknown], longest: int
) -> Iterator[Primitive]:
    """Every cell but a root has a parent that is one step nearer to a root.

    Depths are true distances and the first such neighbour is the parent, so the areas fix both.
    """
    depths = {cell: Unknown(f"the depth of {cell}", range(longest)) for cell in roots}
    for cell, root in roots.items():
        depth, choices = depths[cell], [Is(parents[cell], n) for n in parents[cell].values]
        yield Linear.equal(choices[:1], [root])
        yield one_of(depth, [0]).only_if(root)
        for number, (near, facts) in enumerate(neighbours[cell].items(), 1):
            chosen, rise = choices[number], ((1, depth), (-1, depths[near]))
            yield from (one_of(variable, [value]).only_if(chosen) for variable, value in facts)
            yield Linear(rise, low=1, when=(chosen,))
            yield Linear(rise + weighted(1, choices[number + 1 :]), high=1, when=facts)


def _flow(
    roots: Mapping[Cell, Is], neighbours: _Neighbours, parents: Mapping[Cell, Unknown], largest: int
) -> Iterator[Primitive]:
    """The roots supply a good, of which every other cell uses up one unit.

    It reaches a cell only from its parent. Otherwise an area would have countless flows, and a
    solver would find each of its solutions countless times.
    """
    flows = {}
    for end in roots:
        for number, start in enumerate(neighbours[end], 1):
            flows[start, end] = flow = Unknown(f"the flow from {start} to {end}", range(largest))
            yield Linear(((1, flow), (1 - largest, Is(parents[end], number))), high=0)
    for cell, root in roots.items():
        kept: list[tuple[int, Term]] = []
        for near in neighbours[cell]:
            kept += [(1, flows[near, cell]), (-1, flows[cell, near])]
        yield Linear((*kept, (largest, root)), low=1)
        yield Linear((*kept, (1, root)), high=1)
