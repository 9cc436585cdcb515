"""CP-SAT and MIP behind one small interface. A solver is imported only when a model is made."""

from importlib import import_module

from ..core.errors import unknown_name
from .interface import Model, Task

ENCODINGS = {
    "cpsat": {"boolean": "BooleanModel", "integer": "IntegerModel"},
    "mip": {"assignment": "AssignmentModel"},
}
"""Each back end's encodings, the default first, and the classes that build them."""


def encoding_of(backend: str, encoding: str | None) -> str:
    """The encoding's name, or the back end's default. Raises `InputError` for an unknown one."""
    if backend not in ENCODINGS:
        raise unknown_name("back end", backend, ENCODINGS)
    if encoding is not None and encoding not in ENCODINGS[backend]:
        raise unknown_name(f"{backend} encoding", encoding, ENCODINGS[backend])
    return encoding or next(iter(ENCODINGS[backend]))


def model_class(backend: str, encoding: str | None) -> type[Model]:
    chosen = encoding_of(backend, encoding)
    module = import_module(f"{__name__}.{backend}")
    return getattr(module, ENCODINGS[backend][chosen])  # type: ignore[no-any-return]


__all__ = ["ENCODINGS", "Model", "Task", "encoding_of", "model_class"]
