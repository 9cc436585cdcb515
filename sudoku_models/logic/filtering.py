"""Moved to the engine."""

from ..engine.filtering import Filter, Supports

__all__ = ["Filter", "Supports"]
