"""The strings and links of the Interactive Sudoku Solver (ISS)."""

from .reading import parse
from .writing import link, write

__all__ = ["link", "parse", "write"]
