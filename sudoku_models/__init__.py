"""Model Sudoku variants once; solve them by logic, CP-SAT or MIP."""

from .core.puzzle import Puzzle
from .formats import dump, load, load_all

__all__ = ["Puzzle", "dump", "load", "load_all"]
