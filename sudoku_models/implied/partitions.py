"""Regions that the solver must find, as one global constraint in place of many primitives."""

from dataclasses import dataclass
from typing import Any

from ..core.known import Join
from ..core.network import Network
from ..core.primitives import Constraint, Primitive, Unknown


@dataclass(frozen=True)
class Partition(Constraint):
    """The cells form connected regions of one size with no repeat, numbered by their first cells.

    Its scope is the cells, the joins, and each cell's region. Only the engine knows it.
    """

    joins: list[tuple[int, int, bool]]
    """Two cells' numbers, and whether they are neighbours."""
    cells: int
    region_size: int


def with_partition(network: Network) -> Network:
    """The same solutions, told apart by which cells are joined rather than by region numbers."""
    names = [name for name in network.partitions if network.grid.layer(name).counts]
    if not names:
        return network
    grid, rule, layer = network.grid, network.partitions[names[0]], network.layers[names[0]]
    joins = {
        unknown: (join.one[:2], join.other[:2])
        for unknown in network.unknowns
        if isinstance(join := unknown.subject, Join) and join.one.layer == names[0]
    }
    index: Any = grid.index
    neighbours, size = set(grid.pairs()), len(layer) // len(grid.layer(names[0]).grid.digits)
    ends = [(index[a], index[b], (a, b) in neighbours) for a, b in joins.values()]
    partition: Any = Partition(ends, len(layer), size)
    vars(partition)["scope"] = (*grid.cells, *joins, *layer.values())
    kept = [each for each in network.constraints if each.rule != rule or _is_public(each)]
    reduced = Network(grid, [*kept, partition], network.goal, network.layers)
    numbers = set(layer.values())
    reduced.distinguishing = (*[v for v in network.distinguishing if v not in numbers], *joins)
    return reduced


def _is_public(primitive: Primitive) -> bool:
    """Whether it speaks only of cells, layers and joins, as other rules may."""
    variables = [*primitive.scope, *[condition.variable for condition in primitive.when]]
    return all(each.subject for each in variables if isinstance(each, Unknown))
