"""A `CpModel` that a user wrote, run just as our own are."""

from collections.abc import Sequence
from functools import partial
from numbers import Integral
from typing import Any

from ortools.sat.python import cp_model

from ...core.errors import InputError, excerpt
from ..cell_variables import Variables, digits_in, translated
from ..interface import Assignment, Task
from .search import CpSatModel

_Sum = tuple[list[int], list[int], int]
"""Variables' indices, their weights, and a constant. It holds for any clone of the model."""


class OwnModel(CpSatModel):
    def __init__(self, task: Task, model: cp_model.CpModel, cells: Variables) -> None:
        super().__init__(task)
        self.model = model
        self._cells = translated(cells, partial(flatten, model))

    def _read(self, solution: Sequence[int]) -> Assignment:
        def level(total: _Sum) -> int:
            indices, weights, constant = total
            return constant + sum(solution[i] * w for i, w in zip(indices, weights, strict=True))

        return digits_in(self.task.network.grid, translated(self._cells, level))

    def _forbid(self, model: cp_model.CpModel, assignment: Assignment) -> None:
        changes = []
        for cell, held in self._cells.items():
            digit = assignment[cell]
            (indices, weights, constant), was = (
                (held[digit], 1) if type(held) is dict else (held, digit)
            )
            variables = list(map(model.get_int_var_from_proto_index, indices))
            changes.append(changed := model.new_bool_var(""))
            total = cp_model.LinearExpr.weighted_sum(variables, weights)
            model.add(total != was - constant).only_enforce_if(changed)
            model.add(total == was - constant).only_enforce_if(~changed)
        model.add_bool_or(changes)


def flatten(model: cp_model.CpModel, expression: Any) -> _Sum:
    """A number, variable or linear expression of a user's model, as a sum."""
    if isinstance(expression, Integral):
        return [], [], int(expression)
    if not isinstance(expression, cp_model.LinearExpr) or not expression.is_integer():
        raise InputError(f"expected a variable of the CpModel, got {excerpt(expression)}")
    flat = cp_model.FlatIntExpr(expression)
    if any(variable.model_proto is not model.proto for variable in flat.vars):
        raise InputError("its variable belongs to another model")
    return [variable.index for variable in flat.vars], list(flat.coeffs), flat.offset
