"""A step and its parts as a run of frames, all drawn on the position before the step."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ..core.grid import Grid
from ..logic.step import Pattern, Step
from .layout import Contents, contents_of

MOST_LINKS = 20
"""The most that one picture shows clearly."""


class StepFrame(NamedTuple):
    """A step, or one of its parts."""

    step: Step
    written: Contents
    depth: int = 0
    """0 for the step itself, 1 for its parts, 2 for theirs."""
    earlier: tuple[Step, ...] = ()
    """The parts whose conclusions it takes for granted."""


def frames_of(steps: Iterable[Step], last: Contents) -> list[StepFrame]:
    """The steps and their parts in reading order. A step with no position is drawn on `last`."""
    return [
        frame for step in steps for frame in _with_parts(StepFrame(step, contents_of(step) or last))
    ]


def _with_parts(frame: StepFrame) -> Iterator[StepFrame]:
    """A part holds for the parts after it in the same whole, but not for its own parts."""
    step, written, depth, earlier = frame
    yield frame._replace(step=_without_tangle(step))
    for part in step.parts:
        # A part knows all that the parts before it found, but should show only its own findings.
        before = {item for each in earlier for item in each.known.items()}
        own = part.changed(known={s: v for s, v in part.known.items() if (s, v) not in before})
        yield from _with_parts(StepFrame(own, written, depth + 1, earlier))
        earlier += (own,)


def _without_tangle(step: Step) -> Step:
    """A whole net at once is a tangle. Its parts show it, one link at a time."""
    tangled = step.parts and links_in(step) > MOST_LINKS
    return replace(step, pattern=Pattern()) if tangled else step


def links_in(step: Step) -> int:
    return sum(map(len, step.pattern.chains))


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
