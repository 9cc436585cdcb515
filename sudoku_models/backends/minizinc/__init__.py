"""MiniZinc: a readable model with global constraints, for Gecode or any solver that it has."""

from .search import MiniZincModel

__all__ = ["MiniZincModel"]
