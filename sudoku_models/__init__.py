"""Model Sudoku variants once; solve them by logic, CP-SAT or MIP."""

from .core.errors import InputError, SolverError, SudokuError
from .core.puzzle import Puzzle
from .formats import dump, load, load_all
from .solving.build import build
from .solving.result import Status
from .solving.solve import count, solutions, solve

__all__ = [
    "InputError",
    "Puzzle",
    "SolverError",
    "Status",
    "SudokuError",
    "build",
    "count",
    "dump",
    "load",
    "load_all",
    "solutions",
    "solve",
]
