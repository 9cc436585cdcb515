"""A puzzle on one line, perhaps with a name before it and a solution or comment after it."""

import re
from collections.abc import Sequence
from math import isqrt

from ...core.errors import InputError, excerpt
from ...core.puzzle import Puzzle
from .. import bare, foreign, maps
from .prose import is_title, quote
from .tokens import LONGEST_LINE, ROUNDED, Line, is_map_field

_COMMON = re.compile(  # a name, the givens, a solution, and numbers such as a rating
    r"(?:(\w{1,12}+)[ \t,]+)?([1-9A-P.]{36,}+|[0-9]{36,}+|[0-4.]{16}(?= [1-4]{16}))"
    r"(?:[ \t,]+([1-9A-P]{16,}+))?(?:[ \t,]+[0-9.]{1,11}+)*\s*"
)
_HODOKU = r'[\s"]*:[\w-]+:\w*:((?:\+?[\d.]){81}):([^:]*):'  # code, digits, cells, removed


def read_common(raw: str, variant: Puzzle | None) -> Puzzle | None:
    """The puzzle on a line of the commonest shape, or None if the line needs its tokens."""
    if not (match := _COMMON.fullmatch(raw)):
        return None
    name, givens, solution = match.groups("")
    size, side = len(givens), isqrt(len(givens))
    if size != (len(variant.grid.cells) if variant else side**2 if side in bare.USUAL_SIDES else 0):
        return None
    # A map has few zeros if any, and unlike a solution it repeats a label in its first row.
    if ("." not in givens and givens.count("0") * 4 < size) or 0 < len({*solution[:side]}) < side:
        return None
    try:
        return (variant or bare.classic(side)).with_givens(givens).with_name(name)
    except InputError:
        return None


def unsolved_in(line: Line) -> list[str]:
    """The fields of a line that are puzzles with blanks."""
    return [field for field in line.puzzles if re.search(r"[.0_*?·-]", field)]


def read(line: Line, variant: Puzzle | None) -> Puzzle:
    if line.is_foreign:
        return bare.under(variant, foreign.read_text(line.raw))
    if len(line.raw) > LONGEST_LINE:
        raise InputError(f"a line of {len(line.raw):,} characters is too long for a puzzle")
    if position := re.match(_HODOKU, line.text):
        return _without_candidates(_from_cells(position[1], variant), position[2].split())
    if not unsolved_in(line) and ROUNDED.search(line.text):
        raise InputError("a spreadsheet has rounded the puzzle as a number; keep it as text")
    fields, words = line.puzzles, re.findall(r"[^\s,;|]+", line.text)
    if not fields or set(map(len, words)) == {len(words)}:  # its rows are parted
        return _from_cells(line.cells, variant)
    labels = next(filter(is_map_field, fields), "") if fields[1:] else ""
    choices = [field for field in unsolved_in(line) or fields if field != labels] or fields
    # One that is far shorter than another may be a date or a number.
    givens = next(field for field in choices if len(field) > max(map(len, choices)) / 2)
    puzzle = maps.with_map(givens, labels, variant) if labels else _from_cells(givens, variant)
    parts = line.text.replace(labels, "", 1).partition(givens)
    name, _, after = (part.strip(" \t,;:|\"'=") for part in parts)
    after = after.partition("#")[0]
    if after and (not is_title(after) or (len(after) >= len(givens) and unsolved_in(Line(after)))):
        puzzle = puzzle.with_warnings(quote("the text after the puzzle", after))
    return puzzle if name and Line(name).puzzles else puzzle.with_name(" ".join(name.split()))


def _without_candidates(puzzle: Puzzle, removed: list[str]) -> Puzzle:
    """HoDoKu writes a candidate that is gone as its digit, row and column."""
    left: dict[str, set[int]] = {}
    for each in removed:
        if not re.fullmatch("[1-9]{3}", each):
            raise InputError(f"{excerpt(each)} is not a digit, a row and a column")
        left.setdefault(f"r{each[1]}c{each[2]}", set(puzzle.grid.digits)).discard(int(each[0]))
    return puzzle.replace(candidates=left)


def _from_cells(cells: Sequence[str], variant: Puzzle | None) -> Puzzle:
    if isinstance(cells, str):
        cells = cells.replace("/", "")
        side = len(variant.grid.digits) if variant else round(len(cells) ** (1 / 3))
        if "+" in cells:  # HoDoKu's mark of a digit that a player has placed
            cells = re.findall(r"\+?.", cells)
        elif len(cells) == side * (len(variant.grid.cells) if variant else side**2 * (side > 5)):
            return bare.from_position(cells, variant or bare.classic(side))
        elif not variant and cells.isalpha() and is_map_field(cells):
            raise InputError("this is a region map; put it on the same line as its givens")
    elif isqrt(len(cells)) ** 2 != len(cells) and not cells[-1]:  # a comma ends it
        cells = cells[:-1]
    return maps.from_block(maps.Block(cells), variant)
