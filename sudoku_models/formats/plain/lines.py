"""A puzzle on one line, perhaps with a name before it and a solution or comment after it."""

import re
from collections.abc import Sequence
from math import isqrt
from operator import eq

from ...core.errors import InputError
from ...core.puzzle import Puzzle
from .. import bare, maps
from ..leftovers import may_be_rule, named, unread, warned
from .rows import split_row, without_comment

LONGEST = 4 * bare.LARGEST_SIDE**3
"""No puzzle needs a longer line than this."""

SHORTEST_FIELD = 12
"""Anything shorter is a name or a number, and not even a 4×4 that was cut short."""

_COMMON = re.compile(  # a name, the givens, a solution, and numbers such as a rating
    r"(?:(\w{1,12}+)[ \t,]+)?([1-9A-P.]{36,}+|[0-9]{36,}+)"
    r"(?:[ \t,]+([1-9A-P]{36,}+))?(?:[ \t,]+[0-9.]{1,11}+)*\s*"
)
_FIELD = re.compile(r"""[^\s,;:|"'#()=]+""")
_HASH = re.compile(r"(?=(?:.*[a-fA-F]){2})[0-9a-fA-F-]{12,64}")
_BLANK = re.compile(r"[.0_*?·-]")
_IN_WORDS = re.compile(r"[^\d._*?·xX+-]")
_ROUNDED = re.compile(r"\d[.,]\d+E\+(1[2-9]|[2-9]\d)", re.IGNORECASE)


def quickly(line: str, variant: Puzzle | None) -> Puzzle | None:
    """The puzzle on a line of the commonest shape, or None if the line needs more thought."""
    if not (match := _COMMON.fullmatch(line)):
        return None
    name, givens, solution = match.groups("")
    size, side = len(givens), isqrt(len(givens))
    if size != (len(variant.grid.cells) if variant else side**2 if side in bare.USUAL_SIDES else 0):
        return None
    # A map has few zeros if any, and unlike a solution it repeats a label in its first row.
    if ("." not in givens and givens.count("0") * 4 < size) or 0 < len({*solution[:side]}) < side:
        return None
    try:
        return named((variant or bare.classic(side)).with_givens(givens), name)
    except InputError:
        return None


def holds_puzzle(line: str) -> bool:
    """Whether some field of the line is a puzzle, or was meant for one."""
    return any(map(_could_be_puzzle, _FIELD.findall(line))) or bool(_ROUNDED.search(line))


def has_blanks(line: str) -> bool:
    """Whether some field of the line is a puzzle that is not yet solved."""
    return any(_BLANK.search(field) for field in _FIELD.findall(line) if _could_be_puzzle(field))


def read(line: str, variant: Puzzle | None) -> Puzzle:
    """The puzzle on a line."""
    if len(line) > LONGEST:
        raise InputError(f"a line of {len(line):,} characters is too long for a puzzle")
    line = without_comment(line)
    words = _FIELD.findall(line)
    fields = list(filter(_could_be_puzzle, words))
    if not any(map(_BLANK.search, fields)) and _ROUNDED.search(line):
        raise InputError("a spreadsheet has rounded the puzzle as a number; keep it as text")
    is_in_rows = len(words) > 3 and all(len(word) == len(words) for word in words)
    if not fields or is_in_rows:
        return _from_cells(split_row(line), variant)
    if len(fields) > 1 and (labels := next(filter(_is_map, fields), None)):
        fields.remove(labels)
        givens, line = _givens_among(fields), line.replace(labels, "", 1)
        puzzle = maps.with_map(givens, labels, variant)
    else:
        puzzle = _from_cells(givens := _givens_among(fields), variant)
    before, _, after = (part.strip(" \t,;:|\"'=") for part in line.partition(givens))
    after = after.partition("#")[0]
    if (len(after) >= len(givens) and has_blanks(after)) or may_be_rule(after, variant):
        puzzle = warned(puzzle, unread("the text after the puzzle", after))
    return puzzle if holds_puzzle(before) else named(puzzle, " ".join(before.split()))


def _givens_among(fields: list[str]) -> str:
    """The first with blanks, unless it is so short that it may be a date or a number."""
    choices = list(filter(_BLANK.search, fields)) or fields
    return next(field for field in choices if len(field) > max(map(len, choices)) / 2)


def _from_cells(cells: Sequence[str], variant: Puzzle | None) -> Puzzle:
    if isinstance(cells, str):
        cells = cells.replace("/", "")
        if "+" in cells:  # HoDoKu's mark of a digit that a player has placed
            return bare.from_cells(re.findall(r"\+?.", cells), variant)
        side = round(len(cells) ** (1 / 3))
        if variant and len(cells) == len(variant.grid.cells) * len(variant.grid.digits):
            return bare.from_position(cells, variant)
        if not variant and side**3 == len(cells) and 6 <= side <= bare.LARGEST_SIDE:
            return bare.from_position(cells, bare.classic(side))
        if not variant and cells.isalpha() and _is_map(cells):
            raise InputError("this is a region map; put it on the same line as its givens")
    elif isqrt(len(cells)) ** 2 != len(cells) and not cells[-1]:
        cells = cells[:-1]
    return maps.from_block(maps.Block("", cells), variant)


def _is_map(field: str) -> bool:
    """Whether a field is a region map, perhaps with a label too many or too few."""
    if not field.isalnum():
        return False
    beside = sum(map(eq, field.replace("0", "."), field[1:]))
    is_near = beside > len(field) * 0.35 and 3 < len(set(field)) < isqrt(len(field)) + 3
    return (is_near and "x" not in field.lower()) or maps.is_map(field)


def _could_be_puzzle(field: str) -> bool:
    if len(field) < SHORTEST_FIELD or _ROUNDED.search(field):
        return False
    is_symbols = len(_IN_WORDS.findall(field)) <= len(field) * 0.3 and not _HASH.fullmatch(field)
    return is_symbols or len(field) >= 100 or _is_map(field)
