"""Moved to `foreign`."""

from ..foreign.iss.reading import parse  # noqa: F401
