"""A user's own `CpModel` or `LpProblem`, raced beside ours."""

from collections.abc import Callable
from typing import Any, TypeAlias

from ..backends import Model, Task
from ..backends.cell_variables import by_cell
from ..core.errors import InputError, excerpt
from ..core.puzzle import Puzzle

Builder: TypeAlias = Callable[[Puzzle], tuple[Any, Any]]
"""Gives a puzzle's model and its cell variables, as `check_model` takes them."""


def backend_of(builder: Builder, puzzle: Puzzle) -> str:
    """`cpsat` or `mip`, by what it makes of a puzzle. Its own exceptions pass, with their lines."""
    if not callable(builder):
        raise InputError(f"expected a function of a puzzle, got {excerpt(builder)}")
    return _unpacked(builder(puzzle))[0]


def own_model(builder: Builder, backend: str, puzzle: Puzzle) -> Model:
    network = puzzle.network()
    if network.layers:
        raise InputError("a model of your own gives only cells, but this puzzle has layers too")
    try:
        made = builder(puzzle)
    except Exception as error:
        raise InputError(f"the model could not be built: {error!r}") from None
    kind, model, cells = _unpacked(made)
    if kind != backend:
        raise InputError(f"it made a {backend} model of the first puzzle, but a {kind} one of this")
    task, variables = Task(network, network.domains), by_cell(puzzle.grid, cells)
    if kind == "cpsat":
        from ..backends.cpsat.foreign import ForeignCpModel

        wrapped: Model = ForeignCpModel(task, model, variables)
    else:
        from ..backends.mip.foreign import ForeignLpModel

        wrapped = ForeignLpModel(task, model, variables)
    if network.goal and not wrapped.has_objective:
        raise InputError("the puzzle has an objective, but the model has none")
    return wrapped


def _unpacked(made: Any) -> tuple[str, Any, Any]:
    if not isinstance(made, tuple | list) or len(made) != 2:
        raise InputError(f"expected (model, cells), got {excerpt(made)}")
    model, cells = made
    if hasattr(model, "add_all_different"):
        return "cpsat", model, cells
    if hasattr(model, "writeLP"):
        return "mip", model, cells
    raise InputError(f"expected a CpModel or an LpProblem, got {excerpt(model)}")
