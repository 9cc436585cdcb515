"""The card around a drawing: a title above it, and a key and sentences below."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from .lettering import printable, width_of, wrap
from .scene import INK, MUTED, XY, Font, Group, Item, Picture, Text

MARGIN = 14
SAMPLE_WIDTH = 28
_NARROWEST = 230
_TITLE = Font(16, INK, bold=True, anchor="start")
_SENTENCE = Font(14, INK, anchor="start")
_NOTE = Font(12, MUTED, anchor="start")


class Bounds(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class KeyEntry(NamedTuple):
    """A sample that lies within `SAMPLE_WIDTH` around the origin, and what it means."""

    sample: tuple[Item, ...]
    meaning: str


@dataclass
class Words:
    """Everything on a card but the drawing."""

    title: str = ""
    sentences: list[str] = field(default_factory=list)
    key: list[KeyEntry] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Small print."""


def card(items: Iterable[Item], bounds: Bounds, words: Words, summary: str) -> Picture:
    """A picture of `items`, which lie within `bounds`."""
    drawing_width = bounds.right - bounds.left
    wordy = words.sentences or words.key or words.notes
    page = _Column(max(drawing_width, _NARROWEST if wordy else 0))
    if words.title:
        page.write(words.title, _TITLE, most=3)
        page.top += 4
    left = MARGIN + (page.room - drawing_width) / 2
    offset = round(left - bounds.left), round(page.top - bounds.top)
    page.items.append(Group(tuple(items), offset))
    page.top += bounds.bottom - bounds.top + (8 if wordy else 0)
    for sentence in words.sentences:
        page.write(sentence, _SENTENCE)
    page.explain(words.key)
    for note in words.notes:
        page.write(note, _NOTE)
    size = round(page.room + 2 * MARGIN), round(page.top + MARGIN)
    return Picture(*size, tuple(page.items), printable(summary))


def origin_of(picture: Picture) -> XY:
    """Where the drawing's own origin lies on a card."""
    return next(item.offset for item in picture.items if isinstance(item, Group))


class _Column:
    """Lays things out from the top down."""

    def __init__(self, room: float) -> None:
        self.room = room
        self.top: float = MARGIN
        self.items: list[Item] = []

    def write(self, words: str, font: Font, most: int | None = None) -> None:
        leading = round(font.size * 1.35)
        for line in wrap(words, font.size * (1.05 if font.bold else 1), self.room, most):
            self.items.append(Text((MARGIN, self.top + leading / 2), line, font))
            self.top += leading
        self.top += 2

    def explain(self, key: Sequence[KeyEntry]) -> None:
        used = self.room
        for sample, meaning in key:
            line = "".join(wrap(meaning, _NOTE.size, self.room - SAMPLE_WIDTH - 4, most=1))
            needed = SAMPLE_WIDTH + 4 + width_of(line, _NOTE.size)
            if used + needed > self.room:
                used, self.top = 0, self.top + 24
            x, y = round(MARGIN + used), self.top - 12
            self.items.append(Group(sample, (x + SAMPLE_WIDTH / 2, y)))
            self.items.append(Text((x + SAMPLE_WIDTH + 4, y), line, _NOTE))
            used += needed + 2
