"""Answering each puzzle of an input in order, for people or as JSON."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from itertools import chain, islice
from pathlib import Path
from time import perf_counter, thread_time
from typing import Any, Generic, NamedTuple, NoReturn, TypeVar

import typer

from ..core.deadline import Deadline
from ..core.errors import InputError, SudokuError
from ..core.progress import Progress, progress
from ..core.puzzle import Puzzle
from ..core.wording import counted
from ..render.text import page
from ..solving.batch import outcomes
from . import options as o
from .app import COMMAND
from .inputs import Input
from .output import Exit, note, say, worst
from .results_file import ResultsFile, receipt

_T = TypeVar("_T")
_Timed = tuple[Puzzle | InputError, float]
"""A puzzle or the error in its place, and the seconds that reading it took."""


def exit_status(report: Any) -> Exit:
    if getattr(report, "interrupted", False):
        return Exit.INTERRUPTED
    return Exit.TIME_LIMIT if report.timed_out else Exit.ANSWERED


@dataclass(frozen=True)
class Question(Generic[_T]):
    """What to do with each puzzle and how to put it. All of it may run in a worker process."""

    work: Callable[..., _T]
    """Takes a puzzle, and as `time_limit` the seconds that reading it has left."""
    page: Callable[[Any], str] = page
    """The answer for people."""
    line: Callable[[_T], str] | None = None
    """A shorter answer, for a batch."""
    status: Callable[[_T], Exit] = exit_status
    verdict: Callable[[_T], str] = lambda _: "answered"
    """The word under which a batch's summary counts it."""
    error_keys: tuple[str, ...] = ()
    """The JSON keys that every answer has. They are null in the line of a bad puzzle."""
    one_puzzle_for: str | None = None
    """An option that was given, such as `--html`, whose file has room for one puzzle's answer."""


@dataclass(frozen=True)
class Batch:
    """Where the puzzles come from, who works on them, and where the answers go."""

    input: Input
    as_json: o.Json = False
    jobs: o.Jobs = 1
    scheduler: o.Scheduler = None
    results: o.ResultsFile = None
    resume: o.Resume = False
    time_limit: o.TimeLimit = None

    @property
    def workers(self) -> int | None:
        """The solver's threads: one where the batch itself uses the cores."""
        return 1 if self.jobs > 1 or self.scheduler else None


class _Style(Enum):
    PAGE = auto()
    LINE = auto()
    JSON = auto()
    FILE = auto()


class _Answer(NamedTuple):
    text: str
    status: Exit
    verdict: str
    notes: tuple[str, ...] = ()


def answer_each(question: Question[Any], batch: Batch) -> NoReturn:
    """Print an answer for each puzzle, then exit with the worst status met."""
    if batch.resume and not batch.results:
        raise InputError("--resume needs the file to carry on with: -o FILE")
    Deadline(batch.time_limit)  # a bad limit is refused once, rather than once a puzzle
    started = perf_counter()
    items = _with_reading_times(_puzzles(batch))
    # A program at the other end of a pipe may wait for each answer before it sends more.
    is_dialogue = batch.as_json and batch.input.source == "-" and not question.one_puzzle_for
    ahead = list(islice(items, 1 if is_dialogue else 2))
    several, items = len(ahead) > 1, chain(ahead, items)
    if several and question.one_puzzle_for:
        raise InputError(f"{question.one_puzzle_for} takes one puzzle, but the input holds several")
    if question.one_puzzle_for:  # its file belongs on this machine
        batch = replace(batch, scheduler=None)
    answerer = _Answerer(question, _style(batch, several), COMMAND.get(), batch.time_limit)
    status, verdicts, file = Exit.ANSWERED, Counter[str](), None
    with ExitStack() as stack:
        total = partial(_lines_of_puzzles, batch.input.source, ahead[0][0])
        bar = stack.enter_context(progress("puzzles", total)) if several else Progress("")
        if batch.results:
            file = stack.enter_context(closing(ResultsFile(batch.results)))
        if file and batch.resume:
            status = file.resume(answerer.command, question.error_keys, _counting(items, bar))
        answers = outcomes(
            answerer, items, jobs=batch.jobs, scheduler=batch.scheduler, failed=answerer.lost
        )
        try:
            for report in stack.enter_context(closing(answers)):
                _deliver(report, file)
                status = worst(status, report.status)
                verdicts[report.verdict] += 1
                bar.advance()
                if status is Exit.INTERRUPTED:
                    break
        except KeyboardInterrupt:
            note("interrupted")
            status = Exit.INTERRUPTED
    if several and answerer.style is not _Style.JSON:
        tally = ", ".join(f"{number:,} {verdict}" for verdict, number in verdicts.most_common())
        seconds = perf_counter() - started
        note(f"{counted(verdicts.total(), 'puzzle')} in {seconds:.1f} s: {tally or 'none left'}")
    raise typer.Exit(status)


