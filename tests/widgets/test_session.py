"""All that the widget does, by the messages that the browser sends."""

import json
import subprocess
import sys
import threading
from dataclasses import replace
from typing import Literal
from uuid import uuid4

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
from tests.render.test_pictures import Marked

AT_FAULT = "fill:#ffd9d5"


@pytest.fixture(autouse=True)
def private_storage(tmp_path, monkeypatch):
    pytest.importorskip("IPython")
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))


class User:
    def __init__(self, puzzle, mode):
        self.session = Session(sm.load(puzzle), mode)
        self.session.wait()

    def do(self, action, cells="", **details):
        self.session.receive({"do": action, "cells": cells.split(), **details})
        self.session.wait()
        view = self.view
        return " ".join([view["heading"], *view["lines"], *(text for text, _ in view["frames"])])

    def add(self, kind, cells, /, **written):
        return self.do("rule", cells, kind=kind, written=written, token=uuid4().hex)

    def hint(self):
        """Ask until the whole step is told."""
        return [self.do("hint") for _ in range(3)][-1]

    def fill(self, digits):
        self.session.edit(self.session.draft.with_keys(entries=dict(digits)))
        return self.do("poll")

    @property
    def view(self):
        return self.session.view()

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


@pytest.mark.parametrize("question", ["check", "hint"])
def test_wrong_pencil_marks_are_marked_and_the_true_digit_is_not_told(question):
    user = User(sm.load(FOUR).replace(candidates={"r1c2": [4]}), "play")
    said = user.do(question)
    assert said.startswith("The digits are right so far The pencil marks of r1c2 lack")
    assert "2" not in said.replace("r1c2", "")
    assert user.view["svg"].count(AT_FAULT) == 1


def test_filling_keeps_narrowed_marks_and_a_digit_goes_from_the_marks_that_see_it():
    user = User(FOUR, "play")
    user.do("pencil", "r1c2", digit=2)
    user.do("fill")
    marks = user.puzzle.candidates
    assert (marks[1, 2], marks[1, 3], marks[2, 1], len(marks)) == ((2,), (3, 4), (3, 4), 12)
    user.do("digit", "r1c4", digit=3)
    assert (user.puzzle.candidates[1, 3], user.puzzle.candidates[2, 1]) == ((4,), (3, 4))


def test_taking_a_hint_keeps_the_players_marks():
    user = User(FOUR, "play")
    user.do("fill")
    user.hint()
    user.do("apply")
    assert len(user.puzzle.entries) == 1 and len(user.puzzle.candidates) == 11


def test_a_hint_nudges_twice_before_it_tells():
    user, hint = User(FOUR, "play"), sm.hint(FOUR)
    for told in (1, 2):
        user.do("hint")
        assert user.view["lines"] == hint.nudges[:told]
        assert "<circle" not in user.view["svg"] and not user.view["can_apply"]
    assert hint.steps[-1].text in user.do("more") and user.view["can_apply"]


@pytest.mark.parametrize("name", ["clueless", "suguru", "yin-yang", "chaos-construction"])
def test_taking_every_hint_solves_the_puzzle(name):
    user = User(name, "play")
    while user.view["heading"] != "Solved!":
        before = user.puzzle
        user.hint()
        user.do("apply")
        assert user.puzzle != before
    assert {**user.puzzle.givens, **user.puzzle.entries} == dict(sm.solve(name).digits)


def test_a_total_is_told_once_and_stays_on_show_until_the_puzzle_changes():
    user = User("clueless", "play")
    assert "126" in user.hint()
    user.do("pencil", "r1c1", digit=4)
    assert "total = 9" in user.view["svg"] and "126" not in user.hint()
    user.do("mode", mode="set")
    user.do("remove", number=0, of=1)
    user.do("mode", mode="play")
    assert not user.puzzle.rules and "total" not in user.view["svg"]


def test_a_full_roster_gets_its_cost_and_the_best():
    puzzle = sm.load("nurse-roster-costs")
    user, best = User(puzzle, "play"), sm.solve(puzzle).digits
    dear = next(grid for grid in sm.solutions(puzzle, limit=9) if puzzle.score(grid) > 99)
    said = user.fill(dear)
    assert f"cost is {puzzle.score(dear)}." in said and "99 is possible" in said
    assert "Solved" not in said and user.fill(best).startswith("Solved! Its cost is 99.")


