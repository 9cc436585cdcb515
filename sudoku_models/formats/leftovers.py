"""Text in an input that no reader used. Titles and labels pass; what may be a rule is quoted."""

import re
from copy import copy

from ..core.errors import excerpt
from ..core.puzzle import Puzzle

_RULE_WORDS = re.compile(
    r"(?<![a-z])(cage|killer|kenken|kakuro|diagonal|jigsaw|irregular|windoku|hyper|disjoint|anti"
    r"(?=.?(k|cons))|knight|consecutive|thermo|arrow|sandwich|kropki|renban|whisper|palindrome"
    r"|futoshiki|inequalit|greater|clueless|samurai|latin|sums?\b|adds? up|must\b|may not|cannot"
    r"|xv\b|sudoku[ -]?x\b|x[ -]sudoku)",
    re.IGNORECASE,
)
_CELL_NAME = re.compile(r"\br\d+c\d+\b|[(\[]\d+, ?\d+[)\]]", re.IGNORECASE)


def may_be_rule(text: str, variant: Puzzle | None) -> bool:
    """Whether words name a cell, or a rule where no variant has been given to supply it."""
    return bool(_CELL_NAME.search(text) or (variant is None and _RULE_WORDS.search(text)))


def unread(what: str, text: str) -> str:
    return (
        f"{what} was not read, so any rule that it states is missing: {excerpt(text.strip(), 90)}"
    )


def warned(puzzle: Puzzle, *warnings: str) -> Puzzle:
    """A copy with more warnings, each once. `replace` would validate it all again."""
    if warnings:
        puzzle = copy(puzzle)
        vars(puzzle)["warnings"] = tuple(dict.fromkeys([*puzzle.warnings, *warnings]))
    return puzzle


def named(fresh: Puzzle, name: str) -> Puzzle:
    """Name a puzzle that nobody else has seen yet."""
    if name:
        vars(fresh)["name"] = name
    return fresh
