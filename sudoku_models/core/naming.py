"""Reading a grid's labels where a cell or a digit is written: `Night:Mon`, `Ana`."""

from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import product

from .errors import InputError, excerpt, unknown_name

_Place = tuple[int, int]
_in_force: ContextVar["Naming | None"] = ContextVar("naming", default=None)


def naming_in_force() -> "Naming | None":
    """The labels of the puzzle whose keys are being read, if any."""
    return _in_force.get()


def _folded(label: object) -> str:
    return " ".join(str(label).split()).casefold()


class _Axis:
    """The rows or the columns, by label or as `r1`, `r2`... Several may share a label."""

    def __init__(self, letter: str, length: int, labels: Sequence[str]) -> None:
        self.every = list(range(1, length + 1))
        labelled: dict[str, list[int]] = {}
        for number, label in enumerate(labels, 1):
            labelled.setdefault(_folded(label), []).append(number)
        self.numbers = {f"{letter}{number}": [number] for number in self.every} | labelled

    def find(self, text: str) -> list[int]:
        """Those that a label or a range such as `Mon-Fri` names."""
        if found := self.numbers.get(_folded(text)):
            return found
        for start, end in _splits(text, "-"):
            first, last = self.numbers.get(_folded(start), ()), self.numbers.get(_folded(end), ())
            if len(first) == len(last) == 1:
                step = 1 if first[0] <= last[0] else -1
                return list(range(first[0], last[0] + step, step))
        return []


def _splits(text: str, mark: str) -> Iterator[tuple[str, str]]:
    """Each way to cut the text at a mark, which may also be part of a label."""
    for place, character in enumerate(text[:200]):
        if character == mark:
            yield text[:place], text[place + 1 :]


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

    @contextmanager
    def in_force(self) -> Iterator[None]:
        """Inside this block, the fields of rules and objectives read these labels."""
        token = _in_force.set(self)
        try:
            yield
        finally:
            _in_force.reset(token)

    def places(self, text: str) -> list[_Place]:
        """The cells of `ROWS:COLUMNS`, in either order, or of whole rows or columns."""
        rows, columns = self.rows.find(text), self.columns.find(text)
        if rows and columns:
            raise InputError(f"{excerpt(text)} is both a row and a column; write ROW:COLUMN")
        if rows or columns:
            return self._block(rows or self.rows.every, columns or self.columns.every)
        halves = list(_splits(text, ":"))
        for row, column in halves + [(second, first) for first, second in halves]:
            if (rows := self.rows.find(row)) and (columns := self.columns.find(column)):
                return self._block(rows, columns)
        return []

    def _block(self, rows: list[int], columns: list[int]) -> list[_Place]:
        """Holes are passed over, unless one is named by itself."""
        places = list(product(rows, columns))
        return [place for place in places if place in self._cells or len(places) == 1]

    def names_line(self, text: object) -> bool:
        """Whether this is the label of a row or a column."""
        return _folded(text) in self.rows.numbers or _folded(text) in self.columns.numbers

    def unknown_place(self, text: str) -> InputError:
        """The error for text that names no cells, about the part that is no label."""
        strange = [
            part.strip()
            for part in text.split(":")
            if not self.rows.find(part) and not self.columns.find(part)
        ]
        if strange and self._place_labels:
            return unknown_name("row or column", strange[0], self._place_labels)
        return InputError(f'{excerpt(text)} is not a cell; write "r1c2" or "ROW:COLUMN"')

    def digit(self, written: object) -> int | None:
        """The digit that has this label."""
        wanted = _folded(written)
        found = [n for n, label in self.digits.items() if label and _folded(label) == wanted]
        if len(found) > 1:
            raise InputError(f"{excerpt(written)} is the label of more than one digit")
        return found[0] if found else None

    def unknown_digit(self, written: str) -> InputError:
        if any(self.digits.values()):
            return unknown_name("digit", written, self.digits.values())
        return InputError(f"{excerpt(written)} is not a digit")
