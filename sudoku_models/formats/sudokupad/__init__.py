"""SudokuPad's own JSON, which says how a puzzle looks rather than what its rules are."""

from .reader import from_json, recognises
from .zipped import unzip

__all__ = ["from_json", "recognises", "unzip"]
