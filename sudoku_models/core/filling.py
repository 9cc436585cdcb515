"""Digits written into a grid: givens, a player's entries, or a solution."""

import re
from collections.abc import ItemsView, Iterable, Iterator, Mapping, Sequence, ValuesView
from functools import lru_cache
from itertools import compress

from .cells import SYMBOLS, Cell, CellLike, as_cell, by_cell
from .display import Displayable
from .errors import InputError, excerpt, located
from .grid import Grid, rectangle

BLANKS = "._*?·-"
_UNREADABLE = 255
_LESS_ONE = bytes([0, *range(255)])
_BORDER = re.compile(r"[|+!:\u2500-\u257f]")
_RULED_LINE = re.compile(r"[-=+|*.':\s\u2500-\u257f]*([-=]{2}|\u2500)[-=+|*.':\s\u2500-\u257f]*")


class Filling(Displayable, Mapping[Cell, int]):
    """A read-only mapping from the filled cells of a grid to their digits.

    `str` gives it row by row, with `.` for a blank. A key is a `Cell`, `(1, 2)` or `"r1c2"`.
    """

    __slots__ = ("_digits", "grid")

    def __init__(self, grid: Grid, digits: dict[Cell, int]) -> None:
        self.grid = grid
        self._digits = digits

    def __getitem__(self, cell: CellLike) -> int:
        return self._digits[cell if type(cell) is Cell else as_cell(cell)]

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._digits)

    def __len__(self) -> int:
        return len(self._digits)

    def __hash__(self) -> int:
        return hash(frozenset(self._digits.items()))

    def __str__(self) -> str:
        found = map(self._digits.get, self.grid.cells)
        return "".join(["." if digit is None else SYMBOLS[digit] for digit in found])

    def __repr__(self) -> str:
        return f"Filling({str(self)!r})"

    def items(self) -> ItemsView[Cell, int]:
        return self._digits.items()

    def values(self) -> ValuesView[int]:
        return self._digits.values()

    @property
    def complete(self) -> bool:
        return len(self._digits) == len(self.grid.cells)

    def at(self, cells: Iterable[Cell]) -> list[int]:
        """The digits in `cells`, in that order."""
        digits = self._digits
        return [digits[cell] for cell in cells]

    def rows(self) -> list[list[int | None]]:
        """The grid as nested lists, with None for a blank or a hole."""
        columns = range(1, self.grid.columns + 1)
        rows = range(1, self.grid.rows + 1)
        return [[self._digits.get(Cell(row, column)) for column in columns] for row in rows]


FillingLike = str | Mapping[Cell, int] | Mapping[str, int] | Sequence[Sequence[int | str | None]]


def as_filling(grid: Grid, value: object) -> Filling:
    """Read a grid as text, as rows of numbers, or as a mapping from cell to digit."""
    if isinstance(value, str):
        return _from_text(grid, value)
    if isinstance(value, Filling) and value.grid == grid:
        return value
    if isinstance(value, Mapping):
        tokens = {cell: _token(digit) for cell, digit in by_cell(value).items()}
        grid.require_cells(tokens)
        return _from_tokens(grid, sorted(tokens.items()))
    if not isinstance(value, Iterable):
        raise InputError(f"expected a grid as text or as rows, got {excerpt(value)}")
    items = list(value)
    if all(isinstance(row, str) for row in items):
        return _from_text(grid, "\n".join(items))
    nested = all(isinstance(row, Iterable) for row in items)
    return _from_rows(grid, [list(map(_token, row)) for row in (items if nested else [items])])


def _token(digit: object) -> str:
    # NaN, the one value that differs from itself, is how a data frame holds a blank.
    is_blank = digit is None or (isinstance(digit, float) and digit != digit)
    return "." if is_blank else str(digit)


