"""Looking at models: comparing them, relaxing them, and writing them out."""

from .comparison import Comparison
from .experiment import compare
from .exporting import export
from .intervals import Ratio
from .relaxation import Relaxation, relax
from .trial import Trial

__all__ = ["Comparison", "Ratio", "Relaxation", "Trial", "compare", "export", "relax"]
