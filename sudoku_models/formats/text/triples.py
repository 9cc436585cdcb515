"""Givens as a table of row, column and digit."""

import re
from collections.abc import Iterator, Sequence

from ...core.cells import Cell
from ...core.errors import InputError, excerpt
from ...core.puzzle import Puzzle
from .. import bare
from ..document import Document, Item
from ..leftovers import prose_warnings, with_warnings
from .tokens import Line

_NUMBERED = r"s?[_ ]?(id|idx|index|number|num|no|nr|#)?\.?"
_ROW = rf"(?i)row{_NUMBERED}|r|i|y|zeile|ligne|fila"
_COLUMN = rf"(?i)col(umn)?{_NUMBERED}|c|j|x|spalte|colonne|columna"
_DIGIT = r"(?i)(val|value|digit|number|num|given|clue)s?|v|k|d|wert|valeur|valor"
_INDEX = r"(?i)|id|index|unnamed: 0"


def claims(document: Document) -> bool:
    rows = [_fields(line) for line in document.opening]
    if any(map(header_places, rows[: len(document.heading) + 1])):
        return True
    if list(map(len, rows)) == [4] * 4:  # a 4×4 with an empty column
        return False
    # A sparse grid may have three digits in most rows too, but not in the same columns.
    rows = [row for row, line in zip(rows, document.opening, strict=True) if not line.is_words]
    shapes = [tuple(map(bool, row)) for row in rows if _are_numbers(row, 3)]
    most = max(map(shapes.count, shapes), default=0)
    return most > 0.7 * sum(map(any, rows)) and not could_be_grid(most, document.variant)


def could_be_grid(rows: int, variant: Puzzle | None) -> bool:
    return rows <= 3 or (variant is not None and variant.grid.columns == 3)


def read(document: Document) -> Iterator[Item]:
    places, rows, side = None, list[list[str]](), 0
    above: list[Line] = []
    below: list[Line] = []
    for line in document.stated():
        written = list(filter(None, fields := _fields(line)))
        if not rows and (header := header_places(fields)):
            places = header
        elif not rows and _are_numbers(written, 1):
            side = int(written[0])
        elif places and fields[max(places) :] and fields[places[0]].isdecimal():
            rows.append([fields[place] for place in places])
        elif _are_numbers(written, 3):
            rows.append(written)
        elif (line.is_words or not rows) and sum(map(str.isdecimal, written)) < 2:
            (below if rows else above).append(line)
        elif written:
            found = excerpt(line.text)
            raise InputError(f"line {line.number}: {found} is not a row, a column and a digit")
    warnings = prose_warnings(above, below)
    if not places and above and len(names := list(filter(None, above[-1].fields))) == 3:
        warnings.append(f"{excerpt(', '.join(names))} were taken for the row, column and digit")
    # A number alone above them gives the size of the grid, or just counts them.
    yield with_warnings(from_rows(rows, document.variant, side * (side != len(rows))), *warnings)


def from_rows(rows: Sequence[Sequence[str]], variant: Puzzle | None, side: int = 0) -> Puzzle:
    """Rows and columns count from 1, or from 0 if any is 0. The largest number gives the size."""
    if not rows or not all(_are_numbers(row[:2], 2) for row in rows):
        raise InputError("expected triples of a row, a column and a digit")
    givens: dict[Cell, str] = {}
    for cell, (_, _, digit) in zip(cells_from(rows), rows, strict=True):
        if givens.setdefault(cell, digit) != digit:
            raise InputError(f"{cell} is given both {givens[cell]} and {digit}")
    reach = max(map(max, givens))
    largest = max(reach, 0, *map(int, filter(str.isdecimal, givens.values())))
    is_sure = side or reach == largest in bare.USUAL_SIDES
    if variant and not (is_sure and bare.resize(variant, side or largest)):
        return variant.with_givens(givens)
    cells = max(side or largest, bare.SMALLEST_SIDE) ** 2
    puzzle = bare.empty_puzzle(cells, variant).with_givens(givens)
    if not is_sure:
        advice = "for another, put its side alone on the first line"
        puzzle = with_warnings(puzzle, f"the largest number makes it a {puzzle.grid}; {advice}")
    return bare.with_guess(puzzle, "rows, columns and digits of a")


def cells_from(pairs: Sequence[Sequence[str]]) -> list[Cell]:
    """The cells at some rows and columns, which count from 0 if any is 0."""
    cells = [Cell(int(row), int(column)) for row, column, *_ in pairs]
    return cells if all(map(all, cells)) else [cell.shifted(1, 1) for cell in cells]


def header_places(fields: Sequence[str]) -> list[int]:
    """The places of the row, the column and the digit, if these names show them."""
    roles = [
        [place for place, name in enumerate(fields) if re.fullmatch(pattern, name)]
        for pattern in (_ROW, _COLUMN, _DIGIT, _INDEX)
    ]
    rows, columns, digits, _ = roles
    others = [name for place, name in enumerate(fields) if not any(place in x for x in roles)]
    if len(rows) != 1 or len(columns) != 1 or len(fields) - len(roles[-1]) not in (3, 4, 5):
        return []
    if others or len(digits) != 1:
        raise InputError(
            f"the column {excerpt((others or fields)[-1])} seems to hold rules, which a table of "
            "rows, columns and digits cannot; if it holds the digits, call it `value`"
        )
    return rows + columns + digits


def _fields(line: Line) -> list[str]:
    if named := re.fullmatch(r"(?i)\W*r(\d+)c(\d+)\W+(\d+)\W*", line.text):
        return list(named.groups())
    return [field.strip("([{}])") for field in line.fields]


def _are_numbers(fields: Sequence[str], count: int) -> bool:
    return bool(re.fullmatch(rf"( \d\d?){{{count}}}", "".join(f" {x}" for x in fields if x)))
