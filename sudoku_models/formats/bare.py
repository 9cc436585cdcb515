"""Givens that come without rules: the grid that they belong on, and the puzzle that they make."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import isqrt

from ..core.cells import SYMBOLS, Cell, letters
from ..core.errors import InputError, located
from ..core.filling import BLANKS, read_digit
from ..core.grid import Grid, default_box
from ..core.puzzle import Puzzle
from ..core.wording import counted
from .leftovers import warned

SMALLEST_SIDE = 4
LARGEST_SIDE = 25
"""Other sizes need a spec or a variant: their rows could be puzzles, or their puzzles rows."""

USUAL_SIDES = (4, 6, 9, 12, 16, 25)

_PLACED = "uU+"
_NO_DIGIT = frozenset([*BLANKS, ""])


@cache
def classic(side: int) -> Puzzle:
    """The empty grid that bare givens of this side get: with boxes, where any tile it."""
    if default_box(side, side):
        return Puzzle(size=side)
    warning = f"no boxes tile a {side}×{side} grid, so only its rows and columns were used"
    return Puzzle(size=side, regions="none", warnings=[warning])


@lru_cache(maxsize=16)
def resized(variant: Puzzle, side: int) -> Puzzle | None:
    """The variant on a square of another size, or None if its grid or rules are tied to its own."""
    grid = variant.grid
    is_square = grid == Grid(grid.rows, grid.rows, tuple(range(1, grid.rows + 1)), grid.layout)
    has_plain_boxes = grid.layout in (None, default_box(grid.rows, grid.rows))
    is_tied = variant.objective or any(any(rule.named_cells()) for rule in variant.rules)
    if is_tied or not (is_square and has_plain_boxes):
        return None
    empty = classic(side) if grid.layout else Puzzle(size=side, regions="none")
    with located(f"the variant on a {empty.grid}"):
        return empty.replace(rules=variant.rules, name=variant.name)


def frame(cells: int, variant: Puzzle | None) -> Puzzle:
    """The empty puzzle that has room for this many cells."""
    if variant is not None and cells in cell_counts(variant.grid):
        return variant
    side = isqrt(cells)
    is_square = side * side == cells and SMALLEST_SIDE <= side <= LARGEST_SIDE
    if is_square and (empty := classic(side) if variant is None else resized(variant, side)):
        return empty
    if variant is not None:
        raise InputError(
            f"found {cells} cells, but the variant's grid has {len(variant.grid.cells)}"
        )
    if cells > (LARGEST_SIDE + 0.5) ** 2 and abs(cells - 729) > 9:
        raise InputError(f"found {cells:,} cells; the limit is {LARGEST_SIDE}×{LARGEST_SIDE}")
    if cells > 700:
        raise InputError(f"found {cells} characters, but a line of pencil marks has 729")
    side = min(USUAL_SIDES, key=lambda usual: abs(usual * usual - cells))
    raise InputError(f"found {counted(cells, 'cell')}, but a {side}×{side} grid has {side * side}")


def cell_counts(grid: Grid) -> tuple[int, int]:
    """How many cells a grid is written with: without its holes, or with them."""
    return len(grid.cells), grid.rows * grid.columns


def from_cells(cells: Sequence[str], variant: Puzzle | None) -> Puzzle:
    """The puzzle written by one token a cell: a digit, a blank, or pencil marks."""
    empty = frame(len(cells), variant)
    if len(cells) == len(empty.grid.cells) and _has_marks(cells, len(empty.grid.digits)):
        return _from_marks(cells, empty)
    if variant is None or empty is not variant:
        empty, cells = _in_its_alphabet(cells, empty)
    return empty.with_givens(cells if isinstance(cells, str) else [cells])


def _in_its_alphabet(cells: Sequence[str], empty: Puzzle) -> tuple[Puzzle, Sequence[str]]:
    """Digits may count from 0, and those of a large grid may be letters from A."""
    side, used = empty.grid.rows, {cell.upper() for cell in set(cells)}
    zeros = cells.count("0")
    # 0 is a digit only where it cannot be the blank, and the top digit is not there.
    is_blank = zeros > side or not (used & {*_NO_DIGIT, "X"} or zeros == side > 9)
    if zeros and not is_blank and not used & {SYMBOLS[side], str(side)}:
        warnings = [] if side > 9 else [f"0 was read as a digit, so the digits are 0 to {side - 1}"]
        return warned(empty.replace(digits=range(side)), *warnings), cells
    values = {letters(n): str(n + 1) for n in range(side)}
    written = used - _NO_DIGIT - {"0"}
    if side > 9 and written <= values.keys() and max(written, default="") > SYMBOLS[side]:
        warning = "the letters were read as A = 1, B = 2 and so on; the answer has A for 10"
        return warned(empty, warning), [values.get(cell.upper(), ".") for cell in cells]
    return empty, cells


def has_clash(puzzle: Puzzle) -> bool:
    """Whether two givens agree in a row, a column or a region."""
    givens = dict(puzzle.givens.items())
    groups = ([givens[cell] for cell in cells if cell in givens] for _, cells in puzzle.grid.groups)
    return any(len(set(digits)) < len(digits) for digits in groups)


def saying_how_read(puzzle: Puzzle, how: str = "one") -> Puzzle:
    """Clashing givens are a sign of a wrong guess at the size or the boxes, so give the guess."""
    if not has_clash(puzzle):
        return puzzle
    layout = puzzle.grid.layout
    boxes = " with boxes of {} rows by {}".format(*layout) if isinstance(layout, tuple) else ""
    advice = "if that is not meant, give --variant or --format"
    return warned(puzzle, f"read as {how} {puzzle.grid}{boxes}, in which givens clash; {advice}")


def is_marks(token: str, side: int) -> bool:
    """Whether a token is several of a grid's digits, or a digit that a player has placed."""
    if len(token) < 2:
        return False
    if token[0] in _PLACED:
        return token[1:].isdigit()
    if side > 9 and token.isdigit() and len(token) == 2:
        return False
    return len(set(token)) == len(token) and set(token) <= set(SYMBOLS[1 : side + 1])


