"""Moved to `foreign`."""

from ..foreign.sudokumaker import from_json, recognises  # noqa: F401
