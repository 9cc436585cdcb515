"""Users' text, made fit to show."""

import re
import unicodedata

# Controls, the marks that reorder a line, and what XML or UTF-8 cannot hold.
_UNFIT = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(words: str) -> str:
    r"""The words on one line, with nothing that a terminal would obey or XML refuse.

    >>> printable("ward\n7\x1b[2J")
    'ward 7�[2J'
    """
    return _UNFIT.sub("\ufffd", re.sub("[\t\n\r\u2028\u2029]+", " ", words))


def columns_of(words: str) -> int:
    """How many columns of a terminal the words fill."""
    spacing = (c for c in words if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in spacing)
