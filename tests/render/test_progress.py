import io
import sys
import threading
import time

import pytest

from sudoku_models.core import progress as module
from sudoku_models.core.progress import Progress, progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def terminal(monkeypatch):
    """Makes standard error a terminal. pytest's own capture starts after the fixtures."""

    def install():
        monkeypatch.setattr(sys, "stderr", Terminal())
        return sys.stderr

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(Progress, "in_terminal", True)
    monkeypatch.setattr(module, "_REFRESH", 0.01)
    return install


def wait_for(words, screen):
    give_up = time.monotonic() + 30
    while words not in screen.getvalue():
        assert time.monotonic() < give_up, screen.getvalue()
        time.sleep(0.01)


def test_only_the_outermost_work_has_a_bar(terminal, monkeypatch):
    monkeypatch.setattr(module, "_PATIENCE", 0)
    screen = terminal()
    with progress("[b]puzzles{}", lambda: 2000) as bar, progress("solutions") as inner:
        inner.advance()
        bar.advance(1200)
        wait_for("1,200/2,000", screen)
    assert "[b]puzzles{}" in screen.getvalue()
    assert "solutions" not in screen.getvalue()
    with progress("solutions") as bar:
        bar.done = lambda: 77
        wait_for(" 77 ", screen)


def test_quick_work_shows_nothing_and_never_asks_for_its_total(terminal, monkeypatch):
    monkeypatch.setattr(module, "_PATIENCE", 60)
    screen = terminal()
    with progress("puzzles", lambda: print("asked", file=screen)) as bar:
        bar.advance()
    assert screen.getvalue() == ""


def test_a_script_starts_no_thread(terminal, monkeypatch):
    terminal()
    monkeypatch.setattr(Progress, "in_terminal", False)
    threads = threading.active_count()
    with progress("puzzles"):
        assert threading.active_count() <= threads
