import re
import zlib

import pytest
from matplotlib.image import imread

import sudoku_models as sm
from sudoku_models import render
from sudoku_models.render import drawing, painter
from sudoku_models.render.scene import Group, Path, Text
from sudoku_models.solving.explain import explain
from tests.cli.running import run
from tests.render.reading import FOUR

LINE = FOUR.replace("/", "")


@pytest.fixture
def draw(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "five.txt").write_text(f"{LINE}\n" * 3 + "12..34..........\n1.....1..1.....2\n")
    return lambda *arguments: run(capsys, "draw", *arguments)


@pytest.mark.parametrize(
    ("options", "thing"),
    [
        ([], lambda: FOUR),
        (["--solution"], lambda: sm.solve(FOUR)),
        (["--candidates"], lambda: render.draw(FOUR, candidates=True)),
        (["--step", 2], lambda: explain(FOUR).steps[1]),
        (["--graph"], lambda: render.dependency_graph(explain(FOUR))),
        (["--title", "Tiny"], lambda: render.draw(FOUR, title="Tiny")),
        (["--coordinates"], lambda: render.draw(FOUR, coordinates=True)),
    ],
)
def test_each_view_as_svg(draw, tmp_path, options, thing):
    assert draw(FOUR, "-o", "p.SVG", *options) == (0, "", "")
    assert (tmp_path / "p.SVG").read_text("utf-8") == render.svg(thing()) + "\n"


def test_without_a_file_it_prints_the_grid(draw):
    assert draw("clueless") == (0, render.text(sm.load("clueless")) + "\n", "")
    assert "┌─A─" in draw("clueless", "--coordinates")[1]


def test_a_png_has_its_shapes_in_their_places(draw, tmp_path):
    dot = {"type": "ratio", "cells": "r1c1 r1c2"}
    (tmp_path / "dot.toml").write_text(sm.dump(sm.Puzzle(size=4, rules=[dot])))
    assert draw("dot.toml", "-o", "p.png").code == 0
    pixels = imread(tmp_path / "p.png")[:, :, :3].mean(axis=2)
    margin, cell = 28, 104
    assert pixels.shape == (2 * margin + 4 * cell,) * 2
    top, bottom, beside_the_edge = margin + cell // 2, margin + 7 * cell // 2, margin + cell + 8
    assert pixels[top, beside_the_edge] < 0.2 < 0.99 < pixels[bottom, beside_the_edge]


def test_a_pdf_is_vector_and_the_same_every_time(draw, tmp_path):
    for name in ("a.pdf", "b.pdf"):
        assert draw("killer", "-o", name, "--title", r"$\oops{$ costs $5") == (0, "", "")
    data = (tmp_path / "a.pdf").read_bytes()
    assert data.startswith(b"%PDF") and b"/Subtype /Image" not in data
    assert data == (tmp_path / "b.pdf").read_bytes()


def test_characters_that_no_font_has_get_one_warning(draw):
    ran = draw(FOUR, "-o", "p.png", "--title", "\U00012000\U00012001")
    assert (ran.code, ran.err.count("\n")) == (0, 1)
    assert ran.err.startswith("warning: some characters")


@pytest.mark.parametrize(
    ("options", "pages"),
    [([], 3), (["--no-answers"], 2), (["--per-page", 6], 2), (["--limit", 1, "--sheet"], 2)],
)
def test_several_puzzles_make_a_sheet(draw, tmp_path, options, pages):
    assert draw("five.txt", "-o", "s.pdf", *options).code == 0
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "s.pdf").read_bytes())) == pages


def written(items):
    for item in items:
        if isinstance(item, Group):
            yield from written(item.items)
        elif isinstance(item, Text):
            yield item.words


