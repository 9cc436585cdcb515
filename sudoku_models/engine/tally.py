"""What a search is to find, and how far it has come."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from types import MappingProxyType

from ..core.primitives import Variable

Assignment = dict[Variable, int]
Within = Mapping[Variable, Collection[int]]
"""Some variables, each with some of its values."""
ANY: Within = MappingProxyType({})


@dataclass(slots=True)
class Tally:
    """A search updates it as it goes, so that a time limit or Ctrl-C loses nothing."""

    found: Callable[[Assignment], bool]
    """Takes a solution, and says whether to go on."""
    limit: int | None = None
    listed: int | None = None
    """Past this many solutions, a search may add to `count` without calling `add`."""
    count: int = 0
    nodes: int = 0
    """It stays 0 where propagation alone settles the matter."""
    exhausted: bool = False
    """Whether the search has proved that there are no more solutions."""

    def add(self, assignment: Assignment) -> bool:
        go_on = self.found(assignment)
        self.count += 1
        return go_on and self.count != self.limit
