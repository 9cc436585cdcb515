"""A puzzle on one line, perhaps with a name before it and a solution or comment after it."""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import isqrt
from typing import NamedTuple

from ...core.errors import InputError, excerpt
from ...core.limits import MAX_SIDE
from ...core.puzzle import Puzzle
from ...core.wording import counted
from .. import bare
from .rows import split_fields, split_row, without_comment

LONGEST = 4 * MAX_SIDE**3
"""No puzzle needs a longer line than this."""

_SHORTEST_FIELD = 12
_FIELD = re.compile(r"""[^\s,;:|"'#()=]+""")
_HASH = re.compile(r"(?=(?:.*[a-fA-F]){2})[0-9a-fA-F-]{12,64}")
_BLANK = re.compile(r"[.0_*?·-]")
_NOT_IN_WORDS = re.compile(r"[\d._*?·xX+-]")
_ROUNDED = re.compile(r"\d[.,]\d+E\+(1[2-9]|[2-9]\d)", re.IGNORECASE)
_PUZZLE_COLUMN = re.compile(r"(puzzle|quiz|quizze|given|question|problem|board|grid|sudoku)s?")


class Column(NamedTuple):
    """Where a header says that the puzzles are."""

    delimiter: str
    number: int
    width: int


def header_column(title: str) -> Column | None:
    """The column of puzzles, if this title is a header that names one."""
    for delimiter in "\t;,":
        names = split_fields(title.lower(), delimiter)
        for number, name in enumerate(names):
            if len(names) > 1 and _PUZZLE_COLUMN.fullmatch(name):
                return Column(delimiter, number, len(names))
    return None


