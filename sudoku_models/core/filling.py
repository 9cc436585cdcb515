"""Digits written into a grid: givens, a player's entries, or a solution."""

import re
from collections.abc import ItemsView, Iterable, Iterator, Mapping, ValuesView
from functools import lru_cache
from itertools import compress
from typing import Any

from .cells import HOLE, SYMBOLS, Cell, CellLike, LayerCell, as_cell, by_cell, in_order
from .display import Displayable
from .errors import InputError, excerpt, located
from .grid import Grid, rectangle
from .sheets import Sheet, by_headings, frame_values, is_blank, is_frame

BLANKS = "._*?·-"
_UNREADABLE = 255
_LESS_ONE = bytes([0, *range(255)])
_BORDER = re.compile(r"[|+!:\u2500-\u257f]")
_RULED_LINE = re.compile(r"[-=+|*.':\s\u2500-\u257f]*([-=]{2}|\u2500)[-=+|*.':\s\u2500-\u257f]*")


class Filling(Displayable, Mapping[Cell, int]):
    """A read-only mapping from the filled cells of a grid to their digits.

    `str` gives it row by row, with `.` for a blank. A key is a `Cell`, `(1, 2)`, `"r1c2"` or
    labels. A solution's `layers` are fillings too, and their cells are keys: `"shade.r1c2"`.
    """

    __slots__ = ("_digits", "_with_layers", "grid", "layers")

    def __init__(
        self, grid: Grid, digits: dict[Cell, int], layers: Mapping[str, "Filling"] | None = None
    ) -> None:
        self.grid = grid
        self.layers = layers or {}
        self._digits = self._with_layers = digits
        for name, values in self.layers.items():
            at = grid.layer(name).at
            self._with_layers = self._with_layers | {at(cell): n for cell, n in values.items()}

    def __getitem__(self, cell: CellLike) -> int:
        if isinstance(cell, Cell):
            return self._with_layers[cell]
        if self.grid.labels is None:
            return self._with_layers[as_cell(cell)]
        with self.grid.naming.in_force():
            return self._with_layers[as_cell(cell)]

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._digits)

    def __len__(self) -> int:
        return len(self._digits)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Filling):
            return super().__eq__(other)
        return self._digits == other._digits and self._counted == other._counted

    @property
    def _counted(self) -> list["Filling"]:
        return [self.layers[name] for name in self.layers if self.grid.layer(name).counts]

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
        """Whether every cell is filled, the layers' too."""
        layers = sum(len(layer.cells) for layer in self.grid.layers)
        return len(self._with_layers) == len(self.grid.cells) + layers

    def at(self, cells: Iterable[Cell]) -> list[int]:
        """The digits in `cells`, in that order."""
        digits = self._with_layers
        return [digits[cell] for cell in cells]

    def worths(self, cells: Iterable[Cell]) -> list[int]:
        """What each of `cells` counts in a sum."""
        return list(map(self._worth, cells)) if self.grid.has_worths else self.at(cells)

    def _worth(self, cell: Cell) -> int:
        if isinstance(cell, LayerCell):
            return self[cell]
        times = self.layers[self.grid.multipliers][cell] if self.grid.multipliers else 1
        return times * self.grid.worth(self[cell])

    def rows(self) -> list[list[int | None]]:
        """The grid as nested lists, with None for a blank or a hole."""
        columns = range(1, self.grid.columns + 1)
        rows = range(1, self.grid.rows + 1)
        return [[self._digits.get(Cell(row, column)) for column in columns] for row in rows]

    def table(self) -> Sheet:
        """The grid with its labels. Rows and columns that have none are `r1`, `c1` and so on."""
        grid, labels = self.grid, self.grid.labels
        words = dict(zip(grid.digits, labels.digits if labels else (), strict=False))
        return Sheet(
            (labels and labels.rows) or tuple(f"r{n}" for n in range(1, grid.rows + 1)),
            (labels and labels.columns) or tuple(f"c{n}" for n in range(1, grid.columns + 1)),
            [[n if n is None else words.get(n, n) for n in row] for row in self.rows()],
        )

    def to_spec(self) -> str:
        """The grid as lines of text, with `#` for a hole."""
        symbols = {cell: SYMBOLS[digit] for cell, digit in self.items()}
        symbols |= dict.fromkeys(self.grid.holes, HOLE)
        rows = (rectangle(Cell(n, 1), 1, self.grid.columns) for n in range(1, self.grid.rows + 1))
        lines = ("".join(symbols.get(cell, ".") for cell in row) + "\n" for row in rows)
        return "".join(lines) if symbols else ""


FillingLike = str | Mapping[Any, Any] | Iterable[Any]
"""Text, a mapping from cell to digit, or rows: lists, a NumPy array or a DataFrame."""
_Tokens = list[tuple[Cell, str]]


