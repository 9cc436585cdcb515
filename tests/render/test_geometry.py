from itertools import combinations, pairwise

from hypothesis import given
from hypothesis import strategies as st

import sudoku_models as sm
from sudoku_models.render.geometry import Plane
from sudoku_models.render.layering import lay_out
from sudoku_models.render.lettering import width_of, wrap
from sudoku_models.render.regions import colouring

GRID = sm.Puzzle(size=5, regions="none").grid


@given(st.sets(st.sampled_from(GRID.cells)))
def test_outlines_enclose_the_cells_and_no_holes(cells):
    loops = Plane(GRID, 1).outline(cells)
    sides = [side for loop in loops for side in pairwise([*loop, loop[0]])]
    for cell in GRID.cells:
        x, y = cell.column - 0.5, cell.row - 0.5
        winding = sum((y0 < y) - (y1 < y) for (x0, y0), (_, y1) in sides if x0 > x)
        assert winding == (cell in cells)


def test_an_inset_outline_starts_at_the_first_corner():
    corner = [sm.Cell(1, 1), sm.Cell(1, 2), sm.Cell(2, 1)]
    assert Plane(GRID, 10).outline(corner, 1) == [
        [(1, 1), (19, 1), (19, 9), (9, 9), (9, 19), (1, 19)]
    ]


@given(st.lists(st.integers(0, 7), min_size=25, max_size=25))
def test_neighbouring_regions_differ_in_colour(labels):
    owner = dict(zip(GRID.cells, labels, strict=True))
    colours = colouring(GRID, [[c for c in owner if owner[c] == n] for n in range(8)])
    for a, b in GRID.pairs():
        assert (colours[owner[a]] == colours[owner[b]]) == (owner[a] == owner[b])


@given(st.lists(st.sets(st.integers(0, 20), max_size=3), max_size=20))
def test_layers_point_down_and_nothing_overlaps(wishes):
    needs = [sorted(n for n in wished if n < node) for node, wished in enumerate(wishes)]
    trunks = lay_out(needs, 10, 2, widest=3)
    for node, earlier in enumerate(needs):
        assert all(trunks[n][0].layer < trunks[node][0].layer for n in earlier)
    for a, b in combinations([stop for trunk in trunks.values() for stop in trunk], 2):
        assert a.layer != b.layer or abs(a.x - b.x) > (a.width + b.width) / 2 - 1e-6


@given(st.text("aW李 ", max_size=120))
def test_wrapping_keeps_every_character_within_the_room(sentence):
    lines = wrap(sentence, 10, 100, most=200)
    assert "".join(lines).replace(" ", "") == sentence.replace(" ", "")
    assert all(width_of(line, 10) <= 100 for line in lines)
