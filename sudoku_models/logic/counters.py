"""Moved to the engine."""

from ..engine.counters import CLASH, Counters

__all__ = ["CLASH", "Counters"]
