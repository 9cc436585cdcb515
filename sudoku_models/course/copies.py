"""A private CP-SAT copy of someone's model, to which questions can be put."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral
from typing import TYPE_CHECKING, Any

from ortools.sat.python import cp_model

from ..backends.cell_variables import Variables, translated
from ..core.cells import Cell
from ..core.errors import InputError, excerpt

if TYPE_CHECKING:
    from .originals import Original

Contents = dict[Cell, list[int]]
"""The digits that a solution of a model puts in each cell. A right model puts just one."""


@dataclass(frozen=True)
class Copy:
    """The constraints of a model, without its objective."""

    model: cp_model.CpModel
    cells: Variables
    caveat: str | None = None
    """Why the copy may allow fewer grids than the original. It never allows more."""
    original: "Original | None" = None
    """With a caveat, what to ask where the copy finds no grid."""


def contents_of(cells: Variables, value_of: Callable[[Any], int]) -> Contents:
    def digits(held: Any) -> list[int]:
        if type(held) is not dict:
            return [value_of(held)]
        # A flag that is neither 0 nor 1 shows as its digit twice.
        times = {digit: {0: 0, 1: 1}.get(value_of(flag), 2) for digit, flag in held.items()}
        return [digit for digit in held for _ in range(times[digit])]

    return {cell: digits(held) for cell, held in cells.items()}


def copy_of_cp_model(model: cp_model.CpModel, cells: Variables) -> Copy:
    twin = model.clone()
    twin.clear_objective()  # type: ignore[no-untyped-call]
    twin.clear_hints()  # type: ignore[no-untyped-call]
    if fault := twin.validate():
        raise InputError(f"CP-SAT rejects the model: {fault.splitlines()[0]}")

    def own(expression: Any) -> Any:
        if isinstance(expression, Integral):
            return int(expression)
        if not isinstance(expression, cp_model.LinearExpr) or not expression.is_integer():
            raise InputError(f"expected a variable of the CpModel, got {excerpt(expression)}")
        flat = cp_model.FlatIntExpr(expression)
        if any(variable.model_proto is not model.proto for variable in flat.vars):
            raise InputError("its variable belongs to another model")
        twins = [twin.get_int_var_from_proto_index(variable.index) for variable in flat.vars]
        return cp_model.LinearExpr.weighted_sum(twins, flat.coeffs) + flat.offset

    return Copy(twin, translated(cells, own))
