"""Writing a puzzle for others. A SudokuPad link carries the answer, so that it can check one."""

import warnings

from ..core.deadline import Deadline, OutOfTime
from ..core.filling import Filling
from ..core.puzzle import Puzzle
from ..formats import load, writing
from ..formats.reading import Source
from .options import Settings
from .query import Query

TIME_LIMIT = 30.0


def convert(puzzle: Source, format: str = "spec", *, time_limit: float | None = TIME_LIMIT) -> str:
    """The puzzle as text that `load` reads back with the same solutions.

    `format` is `spec`, `line`, `grid`, `sdk`, `sdx`, `csv`, `tsv`, `fpuzzles`, `fpuzzles-json`,
    `sudokupad`, `iss` or `iss-link`. A line or a link comes without a line end. Raises
    `InputError`, naming the part, if the format has no place for some part of the puzzle.

    A SudokuPad link draws the rules that it cannot hold, with a Python warning. It stores the
    solution, if that is shown to be the only one within `time_limit` seconds.

    >>> convert(Puzzle(size=4, givens={"r1c2": 3}), "line")
    '.3..............'
    """
    deadline = Deadline(Settings(time_limit=time_limit).time_limit)
    puzzle, known = load(puzzle), writing.FORMATS[writing.format_name(format)]
    solution = None
    try:
        if known.holds_solution:
            solution = only_solution(puzzle, deadline)
    except OutOfTime:
        warnings.warn("the link cannot check an answer: the time limit came first", stacklevel=2)
    return writing.convert(puzzle, format, solution)


def only_solution(puzzle: Puzzle, deadline: Deadline) -> Filling | None:
    """The one solution of the puzzle as it was set, whatever a player has added, if it has one."""
    found = Query(puzzle.with_givens(puzzle.givens), deadline).solutions(2)
    return found[0] if len(found) == 1 else None
