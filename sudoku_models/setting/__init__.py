"""Making puzzles, and finding out what a draft still lacks."""

from .generating import SettingWarning, generate, generate_all
from .graphs import LayoutReport, constraint_graph, layout
from .repairs import Repair, repair
from .reviews import Review, review
from .true_candidates import Candidates, candidates

__all__ = [
    "Candidates",
    "LayoutReport",
    "Repair",
    "Review",
    "SettingWarning",
    "candidates",
    "constraint_graph",
    "generate",
    "generate_all",
    "layout",
    "repair",
    "review",
]
