"""Two openings that only the rest of a file can explain: a count, and a wrapped puzzle line."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from math import isqrt

from ...core.puzzle import Puzzle
from .. import bare

_COUNT = re.compile(r"[1-9][0-9]{0,5}")
_MOST_HELD = 20_000_000  # characters read ahead to check a count
_PIECE = re.compile(r"[0-9A-Pa-p._*xX-]{1,132}")
_USUAL_CELLS = (81, 256, 625)


def mended(lines: Iterator[str], variant: Puzzle | None) -> Iterator[str]:
    """The same lines, but with a true count emptied, or the pieces of a lone puzzle joined."""
    held = list(islice(lines, 1))
    first = "".join(held).strip()
    if _COUNT.fullmatch(first):
        if _lines_left(lines, held, int(first)) == int(first):
            held[0] = ""
    elif _PIECE.fullmatch(first) and _could_be_wrapped(len(first), variant):
        wanted = bare.cell_counts(variant.grid) if variant else _USUAL_CELLS
        most = max(wanted) // len(first)
        if _lines_left(lines, held, most):
            *full, last = pieces = [line.strip() for line in held if line.strip()]
            even = {*map(len, full)} == {len(first)} and len(last) <= len(first)
            if even and all(map(_PIECE.fullmatch, pieces)) and sum(map(len, pieces)) in wanted:
                held = ["".join(pieces)]
    return chain(held, lines)


def _could_be_wrapped(width: int, variant: Puzzle | None) -> bool:
    """Whether a line of this width is neither a row nor a whole puzzle."""
    if variant:
        return variant.grid.columns < width < len(variant.grid.cells)
    return width > max(bare.USUAL_SIDES) and isqrt(width) ** 2 != width


def _lines_left(lines: Iterator[str], held: list[str], most: int) -> int | None:
    """Move `lines` to `held` and count those with text, or give None if there are too many."""
    count = size = 0
    for line in lines:
        held.append(line)
        count, size = count + bool(line.strip()), size + len(line) + 10
        if count > most or size > _MOST_HELD:
            return None
    return count
