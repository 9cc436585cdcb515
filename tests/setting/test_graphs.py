import networkx as nx

import sudoku_models as sm
from sudoku_models.setting import constraint_graph, layout


def test_the_graph_joins_the_cells_that_must_differ():
    graph = constraint_graph("classic")
    assert {degree for _, degree in graph.degree} == {20}
    assert dict(sm.load("classic").givens) == nx.get_node_attributes(graph, "digit")
    solution = sm.solve("classic").digits
    assert all(solution[one] != solution[other] for one, other in graph.edges)


def test_rules_add_their_own_edges_but_soft_rules_do_not():
    cage = {"type": "cage", "cells": "r1c1 r3c3"}
    hard = constraint_graph(sm.Puzzle(size=4, rules=[cage]))
    assert hard.edges[(1, 1), (3, 3)] == {"rule": "cage r1c1"}
    soft = sm.Puzzle(size=4, rules=[cage | {"penalty": 1}])
    assert not constraint_graph(soft).has_edge((1, 1), (3, 3))


def test_a_split_region_is_reported_with_its_pieces():
    report = layout(sm.Puzzle(size=4, regions="AABA/ABBB/CCDD/CCDD"))
    assert not report.connected
    assert [region.name for region in report.regions if not region.connected] == ["region A"]
    assert "region A: r1c1 r1c2 r2c1 | r1c4" in str(report)


def test_cages_and_equal_sums_are_reported_too():
    assert not layout(sm.Puzzle(size=4, rules=[{"type": "cage", "cells": "r1c1 r2c2"}])).connected
    assert len(layout("clueless").regions) == 14


def test_the_report_says_whether_colouring_is_the_whole_puzzle():
    assert layout("diagonal").beyond_colouring == ()
    assert len(layout("killer").beyond_colouring) == len(sm.load("killer").rules)
    assert "No regions or cages" in str(layout("latin-square"))
