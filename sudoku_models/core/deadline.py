"""One time limit, shared by every stage of a job."""

import math
from time import perf_counter

from .errors import InputError


class OutOfTime(Exception):
    """Unwinds a stage whose deadline has passed. Public functions turn it into a status."""


class Deadline:
    """A moment `seconds` from now, or never."""

    __slots__ = ("_end", "_start")

    def __init__(self, seconds: float | None = None) -> None:
        if seconds is not None and not seconds >= 0:
            raise InputError(f"the time limit must be 0 seconds or more, got {seconds}")
        self._start = perf_counter()
        self._end = math.inf if seconds is None else self._start + seconds

    @property
    def elapsed(self) -> float:
        return perf_counter() - self._start

    @property
    def remaining(self) -> float:
        """Seconds left: never negative, and infinite where there is no limit."""
        return max(0.0, self._end - perf_counter())

    @property
    def passed(self) -> bool:
        return perf_counter() >= self._end

    def check(self) -> None:
        """Raise `OutOfTime` once the deadline has passed."""
        if perf_counter() >= self._end:
            raise OutOfTime

    def within(self, seconds: float) -> "Deadline":
        """A deadline for one stage, which never outlasts this one."""
        return Deadline(min(seconds, self.remaining))


NEVER = Deadline()
