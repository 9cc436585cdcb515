"""Moved to `foreign`."""

from .foreign.solo import parse  # noqa: F401
