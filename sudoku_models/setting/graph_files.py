"""The constraint graph in the files that graph tools read."""

from pathlib import Path
from typing import TYPE_CHECKING

from ..core.cells import Cell
from ..core.errors import unknown_name
from ..core.files import write_whole

if TYPE_CHECKING:
    import networkx as nx


def write_graph(graph: "nx.Graph[Cell]", path: Path) -> None:
    """Write GraphML or DIMACS, as the file's extension says."""
    writers = {".graphml": _graphml, ".col": _dimacs}
    if (suffix := path.suffix.lower()) not in writers:
        raise unknown_name("graph file extension", suffix, writers)
    write_whole(path, "\n".join(writers[suffix](graph)) + "\n")


def _graphml(graph: "nx.Graph[Cell]") -> list[str]:
    import networkx as nx

    named = nx.relabel_nodes(graph, {cell: str(cell) for cell in graph})
    for _, _, keys in named.edges(data=True):
        # XML has no way to write a control character.
        keys["rule"] = "".join(c if c.isprintable() else "?" for c in keys["rule"])
    return list(nx.generate_graphml(named))


def _dimacs(graph: "nx.Graph[Cell]") -> list[str]:
    """Vertices are numbered from 1 in reading order. The format has no place for givens."""
    number = {cell: place for place, cell in enumerate(graph, 1)}
    given = [cell for cell in graph if "digit" in graph.nodes[cell]]
    givens = [f"c given {number[cell]} {graph.nodes[cell]['digit']}" for cell in given]
    edges = [f"e {number[one]} {number[other]}" for one, other in graph.edges]
    return [*givens, f"p edge {len(graph)} {len(edges)}", *edges]
