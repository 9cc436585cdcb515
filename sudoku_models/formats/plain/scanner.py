"""Plain text as a stream: puzzle lines, grids and links, among titles, comments and borders."""

import re
from collections.abc import Callable, Iterable, Iterator

from ...core.errors import InputError, excerpt
from ...core.limits import MAX_DOCUMENT_BYTES, MAX_LINES_BEFORE_PUZZLE, MAX_SIDE
from ...core.puzzle import Puzzle
from .. import bare, links, solo
from ..decoding import too_large
from . import grids
from .grids import Block, Row
from .lines import LONGEST, LineReader, header_column
from .rows import is_border, is_comment, is_fence, is_title, plain, split_row, without_comment

Item = Puzzle | InputError

_LOOK_AHEAD = 2 * MAX_SIDE
_MOST_ROWS = 5_000
_SHORTEST_SURE_LINE = 36
"""A line with fewer cells than a 6×6 may be a row of a grid, so it waits for those after it."""


def read_text(lines: Iterable[str], variant: Puzzle | None) -> Iterator[Item]:
    """The puzzles in some lines of text, with an error in the place of each bad one."""
    scanner = _Scanner(variant)
    items = scanner.scan(lines)
    # Errors wait for a first puzzle, so that a large file of something else is one refusal.
    errors: list[InputError] = []
    for item in items:
        if isinstance(item, Puzzle):
            yield from errors
            yield item
            yield from items
            return
        errors.append(item)
        if len(errors) > MAX_LINES_BEFORE_PUZZLE:
            raise InputError(f"{errors[0]}; nor is any of the next {len(errors) - 1:,} a puzzle")
    yield from errors


def only(items: Iterable[Item]) -> Puzzle:
    """The puzzle of a section or a field that should hold just one."""
    found = []
    for item in items:
        if isinstance(item, InputError):
            raise item
        found.append(item)
    if len(found) != 1:
        raise InputError(f"expected one grid, found {len(found)}")
    return found[0]


def _has_label(line: str) -> bool:
    """Whether a short puzzle has a name or a count beside it, which no row of a grid has."""
    return len(re.findall(r"[^\s,;|]+", line)) > 1


