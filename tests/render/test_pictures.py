import json
import re
from base64 import b64decode
from dataclasses import replace
from io import BytesIO
from itertools import product
from typing import Any

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import sudoku_models as sm
from sudoku_models import lab, marks
from sudoku_models.core.display import Displayable
from sudoku_models.logic.state import State
from sudoku_models.render import beside, dependency_graph, draw, mimebundle, svg, text
from sudoku_models.render.grids import technique_title
from sudoku_models.render.palette import SOLID, TONES
from sudoku_models.render.scene import INK
from sudoku_models.solving.explain import explain
from sudoku_models.solving.hint import hint
from tests.render.reading import FOUR, MARKUP, drawn, large_digits, texts, words


@pytest.fixture(scope="module")
def chained():
    return explain("classic", techniques="hidden-single,naked-single,nishio")


@pytest.mark.parametrize("name", sm.variant_names())
def test_every_variant_is_drawn_small_and_self_contained(name):
    puzzle = sm.load(name)
    shapes = drawn(puzzle)
    assert len(svg(puzzle)) < 15_000
    assert {shape.tag for shape in shapes} <= {"title", "rect", "circle", "path", "text"}
    assert not {"id", "class", "href"} & {key for shape in shapes for key in shape.keys}
    assert "Not drawn" not in words(puzzle)
    if puzzle.rules:
        assert svg(puzzle) != svg(puzzle.replace(rules=[]))


def test_every_readable_corpus_puzzle_is_drawn(corpus):
    count = 0
    for name in ("fpuzzles", "iss", "sudokupad"):
        for line in (corpus / "variants" / f"{name}.jsonl").read_text("utf-8").splitlines()[::4]:
            try:
                puzzle = sm.load(json.loads(line)["input"])
            except sm.InputError:
                continue
            assert len(texts(puzzle)) >= len(puzzle.givens)
            count += 1
    assert count > 50


def test_digits_stand_in_their_cells_and_only_givens_are_bold():
    result = sm.solve(FOUR)
    digits = large_digits(result)
    assert "".join(shape.words for shape in digits) == result.solution
    bold = "".join(s.words if "font-weight" in s.keys else "." for s in digits)
    assert bold == str(result.puzzle.givens)
    assert "".join(shape.words for shape in large_digits(result.digits)) == result.solution


@pytest.mark.parametrize("name", ["irregular-6x6", "samurai", "oblong", "latin-square"])
def test_a_filling_keeps_its_grid(name):
    givens = sm.load(name).givens
    assert [shape.words for shape in large_digits(givens)] == list(map(str, givens.values()))


def test_a_result_says_what_was_proved():
    assert "The only solution, with total = 9." in words(sm.solve("clueless"))
    assert "No solution." in words(sm.solve("clueless-distinct"))
    assert "time limit" in words(sm.Result(sm.load(FOUR), sm.Status.TIMEOUT))
    several = sm.solve("12../34../..../....")
    assert len(large_digits(several)) == 32
    assert f"{len(several.differences)} framed cells" in words(several)


def test_regions_show_their_letters_and_coordinates_come_on_request():
    letters, numbers = set("ABCDEF"), {"r1", "r6", "c1", "c6"}
    assert letters <= set(words("irregular-6x6").split()) and "r1" not in words("irregular-6x6")
    for thing in (hint("irregular-6x6"), draw("irregular-6x6", coordinates=True)):
        assert letters | numbers <= set(words(thing).split())
    assert "41" in words(draw("samurai", coordinates=True)).split()


def test_outside_clues_widen_the_picture():
    clue = {"type": "sandwich", "cells": [[1, n] for n in range(1, 7)], "total": 0}
    assert draw(sm.Puzzle(size=6, rules=[clue])).width > draw(sm.Puzzle(size=6)).width + 26


