"""The JSON of SudokuMaker, from its links and its files."""

from .reader import from_json, recognises

__all__ = ["from_json", "recognises"]
