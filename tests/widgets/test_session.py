"""All that the widget does, by the messages that the browser sends."""

import json
import subprocess
import sys
import threading
from dataclasses import replace
from typing import Literal

import pytest

import sudoku_models as sm
from sudoku_models.core.rule import RULE_TYPES
from sudoku_models.logic.step import Candidate
from sudoku_models.widgets import answers, play
from sudoku_models.widgets.draft import empty_puzzle
from sudoku_models.widgets.forms import form_of, rule_from
from sudoku_models.widgets.session import Session
from sudoku_models.widgets.view import Notice, view_of
from tests.render.reading import FOUR, MARKUP

AT_FAULT = "fill:#ffd9d5"


class User:
    def __init__(self, puzzle, mode):
        self.views = []
        self.session = Session(sm.load(puzzle), mode, self.views.append)
        self.session.wait()

    def do(self, action, cells="", **details):
        self.session.receive({"do": action, "cells": cells.split(), **details})
        self.session.wait()
        return " ".join([self.view["heading"], *self.view["lines"]])

    @property
    def view(self):
        return self.views[-1]

    @property
    def puzzle(self):
        return self.session.puzzle


def test_digits_and_marks_toggle_and_leave_givens_alone():
    user = User(FOUR, "play")
    user.do("pencil", "r1c1 r1c2", digit=2)
    user.do("pencil", "r1c2 r1c3", digit=2)
    user.do("pencil", "r1c3", digit=4)
    assert user.puzzle.candidates == {(1, 2): (2,), (1, 3): (2, 4)}
    user.do("pencil", "r1c2 r1c3", digit=2)
    assert user.puzzle.candidates == {(1, 3): (4,)}
    user.do("digit", "r1c1 r1c3", digit=3)
    assert (dict(user.puzzle.entries), user.puzzle.candidates) == ({(1, 3): 3}, {})
    user.do("digit", "r1c3", digit=3)
    assert user.puzzle == sm.load(FOUR)


def test_undo_and_redo_skip_what_changed_nothing_and_a_new_edit_ends_the_redoing():
    user = User(FOUR, "play")
    user.do("digit", "r1c2", digit=2)
    user.do("digit", "r1c1", digit=2)
    user.do("undo")
    assert not user.puzzle.entries and not user.view["can_undo"]
    user.do("redo")
    assert dict(user.puzzle.entries) == {(1, 2): 2}
    user.do("undo")
    user.do("fill")
    assert user.puzzle.candidates[1, 2] == (2, 4) and not user.view["can_redo"]


@pytest.mark.parametrize("question", ["check", "hint"])
def test_only_the_wrong_entries_are_marked(question):
    user = User(sm.load(FOUR).replace(entries={"r1c2": 4, "r2c1": 3, "r4c1": 4}), "play")
    said = user.do(question)
    assert "r1c2=4" in said and "r4c1=4" in said and "r2c1" not in said
    assert user.view["svg"].count(AT_FAULT) == 2 and not user.view["can_apply"]


def test_unfinished_pencil_marks_do_not_make_the_digits_wrong():
    user = User(sm.load(FOUR).replace(candidates={"r1c2": [4]}), "play")
    assert user.do("check").startswith("The digits are right so far The pencil marks of r1c2 lack")
    user.do("fill")
    assert user.do("check").startswith("Right so far")


@pytest.mark.parametrize("name", ["clueless", "irregular-6x6", "suguru"])
def test_taking_every_hint_solves_the_puzzle(name):
    user = User(name, "play")
    while user.view["heading"] != "Solved!":
        before = user.puzzle
        user.do("hint")
        user.do("apply")
        assert user.puzzle != before
    assert {**user.puzzle.givens, **user.puzzle.entries} == dict(sm.solve(name).digits)


def test_a_total_is_told_once():
    user = User("clueless", "play")
    assert "126 / 14" in user.do("hint")
    user.do("apply")
    assert "126 / 14" not in user.do("hint")
    user.do("undo")
    assert "126 / 14" in user.do("hint")


def test_a_part_of_a_hint_is_drawn_with_what_came_before_it():
    first = sm.hint(FOUR).steps[0]
    supposition = sm.Step("net", "Suppose r1c2=4.", (Candidate(sm.Cell(1, 2), 4),))
    step = replace(first, parts=(supposition, sm.Step("net", "That fails.")))
    views = [view_of(sm.load(FOUR), None, Notice(step=step, part=n)) for n in range(3)]
    assert [part["text"] for part in views[0]["parts"]] == ["Suppose r1c2=4.", "That fails."]
    assert ["follows so far" in str(view["key"]) for view in views] == [False, False, True]