def test_lines_of_different_colours_differ_without_colour():
    kinds = ["renban", "whisper", "parity", "palindrome"]
    rules = [{"type": kind, "cells": [[n, 1], [n, 2]]} for n, kind in enumerate(kinds, 1)]
    puzzle = sm.Puzzle(size=6, rules=rules)
    threads = [shape.keys for shape in drawn(puzzle) if shape.keys.get("stroke") == "#fff"]
    assert len({keys.get("stroke-dasharray") for keys in threads}) == len(kinds) - 1
    assert set(kinds) <= {shape.words for shape in texts(puzzle)}


def test_areas_of_different_colours_are_named():
    rules = [
        {"type": "indexing", "cells": c, "by": by}
        for c, by in (("r1c1", "row"), ("r2c2", "column"))
    ]
    assert {"blue", "red"} <= {shape.words for shape in texts(sm.Puzzle(size=4, rules=rules))}


def test_a_contradiction_shows_both_givens_that_clash():
    assert len(large_digits(explain("11../..../..../....").steps[-1])) == 2


def test_a_step_in_a_roster_is_labelled_as_its_sentence_is():
    shown = words(hint("nurse-roster"))
    assert all(each in shown for each in ("Cardiology", "Teens", "Mon day", "1 is N1"))


def test_kakuro_has_each_total_in_its_half_of_the_cell_before_its_run():
    rules = [{"type": "cage", "cells": "r1c1 r1c2", "total": 12}]
    rules += [{"type": "cage", "cells": "r1c1 r2c1", "total": 16}]
    keys = {"digits": range(1, 10), "regions": "none", "lines": False, "rules": rules}
    puzzle = sm.Puzzle(size=2, givens="9./.#", **keys)
    at = {s.words: (float(s.keys["x"]), float(s.keys["y"])) for s in texts(puzzle)}
    assert at["12"][0] < at["9"][0] - 26 and at["9"][1] - 26 < at["12"][1] < at["9"][1]
    assert at["16"][1] < at["9"][1] - 26 and at["9"][0] - 26 < at["16"][0] < at["9"][0]
    assert sum(shape.keys.get("fill") == SOLID for shape in drawn(puzzle)) == 6


def test_a_solution_shows_its_layers():
    doubled = sm.solve("doublers")
    assert sum(shape.tag == "circle" for shape in drawn(doubled)) == 6
    assert not any(shape.tag == "circle" for shape in drawn(doubled.puzzle))
    assert sum(shape.tag == "circle" for shape in drawn(doubled.digits)) == 6


def test_what_is_known_of_a_layer_is_drawn():
    puzzle = sm.load("yin-yang").replace(known={"shade.r1c1": 0, "shade.r1c2": 1})
    for thing in (puzzle, State(puzzle).position()):
        washes = [s.keys for s in drawn(thing) if "opacity" in s.keys and s.keys["width"] != "16"]
        assert [keys["fill"] for keys in washes] == [TONES["green"].strong, INK]
        assert "not shaded shaded" in words(thing)


def test_a_wall_lies_along_its_edge_and_a_link_across_it():
    known = {"region.r1c1=r1c2": 0, "region.r1c1=r2c1": 1}
    shapes = drawn(sm.load("chaos-construction").replace(known=known))
    wall, link = [s.keys for s in shapes if s.keys.get("rx") == "2"][:2]
    side = float(wall["height"]) - 4
    for keys, centre in ((wall, (1, 0.5)), (link, (0.5, 1))):
        x, y, width, height = (float(keys[key]) for key in ("x", "y", "width", "height"))
        assert (x + width / 2, y + height / 2) == (centre[0] * side, centre[1] * side)
        assert height > width


def star_battle(**keys):
    grid = sm.Puzzle(size=4, regions="AABB/ABBC/ADDC/DDCC").grid
    squares = [
        [(r + a, c + b) for a in (0, 1) for b in (0, 1)] for r, c in product([1, 2, 3], repeat=2)
    ]
    rules = [{"cells": cells, "total": 1} for _, cells in grid.groups]
    rules += [{"cells": cells, "high": 1} for cells in squares]
    rules = [{"type": "count", "digits": [1], **keys, **rule} for rule in rules]
    return sm.Puzzle(size=4, digits=[0, 1], lines=False, regions="none", rules=rules)


