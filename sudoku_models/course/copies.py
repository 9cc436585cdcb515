"""A private CP-SAT copy of someone's model, to which questions can be put."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from ortools.sat.python import cp_model

from ..backends.cell_variables import Variables, translated
from ..backends.cpsat.foreign import flatten
from ..core.cells import Cell
from ..core.errors import InputError

Contents = dict[Cell, list[int]]
"""The digits that a solution of a model puts in each cell. A right model puts just one."""


class Copy(NamedTuple):
    """The constraints of a model, without its objective."""

    model: cp_model.CpModel
    cells: Variables
    caveat: str | None = None
    """Why the copy may allow fewer grids than the original. It never allows more."""
    original: Any = None
    """With a caveat, the `Original` to ask where the copy finds no grid."""


def contents_of(cells: Variables, value_of: Callable[[Any], int]) -> Contents:
    def digits(held: Any) -> list[int]:
        if type(held) is not dict:
            return [value_of(held)]
        # A flag that is neither 0 nor 1 shows as its digit twice.
        times = {digit: {0: 0, 1: 1}.get(value_of(flag), 2) for digit, flag in held.items()}
        return [digit for digit in held for _ in range(times[digit])]

    return {cell: digits(held) for cell, held in cells.items()}


def ranges(cells: Variables, digits: Sequence[int]) -> Iterator[tuple[Any, Sequence[int]]]:
    """Each expression of the cells, with the values that it takes in a proper grid."""
    for held in cells.values():
        if type(held) is dict:
            yield from ((flag, [0, 1] if digit in digits else [0]) for digit, flag in held.items())
        else:
            yield held, digits


def copy_of_cp_model(model: cp_model.CpModel, cells: Variables) -> Copy:
    twin = model.clone()
    twin.clear_objective()  # type: ignore[no-untyped-call]
    twin.clear_hints()  # type: ignore[no-untyped-call]
    if fault := twin.validate():
        raise InputError(f"CP-SAT rejects the model: {fault.splitlines()[0]}")

    def own(expression: Any) -> Any:
        indices, weights, constant = flatten(model, expression)
        twins = list(map(twin.get_int_var_from_proto_index, indices))
        return cp_model.LinearExpr.weighted_sum(twins, weights) + constant

    return Copy(twin, translated(cells, own))
