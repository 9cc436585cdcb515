"""Plain text as a stream: puzzle lines, grids and links, among titles, comments and borders."""

import re
from collections.abc import Iterator
from itertools import chain, islice, takewhile

from ...core.errors import InputError, excerpt
from ...core.limits import MAX_LINES_BEFORE_PUZZLE
from ...core.puzzle import Puzzle
from ..bare import SMALLEST_SIDE, has_clash
from ..document import Document, Item
from ..maps import Piece, assemble
from . import grids, lines
from .grids import Row
from .lookalikes import refuse_lookalikes
from .prose import CELL_NAME
from .tokens import SHORTEST_SURE_LINE, Line, is_aside

_LONG_RUN, _LONGEST_RUN = 100, 5_000
_MOST_COUNTED = 200_000
_TWO_CELLS = rf"{CELL_NAME}.*r\d+c\d|{CELL_NAME}.*{CELL_NAME}|;\d+,\d+;\d+,[1-9]"
_TWO_NUMBERS = r"(?=.*\d[^\d.]+\d).{,60}"


def claims(document: Document) -> bool:
    """Take whatever is left, but for layouts that only look like a grid."""
    refuse_lookalikes(document)
    return True


def read(document: Document) -> Iterator[Item]:
    """The puzzles in some lines of text, with an error in the place of each bad one."""
    scanner = Scanner(document)
    items = assemble(scanner.pieces(), document.variant)
    # Until a second puzzle comes, bad lines may be the first one's clues, or no puzzles at all.
    is_awaited = document.is_pipe and document.opening == document.heading
    held: list[Item] = []
    puzzles = 0
    for item in items:
        held.append(item)
        puzzles += isinstance(item, Puzzle) and not (puzzles and _may_be_pairs(item))
        if puzzles + is_awaited > 1 or len(held) > MAX_LINES_BEFORE_PUZZLE:
            if not puzzles:
                raise InputError(f"{held[0]}; nor is any of the next {len(held) - 1:,} a puzzle")
            break
    else:
        if held and _ends_in_clues(held, scanner.last):
            fault = next((f" ({item})" for item in held if isinstance(item, InputError)), "")
            raise InputError(
                f"line {scanner.last.number}: {excerpt(scanner.last.text)} seems to end a list of "
                f"cages or other clues, in a layout that is not read{fault}. Give cages as a map "
                "of letters with a clue a line, as in `A=6`, and other clues in a spec: "
                "`sudoku-models variants futoshiki` prints one"
            )
    yield from chain(held, items)


def _ends_in_clues(items: list[Item], last: Line) -> bool:
    """Whether the last line with a digit is a home-made clue, not a part of a damaged puzzle."""
    has_failed = isinstance(items[-1], InputError) or _may_be_pairs(items[-1])
    if last.is_whole_puzzle:
        return False
    if re.search(_TWO_CELLS, last.text, re.IGNORECASE):
        return has_failed or last.is_words
    first = items[0]
    is_row = (
        len(items) == 2 and isinstance(first, Puzzle) and len(last.cells) == first.grid.rows > 5
    )
    is_clue = bool(re.fullmatch(_TWO_NUMBERS, last.text)) and not is_row
    return is_clue and has_failed and len(items) > 1


def _may_be_pairs(puzzle: Puzzle) -> bool:
    """Four lines that each give two cells' rows and columns read as a full 4×4 that clashes."""
    return puzzle.grid.rows == 4 and len(puzzle.givens) > 8 and has_clash(puzzle)


