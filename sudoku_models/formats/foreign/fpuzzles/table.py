"""The constraint keys of f-puzzles and our rules, in one table for both ways.

A row need not say which of our rules it can write. The writer reads each object back, and keeps it
only if that gives the rule again.
"""

from collections.abc import Callable, Iterable, Iterator
from math import dist
from typing import Any, NamedTuple

from ....core.cells import Cell, as_cell
from ....core.errors import InputError, excerpt, located
from ....core.grid import default_box, rectangle
from ...json_values import as_list, as_text, whole
from ..setters import Keys, all_cells, ray, seen_from, tables

XV_TOTALS = {"X": 10, "V": 5}
_USUAL = {"difference": 1, "ratio": 2}
_DIRECTIONS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}


def default_regions(size: int) -> dict[Cell, int]:
    """The number from 0 of each cell's box, or of its row where no boxes tile the grid."""
    height, width = default_box(size, size) or (1, size)
    return {
        cell: (cell.row - 1) // height * height + (cell.column - 1) // width
        for cell in all_cells(size, size)
    }


def names(cells: Iterable[Cell]) -> list[str]:
    return [str(cell).upper() for cell in cells]


class Item(NamedTuple):
    """One object in the list of a key. Each method reads one form, as the keys of some rules."""

    fields: Keys
    size: int
    warnings: list[str]

    def listed(self, field: str) -> list[Any]:
        if self.fields and field not in self.fields:
            raise InputError(f"the key {field!r} is missing")
        return as_list(self.fields.get(field))

    def cells(self, field: str = "cells") -> list[Cell]:
        return list(map(as_cell, self.listed(field)))

    def group(self) -> list[Keys]:
        return [{"cells": cells}] if (cells := self.cells()) else []

    def mark(self) -> list[Keys]:
        return [{"cells": [as_cell(self.fields.get("cell"))]}]

    def lines(self) -> list[Keys]:
        paths = (list(map(as_cell, as_list(path))) for path in self.listed("lines"))
        return [{"cells": path} for path in paths if len(path) > 1]

    def arrows(self) -> Iterator[Keys]:
        for line in self.lines():
            (start, *shaft), bulb = line["cells"], self.cells()
            if start not in bulb:
                self.warnings.append(
                    f"an arrow starts off its bulb, at {start}, which was not counted"
                )
            yield {"bulb": bulb, "cells": shaft}

    def xv(self) -> Iterator[Keys]:
        if (letter := as_text(self.fields.get("value")).upper()) in XV_TOTALS:
            yield {"cells": self.cells(), "total": XV_TOTALS[letter]}
        elif letter:
            raise InputError(f"expected X or V, got {excerpt(letter)}")

    def quadruple(self) -> Iterator[Keys]:
        if digits := as_list(self.fields.get("values")):
            yield {"cells": self.cells(), "digits": digits}

    def diagonal(self) -> Iterator[Keys]:
        cells = self.fields.get("cells")
        if not cells and (step := _DIRECTIONS.get(as_text(self.fields.get("direction")).upper())):
            cells = ray(as_cell(self.fields.get("cell")), step, self.size, self.size)
        yield {"cells": cells}

    def outside(self) -> Iterator[Keys]:
        place = as_cell(self.fields.get("cell"))
        if not (cells := seen_from(place, self.size, self.size)):
            raise InputError(f"{place} is not beside a row or a column")
        yield {"cells": cells}


class Form(NamedTuple):
    """How a key lays out its objects."""

    read: Callable[[Item], Iterable[Keys]]
    write: Callable[[Any, int], Iterable[Keys]] = lambda rule, _: [{"cells": names(rule.cells)}]
    """The objects for a rule on a grid of some size. There are none where it has no place."""


def _write_arrow(rule: Any, size: int) -> Iterator[Keys]:
    start = min(rule.bulb, key=lambda cell: dist(cell, rule.cells[0]))
    yield {"lines": [names([start, *rule.cells])], "cells": names(rule.bulb)}


def _write_xv(rule: Any, size: int) -> Iterator[Keys]:
    for letter, total in XV_TOTALS.items():
        if total == rule.total:
            yield {"cells": names(rule.cells), "value": letter}


def _write_quadruple(rule: Any, size: int) -> Iterator[Keys]:
    if {*rule.cells} == {*rectangle(min(rule.cells), 2, 2)}:
        yield {"cells": names(rule.cells), "values": list(rule.digits)}


def _write_diagonal(rule: Any, size: int) -> Iterator[Keys]:
    for direction, (down, right) in _DIRECTIONS.items():
        clue = rule.cells[0].shifted(-down, -right)
        if {0, size + 1} & {*clue} and ray(clue, (down, right), size, size) == list(rule.cells):
            yield {"cells": names(rule.cells), "cell": str(clue).upper(), "direction": direction}
            return


def _write_outside(rule: Any, size: int) -> Iterator[Keys]:
    first, second = rule.cells[:2]
    yield {"cell": f"R{2 * first.row - second.row}C{2 * first.column - second.column}"}


FLAG = Form(lambda _: [{}], lambda *_: [{}])
MARKS = Form(Item.mark, lambda rule, _: [{"cell": name} for name in names(rule.cells)])
"""One object a cell there, and one rule for all the cells here."""
_GROUP = Form(Item.group)
_LINES = Form(Item.lines, lambda rule, _: [{"lines": [names(rule.cells)]}])
_OUTSIDE = Form(Item.outside, _write_outside)
_REGION = Form(lambda item: [{"regions": [keys["cells"]]} for keys in item.group()], lambda *_: [])
_CLONE = Form(
    lambda item: [{"cells": item.cells(), "twins": item.cells("cloneCells")}],
    lambda rule, _: [{"cells": names(rule.cells), "cloneCells": names(rule.twins)}],
)


