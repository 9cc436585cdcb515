"""The back ends and their encodings, ours and users' alike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pkgutil import resolve_name

from ..core.errors import InputError, excerpt, unknown_name
from .interface import Model
from .parameters import Parameter

ModelSource = type[Model] | str
"""A class, or `"module:Class"` for one that is to be imported on first use."""


@dataclass(frozen=True)
class Backend:
    """An entry of the registry. `register_backend` says what the fields mean."""

    title: str
    solver: str
    formats: tuple[str, ...]
    optional: bool
    encodings: dict[str, ModelSource] = field(default_factory=dict)


BACKENDS: dict[str, Backend] = {}


def register_backend(
    name: str,
    encodings: Mapping[str, ModelSource],
    *,
    title: str | None = None,
    solver: str | None = None,
    formats: Sequence[str] = (),
    optional: bool = False,
) -> None:
    """Add a back end, whose first encoding is its default. A name in use is replaced.

    `title` follows "by" in a verdict. `solver` is the default, where there is a choice.
    `formats` are the extensions that its models' `text` writes. `compare` runs an `optional`
    back end only when it is named.
    """
    if not encodings:
        raise InputError(f"the back end {name!r} needs at least one encoding")
    models = {encoding: _checked_model(model) for encoding, model in encodings.items()}
    BACKENDS[name] = Backend(title or name, solver or name, tuple(formats), optional, models)


def register_encoding(backend: str, name: str, model: ModelSource) -> None:
    """Add an encoding to a back end. A name in use is replaced."""
    backend_named(backend).encodings[name] = _checked_model(model)


def _checked_model(model: ModelSource) -> ModelSource:
    if isinstance(model, str) or (isinstance(model, type) and issubclass(model, Model)):
        return model
    raise InputError(f"an encoding is a subclass of Model, got {excerpt(model)}")


def backend_named(name: str) -> Backend:
    if name not in BACKENDS:
        raise unknown_name("back end", name, BACKENDS)
    return BACKENDS[name]


def backend_with(encoding: str | None) -> str | None:
    """The first back end that has an encoding of this name."""
    return next((name for name, each in BACKENDS.items() if encoding in each.encodings), None)


def backend_for(solver: str | None) -> str | None:
    """The first back end whose default solver this is."""
    return next((name for name, each in BACKENDS.items() if solver == each.solver), None)


def encoding_of(backend: str, encoding: str | None) -> str:
    """The encoding's name, or the back end's default. Raises `InputError` for an unknown one."""
    known = backend_named(backend).encodings
    if encoding is None:
        return next(iter(known))
    if encoding in known:
        return encoding
    if other := backend_with(encoding):
        own = ", ".join(known)
        raise InputError(
            f"the encoding {encoding!r} needs the {other} back end; {backend} has {own}"
        )
    raise unknown_name(f"{backend} encoding", encoding, known)


def model_class(backend: str, encoding: str | None = None) -> type[Model]:
    """The class that builds an encoding, which a user's own may extend."""
    model = backend_named(backend).encodings[encoding_of(backend, encoding)]
    found: type[Model] = resolve_name(model) if isinstance(model, str) else model
    return found


def checked_parameters(
    backend: str, encoding: str | None, solver: str | None, parameters: Mapping[str, object] | None
) -> dict[str, Parameter]:
    """The parameters in the solver's own types, so that `"2"` may stand for 2.

    It refuses a back end, encoding, solver or parameter that is unknown or missing. It is called
    before any work, since logic may never come to need the solver.
    """
    encoding_of(backend, encoding)
    entry = BACKENDS[backend]
    if parameters is not None and not isinstance(parameters, Mapping):
        raise InputError(f"parameters: expected a dictionary, got {excerpt(parameters)}")
    if solver in (None, entry.solver) and not parameters and not entry.optional:
        return {}
    if entry.solver == backend and solver not in (None, backend):
        owner = backend_for(solver) or "mip"
        model_class(owner).check_solver(str(solver))
        raise InputError(f"the solver {solver!r} needs the {owner} back end")
    model, solver = model_class(backend, encoding), solver or entry.solver
    model.check_solver(solver)
    return {
        name: model.parameter(solver, name, value) for name, value in (parameters or {}).items()
    }


register_backend(
    "cpsat",
    {
        "boolean": f"{__package__}.cpsat:BooleanModel",
        "integer": f"{__package__}.cpsat:IntegerModel",
    },
    title="CP-SAT",
    formats=["pbtxt"],
)
register_backend(
    "mip",
    {
        "assignment": f"{__package__}.mip:AssignmentModel",
        "big-m": f"{__package__}.mip:BigMModel",
        "extended": f"{__package__}.mip:ExtendedModel",
    },
    title="the MIP",
    solver="highs",
    formats=["lp", "mps"],
)
register_backend(
    "minizinc",
    {"global": f"{__package__}.minizinc:MiniZincModel"},
    title="MiniZinc",
    solver="gecode",
    formats=["mzn"],
    optional=True,
)
register_backend("search", {"native": f"{__package__}.search:SearchModel"}, optional=True)
