"""Solvers behind one small interface. A solver is imported only when a model is made."""

from .interface import Assignment, Best, Model, Run, Task
from .registry import (
    BACKENDS,
    backend_named,
    best_encoding,
    checked_parameters,
    encoding_of,
    model_class,
    register_backend,
    register_encoding,
)

__all__ = [
    "BACKENDS",
    "Assignment",
    "Best",
    "Model",
    "Run",
    "Task",
    "backend_named",
    "best_encoding",
    "checked_parameters",
    "encoding_of",
    "model_class",
    "register_backend",
    "register_encoding",
]