@lru_cache(maxsize=64)
def _alphabet(digits: tuple[int, ...]) -> dict[str, int | None]:
    """What each way of writing a cell means. 0 and X are blanks unless they are digits."""
    meanings: dict[str, int | None] = dict.fromkeys([*BLANKS, "", "0", "00", "0.0", "x", "X"])
    for digit in digits:
        symbol = SYMBOLS[digit]
        spellings = (symbol, symbol.lower(), f"{digit}", f"{digit:02}", f"{digit}.0")
        meanings |= dict.fromkeys(spellings, digit)
    return meanings


@lru_cache(maxsize=64)
def _byte_codes(digits: tuple[int, ...]) -> bytes:
    """A table for `bytes.translate`: 0 for a blank, else the digit plus 1, else `_UNREADABLE`."""
    codes = {symbol: 0 if n is None else n + 1 for symbol, n in _alphabet(digits).items()}
    return bytes(codes.get(chr(byte), _UNREADABLE) for byte in range(256))


def _from_text(grid: Grid, text: str) -> Filling:
    if not text:
        return Filling(grid, {})
    # Batches come this way a million times, so no Python loop runs over the cells.
    line = _joined_rows(grid, text) if len(text) > len(grid.cells) else text
    if len(line) == len(grid.cells) and line.isascii():
        codes = line.encode().translate(_byte_codes(grid.digits))
        if _UNREADABLE not in codes:
            digits = codes.translate(_LESS_ONE, b"\0")
            return Filling(grid, dict(zip(compress(grid.cells, codes), digits, strict=True)))
    lines = [line for line in re.split(r"[\r\n/]", text) if line.strip()]
    # A row of blanks written as dashes looks like a border, so borders go only when in excess.
    if len(lines) > grid.rows:
        lines = [line for line in lines if not _RULED_LINE.fullmatch(line)]
    words = [_BORDER.sub(" ", line).replace(",", " ").replace(";", " ").split() for line in lines]
    if not any(words):
        return Filling(grid, {})
    symbols = [list("".join(row)) for row in words]
    sizes = (len(grid.cells), grid.rows * grid.columns)
    word_count, symbol_count = sum(map(len, words)), sum(map(len, symbols))
    spaced = min(abs(word_count - n) for n in sizes) <= min(abs(symbol_count - n) for n in sizes)
    return _from_rows(grid, [row for row in (words if spaced else symbols) if row])


def _joined_rows(grid: Grid, text: str) -> str:
    """The text as one line, if it is just rows of the right length."""
    rows = text.split()
    return "".join(rows) if all(len(row) == grid.columns for row in rows) else text


def _from_rows(grid: Grid, rows: list[list[str]]) -> Filling:
    tokens = [token for row in rows for token in row]
    with_holes = len(tokens) == grid.rows * grid.columns
    cells = rectangle(Cell(1, 1), grid.rows, grid.columns) if with_holes else grid.cells
    if len(rows) == grid.rows:
        for number, row in enumerate(rows, 1):
            expected = grid.columns if with_holes else len(grid.row(number))
            if len(row) != expected:
                raise InputError(f"row {number} has {len(row)} cells, expected {expected}")
    if len(tokens) != len(cells):
        raise InputError(f"found {len(tokens)} cells, but the {grid} has {len(cells)}")
    return _from_tokens(grid, zip(cells, tokens, strict=True))


def _from_tokens(grid: Grid, tokens: Iterable[tuple[Cell, str]]) -> Filling:
    digits = {}
    for cell, token in tokens:
        with located(cell):
            digit = read_digit(grid, token)
        if digit is not None:
            grid.require_cells([cell])
            digits[cell] = digit
    return Filling(grid, digits)


def read_digit(grid: Grid, token: str) -> int | None:
    """The digit that `token` writes, or None for a blank."""
    alphabet = _alphabet(grid.digits)
    if token not in alphabet:
        if re.fullmatch(r"-?[0-9]{1,9}|[A-Za-z]", token):
            grid.require_digit(token)
        raise InputError(f"{excerpt(token)} is neither a digit nor a blank")
    return alphabet[token]
