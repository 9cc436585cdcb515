"""OR-Tools CP-SAT."""

from .boolean import BooleanModel
from .integer import IntegerModel

__all__ = ["BooleanModel", "IntegerModel"]
