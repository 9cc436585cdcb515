"""A picture as plain shapes, which the SVG writer and the matplotlib painter both read.

Lengths are in pixels, from the top left. Later shapes cover earlier ones.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import Literal, NamedTuple

from ..core.display import Displayable
from ..core.errors import InputError

XY = tuple[float, float]
Segment = tuple[Literal["M", "L", "C", "Z"], tuple[XY, ...]]
"""Move, line, cubic curve or close, as in SVG."""

INK = "#1b1f27"
PAPER = "#fff"
MUTED = "#555d6b"
FONTS = ("Helvetica", "Arial", "Liberation Sans")
BASELINE = 0.36
"""How far below the middle of a digit its baseline lies, as a share of the font's size."""


class Pen(NamedTuple):
    fill: str | None = None
    stroke: str | None = None
    width: float = 1
    dashes: tuple[float, ...] = ()
    opacity: float = 1


class Font(NamedTuple):
    size: float
    colour: str = INK
    bold: bool = False
    anchor: Literal["start", "middle", "end"] = "middle"


class Path(NamedTuple):
    segments: tuple[Segment, ...]
    pen: Pen


class Box(NamedTuple):
    """A rectangle, whose corners may be so round that it is a pill or a circle."""

    centre: XY
    width: float
    height: float
    radius: float
    pen: Pen


class Text(NamedTuple):
    """One line, centred vertically on `at`."""

    at: XY
    words: str
    font: Font


class Group(NamedTuple):
    """Shapes that are scaled, then moved."""

    items: tuple["Item", ...]
    offset: XY
    scale: float = 1


Item = Path | Box | Text | Group


@dataclass(frozen=True)
class Picture(Displayable):
    """A finished drawing. It shows itself in a notebook, and `draw` saves it.

    It lies on its own white card, so it reads the same on light and dark pages.
    """

    width: float
    height: float
    items: tuple[Item, ...] = field(repr=False)
    summary: str = ""
    """What it shows, for those who cannot see it."""

    def __str__(self) -> str:
        return f"<Picture: {self.summary}>"

    def scaled(self, factor: float) -> "Picture":
        """The same picture, `factor` times as wide and as high."""
        if not 0 < factor < inf:
            raise InputError(f"a picture's scale must be a positive number, got {factor}")
        items = (Group(self.items, (0, 0), factor),)
        return Picture(self.width * factor, self.height * factor, items, self.summary)


def strokes(lines: Iterable[Sequence[XY]], pen: Pen, closed: bool = False) -> Path:
    """Straight lines through each run of points."""
    segments: list[Segment] = []
    for points in lines:
        segments += [("L" if n else "M", (point,)) for n, point in enumerate(points)]
        if closed:
            segments.append(("Z", ()))
    return Path(tuple(segments), pen)


def disc(centre: XY, radius: float, pen: Pen) -> Box:
    return Box(centre, 2 * radius, 2 * radius, radius, pen)


def in_rows(pictures: Sequence[Picture], columns: int) -> Picture:
    """Pictures side by side, so many to a row."""
    items: list[Item] = []
    width = top = 0.0
    for start in range(0, len(pictures), columns):
        row = pictures[start : start + columns]
        left = 0.0
        for picture in row:
            items.append(Group(picture.items, (left, top)))
            left += picture.width
        width, top = max(width, left), top + max(picture.height for picture in row)
    return Picture(width, top, tuple(items), "; ".join(picture.summary for picture in pictures))
