"""The walkthrough, in a real browser and from local files."""

import re
import shutil

import pytest

import sudoku_models as sm
from sudoku_models.render import mimebundle, walkthrough
from sudoku_models.solving.explain import explain
from tests.render.reading import FOUR, MARKUP

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
VISIBLE_DIGITS = """texts => texts
    .map(text => [text, text.getBoundingClientRect(), parseFloat(getComputedStyle(text).fontSize)])
    .filter(([, box]) => box.width)
    .sort(([, a], [, b]) => Math.round((a.y - b.y) / 8) || a.x - b.x)
    .map(([text, , size]) => [text.textContent, size > 20])"""


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    found = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    if not found:
        pytest.skip("Chromium is not on PATH")
    with playwright.sync_playwright() as driver:
        chromium = driver.chromium.launch(executable_path=found, args=QUIET)
        yield chromium
        chromium.close()


@pytest.fixture
def opened(browser, tmp_path):
    """Opens a page, and fails the test if it raises an error or asks for anything else."""
    page, file, faults = browser.new_page(), tmp_path / "page.html", []
    page.on("pageerror", faults.append)
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda r: r.url.startswith((file.as_uri(), "data:")) or faults.append(r.url))

    def open_page(html, place=""):
        file.write_text(html, "utf-8")
        page.goto(file.as_uri() + place)
        return page

    yield open_page
    page.close()
    assert not faults


@pytest.fixture(scope="module")
def explanation():
    return explain(sm.load("classic").replace(name=MARKUP, description=MARKUP))


def heading(page):
    return page.locator("#heading").inner_text()


def assert_shows(page, position):
    shown = page.locator("[data-frames] text").evaluate_all(VISIBLE_DIGITS)
    placed = position.digits
    marks = [
        str(d) for cell, left in position.candidates.items() if cell not in placed for d in left
    ]
    assert [words for words, large in shown if large] == list(map(str, placed.values()))
    assert sorted(words for words, large in shown if not large) == sorted(marks)


def test_buttons_and_keys_step_through_the_solve(opened, explanation):
    page, steps = opened(walkthrough(explanation)), explanation.steps
    assert page.locator("#back").is_disabled()
    assert_shows(page, steps[0].position)
    page.click("#next")
    page.keyboard.press("ArrowRight")
    assert heading(page).startswith(f"Step 3 of {len(steps)}")
    assert page.inner_text("#sentence") == steps[2].text
    assert_shows(page, steps[2].position)
    page.click("#last")
    assert page.inner_text("#sentence") == explanation.verdict
    assert_shows(page, explanation.position)
    page.keyboard.press("ArrowLeft")
    page.click("#back")
    assert_shows(page, steps[-2].position)
    page.keyboard.press("Home")
    page.keyboard.press("ArrowLeft")
    assert heading(page).startswith("Step 1 of")


def test_a_step_links_to_those_that_it_rests_on(opened, explanation):
    number, step = max(enumerate(explanation.steps, 1), key=lambda pair: len(pair[1].needs))
    page = opened(walkthrough(explanation), f"#{number}")
    links = page.locator("#needs a")
    assert links.all_inner_texts() == [f"step {needed + 1}" for needed in step.needs]
    links.first.click()
    page.get_by_role("heading", name=f"Step {step.needs[0] + 1} of").wait_for()
    page.go_back()
    page.get_by_role("heading", name=f"Step {number} of").wait_for()


def test_a_title_that_is_markup_stays_text(opened, explanation):
    page = opened(walkthrough(explanation))
    assert page.title() == page.inner_text("h1") == page.inner_text("footer p") == MARKUP
    assert page.locator("script").count() == 1
    assert page.locator("img").count() == 0
    assert page.evaluate("window.injected") is None


def test_an_explanation_with_no_steps(opened):
    stuck = explain("..../..../..../....")
    page = opened(walkthrough(stuck))
    assert page.inner_text("#sentence") == stuck.verdict
    assert page.locator("#next").is_disabled()


def test_two_inline_walkthroughs_keep_to_themselves(opened, explanation):
    outputs = (mimebundle(each)["text/html"] for each in (explanation, explain(FOUR)))
    page = opened("<meta charset=utf-8>" + "".join(outputs))
    first, second = (page.locator("iframe").nth(n).content_frame for n in range(2))
    assert first.locator("h1").inner_text() == MARKUP
    first.locator("#last").click()
    first.locator("#back").click()
    first.locator("#needs a").first.click()
    assert heading(first).startswith(f"Step {explanation.steps[-1].needs[0] + 1} of")
    assert heading(second).startswith("Step 1 of")
    assert not page.locator("img").first.is_visible()


def test_without_its_frame_an_inline_walkthrough_is_a_picture_and_a_list(opened, explanation):
    stripped = re.sub("<iframe.*</iframe>", "", mimebundle(explanation)["text/html"], flags=re.S)
    page = opened("<meta charset=utf-8>" + stripped)
    assert page.locator("img").evaluate("image => image.naturalWidth") > 400
    assert page.locator("li").all_text_contents() == [step.text for step in explanation.steps]


def test_a_page_costs_little_for_each_step(explanation):
    assert len(walkthrough(explanation)) < 20_000 + 700 * len(explanation.steps)
