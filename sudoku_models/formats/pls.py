"""Quasigroups with holes: `order N`, then rows of numbers from 0, with -1 for a hole."""

import re
from collections.abc import Iterator
from itertools import islice

from ..core.errors import InputError
from ..core.naming import as_label
from ..core.puzzle import Puzzle
from . import bare
from .document import Document, Item
from .text.prose import prose_warnings

_ORDER = r"(?i)\W*order\W+\d+\W*"


def claims(document: Document) -> bool:
    return any(re.fullmatch(_ORDER, line.text) for line in document.heading)


def read(document: Document) -> Iterator[Item]:
    above = [line for line in document.heading[:-1] if not re.fullmatch(_ORDER, line.text)]
    document.warnings += prose_warnings(above)
    text = " ".join(line.text for line in islice(document.stated(), len(above), None))
    yield from_text(re.sub("(?i)order", "", text, count=1), document.variant)


def from_text(text: str, variant: Puzzle | None) -> Puzzle:
    """Read the order and then the numbers, each of which is 1 less than its digit.

    Unless a variant is given, the puzzle is a Latin square.
    """
    order, *numbers = map(as_label, re.findall(r"[^\s,;\[\]\"']+", text) or ["missing"])
    if not re.fullmatch(r"\d\d?", order) or len(numbers) != int(order) ** 2:
        raise InputError(f"the order is {order[:9]}, but there are {len(numbers):,} numbers")
    digits = {str(number - 1): number for number in range(int(order) + 1)}
    if strange := set(numbers) - digits.keys():
        raise InputError(f"{min(strange)[:9]} is neither -1 nor a number below the order, {order}")
    empty = bare.empty_puzzle(len(numbers), variant or Puzzle(size=int(order), regions="none"))
    return empty.with_givens([list(map(digits.get, numbers))])
