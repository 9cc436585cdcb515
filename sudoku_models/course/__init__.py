"""For teaching: how a model written by hand differs from a spec."""

from .checking import check_model
from .report import ModelCheck

__all__ = ["ModelCheck", "check_model"]
