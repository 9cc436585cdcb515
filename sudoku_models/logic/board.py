"""Moved to the engine."""

from ..engine.board import Board, House

__all__ = ["Board", "House"]