class _Scanner:
    """Sorts lines, holding back the rows of a grid until it is clear where the grid ends."""

    def __init__(self, variant: Puzzle | None) -> None:
        self.variant = variant
        self.reader = LineReader(variant)
        self.rows: list[Row] = []
        self.blocks: list[Block] = []
        self.titles: set[str] = set()
        self.after_gap = False
        self.in_list = False
        """Whether the last puzzle was on one line, so that the next line should hold one too."""
        self.idle_lines = self.idle_bytes = 0

    def scan(self, lines: Iterable[str]) -> Iterator[Item]:
        quickly = self.reader.quickly
        for number, line in enumerate(lines, 1):
            if puzzle := quickly(line):
                if self.rows or self.blocks:
                    yield from self._finish()
                self.in_list = True
                self.idle_lines = self.idle_bytes = 0
                yield puzzle
                continue
            self.idle_bytes += len(line) + 1
            for item in self._take(number, plain(line)):
                self.idle_lines = self.idle_bytes = 0
                yield item
            if self.idle_bytes > MAX_DOCUMENT_BYTES:
                raise too_large(f"line {number}: text that is not one puzzle a line")
        yield from self._finish()

    def _take(self, number: int, line: str) -> Iterator[Item]:
        # A line of tabs may be a spreadsheet's row of blanks.
        is_blank = not line.strip() and line.count("\t") < bare.SMALLEST_SIDE - 1
        if is_blank or is_comment(line) or is_fence(line) or line[:-1] == "sep=":
            self.after_gap = True
        elif links.recognises(line):
            yield from self._one_line(number, line, self._read_link)
        elif solo.recognises(line):
            yield from self._one_line(number, line, self._read_solo)
        elif len(line) > LONGEST:
            yield from self._one_line(number, line, self.reader.read)
        else:
            line = without_comment(line)
            yield from self._take_cells(Row(number, line, split_row(line), self.after_gap))

    def _take_cells(self, row: Row) -> Iterator[Item]:
        number, line, cells = row[:3]
        is_wide = len(cells) >= _SHORTEST_SURE_LINE
        if is_border(line) or not any(cells):
            if len(set(cells)) == 1 and not is_wide and "+" not in line:
                self._hold(row._replace(doubtful=True))
            else:
                self.after_gap = True
        elif self.reader.holds_puzzle(line) and (is_wide or _has_label(line)):
            yield from self._one_line(number, line, self.reader.read)
        elif is_title(line, cells):
            yield from self._title(number, line)
        elif is_wide:
            yield from self._one_line(number, line, self.reader.read)
        else:
            self._hold(row)
            if len(self.rows) % _LOOK_AHEAD == 0:
                yield from self._release()

    def _hold(self, row: Row) -> None:
        self.rows.append(row)
        self.after_gap = False

    def _release(self) -> Iterator[Item]:
        """Let the finished part of a long run through, so that the run needs no memory."""
        if grids.are_puzzle_lines(self.rows[-_LOOK_AHEAD:], self.variant):
            yield from self._finish()
        elif len(self.rows) <= _MOST_ROWS:
            if len(self.rows) % (10 * _LOOK_AHEAD) == 0 and (end := grids.last_end(self.rows)):
                self.rows, rest = self.rows[:end], self.rows[end:]
                yield from self._end_run()
                self.rows = rest
        else:
            raise InputError(
                f"line {self.rows[0].number}: the rows from here make no whole grids within the "
                f"limit of {_MOST_ROWS:,} lines"
            )

    def _title(self, number: int, line: str) -> Iterator[Item]:
        yield from self._end_run()
        shape = re.sub(r"[\d\s]+", "", line.lower())
        if self.in_list and shape not in self.titles and not shape.endswith(":"):
            yield InputError(
                f"line {number}: {excerpt(line.strip())} is not a puzzle; start a comment with #"
            )
            return
        self.idle_lines += 1
        if self.idle_lines > MAX_LINES_BEFORE_PUZZLE:
            raise InputError(f"no puzzle in the {self.idle_lines - 1:,} lines before line {number}")
        if len(self.titles) < MAX_LINES_BEFORE_PUZZLE:
            self.titles.add(shape)
        self.reader.column = header_column(line) or self.reader.column

    def _read_link(self, line: str) -> Puzzle:
        return bare.under(self.variant, links.parse(line))

    def _read_solo(self, line: str) -> Puzzle:
        return bare.under(self.variant, solo.parse(line))

    def _one_line(self, number: int, line: str, read: Callable[[str], Puzzle]) -> Iterator[Item]:
        yield from self._finish()
        self.in_list = True
        try:
            yield read(line)
        except InputError as error:
            yield InputError(f"line {number}: {error}")

    def _end_run(self) -> Iterator[Item]:
        """Read the rows held so far. The last grid stays, in case its region map follows."""
        rows, self.rows = self.rows, []
        if all(row.doubtful for row in rows) and len(rows) < bare.SMALLEST_SIDE:
            return
        if grids.are_puzzle_lines(rows, self.variant):
            for row in rows:
                if not row.doubtful:
                    yield from self._one_line(row.number, row.line, self.reader.read)
            return
        self.in_list = False
        for block in grids.cut(rows, self.variant):
            if isinstance(block, InputError):
                yield from self._flush_blocks()
                yield block
            else:
                self.blocks.append(block)
                if len(self.blocks) == 2:
                    yield from grids.puzzles(self.blocks, self.variant)

    def _flush_blocks(self) -> Iterator[Item]:
        while self.blocks:
            yield from grids.puzzles(self.blocks, self.variant)

    def _finish(self) -> Iterator[Item]:
        yield from self._end_run()
        yield from self._flush_blocks()