def _style(batch: Batch, several: bool) -> _Style:
    if batch.results:
        return _Style.FILE
    if batch.as_json:
        return _Style.JSON
    return _Style.LINE if several else _Style.PAGE


def _puzzles(batch: Batch) -> Iterator[Puzzle | InputError]:
    """An input that cannot be read any further ends with its error, and loses no answer."""
    item = None
    try:
        for item in batch.input.read():
            yield item
    except InputError as error:
        if item is None and batch.results:
            raise
        yield error


def _with_reading_times(items: Iterator[Puzzle | InputError]) -> Iterator[_Timed]:
    """In this thread's CPU seconds, so that waiting for a slow pipe costs a puzzle nothing."""
    started = thread_time()
    for item in items:
        yield item, thread_time() - started
        started = thread_time()


def _counting(items: Iterator[_Timed], bar: Progress) -> Iterator[Puzzle | InputError]:
    for item, _ in items:
        bar.advance()
        yield item


def _deliver(report: _Answer, file: ResultsFile | None) -> None:
    for message in report.notes:
        note(message)
    if file:
        file.add(report.text, is_answer=report.status is not Exit.BAD_INPUT)
    elif report.text:
        say(report.text)


@dataclass(frozen=True)
class _Answerer:
    """Does a command's work on one puzzle, and puts the answer in words."""

    question: Question[Any]
    style: _Style
    command: str
    time_limit: float | None

    def __call__(self, timed: _Timed) -> _Answer:
        question, (item, reading) = self.question, timed
        if isinstance(item, SudokuError):
            raise item
        if self.time_limit is None:
            answer = question.work(item)
        else:
            answer = question.work(item, time_limit=max(0, self.time_limit - reading))
        status = question.status(answer)
        if self.style is _Style.PAGE:
            text = question.page(answer)
        elif self.style is _Style.LINE:
            text = question.line(answer) if question.line else f"{question.page(answer)}\n"
        else:
            warned = {"warnings": list(item.warnings)} if item.warnings else {}
            text = self._json(answer.to_json() | warned, item, status)
        notes = tuple(f"warning: {warning}" for warning in item.warnings)
        return _Answer(text, status, question.verdict(answer), notes)

    def lost(self, timed: _Timed, error: SudokuError) -> _Answer:
        """The report on a puzzle that got no answer."""
        message = f"error: {error}"
        if self.style is _Style.LINE:
            return _Answer(message, Exit.BAD_INPUT, "error")
        keys = {"status": "error", **dict.fromkeys(self.question.error_keys), "error": str(error)}
        text = "" if self.style is _Style.PAGE else self._json(keys, timed[0], Exit.BAD_INPUT)
        return _Answer(text, Exit.BAD_INPUT, "error", (message,))

    def _json(self, keys: dict[str, Any], item: Puzzle | SudokuError, status: Exit) -> str:
        if self.style is _Style.FILE:
            keys |= receipt(self.command, item, status)
        return json.dumps(keys)


def _lines_of_puzzles(source: str, first: Puzzle | InputError) -> int | None:
    """The length of the progress bar, for a file of one puzzle a line."""
    shortest = len(first.grid.cells) if isinstance(first, Puzzle) else 16
    try:
        if not Path(source).is_file():
            return None
        with Path(source).open("rb") as file:
            return sum(len(line) >= shortest for line in file) or None
    except OSError:
        return None