def test_a_shading_is_played_checked_and_needed():
    user, solution = User("yin-yang", "play"), sm.solve("yin-yang").digits
    shaded = [f"shade.{cell}" for cell, value in solution.layers["shade"].items() if value]
    assert user.fill(solution).startswith("The digits are right What is left to finish: shade")
    assert user.do("known", names=shaded[:1], values=[1, 0]).startswith("The digits are right")
    assert user.do("known", names=shaded[:1], values=[1, 0]).startswith("Something is wrong")
    assert user.view["svg"].count(AT_FAULT) == 1
    assert user.do("known", names=shaded, values=[1, 0]).startswith("Solved!")


@pytest.mark.parametrize("joined", [0, 1])
def test_walls_alone_or_links_alone_finish_a_chaos_construction(joined):
    user, solution = User("chaos-construction", "play"), sm.solve("chaos-construction").digits
    region = solution.layers["region"]
    names = [
        f"region.{a}={b}" for a, b in solution.grid.pairs() if (region[a] == region[b]) == joined
    ]
    assert user.fill(solution).startswith("The digits are right")
    assert user.do("known", names=names, values=[joined]).startswith("Solved!")


def test_a_part_of_a_hint_is_drawn_with_what_came_before_it():
    first = sm.hint(FOUR).steps[0]
    supposition = sm.Step("net", "Suppose r1c2=4.", (Candidate(sm.Cell(1, 2), 4),))
    step = replace(first, parts=(supposition, sm.Step("net", "That fails.")))
    views = [view_of(sm.load(FOUR), None, Notice(steps=(step,), frame=n)) for n in range(3)]
    assert views[0]["frames"][1:] == [["Suppose r1c2=4.", 1], ["That fails.", 1]]
    assert ["follows so far" in str(view["key"]) for view in views] == [False, False, True]


def test_a_hint_that_an_edit_has_outdated_cannot_be_applied():
    user = User(FOUR, "play")
    user.hint()
    user.do("digit", "r4c1", digit=2)
    user.do("apply")
    assert dict(user.puzzle.entries) == {(4, 1): 2}


def test_each_edit_of_a_draft_gets_a_verdict():
    user = User("1.../..2./.3../....", "set")
    true_candidates = sm.candidates(user.puzzle).digits
    assert user.view["heading"] == "Several solutions"
    assert user.view["contents"][-1] == f"pencil marks {' '.join(map(str, true_candidates[4, 4]))}"
    assert "several solutions" in user.do("grade")
    assert user.do("digit", "r4c4", digit=4) == "One solution"
    assert "pencil marks" not in str(user.view["contents"])
    user.do("more")
    assert user.view["contents"][1] == "pencil marks 2"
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
    assert "12 cells still to paint" in user.do("regions", "r1c1 r1c2 r1c3 r2c1", erase=False)
    assert user.puzzle.grid.layout == (2, 2) and "half-painted" in user.puzzle.warnings[0]
    assert "# AAA.\n# A...\n" in user.view["spec"] and sm.load(user.view["spec"]) == user.puzzle


@pytest.mark.parametrize("stroke", ["r2c4 r2c3", "r2c6 r3c6", "r5c5 r4c5"])
def test_a_broken_clueless_gets_its_reason_and_few_outlines(stroke):
    user = User("clueless", "set")
    said = user.do("sums", stroke, erase=False, distinct=False)
    assert said.startswith("No solution") and "the total" in said
    assert user.view["svg"].count("stroke:#c4261d") <= 6


def test_boxes_can_be_reshaped():
    user = User(empty_puzzle(4), "set")
    user.do("layout", layout="lettered")
    assert "expected 4" in user.do("regions", "r1c2 r1c3", erase=False)
    assert "1 cell still to paint" in user.do("regions", "r2c2", erase=False)
    assert user.do("regions", "r2c3 r2c2", erase=False).startswith("Several")
    assert user.puzzle == sm.Puzzle(size=4, regions="AAAB/ABBB/CCDD/CCDD")