def test_rules_all_over_a_grid_of_two_digits_are_said_once():
    puzzle = star_battle()
    assert not any("stroke-dasharray" in shape.keys for shape in drawn(puzzle))
    assert re.findall(r"Every (.*?) needs", words(puzzle)) == [
        "row",
        "column",
        "region",
        "2×2 block",
    ]
    assert text(puzzle) == text(sm.Puzzle(size=4, regions="AABB/ABBC/ADDC/DDCC"))
    one_short = puzzle.replace(rules=puzzle.rules[:-1])
    assert sum("stroke-dasharray" in shape.keys for shape in drawn(one_short)) == 8


def test_alternatives_and_soft_rules_are_not_captioned_as_facts():
    one, four = ({"type": "formula", "require": f"r1c1 == {n}", "text": f"{n}."} for n in (1, 4))
    either = sm.Puzzle(size=4, rules=[{"type": "or", "rules": [one, four]}])
    assert words(either) == "At least one of these must hold: (1) 1. (2) 4."
    soft = sm.Puzzle(size=4, rules=[one | {"penalty": 1, "name": "corner"}, four])
    assert words(soft).endswith("May be broken, at a cost: corner.")


def test_a_rule_can_ask_not_to_be_drawn():
    assert svg(star_battle(draw=False)) == svg(star_battle().replace(rules=[]))


def test_a_list_of_steps_shows_as_sentences():
    steps = explain(FOUR).steps
    shown = pytest.importorskip("IPython.lib.pretty").pretty(steps)
    assert all(step.text in shown for step in steps) and "Candidate" not in shown


def test_reports_show_themselves_in_words():
    several = "1.../..2./.3../...."
    assert mimebundle(sm.count(several)) == {"text/plain": str(sm.count(several))}
    assert f"Grade {sm.grade(FOUR)}" in words(sm.grade(FOUR))
    for report in (sm.review(several), sm.candidates(several), sm.repair("11../..../..../....")):
        assert " ".join(str(report).split()) in words(report)
    assert "given r1c1=1, given r1c2=1" in words(sm.review("11../..../..../...."))


class Marked(sm.Rule):
    """A user's rule that draws whatever it is told to."""

    shapes: Any = ()

    def constraints(self, grid):
        return ()

    def holds(self, digits):
        return True

    def fit(self, grid):
        pass

    def marks(self, grid):
        return self.shapes


def test_a_users_rule_is_drawn_from_its_marks_or_else_named():
    shapes = [
        marks.Shape([1, 1], text="★"),
        marks.Line([[1, 1], [2, 2]], "ink"),
        marks.Outline(["r3c1", (3, 3)], 12),
    ]
    rules = [Marked(name="star", shapes=shapes), Marked(name="hidden star")]
    assert words(sm.Puzzle(size=4, rules=rules)) == "★ 12 Not drawn: hidden star."


@pytest.mark.parametrize(
    ("mark", "message"),
    [
        (marks.Line([(1, 1), (1, 2)], "gray"), "did you mean 'grey'"),
        (marks.Area([(5, 1)]), "r5c1 is off"),
        ("a line", "not one of the shapes"),
    ],
)
def test_a_bad_mark_is_named(mark, message):
    with pytest.raises(sm.InputError, match=f"the marks of mine: .*{message}"):
        draw(sm.Puzzle(size=4, rules=[Marked(name="mine", shapes=[mark])]))


def test_a_roster_is_drawn_in_words():
    shown = words(sm.solve("nurse-roster"))
    assert all(each in shown for each in ("Cardiology", "Teens", "Mon day: N4, N3, N1, N1 (sum 9)"))


