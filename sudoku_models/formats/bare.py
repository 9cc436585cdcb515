"""Givens that come without rules: the grid that they belong on, and the puzzle that they make."""

from collections.abc import Sequence
from functools import cache
from math import isqrt
from typing import Any

from ..core.cells import SYMBOLS, Cell, letters
from ..core.errors import InputError, located
from ..core.filling import BLANKS, read_digit
from ..core.grid import Grid, default_box, shared
from ..core.limits import MAX_SIDE
from ..core.puzzle import Puzzle
from ..core.wording import counted

SMALLEST_SIDE = 4
"""Smaller grids need a spec or a variant, since their text could be a row of a larger one."""

USUAL_SIDES = (4, 6, 9, 12, 16, 25)

_PLACED = "uU+"


@cache
def classic(side: int) -> Puzzle:
    """The empty grid that bare givens of this side get: with boxes, where any tile it."""
    if default_box(side, side):
        return Puzzle(size=side)
    warning = f"no boxes tile a {side}×{side} grid, so only its rows and columns were used"
    return Puzzle(size=side, regions="none", warnings=[warning])


def frame(cells: int, variant: Puzzle | None) -> Puzzle:
    """The empty puzzle that has room for this many cells."""
    if variant is not None:
        if cells not in cell_counts(variant.grid):
            expected = len(variant.grid.cells)
            raise InputError(f"found {cells} cells, but the variant's grid has {expected}")
        return variant
    side = isqrt(cells)
    if side * side == cells and SMALLEST_SIDE <= side <= MAX_SIDE:
        return classic(side)
    if cells > (MAX_SIDE + 0.5) ** 2 and abs(cells - 729) > 9:
        raise InputError(f"found {cells:,} cells; the limit is {MAX_SIDE}×{MAX_SIDE}")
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
    grid = empty.grid
    if len(cells) == len(grid.cells) and _has_marks(cells, len(grid.digits)):
        return _from_marks(cells, empty)
    try:
        return empty.with_givens(cells if isinstance(cells, str) else [cells])
    except InputError:
        if variant is None and (lettered := _from_letters(cells, empty)):
            return lettered
        raise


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


def _from_letters(cells: Sequence[str], empty: Puzzle) -> Puzzle | None:
    """Read a large grid written in letters alone, where A is 1."""
    side = empty.grid.rows
    values = {letters(n): n + 1 for n in range(side)} | dict.fromkeys([*BLANKS, "0", ""], 0)
    if side <= 9 or not all(cell.upper() in values for cell in cells):
        return None
    givens = [[values[cell.upper()] for cell in cells]]
    warning = "the letters were read as A = 1, B = 2 and so on; the answer has A for 10"
    return empty.replace(givens=givens, warnings=[*empty.warnings, warning])


def from_symbols(cells: Sequence[str], variant: Puzzle | None) -> Puzzle:
    """As `from_cells`, but a 16×16 that has `.` for a blank and 0 to F for digits is in hex."""
    if variant is None and len(cells) == 256:
        used = {cell.upper() for cell in cells}
        if {"0", "."} <= used <= {".", *SYMBOLS[:16]}:
            return _hexadecimal().with_givens("".join(cells))
    return from_cells(cells, variant)


@cache
def _hexadecimal() -> Puzzle:
    return Puzzle(size=16, digits=list(range(16)))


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


def is_region_map(cells: Sequence[str]) -> bool:
    """Whether a square of tokens is a region map: it has no blanks, and like labels cluster."""
    side = isqrt(len(cells))
    if side * side != len(cells) or not all(cell.isalnum() for cell in cells):
        return False
    if max(map(cells.count, set(cells))) > 2 * side or abs(len(set(cells)) - side) > 2:
        return False
    if side <= 9 and all(cell.isalpha() for cell in cells):
        return True
    beside = (cells[n - 1] == cells[n] != "0" for n in range(len(cells)) if n % side)
    below = (cells[n - side] == cells[n] != "0" for n in range(side, len(cells)))
    return sum(beside) + sum(below) >= len(cells) / 2


def with_regions(cells: Sequence[str], labels: Sequence[str], variant: Puzzle | None) -> Puzzle:
    """The irregular puzzle that has these givens and this region map."""
    side = isqrt(len(labels))
    if not len(cells) == len(labels) == side * side:
        raise InputError(f"the givens have {len(cells)} cells, and the region map {len(labels)}")
    drawn = "\n".join(" ".join(labels[n : n + side]) for n in range(0, len(labels), side))
    return under(variant, from_cells(cells, Puzzle(size=side, regions=drawn)))


def under(variant: Puzzle | None, puzzle: Puzzle) -> Puzzle:
    """Move a puzzle's digits to the variant's grid, provided that none of its rules is lost."""
    if variant is None:
        return puzzle
    grid = puzzle.grid
    if (grid.rows, grid.columns) != (variant.grid.rows, variant.grid.columns):
        raise InputError(f"the puzzle has a {grid}, but the variant has a {variant.grid}")
    plain_grid = grid == variant.grid or grid == classic(grid.rows).grid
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


def layout_keys(
    regions: list[list[Cell]], rows: int, columns: int
) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """The spec keys for regions given as cells, and a rule instead where they are uneven."""
    regions = sorted(sorted(region) for region in regions if region)
    side = max(rows, columns)
    in_lines = (any(len(set(axis)) == 1 for axis in zip(*cells, strict=True)) for cells in regions)
    if all(in_lines):
        return {"regions": "none"}, []
    cells = [cell for region in regions for cell in region]
    if any(len(region) != side for region in regions) or len(set(cells)) < len(cells):
        return {"regions": "none"}, [{"type": "regions", "regions": regions}]
    box = default_box(rows, columns)
    if box and regions == [
        list(cells) for _, cells in shared(Grid(rows, columns, (), box)).regions
    ]:
        return {"box": box}, []
    return {"regions": regions}, []
