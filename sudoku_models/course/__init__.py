"""For teaching: how a model written by hand differs from a spec, and the course's exercises."""

from .checking import check_model
from .exercises import check
from .report import ModelCheck

__all__ = ["ModelCheck", "check", "check_model"]
