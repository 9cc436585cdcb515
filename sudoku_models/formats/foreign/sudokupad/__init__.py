"""SudokuPad's own JSON, which says how a puzzle looks rather than what its rules are."""

from .compact import from_compact
from .reader import from_json, recognises
from .writer import to_json
from .zipped import unzip

__all__ = ["from_compact", "from_json", "recognises", "to_json", "unzip"]
