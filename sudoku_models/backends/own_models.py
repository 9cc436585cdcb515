"""A model that a user wrote, behind the interface of ours."""

from pkgutil import resolve_name
from typing import Any

from ..core.errors import InputError, excerpt
from ..core.network import Network
from .cell_variables import by_cell
from .interface import Model, Task

_KINDS = {
    "cpsat": ("add_all_different", "cpsat.foreign"),
    "mip": ("writeLP", "mip.foreign"),
    "cpmpy": ("solveAll", "cpmpy"),
}
"""For each back end, a method that marks its library's models, and the module that wraps them."""


def backend_of(model: Any) -> str:
    """The back end that can solve a model. It imports no solver."""
    for backend, (method, _) in _KINDS.items():
        if hasattr(model, method):
            return backend
    raise InputError(f"expected a CpModel, an LpProblem or a CPMpy Model, got {excerpt(model)}")


def own_model(network: Network, model: Any, cells: Any) -> Model:
    """`cells` are the model's cell variables, in any form that `by_cell` reads."""
    if network.layers:
        raise InputError("a model of your own gives only cells, but this puzzle has layers too")
    wrapper = resolve_name(f"{__package__}.{_KINDS[backend_of(model)][1]}:OwnModel")
    wrapped: Model = wrapper(Task(network, network.domains), model, by_cell(network.grid, cells))
    if network.goal and not wrapped.has_objective:
        raise InputError("the puzzle has an objective, but the model has none")
    return wrapped
