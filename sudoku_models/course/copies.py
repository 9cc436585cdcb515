"""A private CP-SAT copy of someone's model, to which questions can be put."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from ortools.sat.python import cp_model

from ..core.cells import Cell
from ..core.deadline import Deadline
from ..core.errors import InputError, excerpt, located
from ..core.filling import Filling
from .cell_variables import Variables


@dataclass(frozen=True)
class Copy:
    """The constraints of a model, without its objective."""

    model: cp_model.CpModel
    cells: Variables
    caveat: str | None = None
    """Why the copy may allow fewer grids than the original. It never allows more."""
    original_allows: Callable[[Filling, Deadline], bool | None] | None = None
    """With a caveat, how to ask the original about a grid that the copy forbids."""


def translated(cells: Variables, translate: Callable[[Any], Any]) -> Variables:
    """The same cell variables, each passed through `translate`. Numbers stay."""

    def one(cell: Cell, variable: Any) -> Any:
        with located(str(cell)):
            return int(variable) if isinstance(variable, Integral) else translate(variable)

    return {
        cell: {d: one(cell, flag) for d, flag in held.items()}
        if type(held) is dict
        else one(cell, held)
        for cell, held in cells.items()
    }


def copy_of_cp_model(model: cp_model.CpModel, cells: Variables) -> Copy:
    twin = model.clone()
    twin.clear_objective()  # type: ignore[no-untyped-call]
    twin.clear_hints()  # type: ignore[no-untyped-call]
    if fault := twin.validate():
        raise InputError(f"CP-SAT rejects the model: {fault.splitlines()[0]}")

    def own(expression: Any) -> Any:
        if not isinstance(expression, cp_model.LinearExpr) or not expression.is_integer():
            raise InputError(f"expected a variable of the CpModel, got {excerpt(expression)}")
        flat = cp_model.FlatIntExpr(expression)
        if any(variable.model_proto is not model.proto for variable in flat.vars):
            raise InputError("its variable belongs to another model")
        twins = [twin.get_int_var_from_proto_index(variable.index) for variable in flat.vars]
        return cp_model.LinearExpr.weighted_sum(twins, flat.coeffs) + flat.offset

    return Copy(twin, translated(cells, own))
