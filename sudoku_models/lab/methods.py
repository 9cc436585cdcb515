"""The methods of an experiment: which back ends, encodings, solvers and parameters go together."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

from ..backends import BACKENDS, backend_named, checked_parameters, encoding_of
from ..backends.own_models import backend_of
from ..backends.parameters import Parameters, UnknownParameter
from ..backends.registry import backend_for, backend_with
from ..core.errors import InputError, SudokuError, excerpt, located, unknown_name
from ..core.puzzle import Puzzle

Builder: TypeAlias = Callable[[Puzzle], tuple[Any, Any]]
"""Gives a puzzle's model and its cell variables, as `check_model` takes them."""

_SETS = ("default", "tuned")


class Method(NamedTuple):
    backend: str
    encoding: str
    builder: Builder | None = None
    """What makes the model, if it is a user's own."""
    solver: str = ""
    tuned: bool = False
    overrides: Parameters = {}  # noqa: RUF012

    @property
    def tuning(self) -> str:
        """Its parameters in a few words."""
        words = [f"{name}={value}" for name, value in sorted(self.overrides.items())]
        return " ".join(["tuned", *words] if self.tuned else words) or "default"


def axis(option: str, values: Any) -> list[Any]:
    """An option's values, whether it was given one or several."""
    if isinstance(values, str | os.PathLike | Mapping) or not isinstance(values, Iterable):
        return [values]
    if not (found := list(values)):
        raise InputError(f"{option}: expected at least one")
    return found


def our_methods(backends: Any, encodings: Any, solvers: list[str]) -> list[Method]:
    """The encodings asked for. An optional back end comes in by its name, encoding or solver."""
    owners = set(map(backend_for, solvers))
    usual = [name for name, it in BACKENDS.items() if not it.optional or name in owners]
    kinds = usual if backends is None else axis("backends", backends)
    known = [Method(kind, name) for kind in kinds for name in backend_named(kind).encodings]
    if encodings is None:
        return known
    chosen = []
    for encoding in axis("encodings", encodings):
        fitting = [method for method in known if method.encoding == encoding]
        if not fitting and backends is None and (owner := backend_with(encoding)):
            fitting = [Method(owner, encoding)]
        if not fitting:
            if len(kinds) == 1:
                encoding_of(kinds[0], encoding)  # whose refusal says more
            raise unknown_name("encoding", encoding, {method.encoding for method in known})
        chosen += fitting
    # A back end that was named, but none of whose encodings was, gets its default.
    left = [kind for kind in kinds if backends and kind not in {it.backend for it in chosen}]
    return [Method(kind, encoding_of(kind, None)) for kind in left] + chosen


def own_method(name: str, builder: Builder, sample: Puzzle) -> Method:
    """Its back end is told by what it makes of a puzzle. Its own exceptions pass, with lines."""
    with located(f"models: {name}"):
        if not callable(builder):
            raise InputError(f"expected a function of a puzzle, got {excerpt(builder)}")
        backend = backend_of(model_and_cells(builder(sample))[0])
        if name in BACKENDS[backend].encodings:
            raise InputError("that is the name of an encoding; choose another")
    return Method(backend, str(name), builder)


def model_and_cells(made: Any) -> Any:
    if not isinstance(made, tuple | list) or len(made) != 2:
        raise InputError(f"expected (model, cells), got {excerpt(made)}")
    return made


def with_solvers(methods: list[Method], solvers: list[str]) -> list[Method]:
    """Each solver goes to its own back end if that is among them, or else to all that have it.

    A back end that has none of the solvers gets its default.
    """
    taken: dict[str, list[str]] = {method.backend: [] for method in methods}
    for solver in solvers:
        owner = backend_for(solver)
        refusals = []
        for backend in (offered := [owner] if owner in taken else list(taken)):
            try:
                checked_parameters(backend, None, solver, None)
                taken[backend].append(solver)
            except SudokuError as refusal:
                refusals.append(refusal)
        if len(refusals) == len(offered):
            raise refusals[-1]
    return [
        method._replace(solver=solver)
        for method in methods
        for solver in taken[method.backend] or [BACKENDS[method.backend].solver]
    ]


def with_parameters(methods: list[Method], sets: Any, overrides: Any) -> Iterator[Method]:
    """Each method with each set of parameters."""
    if not isinstance(overrides, Mapping):
        raise InputError(f"overrides: expected a dictionary, got {excerpt(overrides)}")
    columns = []
    for each in axis("parameters", sets):
        if not isinstance(each, Mapping) and each not in _SETS:
            raise unknown_name("set of parameters", each, _SETS)
        given = {**each, **overrides} if isinstance(each, Mapping) else overrides
        columns.append(_share_out([it._replace(tuned=each == "tuned") for it in methods], given))
    for row in zip(*columns, strict=True):
        yield from row


def _share_out(methods: list[Method], given: Mapping[str, object]) -> list[Method]:
    """Each parameter goes to the solvers that know it, and there must be one."""
    for name, value in given.items():
        refusals = {}
        for number, method in enumerate(methods):
            encoding = None if method.builder else method.encoding
            try:
                share = checked_parameters(method.backend, encoding, method.solver, {name: value})
                methods[number] = method._replace(overrides={**method.overrides, **share})
            except UnknownParameter as refusal:
                refusals[method.solver] = str(refusal)
        if not any(name in method.overrides for method in methods):
            raise InputError(". Also ".join(refusals.values()))
    return methods
