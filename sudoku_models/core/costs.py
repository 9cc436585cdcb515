"""The field types of an objective's tables: costs, weights and the grid to stay near."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Annotated, Any

from pydantic import BeforeValidator, PlainSerializer, PlainValidator, WithJsonSchema

from .cells import Cell, as_path, in_order
from .errors import InputError, excerpt, located
from .fields import Number, OneCell, as_digit
from .filling import Filling, Symbols
from .naming import as_label, naming_in_force
from .numbers import as_number, decimal_marks
from .sheets import (
    Rows,
    as_field,
    by_headings,
    crossings,
    frame_with_headings,
    in_rows,
    is_blank,
    is_frame,
    is_numbered,
)

_WAYS_TO_COST = (
    "expected a cost for each digit, by cell (r1c1 = [3, 1, ...]), in rows of cells, "
    "or in a table with digits along one edge and cells along the other"
)


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def _items(value: Any, wanted: str = _WAYS_TO_COST) -> list[Any]:
    if not _is_list(value):
        raise InputError(f"{wanted}, got {excerpt(value)}")
    return list(in_order(value))


def _costs_by_cell(value: object) -> object:
    """Read a mapping from cells to costs, a table with headings, or rows of cells of costs."""
    marks: set[str] = set()
    if isinstance(value, Mapping):
        pairs = list(value.items())
    else:
        rows = frame_with_headings(value) if is_frame(value) else list(map(_items, _items(value)))
        if rows and all(row and isinstance(row[0], Cell) for row in rows):
            pairs = list(map(tuple, rows))  # already read
        elif rows and not any(map(_is_list, rows[0])):
            pairs, marks = _from_table(rows), decimal_marks(chain(*rows[1:]))
        else:
            pairs = [((r, c), it) for r, row in enumerate(rows, 1) for c, it in enumerate(row, 1)]
            pairs = [(cell, costs) for cell, costs in pairs if _items(costs)]  # a hole has none
    found: dict[Cell, list[float]] = {}
    for place, costs in pairs:
        cells = as_path(place if isinstance(place, str) else [place])
        with located(place):
            listed = _in_digit_order(costs) if _is_by_digit(costs) else _items(costs)
            numbers = [as_number(cost, marks) for cost in listed]
        for cell in cells:
            if found.setdefault(cell, numbers) is not numbers:
                raise InputError(f"{cell} is listed twice")
    return sorted(found.items())


def _is_by_digit(costs: Any) -> bool:
    is_labelled_series = hasattr(costs, "to_dict") and not is_numbered(costs.index)
    return is_labelled_series or isinstance(costs, Mapping)


def _from_table(rows: Rows) -> list[tuple[Any, Any]]:
    """The digits head the columns and the places head the rows, or the other way round."""
    if len(set(map(len, rows))) > 1:
        raise InputError("the rows of the table differ in length")
    items = list(crossings(rows, lambda item: str(item).strip()[:1].isalpha()))
    digits_on_top = any(_could_be_digit(heading) for _, heading, _ in items)
    if digits_on_top == any(_could_be_digit(label) for label, _, _ in items):
        raise InputError(f"{_WAYS_TO_COST}, got {excerpt(rows[0])}")
    found: dict[str, dict[str, Any]] = {}
    for label, heading, cost in items:
        place, digit = map(as_label, (label, heading) if digits_on_top else (heading, label))
        if digit in (costs := found.setdefault(place, {})):
            raise InputError(f"{place} has two costs for {digit}")
        costs[digit] = cost
    return list(found.items())


def _could_be_digit(heading: object) -> bool:
    naming, text = naming_in_force(), as_label(heading)
    if naming is None:
        return text.isdecimal()
    return naming.digit(text) is not None or (text.isdecimal() and not naming.names_line(text))


def _in_digit_order(costs: Any) -> list[Any]:
    by_digit: dict[int, Any] = {}
    for written, cost in costs.items():
        if not (digit := str(as_digit(written)).strip()).isdecimal():
            raise InputError(f"{excerpt(written)} is not a digit")
        if int(digit) in by_digit:
            raise InputError(f"{written} has two costs")
        by_digit[int(digit)] = cost
    naming = naming_in_force()
    labels = naming.digits if naming else dict.fromkeys(sorted(by_digit), "")
    for number, label in labels.items():
        if is_blank(by_digit.get(number)):
            raise InputError(f"{label or number} has no cost")
    if strange := by_digit.keys() - labels:
        raise InputError(f"{min(strange)} is not one of the digits")
    return list(map(by_digit.get, labels))


def _weights_in_rows(table: object) -> list[list[float]]:
    wanted = "expected rows of numbers"
    rows = [_items(row, wanted) for row in _items(in_rows(table, naming_in_force(), 0), wanted)]
    marks = decimal_marks(chain(*rows))
    return [[0 if is_blank(item) else as_number(item, marks) for item in row] for row in rows]


def _grid_as_text(value: Any) -> str:
    """Text stays as it is. A table, or a grid from a result, gets a number for each digit."""
    naming = naming_in_force()
    if isinstance(value, str):
        return value
    if isinstance(value, Filling) and not value.grid.naming.clashes:
        return str(value)
    if isinstance(value, dict) or not _is_list(value):
        raise InputError(f"expected a grid as text or as rows, got {excerpt(value)}")
    rows = value.rows() if isinstance(value, Filling) else in_rows(value, naming, None)
    if naming and by_headings(value, naming) is not None:  # so a number may be a label
        rows = [list(map(as_field, row)) for row in rows]
    items = [list(map(_as_symbol, row if _is_list(row) else [row])) for row in rows]
    text = "\n".join(" ".join(map(str, row)) for row in items)
    are_numbers = all(item == "." or not isinstance(item, str) for item in chain(*items))
    return Symbols(text) if are_numbers and (not naming or naming.clashes) else text


def _as_symbol(written: object) -> object:
    naming = naming_in_force()
    digit = naming.digit(written) if naming and isinstance(written, str) else None
    if is_blank(written):
        return "."
    if isinstance(written, float) and written.is_integer():
        return int(written)
    return written if digit is None else digit


def _grid_to_spec(text: str) -> object:
    """Symbols are saved as rows of numbers, which no label can be taken for."""
    if not isinstance(text, Symbols):
        return text
    return [[int(x) if x.isdecimal() else x for x in row.split()] for row in text.splitlines()]


Costs = Annotated[
    tuple[tuple[OneCell, tuple[Number, ...]], ...],
    BeforeValidator(_costs_by_cell),
    PlainSerializer(lambda costs: {str(cell): list(each) for cell, each in costs}),
    WithJsonSchema({"type": ["object", "array", "string"]}),
]
"""For some cells, a number for each digit."""
Weights = Annotated[
    tuple[tuple[Number, ...], ...],
    BeforeValidator(_weights_in_rows),
    WithJsonSchema({"type": ["array", "string"]}),
]
"""A number for each cell, in rows."""
Nearest = Annotated[
    str,
    PlainValidator(_grid_as_text),
    PlainSerializer(_grid_to_spec),
    WithJsonSchema({"type": ["string", "array"]}),
]
"""A grid, which is read once the puzzle's own is known."""
