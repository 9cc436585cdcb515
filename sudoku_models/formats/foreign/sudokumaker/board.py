"""How SudokuMaker numbers the places on a board: cells, edges, corners and the ring outside."""

from dataclasses import dataclass, field

from ....core.cells import Cell
from ....core.errors import InputError, excerpt
from ....core.grid import rectangle
from ...json_values import as_list, whole
from ..setters import Keys, Size, ray, seen_from


def number(value: object, least: int = 0, most: int = 10**9) -> int:
    if (found := whole(value)) is None or not least <= found <= most:
        raise InputError(f"expected a number from {least} to {most:,}, got {excerpt(value)}")
    return found


@dataclass
class Board:
    size: Size
    digits: tuple[int, ...]
    zero_is_no_clue: bool
    """As in the first version of the format."""
    regions: list[list[Cell]] = field(default_factory=list)
    layout: Keys = field(default_factory=dict)
    """The spec keys of the grid."""
    warnings: list[str] = field(default_factory=list)

    @property
    def every_cell(self) -> tuple[Cell, ...]:
        return rectangle(Cell(1, 1), *self.size)

    def cells(self, written: object) -> list[Cell]:
        every = self.every_cell
        return [every[number(place, 0, len(every) - 1)] for place in as_list(written)]

    def paths(self, written: object) -> list[list[Cell]]:
        return [path for path in map(self.cells, as_list(written)) if len(path) > 1]

    def edge(self, written: object) -> list[Cell]:
        """The cell to the left of an edge or above it, and the cell on its other side."""
        width = self.size[1]
        row, place = divmod(number(written), 2 * width)
        if place < width:
            return [Cell(row + 1, place), Cell(row + 1, place + 1)]
        return [Cell(row + 1, place - width + 1), Cell(row + 2, place - width + 1)]

    def corner(self, written: object) -> list[Cell]:
        """The cells that touch a corner."""
        square = rectangle(Cell(*divmod(number(written), self.size[1] + 1)), 2, 2)
        return [cell for cell in square if cell in self.every_cell]

    def seen(self, clue: Keys) -> tuple[Cell, ...]:
        """The cells that an outside clue looks along."""
        start = Cell(*divmod(number(clue.get("outerCell")), self.size[1] + 2))
        if slope := clue.get("diagonal"):
            right = -number(slope, -1, 1)
            cells = ray(start, (1, right), self.size) or ray(start, (-1, -right), self.size)
        else:
            cells = seen_from(start, self.size)
        if not cells or start in self.every_cell:
            raise InputError(f"the clue at {start} does not look into the grid from outside")
        return cells

    def digit_sets(self, written: object) -> tuple[tuple[int, ...], ...]:
        """Sets of digits, in each of which bit d stands for the digit d."""
        masks = (number(mask, 0, 2**36) for mask in as_list(written))
        return tuple(tuple(d for d in self.digits if (mask >> d) & 1) for mask in masks)