def carry_on(start, mode="play"):
    user = User(start, mode)
    assert user.puzzle == sm.load(start)
    user.do("resume", name=user.view["offers"][0][0])
    return user


def test_half_painted_work_is_offered_to_the_next_widget():
    first = User(empty_puzzle(6), "set")
    first.do("digit", "r6c6", digit=5)
    first.do("regions", "r1c1 r1c2", erase=False)
    assert not User(empty_puzzle(4), "set").view["offers"]
    second = carry_on(empty_puzzle(6))
    assert (second.session.draft, second.session.mode) == (first.session.draft, "set")
    assert len(User(empty_puzzle(6), "set").view["offers"]) == 1
    second.do("undo")
    assert carry_on(empty_puzzle(6)).session.draft == first.session.draft


def test_new_work_does_not_overwrite_work_that_is_on_offer():
    for cell in ("r1c2", "r1c3"):
        User(FOUR, "play").do("digit", cell, digit=2)
    user = User(FOUR, "play")
    _, (older, words) = user.view["offers"]
    user.do("resume", name=older)
    assert dict(user.puzzle.entries) == {(1, 2): 2} and "1 digit" in words


@pytest.mark.parametrize("name", ["ward-roster", "kakuro", "yin-yang", "samurai", "either-or"])
def test_work_on_any_kind_of_puzzle_is_kept(name):
    user = User(name, "play")
    cell = next(cell for cell in user.puzzle.grid.cells if cell not in user.puzzle.givens)
    user.do("pencil", str(cell), digit=2)
    assert carry_on(name).puzzle == user.puzzle != sm.load(name)


def test_work_on_a_rule_with_no_type_is_kept():
    puzzle = sm.load(FOUR).replace(rules=[Marked(name="mine")])
    user = User(puzzle, "play")
    user.do("digit", "r1c2", digit=2)
    assert carry_on(puzzle).puzzle == user.puzzle and "without a type" in user.view["spec"]


def test_work_that_cannot_be_kept_says_so(tmp_path):
    (tmp_path / "sudoku-models").touch()
    user = User(FOUR, "play")
    user.do("digit", "r1c2", digit=2)
    assert user.puzzle.entries and "will not outlast the kernel" in user.view["unkept"]


def test_a_rule_in_hand_is_changed_and_not_added_again():
    user = User(empty_puzzle(6), "set")
    for total in ("9", "10"):
        user.do("rule", "r1c1 r1c2", kind="cage", written={"total": total}, token="first")
    user.add("arrow", "r3c3 r3c4 r3c5")
    user.do("rule", "r1c1 r1c2", kind="cage", written={"total": "7"}, token="second", number=0)
    assert [rule.kind for rule in user.puzzle.rules] == ["cage", "arrow"]
    assert user.view["rules"][0]["written"]["total"] == "7"
    for _ in range(2):
        user.do("remove", number=0, of=2)
    assert [rule.kind for rule in user.puzzle.rules] == ["arrow"]


def test_a_formula_takes_the_selection_only_if_it_needs_cells():
    user = User(empty_puzzle(6), "set")
    assert "" in form_of("formula")["blanks"][1]["choices"]
    user.add("formula", "r1c1 r1c2 r1c3", require="a + c == 2 * b", each="", text="12")
    user.add("formula", "r1c1 r1c2", require="a + b != 7", each="neighbours")
    user.add("formula", "r1c1 r1c2", require="r6c6 == 1")
    assert [len(rule.cells or ()) for rule in user.puzzle.rules] == [3, 0, 0]
    assert "**" in user.add("formula", "r1c1", require="a ** 2 == 4")


def test_rules_are_listed_under_their_other_names():
    kinds = User(FOUR, "play").view["kinds"]
    assert {("killer (cage)", "cage"), ("kropki (ratio)", "ratio")} <= set(kinds)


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
        again = rule_from(rule.kind, written, [], sm.load(name).grid)
        assert list(again.named_cells()) == list(rule.named_cells())
        assert plain(again) == plain(rule)


def in_toml(value):
    if isinstance(value, dict):
        return f"{{{', '.join(f'{key} = {in_toml(item)}' for key, item in value.items())}}}"
    return f"[{', '.join(map(in_toml, value))}]" if isinstance(value, list) else json.dumps(value)


