"""Givens as a table of row, column and digit."""

import re
from collections.abc import Iterator, Sequence

from ...core.cells import Cell
from ...core.errors import InputError, excerpt
from ...core.puzzle import Puzzle
from .. import bare
from ..document import Document, Item
from .prose import prose_warnings, quote
from .tokens import Line

_NUMBERED = r"s?[_ ]?(id|idx|index|number|num|no|nr|#)?\.?"
_ROW = rf"(?i)row{_NUMBERED}|r|i|y|zeile|ligne|fila"
_COLUMN = rf"(?i)col(umn)?{_NUMBERED}|c|j|x|spalte|colonne|columna"
_DIGIT = r"(?i)(val|value|digit|number|num|given|clue)s?|v|k|d|wert|valeur|valor"
_NO_INDEX = r"(?i)(?!(id|index|unnamed: 0)$).+"
_RULES = r"(?i).*(region|group|area|cage|killer|sum|total|thermo|arrow|sign|colou?r).*"


def claims(document: Document) -> bool:
    rows = [_fields(line) for line in document.opening]
    if any(map(header_places, rows[: len(document.heading) + 1])):
        return True
    # A sparse grid may have three digits in most rows too, but not in the same columns.
    rows = [row for row, line in zip(rows, document.opening, strict=True) if not line.is_words]
    shapes = [tuple(map(bool, row)) for row in rows if _are_numbers(row, 3)]
    most = max(map(shapes.count, shapes), default=0)
    if most == 4 == len(shapes[0]):  # a 4×4 with an empty column
        return False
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
            places = header[:3]
            document.warnings += [quote("a column", fields[place]) for place in header[3:]]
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
    yield from_rows(rows, document.variant, side * (side != len(rows))).with_warnings(*warnings)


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
        puzzle = puzzle.with_warnings(f"the largest number makes it a {puzzle.grid}; {advice}")
    return bare.with_guess(puzzle, "rows, columns and digits of a")


def cells_from(pairs: Sequence[Sequence[str]]) -> list[Cell]:
    """The cells at some rows and columns, which count from 0 if any is 0."""
    cells = [Cell(int(row), int(column)) for row, column, *_ in pairs]
    return cells if all(map(all, cells)) else [cell.shifted(1, 1) for cell in cells]


def header_places(fields: Sequence[str]) -> list[int]:
    """The places of the row, the column and the digit, then of any others, if names show them."""

    def places(pattern: str) -> list[int]:
        return [place for place, name in enumerate(fields) if re.fullmatch(pattern, name)]

    found = places(_ROW) + places(_COLUMN)
    others = [place for place in places(_NO_INDEX) if place not in found]
    others.sort(key=lambda place: place not in places(_DIGIT))
    if len(places(_ROW)) != 1 or len(found) != 2 or len(others) not in (1, 2, 3):
        return []
    if rules := places(_RULES):
        raise InputError(
            f"the column {excerpt(fields[rules[0]])} seems to hold rules, which a table of rows, "
            "columns and digits cannot; write them as a map with a label a cell, or in a spec"
        )
    return found + others if others[0] in places(_DIGIT) or not others[1:] else []


def _fields(line: Line) -> list[str]:
    if named := re.fullmatch(r"(?i)\W*r(\d+)c(\d+)\W+(\d+)\W*", line.text):
        return list(named.groups())
    return [field.strip("([{}])") for field in line.fields]


def _are_numbers(fields: Sequence[str], count: int) -> bool:
    return bool(re.fullmatch(rf"( \d\d?){{{count}}}", "".join(f" {x}" for x in fields if x)))
