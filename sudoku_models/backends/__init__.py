"""CP-SAT and MIP behind one small interface. A solver is imported only when a model is made."""

from importlib import import_module

from ..core.errors import InputError, unknown_name
from .interface import Model, Task

ENCODINGS = {
    "cpsat": {"boolean": "BooleanModel", "integer": "IntegerModel"},
    "mip": {"assignment": "AssignmentModel", "big-m": "BigMModel", "extended": "ExtendedModel"},
}
"""Each back end's encodings, the default first, and the classes that build them."""


def encoding_of(backend: str, encoding: str | None) -> str:
    """The encoding's name, or the back end's default. Raises `InputError` for an unknown one."""
    if backend not in ENCODINGS:
        raise unknown_name("back end", backend, ENCODINGS)
    if encoding is not None and encoding not in ENCODINGS[backend]:
        for other in (name for name, known in ENCODINGS.items() if encoding in known):
            own = ", ".join(ENCODINGS[backend])
            raise InputError(
                f"the encoding {encoding!r} needs the {other} back end; {backend} has {own}"
            )
        raise unknown_name(f"{backend} encoding", encoding, ENCODINGS[backend])
    return encoding or next(iter(ENCODINGS[backend]))


def check_solver(backend: str, solver: str | None) -> None:
    """Refuse a solver that is unknown or missing, even where logic would not come to need it."""
    if solver is None or solver == backend == "cpsat":
        return
    from .mip.solvers import find

    find(solver)
    if backend != "mip":
        raise InputError(f"the solver {solver!r} needs the mip back end")


def model_class(backend: str, encoding: str | None) -> type[Model]:
    chosen = encoding_of(backend, encoding)
    module = import_module(f"{__name__}.{backend}")
    return getattr(module, ENCODINGS[backend][chosen])  # type: ignore[no-any-return]


__all__ = ["ENCODINGS", "Model", "Task", "check_solver", "encoding_of", "model_class"]
