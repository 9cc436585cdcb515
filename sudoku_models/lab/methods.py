"""The methods of an experiment: which back ends, encodings, solvers and parameters go together."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ..backends import BACKENDS, backend_named, checked_parameters, encoding_of
from ..backends.parameters import Parameter, Parameters, UnknownParameter
from ..backends.registry import backend_for, backend_with
from ..core.errors import InputError, SudokuError, excerpt, unknown_name
from .own_models import Builder

_SETS = ("default", "tuned")


@dataclass(frozen=True)
class Method:
    backend: str
    encoding: str
    builder: Builder | None = None
    """What makes the model, if it is a user's own."""
    solver: str = ""
    tuned: bool = False
    overrides: Parameters = field(default_factory=dict)

    @property
    def tuning(self) -> str:
        """Its parameters in a few words."""
        words = ["tuned"] if self.tuned else []
        words += [f"{name}={value}" for name, value in sorted(self.overrides.items())]
        return " ".join(words) or "default"


def listed(option: str, values: Any) -> list[Any]:
    """An option's values, whether it was given one or several."""
    if isinstance(values, str | os.PathLike | Mapping) or not isinstance(values, Iterable):
        return [values]
    if not (found := list(values)):
        raise InputError(f"{option}: expected at least one")
    return found


def registered(backends: Any, encodings: Any, solvers: list[str]) -> list[Method]:
    """The encodings asked for. An optional back end comes in by its name, encoding or solver."""
    if backends is None:
        named = set(map(backend_for, solvers))
        kinds = [name for name, it in BACKENDS.items() if not it.optional or name in named]
    else:
        kinds = listed("backends", backends)
    known = [Method(kind, name) for kind in kinds for name in backend_named(kind).encodings]
    if encodings is None:
        return known
    chosen = []
    for encoding in listed("encodings", encodings):
        owners = [method for method in known if method.encoding == encoding]
        if not owners and backends is None and (owner := backend_with(encoding)):
            owners = [Method(owner, encoding)]
        if not owners and len(kinds) == 1:
            encoding_of(kinds[0], encoding)
        if not owners:
            raise unknown_name("encoding", encoding, [method.encoding for method in known])
        chosen += owners
    # A back end that was named, but none of whose encodings was, gets its default.
    covered = {method.backend for method in chosen}
    left = [] if backends is None else [kind for kind in kinds if kind not in covered]
    return [Method(kind, encoding_of(kind, None)) for kind in left] + chosen


def with_solvers(methods: list[Method], solvers: list[str]) -> list[Method]:
    """Each solver goes to the back ends that have it. One that has none of them gets its own."""
    # Those with a choice of solvers come first, since theirs is the refusal to show.
    backends = sorted(
        {it.backend for it in methods}, key=lambda it: (BACKENDS[it].solver == it, it)
    )
    own: dict[str, list[str]] = {backend: [] for backend in backends}
    for solver in solvers:
        refusals = []
        for backend in backends:
            try:
                checked_parameters(backend, None, solver, None)
                own[backend].append(solver)
            except SudokuError as refusal:
                refusals.append(refusal)
        if len(refusals) == len(backends):
            raise refusals[0]
    return [
        replace(method, solver=solver)
        for method in methods
        for solver in own[method.backend] or [BACKENDS[method.backend].solver]
    ]


def with_parameters(methods: list[Method], sets: Any, overrides: Any) -> Iterator[Method]:
    """Each method with each set of parameters."""
    if not isinstance(overrides, Mapping):
        raise InputError(f"overrides: expected a dictionary, got {excerpt(overrides)}")
    axis = []
    for each in listed("parameters", sets):
        if not isinstance(each, Mapping) and each not in _SETS:
            raise unknown_name("set of parameters", each, _SETS)
        given = {**each, **overrides} if isinstance(each, Mapping) else overrides
        axis.append((each == "tuned", _shared_out(methods, given)))
    for number, method in enumerate(methods):
        for tuned, shares in axis:
            yield replace(method, tuned=tuned, overrides=shares[number])


def _shared_out(methods: list[Method], given: Mapping[str, object]) -> list[dict[str, Parameter]]:
    """Each parameter goes to the solvers that know it, and there must be one."""
    shares: list[dict[str, Parameter]] = [{} for _ in methods]
    for name, value in given.items():
        refusals = {}
        for method, share in zip(methods, shares, strict=True):
            encoding = None if method.builder else method.encoding
            try:
                share |= checked_parameters(method.backend, encoding, method.solver, {name: value})
            except UnknownParameter as refusal:
                refusals[method.solver] = str(refusal)
        if not any(name in share for share in shares):
            raise InputError(". Also ".join(refusals.values()))
    return shares
