"""The JSON of f-puzzles, which SudokuPad and several solvers also take."""

from .reader import from_json, recognises
from .writer import to_json

__all__ = ["from_json", "recognises", "to_json"]
