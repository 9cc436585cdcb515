"""Moved to `foreign`."""

from ..foreign.iss import parse  # noqa: F401
