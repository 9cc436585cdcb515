"""The symmetries that givens can have."""

from collections.abc import Callable

from ..core.cells import Cell
from ..core.errors import InputError
from ..core.grid import Grid

Orbit = tuple[Cell, ...]
_Move = Callable[[int, int], tuple[int, int]]

# Each move takes a cell's offset from the centre to that of its image.
SYMMETRIES: dict[str, tuple[_Move, ...]] = {
    "none": (),
    "rotational": (lambda down, right: (-down, -right),),
    "quarter-turn": (lambda down, right: (right, -down),),
    "mirror": (lambda down, right: (down, -right),),
    "flip": (lambda down, right: (-down, right),),
    "diagonal": (lambda down, right: (right, down),),
    "full": (lambda down, right: (right, -down), lambda down, right: (down, -right)),
}


def orbits(grid: Grid, symmetry: str) -> list[Orbit]:
    """The sets of cells that a symmetry maps onto each other."""
    at = {(2 * r - grid.rows - 1, 2 * c - grid.columns - 1): Cell(r, c) for r, c in grid.cells}
    found = set()
    for offset in at:
        orbit = [offset]
        for reached in orbit:
            orbit += {move(*reached) for move in SYMMETRIES[symmetry]}.difference(orbit)
        if not at.keys() >= set(orbit):
            raise InputError(f"this {grid} does not have {symmetry} symmetry")
        found.add(tuple(sorted(at[each] for each in orbit)))
    return sorted(found)