@settings(max_examples=30)
@given(st.text(st.characters(exclude_categories=()), max_size=20) | st.just(MARKUP))
def test_users_text_stays_text(name):
    labels = dict.fromkeys(["digits", "rows", "columns", "regions"], ("<a>", "]]>", "\0", "&x;"))
    puzzle = sm.Puzzle(size=4, givens=FOUR, labels=labels)
    shapes = drawn(draw(puzzle, title=name))
    assert {shape.tag for shape in shapes} == {"title", "rect", "path", "text"}
    assert {"<a>", "]]>", "\ufffd", "&x;"} <= {shape.words for shape in shapes}
    assert not name.isprintable() or not name or shapes[0].words == name


def test_nishio_has_two_chains_and_two_kinds_of_link(chained):
    step = next(step for step in chained.steps if step.technique == "nishio")
    curves = [shape.keys for shape in drawn(step) if "C" in shape.keys.get("d", "")]
    assert len({keys["stroke"] for keys in curves}) == 2
    assert {"stroke-dasharray" in keys for keys in curves} == {True, False}
    assert step.text in words(step)


def test_a_removed_candidate_wears_the_red_badge(chained):
    step = next(step for step in chained.steps if step.eliminations)
    shapes = drawn(step)
    badge, _in_the_key = (
        s.keys for s in shapes if s.tag == "circle" and s.keys["fill"] == "#ffd0cb"
    )
    x, y = float(badge["cx"]), float(badge["cy"])

    def nearest(shapes, across=1, down=1):
        def away(s):
            return across * abs(float(s.keys["x"]) - x) + down * abs(float(s.keys["y"]) - y)

        return min(shapes, key=away).words

    (cell, digit), labels = step.eliminations[0], [s for s in shapes if s.tag == "text"]
    assert nearest(labels) == str(digit)
    assert (
        nearest([s for s in labels if s.words[1:].isdigit() and s.words[0] == "r"], across=0)
        == f"r{cell.row}"
    )
    assert (
        nearest([s for s in labels if s.words[1:].isdigit() and s.words[0] == "c"], down=0)
        == f"c{cell.column}"
    )


@pytest.mark.parametrize("name", ["classic", "thermometer", "irregular-6x6"])
def test_every_step_is_drawn(name):
    for step in explain(name).steps:
        assert len(large_digits(step)) == len(step.position.digits)
        assert len(svg(step)) < 30_000


@pytest.mark.parametrize(
    ("technique", "title"),
    [
        ("hidden-single", "Hidden single"),
        ("finned-x-wing", "Finned X-wing"),
        ("als-xz", "ALS-XZ"),
        ("innies-outies", "Innies and outies"),
    ],
)
def test_technique_titles(technique, title):
    assert technique_title(sm.Step(technique, "")) == title


def test_hints_checks_and_conflicts_say_what_is_wrong():
    wrong = sm.load(FOUR).replace(entries={"r1c2": 4})
    assert "r1c2=4 is wrong" in words(hint(wrong))
    assert hint(FOUR).steps[0].text in words(hint(FOUR))
    assert "entry r1c2=4" in words(sm.check(wrong))
    assert "cannot all hold" in words(sm.why(wrong))


def test_the_graph_has_a_node_for_each_step(chained):
    shown = [shape.words for shape in texts(dependency_graph(chained))]
    assert [n for n in range(1, 99) if any(w.startswith(f"{n}. ") for w in shown)] == list(
        range(1, len(chained.steps) + 1)
    )
    assert "0 steps" in words(dependency_graph(explain("..../..../..../....")))


def test_a_relaxation_shows_its_shares():
    fractions = {sm.Cell(1, 2): {2: 0.25, 4: 0.749, 3: 0.001}, sm.Cell(1, 3): {4: 1.0}}
    relaxation = lab.Relaxation(sm.load(FOUR), "assignment", "fractional", fractions)
    assert {".25", ".75", ".01"} <= {shape.words for shape in texts(relaxation)}
    assert "".join(shape.words for shape in large_digits(relaxation)) == "14234"
    assert "infeasible" in words(replace(relaxation, status="infeasible", fractions={}))