def test_a_hint_that_an_edit_has_outdated_cannot_be_applied():
    user = User(FOUR, "play")
    user.do("hint")
    user.do("digit", "r4c1", digit=2)
    user.do("apply")
    assert dict(user.puzzle.entries) == {(4, 1): 2}


def test_each_edit_of_a_draft_gets_a_verdict():
    user = User("1.../..2./.3../....", "set")
    true_candidates = sm.candidates(user.puzzle).digits
    assert user.view["heading"] == "Several solutions"
    assert user.view["contents"][-1] == f"pencil marks {' '.join(map(str, true_candidates[4, 4]))}"
    assert "several solutions" in user.do("grade")
    assert user.do("digit", "r4c4", digit=4).startswith("One solution")
    assert str(sm.grade(FOUR)) in user.do("grade")
    assert "given r1c1=1 and given r1c2=1" in user.do("digit", "r1c2", digit=1)
    assert user.view["svg"].count(AT_FAULT) == 2


def test_a_players_digits_wait_while_the_puzzle_is_set():
    user = User(sm.load(FOUR).replace(entries={"r1c2": 4, "r1c3": 4}), "set")
    assert user.view["heading"] == "One solution" and not user.puzzle.entries
    user.do("digit", "r1c2", digit=2)
    user.do("mode", mode="play")
    assert dict(user.puzzle.entries) == {(1, 3): 4}


def test_a_half_painted_layout_is_shown_and_said_but_not_applied():
    user = User(empty_puzzle(4), "set")
    assert "expected 4" in user.do("regions", "r1c2 r1c3", erase=False)
    assert user.view["tone"] == "plain" and user.puzzle.grid.layout == (2, 2)
    assert "half-painted" in user.puzzle.warnings[0]
    assert "1 cell still to paint" in user.do("regions", "r2c2", erase=False)
    assert user.do("regions", "r2c3 r2c2", erase=False).startswith("Several")
    assert user.puzzle == sm.Puzzle(size=4, regions="AAAB/ABBB/CCDD/CCDD")


def test_clueless_can_be_painted_from_nothing():
    clueless, user = sm.load("clueless"), User(empty_puzzle(6), "set")
    user.do("layout", layout="none")
    for _, cells in sorted(clueless.rules[0].regions):
        stroke = {"cells": list(cells), "erase": False, "distinct": False}
        user.session.receive({"do": "sums", **stroke})
    assert user.do("form", kind="cage") and user.view["heading"] == "One solution"
    assert user.puzzle == clueless.replace(name="", description="")
    assert user.do("sums", erase=False, distinct=True).startswith("No solution")


@pytest.mark.parametrize("name", sm.variant_names())
def test_every_shipped_rule_can_be_typed_into_its_form(name):
    def typed(value, kind):
        if kind == "groups":
            groups = [getattr(group, "cells", group) for group in value]
            return "; ".join(" ".join(map(str, group)) for group in groups)
        return str(value) if kind == "cell" else " ".join(map(str, value))

    for rule in sm.load(name).rules:
        spec, written = rule.to_spec(), {}
        for blank in (each for each in form_of(rule.kind)["blanks"] if each["name"] in spec):
            key, kind = blank["name"], blank["kind"]
            if kind in ("cell", "cells", "groups"):
                written[key] = typed(getattr(rule, key), kind)
            else:
                written[key] = spec[key] if isinstance(spec[key], str) else in_toml(spec[key])
        again = rule_from(rule.kind, written, [])
        assert list(again.named_cells()) == list(rule.named_cells())
        assert plain(again) == plain(rule)


def in_toml(value):
    if isinstance(value, dict):
        return f"{{{', '.join(f'{key} = {in_toml(item)}' for key, item in value.items())}}}"
    return f"[{', '.join(map(in_toml, value))}]" if isinstance(value, list) else json.dumps(value)


def plain(rule):
    return {k: v for k, v in rule.to_spec().items() if k not in ("name", "penalty", "regions")}


def test_the_selection_fills_the_cell_fields_in_order():
    user = User(empty_puzzle(6), "set")
    user.do("add", "r2c2 r1c1 r1c2", kind="arrow", written={"bulb": "", "cells": ""})
    user.do("add", "r3c3 r3c4 r4c3 r4c4", kind="quadruple", written={"digits": "1, 2"})
    arrow, quadruple = user.puzzle.rules
    assert (arrow.bulb, arrow.cells, quadruple.digits) == (((2, 2),), ((1, 1), (1, 2)), (1, 2))
    user.do("remove", number=0)
    assert user.puzzle.rules == (quadruple,)


