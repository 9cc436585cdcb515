"""Moved to the engine."""

from ..engine.bits import Memo, bits_of, members, union

__all__ = ["Memo", "bits_of", "members", "union"]
