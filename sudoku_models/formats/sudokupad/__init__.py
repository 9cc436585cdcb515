"""Moved to `foreign`."""

from ..foreign.sudokupad import from_json, recognises  # noqa: F401
