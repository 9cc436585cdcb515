"""Plain text as a stream: puzzle lines, grids and links, among titles, comments and borders."""

import re
from collections.abc import Callable, Iterator
from itertools import islice, takewhile
from typing import Literal

from ...core.errors import InputError, excerpt
from ...core.limits import MAX_DOCUMENT_BYTES, MAX_LINES_BEFORE_PUZZLE
from ...core.puzzle import Puzzle
from .. import bare
from ..decoding import too_large
from ..document import Document, Item, each
from ..leftovers import warned
from ..looks import is_link, is_solo
from ..maps import Piece, Words, assembled
from . import grids, lines
from .margins import Row
from .rows import (
    SHORTEST_SURE_LINE,
    is_aside,
    is_border,
    is_title,
    plain,
    split_row,
    without_comment,
)

Layout = Literal["line", "grid"] | None
"""What lines of a few cells are: puzzles, rows of grids, or whichever they look like."""

_LONG_RUN = 100
_MOST_COUNTED = 200_000
_COUNT = re.compile(r" *[1-9][0-9]{0,5} *")  # with tabs or zeros in front, it is a row


def read(document: Document, layout: Layout = None) -> Iterator[Item]:
    """The puzzles in some lines of text, with an error in the place of each bad one."""
    items = assembled(pieces(document, layout), document.variant)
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


def read_lines(document: Document) -> Iterator[Item]:
    return read(document, "line")


def read_grids(document: Document) -> Iterator[Item]:
    return read(document, "grid")


def pieces(document: Document, layout: Layout = None) -> Iterator[Piece]:
    """The puzzle lines as puzzles, the grids as blocks of cells, and the words between them."""
    return _Scanner(document, layout).scan()


class _Scanner:
    """Sorts lines, holding back a run of rows until it is clear where the run ends."""

    def __init__(self, document: Document, layout: Layout) -> None:
        self.document, self.variant, self.layout = document, document.variant, layout
        self.run: list[Row] = []
        self.after_gap = False
        self.in_list = False
        """Whether the last puzzle was on one line, so that the next line should hold one too."""
        self.last_size = 0
        self.titles: set[str] = set()

    def scan(self) -> Iterator[Piece]:
        idle_bytes = idle_titles = 0
        for number, line in enumerate(self.document.lines, 1):
            if not self.run and (puzzle := lines.quickly(line, self.variant)):
                self.in_list, self.last_size = True, len(puzzle.grid.cells)
                idle_bytes = idle_titles = 0
                yield puzzle
                continue
            idle_bytes += len(line) + 1
            for piece in self._take(number, plain(line)):
                if isinstance(piece, Words):
                    idle_titles += 1
                else:
                    idle_bytes = idle_titles = 0
                yield piece
            if idle_titles > MAX_LINES_BEFORE_PUZZLE:
                raise InputError(f"no puzzle in the {idle_titles - 1:,} lines before line {number}")
            if idle_bytes > MAX_DOCUMENT_BYTES:
                raise too_large(f"line {number}: text that is not one puzzle a line")
        yield from self._end_run()

    def _take(self, number: int, line: str) -> Iterator[Piece]:
        if is_aside(line) or (number == 1 and self._counts_the_lines(line)):
            self.after_gap = True
        elif is_link(line) or is_solo(line):
            yield from self._one_line(number, line, self._read_link)
        elif len(line) > lines.LONGEST or _is_puzzle_with_label(line := without_comment(line)):
            yield from self._one_line(number, line, self._read_line)
        else:
            yield from self._take_row(Row(number, line, split_row(line), self.after_gap))

    def _take_row(self, row: Row) -> Iterator[Piece]:
        is_wide = len(row.cells) >= SHORTEST_SURE_LINE
        if is_border(row.line) or not any(row.cells):
            if len(set(row.cells)) == 1 and not is_wide and "+" not in row.line:
                yield from self._hold(row._replace(doubtful=True))
            else:
                self.after_gap = True
        elif is_wide and (lines.holds_puzzle(row.line) or not is_title(row.line)):
            yield from self._one_line(row.number, row.line, self._read_line)
        elif is_title(row.line) and not self._is_in_a_map(row):
            yield from self._title(row)
        else:
            yield from self._hold(row)

    def _hold(self, row: Row) -> Iterator[Piece]:
        if len(self.run) >= _LONG_RUN and grids.ends_before(self.run, row):
            yield from self._end_run()  # so that a long file needs no memory
        self.run.append(row)
        self.after_gap = False

    def _counts_the_lines(self, line: str) -> bool:
        if not _COUNT.fullmatch(line) or int(line) > _MOST_COUNTED:
            return False
        rest = islice(self.document.ahead(), 2 * _MOST_COUNTED)
        return sum(1 for _ in islice(filter(str.strip, rest), int(line) + 1)) == int(line)

    def _is_in_a_map(self, row: Row) -> bool:
        """A row of letters reads as a word, unless it helps the rows round it to make a square."""
        width = len(row.cells)

        def is_like(line: str) -> bool:
            return len(word := line.strip()) == width and word.isalnum() and not word.isdigit()

        if not is_like(row.line):
            return False
        above = list(takewhile(is_like, (earlier.line for earlier in reversed(self.run))))
        below = list(takewhile(is_like, islice(self.document.ahead(), 3 * width)))
        return bool(len(above) % width) or len(below) % width == width - 1 or len(below) > 2 * width

    def _title(self, row: Row) -> Iterator[Piece]:
        yield from self._end_run()
        shape = re.sub(r"[\d\s]+", "", row.line.lower())
        if self.in_list and shape not in self.titles and not shape.endswith(":"):
            text = excerpt(row.line.strip())
            yield InputError(f"line {row.number}: {text} is not a puzzle; start a comment with #")
            return
        if len(self.titles) < MAX_LINES_BEFORE_PUZZLE:
            self.titles.add(shape)
        yield Words(f"line {row.number}", row.line)

    def _one_line(self, number: int, line: str, read: Callable[[str], Puzzle]) -> Iterator[Piece]:
        yield from self._end_run()
        self.in_list = True
        yield from each("line", [(number, line)], read)

    def _read_link(self, line: str) -> Puzzle:
        from .. import links, solo

        parse = links.parse if is_link(line) else solo.parse
        return bare.under(self.variant, parse(line))

    def _read_line(self, line: str) -> Puzzle:
        puzzle = lines.read(line, self.variant)
        size, before = len(puzzle.grid.cells), self.last_size
        self.last_size = size
        shorter = f"found {size} cells, but the puzzle before has {before}"
        return warned(puzzle, f"{shorter}; is the line cut short?") if size < before else puzzle

    def _end_run(self) -> Iterator[Piece]:
        run, self.run = self.run, []
        if all(row.doubtful for row in run) and len(run) < bare.SMALLEST_SIDE:
            return
        if self.layout == "line" or (not self.layout and grids.are_puzzles(run, self.variant)):
            for row in run:
                if not row.doubtful:
                    yield from self._one_line(row.number, row.line, self._read_line)
        else:
            self.in_list, self.last_size = False, 0
            yield from grids.blocks(run, self.variant)


def _is_puzzle_with_label(line: str) -> bool:
    """Whether a line has a puzzle and something beside it, which no row of a grid has."""
    return (
        len(re.findall(r"[^\s,;|]+", line)) > 1 and lines.holds_puzzle(line) and not is_border(line)
    )
