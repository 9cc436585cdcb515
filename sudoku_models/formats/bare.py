"""Givens that come without rules: the grid that they belong on, and the puzzle that they make."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import isqrt
from typing import TypeVar

from ..core.cells import SYMBOLS, letters
from ..core.errors import InputError, located
from ..core.filling import BLANKS
from ..core.grid import Grid, default_box
from ..core.limits import MAX_SIDE
from ..core.puzzle import Puzzle
from ..core.wording import counted

SMALLEST_SIDE = 4
LARGEST_SIDE = 25
"""Other sizes need a spec or a variant: their rows could be puzzles, or their puzzles rows."""
USUAL_SIDES = (4, 6, 9, 12, 16, 25)
ANY_BLANK = frozenset([*BLANKS, "", "0", "x", "X"])

_PLACED = "uU+"
_T = TypeVar("_T")


@cache
def classic(side: int) -> Puzzle:
    """The empty grid that bare givens of this side get: with boxes, where any tile it."""
    if default_box(side, side):
        return Puzzle(size=side)
    warning = f"no boxes tile a {side}×{side} grid, so only its rows and columns were used"
    return Puzzle(size=side, regions="none", warnings=[warning])


@lru_cache(maxsize=16)
def resize(variant: Puzzle, side: int) -> Puzzle | None:
    """The variant on a square of another size, or None if its grid or rules are tied to its own."""
    grid, own = variant.grid, variant.grid.rows
    is_plain = grid == Grid(
        own, own, tuple(range(1, own + 1)), grid.layout and default_box(own, own)
    )
    if variant.objective or not is_plain or any(any(r.named_cells()) for r in variant.rules):
        return None
    empty = classic(side) if grid.layout else Puzzle(size=side, regions="none")
    with located(f"the variant on a {empty.grid}"):
        return empty.replace(rules=variant.rules, name=variant.name)


def empty_puzzle(cells: int, variant: Puzzle | None) -> Puzzle:
    """The variant, or else the classic, that has room for this many cells."""
    side = isqrt(cells)
    is_square = side * side == cells and side >= SMALLEST_SIDE
    if variant:
        if cells in variant.grid.cell_counts:
            return variant
        if is_square and side <= MAX_SIDE and (empty := resize(variant, side)):
            return empty
        fault = f", but the variant's grid has {len(variant.grid.cells)}"
        fault += f", and the limit is {MAX_SIDE}×{MAX_SIDE}" * (side > MAX_SIDE)
    elif is_square and side <= LARGEST_SIDE:
        return classic(side)
    elif abs(cells - 729) < 10:
        fault = ", but a line of pencil marks has 729"
    elif side > LARGEST_SIDE:
        fault = f"; the limit is 25×25, or {MAX_SIDE}×{MAX_SIDE} with --variant"
    else:
        side = min(USUAL_SIDES, key=lambda usual: abs(usual * usual - cells))
        fault = f", but a {side}×{side} grid has {side * side}"
    raise InputError(f"found {counted(cells, 'cell')}{fault}")


def from_cells(cells: Sequence[str], variant: Puzzle | None) -> Puzzle:
    """The puzzle written by one token a cell: a digit, a blank, or pencil marks."""
    empty = empty_puzzle(len(cells), variant)
    if max(map(len, cells)) < 2 and not empty.labels:
        cells = "".join([cell or "." for cell in cells])  # which reads far quicker
    elif _has_marks(cells, empty.grid):
        return _from_marks(cells, empty)
    if empty is not variant:
        empty, cells = _in_its_alphabet(cells, empty)
    return empty.with_givens(cells if isinstance(cells, str) else [cells])


def _in_its_alphabet(cells: Sequence[str], empty: Puzzle) -> tuple[Puzzle, Sequence[str]]:
    """Digits may count from 0, and those of a large grid may be letters from A."""
    side, used = empty.grid.rows, set(map(str.upper, set(cells)))
    zeros, written = cells.count("0"), used - ANY_BLANK
    # 0 is a digit only where it cannot be the blank, and the top digit is not there.
    is_digit = 0 < zeros <= side and (len(used & ANY_BLANK) > 1 or zeros == side > 9)
    if is_digit and used.isdisjoint([SYMBOLS[side], str(side)]):
        warnings = [] if side > 9 else [f"0 was read as a digit, so the digits are 0 to {side - 1}"]
        return empty.replace(digits=range(side), warnings=[*empty.warnings, *warnings]), cells
    if side > 9 and max(written, default="") > SYMBOLS[side]:
        values = {letters(n): str(n + 1) for n in range(side)}
        if written <= values.keys():
            warning = "the letters were read as A = 1, B = 2 and so on; the answer has A for 10"
            numbers = [values.get(cell.upper(), ".") for cell in cells]
            return empty.replace(warnings=[*empty.warnings, warning]), numbers
    return empty, cells


def has_clash(puzzle: Puzzle) -> bool:
    """Whether two givens agree in a row, a column or a region."""
    givens = dict(puzzle.givens.items())
    groups = ([givens[cell] for cell in cells if cell in givens] for _, cells in puzzle.grid.groups)
    return any(len(set(digits)) < len(digits) for digits in groups)


def with_guess(puzzle: Puzzle, how: str = "one") -> Puzzle:
    """Clashing givens are a sign of a wrong guess at the size or the boxes, so give the guess."""
    if not has_clash(puzzle):
        return puzzle
    layout = puzzle.grid.layout
    boxes = " with boxes of {} rows by {}".format(*layout) if isinstance(layout, tuple) else ""
    guess = f"read as {how} {puzzle.grid}{boxes}, in which givens clash"
    advice = "if that is not meant, give --variant or --format"
    return puzzle.replace(warnings=[*puzzle.warnings, f"{guess}; {advice}"])


def is_marks(token: str, side: int) -> bool:
    """Whether a token is several of a grid's digits, or a digit that a player has placed."""
    if len(token) < 2 or (side > 9 and token.isdigit() and len(token) == 2):
        return False
    if token[0] in _PLACED:
        return token[1:].isdigit()
    return len(set(token).intersection(SYMBOLS[1 : side + 1])) == len(token)


