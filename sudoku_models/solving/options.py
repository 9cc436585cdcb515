"""The options that every search takes."""

import sys
from collections.abc import Callable, Mapping
from functools import partial
from numbers import Integral
from typing import Annotated, Any, Self, TypedDict

from pydantic import Field, PositiveInt, SkipValidation

from ..backends import checked_parameters
from ..backends.interface import Parameter, Run
from ..core.deadline import Deadline
from ..core.errors import InputError, excerpt, unknown_name
from ..core.fields import SpecData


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


class Settings(SpecData):
    """`Options`, checked and with their defaults."""

    backend: str = "cpsat"
    encoding: str | None = None
    """By default, the one that is best for the puzzle."""
    solver: str | None = None
    logic: str = "basic"
    implied: bool | None = None
    """Whether the model gets implied sums. By default it does unless `logic` is `none`."""
    symmetry: bool | None = None
    """Whether digit symmetry is broken. By default it is unless `logic` is `none`."""
    time_limit: SkipValidation[float | None] = None
    """Seconds for the whole job: reading, logic, building and search."""
    workers: PositiveInt | None = None
    """The solver's threads. By default a hard puzzle gets every core."""
    seed: Annotated[int, Field(ge=0, lt=2**31)] = 0
    parameters: SkipValidation[Mapping[str, Parameter]] = Field(default_factory=dict)
    """The solver's own parameters."""
    log: bool | Callable[[str], object] = False
    """Whether the solver's log goes to standard error, or a function that takes its lines."""
    tuned: bool = True
    """Whether the solver starts from our parameters, or from its own defaults."""
    fastest: bool = False
    """Whether the engine goes first, as it does where the user names no option of a model."""
    repeatable: bool = False
    """Whether an interpreted engine gets a compiled one's budgets, and so finds the same grids."""

    def __init__(self, /, **keys: Any) -> None:
        super().__init__(**keys)
        Deadline(self.time_limit)
        if self.logic not in LOGIC_LEVELS:
            raise unknown_name("logic level", self.logic, LOGIC_LEVELS)
        checked = checked_parameters(self.backend, self.encoding, self.solver, self.parameters)
        vars(self)["parameters"] = checked

    def replace(self, **changes: Any) -> Self:
        return type(self)(**vars(self) | changes)

    def enabled(self, switch: bool | None) -> bool:
        return self.logic != "none" if switch is None else switch

    def run(self, deadline: Deadline) -> Run:
        log = self.log if callable(self.log) else partial(print, file=sys.stderr)
        return Run(
            deadline,
            self.solver,
            self.workers or cores(),
            self.seed,
            self.parameters,
            self.tuned,
            log if self.log else None,
        )


ONE_THREAD = Settings(workers=1, fastest=True)
"""For the questions that the toolkit asks of itself."""
REPEATABLE = ONE_THREAD.replace(repeatable=True)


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
    from loky import cpu_count

    return int(cpu_count())
