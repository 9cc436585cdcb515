"""The field types of an objective's numbers, and the tables that they are read from."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from math import isfinite
from typing import Annotated, Any

from pydantic import BeforeValidator, PlainSerializer, WithJsonSchema

from .cells import Cell, as_path, in_order
from .errors import InputError, excerpt, located
from .fields import IN_ORDER, Number, OneCell, as_digit
from .naming import naming_in_force
from .sheets import (
    Rows,
    crossings,
    frame_with_headings,
    in_rows,
    is_blank,
    is_frame,
    is_numbered,
    with_labels_first,
)


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def _no_costs(value: object) -> InputError:
    return InputError(
        "expected a cost for each digit, by cell (r1c1 = [3, 1, ...]), in rows of cells, "
        f"or in a table with digits along one edge and cells along the other, got {excerpt(value)}"
    )


def _items(value: Any) -> list[Any]:
    if not _is_list(value):
        raise _no_costs(value)
    return list(in_order(value))


def _costs_by_cell(value: object) -> object:
    """Read a mapping from cells to costs, a table with headings, or rows of cells of costs."""
    if isinstance(value, Mapping):
        pairs = list(value.items())
    else:
        rows = frame_with_headings(value) if is_frame(value) else list(map(_items, _items(value)))
        if rows and all(row and isinstance(row[0], Cell) for row in rows):
            return rows  # already read
        if rows and rows[0] and not any(map(_is_list, rows[0])):
            pairs = _from_table(rows)
        else:
            pairs = [((r, c), it) for r, row in enumerate(rows, 1) for c, it in enumerate(row, 1)]
            pairs = [(cell, costs) for cell, costs in pairs if _items(costs)]  # a hole has none
    found: dict[Cell, list[Any]] = {}
    for place, costs in pairs:
        cells = as_path(place if isinstance(place, str) else [place])
        with located(place):
            numbers = _in_digit_order(dict(costs)) if _is_by_digit(costs) else _items(costs)
        for cell in cells:
            if cell in found:
                raise InputError(f"{cell} is listed twice")
            found[cell] = numbers
    return sorted(found.items())


def _is_by_digit(costs: Any) -> bool:
    is_labelled_series = hasattr(costs, "to_dict") and not is_numbered(costs.index)
    return is_labelled_series or isinstance(costs, Mapping)


def _from_table(rows: Rows) -> list[tuple[Any, Any]]:
    """The digits head the columns and the places head the rows, or the other way round."""
    rows = with_labels_first(rows, _is_word) or rows
    digits_on_top = any(map(_could_be_digit, rows[0][1:]))
    if digits_on_top == any(_could_be_digit(row[0]) for row in rows[1:] if row):
        raise _no_costs(rows[0])
    found: dict[Any, dict[Any, Any]] = {}
    for label, heading, cost in crossings(rows):
        place, digit = (label, heading) if digits_on_top else (heading, label)
        costs = found.setdefault(str(place), {})
        if digit in costs:
            raise InputError(f"{place} has two costs for {digit}")
        costs[digit] = cost
    return list(found.items())


def _is_word(item: object) -> bool:
    return isinstance(item, str) and item.strip()[:1].isalpha()


def _could_be_digit(heading: object) -> bool:
    naming = naming_in_force()
    return str(heading).isdecimal() or (naming is not None and naming.digit(heading) is not None)


def _in_digit_order(costs: Mapping[Any, Any]) -> list[Any]:
    by_digit: dict[int, Any] = {}
    for written, cost in costs.items():
        if not str(digit := as_digit(written)).strip().isdecimal():
            raise InputError(f"{excerpt(written)} is not a digit")
        if int(str(digit)) in by_digit:
            raise InputError(f"{written} has two costs")
        by_digit[int(str(digit))] = None if is_blank(cost) else _number(written, cost)
    if (naming := naming_in_force()) is None:
        return [by_digit[digit] for digit in sorted(by_digit)]
    for digit, label in naming.digits.items():
        if by_digit.get(digit) is None:
            raise InputError(f"{label or digit} has no cost")
    if strange := by_digit.keys() - naming.digits.keys():
        raise InputError(f"{min(strange)} is not one of the digits")
    return [by_digit[digit] for digit in naming.digits]


def _number(heading: object, written: Any) -> float:
    """A file's text, or any other item, as a number."""
    with suppress(ValueError, TypeError, OverflowError):
        if not isinstance(written, bool) and isfinite(number := float(written)):
            return number
    raise InputError(f"{heading}: {excerpt(written)} is not a number")


Costs = Annotated[
    tuple[tuple[OneCell, tuple[Number, ...]], ...],
    BeforeValidator(_costs_by_cell),
    PlainSerializer(lambda costs: {str(cell): list(each) for cell, each in costs}),
    WithJsonSchema({"type": ["object", "array", "string"]}),
]
"""For some cells, a number for each digit."""
Weights = Annotated[
    tuple[Annotated[tuple[Number, ...], IN_ORDER], ...],
    BeforeValidator(lambda table: in_rows(table, naming_in_force(), blank=0)),
    WithJsonSchema({"type": ["array", "string"]}),
]
"""A number for each cell, in rows."""
