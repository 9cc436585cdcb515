"""Text, pictures and pages of puzzles, results and steps."""

from .text import text

__all__ = ["text"]