def as_filling(grid: Grid, value: object) -> Filling:
    """Read a grid as text, as rows of numbers, or as a mapping from cell to digit."""
    if isinstance(value, str) and (quick := _from_line(grid, value)) is not None:
        return quick
    if isinstance(value, Filling) and value.grid == grid:
        return Filling(grid, value._digits) if value.layers else value
    if isinstance(value, dict) and _is_plain(grid, value):
        return Filling(grid, {cell: value[cell] for cell in grid.cells if cell in value})
    digits = {}
    for cell, token in _tokens(grid, value):
        if token == HOLE and cell not in grid:
            continue
        with located(cell):
            digit = read_digit(grid, token)
        if digit is not None:
            grid.require_own_cells([cell])
            digits[cell] = digit
    return Filling(grid, digits)


def _is_plain(grid: Grid, digits: dict[Any, Any]) -> bool:
    """Whether it maps the grid's cells to its digits, as readers hand them over."""
    are_numbers = set(map(type, digits.values())) <= {int}
    are_cells = set(map(type, digits)) <= {Cell} and digits.keys() <= grid.cell_set
    return are_cells and are_numbers and set(digits.values()).issubset(grid.digits)


def holes_in(grid: Grid, value: object) -> frozenset[Cell]:
    """The cells that some givens write as `#`."""
    if isinstance(value, str) and HOLE not in value:
        return frozenset()
    if isinstance(value, (dict, Filling)) and set(map(type, value.values())) <= {int}:
        return frozenset()
    return frozenset(cell for cell, token in _tokens(grid, value) if token == HOLE)


def _tokens(grid: Grid, value: object) -> _Tokens:
    """What is written in each cell, in reading order."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, str):
        return _from_text(grid, value)
    if isinstance(value, Mapping):
        with grid.naming.in_force():
            written = by_cell(value)
        grid.require_own_cells(cell for cell in written if str(written[cell]) != HOLE)
        return sorted((cell, _token(digit)) for cell, digit in written.items())
    if not isinstance(value, Iterable):
        raise InputError(f"expected a grid as text or as rows, got {excerpt(value)}")
    if (headed := by_headings(value, grid.naming)) is not None:
        return sorted((cell, _labelled_token(grid, item)) for cell, item in headed.items())
    items = frame_values(value) if is_frame(value) else list(in_order(value))
    if all(isinstance(row, str) for row in items):
        return _from_text(grid, "\n".join(map(str, items)))
    rows = items if all(isinstance(row, Iterable) for row in items) else [items]
    return _from_rows(grid, [[_token(digit) for digit in in_order(row)] for row in rows])


def _labelled_token(grid: Grid, written: object) -> str:
    """Under headings a label comes first, even if it looks like another digit."""
    digit = grid.naming.digit(written)
    return _token(written if digit is None else digit)


def _token(digit: object) -> str:
    return "." if is_blank(digit) else str(digit).strip()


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


def _from_line(grid: Grid, text: str) -> Filling | None:
    """Batches come this way a million times, so no Python loop runs over the cells."""
    if not text:
        return Filling(grid, {})
    line = _joined_rows(grid, text) if len(text) > len(grid.cells) else text
    if len(line) != len(grid.cells) or not line.isascii() or grid.labels:
        return None
    codes = line.encode().translate(_byte_codes(grid.digits))
    if _UNREADABLE in codes:
        return None
    digits = codes.translate(_LESS_ONE, b"\0")
    return Filling(grid, dict(zip(compress(grid.cells, codes), digits, strict=True)))


def _from_text(grid: Grid, text: str) -> _Tokens:
    lines = [line for line in re.split(r"[\r\n/]", text) if line.strip()]
    # A row of blanks written as dashes looks like a border, so borders go only when in excess.
    if len(lines) > grid.rows:
        lines = [line for line in lines if not _RULED_LINE.fullmatch(line)]
    words = [_BORDER.sub(" ", line).replace(",", " ").replace(";", " ").split() for line in lines]
    if not any(words):
        return []
    symbols = [list("".join(row)) for row in words]
    sizes = (len(grid.cells), grid.rows * grid.columns)
    word_count, symbol_count = sum(map(len, words)), sum(map(len, symbols))
    spaced = min(abs(word_count - n) for n in sizes) <= min(abs(symbol_count - n) for n in sizes)
    return _from_rows(grid, [row for row in (words if spaced else symbols) if row])


def _joined_rows(grid: Grid, text: str) -> str:
    """The text as one line, if it is just rows of the right length."""
    rows = text.split()
    return "".join(rows) if all(len(row) == grid.columns for row in rows) else text


def _from_rows(grid: Grid, rows: list[list[str]]) -> _Tokens:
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
    return list(zip(cells, tokens, strict=True))


def read_digit(grid: Grid, token: str) -> int | None:
    """The digit that `token` writes or labels, or None for a blank."""
    alphabet = _alphabet(grid.digits)
    if alphabet.get(token) is None and grid.labels:
        if (digit := grid.naming.digit(token)) is not None:
            return digit
        if token not in alphabet and grid.labels.digits and not token.isdecimal():
            raise grid.naming.unknown_digit(token)
    if token not in alphabet:
        if re.fullmatch(r"-?[0-9]{1,9}|[A-Za-z]", token):
            grid.require_digit(token)
        raise InputError(f"{excerpt(token)} is neither a digit nor a blank")
    return alphabet[token]
