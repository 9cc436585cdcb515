"""Words that stand for a grid's numbers, as in a roster."""

import re
from datetime import date
from typing import TYPE_CHECKING, Annotated

from pydantic import BeforeValidator

from .cells import SYMBOLS, RegionMap
from .errors import InputError
from .fields import IN_ORDER, SpecData
from .naming import as_label

if TYPE_CHECKING:
    from .grid import Grid

_Word = Annotated[str, BeforeValidator(lambda x: as_label(x) if isinstance(x, int | date) else x)]
_Words = Annotated[tuple[_Word, ...], IN_ORDER]
_NAME = re.compile(
    r"\br(?P<row>\d+)c(?P<column>\d+)\b(?:(?P<sign>[=#])(?P<digit>[0-9A-Z])\b)?"
    r"|\b(?P<noun>row|column|box)(?P<plural>e?s)? (?P<numbers>\d+(?(plural)(?:(?:, | and )\d+)*))\b"
    r"|\bregion (?P<region>\w+)",
    re.IGNORECASE,
)


class Labels(SpecData):
    """Words to read and print in place of numbers, as in a roster."""

    digits: _Words = ()
    rows: _Words = ()
    columns: _Words = ()
    regions: _Words = ()

    def fit(self, grid: "Grid") -> None:
        """Raise `InputError` if a list has the wrong length for `grid`."""
        sizes = {"digits": len(grid.digits), "rows": grid.rows, "columns": grid.columns}
        for key, size in sizes.items():
            if (found := len(getattr(self, key))) not in (0, size):
                raise InputError(f"{key}: expected {size} labels, got {found}")

    def worded(self, text: str, grid: "Grid") -> str:
        """The text with labels in place of its names of cells, rows, columns and regions."""
        regions = dict(zip([label for label, _ in grid.regions], self.regions, strict=False))
        boxes = () if isinstance(grid.layout, RegionMap) else tuple(regions.values())
        by_noun = {"row": self.rows, "column": self.columns, "box": boxes}

        def relabelled(name: re.Match[str]) -> str:
            if name["region"]:
                return f"{name[0][:7]}{regions.get(name['region'], name['region'])}"
            if name["noun"]:
                words = by_noun[name["noun"].lower()]
                listed = re.sub(r"\d+", lambda n: _label(words, n[0]), name["numbers"])
                return f"{name['noun']}{name['plural'] or ''} {listed}"
            cell = self._cell(name["row"], name["column"])
            if not name["digit"]:
                return cell
            digit = SYMBOLS.find(name["digit"])
            symbol = grid.symbol(digit) if digit in grid.digits else name["digit"]
            return f"{cell}{name['sign']}{symbol}"

        return _NAME.sub(relabelled, text)

    def _cell(self, row: str, column: str) -> str:
        if not self.rows and not self.columns:
            return f"r{row}c{column}"
        return f"{_label(self.rows, row, 'r')}:{_label(self.columns, column, 'c')}"


def _label(words: tuple[str, ...], number: str, prefix: str = "") -> str:
    return words[int(number) - 1] if 0 < int(number) <= len(words) else f"{prefix}{number}"
