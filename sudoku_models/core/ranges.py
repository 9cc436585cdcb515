"""Ranges, whether of cells (`r1c1-r1c4`) or of labels (`Mon-Fri`)."""

import re
from collections.abc import Callable, Iterator

from .errors import InputError, excerpt
from .limits import MAX_SIDE

Place = tuple[int, int]

_LONGEST_NAME = 200
_LONGEST_RANGE = 10_000


def splits(text: str, mark: str) -> Iterator[tuple[str, str]]:
    """Each way to cut the text at a mark, which may also be part of a name."""
    for found in re.finditer(mark, text[:_LONGEST_NAME]):
        yield text[: found.start()], text[found.end() :]


def read_range(
    text: str, place_of: Callable[[str], Place | None], *, forward_only: bool = False
) -> list[Place]:
    """The places from a range's first name to its last, round any corners between them.

    There are none if it has a name that `place_of` does not know.

    >>> read_range("a-b-c", {"a": (1, 3), "b": (1, 1), "c": (2, 1)}.get)
    [(1, 3), (1, 2), (1, 1), (2, 1)]
    """
    places: list[Place] = []
    rest: str | None = text
    while rest is not None:
        # The longest name is tried first, since one such as a date has dashes of its own.
        for name, after in reversed([*splits(rest, "[-\u2013]"), (rest, None)]):
            if len(text) < _LONGEST_RANGE and (corner := place_of(name)):
                rest = after
                break
        else:
            return []
        if forward_only and places and corner < places[-1]:
            raise InputError(
                f"{excerpt(text)} runs backward, and labels run forward only; "
                "to go past the end, give two ranges with a comma between"
            )
        places += _after(places[-1], corner, text) if places else [corner]
    return places


def _after(start: Place, end: Place, text: str) -> list[Place]:
    """The places in a straight line after `start`, as far as `end`."""
    row, column = start
    down, right = end[0] - row, end[1] - column
    if down and right:  # it could mean a diagonal or a block
        raise InputError(f"{excerpt(text)} is not along a row or a column; list its cells")
    if (steps := abs(down + right)) >= MAX_SIDE:
        raise InputError(f"{excerpt(text)} is past the limit of {MAX_SIDE} a side")
    return [(row + n * down // steps, column + n * right // steps) for n in range(1, steps + 1)]
