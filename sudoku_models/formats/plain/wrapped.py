"""One puzzle line that a mail program or a terminal has broken into pieces."""

import re
from collections.abc import Iterator
from itertools import islice
from math import isqrt

from .. import bare
from ..document import Document, Item

_PIECE = re.compile(r"[0-9A-Pa-p._*xX-]{1,132}")
_USUAL_CELLS = (81, 256, 625)


def claims(document: Document) -> bool:
    """Whether lines of one width, which is neither a row's nor a puzzle's, add up to a puzzle."""
    first, variant = document.heading[0].strip(), document.variant
    width = len(first)
    if variant:
        is_between = variant.grid.columns < width < len(variant.grid.cells)
    else:
        is_between = width > bare.LARGEST_SIDE and isqrt(width) ** 2 != width
    if not (is_between and _PIECE.fullmatch(first)):
        return False
    wanted = bare.cell_counts(variant.grid) if variant else _USUAL_CELLS
    *full, last = pieces = [x.strip() for x in islice(document.stated(), max(wanted) // width + 2)]
    is_even = {*map(len, full)} == {width} and len(last) <= width
    return is_even and all(map(_PIECE.fullmatch, pieces)) and sum(map(len, pieces)) in wanted


def read(document: Document) -> Iterator[Item]:
    yield bare.from_cells("".join("".join(document.stated()).split()), document.variant)
