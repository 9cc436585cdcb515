"""What a search is to find, and how far it has come."""

from collections.abc import Callable
from dataclasses import dataclass

from ..core.primitives import Variable

Assignment = dict[Variable, int]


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

    def add(self, assignment: Assignment) -> bool:
        go_on = self.found(assignment)
        self.count += 1
        return go_on and self.count != self.limit