def _has_marks(cells: Sequence[str], grid: Grid) -> bool:
    """Whether these are pencil marks. A stray 12 among blanks is a digit out of range instead."""
    marks = [cell for cell in cells if is_marks(cell, len(grid.digits))]
    blanks = sum(cell in ANY_BLANK for cell in cells)
    is_telling = any(mark[0] in _PLACED or (len(mark) > 2 and not blanks) for mark in marks)
    return len(cells) == len(grid.cells) and (is_telling or len(marks) > max(blanks, 1))


def _from_marks(cells: Sequence[str], empty: Puzzle) -> Puzzle:
    """A grid of pencil marks does not say which lone digits are clues, so all count as clues."""
    givens, entries, candidates = {}, {}, {}
    for cell, token in zip(empty.grid.cells, cells, strict=True):
        if not is_marks(token, len(empty.grid.digits)):
            givens[cell] = token
        elif token[0] in _PLACED:
            entries[cell] = token[1:]
        else:
            candidates[cell] = token
    return empty.replace(givens=givens, entries=entries, candidates=candidates)


def from_position(text: str, empty: Puzzle) -> Puzzle:
    """Read one character for each digit of each cell, with a blank where the digit is gone.

    A lone digit that no peer still offers has been placed. Any other is a single yet to be found.
    """
    grid = empty.grid
    marks = empty.replace(candidates=in_pieces(text, len(grid.digits))).candidates
    placed = {cell: digits[0] for cell, digits in marks.items() if len(digits) == 1}
    for _, cells in grid.groups:
        for cell in placed.keys() & cells:
            if sum(placed[cell] in marks[peer] for peer in cells) > 1:
                del placed[cell]
    return empty.replace(givens=placed, candidates={c: marks[c] for c in marks if c not in placed})


def in_pieces(items: Sequence[_T], size: int) -> list[Sequence[_T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def under(variant: Puzzle | None, puzzle: Puzzle) -> Puzzle:
    """Move a puzzle's digits to the variant's grid, provided that none of its rules is lost."""
    if variant is None:
        return puzzle
    grid = puzzle.grid
    if (grid.rows, grid.columns) != (variant.grid.rows, variant.grid.columns):
        if grid.rows != grid.columns or not (fitted := resize(variant, grid.rows)):
            raise InputError(f"the puzzle has a {grid}, but the variant has a {variant.grid}")
        variant = fitted
    plain_grid = grid in (variant.grid, classic(grid.rows).grid)
    own_rules = any(rule not in variant.rules for rule in puzzle.rules)
    if own_rules or not plain_grid or puzzle.objective not in (None, variant.objective):
        raise InputError(
            "the puzzle brings its own regions or rules, and a variant is for bare givens; "
            "leave the variant out, or convert the puzzle to a spec and add the rules there"
        )
    return variant.replace(
        name=puzzle.name or variant.name,
        givens=dict(puzzle.givens),
        entries=dict(puzzle.entries),
        candidates=puzzle.candidates,
        known=puzzle.known,
        warnings=list(dict.fromkeys([*variant.warnings, *puzzle.warnings])),
    )
