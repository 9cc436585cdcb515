"""One widget's state: its history, and the questions that it asks in the background."""

import atexit
import threading
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any
from weakref import WeakSet

from ..core.cells import Cell, as_cell
from ..core.deadline import Deadline, OutOfTime
from ..core.errors import SudokuError, unknown_name
from ..core.puzzle import Puzzle
from ..render.layout import marks_of
from . import answers, forms
from .draft import PuzzleDraft, empty_puzzle
from .storage import Storage
from .view import Notice, view_of

MODES = ("play", "set")
TIME_LIMIT = 60
"""Seconds for one answer."""

_Question = Callable[[Puzzle, Deadline], Iterator[Notice]]
"""Gives ever fuller answers, each of which is true as it stands."""
_QUESTIONS = ("check", "hint", "grade", "link")


class Session:
    """Takes the browser's messages. A thread leaves each answer for the next `view` to show."""

    def __init__(self, puzzle: Puzzle, mode: str) -> None:
        self._lock, self._storage, self._unkept = threading.RLock(), Storage(puzzle), ""
        self.draft, self._done, self._undone = (
            PuzzleDraft(puzzle),
            list[PuzzleDraft](),
            list[PuzzleDraft](),
        )
        self.notice, self._form = Notice(), forms.form_of("cage")
        self._places: dict[str, int] = {}
        """Where each rule stands that a page has written, by the page's token for it."""
        self._deadline, self._worker = Deadline(), threading.Thread()
        _SESSIONS.add(self)
        self.switch(mode)

    @property
    def puzzle(self) -> Puzzle:
        """The puzzle as it is shown. A player's digits wait out of sight while it is being set."""
        puzzle = self.draft.puzzle
        if self.draft.painted:
            left_out = f"the half-painted regions are left out: {self.draft.lacking}"
            puzzle = puzzle.replace(warnings=(*puzzle.warnings, left_out))
        return puzzle.with_givens(puzzle.givens) if self.mode == "set" else puzzle

    def view(self) -> dict[str, Any]:
        draft, puzzle = self.draft, self.puzzle
        return view_of(puzzle, draft.painted, self.notice) | {
            "mode": self.mode,
            "can_undo": bool(self._done),
            "can_redo": bool(self._undone),
            "rules": forms.rule_list(puzzle) if self.mode == "set" else [],
            "kinds": forms.kinds(),
            "form": self._form,
            "distinct": draft.sums.distinct if draft.sums else None,
            "spec": replace(draft, puzzle=puzzle).spec,
            "offers": self._storage.offers,
            "unkept": self._unkept,
        }

    def switch(self, mode: str) -> None:
        if mode not in MODES:
            raise unknown_name("mode", mode, MODES)
        with self._lock:
            self.mode = mode
            self._review()

    def edit(self, draft: PuzzleDraft) -> None:
        with self._lock:
            marks_of(draft.puzzle)  # a rule that cannot be drawn is refused
            if draft != self.draft:
                self._undone = [draft]
                self._travel(self._undone, self._done)

    def receive(self, message: Mapping[str, Any]) -> bool:
        """Whether it was done. A mistake in an edit is shown, and changes nothing."""
        with self._lock:
            try:
                self._act(message)
            except Exception as error:  # a user's own rule may raise anything
                self.stop()
                self.notice = _failure(error)
                return False
        return True

    def _act(self, message: Mapping[str, Any]) -> None:
        match message:
            case {"do": "poll"}:
                pass
            case {"do": "mode", "mode": mode}:
                self.switch(mode)
            case {"do": "undo"}:
                self._travel(self._done, self._undone)
            case {"do": "redo"}:
                self._travel(self._undone, self._done)
            case {"do": "resume", "name": name}:
                draft, self.mode = self._storage.take(name)
                self.edit(draft)
            case {"do": "decline"}:
                self._storage.offers = []
            case {"do": "form", "kind": kind}:
                self._form = forms.form_of(kind)
            case {"do": "frame", "frame": frame} if self.notice.steps:
                self.notice = replace(self.notice, frame=frame)
            case {"do": "more" | "hint"} if self.notice.more:
                self.notice = self.notice.more
                if self.notice.applied:  # a total stays, even if the player writes the digit
                    self.draft = self.draft.with_totals(self.notice.applied.known)
            case {"do": question} if question in _QUESTIONS:
                self._ask(getattr(answers, question))
            case _:
                # What a hint found of a total need not hold once the puzzle is changed.
                draft = self.draft.with_totals({}) if self.mode == "set" else self.draft
                self.edit(self._change(draft, message, [*map(as_cell, message.get("cells", ()))]))

    def _change(
        self, draft: PuzzleDraft, message: Mapping[str, Any], cells: list[Cell]
    ) -> PuzzleDraft:
        """An action that an earlier one has outdated changes nothing."""
        rules = draft.puzzle.rules
        match message:
            case {"do": "digit", "digit": digit} if self.mode == "set":
                return draft.with_givens(cells, digit)
            case {"do": "digit", "digit": digit}:
                return draft.with_entries(cells, digit)
            case {"do": "pencil", "digit": digit}:
                return draft.with_mark(cells, digit)
            case {"do": "known", "names": names, "values": values}:
                return draft.with_known(names, values)
            case {"do": "fill"}:
                return draft.with_marks_filled(draft.puzzle.grid.cells)
            case {"do": "restart"}:
                return draft.with_keys(entries={}, candidates={}, known={})
            case {"do": "apply"} if self.notice.applied:
                # A step keeps only the marks that say more than the digits do. A player's stay too.
                return PuzzleDraft(self.notice.applied).with_marks_filled(draft.puzzle.candidates)
            case {"do": "new", "size": size}:
                return PuzzleDraft(empty_puzzle(size))
            case {"do": "layout", "layout": word}:
                return draft.with_layout(word)
            case {"do": "regions", "erase": erase}:
                return draft.with_regions_painted(cells, erase)
            case {"do": "sums", "erase": erase, "distinct": distinct}:
                return draft.with_sums_painted(cells, erase, distinct)
            case {"do": "rule", "kind": kind, "written": written, "token": token}:
                place = self._places.get(token, message.get("number", len(rules)))
                with (grid := draft.puzzle.grid).naming.in_force():
                    rule = forms.rule_from(kind, written, cells, grid, *rules[place : place + 1])
                draft, self._places[token] = draft.with_rules_at(place, rule), place
                return draft
            case {"do": "remove", "number": number, "of": count} if count == len(rules):
                return draft.with_rules_at(number)
        return self.draft

    def _travel(self, source: list[PuzzleDraft], destination: list[PuzzleDraft]) -> None:
        if not source:
            return
        destination.append(self.draft)
        self.draft = source.pop()
        self._review()
        try:
            self._storage.keep(self.draft, self.mode)
            self._unkept = ""
        except (OSError, SudokuError) as error:
            self._unkept = f"This work will not outlast the kernel: {error}."

    def _review(self) -> None:
        """Say what is worth saying, unasked, of a new state."""
        puzzle = self.draft.puzzle
        if self.mode == "set" or self.draft.painted:
            self._ask(answers.solvable)
        elif len({**puzzle.givens, **puzzle.entries}) == len(puzzle.grid.cells):
            self._ask(answers.check)
        else:
            self.stop()
            self.notice = Notice(puzzle.name, (puzzle.description, *puzzle.warnings))

    def _ask(self, question: _Question) -> None:
        self.stop()
        if self.draft.painted:
            self.notice = Notice("The regions are half painted", (f"{self.draft.lacking}.",))
            return
        self._deadline, self.notice = Deadline(TIME_LIMIT), Notice("Thinking…", tone="busy")
        work = (question(self.puzzle, self._deadline), self._deadline, self._worker)
        self._worker = threading.Thread(target=self._answer, args=work, daemon=True)
        self._worker.start()

    def _answer(
        self, notices: Iterator[Notice], deadline: Deadline, before: threading.Thread
    ) -> None:
        if before.is_alive():
            before.join()  # it is cancelled; waiting keeps quick edits from piling up searches
        for notice in _with_failures(notices, deadline):
            with self._lock:
                if deadline is not self._deadline:
                    return
                self.notice = notice

    def stop(self) -> None:
        """Cancel the question being worked on."""
        with self._lock:
            self._deadline.cancel()
            self._deadline = Deadline()

    def wait(self, seconds: float | None = None) -> None:
        """Return once the latest question has its answer, or after `seconds`."""
        if self._worker.is_alive():
            self._worker.join(seconds)


_SESSIONS = WeakSet[Session]()


@atexit.register
def _stop_all() -> None:
    """A thread that is still in a solver when Python ends would abort the process."""
    for session in list(_SESSIONS):
        session.stop()
        session.wait()


def _with_failures(notices: Iterator[Notice], deadline: Deadline) -> Iterator[Notice]:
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
