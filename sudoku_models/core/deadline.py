"""One time limit, shared by every stage of a job."""

import math
from collections.abc import Callable
from numbers import Real
from time import perf_counter

from .errors import InputError, excerpt


class OutOfTime(Exception):
    """Unwinds a stage whose deadline has passed. Public functions turn it into a status."""


class Deadline:
    """A moment `seconds` from now by `clock`, or never."""

    __slots__ = ("_end", "_outer", "_start", "clock")

    def __init__(
        self, seconds: float | None = None, clock: Callable[[], float] = perf_counter
    ) -> None:
        if seconds is not None and not (isinstance(seconds, Real) and float(seconds) >= 0):
            raise InputError(f"the time limit must be 0 seconds or more, got {excerpt(seconds)}")
        self.clock = clock
        self._start = clock()
        self._end = math.inf if seconds is None else self._start + seconds
        self._outer: Deadline | None = None

    @property
    def elapsed(self) -> float:
        return self.clock() - self._start

    @property
    def remaining(self) -> float:
        """Seconds left: never negative, and infinite where there is no limit."""
        own = max(0.0, self._end - self.clock())
        return own if self._outer is None else min(own, self._outer.remaining)

    @property
    def passed(self) -> bool:
        return self.clock() >= self._end or (self._outer is not None and self._outer.passed)

    def check(self) -> None:
        """Raise `OutOfTime` once the deadline has passed."""
        if self.clock() >= self._end:
            raise OutOfTime
        if self._outer is not None:
            self._outer.check()

    def cancel(self) -> None:
        """End now, with every stage made by `within`. Another thread may call this."""
        self._end = -math.inf

    def within(self, seconds: float) -> "Deadline":
        """A deadline for one stage, which never outlasts this one."""
        stage = Deadline(seconds, self.clock)
        stage._outer = self
        return stage


NEVER = Deadline()
