"""Writers for the formats that hold digits and perhaps a region map, but no rules."""

from collections.abc import Iterable

from ...core.cells import SYMBOLS, Cell, letters
from ...core.filling import Filling
from ...core.puzzle import Puzzle
from .. import bare
from ..holding import CannotHold, require_square
from .tokens import is_map


def line(puzzle: Puzzle) -> str:
    """The givens, then any region map. With pencil marks, one character for each candidate."""
    _require_bare(puzzle, candidates=True, regions=not puzzle.candidates)
    if not puzzle.candidates:
        drawn = f" {''.join(_labels(puzzle))}" if _is_jigsaw(puzzle) else ""
        return f"{puzzle.givens}{drawn}"
    grid = puzzle.grid
    if grid.rows < 6:
        raise CannotHold(f"the pencil marks of a {grid}")
    return "".join(
        SYMBOLS[digit] if digit in _left(puzzle, cell) else "."
        for cell in grid.cells
        for digit in grid.digits
    )


def grid(puzzle: Puzzle) -> str:
    """A row to a line, with borders between the boxes."""
    _require_bare(puzzle, regions=True)
    if _is_jigsaw(puzzle) or not isinstance(puzzle.grid.layout, tuple):
        return _table(puzzle, str(puzzle.givens), "")
    height, width = puzzle.grid.layout
    rows = bare.in_pieces(bare.in_pieces(str(puzzle.givens), width), height)
    bands = bare.in_pieces(["|".join(map(str, row)) + "\n" for row in rows], height)
    return ("+".join(["-" * width] * height) + "\n").join(map("".join, bands))


def sdk(puzzle: Puzzle) -> str:
    """A row to a line. A player's entries go into a `[State]` section."""
    _require_bare(puzzle, entries=True)
    givens = _table(puzzle, str(puzzle.givens), "")
    if not puzzle.entries:
        return givens
    state = Filling(puzzle.grid, {**puzzle.givens, **puzzle.entries})
    return f"[Puzzle]\n{givens}[State]\n{_table(puzzle, str(state), '')}"


def sdx(puzzle: Puzzle) -> str:
    """Each cell's candidates, with `u` before a player's entry."""
    _require_bare(puzzle, entries=True, candidates=True)
    if puzzle.grid.rows > 9:
        raise CannotHold(f"a {puzzle.grid}")
    cells = []
    for cell in puzzle.grid.cells:
        if not (left := _left(puzzle, cell)):
            raise CannotHold(f"{cell} with no candidate left")
        cells.append(("u" if cell in puzzle.entries else "") + "".join(map(str, left)))
    return _table(puzzle, cells, " ")


def csv(puzzle: Puzzle, delimiter: str = ",") -> str:
    """A row to a line, as numbers, with 0 for a blank."""
    _require_bare(puzzle, regions=True)
    return _table(puzzle, (str(puzzle.givens.get(c, 0)) for c in puzzle.grid.cells), delimiter)


def tsv(puzzle: Puzzle) -> str:
    return csv(puzzle, "\t")


def _require_bare(
    puzzle: Puzzle, *, regions: bool = False, entries: bool = False, candidates: bool = False
) -> None:
    """Refuse all that the format has no place for. The flags say what it does have one for."""
    if puzzle.rules:
        raise CannotHold(f"the rule {puzzle.rules[0].title!r}")
    require_square(puzzle)
    grid = puzzle.grid
    if not bare.SMALLEST_SIDE <= grid.rows <= bare.LARGEST_SIDE:
        raise CannotHold(f"a {grid}")
    if _is_jigsaw(puzzle) and not (regions and is_map(_labels(puzzle))):
        if isinstance(grid.layout, tuple):
            raise CannotHold("boxes of {} rows by {} columns".format(*grid.layout))
        raise CannotHold("these irregular regions" if grid.layout else "a grid without boxes")
    if puzzle.entries and (not entries or puzzle.entries.keys() & puzzle.givens.keys()):
        raise CannotHold("a player's entries")
    if puzzle.candidates and not candidates:
        raise CannotHold("pencil marks")


def _is_jigsaw(puzzle: Puzzle) -> bool:
    """Whether the regions are other than those that a reader assumes."""
    return puzzle.grid.layout != bare.classic(puzzle.grid.rows).grid.layout


def _labels(puzzle: Puzzle) -> list[str]:
    label = {c: letters(n) for n, (_, cells) in enumerate(puzzle.grid.regions) for c in cells}
    return [label.get(cell, ".") for cell in puzzle.grid.cells]


def _left(puzzle: Puzzle, cell: Cell) -> list[int]:
    """The digits that the clues in a cell allow."""
    placed = {filled[cell] for filled in (puzzle.givens, puzzle.entries) if cell in filled}
    return [n for n in puzzle.candidates.get(cell, puzzle.grid.digits) if placed <= {n}]


def _table(puzzle: Puzzle, cells: Iterable[str], gap: str) -> str:
    """The cells in rows, and below them the region map, if one is needed."""
    tables = [list(cells), _labels(puzzle)] if _is_jigsaw(puzzle) else [list(cells)]
    rows = (bare.in_pieces(table, puzzle.grid.rows) for table in tables)
    return "\n".join("".join(gap.join(row) + "\n" for row in each) for each in rows)
