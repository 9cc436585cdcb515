"""Quasigroups with holes: `order N`, then rows of numbers from 0, with -1 for a hole."""

import re
from collections.abc import Iterator, Sequence

from ..core.errors import InputError
from ..core.puzzle import Puzzle
from . import bare
from .document import Document, Item, stated_lines
from .leftovers import prose_warnings


def claims(document: Document) -> bool:
    return any(re.fullmatch(r"(?i)\W*order\W+\d+\W*", line.text) for line in document.heading)


def read(document: Document) -> Iterator[Item]:
    if not (found := re.fullmatch(r"(?is)(.*?)order\W+(\d+)(.*)", document.text())):
        raise InputError("expected `order N` above the rows")
    document.warnings += prose_warnings(stated_lines(found[1].split("\n")))
    rows = stated_lines(found[3].split("\n"))
    yield from_numbers(found[2], [x for row in rows for x in row.fields if x], document.variant)


def from_numbers(order: str, numbers: Sequence[str], variant: Puzzle | None) -> Puzzle:
    """A Latin square, unless a variant is given, whose digits are the numbers plus 1."""
    if not re.fullmatch(r"\d\d?", order) or len(numbers) != int(order) ** 2:
        raise InputError(f"the order is {order[:9]}, but there are {len(numbers):,} numbers")
    digits = {str(number - 1): number for number in range(int(order) + 1)}
    if strange := set(numbers) - digits.keys():
        raise InputError(f"{min(strange)[:9]} is neither -1 nor a number below the order, {order}")
    empty = bare.empty_puzzle(len(numbers), variant or Puzzle(size=int(order), regions="none"))
    return empty.with_givens([list(map(digits.get, numbers))])
