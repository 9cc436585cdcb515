"""The back ends and their encodings, ours and users' alike."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pkgutil import resolve_name

from ..core.cells import Cell
from ..core.errors import InputError, excerpt, unknown_name
from ..core.network import Network
from ..core.primitives import Linear
from .interface import Model
from .parameters import Parameter

ModelSource = type[Model] | str
"""A class, or `"module:Class"` for one that is to be imported on first use."""


@dataclass(frozen=True)
class Backend:
    """An entry of the registry. `register_backend` says what the fields mean."""

    title: str
    solvers: tuple[str, ...]
    formats: tuple[str, ...]
    optional: bool
    encodings: dict[str, ModelSource]
    best: Callable[[Network], str | None] | None

    @property
    def solver(self) -> str:
        return self.solvers[0]


BACKENDS: dict[str, Backend] = {}


def register_backend(
    name: str,
    encodings: Mapping[str, ModelSource],
    *,
    title: str | None = None,
    solver: str | None = None,
    formats: Sequence[str] = (),
    optional: bool = False,
    best: Callable[[Network], str | None] | None = None,
) -> None:
    """Add a back end, whose first encoding is its default. A name in use is replaced.

    `title` follows "by" in a verdict. `solver` is the default where there is a choice, and may
    be followed by others that bring this back end, with spaces between. `formats` are the
    extensions that its models' `text` writes. `compare` runs an `optional` back end only when it
    is named. `best` names the encoding that `solve` and `count` take for a network.
    """
    if not encodings:
        raise InputError(f"the back end {name!r} needs at least one encoding")
    models = {encoding: _checked_model(model) for encoding, model in encodings.items()}
    solvers = tuple((solver or "").split()) or (name,)
    BACKENDS[name] = Backend(title or name, solvers, tuple(formats), optional, models, best)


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
    """The first back end that lists this solver."""
    return next((name for name, each in BACKENDS.items() if solver in each.solvers), None)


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


def best_encoding(backend: str, network: Network) -> str:
    """The encoding to solve a network in, where the user names none."""
    best = backend_named(backend).best
    return encoding_of(backend, best(network) if best else None)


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
    model, solver = model_class(backend, encoding), solver or entry.solver
    try:
        if entry.solver == backend != solver:
            raise unknown_name("solver", solver, chain(*(it.solvers for it in BACKENDS.values())))
        model.check_solver(solver)
    except InputError:
        if owner := backend_for(solver):
            raise InputError(f"the solver {solver!r} needs the {owner} back end") from None
        raise
    return {
        name: model.parameter(solver, name, value) for name, value in (parameters or {}).items()
    }


def _best_mip(network: Network) -> str:
    """Multisets pay in the search for a grid. With an objective, the smaller LP does."""
    sums = (it for it in network.constraints if isinstance(it, Linear) and it.low == it.high)
    cells = (sum(isinstance(term, Cell) for _, term in it.terms) for it in sums if not it.when)
    return "extended" if not network.goal and max(cells, default=0) > 1 else "assignment"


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
    solver="highs scip cbc glpk gurobi cplex xpress",
    formats=["lp", "mps"],
    best=_best_mip,
)
register_backend(
    "minizinc",
    {"global": f"{__package__}.minizinc:MiniZincModel"},
    title="MiniZinc",
    solver="gecode",
    formats=["mzn"],
    optional=True,
)
register_backend(
    "cpmpy",
    {
        "boolean": f"{__package__}.cpmpy:BooleanModel",
        "integer": f"{__package__}.cpmpy:IntegerModel",
    },
    title="CPMpy",
    solver="pumpkin exact pindakaas",
    formats=["cnf", "opb"],
    optional=True,
)
register_backend("search", {"native": f"{__package__}.search:SearchModel"}, optional=True)
