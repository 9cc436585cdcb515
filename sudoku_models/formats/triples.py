"""Givens as a table of row, column and digit."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile
from operator import not_
from typing import Any

from ..core.cells import Cell
from ..core.errors import InputError, excerpt
from ..core.puzzle import Puzzle
from . import bare
from .document import Document, Item
from .leftovers import may_be_rule, unread, warned
from .plain.rows import is_title, plain, tidied, without_comment

_NUMBERED = r"s?[_ ]?(id|idx|index|number|num|no|nr|#)?\.?"
_ROW = re.compile(rf"row{_NUMBERED}|r|i|y|zeile|ligne|fila")
_COLUMN = re.compile(rf"col(umn)?{_NUMBERED}|c|j|x|spalte|colonne|columna")
_DIGIT = re.compile(r"(val|value|digit|number|num|given|clue)s?|v|k|d")
_AREA = re.compile(r"region|group|area")
_INDEX = ("", "id", "index", "unnamed: 0")


def claims(document: Document) -> bool:
    lines = [_fields(line) for line in document.opening]
    firsts = (list(dropwhile(not_, fields))[:3] for fields in lines)
    start = next((n for n, fields in enumerate(firsts) if _is_numbers(fields, 3)), None)
    if start is None:
        return False
    if any(map(_header, lines[:start])):
        return True
    if [len(fields) for fields in lines[start:]] == [4] * 4:  # a 4×4 with an empty column
        return False
    # A sparse grid may have three digits in most rows too, but not in the same columns.
    rows = [{n: x for n, x in enumerate(fields) if x} for fields in lines[start:] if any(fields)]
    whole = [
        row for row in rows if row.keys() == rows[0].keys() and _is_numbers([*row.values()], 3)
    ]
    return len(whole) > len(rows) * 0.7 and not could_be_grid(rows, document.variant)


def could_be_grid(rows: Sequence[object], variant: Puzzle | None) -> bool:
    return len(rows) <= 3 or (variant is not None and variant.grid.columns == 3)


def read(document: Document) -> Iterator[Item]:
    columns, rows, warnings, side = None, list[list[str]](), [], None
    above: list[
        str
    ] = []  # the last words above the rows, which may be a header that we do not know
    for number, line in enumerate(document.text().split("\n"), 1):
        for part in re.split(r"[)\]}]", without_comment(plain(f" {line}"))):
            fields = _fields(part.strip(" "))
            written = list(filter(None, fields))
            if not written:
                continue
            if not rows and (found := _header(fields)):
                columns = found
            elif not rows and _is_numbers(written, 1):
                side = int(written[0])
            elif columns and len(fields) > max(columns) and _is_numbers([fields[columns[0]]], 1):
                rows.append([fields[place] for place in columns])
            elif _is_numbers(written, 3):
                rows.append(written)
            elif sum(map(str.isdecimal, written)) > 1 or (rows and not is_title(part)):
                raise InputError(
                    f"line {number}: {excerpt(line)} is not a row, a column and a digit"
                )
            elif rows or may_be_rule(part, document.variant):
                warnings.append(unread(f"line {number}", part))
            else:
                above = written
    if columns is None and len(above) == 3:
        warnings.append(f"{excerpt(', '.join(above))} were taken for the row, column and digit")
    # A number alone above them gives the size of the grid, or just counts them.
    yield warned(from_rows(rows, document.variant, None if side == len(rows) else side), *warnings)


def from_objects(objects: Sequence[Any], variant: Puzzle | None) -> Puzzle | None:
    """The puzzle that objects such as `{"row": 1, "col": 2, "value": 3}` make, if all are such."""
    names = list(objects[0]) if objects and isinstance(objects[0], dict) else []
    columns = _header(names) if len(names) == 3 else None
    if not columns or not all(isinstance(x, dict) and x.keys() == {*names} for x in objects):
        return None
    return from_rows([[str(item[names[place]]) for place in columns] for item in objects], variant)


def from_rows(
    rows: Sequence[Sequence[str]], variant: Puzzle | None, side: int | None = None
) -> Puzzle:
    """Rows and columns count from 1, or from 0 if any is 0. The largest number gives the size."""
    if not rows or not all(_is_numbers(row[:2], 2) for row in rows):
        raise InputError("expected triples of a row, a column and a digit")
    shift = 1 - min(1, *(int(number) for row in rows for number in row[:2]))
    givens: dict[Cell, str] = {}
    for row, column, digit in rows:
        cell = Cell(int(row) + shift, int(column) + shift)
        if givens.setdefault(cell, digit) != digit:
            raise InputError(f"{cell} is given both {givens[cell]} and {digit}")
    reach = max(max(cell) for cell in givens)
    largest = max([reach, *(int(digit) for digit in givens.values() if digit.isdecimal())])
    is_sure = side or reach == largest in bare.USUAL_SIDES
    if variant and not (is_sure and bare.resized(variant, side or largest)):
        return variant.with_givens(givens)
    puzzle = bare.frame(max(side or largest, bare.SMALLEST_SIDE) ** 2, variant).with_givens(givens)
    if not is_sure:
        advice = "for another, put its side alone on the first line"
        puzzle = warned(puzzle, f"the largest number makes it a {puzzle.grid}; {advice}")
    return bare.saying_how_read(puzzle, "rows, columns and digits of a")


def _fields(line: str) -> list[str]:
    if named := re.fullmatch(r"\W*r(\d+)c(\d+)\W+(\d+)\W*", line[:200], re.IGNORECASE):
        return list(named.groups())
    delimiter = next((mark for mark in ";\t|," if line.count(mark) > 1), None)
    fields = line[:200].split(delimiter)
    return [tidied(field.strip(" \"'([{)]},").rpartition("(")[2]) for field in fields]


def _is_numbers(fields: Sequence[str], count: int) -> bool:
    return len(fields) == count and all(field.isdecimal() and len(field) < 3 for field in fields)


def _header(fields: list[str]) -> tuple[int, int, int] | None:
    """The places of the row, the column and the digit, if these names show them."""
    names = {place: name.lower() for place, name in enumerate(fields) if name.lower() not in _INDEX}
    rows = [place for place, name in names.items() if _ROW.fullmatch(name)]
    columns = [place for place, name in names.items() if _COLUMN.fullmatch(name)]
    others = names.keys() - {*rows, *columns}
    digits = [place for place in others if len(others) == 1 or _DIGIT.fullmatch(names[place])]
    if not len(rows) == len(columns) == len(digits) == 1 or len(names) > 5:
        return None
    if rules := [name for name in names.values() if _AREA.match(name) or may_be_rule(name, None)]:
        raise InputError(
            f"the column {excerpt(rules[0])} seems to hold rules, which a table of rows, columns "
            "and digits cannot; write them as a map with a label a cell, or in a spec"
        )
    return rows[0], columns[0], digits[0]
