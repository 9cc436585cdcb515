"""One widget's state: its history, and the questions that it asks in the background."""

import atexit
import threading
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any
from weakref import WeakSet

from ..core.cells import Cell, as_cell
from ..core.deadline import Deadline, OutOfTime
from ..core.errors import SudokuError, unknown_name
from ..core.puzzle import Puzzle
from ..core.rule import RULE_TYPES
from ..render.layout import marks_of
from . import answers
from .draft import Draft, empty_puzzle
from .forms import form_of, rule_from
from .view import Notice, rule_list, view_of

MODES = ("play", "set")
TIME_LIMIT = 60
"""Seconds for one answer."""

_Question = Callable[[Puzzle, Deadline], Iterator[Notice]]
"""Gives ever fuller answers, each of which is true as it stands."""
_QUESTIONS: dict[str, _Question] = {
    "check": answers.check,
    "grade": answers.grade,
    "spec": answers.spec,
    "link": answers.link,
}


class Session:
    """Takes the browser's messages, and passes `publish` each new view, from any thread."""

    def __init__(
        self, puzzle: Puzzle, mode: str, publish: Callable[[dict[str, Any]], None]
    ) -> None:
        self._publish, self._lock = publish, threading.RLock()
        self._draft, self._done, self._undone = Draft(puzzle), list[Draft](), list[Draft]()
        self._notice, self._form = Notice(), form_of("cage")
        self._deadline, self._worker = Deadline(), threading.Thread()
        _SESSIONS.add(self)
        self.switch(mode)

    @property
    def puzzle(self) -> Puzzle:
        """The puzzle as it is shown. A player's digits wait out of sight while it is being set."""
        puzzle, painted = self._draft.puzzle, self._draft.painted
        if painted is not None:
            left_out = f"the half-painted regions are left out: {self._draft.lacking}"
            puzzle = puzzle.replace(warnings=(*puzzle.warnings, left_out))
        return puzzle.with_givens(puzzle.givens) if self.mode == "set" else puzzle

    def switch(self, mode: str) -> None:
        if mode not in MODES:
            raise unknown_name("mode", mode, MODES)
        with self._lock:
            self.mode = mode
            self._review()

    def edit(self, draft: Draft) -> None:
        with self._lock:
            marks_of(draft.puzzle)  # a rule that cannot be drawn is refused
            if draft != self._draft:
                self._done.append(self._draft)
                self._draft, self._undone = draft, []
                self._review()

    def receive(self, message: Mapping[str, Any]) -> None:
        """A mistake in an edit is shown, and changes nothing."""
        with self._lock:
            try:
                self._act(message)
            except Exception as error:  # a user's own rule may raise anything
                self.stop()
                self._show(_failure(error))

    def _act(self, message: Mapping[str, Any]) -> None:
        match message:
            case {"do": "mode", "mode": mode}:
                self.switch(mode)
            case {"do": "undo"}:
                self._travel(self._done, self._undone)
            case {"do": "redo"}:
                self._travel(self._undone, self._done)
            case {"do": "form", "kind": kind}:
                self._form = form_of(kind)
                self._show(self._notice)
            case {"do": "part", "part": part}:
                self._show(replace(self._notice, part=part))
            case {"do": "hint"}:
                self._ask(partial(answers.hint, told=self._draft.told))
            case {"do": question} if question in _QUESTIONS:
                self._ask(_QUESTIONS[question])
            case _:
                self.edit(self._edited(message, [*map(as_cell, message.get("cells", ()))]))

    def _edited(self, message: Mapping[str, Any], cells: list[Cell]) -> Draft:
        draft = self._draft
        match message:
            case {"do": "digit", "digit": digit} if self.mode == "set":
                return draft.with_givens(cells, digit)
            case {"do": "digit", "digit": digit}:
                return draft.with_entries(cells, digit)
            case {"do": "pencil", "digit": digit}:
                return draft.with_mark(cells, digit)
            case {"do": "fill"}:
                return draft.changed(candidates=answers.pencil_marks(draft.puzzle))
            case {"do": "restart"}:
                return replace(draft.changed(entries={}, candidates={}), told=frozenset())
            case {"do": "apply"} if self._notice.applied:
                told = draft.told | set(self._notice.lines)
                return replace(draft, puzzle=self._notice.applied, told=told)
            case {"do": "apply"}:
                return draft
            case {"do": "new", "size": size}:
                return Draft(empty_puzzle(size))
            case {"do": "layout", "layout": word}:
                return draft.with_layout(word)
            case {"do": "regions", "erase": erase}:
                return draft.with_regions_painted(cells, erase)
            case {"do": "sums", "erase": erase, "distinct": distinct}:
                return draft.with_sums_painted(cells, erase, distinct)
            case {"do": "add", "kind": kind, "written": written}:
                with draft.puzzle.grid.naming.in_force():
                    return draft.with_rule(rule_from(kind, written, cells))
            case {"do": "remove", "number": number}:
                return draft.without_rule(number)
        raise SudokuError(f"the widget cannot {message.get('do')}")

    def _travel(self, source: list[Draft], destination: list[Draft]) -> None:
        if source:
            destination.append(self._draft)
            self._draft = source.pop()
            self._review()

    def _review(self) -> None:
        """Say what is worth saying, unasked, of a new state."""
        puzzle = self._draft.puzzle
        if self.mode == "set" or self._draft.painted is not None:
            self._ask(answers.solvable)
        elif len({**puzzle.givens, **puzzle.entries}) == len(puzzle.grid.cells):
            self._ask(answers.check)
        else:
            self.stop()
            self._show(Notice(puzzle.name, (puzzle.description, *puzzle.warnings)))

    def _ask(self, question: _Question) -> None:
        self.stop()
        if self._draft.painted is not None:
            self._show(Notice("The regions are half painted", (f"{self._draft.lacking}.",)))
            return
        self._deadline = Deadline(TIME_LIMIT)
        self._show(Notice("Thinking…", tone="busy"))
        work = (question(self.puzzle, self._deadline), self._deadline, self._worker)
        self._worker = threading.Thread(target=self._answer, args=work, daemon=True)
        self._worker.start()

    def _answer(
        self, notices: Iterator[Notice], deadline: Deadline, before: threading.Thread
    ) -> None:
        if before.is_alive():
            before.join()  # it is cancelled; waiting keeps quick edits from piling up searches
        for notice in _guarded(notices, deadline):
            with self._lock:
                if deadline is not self._deadline:
                    return
                self._show(notice)

    def stop(self) -> None:
        """Cancel the question being worked on."""
        with self._lock:
            self._deadline.cancel()
            self._deadline = Deadline()

    def wait(self) -> None:
        """Return once the latest question has its answer."""
        if self._worker.is_alive():
            self._worker.join()

    def _show(self, notice: Notice) -> None:
        self._notice, draft = notice, self._draft
        controls = {
            "mode": self.mode,
            "can_undo": bool(self._done),
            "can_redo": bool(self._undone),
            "rules": rule_list(draft.puzzle),
            "kinds": sorted(RULE_TYPES),
            "form": self._form,
            "distinct": draft.sums.distinct if draft.sums else None,
        }
        self._publish(view_of(self.puzzle, draft.painted, notice) | controls)


_SESSIONS = WeakSet[Session]()


@atexit.register
def _stop_all() -> None:
    """A thread that is still in the compiled kernel when Python ends would abort the process."""
    for session in list(_SESSIONS):
        session.stop()
        session.wait()


def _guarded(notices: Iterator[Notice], deadline: Deadline) -> Iterator[Notice]:
    """A thread's exception would go unseen."""
    try:
        deadline.check()
        yield from notices
    except OutOfTime:
        yield Notice("Undecided", (f"No answer was found in {TIME_LIMIT} seconds.",))
    except Exception as error:
        yield _failure(error)


def _failure(error: Exception) -> Notice:
    words = str(error) if isinstance(error, SudokuError) else f"{type(error).__name__}: {error}"
    return Notice("That did not work", (words,), "bad")
