"""What every check does. Each exercise's own answers are tried in tests/test_notebooks.py."""

import linecache

import pytest

import sudoku_models as sm
from sudoku_models.course import check, check_builder
from sudoku_models.course.exercises import models


def typed(source, name):
    """A function as if from a notebook's cell."""
    linecache.cache["<cell>"] = (len(source), None, source.splitlines(True), "<cell>")
    namespace = {"__name__": "__main__"}
    exec(compile(source, "<cell>", "exec"), namespace)
    return namespace[name]


def test_a_students_exception_shows_their_line_alone(capsys):
    check("1.3", typed("def add(model, x, cells):\n    model.add(x[0, 0] < 3)\n", "add"))
    assert capsys.readouterr().out.splitlines() == [
        "✗ Exercise 1.3: not yet. KeyError: (0, 0)",
        "  In add, line 2: model.add(x[0, 0] < 3)",
    ]


def test_an_interruption_shows_their_line_and_goes_on_up(capsys):
    with pytest.raises(KeyboardInterrupt):
        check("6.1", typed("def m(n):\n    raise KeyboardInterrupt\n", "m"))
    assert "In m, line 2" in capsys.readouterr().out


def test_a_search_that_did_not_finish_is_no_tick(capsys, monkeypatch):
    def out_of_time(*arguments, **options):
        return check_builder(*arguments, **options | {"time_limit": 0})

    monkeypatch.setattr(models, "check_builder", out_of_time)
    check("1.3", lambda model, x, cells: None)
    assert capsys.readouterr().out.startswith("? Exercise 1.3")


@pytest.mark.parametrize("number", ["1.9", "99.1", "1", "one.two"])
def test_an_exercise_that_does_not_exist(number):
    with pytest.raises(sm.InputError, match="no exercise"):
        check(number, ...)
