"""A step and its parts as a run of frames, all drawn on the position before the step."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from ..core.grid import Grid
from ..logic.step import Pattern, Step

MOST_LINKS = 20
"""The most that one picture shows clearly."""


class Frame(NamedTuple):
    """A step, or one of its parts."""

    step: Step
    depth: int
    """0 for the step itself, 1 for its parts, 2 for theirs."""
    supposed_in: range
    """The later frames that take its conclusions for granted."""


def frames_of(step: Step, first: int = 0) -> list[Frame]:
    """The step and its parts in reading order, numbered from `first`."""
    return [Frame(_untangled(step), 0, range(0)), *_parts(step, 1, first + 1)]


def _parts(whole: Step, depth: int, first: int) -> Iterator[Frame]:
    """A part holds for the parts after it in the same whole, but not for its own parts."""
    end = first + _size(whole) - 1
    for part in whole.parts:
        after = first + _size(part)
        yield Frame(_untangled(part), depth, range(after, end))
        yield from _parts(part, depth + 1, first + 1)
        first = after


def _untangled(step: Step) -> Step:
    """A whole net at once is a tangle. Its parts show it, one link at a time."""
    tangled = step.parts and links_in(step) > MOST_LINKS
    return replace(step, pattern=Pattern()) if tangled else step


def links_in(step: Step) -> int:
    return sum(map(len, step.pattern.chains))


def supposed_at(frames: Sequence[Frame], number: int) -> list[Step]:
    """The parts whose conclusions a frame takes for granted."""
    own = takewhile(lambda frame: frame.depth, (frames[n] for n in range(number, -1, -1)))
    return [frame.step for frame in own if number in frame.supposed_in]


def _size(step: Step) -> int:
    return 1 + sum(map(_size, step.parts))


_NOTATION = {
    r"\br\d+c\d+\b": "r2c5 is the cell in row 2 and column 5.",
    r"\(\w(?:[=-]\w)*\)r\d": (
        "In a chain, (5)r1c2 is the 5 in r1c2, and (5=3)r1c2 links two digits of that cell. "
        "= is a strong link: if one side is false, the other is true. "
        "- is a weak link: if one side is true, the other is false."
    ),
    r"\{[^}]*\}": "{1,2,3} lists the digits that are possible.",
    r"\(\w(?:, \w)+\)": "(1, 2, 3) after some cells lists the digits that they can hold.",
}
_RUN_TOGETHER = r"\br(?:\d{2,}c\d+|\d+c\d{2,})\b"


def notation(sentence: str, grid: Grid) -> list[str]:
    """A note on each notation in a sentence. Past a side of 9, r12 is just row 12."""
    notes = [note for pattern, note in _NOTATION.items() if re.search(pattern, sentence)]
    if max(grid.rows, grid.columns) <= 9 and re.search(_RUN_TOGETHER, sentence):
        notes.append("r78c1 is r7c1 and r8c1, taken as one.")
    return notes
