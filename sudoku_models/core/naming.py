"""Reading a grid's labels where a cell or a digit is written: `Night:Mon`, `Sat-Sun`, `Ana`."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property
from itertools import product
from unicodedata import normalize

from .errors import InputError, excerpt, unknown_name
from .ranges import Place, read_range, splits

_in_force: ContextVar["Naming | None"] = ContextVar("naming", default=None)
_ADDED_BY_A_TABLE = re.compile(r"^(\d+)[.,]0+$|(?<=\d{4}-\d\d-\d\d)[ T]00:00:00(\.0+|\+00:00)?")


def naming_in_force() -> "Naming | None":
    """The labels of the puzzle whose keys are being read, if any."""
    return _in_force.get()


def as_label(written: object) -> str:
    """A label as text, without what a table adds to a whole number or a date.

    >>> as_label(12.0), as_label("2026-01-05 00:00:00"), as_label(" Mon  1")
    ('12', '2026-01-05', 'Mon 1')
    """
    return _ADDED_BY_A_TABLE.sub(r"\1", " ".join(str(written).split()))


def _key(label: object) -> str:
    return normalize("NFKC", as_label(label)).casefold().replace("\u2013", "-")


class _Axis:
    """The rows or the columns, by label or as `r1`, `r2`... Several may share a label."""

    def __init__(self, letter: str, length: int, labels: Sequence[str]) -> None:
        self.every = list(range(1, length + 1))
        numbered = {f"{letter}{number}": [number] for number in self.every}
        labelled: dict[str, list[int]] = {}
        for number, label in enumerate(labels, 1):
            labelled.setdefault(_key(label), []).append(number)
        self.numbers = numbered | labelled
        self.labels = tuple(labels or numbered)

    def find(self, text: str) -> list[int]:
        """Those that a label or a range such as `Mon-Fri` names."""
        found = self.numbers.get(_key(text))
        return found or [number for number, _ in read_range(text, self._place, forward_only=True)]

    def _place(self, label: str) -> Place | None:
        """A label that several share cannot end a range."""
        numbers = self.numbers.get(_key(label), [])
        return (numbers[0], 1) if len(numbers) == 1 else None


class Naming:
    """What the labels of one grid stand for, whatever their case."""

    def __init__(
        self,
        size: tuple[int, int],
        cells: Container[object],
        rows: Sequence[str],
        columns: Sequence[str],
        digits: Mapping[int, str],
    ) -> None:
        self.rows, self.columns = _Axis("r", size[0], rows), _Axis("c", size[1], columns)
        self._cells = cells
        self._place_labels = [*rows, *columns]
        self.digits = digits
        """Each digit with its label, which is empty where it has none."""
        self._keys = {digit: _key(label) for digit, label in digits.items() if label}

    @contextmanager
    def in_force(self) -> Iterator[None]:
        """Inside this block, the fields of rules and objectives read these labels."""
        token = _in_force.set(self)
        try:
            yield
        finally:
            _in_force.reset(token)

    def places(self, text: str) -> list[Place]:
        """The cells of `ROWS:COLUMNS`, in either order, or of whole rows or columns."""
        rows, columns = self.rows.find(text), self.columns.find(text)
        if rows and columns:
            raise InputError(f"{excerpt(text)} is both a row and a column; write ROW:COLUMN")
        if rows or columns:
            return self._block(rows or self.rows.every, columns or self.columns.every)
        halves = list(splits(text, ":"))
        for row, column in halves + [each[::-1] for each in halves]:
            if (rows := self.rows.find(row)) and (columns := self.columns.find(column)):
                return self._block(rows, columns)
        return []

    def _block(self, rows: list[int], columns: list[int]) -> list[Place]:
        """Holes are passed over, unless one is named by itself."""
        places = list(product(rows, columns))
        return [place for place in places if place in self._cells or len(places) == 1]

    def names_line(self, text: object) -> bool:
        """Whether this is the label of a row or a column."""
        return _key(text) in self.rows.numbers or _key(text) in self.columns.numbers

    def unknown_place(self, text: str) -> InputError:
        """The error for text that names no cells, about the part that is no label."""
        for part in text.split(":"):
            if self._place_labels and not self.rows.find(part) + self.columns.find(part):
                return unknown_name("row or column", part.strip(), self._place_labels)
        return InputError(f'{excerpt(text)} is not a cell; write "r1c2" or "ROW:COLUMN"')

    def digit(self, written: object) -> int | None:
        """The digit that has this label."""
        wanted = _key(written)
        found = [digit for digit, key in self._keys.items() if key == wanted]
        if len(found) > 1:
            raise InputError(f"{excerpt(written)} is the label of more than one digit")
        return found[0] if found else None

    @cached_property
    def clashes(self) -> bool:
        """Whether some digit's label is also a way to write another digit."""
        return any(
            int(key, 10 if key.isdecimal() else 36) in self.digits.keys() - {digit}
            for digit, key in self._keys.items()
            if re.fullmatch(r"[a-z]|\d\d?", key)
        )

    @cached_property
    def numbers_clash(self) -> bool:
        """Whether a number can mean two digits. Text is then only a label, and an integer never."""
        return self.clashes and any(map(str.isdecimal, self._keys.values()))

    def unknown_digit(self, written: str) -> InputError:
        if self._keys:
            return unknown_name("digit", written, self.digits.values())
        return InputError(f"{excerpt(written)} is not a digit")
