"""Prose that no reader used. It may state a rule, so all but a short title is quoted."""

import re
from collections.abc import Iterable

from ...core.errors import excerpt
from .tokens import Line

CELL_NAME = r"(?:\b[rR]\d+[cC]\d+|[(\[]\d+, ?\d+[)\]])"
_WORD = r"\S*[^\W\d]\S*"
_UNSPACED = "[\u0e00-\u0eff\u3040-\u9fff]"  # Thai, Lao, Japanese and Chinese
_LOWER_CASE_WORD = r"(?<!\S)(?!of the|the (?:day|week))[a-z]"
_STATEMENT = re.compile(rf"{CELL_NAME}|\s[<>=]|[a-z]{{3}}\.$")
_LABEL = re.compile(r"\W*\w*[\W\d]*[\d:]\W*")  # such as `Puzzle 2` or `Regions:`


def is_title(text: str) -> bool:
    """Whether words are too few for a sentence, and neither name a cell nor state a relation.

    >>> is_title("Arrowhead Daily"), is_title("Neighbours differ by at least 2")
    (True, False)
    """
    text = " ".join(word[:40] for word in text.strip(' \t,;"').split()[:40])
    is_short = len(re.findall(_WORD, text)) <= 4 and len(re.findall(_LOWER_CASE_WORD, text)) <= 2
    return is_short and len(re.findall(_UNSPACED, text)) <= 8 and not _STATEMENT.search(text)


def quote(what: str, text: str) -> str:
    words = excerpt(text.strip(" \t,;"), 90)
    return f"{what} was not read, so any rule that it states is missing: {words}"


def prose_warnings(above: Iterable[Line], below: Iterable[Line] = ()) -> list[str]:
    """Quote the lines of words round a puzzle, but for labels and one title above it."""
    prose = [line for line in above if any(line.cells) and not _LABEL.fullmatch(line.text[:80])]
    title = next((line for line in prose if is_title(line.text)), None)
    return [quote(f"line {x.number}", x.text) for x in (*prose, *below) if x is not title]
