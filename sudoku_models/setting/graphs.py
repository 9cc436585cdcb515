"""A layout as graphs: which regions hang together, and which cells must differ."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations
from typing import TYPE_CHECKING, Any, NamedTuple

from ..core.cells import Cell, RegionMap
from ..core.primitives import AllDifferent, Primitive
from ..core.puzzle import Puzzle
from ..core.report import Report, Status
from ..core.wording import counted, listed
from ..formats.reading import Source, load

if TYPE_CHECKING:
    import networkx as nx

_MOST_NAMED = 4


class RegionPieces(NamedTuple):
    """A region or a cage, and its pieces: sets of cells that are joined side to side."""

    name: str
    pieces: tuple[tuple[Cell, ...], ...]

    @property
    def size(self) -> int:
        return sum(map(len, self.pieces))

    @property
    def connected(self) -> bool:
        return len(self.pieces) == 1


@dataclass(frozen=True)
class LayoutReport(Report):
    """The outcome of `layout`."""

    regions: tuple[RegionPieces, ...] = field(repr=False)
    graph: "nx.Graph[Cell]" = field(repr=False, compare=False)
    """The puzzle's `constraint_graph`."""
    colours: int
    """The number of digits."""
    beyond_colouring: tuple[str, ...] = field(repr=False)
    """The rules that say more than the graph does. With none, its colourings are the solutions."""
    status: Status = field(default=Status.SOLVED, repr=False)
    """Always `solved`: the question is answered, and says nothing of the puzzle's solutions."""

    @property
    def connected(self) -> bool:
        """Whether every region and cage is in one piece."""
        return all(region.connected for region in self.regions)

    def __str__(self) -> str:
        return "\n".join([*self._region_lines(), *self._graph_lines()])

    def _region_lines(self) -> Iterator[str]:
        if not self.regions:
            yield "No regions or cages."
            return
        split = [region for region in self.regions if not region.connected]
        sizes = _span([region.size for region in self.regions])
        verdict = f"{len(split)} not connected" if split else "all connected"
        yield f"Regions and cages: {len(self.regions)}, of {sizes} cells, {verdict}."
        for name, pieces in split:
            yield f"  {name}: " + " | ".join(" ".join(map(str, piece)) for piece in pieces)

    def _graph_lines(self) -> Iterator[str]:
        graph, beyond = self.graph, self.beyond_colouring
        degrees = _span([degree for _, degree in graph.degree])
        edges = counted(graph.number_of_edges(), "edge")
        yield f"Constraint graph: {len(graph)} cells, {edges}, degree {degrees}."
        if not beyond:
            yield f"The solutions are its {self.colours}-colourings that keep the givens."
            return
        if len(beyond) > _MOST_NAMED:
            beyond = (*beyond[:_MOST_NAMED], f"{len(beyond) - _MOST_NAMED} more")
        yield f"A colouring must also obey {listed(beyond)}."

    def details(self) -> dict[str, Any]:
        return {
            "connected": self.connected,
            "regions": [
                {
                    "name": region.name,
                    "size": region.size,
                    "connected": region.connected,
                    "pieces": [list(map(str, piece)) for piece in region.pieces],
                }
                for region in self.regions
            ],
            "nodes": len(self.graph),
            "edges": self.graph.number_of_edges(),
            "colours": self.colours,
            "beyond_colouring": list(self.beyond_colouring),
        }


def constraint_graph(puzzle: Source) -> "nx.Graph[Cell]":
    """A networkx graph of the cells, with an edge where an all-different rule joins two.

    A node has its `row` and `column`, and a `digit` if one is given. An edge has the name of the
    first `rule` behind it.

    >>> graph = constraint_graph("classic")
    >>> len(graph), graph.number_of_edges(), graph.edges[(1, 1), (2, 2)]
    (81, 810, {'rule': 'box 1'})
    """
    import networkx as nx

    loaded = load(puzzle)
    graph: nx.Graph[Cell] = nx.Graph()
    graph.add_nodes_from((cell, cell._asdict()) for cell in loaded.grid.cells)
    for cell, digit in {**loaded.entries, **loaded.givens}.items():
        graph.nodes[cell]["digit"] = digit
    for group in filter(_is_clique, loaded.network().constraints):
        cells = [cell for cell in group.scope if isinstance(cell, Cell)]
        fresh = [pair for pair in combinations(cells, 2) if not graph.has_edge(*pair)]
        graph.add_edges_from(fresh, rule=group.label)
    return graph


def layout(puzzle: Source) -> LayoutReport:
    """Report whether regions and cages are connected, and describe the constraint graph.

    >>> layout("clueless").connected
    True
    """
    import networkx as nx

    loaded = load(puzzle)
    touching: nx.Graph[Cell] = nx.Graph(loaded.grid.pairs())
    touching.add_nodes_from(loaded.grid.cells)
    regions = []
    for name, cells in _regions(loaded):
        pieces = nx.connected_components(touching.subgraph(cells))
        regions.append(RegionPieces(name, tuple(sorted(tuple(sorted(each)) for each in pieces))))
    beyond = [each.rule for each in loaded.network().constraints if not _is_clique(each)]
    beyond += [str(clue) for clue in loaded.clues() if clue.kind == "candidates"]
    graph, colours = constraint_graph(loaded), len(loaded.grid.digits)
    return LayoutReport(tuple(regions), graph, colours, tuple(dict.fromkeys(beyond)))


def _is_clique(constraint: Primitive) -> bool:
    on_cells = all(isinstance(variable, Cell) for variable in constraint.scope)
    return isinstance(constraint, AllDifferent) and not constraint.when and on_cells


def _regions(puzzle: Puzzle) -> Iterator[tuple[str, tuple[Cell, ...]]]:
    groups = puzzle.grid.groups
    yield from groups[len(groups) - len(puzzle.grid.regions) :]
    for name, rule in puzzle.named_rules.items():
        if rule.names_layer:
            continue
        if rule.laid_on == "cages":
            yield name, tuple(rule.named_cells())
        elif isinstance(regions := getattr(rule, "regions", None), RegionMap):
            yield from ((f"region {label} of {name}", cells) for label, cells in regions)


def _span(numbers: list[int]) -> str:
    low, high = min(numbers), max(numbers)
    return str(low) if low == high else f"{low} to {high}"
