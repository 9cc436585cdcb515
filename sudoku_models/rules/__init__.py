"""The rule catalogue. Importing it registers every built-in rule type."""

from ..core.rule import Distinct
from .cages import Cage, EqualSums
from .regions import Regions

__all__ = ["Cage", "Distinct", "EqualSums", "Regions"]
