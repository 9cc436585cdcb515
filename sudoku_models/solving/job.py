"""Moved to `query` and `solve.result_of`."""

from typing import Any

from .query import Query
from .solve import result_of


class Job:
    def __init__(self, puzzle: Any, settings: Any, model: Any = None, deadline: Any = None) -> None:
        from ..core.deadline import Deadline
        from ..implied.symmetry import Symmetry

        self.puzzle, self.settings, self.model, self.symmetry = puzzle, settings, model, Symmetry()
        self.deadline = deadline or Deadline(settings.time_limit)

    def solve(self, *, first: bool) -> Any:
        keys = {"model": self.model, "symmetry": self.symmetry}
        query = Query(self.puzzle, self.deadline, self.settings, **keys)
        result, self.model = result_of(query, first=first), query.model
        return result
