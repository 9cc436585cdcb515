"""The one tokenizer: a line of text as fields and as cells, and what kind of line that makes it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache
from math import isqrt
from operator import eq

from ...core.naming import as_label
from .. import foreign
from ..bare import LARGEST_SIDE, SMALLEST_SIDE, is_marks
from ..tables.delimited import csv_rows, delimiter_of

LONGEST_LINE = 4 * LARGEST_SIDE**3
"""No puzzle needs a longer line than this, unless it is a link."""
SHORTEST_SURE_LINE = 36
"""A line with fewer cells than a 6×6 may be a row of a grid."""
SHORTEST_PUZZLE = 12
"""A shorter field is a name or a number, and not even a 4×4 that was cut short."""

BARS = r"[|!¦\[\]\u2500-\u257f]|(?<!\S):|:(?!\S)"
ROUNDED = re.compile(r"\d[.,]\d+[eE]\+(1[2-9]|[2-9]\d)")
"""What a spreadsheet makes of a puzzle that it takes for a number."""

_COMMENT = r"(?:#(?![A-Z/0]+[!?]|N/A)|//)"  # not a spreadsheet's error, such as #REF!
_ASIDE = re.compile(  # a row of tabs is none: it may be a spreadsheet's row of blanks
    rf'[\s"]*+{_COMMENT}|(?!(?:[^\S\t]*+\t){{3}})\s*+(```\w*|\[/?code\]|"?sep=."?)?\s*$'
)
_BORDER = (  # strokes among punctuation, but not the dots or commas of an empty row
    r"(?!.*\. ?\.|([^,]*,){3})(?=.*([-=_~]{2}|[\u2500-\u257f]|\* ?\*|-\s*\+|\+\s*[-+]))"
    r"[-=+|!*.,;\"'`:_~#/\\\s\u2500-\u257f]+"
)
_CELL = r"\d\d|[A-Z]{2}|(?i:[rc]|col_?)\d\d?"
_BLANK_WORD = r"(?i)none|null|nan|n/?a"
_WORD = r"[^\W\d_xX]{2}"
# A row with dashes for blanks may look like a date, but it has no 0 and no digit twice.
_DATE = r"(?!\s*([\d-]{9}|(?!.*(\d).*\2)[1-9-]+)\s*$)\W*\d{1,4}([-/])\d\d?\3\d{2,4}([ T][\d:]+)?\W*"
_LONG_FIELD = rf"""[^\s,;:|"'#()=]{{{SHORTEST_PUZZLE},}}"""
_HASH = r"(?=(?:.*[a-fA-F]){2})[0-9a-fA-F-]{12,64}"
_LOOKALIKES = str.maketrans("\u2010\u2011\u2012–—−•∙⋅□", "------....", "\u200b")


def is_aside(raw: str) -> bool:
    """Whether a line is empty, a comment, a mark round code in a chat, or Excel's `sep=;`."""
    return bool(_ASIDE.match(raw))


class Line:
    """A line that is no aside.

    >>> [Line(raw).cells for raw in ("| 1 . 12 . |", "1..|.2.  # a row", "1;;3.0;")]
    [['1', '.', '12', '.'], '1...2.', ['1', '', '3', '']]
    """

    def __init__(self, raw: str, number: int = 1) -> None:
        self.raw, self.number = raw, number
        plain = unicodedata.normalize("NFKC", raw[:LONGEST_LINE]).translate(_LOOKALIKES)
        self.text = re.split(rf"\s{_COMMENT}", plain)[0]
        """Without its comment, and what word processors do: `…`, long dashes, odd spaces."""

    @cached_property
    def fields(self) -> list[str]:
        """What lies between its delimiters, or else between spaces."""
        inside = re.sub(r"^ *\||\| *$", "", self.text)
        [(_, fields)] = csv_rows([inside], delimiter_of([inside]))
        return list(map(as_cell_text, fields if fields[1:] else inside.split()))

    @cached_property
    def cells(self) -> Sequence[str]:
        """A list where its cells are parted, with "" for an empty field. Else their symbols."""
        words = re.sub(rf"{BARS}|[,;\"'/]", " ", self.text).split()
        if re.search("[\t;|,]", self.text) and _are_cells(self.fields):
            return self.fields
        return cells if _are_cells(cells := list(map(as_cell_text, words))) else "".join(words)

    @property
    def is_border(self) -> bool:
        """Whether it is ruled. One of dashes alone may yet be a row of blanks."""
        return bool(re.fullmatch(_BORDER, self.text))

    @cached_property
    def is_words(self) -> bool:
        """Whether it is a title or prose, rather than a row that may have a slip in it.

        >>> [Line(raw).is_words for raw in ("Grid01", "AABBCC", "1.o4..", "1A.BC..........G")]
        [True, False, False, False]
        """
        cells = self.cells
        if re.fullmatch(_DATE, self.text):
            return True
        if not isinstance(cells, str):  # parted cells, with perhaps a word among them
            short = [cell for cell in cells if 0 < len(cell) < 3]
            return len(short) < 2 and bool(re.search(_WORD, max(cells, key=len)))
        letters = re.findall(r"[^\W\d_X]", cells.upper())
        if not re.search(_WORD, self.text) or len(letters) < len(cells) / 4:
            return False
        # Letters in a row are digits or labels: in one case, in even groups, early or repeated.
        in_one_case = cells.isascii() and cells in (cells.upper(), cells.lower())
        is_even = len(set(map(len, re.findall(r"[^\s,;|\"]+", self.text)))) == 1
        are_early = ord(max(letters, default="A")) - ord("A") < min(len(cells), LARGEST_SIDE)
        are_repeated = sum(map(eq, cells, cells[1:])) >= len(cells) / 3
        return not (in_one_case and is_even and (are_early or are_repeated))

    @cached_property
    def puzzles(self) -> list[str]:
        """The fields that are a whole grid or a map, or were meant for one."""
        return list(filter(_could_be_puzzle, re.findall(_LONG_FIELD, self.text)))

    @property
    def is_whole_puzzle(self) -> bool:
        """Whether it is a link, or has a field that is a puzzle."""
        has_grid = self.puzzles or ROUNDED.search(self.text)
        return bool(has_grid and not self.is_border) or self.is_foreign

    @cached_property
    def is_foreign(self) -> bool:
        """Whether it is a link, an ISS string or a game ID."""
        return foreign.is_encoded(self.raw)


@lru_cache(maxsize=256)
def as_cell_text(field: str) -> str:
    """A field without what code or a spreadsheet puts round a digit, or for a blank."""
    if re.fullmatch(r"\d(\.\d+)?[eE]\+0+[01]", field):  # as NumPy saves it
        return f"{float(field):.12g}"
    text = re.sub(r"^([._*?·-])\1$", ".", as_label(field.strip("'")))
    return "" if re.fullmatch(_BLANK_WORD, text) else text


def _are_cells(fields: list[str]) -> bool:
    side = len(fields) if len(fields) < SHORTEST_SURE_LINE else 9
    cells = [x for x in fields if len(x) < 2 or re.fullmatch(_CELL, x) or is_marks(x, side)]
    is_margin = len(cells) < len(fields) and not any(cells)  # empty fields beside other text
    return len(fields) >= SMALLEST_SIDE and len(cells) > 0.7 * len(fields) and not is_margin


def _could_be_puzzle(field: str) -> bool:
    is_symbols = len(re.findall(r"[^\d._*?·xX+-]", field)) <= 0.3 * len(field)
    if re.fullmatch(_HASH, field) or ROUNDED.search(field):
        is_symbols = False
    return is_symbols or len(field) >= 100 or is_map_field(field)


def is_map(cells: Sequence[str]) -> bool:
    """Whether a square of tokens is a map: it has no blanks, and like labels cluster."""
    side, text = isqrt(len(cells)), "".join(cells)
    if side * side != len(cells) or not text.isalnum() or not all(cells):
        return False
    sizes = Counter(cells)
    if max(sizes.values()) > 2 * side or not side - 2 <= len(sizes) < len(cells):
        return False
    if side <= 9 and text.isalpha():
        return True
    labels = [place if cell == "0" else cell for place, cell in enumerate(cells)]
    beside = sum(labels[n - 1] == labels[n] for n in range(len(cells)) if n % side)
    touching = beside + sum(map(eq, labels, labels[side:]))
    if len(sizes) <= side + 2:
        return touching >= len(cells) / 2
    joins = len(cells) - len(sizes) - sizes["0"]  # the fewest that connected cages have
    return touching >= max(joins, len(cells) / 4)


def is_map_field(field: str) -> bool:
    """Whether a field is a region map, perhaps with a label too many or too few."""
    beside = sum(map(eq, field.replace("0", "."), field[1:]))
    is_near = beside > len(field) * 0.35 and 3 < len(set(field)) < isqrt(len(field)) + 3
    return (is_near and field.isalnum() and "x" not in field.lower()) or is_map(field)
