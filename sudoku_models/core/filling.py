"""Digits written into a grid: givens, a player's entries, or a solution."""

import re
from collections.abc import ItemsView, Iterable, Iterator, Mapping, ValuesView
from functools import lru_cache
from itertools import chain, compress
from typing import Any

from .cells import HOLE, SYMBOLS, Cell, CellLike, LayerCell, as_cell, by_cell, in_order
from .display import Displayable
from .errors import InputError, excerpt, located
from .grid import Grid, rectangle
from .naming import as_label
from .sheets import Sheet, by_headings, frame_values, is_blank, is_frame

BLANKS = "._*?·-"
_UNREADABLE = 255
_LESS_ONE = bytes([0, *range(255)])
_SEPARATOR = re.compile(r"[,;|+!:\u2500-\u257f]")
_RULED_LINE = re.compile(r"[-=+|*.':\s\u2500-\u257f]*([-=]{2}|\u2500)[-=+|*.':\s\u2500-\u257f]*")


class Symbols(str):
    """Text in digits' own symbols. In any other text, a label wins over a symbol like it."""

    __slots__ = ()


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
        line = "".join(["." if digit is None else SYMBOLS[digit] for digit in found])
        return Symbols(line) if self.grid.naming.clashes else line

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
        naming = self.grid.naming
        values = [[n if n is None else naming.digits[n] or n for n in row] for row in self.rows()]
        return Sheet(naming.rows.labels, naming.columns.labels, values)

    def to_spec(self) -> str | list[list[int | str]]:
        """Lines of symbols with `#` for a hole, or rows of numbers if labels look like symbols."""
        grid = self.grid
        if not (written := {**self._digits, **dict.fromkeys(grid.holes, HOLE)}):
            return ""
        lines = (rectangle(Cell(n, 1), 1, grid.columns) for n in range(1, grid.rows + 1))
        rows: list[list[Any]] = [[written.get(cell, ".") for cell in line] for line in lines]
        if grid.naming.clashes:
            return rows
        return "".join("".join(map(_symbol, row)) + "\n" for row in rows)


def _symbol(item: int | str) -> str:
    return item if isinstance(item, str) else SYMBOLS[item]


FillingLike = str | Mapping[Any, Any] | Iterable[Any]
"""Text, a mapping from cell to digit, or rows: lists, a NumPy array or a DataFrame."""


def as_filling(grid: Grid, value: object) -> Filling:
    """Read a grid as text, as rows of numbers, or as a mapping from cell to digit."""
    if isinstance(value, str) and (quick := _from_line(grid, value)) is not None:
        return quick
    if isinstance(value, Filling) and value.grid == grid:
        return Filling(grid, value._digits) if value.layers else value
    if isinstance(value, dict) and _is_plain(grid, value):
        return Filling(grid, dict(sorted(value.items())))
    digits = {}
    for cell, item in sorted(_items(grid, value).items()):
        if str(item) == HOLE and cell not in grid:
            continue
        with located(cell):
            digit = read_digit(grid, item)
        if digit is not None:
            digits[cell] = digit
    grid.require_own_cells(digits)
    return Filling(grid, digits)


def _is_plain(grid: Grid, digits: dict[Any, Any]) -> bool:
    """Whether it maps the grid's cells to its digits, as readers hand them over."""
    are_numbers = set(map(type, digits.values())) <= {int}
    are_cells = set(map(type, digits)) <= {Cell} and digits.keys() <= grid.cell_set
    return are_cells and are_numbers and set(digits.values()).issubset(grid.digits)


def holes_in(grid: Grid, value: object) -> set[Cell]:
    """The cells that some givens write as `#`."""
    written = value.values() if isinstance(value, Mapping) else value
    if isinstance(value, str | Mapping) and HOLE not in written:  # type: ignore[operator]
        return set()
    return {cell for cell, item in _items(grid, value).items() if str(item) == HOLE}


