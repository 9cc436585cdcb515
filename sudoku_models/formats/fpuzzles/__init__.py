"""Moved to `foreign`."""

from ..foreign.fpuzzles import from_json, recognises  # noqa: F401