@pytest.mark.parametrize(
    ("action", "cells", "details", "message"),
    [
        ("add", "", {"kind": "cage", "written": {}}, "first select its cells"),
        ("add", "r1c1", {"kind": "cage", "written": {"total": "ten"}}, "total: should be a whole"),
        ("add", "r1c1 r1c2", {"kind": "sandwich", "written": {}}, "'total' is missing"),
        ("new", "", {"size": [9, 400]}, "outside the limits"),
    ],
)
def test_a_bad_edit_is_named_and_changes_nothing(action, cells, details, message):
    user = User(FOUR, "set")
    assert message in user.do(action, cells, **details)
    assert user.puzzle == sm.load(FOUR) and not user.view["can_undo"]


@pytest.fixture
def star():
    class Star(sm.Rule, type="star"):
        """The digit in `cell` is high or low."""

        cell: sm.OneCell
        side: Literal["high", "low", "broken"] = "high"

        def constraints(self, grid):
            yield sm.Linear.equal([self.cell], {"high": 4, "low": 1}[self.side])

        def holds(self, digits):
            return digits[self.cell] == (4 if self.side == "high" else 1)

        def marks(self, grid):
            yield sm.marks.Label(self.cell, MARKUP)

    yield
    del RULE_TYPES["star"]


def test_a_users_rule_gets_a_form_and_a_picture_and_its_faults_are_shown(star):
    user = User(empty_puzzle(4), "set")
    user.do("form", kind="star")
    assert "star" in user.view["kinds"]
    assert [blank["kind"] for blank in user.view["form"]["blanks"]] == ["cell", "choice"]
    assert "Several" in user.do("add", "r1c1", kind="star", written={"side": "low"})
    assert user.view["contents"][0] == "pencil marks 1"
    assert "&lt;script&gt;" in user.view["svg"] and "<script>" not in user.view["svg"]
    assert "KeyError: 'broken'" in user.do("add", "r2c2", kind="star", written={"side": "broken"})


def test_a_newer_edit_cancels_a_slow_answer_which_is_never_shown(monkeypatch):
    started = threading.Event()

    def slow_on_an_empty_grid(puzzle, deadline):
        started.set()
        while not puzzle.givens and not deadline.passed:
            started.wait(0.001)
        yield Notice(f"{len(puzzle.givens)} givens after {deadline.elapsed < 30}")

    monkeypatch.setattr(answers, "solvable", slow_on_an_empty_grid)
    views = []
    session = Session(empty_puzzle(4), "set", views.append)
    started.wait()
    session.receive({"do": "digit", "cells": ["r1c1"], "digit": 1})
    assert views[1]["contents"][0] == "given 1"
    session.wait()
    assert [view["heading"] for view in views] == ["Thinking…", "Thinking…", "1 givens after True"]


def test_python_ends_cleanly_in_the_middle_of_an_answer():
    script = """if True:
        import threading, time, sudoku_models as sm
        from sudoku_models.widgets.session import Session
        begun = threading.Event()
        publish = lambda view: view["heading"].startswith("Several") and begun.set()
        Session(sm.Puzzle(size=25), "set", publish)
        begun.wait()
        time.sleep(0.2)
    """
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=120)
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_running_out_of_time_is_no_verdict(monkeypatch):
    monkeypatch.setattr("sudoku_models.widgets.session.TIME_LIMIT", 0)
    assert User(FOUR, "set").view["heading"] == "Undecided"


@pytest.mark.parametrize("action", ["spec", "link"])
def test_what_is_copied_reads_back(action):
    user = User("thermometer", "play")
    user.do(action)
    assert sm.solve(user.view["to_copy"]).digits == sm.solve("thermometer").digits


def test_a_link_that_only_draws_the_rules_says_so():
    assert "drawn rather than typed" in User("clueless", "play").do("link")


def test_the_widget_holds_an_ordinary_puzzle():
    pytest.importorskip("anywidget")
    assert (play(size=(4, 5)).mode, play(FOUR).mode) == ("set", "play")
    widget = play(FOUR)
    widget.puzzle = "clueless"
    assert sm.solve(widget.puzzle).values["total"] == 9
    assert "image/png" in widget._repr_mimebundle_()[0]
    with pytest.raises(sm.InputError, match="did you mean 'set'"):
        play(FOUR, mode="sets")
    with pytest.raises(sm.InputError, match="not both"):
        play(FOUR, size=4)
