"""The options that every search takes."""

import os
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from numbers import Integral, Real
from typing import Any, TypedDict

from ..backends import checked_parameters
from ..backends.interface import Parameter, Run
from ..core.deadline import Deadline
from ..core.errors import InputError, excerpt, unknown_name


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
    parameters: Mapping[str, Parameter] | None
    log: bool | Callable[[str], object]


LOGIC_LEVELS = ("none", "basic", "full")
_OF_A_MODEL = ("backend", "encoding", "solver", "logic", "implied", "symmetry", "parameters", "log")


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
    parameters: Mapping[str, Parameter] = field(default_factory=dict)
    """The solver's own parameters."""
    log: bool | Callable[[str], object] = False
    """Whether the solver's log goes to standard error, or a function that takes its lines."""
    tuned: bool = True
    """Whether the solver starts from our parameters, or from its own defaults."""
    fastest: bool = False
    """Whether the kernel goes first, as it does where the user names no option of a model."""

    def __post_init__(self) -> None:
        checked = checked_parameters(self.backend, self.encoding, self.solver, self.parameters)
        object.__setattr__(self, "parameters", checked)
        if self.time_limit is not None and not isinstance(self.time_limit, Real):
            raise InputError(f"the time limit must be in seconds, got {excerpt(self.time_limit)}")
        Deadline(self.time_limit)
        if self.logic not in LOGIC_LEVELS:
            raise unknown_name("logic level", self.logic, LOGIC_LEVELS)
        for name, switch in (("implied", self.implied), ("symmetry", self.symmetry)):
            if switch not in (None, True, False):
                raise InputError(f"{name} must be True or False, got {switch!r}")
        if self.workers is not None:
            object.__setattr__(self, "workers", whole_number("workers", self.workers, 1))
        object.__setattr__(self, "seed", whole_number("the seed", self.seed, 0, 2**31 - 1))

    def replace(self, **changes: Any) -> "Settings":
        return replace(self, **changes)

    def enabled(self, switch: bool | None) -> bool:
        return self.logic != "none" if switch is None else switch

    def run(self, deadline: Deadline) -> Run:
        log = self.log if callable(self.log) else partial(print, file=sys.stderr)
        workers = self.workers or cores()
        return Run(
            deadline,
            self.solver,
            workers,
            self.seed,
            self.parameters,
            self.tuned,
            log if self.log else None,
        )


def settings_from(options: Options) -> Settings:
    """Check a user's options. One that is None is left at its default."""
    if strangers := options.keys() - Options.__annotations__.keys():
        raise unknown_name("option", min(strangers), Options.__annotations__)
    named: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    for name in ("parameters", "log"):
        if named.get(name) in ({}, False):
            del named[name]
    if named.get("backend") == "search" and "logic" not in named:
        named = {"logic": "none", "implied": True, "symmetry": True} | named
    return Settings(**named, fastest=named.keys().isdisjoint(_OF_A_MODEL))


def whole_number(name: str, value: object, least: int, most: int | None = None) -> int:
    """A user's number as an `int`. Raises `InputError` unless it is whole and in range."""
    if not isinstance(value, Integral) and not (isinstance(value, float) and value.is_integer()):
        raise InputError(f"{name} must be a whole number, got {excerpt(value)}")
    number = int(value)
    if number < least or (most is not None and number > most):
        allowed = f"{least} or more" if most is None else f"from {least} to {most}"
        raise InputError(f"{name} must be {allowed}, got {value}")
    return number


def cores() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
