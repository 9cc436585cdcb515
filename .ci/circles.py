"""Fails if some files of the package import each other in a circle, even inside functions."""

import sys

import grimp
import networkx as nx

imports = grimp.build_graph("sudoku_models", exclude_type_checking_imports=True, cache_dir=None)
graph = nx.DiGraph(
    {each: imports.find_modules_directly_imported_by(each) for each in imports.modules}
)
circles = [
    graph.subgraph(each) for each in nx.strongly_connected_components(graph) if len(each) > 1
]
for circle in circles:
    print("A circle of imports:", " -> ".join(start for start, _ in nx.find_cycle(circle)))
sys.exit(bool(circles))
