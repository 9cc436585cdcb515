"""What one line of plain text is: a border, a title, or cells."""

import csv
import re
import unicodedata
from collections.abc import Sequence
from operator import eq

from ...core.filling import BLANKS
from ..bare import LARGEST_SIDE, SMALLEST_SIDE, is_marks

SHORTEST_SURE_LINE = 36
"""A line with fewer cells than a 6×6 may be a row of a grid."""

_BARS = re.compile(r"[|!¦\[\]\u2500-\u257f]|(?<!\S):|:(?!\S)")
_COMMENT = r"#(?![A-Z/0]+[!?]|N/A)|//"  # not a spreadsheet's error, such as #REF!
_ASIDE = re.compile(rf'[\s"]*+({_COMMENT})|\s*+(```\w*|\[/?code\]|"?sep=."?)?\s*$')
_BORDER = re.compile(r"[-=+|!*.,;\"'`:_~#/\\\s\u2500-\u257f]+")
_STROKES = re.compile(r"[-=_~]{2}|[\u2500-\u257f]|\* ?\*|-\s*\+|\+\s*[-+]")
_ONE_CELL = re.compile(r"\w|\d\d|[A-Z]{2}|\d+[.,]0+|\d(?:\.\d+)?[eE]\+0+[01]|([._*?·xX-])\1?")
_WORD = re.compile(r"[^\W\d_xX]{2}")
_DATE = re.compile(r"\W*\d{1,4}([-/])\d\d?\1\d{2,4}([ T][\d:]+)?\W*")
# A row with dashes for blanks may look like a date, but it has no 0 and no digit twice.
_DASHED_ROW = re.compile(r"[\d-]{9}|(?!.*(\d).*\1)[1-9-]+")
_COLUMN_NAME = re.compile(r"([a-tv-z_]+\d+)+", re.IGNORECASE)  # c1, but not the entry u1
_EMPTY_CELL = {"none", "null", "nan", "na", "n/a"}
_LOOKALIKES = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012–—−", "-")
    | dict.fromkeys("•∙⋅□", ".")
    | dict.fromkeys("\u200b\ufeff", "")
)


def plain(line: str) -> str:
    """Undo what word processors and keyboards do: `…`, long dashes, wide digits, odd spaces."""
    return line if line.isascii() else unicodedata.normalize("NFKC", line).translate(_LOOKALIKES)


def is_aside(line: str) -> bool:
    """Whether a line is empty, a comment, a mark round code in a chat, or Excel's `sep=;`.

    A line of tabs is not: it may be a spreadsheet's row of blanks.
    """
    return bool(_ASIDE.match(line)) and (not line.isspace() or line.count("\t") < SMALLEST_SIDE - 1)


def without_comment(line: str) -> str:
    return re.split(rf"\s(?:{_COMMENT})", line, maxsplit=1)[0]


def is_border(line: str) -> bool:
    """Whether a line is ruled. One of dashes alone may yet be a row of blanks."""
    return bool(_BORDER.fullmatch(line) and _STROKES.search(line)) and not _has_blank_row(line)


def _has_blank_row(line: str) -> bool:
    return ".." in line or ". ." in line or line.count(",") > 2


def split_row(line: str) -> Sequence[str]:
    """The cells on a line, with "" for an empty field.

    >>> split_row("| 1 . 12 . |"), split_row("1..|.2."), split_row("1;;3.0;")
    (['1', '.', '12', '.'], '1...2.', ['1', '', '3', ''])
    """
    if delimiter := _delimiter(line):
        inside = re.sub(r"^\s*\||\|\s*$", "", line)
        if _mostly_cells(fields := _split_fields(inside, delimiter)):
            return [tidied(field) for field in fields]
    words = re.sub(r"[,;\"'/]", " ", _BARS.sub(" ", line)).split()
    if len(words) >= SMALLEST_SIDE and _mostly_cells(words):
        return [tidied(word) for word in words]
    return "".join(words)


def barred_widths(line: str) -> tuple[int, ...]:
    """How many cells lie between one bar of a row and the next."""
    if not _BARS.search(line):
        return ()
    pieces = [piece.split() for piece in _BARS.split(line) if piece.strip()]
    by_words = sum(map(len, pieces)) == len(split_row(line))
    return tuple(len(words if by_words else "".join(words)) for words in pieces)


def _split_fields(line: str, delimiter: str) -> list[str]:
    quoted = '"' in line and len(line) < csv.field_size_limit()
    fields = (
        next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        if quoted
        else line.split(delimiter)
    )
    return [field.strip().strip("'") for field in fields]


def _delimiter(line: str) -> str:
    delimiter = max(";\t,", key=lambda mark: line.count(mark) >= SMALLEST_SIDE - 1)
    if line.count(delimiter) >= SMALLEST_SIDE - 1:
        return delimiter
    # Bars between all the cells, as in a Markdown table, rather than between boxes.
    return "|" if line.count("|") > SMALLEST_SIDE and not re.search(r"[^|\s]{3}", line) else ""


def _mostly_cells(words: list[str]) -> bool:
    side = len(words) if len(words) < SHORTEST_SURE_LINE else 9
    single = (
        not word or _ONE_CELL.fullmatch(word) or is_marks(word, side) or word.lower() in _EMPTY_CELL
        for word in words
    )
    return sum(map(bool, single)) > len(words) * 0.7


def tidied(token: str) -> str:
    if len(token) < 2:
        return token
    if token.lower() in _EMPTY_CELL:
        return ""
    if token[0] in BLANKS and token == token[0] * 2:
        return "."
    if re.fullmatch(r"\d(\.\d+)?[eE]\+0+[01]", token):
        return f"{float(token):.12g}"
    return re.sub(r"(?<=\d)[.,]0+$", "", token)


def is_title(line: str) -> bool:
    """Whether a line is words, rather than a row or a puzzle that may have a slip in it.

    >>> [is_title(line) for line in ("Grid01", "AABBCC", "1.o4..", "1A.BC..........G")]
    [True, False, False, False]
    """
    if _DATE.fullmatch(line):
        return not _DASHED_ROW.fullmatch(line.strip())
    cells, words = split_row(line), re.findall(r"[^\s,;|\"]+", line)
    if len(words) > 3 and all(map(_COLUMN_NAME.fullmatch, words)):
        return True
    if not isinstance(cells, str):  # separate cells, with perhaps a word among them
        return bool(_WORD.search(max(cells, key=len))) and _digits_among(cells) < 2
    letters = [symbol for symbol in cells if symbol.isalpha() and symbol not in "xX"]
    if not _WORD.search(line) or len(letters) < len(cells) * 0.25:
        return False
    # Letters in a row are digits or labels: in one case, in even groups, and early or repeated.
    is_even = cells.isascii() and cells in (cells.upper(), cells.lower())
    is_even = is_even and len(set(map(len, words))) == 1
    are_early = ord(max(letters).upper()[0]) - ord("A") < min(len(cells), LARGEST_SIDE)
    return not (is_even and (are_early or sum(map(eq, cells, cells[1:])) >= len(cells) / 3))


def _digits_among(cells: Sequence[str]) -> int:
    return sum(bool(_ONE_CELL.fullmatch(cell)) for cell in cells)
