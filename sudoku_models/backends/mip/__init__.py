"""Mixed-integer programs in PuLP."""

from .assignment import AssignmentModel

__all__ = ["AssignmentModel"]
