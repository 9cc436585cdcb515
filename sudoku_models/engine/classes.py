"""What the rest of the package uses of the files that are compiled, here as they are written."""

from .filter import supports
from .filters import filter_for
from .scratch import scratch_for
from .search import DepthFirst
from .variables import Variables, domain_of, rank_of
from .wiring import Wiring

__all__ = [
    "DepthFirst",
    "Variables",
    "Wiring",
    "domain_of",
    "filter_for",
    "rank_of",
    "scratch_for",
    "supports",
]
