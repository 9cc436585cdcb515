"""Mixed-integer programs: three encodings, offered as PuLP problems and to several solvers."""

from .assignment import AssignmentModel
from .big_m import BigMModel
from .extended import ExtendedModel

__all__ = ["AssignmentModel", "BigMModel", "ExtendedModel"]