def plain(rule):
    return {k: v for k, v in rule.to_spec().items() if k not in (*sm.Rule.model_fields, "regions")}


def test_the_selection_fills_the_cell_fields_in_order():
    user = User(empty_puzzle(6), "set")
    user.add("arrow", "r2c2 r1c1 r1c2", bulb="", cells="")
    user.add("quadruple", "r3c3 r3c4 r4c3 r4c4", digits="1, 2")
    arrow, quadruple = user.puzzle.rules
    assert (arrow.bulb, arrow.cells, quadruple.digits) == (((2, 2),), ((1, 1), (1, 2)), (1, 2))
    user.do("remove", number=0, of=2)
    assert user.puzzle.rules == (quadruple,)


@pytest.mark.parametrize(
    ("action", "cells", "details", "message"),
    [
        ("rule", "", {"kind": "cage", "written": {}}, "first select its cells"),
        ("rule", "r1c1", {"kind": "cage", "written": {"total": "ten"}}, "total: should be a whole"),
        ("rule", "r1c1 r1c2", {"kind": "sandwich", "written": {}}, "'total' is missing"),
        ("new", "", {"size": [9, 400]}, "outside the limits"),
    ],
)
def test_a_bad_edit_is_named_and_changes_nothing(action, cells, details, message):
    user = User(FOUR, "set")
    assert message in user.do(action, cells, token="", **details)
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
    assert ("star", "star") in user.view["kinds"]
    assert [blank["kind"] for blank in user.view["form"]["blanks"]] == ["cell", "choice"]
    assert "Several" in user.add("star", "r1c1", side="low")
    user.do("more")
    assert user.view["contents"][0] == "pencil marks 1"
    assert "&lt;script&gt;" in user.view["svg"] and "<script>" not in user.view["svg"]
    assert "KeyError: 'broken'" in user.add("star", "r2c2", side="broken")


def test_a_newer_edit_cancels_a_slow_answer_which_is_never_shown(monkeypatch):
    started = threading.Event()

    def slow_on_an_empty_grid(puzzle, deadline):
        started.set()
        while not puzzle.givens and not deadline.passed:
            started.wait(0.001)
        yield Notice(f"{len(puzzle.givens)} givens after {deadline.elapsed < 30}")

    monkeypatch.setattr(answers, "solvable", slow_on_an_empty_grid)
    session = Session(empty_puzzle(4), "set")
    started.wait()
    assert session.notice.tone == "busy"
    session.receive({"do": "digit", "cells": ["r1c1"], "digit": 1})
    session.wait()
    assert session.notice.heading == "1 givens after True"


def test_python_ends_cleanly_in_the_middle_of_an_answer():
    script = """if True:
        import time, sudoku_models as sm
        from sudoku_models.widgets.session import Session
        session = Session(sm.Puzzle(size=25), "set")
        while not session.notice.heading.startswith("Several"):
            time.sleep(0.01)
        time.sleep(0.2)
    """
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=120)
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_running_out_of_time_is_no_verdict(monkeypatch):
    monkeypatch.setattr("sudoku_models.widgets.session.TIME_LIMIT", 0)
    assert User(FOUR, "set").view["heading"] == "Undecided"


def test_the_spec_has_a_players_notes_and_a_link_leaves_them_out():
    user = User("irregular-6x6", "play")
    for digit in (2, 6):
        user.do("pencil", "r1c1", digit=digit)
    assert sm.load(user.view["spec"]) == user.puzzle and "left out" in user.do("link")
    assert sm.solve(user.view["to_copy"]).solution == sm.solve("irregular-6x6").solution


def test_a_link_that_only_draws_the_rules_says_so():
    assert "drawn rather than typed" in User("clueless", "play").do("link")


def test_the_widget_holds_an_ordinary_puzzle():
    pytest.importorskip("anywidget")
    assert (play(size=(4, 5)).mode, play(FOUR).mode) == ("set", "play")
    widget = play(FOUR)
    widget.puzzle = "clueless"
    assert sm.solve(widget.puzzle).values["total"] == 9
    with pytest.raises(sm.InputError, match="did you mean 'set'"):
        play(FOUR, mode="sets")
    with pytest.raises(sm.InputError, match="not both"):
        play(FOUR, size=4)