class Row:
    """A key's rule and form, our key for its `value`, and the keys that it fixes.

    If a user script adds the key, `script` is the name that marks a drawing as repeating it.
    """

    def __init__(self, kind: str, form: Form, value: str = "", script: str = "", **fixed: object):
        self.kind, self.form, self.value, self.script = kind, form, value, script
        self.fixed: Keys = {"type": kind, **fixed}


ROWS = {
    "diagonal+": Row("diagonal", FLAG, direction="rising"),
    "diagonal-": Row("diagonal", FLAG, direction="falling"),
    "antiknight": Row("anti-knight", FLAG),
    "antiking": Row("anti-king", FLAG),
    "killercage": Row("cage", _GROUP, "total"),
    "extraregion": Row("regions", _REGION),
    "arrow": Row("arrow", Form(Item.arrows, _write_arrow)),
    "xv": Row("xv", Form(Item.xv, _write_xv)),
    "quadruple": Row("quadruple", Form(Item.quadruple, _write_quadruple)),
    "clone": Row("clone", _CLONE),
    "littlekillersum": Row("little-killer", Form(Item.diagonal, _write_diagonal), "total"),
    "thermometer": Row("thermometer", _LINES),
    "slowthermometer": Row("thermometer", _LINES, script="Slow Thermometer", slow=True),
    "palindrome": Row("palindrome", _LINES),
    "betweenline": Row("between", _LINES),
    "renban": Row("renban", _LINES, script="Renban"),
    "whispers": Row("whisper", _LINES, "gap", "German Whispers"),
    "regionsumline": Row("region-sum-line", _LINES, script="Region Sum Line"),
    "zipperline": Row("zipper", _LINES, script="Zipper Line"),
    "doublearrow": Row("double-arrow", _LINES, script="Double Arrow"),
    "entropicline": Row("entropic", _LINES, script="Entropic Line"),
    "modularline": Row("modular", _LINES, script="Modular Line"),
    "lockout": Row("lockout", _LINES, "gap", "Lockout"),
    "nabner": Row("nabner", _LINES, script="Nabner"),
    "difference": Row("difference", _GROUP, "gap"),
    "ratio": Row("ratio", _GROUP, "factor"),
    "rowindexer": Row("indexing", _GROUP, script="Row Indexer", by="row"),
    "columnindexer": Row("indexing", _GROUP, script="Column Indexer", by="column"),
    "boxindexer": Row("indexing", _GROUP, script="Box Indexer", by="box"),
    "sandwichsum": Row("sandwich", _OUTSIDE, "total"),
    "xsum": Row("x-sum", _OUTSIDE, "total", "X Sum"),
    "skyscraper": Row("skyscraper", _OUTSIDE, "total", "Skyscraper"),
    "odd": Row("odd", MARKS),
    "even": Row("even", MARKS),
    "minimum": Row("minimum", MARKS),
    "maximum": Row("maximum", MARKS),
}
NEGATIVES = {
    "difference": ("non-consecutive", ("difference", "ratio")),
    "ratio": ("negative-ratio", ("difference", "ratio")),
    "xv": ("negative-xv", ("xv",)),
}
"""Each name under the key `negative`, with our rule and the marks that exempt a pair from it."""


def read_key(key: str, items: list[Keys], size: int, warnings: list[str]) -> list[Keys]:
    """The rules that the objects of one key state."""
    row, found = ROWS[key], []
    for number, fields in enumerate(items, 1):
        with located(f"{key} {number}"):
            if (keys := _read_value(key, as_text(fields.get("value")), warnings)) is not None:
                found += [row.fixed | keys | k for k in row.form.read(Item(fields, size, warnings))]
    if row.form is MARKS and found:
        return [row.fixed | {"cells": list(dict.fromkeys(keys["cells"][0] for keys in found))}]
    return found


def _read_value(key: str, written: str, warnings: list[str]) -> Keys | None:
    """The keys that an object's `value` gives, or None if that leaves no clue.

    Setters also write `?` or `<10`, which only the rule text explains.
    """
    row, value = ROWS[key], whole(written)
    if not row.value and row.form is not _LINES:
        return {}
    if value is not None:
        if not row.value:
            raise InputError(f"cannot tell what a value of {value} means on this line")
        return {} if (key, value) == ("killercage", 0) else {row.value: value}
    if written:
        warnings.append(f"the {key} clue {excerpt(written)} is not a number, and was left out")
    is_clue = key == "killercage" or row.form is _LINES or (row.form is _GROUP and not written)
    return {} if is_clue else None


def read_negatives(data: Keys, warnings: list[str]) -> Iterator[Keys]:
    """The rules for the pairs of cells that carry no mark."""
    with located("negative"):
        stated = {as_text(name).lower() for name in as_list(data.get("negative") or None)}
        if unknown := stated - {*NEGATIVES, "foglight"}:
            raise InputError(f"cannot read the negative constraint {excerpt(min(unknown))}")
    for name, (kind, marks) in NEGATIVES.items():
        if name in stated or (name == "difference" and data.get("nonconsecutive")):
            dots = [(key, dot) for key in marks for dot in tables(data.get(key))]
            if any(whole(dot.get("value")) not in (None, _USUAL.get(key)) for key, dot in dots):
                warnings.append(
                    "the negative constraint was read as barring only a difference of 1 or a "
                    "ratio of 2, although some dots carry other numbers"
                )
            yield {"type": kind, "exempt": [dot.get("cells") for _, dot in dots if dot]}