def _has_marks(cells: Sequence[str], side: int) -> bool:
    """Whether these are pencil marks. A stray 12 among blanks is a digit out of range instead."""
    if isinstance(cells, str):
        return False
    marks = [cell for cell in cells if is_marks(cell, side)]
    blanks = sum(cell in f"{BLANKS}0xX" for cell in cells)
    is_telling = any(mark[0] in _PLACED or (len(mark) > 2 and not blanks) for mark in marks)
    return is_telling or len(marks) > max(blanks, 1)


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
    grid, width = empty.grid, len(empty.grid.digits)
    marks: dict[Cell, set[int]] = {}
    for number, cell in enumerate(grid.cells):
        with located(str(cell)):
            written = text[number * width : (number + 1) * width]
            marks[cell] = {n for symbol in written if (n := read_digit(grid, symbol)) is not None}
    placed = {cell: min(digits) for cell, digits in marks.items() if len(digits) == 1}
    for _, cells in grid.groups:
        for cell in placed.keys() & cells:
            if any(placed[cell] in marks[peer] for peer in cells if peer != cell):
                del placed[cell]
    left = {cell: digits for cell, digits in marks.items() if cell not in placed}
    return empty.replace(givens=placed, candidates=left)


def under(variant: Puzzle | None, puzzle: Puzzle) -> Puzzle:
    """Move a puzzle's digits to the variant's grid, provided that none of its rules is lost."""
    if variant is None:
        return puzzle
    grid = puzzle.grid
    if (grid.rows, grid.columns) != (variant.grid.rows, variant.grid.columns):
        fitted = resized(variant, grid.rows) if grid.rows == grid.columns else None
        if fitted is None:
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
        warnings=list(dict.fromkeys([*variant.warnings, *puzzle.warnings])),
    )
