"""Users' text, made fit to show."""

import re

from rich.cells import cell_len

# Controls, the marks that reorder a line, and what XML or UTF-8 cannot hold.
_UNFIT = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(words: str) -> str:
    r"""The words on one line, with nothing that a terminal would obey or XML refuse.

    >>> printable("ward\n7\x1b[2J")
    'ward 7�[2J'
    """
    return _UNFIT.sub("\ufffd", re.sub("[\t\n\r\u2028\u2029]+", " ", words))


def width_of(words: str, size: float) -> float:
    """A generous estimate of the words' width in a sans-serif font, which is the viewer's own."""
    narrow = sum(c in " .,:;'!|()/-fijlrtI" for c in words)
    wide = sum(c.isupper() or c in "mw@%" for c in words)
    foreign = cell_len(words) - len(words)
    return size * (0.6 * len(words) - 0.25 * narrow + 0.2 * wide + 0.45 * max(foreign, 0))


def font_size(words: str, size: float, room: float) -> float:
    """The largest font size, up to `size`, at which the words fit into `room`."""
    return round(min(size, room / max(width_of(words, 1), 0.1)), 1)


def wrap(words: str, size: float, room: float, most: int | None = None) -> list[str]:
    """The words in lines no wider than `room`, cut short after `most` lines."""
    longest = max(int(room / size), 1)
    lines: list[str] = []
    for word in printable(words).split():
        step = longest if width_of(word, size) > room else len(word)
        for piece in (word[start : start + step] for start in range(0, len(word), step)):
            if lines and width_of(f"{lines[-1]} {piece}", size) <= room:
                lines[-1] += f" {piece}"
            elif len(lines) == most:
                return [*lines[:-1], f"{lines[-1][:-1]}…"]
            else:
                lines.append(piece)
    return lines
