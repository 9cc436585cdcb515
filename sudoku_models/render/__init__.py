"""Text, pictures and pages of puzzles, results and steps.

Only `text` is loaded at once: the command line needs it for every answer.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .text import text

if TYPE_CHECKING:
    from .dependencies import dependency_graph
    from .drawing import beside, draw, svg
    from .notebook import mimebundle
    from .page import walkthrough
    from .printing import sheet
    from .scene import Picture
    from .trees import Tree

__all__ = [
    "Picture",
    "Tree",
    "beside",
    "dependency_graph",
    "draw",
    "mimebundle",
    "sheet",
    "svg",
    "text",
    "walkthrough",
]

_HOMES = {
    "Picture": "scene",
    "Tree": "trees",
    "beside": "drawing",
    "dependency_graph": "dependencies",
    "draw": "drawing",
    "mimebundle": "notebook",
    "sheet": "printing",
    "svg": "drawing",
    "walkthrough": "page",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
