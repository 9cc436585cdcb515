"""A real browser, and what a person would see in it."""

import shutil
from contextlib import contextmanager
from io import BytesIO

import pytest
from PIL import Image, ImageStat

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
SHARE_IN_VIEW = """part => new Promise(resolve => new IntersectionObserver(
    ([seen]) => resolve(seen.intersectionRatio)).observe(part))"""


@contextmanager
def chromium():
    playwright = pytest.importorskip("playwright.sync_api")
    found = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    if not found:
        pytest.skip("Chromium is not on PATH")
    with playwright.sync_playwright() as driver:
        launched = driver.chromium.launch(executable_path=found, args=QUIET)
        yield launched
        launched.close()


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


def assert_in_view(part):
    """All of it: neither the window nor any box that scrolls cuts it off."""
    assert part.evaluate(SHARE_IN_VIEW) > 0.99, part


def brightness(part):
    """From 0 for black to 255 for white."""
    return ImageStat.Stat(Image.open(BytesIO(part.screenshot())).convert("L")).mean[0]