class LineReader:
    """Reads puzzle lines. Puzzles of one size share a grid and its lowered rules."""

    def __init__(self, variant: Puzzle | None) -> None:
        self.variant = variant
        self.column: Column | None = None
        self._last_size = 0
        """How many cells the last good line had."""
        usual = [variant] if variant else [bare.classic(6), bare.classic(9)]
        self._empty = {len(empty.grid.cells): empty for empty in usual}

    def quickly(self, line: str) -> Puzzle | None:
        """The puzzle on a line of the commonest shapes, or None if the line needs more thought."""
        fields = line.replace(",", " ").split(None, 3)
        name = ""
        if len(fields) > 1 and len(fields[0]) <= _SHORTEST_FIELD and fields[0].isalnum():
            name = fields.pop(0)
        if not fields or (empty := self._empty.get(size := len(fields[0]))) is None:
            return None
        givens = fields[0]
        if size <= MAX_SIDE or ("." not in givens and givens.count("0") * 4 < size):
            return None
        if len(fields) > 1 and len(fields[1]) > size // 2:
            # A solution starts with a row of different digits; a region map does not.
            row = fields[1][: empty.grid.columns]
            if len(fields[1]) > size or len(set(row)) < len(row):
                return None
        try:
            puzzle = empty.with_givens(givens)
        except InputError:
            return None
        self._last_size = size
        return _named(puzzle, name) if puzzle.givens else None

    def holds_puzzle(self, line: str) -> bool:
        """Whether some field of the line is a puzzle, or was meant for one."""
        return bool(_puzzle_fields(line) or _ROUNDED.search(line))

    def read(self, line: str) -> Puzzle:
        """The puzzle on a line."""
        if len(line) > LONGEST:
            raise InputError(f"a line of {len(line):,} characters is too long for a puzzle")
        line = without_comment(line)
        fields = _puzzle_fields(line)
        with_blanks = [field for field in fields if _BLANK.search(field)]
        if _ROUNDED.search(line) and not with_blanks:
            raise InputError("a spreadsheet has rounded the puzzle as a number; keep it as text")
        cells = split_row(line)
        if not fields or _is_in_rows(line):
            return self._from_cells(cells)
        # A short field before the puzzle may be a date or a number; one after it, anything.
        longest = max(map(len, with_blanks or fields))
        givens = next(field for field in with_blanks or fields if len(field) > longest / 2)
        if len(fields) == 1 and givens.isalpha() and _is_map(givens):
            raise InputError("this is a region map; put it on the same line as its givens")
        if len(fields) > 1 and (labels := next(filter(_is_map, fields), None)):
            givens = max(fields, key=lambda field: (field != labels, len(field)))
            return bare.with_regions(givens, labels, self.variant)
        if not with_blanks:
            self._require_in_column(line, givens)
        return _named(self._from_cells(givens), _name_before(givens, line))

    def _require_in_column(self, line: str, solution: str) -> None:
        """A row that has lost its puzzle must not pass its solution off as one."""
        if self.column:
            fields = split_fields(line, self.column.delimiter)
            if len(fields) == self.column.width and fields[self.column.number] != solution:
                raise InputError(f"{excerpt(fields[self.column.number])} is not a puzzle")

    def _from_cells(self, cells: Sequence[str]) -> Puzzle:
        if isinstance(cells, str):
            cells = cells.replace("/", "")
            if "+" in cells:  # HoDoKu's mark of a digit that a player has placed
                return self._like_the_last(re.findall(r"\+?.", cells))
            side = round(len(cells) ** (1 / 3))
            if self.variant:
                grid = self.variant.grid
                if len(cells) == len(grid.cells) * len(grid.digits):
                    return bare.from_position(cells, self.variant)
            elif side**3 == len(cells) and 6 <= side <= MAX_SIDE:
                return bare.from_position(cells, bare.classic(side))
        elif isqrt(len(cells)) ** 2 != len(cells) and not cells[-1]:
            cells = cells[:-1]
        return self._like_the_last(cells)

    def _like_the_last(self, cells: Sequence[str]) -> Puzzle:
        """Read a line, which is most likely cut short if it is shorter than the one before."""
        size, last = len(cells), self._last_size
        shorter = f"found {counted(size, 'cell')}, but the puzzle before has {last}"
        try:
            puzzle = bare.from_symbols(cells, self.variant)
        except InputError:
            if size < last and self.variant is None and isqrt(size) ** 2 != size:
                raise InputError(shorter) from None
            raise
        self._last_size = size
        if size < last and self.variant is None:
            return puzzle.replace(warnings=[*puzzle.warnings, f"{shorter}; is the line cut short?"])
        return puzzle


def _is_in_rows(line: str) -> bool:
    """Whether the fields of a line are the rows of one grid."""
    fields = _FIELD.findall(line)
    return len(fields) > 3 and all(len(field) == len(fields) for field in fields)


def _puzzle_fields(line: str) -> list[str]:
    return [field for field in _FIELD.findall(line) if _could_be_puzzle(field)]


def _is_map(field: str) -> bool:
    """Whether a field is a region map, perhaps with a label too many or too few."""
    beside = sum(first == second != "0" for first, second in pairwise(field))
    is_near = beside > len(field) * 0.35 and 3 < len(set(field)) < isqrt(len(field)) + 3
    return (is_near and field.isalnum() and "x" not in field.lower()) or bare.is_region_map(field)


def _could_be_puzzle(field: str) -> bool:
    if len(field) < _SHORTEST_FIELD or _ROUNDED.search(field):
        return False
    if len(field) >= 100 or _is_map(field):
        return True
    if _HASH.fullmatch(field):
        return False
    return len(_NOT_IN_WORDS.findall(field)) >= len(field) * 0.7


def _name_before(givens: str, line: str) -> str:
    name = line.partition(givens)[0].strip(" \t,;:|\"'=")
    return "" if _puzzle_fields(name) else " ".join(name.split())


def _named(fresh: Puzzle, name: str) -> Puzzle:
    """Name a puzzle that nobody else has seen yet. `replace` would validate it all again."""
    if name:
        object.__setattr__(fresh, "name", name)
    return fresh
