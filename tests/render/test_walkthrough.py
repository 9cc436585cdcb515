"""The walkthrough, in a real browser and from local files."""

import re
from dataclasses import replace

import pytest

import sudoku_models as sm
from sudoku_models.logic.step import Candidate
from sudoku_models.render import mimebundle, walkthrough
from sudoku_models.solving.explain import explain
from tests.render.browsing import assert_in_view, brightness
from tests.render.reading import FOUR, MARKUP

pytestmark = pytest.mark.browser

VISIBLE_DIGITS = """texts => texts
    .map(text => [text, text.getBoundingClientRect(), parseFloat(getComputedStyle(text).fontSize)])
    .filter(([, box]) => box.width)
    .sort(([, a], [, b]) => Math.round((a.y - b.y) / 8) || a.x - b.x)
    .map(([text, , size]) => [text.textContent, size > 20])"""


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
    assert len(walkthrough(explanation)) < 25_000 + 700 * len(explanation.steps)


LONG = "This sentence is as long as the sentence of any step is ever allowed to be, " * 4


@pytest.mark.parametrize("size", [(1024, 768), (575, 600), (390, 700)])
@pytest.mark.parametrize("name", ["clueless", "samurai", "sandwich"])
def test_the_grid_the_sentence_and_the_buttons_are_in_view_together(opened, name, size):
    explanation = explain(name, techniques="singles,common-total,sum-combinations,allowed-digits")
    steps = [replace(step, text=LONG[:300]) for step in explanation.steps[:3]]
    page = opened(walkthrough(replace(explanation, steps=tuple(steps))))
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.locator("#panel").evaluate("panel => { panel.scrollTop = 500 }")
    page.click("#next")
    for part in ("#grid", "#heading", "#sentence", "#first", "#last", "#larger"):
        assert_in_view(page.locator(part))


def test_samurai_opens_zoomed_on_a_phone_and_follows_the_step(opened):
    page = opened(walkthrough(explain("samurai", techniques="singles")))
    page.set_viewport_size({"width": 390, "height": 700})
    for _ in range(3):
        page.click("#next")
        ring = page.locator("[data-frames][display=inline] circle").first
        assert_in_view(ring)
        assert page.locator("#grid svg").bounding_box()["width"] > 390
    while page.is_enabled("#smaller"):
        page.click("#smaller")
    assert_in_view(page.locator("#grid svg"))


OUT_OF_SIGHT = """() => {
    const frame = grid.getBoundingClientRect(), hidden = [];
    const [rows, columns] = ["#rows", "#columns"].map(id => document.querySelector(id));
    const left = rows.getBoundingClientRect().right, top = columns.getBoundingClientRect().bottom;
    const check = (name, part, x, y) => {
        const box = part.getBoundingClientRect();
        const beyond = [x - box.left, y - box.top, box.right - frame.right];
        if (Math.max(...beyond, box.bottom - frame.bottom) > 1) hidden.push(name);
    };
    for (const [name, row, column] of sentence.textContent.matchAll(/r(\\d+)c(\\d+)/g)) {
        check(name, rows.children[row - 1], frame.left, top);
        check(name, columns.children[column - 1], left, frame.top);
    }
    for (const shape of grid.querySelectorAll("[display=inline] :is(circle, path)")) {
        check(shape.tagName, shape, left, top);
    }
    return hidden;
}"""


def test_samurais_steps_are_in_view_on_a_phone_with_their_numbers(opened):
    explanation = explain("samurai")
    page = opened(walkthrough(explanation))
    page.set_viewport_size({"width": 390, "height": 700})
    page.reload()
    for number in range(0, len(explanation.steps), 7):
        page.locator("#slider").fill(str(number))
        assert page.evaluate(OUT_OF_SIGHT) == [], explanation.steps[number]


def test_every_step_of_chaos_construction_marks_something(opened):
    explanation = explain("chaos-construction")
    page = opened(walkthrough(explanation))
    own = (
        "groups => groups.map(group => group.dataset.frames.split(' ')).filter(([a, b]) => a == b)"
    )
    marked = {int(frame) for frame, _ in page.locator("[data-frames]").evaluate_all(own)}
    depths = page.locator("#steps li").evaluate_all("items => items.map(it => it.dataset.depth)")
    assert {number for number, depth in enumerate(depths) if not depth} <= marked
    page.click("#last")
    region = sm.solve("chaos-construction").digits.layers["region"]
    walls = page.locator("[display=inline] rect[rx='2']:is([width='4'], [height='4'])")
    assert walls.count() == sum(region[a] != region[b] for a, b in region.grid.pairs())


def test_an_argument_is_stepped_through_part_by_part(opened):
    def part(text, cell=None, digit=None, parts=()):
        placements = (Candidate(sm.Cell(*cell), digit),) if cell else ()
        return sm.Step("net", text, placements, parts=parts)

    explanation = explain("1.../..../..../....")
    first = part("First case.", parts=(part("Say 2.", (1, 2), 2), part("So 3.", (1, 3), 3)))
    second = part("Second case.", parts=(part("Say 4.", (1, 2), 4), part("That fails.")))
    step = replace(part("Whole.", parts=(first, second)), position=explanation.position)
    page = opened(walkthrough(replace(explanation, steps=(step, step))))
    seen = []
    while page.is_enabled("#later"):
        page.keyboard.press("ArrowDown")
        shown = page.locator("[data-frames] text").evaluate_all(VISIBLE_DIGITS)
        seen.append((page.inner_text("#sentence"), "".join(w for w, large in shown if large)))
    assert seen == [
        ("First case.", "1"),
        ("Say 2.", "1"),
        ("So 3.", "12"),
        ("Second case.", "1"),
        ("Say 4.", "1"),
        ("That fails.", "14"),
    ]
    page.locator("#outline li").nth(1).click()
    assert heading(page) == "Step 1, part 2 of 6"
    page.click("#next")
    assert heading(page).startswith("Step 2 of 2")


def test_the_key_lists_the_signs_and_notation_of_this_step_alone(opened):
    explanation = explain("classic", techniques="singles,aic")
    number = next(n for n, step in enumerate(explanation.steps, 1) if step.technique == "aic")
    page = opened(walkthrough(explanation), f"#{number}")
    key = page.inner_text("#key")
    assert all(words in key for words in ("removed", "weak link", "= is a strong link"))
    page.click("#first")
    key = page.inner_text("#key")
    assert "placed" in key and "link" not in key and "removed" not in key


def test_a_dark_theme_darkens_the_grid_but_a_black_dot_stays_black(opened):
    page = opened(walkthrough(explain("kropki")))
    dots = "circles => [...new Set(circles.map(dot => getComputedStyle(dot).fill))].sort()"
    in_the_light = page.locator("#grid circle:not([data-frames] *)").evaluate_all(dots)
    assert len(in_the_light) == 2 and brightness(page.locator("#grid")) > 200
    page.emulate_media(color_scheme="dark")
    assert brightness(page.locator("#grid")) < 70
    assert page.locator("#grid circle:not([data-frames] *)").evaluate_all(dots) == in_the_light
