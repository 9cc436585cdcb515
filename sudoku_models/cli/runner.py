"""Answering each puzzle of an input in order, for people or as JSON."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path
from time import perf_counter, thread_time
from typing import Any, Generic, NamedTuple, NoReturn, TypeVar

import typer

from ..core.deadline import Deadline
from ..core.errors import InputError, SudokuError
from ..core.puzzle import Puzzle
from ..core.wording import counted
from ..formats import read
from ..solving.batch import run_batch
from .output import Exit, note, progress, say, worst
from .results_file import fingerprint, open_results

_T = TypeVar("_T")


@dataclass(frozen=True)
class Command(Generic[_T]):
    """What to do with each puzzle and how to put it. All of it may run in a worker process."""

    work: Callable[..., _T]
    """Takes a puzzle, and as `time_limit` the seconds that reading it has left."""
    page: Callable[[_T], str]
    """The answer for people."""
    line: Callable[[_T], str] | None = None
    """A shorter answer, for a batch."""
    status: Callable[[_T], Exit] = lambda _: Exit.ANSWERED
    verdict: Callable[[_T], str] = lambda _: "answered"
    """The word under which a batch's summary counts it."""
    keys: Callable[[Any], dict[str, Any]] = lambda answer: answer.to_json()
    error_keys: tuple[str, ...] = ()
    """The JSON keys that are null in the line of a bad puzzle."""
    time_limit: float | None = None


@dataclass(frozen=True)
class Batch:
    """Where the puzzles come from, who works on them, and where the answers go."""

    source: str
    variant: str | None = None
    as_json: bool = False
    jobs: int = 1
    scheduler: str | None = None
    results: Path | None = None
    resume: bool = False

    @property
    def workers(self) -> int | None:
        """The solver's threads: one where the batch itself uses the cores."""
        return 1 if self.jobs > 1 or self.scheduler else None


class _Report(NamedTuple):
    text: str
    status: Exit
    verdict: str
    notes: tuple[str, ...] = ()


def answer_each(command: Command[Any], batch: Batch) -> NoReturn:
    """Print an answer for each puzzle, then exit with the worst status met."""
    if batch.resume and not batch.results:
        raise InputError("--resume needs the file to carry on with: -o FILE")
    Deadline(command.time_limit)  # a bad limit is refused once, rather than once a puzzle
    started = perf_counter()
    items = _with_reading_times(_puzzles(batch))
    ahead = list(islice(items, 1 if batch.as_json and batch.source == "-" else 2))
    if not ahead:
        raise InputError("the input holds no puzzle")
    several, items = len(ahead) > 1, chain(ahead, items)
    style = "file" if batch.results else "json" if batch.as_json else "line" if several else "page"
    status, verdicts = Exit.ANSWERED, Counter[str]()
    with ExitStack() as stack:
        write = say
        if batch.results:
            puzzles = (puzzle for puzzle, _ in items)
            file, status = open_results(batch.results, batch.source, puzzles, resume=batch.resume)
            write = partial(_append, stack.enter_context(file))
        advance: Callable[[], None] = lambda: None  # noqa: E731
        if several:
            total = partial(_lines_of_puzzles, batch.source, ahead[0][0])
            advance = stack.enter_context(progress("puzzles", total))
        work = partial(_report, command, style)
        reports = run_batch(work, items, jobs=batch.jobs, scheduler=batch.scheduler)
        try:
            for report in stack.enter_context(closing(reports)):  # type: ignore[type-var]
                if isinstance(report, SudokuError):
                    report = _failure(command, style, report, report)
                for message in report.notes:
                    note(message)
                if report.text:
                    write(report.text)
                status = worst(status, report.status)
                verdicts[report.verdict] += 1
                advance()
                if status is Exit.INTERRUPTED:
                    break
        except KeyboardInterrupt:
            note("interrupted")
            status = Exit.INTERRUPTED
    if several and style != "json":
        tally = ", ".join(f"{number:,} {verdict}" for verdict, number in verdicts.most_common())
        seconds = perf_counter() - started
        note(f"{counted(verdicts.total(), 'puzzle')} in {seconds:.1f} s: {tally or 'none left'}")
    raise typer.Exit(status)


def _puzzles(batch: Batch) -> Iterator[Puzzle | InputError]:
    """An input that cannot be read any further ends with its error, and loses no answer."""
    try:
        yield from read(batch.source, variant=batch.variant)
    except InputError as error:
        yield error


def _with_reading_times(items: Iterator[_T]) -> Iterator[tuple[_T, float]]:
    """In this thread's CPU seconds, so that waiting for a slow pipe costs a puzzle nothing."""
    started = thread_time()
    for item in items:
        yield item, thread_time() - started
        started = thread_time()


def _append(file: Any, line: str) -> None:
    try:
        file.write(f"{line}\n".encode())
        file.flush()
    except OSError as error:
        raise InputError(f"cannot write {file.name}: {error.strerror}") from None


def _report(command: Command[Any], style: str, timed: tuple[Puzzle | InputError, float]) -> _Report:
    item, reading = timed
    if isinstance(item, SudokuError):
        return _failure(command, style, item, item)
    left = (
        {} if command.time_limit is None else {"time_limit": max(0, command.time_limit - reading)}
    )
    try:
        answer = command.work(item, **left)
    except SudokuError as error:
        return _failure(command, style, item, error)
    status = command.status(answer)
    if style in ("json", "file"):
        warned = {"warnings": list(item.warnings)} if item.warnings else {}
        text = _json_line(command.keys(answer) | warned, style, item, status)
    elif style == "line":
        text = command.line(answer) if command.line else f"{command.page(answer)}\n"
    else:
        text = command.page(answer)
    notes = tuple(f"warning: {warning}" for warning in item.warnings)
    return _Report(text, status, command.verdict(answer), notes)


def _failure(
    command: Command[Any], style: str, item: Puzzle | SudokuError, error: SudokuError
) -> _Report:
    message = f"error: {error}"
    if style == "line":
        return _Report(message, Exit.BAD_INPUT, "error")
    keys = {"status": "error", **dict.fromkeys(command.error_keys), "error": str(error)}
    text = "" if style == "page" else _json_line(keys, style, item, Exit.BAD_INPUT)
    return _Report(text, Exit.BAD_INPUT, "error", (message,))


def _json_line(keys: dict[str, Any], style: str, item: Puzzle | SudokuError, status: Exit) -> str:
    for_resuming = {"input": fingerprint(item), "exit": status} if style == "file" else {}
    return json.dumps(keys | for_resuming)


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