@pytest.mark.mip
def test_a_comparison_never_shows_a_time_out_as_a_time():
    first, second, third, *_ = lab.compare(FOUR).trials
    late = replace(second, timed_out=True, status="timeout", cpu_seconds=5.0)
    failed = replace(third, status="error", solution=None, error="<b>")
    comparison = lab.Comparison((replace(first, cpu_seconds=0.25), late, failed))
    assert {"0.25 s", "unfinished", "error"} <= {shape.words for shape in texts(comparison)}
    page = mimebundle(comparison)["text/html"]
    assert page.startswith("<img") and "&lt;b&gt;" in page and "<b>" not in page
    assert page.count("</tr>") == 4


def test_things_show_themselves_in_a_notebook():
    result = sm.solve(FOUR)
    step = result.steps[0]
    for thing in (result.puzzle, result, result.digits, step, step.position, beside(FOUR, result)):
        bundle = thing._repr_mimebundle_()
        assert bundle["image/svg+xml"] == svg(thing)
        assert bundle["text/plain"]
        png = Image.open(BytesIO(b64decode(bundle["image/png"])))
        assert png.size == (draw(thing).width, draw(thing).height)
        assert len(bundle["image/png"]) < 10_000


def test_what_has_no_picture_falls_back_to_text():
    class Note(Displayable):
        def __str__(self):
            return "two\nlines"

    assert Note()._repr_mimebundle_() == {"text/plain": "two\nlines"}
    assert mimebundle(sm.Step("guess", "No position.")) == {"text/plain": "No position."}
    with pytest.raises(sm.InputError, match="cannot draw 7"):
        draw(7)


def test_highlights_must_be_on_the_grid():
    assert svg(draw(FOUR, highlight="r1c2")) == svg(draw(FOUR, highlight=[(1, 2)])) != svg(FOUR)
    with pytest.raises(sm.InputError, match="r9c9 is off"):
        draw(FOUR, highlight="r9c9")
    by_label = draw("nurse-roster", highlight="Emergency:Teens")
    assert svg(by_label) == svg(draw("nurse-roster", highlight=sm.Cell(2, 3)))


def test_solutions_that_differ_only_in_a_layer_say_so():
    full = sm.solve(FOUR).digits
    result = sm.solve(sm.Puzzle(size=4, givens=full, layers={"shade": {"digits": [0, 1]}}))
    assert "differs in its layers alone" in words(result)
    assert text(result).endswith("Only the layers differ between these two solutions")


def test_cages_lie_under_the_circles_on_their_edges():
    cage = {"type": "cage", "cells": "r1c1 r1c2"}
    quadruple = {"type": "quadruple", "cells": "r1c1 r1c2 r2c1 r2c2", "digits": [1, 2]}
    shapes = drawn(sm.Puzzle(size=4, rules=[quadruple, cage]))
    dashes = max(n for n, shape in enumerate(shapes) if "stroke-dasharray" in shape.keys)
    assert dashes < min(n for n, shape in enumerate(shapes) if shape.tag == "circle")


def test_pictures_and_links_say_which_outside_numbers_are_which():
    sandwiches = [{"type": "sandwich", "cells": f"r{n}c1-r{n}c4", "total": 0} for n in (1, 3)]
    sums = [{"type": "x-sum", "cells": view, "total": 10} for view in ("r2c1-r2c4", "r4c2-r1c2")]
    puzzle = sm.Puzzle(size=4, rules=[*sandwiches, *sums])
    for said in (words(puzzle), sm.convert(puzzle, "fpuzzles-json")):
        assert "largest. These stand left of rows 1 and 3." in said
        assert "first. These stand left of row 2 and below the grid." in said
    assert "These stand" not in words(puzzle.replace(rules=sums))


def test_an_unfamiliar_sign_is_explained():
    puzzle = sm.Puzzle(size=4, rules=[{"type": "rellik-cage", "cells": "r1c1 r1c2", "total": 5}])
    assert "no choice of them adds up to its number" in words(puzzle)
