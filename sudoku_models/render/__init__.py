"""Text, pictures and pages of puzzles, results and steps.

Only `text` is loaded at once: the command line needs it for every answer.
"""

import lazy_loader

from .text import text  # noqa: F401

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
