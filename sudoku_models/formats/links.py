"""Moved to `foreign`."""

from .foreign.links import parse  # noqa: F401
