"""Giving a puzzle what reading found beside it: warnings, and a name."""

from copy import copy

from ..core.puzzle import Puzzle


def with_warnings(puzzle: Puzzle, *warnings: str) -> Puzzle:
    """A copy with more warnings, each once. `replace` would validate it all again."""
    if warnings:
        puzzle = copy(puzzle)
        vars(puzzle)["warnings"] = tuple(dict.fromkeys([*puzzle.warnings, *warnings]))
    return puzzle


def with_name(fresh: Puzzle, name: str) -> Puzzle:
    """Name a puzzle that nobody else has seen yet."""
    vars(fresh)["name"] = name or fresh.name
    return fresh
