"""Moved to the engine."""

from ..engine.sums import SumFilter

__all__ = ["SumFilter"]
