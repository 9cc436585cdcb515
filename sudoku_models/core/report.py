"""The base of everything that answers a user's question."""

from enum import StrEnum
from typing import TYPE_CHECKING, Any

from .display import Displayable
from .view import View


class Status(StrEnum):
    UNIQUE = "unique"
    MULTIPLE = "multiple"
    NONE = "none"
    SOLVED = "solved"
    """A solution was found, but its uniqueness or optimality was not proved."""
    OPTIMAL = "optimal"
    TIMEOUT = "timeout"
    ERROR = "error"

    @classmethod
    def of(cls, count: int, complete: bool) -> "Status":
        """The verdict on `count` solutions, which are all that there are if `complete`."""
        if count > 1:
            return cls.MULTIPLE
        if count:
            return cls.UNIQUE if complete else cls.SOLVED
        return cls.NONE if complete else cls.TIMEOUT


class Report(Displayable):
    """A subclass gives `status`, as a field or a property, and `__str__` and `details`.

    It overrides `timed_out` if a limit can cut it short under another status, and `view` if it
    has a grid to show.
    """

    if TYPE_CHECKING:  # at run time, a property here would stand in the way of a field

        @property
        def status(self) -> str: ...

    @property
    def timed_out(self) -> bool:
        """Whether a limit cut the work short."""
        return self.status == Status.TIMEOUT

    def details(self) -> dict[str, Any]:
        """The report's own JSON keys."""
        return {}

    def to_json(self) -> dict[str, Any]:
        return {"status": str(self.status), **self.details(), "timed_out": self.timed_out}

    def view(self) -> View:
        return View(str(self))