def _items(grid: Grid, value: object) -> Mapping[Cell, object]:
    """What is written in each cell."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, str):
        return _from_text(grid, value)
    if isinstance(value, Mapping):
        with grid.naming.in_force():
            return by_cell(value)
    if not isinstance(value, Iterable):
        raise InputError(f"expected a grid as text or as rows, got {excerpt(value)}")
    if (headed := by_headings(value, grid.naming)) is not None:
        return {cell: str(item) for cell, item in headed.items()}  # so a number may be a label
    items = frame_values(value) if is_frame(value) else list(in_order(value))
    if all(isinstance(row, str) for row in items):
        return _from_text(grid, "\n".join(map(str, items)))
    rows = items if all(isinstance(row, Iterable) for row in items) else [items]
    return _from_rows(grid, [list(in_order(row)) for row in rows])


@lru_cache(maxsize=64)
def _alphabet(digits: tuple[int, ...]) -> dict[str, int | None]:
    """What each way of writing a cell means. 0 and X are blanks unless they are digits."""
    meanings: dict[str, int | None] = dict.fromkeys([*BLANKS, "0", "00", "x", "X"])
    for digit in digits:
        symbol = SYMBOLS[digit]
        meanings |= dict.fromkeys((symbol, symbol.lower(), f"{digit}", f"{digit:02}"), digit)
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
    line = text if len(text) == len(grid.cells) else _joined_rows(grid, text)
    if len(line) != len(grid.cells) or not line.isascii():
        return None
    codes = line.encode().translate(_byte_codes(grid.digits))
    if _UNREADABLE in codes:
        return None
    # Labels win, except in a solution as `solve` prints it: one full line that is not all labels.
    if grid.labels and (0 in codes or line != text or None not in map(grid.naming.digit, line)):
        return None
    digits = codes.translate(_LESS_ONE, b"\0")
    return Filling(grid, dict(zip(compress(grid.cells, codes), digits, strict=True)))


def _joined_rows(grid: Grid, text: str) -> str:
    """The text as one line, if it is just rows of the right length."""
    rows = text.split()
    return "".join(rows) if set(map(len, rows)) == {grid.columns} else text


def _from_text(grid: Grid, text: str) -> Mapping[Cell, object]:
    lines = [line for line in re.split(r"[\r\n/]", text) if line.strip()]
    # A row of blanks written as dashes looks like a border, so borders go only when in excess.
    if len(lines) > grid.rows:
        lines = [line for line in lines if not _RULED_LINE.fullmatch(line)]
    words = [row for line in lines if (row := _SEPARATOR.sub(" ", line).split())]
    symbols = [list("".join(row)) for row in words]

    def misfit(rows: list[list[str]]) -> int:
        return min(abs(sum(map(len, rows)) - count) for count in grid.cell_counts)

    kind = Symbols if isinstance(text, Symbols) else str
    rows = [list(map(kind, row)) for row in min(words, symbols, key=misfit)]
    return _from_rows(grid, rows) if rows else {}


def _from_rows(grid: Grid, rows: list[list[Any]]) -> Mapping[Cell, object]:
    items = list(chain(*rows))
    with_holes = len(items) == grid.rows * grid.columns
    cells = rectangle(Cell(1, 1), grid.rows, grid.columns) if with_holes else grid.cells
    if len(rows) == grid.rows:
        for number, row in enumerate(rows, 1):
            expected = grid.columns if with_holes else len(grid.row(number))
            if len(row) != expected:
                raise InputError(f"row {number} has {len(row)} cells, expected {expected}")
    if len(items) != len(cells):
        raise InputError(f"found {len(items)} cells, but the {grid} has {len(cells)}")
    return dict(zip(cells, items, strict=True))


def read_digit(grid: Grid, written: object) -> int | None:
    """The digit that an item writes or labels, or None for a blank.

    In text a label wins. An integer is the digit itself, if there is such a digit.
    """
    if is_blank(written):
        return None
    alphabet, token = _alphabet(grid.digits), as_label(written)
    is_text = isinstance(written, str) and not isinstance(written, Symbols)
    is_symbol = alphabet.get(token) is not None
    if grid.labels and (is_text or not (is_symbol or grid.naming.numbers_clash)):
        naming = grid.naming
        if (digit := naming.digit(token)) is not None:
            return digit
        is_word = token not in alphabet and not token.isdecimal()
        if grid.labels.digits and (is_word or (is_symbol and naming.numbers_clash)):
            raise naming.unknown_digit(token)
    if token not in alphabet:
        if re.fullmatch(r"-?[0-9]{1,9}|[A-Za-z]", token):
            grid.require_digit(token)
        raise InputError(f"{excerpt(token)} is neither a digit nor a blank")
    return alphabet[token]
