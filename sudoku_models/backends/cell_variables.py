"""Reading the cell variables of a model, however its author keeps them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from numbers import Integral
from typing import Any

from ..core.cells import Cell, as_cell
from ..core.errors import InputError, SolverError, excerpt, located
from ..core.grid import Grid
from ..core.primitives import Variable

Variables = dict[Cell, Any]
"""For each cell, an expression for its digit, or a dict from digit to a 0-1 expression."""

_Path = tuple[int, ...]
_SHAPES = "expected variables by (row, column), or binaries by (row, column, digit)"


def by_cell(grid: Grid, variables: object) -> Variables:
    """Read dicts, nested dicts, nested lists or arrays. Indices may count from 0 or from 1."""
    found = dict(_leaves(variables, ()))
    depths = {len(path) for path in found}
    if depths not in ({2}, {3}):
        raise InputError(f"{_SHAPES}, got {excerpt(variables)}")
    down, right = (int(any(path[axis] == 0 for path in found)) for axis in (0, 1))
    by_position = depths == {3} and _counts_from_zero(grid, {path[2] for path in found})
    cells: Variables = {}
    for (row, column, *rest), variable in found.items():
        grid.require_cells([cell := Cell(row + down, column + right)])
        if rest:
            digit = grid.digits[rest[0]] if by_position else rest[0]
            cells.setdefault(cell, {})[digit] = variable
        else:
            cells[cell] = variable
    for cell in grid.cells:
        if cell not in cells:
            raise InputError(f"there is no variable for {cell}; a number will do for a given")
    return {cell: cells[cell] for cell in grid.cells}


def _counts_from_zero(grid: Grid, indices: set[int]) -> bool:
    return indices == set(range(len(grid.digits)))


def _leaves(value: object, path: _Path) -> Iterator[tuple[_Path, Any]]:
    # PuLP's expressions can be iterated over, but they are leaves.
    if hasattr(value, "constant") or isinstance(value, str) or not isinstance(value, Iterable):
        yield path, value
    elif len(path) >= 3:
        raise InputError(f"{_SHAPES}, but they are nested deeper")
    else:
        for key, item in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from _leaves(item, path + _indices(key))


def _indices(key: object) -> _Path:
    if isinstance(key, Integral):
        return (int(key),)
    if isinstance(key, tuple):
        return tuple(index for part in key for index in _indices(part))
    return tuple(as_cell(key))


def translated(cells: Variables, translate: Callable[[Any], Any]) -> Variables:
    """The same cell variables, each passed through `translate`."""
    twins: Variables = {}
    for cell, held in cells.items():
        with located(cell):
            if type(held) is dict:
                twins[cell] = {digit: translate(flag) for digit, flag in held.items()}
            else:
                twins[cell] = translate(held)
    return twins


def digits_in(grid: Grid, levels: Variables) -> dict[Variable, int]:
    """The grid that a solution makes, given what each of the cell variables comes to in it."""
    digits: dict[Variable, int] = {}
    for cell, held in levels.items():
        found = [round(held, 4)] if type(held) is not dict else _chosen(held)
        if len(found) != 1 or found[0] not in grid.digits:
            contents = " and ".join(f"{number:g}" for number in found) or "no digit"
            raise SolverError(f"the model lets {cell} hold {contents}")
        digits[cell] = int(found[0])
    return digits


def _chosen(shares: Mapping[int, float]) -> list[float]:
    return [digit * round(share, 4) for digit, share in shares.items() if round(share, 4)]
