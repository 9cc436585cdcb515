"""The widget, the walkthrough and the progress bar in real JupyterLab, by real clicks and keys."""

import pytest

import sudoku_models as sm
from sudoku_models.render import mimebundle
from tests.render.browsing import assert_in_view, brightness
from tests.render.reading import FOUR, MARKUP

pytestmark = pytest.mark.browser
for needed in ("playwright", "jupyterlab", "anywidget"):
    pytest.importorskip(needed)

from nbformat.v4 import new_code_cell, new_output  # noqa: E402
from playwright.sync_api import expect  # noqa: E402

from tests.widgets.jupyter import Hands, Notebook, jupyterlab  # noqa: E402


@pytest.fixture(scope="module")
def opened(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    saved = [
        new_code_cell("saved", outputs=[new_output("display_data", mimebundle(thing))])
        for thing in (sm.load(FOUR), sm.explain(FOUR))
    ]
    with jupyterlab(folder) as server:
        notebook = Notebook(browser, folder, server, saved)
        notebook.run("import sudoku_models as sm")
        yield notebook
        notebook.page.context.close()


@pytest.fixture
def notebook(opened):
    opened.resize(1024)
    yield opened
    faults, opened.faults[:] = [*opened.faults], []
    assert not faults


def test_a_notebook_that_is_not_trusted_shows_its_pictures(notebook):
    images = notebook.page.locator(".jp-OutputArea img[src^='data:image/png']")
    expect(images).to_have_count(2)
    assert all(image.evaluate("image => image.naturalWidth") > 200 for image in images.all())


def test_playing_by_mouse_and_keys(notebook):
    hands = Hands(notebook.run(f"w = sm.play(sm.load({FOUR!r}).replace(name={MARKUP!r})); w"))
    hands.says(MARKUP)
    hands.click("r1c2", "Shift+Digit2 Shift+Digit4")
    hands.reads("r1c2, pencil marks 2 4")
    hands.keys("4")
    hands.button("Check").click()
    hands.says("entry r1c2=4")
    expect(hands.grid.locator("[style*='#ffd9d5']")).to_have_count(1)
    hands.keys("Control+z")
    hands.reads("r1c2, pencil marks 2 4")
    hands.button("Redo").click()
    hands.reads("r1c2, 4")
    hands.keys("2 ArrowLeft 3")
    hands.reads("r1c1, given 1")
    hands.ask_for_hint()
    hands.take_hint()
    for cell, digit in sm.solve(FOUR).digits.items():
        hands.click(str(cell), f"Delete {digit}")
    hands.says("Solved!")
    expect(notebook.run("len(w.puzzle.entries), sm.solve(w.puzzle).solution")).to_contain_text(
        "(12, '1243342143122134')"
    )
    assert notebook.page.locator(".jp-MarkdownCell").count() == 0
    assert notebook.page.evaluate("window.injected") is None


def test_playing_by_touch_on_a_phone(notebook):
    notebook.resize(390)
    hands = Hands(notebook.run("sm.play('killer')"))
    notebook.page.touchscreen.tap(*hands.spot("r9c9"))
    hands.button("Pencil").tap()
    hands.button("7").tap()
    hands.reads("r9c9, pencil marks 7")
    hands.button("Erase").tap()
    hands.reads("r9c9, empty")
    for name in ("Hint", "Tell me more", "Show the step"):
        hands.button(name).tap()
    expect(hands.button("Apply")).to_be_enabled()
    for part in (hands.grid, hands.button("Apply"), hands.notice.locator("b")):
        assert_in_view(part)


def test_setting_from_an_empty_grid(notebook):
    hands = Hands(notebook.run("w = sm.play(); w"))
    hands.root.get_by_label("Rows").fill("4")
    hands.root.get_by_label("Columns").fill("4")
    hands.button("New grid").click()
    hands.says("They differ in 16 cells")
    hands.button("Regions").click()
    hands.drag("r1c1 r1c3 r1c1 r2c1")
    hands.says("12 cells still to paint")
    for stroke in ("r1c4 r2c4 r2c2", "r3c1 r4c1 r4c2 r3c2", "r3c3 r4c3 r4c4 r3c4"):
        hands.drag(stroke)
    hands.says("Several solutions")
    hands.button("Rules").click()
    hands.root.get_by_label("Rule", exact=True).select_option("thermometer")
    expect(hands.root.get_by_label("slow")).to_be_visible()
    hands.drag("r1c1 r2c2 r3c3")
    hands.button("Add rule").click()
    expect(hands.button("thermometer r1c1")).to_be_visible()
    hands.button("Givens").click()
    hands.click("r1c1", "4")
    hands.says("These cannot all hold")
    expect(hands.grid.locator("[style*='#ffd9d5']")).to_have_count(1)
    hands.keys("1")
    hands.says("Several solutions")
    hands.button("Copy spec").click()
    hands.says("copied")
    copied = sm.load(notebook.page.evaluate("navigator.clipboard.readText()"))
    thermometer = {"type": "thermometer", "cells": "r1c1 r2c2 r3c3"}
    keys = {"regions": "AAAB/ABBB/CCDD/CCDD", "givens": {"r1c1": 1}, "rules": [thermometer]}
    assert copied == sm.Puzzle(size=4, **keys)
    expect(notebook.run("w.puzzle.rules[0].cells")).to_contain_text("(r1c1, r2c2, r3c3)")


def test_cages_are_dragged_typed_changed_and_removed(notebook):
    hands = Hands(notebook.run("w = sm.play(size=6); w"))
    hands.button("Rules").click()
    kinds = hands.root.get_by_label("Rule", exact=True)
    expect(kinds).to_contain_text("kropki")
    kinds.select_option(label="killer (cage)")
    for cells, keys in (("r1c1 r1c3", "1 2 Enter"), ("r3c1 r3c2", "7"), ("r5c1 r5c2", "9 Enter")):
        hands.drag(cells)
        hands.keys(keys)
        expect(hands.button(f"cage {cells[:4]}")).to_be_visible()
    hands.click("r1c2")
    expect(hands.root.get_by_label("total")).to_have_value("12")
    hands.keys("1 4 Backspace 0 Enter")
    expect(hands.button("Add rule")).to_be_visible()
    hands.drag("r5c1 r5c2")
    expect(hands.root.get_by_label("total")).to_have_value("9")
    hands.keys("8 Enter")
    expect(hands.button("Add rule")).to_be_visible()
    hands.button("Remove cage r3c1").dblclick(delay=150)
    expect(hands.button("cage r3c1")).to_have_count(0)
    said = notebook.run("[(len(r.cells), r.total) for r in w.puzzle.rules], len(w.puzzle.givens)")
    expect(said).to_contain_text("([(3, 10), (2, 8)], 0)")


def test_pencil_marks_are_checked_kept_and_left_out_of_a_link(notebook):
    hands, solution = Hands(notebook.run("sm.play('irregular-6x6')")), sm.solve("irregular-6x6")
    hands.click("r1c1", "Shift+Digit2 Shift+Digit6")
    hands.button("Fill marks").click()
    hands.button("Check").click()
    hands.says("r1c1 lack")
    expect(hands.notice).not_to_contain_text(str(solution.digits[1, 1]))
    expect(hands.grid.locator("[style*='#ffd9d5']")).to_have_count(1)
    hands.reads("r1c1, pencil marks 2 6")
    hands.click("r1c5", "2 ArrowLeft ArrowLeft ArrowLeft ArrowLeft")
    hands.reads("r1c1, pencil marks 6")
    hands.button("Copy link").click()
    hands.says("copied")
    link = notebook.page.evaluate("navigator.clipboard.readText()")
    assert sm.solve(link).solution == solution.solution


def test_a_roster_is_told_its_cost_and_a_broken_layout_its_reason(notebook):
    puzzle = sm.load("nurse-roster-costs")
    dear = next(grid for grid in sm.solutions(puzzle, limit=9) if puzzle.score(grid) > 99)
    code = f"sm.play(sm.load('nurse-roster-costs').replace(entries='.{str(dear)[1:]}'))"
    hands = Hands(notebook.run(code))
    hands.grid.press("ArrowRight")
    hands.keys(str(dear)[0])
    hands.says(f"Its cost is {puzzle.score(dear)}.")
    hands.says("99 is possible")
    hands = Hands(notebook.run("sm.play('clueless', mode='set')"))
    hands.button("Sums").click()
    hands.drag("r2c6 r3c6")
    hands.says("Rows 1 and 2 add up to 42")


def test_a_solution_waits_to_be_asked_for(notebook):
    hands = Hands(notebook.run(f"sm.play({FOUR!r}, mode='set')"))
    hands.click("r1c2")
    hands.says("One solution")
    hands.reads("r1c2, empty")
    hands.button("Show solution").click()
    hands.reads("r1c2, pencil marks 2")


def test_cells_are_shaded_and_walls_are_drawn(notebook):
    hands = Hands(notebook.run("shading = sm.play('yin-yang'); shading"))
    hands.button("shade").click()
    hands.drag("r1c1 r1c3")
    hands.reads("r1c3, empty, shade 1")
    hands.click("r1c3")
    hands.reads("r1c3, empty, shade 0")
    hands.keys("Enter")
    hands.reads("r1c3, empty")
    hands = Hands(notebook.run("walls = sm.play('chaos-construction'); walls"))
    hands.button("Walls").click()
    mouse = notebook.page.mouse
    mouse.click(*hands.edge("r1c1", "r1c2"))
    mouse.move(*hands.edge("r3c1", "r4c1"))
    mouse.down()
    mouse.move(*hands.edge("r3c2", "r4c2"))
    mouse.up()
    hands.drag("r2c5 r2c4")
    hands.click("r5c4", "Shift+ArrowRight Enter")
    hands.says("link")
    known = notebook.run("for w in shading, walls: print(w.puzzle.to_spec()['known'])")
    expect(known).to_contain_text("{'shade.r1c1': [1], 'shade.r1c2': [1]}")
    joins = {"r1c1=r1c2": 0, "r3c1=r4c1": 0, "r3c2=r4c2": 0, "r2c4=r2c5": 1, "r5c4=r5c5": 0}
    expect(known).to_contain_text(str({f"region.{at}": [value] for at, value in joins.items()}))


def test_jupyter_keeps_its_own_keys(notebook):
    output = notebook.run("import time; print(time.time()); sm.play(size=5)")
    hands, first_run = Hands(output), output.locator("pre").first.inner_text()
    hands.button("Rules").click()
    hands.drag("r1c1 r1c2")
    with notebook.page.expect_request(lambda r: r.method == "PUT" and "a.ipynb" in r.url):
        hands.keys("Control+s")
    hands.keys("Shift+Enter")
    expect(output.locator("pre").first).not_to_have_text(first_run)
    expect(Hands(output).button("Carry on")).to_have_count(0)


@pytest.mark.parametrize(
    "code", ["sm.solve('ward-roster', time_limit=5)", "sm.render.beside(*['classic'] * 3)"]
)
def test_a_wide_picture_is_not_cut_off(notebook, code):
    notebook.resize(1280)
    picture = notebook.run(code).locator("img")
    picture.scroll_into_view_if_needed()
    assert_in_view(picture)


def test_a_grid_too_large_for_a_phone_is_zoomed_and_follows_the_hint(notebook):
    notebook.resize(390)
    hands = Hands(notebook.run("sm.play('samurai')"))
    expect(hands.button("Zoom")).to_have_attribute("aria-pressed", "true")
    hands.ask_for_hint()
    assert_in_view(hands.grid.locator("circle").first)
    hands.button("Zoom").click()
    assert_in_view(hands.grid)


def test_a_slow_answer_does_not_hold_up_the_grid(notebook):
    hands = Hands(notebook.run("sm.play(sm.Puzzle(size=35, box=[5, 7]))"))
    hands.click("r1c1", "1 ArrowRight 1")
    hands.reads("r1c2, given 1")
    hands.says("No solution")


def test_a_busy_kernel_is_reported_and_loses_no_key(notebook):
    hands = Hands(notebook.run(f"sm.play({FOUR!r})"))
    hands.click("r1c2")
    # This call holds the GIL, so that no other thread of the kernel can answer either.
    nap = b"touch asleep; until [ -e awake ]; do sleep 0.1; done"
    notebook.start(f"import ctypes; ctypes.PyDLL(None).system({nap!r})")
    try:
        for _ in range(1200):
            if (notebook.folder / "asleep").exists():
                break
            notebook.page.wait_for_timeout(50)
        hands.grid.press("2")
        expect(hands.root.get_by_role("alert")).to_contain_text("busy")
    finally:
        (notebook.folder / "awake").touch()
    hands.reads("r1c2, 2")
    expect(hands.root.get_by_role("alert")).to_be_hidden()


def test_long_work_shows_a_bar_and_takes_it_away(notebook):
    cell = notebook.start("sm.count(sm.Puzzle(), time_limit=3)")
    expect(cell.locator(".progress")).to_be_visible()
    expect(cell).to_contain_text("at least")
    expect(cell.locator(".progress")).to_have_count(0)


@pytest.mark.parametrize("width", [1024, 390])
def test_the_walkthrough_fits_its_frame(notebook, width):
    notebook.resize(width)
    frame = notebook.run("sm.explain('clueless')").locator("iframe")
    page = frame.content_frame
    page.locator("#next").click()
    expect(page.locator("#heading")).to_contain_text("Step 2 of")
    frame.evaluate("frame => frame.scrollIntoView()")
    for part in ("#grid", "#sentence", "#first", "#last"):
        assert_in_view(page.locator(part))


def test_the_widget_and_the_walkthrough_follow_the_theme(notebook):
    widget = Hands(notebook.run(f"sm.play({FOUR!r})")).root
    frame = notebook.run(f"sm.explain({FOUR!r})").locator("iframe")
    expect(frame.content_frame.locator("#heading")).to_contain_text("Step 1 of")
    assert min(brightness(widget), brightness(frame)) > 200
    notebook.theme("Dark")
    assert max(brightness(widget), brightness(frame)) < 70


def test_work_survives_a_restart_a_reload_and_a_second_run(notebook):
    code = "import sudoku_models as sm; w = sm.play(size=7); w"
    hands = Hands(output := notebook.run(code))
    hands.click("r7c7", "5")
    hands.button("Regions").click()
    hands.drag("r1c1 r1c4")
    hands.says("45 cells still to paint")
    expect(output.locator("img")).to_be_hidden()
    notebook.restart_kernel()
    expect(hands.root.get_by_role("alert")).to_contain_text("gone")
    hands.button("Copy spec").click()
    hands.says("copied")
    spec = notebook.page.evaluate("navigator.clipboard.readText()")
    assert "# AAAA..." in spec and dict(sm.load(spec).givens) == {(7, 7): 5}
    notebook.save_and_reload()
    expect(output.locator("img")).to_be_visible()
    expect(output.locator("pre").last).to_contain_text("# AAAA...")
    expect(output).to_contain_text("model not found")
    expect(output.get_by_text("model not found")).to_be_hidden()
    hands = Hands(notebook.run(code))
    expect(notebook.run("len(w.puzzle.givens)")).to_contain_text("0")
    hands.button("Carry on").click()
    hands.says("45 cells still to paint")
    expect(notebook.run("dict(w.puzzle.givens)")).to_contain_text("{r7c7: 5}")
