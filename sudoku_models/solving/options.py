"""The options that every search takes."""

import os
from dataclasses import dataclass, fields
from typing import TypedDict

from ..backends import check_solver, encoding_of
from ..backends.interface import Run
from ..core.deadline import Deadline
from ..core.errors import InputError, unknown_name
from ..logic.engine import LEVELS


class Options(TypedDict, total=False):
    """Keyword arguments of `solve` and its kin. `Settings` says what they mean."""

    backend: str
    encoding: str | None
    solver: str | None
    logic: str
    implied: bool | None
    symmetry: bool | None
    time_limit: float | None
    workers: int | None
    seed: int


@dataclass(frozen=True)
class Settings:
    """`Options`, checked and with their defaults."""

    backend: str = "cpsat"
    encoding: str | None = None
    solver: str | None = None
    """The MIP solver, if not HiGHS."""
    logic: str = "basic"
    implied: bool | None = None
    """Whether the model gets implied sums. By default it does unless `logic` is `none`."""
    symmetry: bool | None = None
    """Whether digit symmetry is broken. By default it is unless `logic` is `none`."""
    time_limit: float | None = None
    """Seconds for the whole job: reading, logic, building and search."""
    workers: int | None = None
    """The solver's threads. By default a hard puzzle gets every core."""
    seed: int = 0

    def __post_init__(self) -> None:
        encoding_of(self.backend, self.encoding)
        check_solver(self.backend, self.solver)
        Deadline(self.time_limit)
        if self.logic not in LEVELS:
            raise unknown_name("logic level", self.logic, LEVELS)
        for name, switch in (("implied", self.implied), ("symmetry", self.symmetry)):
            if switch not in (None, True, False):
                raise InputError(f"{name} must be True or False, got {switch!r}")
        if self.workers is not None and self.workers < 1:
            raise InputError(f"workers must be 1 or more, got {self.workers}")
        if not 0 <= self.seed < 2**31:
            raise InputError(f"the seed must be from 0 to {2**31 - 1}, got {self.seed}")

    def enabled(self, switch: bool | None) -> bool:
        return self.logic != "none" if switch is None else switch

    def run(self, deadline: Deadline) -> Run:
        return Run(deadline, self.solver, self.workers or cores(), self.seed)


_NAMES = frozenset(field.name for field in fields(Settings))


def settings_from(options: Options) -> Settings:
    for name in options.keys() - _NAMES:
        raise unknown_name("option", name, _NAMES)
    return Settings(**options)


def cores() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
