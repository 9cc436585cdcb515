"""Links that open a puzzle in f-puzzles or SudokuPad."""

import json
import warnings
from urllib.parse import quote

from ...core.filling import Filling
from ...core.puzzle import Puzzle
from ..holding import CannotHold, flattened
from . import lzstring
from .fpuzzles.writer import to_json
from .setters import Keys
from .sudokupad.writer import to_picture


def fpuzzles_json(puzzle: Puzzle) -> str:
    return json.dumps(to_json(puzzle))


def fpuzzles_link(puzzle: Puzzle) -> str:
    return f"https://www.f-puzzles.com/?load={_pack(to_json(puzzle))}"


def sudokupad_link(puzzle: Puzzle, solution: Filling | None = None) -> str:
    """A link that keeps the rules as rules if it can, and else draws them, with a warning."""
    try:
        if puzzle.grid.digits[-1] > 9:  # a cell there, and in its stored solution, is one character
            raise CannotHold("a digit above 9")
        if not all(rule.draw for rule in (*puzzle.rules, *flattened(puzzle.rules))):
            raise CannotHold("a rule that is not drawn")
        prefix, data = "fpuzzles", to_json(puzzle, solution)
    except CannotHold as part:
        prefix, data = "scl", to_picture(puzzle, solution)
        checks = "checks an answer against the solution" if solution else "cannot check an answer"
        warnings.warn(
            f"SudokuPad has no place for {part}, so the puzzle was drawn rather than typed, with "
            f"its rules in words; the link {checks}",
            stacklevel=4,
        )
    return f"https://sudokupad.app/{prefix}{quote(_pack(data), safe='')}"


def _pack(data: Keys) -> str:
    return lzstring.compress(json.dumps(data, separators=(",", ":"), ensure_ascii=False))
