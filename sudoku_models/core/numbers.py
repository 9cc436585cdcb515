"""Numbers as people write them: `1200`, `1,200.5`, `1.200,5` or `1 200,5`."""

import re
from collections.abc import Iterable
from fractions import Fraction
from math import isfinite

from .errors import InputError, excerpt

_NUMBER = r"[-+]?(([1-9]\d?\d?([{0} ']\d\d\d)+|\d+)([{1}]\d*)?|[{1}]\d+)([eE][-+]?\d+)?"
_BY_DECIMAL_MARK = {".": re.compile(_NUMBER.format(*",.")), ",": re.compile(_NUMBER.format(*".,"))}


def _readings(written: object) -> dict[str, float]:
    """What a text is worth under each decimal mark that suits it."""
    text = " ".join(str(written).replace("\u2212", "-").split())
    return {
        mark: float(re.sub(rf"[^-+\deE{mark}]", "", text).replace(",", "."))
        for mark, pattern in _BY_DECIMAL_MARK.items()
        if pattern.fullmatch(text)
    }


def is_number(written: object) -> bool:
    return bool(_readings(written))


def decimal_marks(items: Iterable[object]) -> set[str]:
    """The decimal marks that suit all the numbers written as text among a table's items."""
    readings = (_readings(item) for item in items if isinstance(item, str))
    return set(_BY_DECIMAL_MARK).intersection(*filter(None, readings))


def as_number(written: object, marks: Iterable[str] = ()) -> float:
    """Read a number. Text that has two readings needs the `decimal_marks` of its table.

    >>> as_number("1,5"), as_number("1.200", decimal_marks(["1.200", "96,5"]))
    (1.5, 1200.0)
    """
    readings = _readings(float(written) if isinstance(written, Fraction) else written)
    marks = marks if isinstance(written, str) else "."
    values = {readings[mark] for mark in marks if mark in readings} or set(readings.values())
    if len(values) > 1:
        raise InputError(
            f"{excerpt(written)} may be {min(values):.15g} or {max(values):.15g}; "
            "write thousands with no separator, or decimals with one more 0"
        )
    if not values or not isfinite(number := values.pop()):
        raise InputError(f"{excerpt(written)} is not a number")
    return number
