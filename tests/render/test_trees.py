from itertools import pairwise
from random import Random

import pytest

import sudoku_models as sm
from sudoku_models.render import Tree, draw, svg
from tests.render.reading import MARKUP, drawn, texts, words


def grown(seed, nodes, labelled=True):
    random, tree = Random(seed), [Tree("n0" if labelled else "")]
    for number in range(1, nodes):
        label = f"n{number}" + "x" * random.randrange(6) if labelled else ""
        tree.append(random.choice(tree).branch(label=label))
    return tree


@pytest.mark.parametrize("seed", range(5))
def test_children_lie_below_their_parent_in_order_and_no_nodes_overlap(seed):
    nodes = grown(seed, 25)
    spots = {s.words: (float(s.keys["x"]), float(s.keys["y"])) for s in texts(nodes[0])}
    for node in (node for node in nodes if node.children):
        (x, y), below = spots[node.label], [spots[child.label] for child in node.children]
        assert below == sorted(below) and below[0][1] > y
        assert below[0][0] <= x <= below[-1][0]
    boxes = [s.keys for s in drawn(nodes[0]) if s.tag == "rect" and "x" in s.keys]
    edges = sorted((float(box["y"]), float(box["x"]), float(box["width"])) for box in boxes)
    assert len(edges) == 25
    assert all(a[0] < b[0] or a[1] + a[2] < b[1] for a, b in pairwise(edges))


def test_labels_decisions_and_outcomes_are_shown_as_text():
    root = Tree(9.5)
    root.branch("x<=2", "one\ntwo", "failed")
    root.branch(MARKUP, outcome="solved")
    shown = [shape.words for shape in texts(root)]
    assert {"9.5", "x<=2", "one", "two", "solved", "failed"} <= set(shown)
    assert "pruned" not in shown
    assert root._repr_mimebundle_()["image/svg+xml"] == svg(root)


def test_a_huge_tree_is_folded_but_counted_whole_and_keeps_its_solution():
    nodes = grown(0, 20_000, labelled=False)
    nodes[0].levels()[-1][0].outcome = "solved"
    assert "20,000 nodes" in words(nodes[0]) and "more nodes below" in words(nodes[0])
    assert "solved" in [shape.words for shape in texts(nodes[0])]
    assert draw(nodes[0]).width < 1200 and len(svg(nodes[0])) < 150_000


def test_a_tree_deeper_than_pythons_stack_says_that_its_labels_are_left_out():
    root = node = Tree("top")
    for _ in range(1100):
        node = node.branch("on")
    assert "The labels do not fit" in words(root)
    assert draw(root).height < 1100


def test_an_unknown_outcome_is_named():
    with pytest.raises(sm.InputError, match="did you mean 'failed'"):
        draw(Tree(outcome="fail"))