class Scanner:
    """Sorts lines, holding back a run of rows until it is clear where the run ends."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.run: list[Row] = []
        self.after_gap = False
        self.last = Line("")
        """The last line with a digit that had to be tokenized."""
        self.size: int | None = None
        """How many cells the last puzzle had, if it was on one line, as the next should then be."""
        self.titles: set[str] = set()

    def pieces(self) -> Iterator[Piece]:
        """The puzzle lines as puzzles, the grids as blocks of cells, and the words between them."""
        for number, raw in enumerate(self.document.lines, 1):
            if not self.run and (puzzle := lines.read_common(raw, self.document.variant)):
                self.size = len(puzzle.grid.cells)
                yield puzzle
            elif raw == "\f":  # the end of a sheet
                yield from self._end_run()
            elif is_aside(raw) or (number == 1 and self._counts_the_lines(raw)):
                self.after_gap = True
            else:
                yield from self._take(Line(raw, number))
        yield from self._end_run()

    def _take(self, line: Line) -> Iterator[Piece]:
        self.last = line if re.search(r"\d", line.text) else self.last
        has_label = line.is_whole_puzzle and re.search(r"[^\s,;|][\s,;|]+[^\s,;|]", line.text)
        if line.is_foreign or has_label:
            yield from self._one_line(line)
        elif line.is_border or not any(line.cells):
            is_blanks = len(set(line.cells)) == 1 and len(line.cells) < SHORTEST_SURE_LINE + 2
            if is_blanks and "+" not in line.text:
                yield from self._hold(line, is_sure=False)
            else:
                self.after_gap = True
        elif line.is_words and not line.puzzles and not self._is_in_a_map(line):
            yield from self._title(line)
        elif len(line.cells) >= SHORTEST_SURE_LINE:
            yield from self._one_line(line)
        else:
            yield from self._hold(line, is_sure=True)

    def _hold(self, line: Line, is_sure: bool) -> Iterator[Piece]:
        if len(run := self.run) >= _LONG_RUN:  # cut it between grids, so that memory stays flat
            may_start = self.after_gap or not any(row.after_gap for row in run[-30:])
            is_whole = len(grids.sure_rows(run)) % grids.usual_width(run[-30:]) == 0
            if (may_start and is_whole) or len(run) >= _LONGEST_RUN:
                yield from self._end_run()
        self.run.append(Row(line, line.cells, self.after_gap, is_sure))
        self.after_gap = False

    def _counts_the_lines(self, raw: str) -> bool:
        """With tabs or zeros in front, a number is a row."""
        if not re.fullmatch(r" *[1-9][0-9]{0,5} *", raw) or int(raw) > _MOST_COUNTED:
            return False
        rest = filter(str.strip, islice(self.document.ahead(), 2 * _MOST_COUNTED))
        return len(list(islice(rest, int(raw) + 1))) == int(raw)

    def _is_in_a_map(self, line: Line) -> bool:
        """A row of letters reads as a word, unless it helps the rows round it to make a square."""
        width = len(line.cells)
        is_like = re.compile(rf"\s*(?!\d*\s*$)[^\W_]{{{width}}}\s*").fullmatch
        above = len(list(takewhile(is_like, (row.line.raw for row in reversed(self.run)))))
        below = len(list(takewhile(is_like, islice(self.document.ahead(), 3 * width))))
        goes_on, starts = above % width > 0, (below + 1) % width == 0 or below > 2 * width
        return bool(is_like(line.raw)) and (goes_on or starts)

    def _title(self, line: Line) -> Iterator[Piece]:
        """In a list of one puzzle a line, words are a bad line unless they are a known title."""
        yield from self._end_run()
        shape = re.sub(r"[\d\s]+", "", line.text.lower())
        if self.size is not None and shape not in self.titles and not shape.endswith(":"):
            text = excerpt(line.text.strip())
            yield InputError(f"line {line.number}: {text} is not a puzzle; start a comment with #")
            return
        if len(self.titles) < MAX_LINES_BEFORE_PUZZLE:
            self.titles.add(shape)
        yield line

    def _one_line(self, line: Line) -> Iterator[Piece]:
        yield from self._end_run()
        self.size = before = self.size or 0
        try:
            puzzle = lines.read(line, self.document.variant)
        except InputError as error:
            yield InputError(f"line {line.number}: {error}")
            return
        self.size = 0 if line.is_foreign else len(puzzle.grid.cells)
        shorter = f"found {self.size} cells, but the puzzle before has {before}; is it cut short?"
        yield puzzle.with_warnings(shorter) if 0 < self.size < before else puzzle

    def _end_run(self) -> Iterator[Piece]:
        run, self.run = self.run, []
        if len(run) < SMALLEST_SIDE and not grids.sure_rows(run):
            return
        if grids.are_puzzles(run, self.document):
            for row in grids.sure_rows(run):
                yield from self._one_line(row.line)
        else:
            self.size = None
            yield from grids.blocks(run, self.document)
