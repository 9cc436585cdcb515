import io
import sys

import pytest

from sudoku_models.core import progress as module
from sudoku_models.core.progress import Progress, progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def terminal(monkeypatch):
    """Makes standard error a terminal. pytest's own capture starts after the fixtures."""

    def install(patience):
        monkeypatch.setattr(module, "_PATIENCE", patience)
        monkeypatch.setattr(sys, "stderr", Terminal())
        return sys.stderr

    monkeypatch.setattr(Progress, "in_terminal", True)
    monkeypatch.delitem(sys.modules, "ipykernel", raising=False)
    monkeypatch.delenv("TQDM_DISABLE", raising=False)
    return install


def test_only_the_outermost_work_has_a_bar(terminal):
    screen = terminal(patience=0)
    with progress("puzzles", lambda: 2000) as bar, progress("solutions") as inner:
        inner.advance()
        bar.advance(1200)
    assert "1200/2000" in screen.getvalue()
    assert "solutions" not in screen.getvalue()


def test_quick_work_shows_nothing_and_never_asks_for_its_total(terminal):
    screen = terminal(patience=60)
    with progress("puzzles", lambda: print("asked", file=screen)) as bar:
        bar.advance()
    assert screen.getvalue() == ""


def test_a_script_has_no_bar(terminal, monkeypatch):
    screen = terminal(patience=0)
    monkeypatch.setattr(Progress, "in_terminal", False)
    with progress("puzzles") as bar:
        bar.advance()
    assert screen.getvalue() == ""
