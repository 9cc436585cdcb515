"""One puzzle line that a mail program or a terminal has broken into pieces."""

import re
from collections.abc import Iterator
from itertools import islice
from math import isqrt

from .. import bare
from ..document import Document, Item


def claims(document: Document) -> bool:
    """Whether lines of one width, which is neither a row's nor a puzzle's, add up to a puzzle."""
    width, grid = len(document.first.text.strip()), document.variant and document.variant.grid
    if grid:
        is_between = grid.columns < width < len(grid.cells)
    else:
        is_between = width > bare.LARGEST_SIDE and isqrt(width) ** 2 != width
    if not is_between or not re.fullmatch(r"\s*[\w.*-]{,132}\s*", document.first.text):
        return False
    pieces = [x.text.strip() for x in islice(document.stated(), len(document.heading) - 1, 50)]
    is_even = pieces == bare.in_pieces(text := "".join(pieces), width)
    return is_even and len(text) in (grid.cell_counts if grid else (81, 256, 625))


def read(document: Document) -> Iterator[Item]:
    document.skip_titles()
    yield bare.from_cells([c for line in document.stated() for c in line.cells], document.variant)