def test_a_sheet_owns_up_to_answers_that_are_not_the_one_solution(draw, monkeypatch):
    pages = []
    monkeypatch.setattr(painter, "pdf", lambda pictures, _: pages.extend(pictures) or b"")
    ran = draw("five.txt", "-o", "s.pdf")
    assert ran.err == "warning: puzzle 4 has several solutions\nwarning: puzzle 5 has no solution\n"
    answers = list(written(pages[-1].items))
    assert {"Answers", "5. no solution"} <= set(answers)
    assert any(words.startswith("4. one of several") for words in answers)
    assert sorted(answers[2:18]) == sorted(sm.solve(FOUR).solution)


@pytest.fixture
def printed(monkeypatch, tmp_path):
    """Gives the first page of a sheet."""
    pages = []
    monkeypatch.setattr(painter, "pdf", lambda pictures, _: pages.extend(pictures) or b"")
    return lambda *puzzles, **keys: (render.sheet(puzzles, tmp_path / "s.pdf", **keys), pages[0])[1]


def test_a_sheet_gives_the_level_and_the_whole_rules_once(printed):
    puzzle = sm.load("clueless")
    page = printed(puzzle.replace(description=f"{puzzle.description} Due on Friday."))
    said = " ".join(written(page.items))
    assert f"1. Clueless ({sm.grade(puzzle).level})" in said and "Due on Friday." in said
    for rule in ("1 to 6", "row or column", "same sum", "may repeat"):
        assert said.count(rule) == 1, said


def widths(items, scale=1):
    """Of each grid's walls, on the page."""
    for item in items:
        if isinstance(item, Group):
            yield from widths(item.items, scale * item.scale)
        elif isinstance(item, Path) and item.pen.width == 2.5:
            yield round(scale * max(x for _, points in item.segments for x, _ in points))


def test_the_grids_of_a_page_have_one_size(printed):
    page = printed(FOUR, "little-killer", "yin-yang", "classic", answers=False)
    first, *others = widths(page.items)
    assert others == [first] * 3 and first > 200


def test_a_sheet_can_be_black_and_white(draw, tmp_path):
    def has_colour(*options):
        assert draw("german-whispers", "--sheet", "-o", "s.pdf", *options).code == 0
        streams = re.findall(rb"stream\n(.*?)endstream", (tmp_path / "s.pdf").read_bytes(), re.S)
        return any(re.search(rb"\d (rg|RG)\s", zlib.decompress(each)) for each in streams)

    assert has_colour() and not has_colour("--black-and-white")


@pytest.mark.parametrize("options", [["--solution"], ["--step", 200], ["--graph"]])
def test_the_time_limit_has_its_own_status(draw, options):
    assert draw("killer", "-o", "p.svg", "--time-limit", 1e-9, *options).code == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([FOUR, "-o", "p.gif"], "name a .svg, .png or .pdf"),
        ([FOUR, "-o", "nowhere/p.svg"], "cannot write"),
        ([FOUR, "-o", "p.svg", "--step", 0], "there is no step 0"),
        ([FOUR, "-o", "p.svg", "--step", 99], "has 12 steps"),
        ([FOUR, "-o", "p.svg", "--step", 1, "--solution"], "give one"),
        ([FOUR, "--graph"], "-o FILE"),
        (["five.txt", "-o", "p.svg"], "needs -o FILE.pdf"),
        (["five.txt", "-o", "p.pdf", "--solution"], "draws one puzzle"),
        (["five.txt", "-o", "p.pdf", "--per-page", 0], "from 1 to 12"),
        (["five.txt", "-o", "p.pdf", "--paper", "leter"], "did you mean 'letter'"),
        ([f"{LINE}\n" * 201, "-o", "p.pdf"], "at most 200"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(draw, tmp_path, arguments, message):
    ran = draw(*arguments)
    assert ran.code == 2 and message in ran.err
    assert [path.name for path in tmp_path.iterdir()] == ["five.txt"]


def test_a_missing_extra_says_what_to_install(draw, monkeypatch):
    monkeypatch.setattr(drawing, "find_spec", lambda name: None)
    assert "pip install matplotlib" in draw(FOUR, "-o", "p.png").err
    assert draw(FOUR, "-o", "p.svg").code == 0
