"""Moved to `foreign`."""

from .foreign.unseen import prose_warnings  # noqa: F401
