"""Moved to `foreign`."""

from ..foreign.detection import _author
from ..foreign.sudokumaker.reader import from_json  # noqa: F401


def recognises(keys):
    return _author({key.lower(): value for key, value in keys.items()}) == "SudokuMaker"
