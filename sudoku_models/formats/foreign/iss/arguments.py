"""The arguments of one item, as its reader takes them."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations

from ....core.cells import Cell
from ....core.errors import InputError, excerpt
from ....core.grid import Grid
from ....core.rule import Rule
from .layout import Layout
from .syntax import Item, read_cell, read_number

_LONGEST_LIST = 1_000


@dataclass
class Arguments:
    """Each method takes what it reads off the front, so that nothing left over goes unseen."""

    rest: list[str]
    layout: Layout
    top: list[Item]
    """The top-level items of the whole string."""
    shift: tuple[int, int] = (0, 0)
    """How far a `Replicate` has moved the cells."""

    @property
    def grid(self) -> Grid:
        return self.layout.grid

    def word(self) -> str:
        return self.rest.pop(0) if self.rest else ""

    def words(self) -> list[str]:
        taken, self.rest = self.rest, []
        return taken

    def number(self) -> int:
        return read_number(self.word())

    def numbers(self) -> list[int]:
        """One argument with `_` between numbers."""
        return [read_number(word) for word in self.word().split("_")]

    def as_cell(self, word: str) -> Cell:
        cell = self.layout.named.get(word)
        if cell is None or self.shift != (0, 0):
            cell = (cell or read_cell(word)).shifted(*self.shift)
            self.grid.require_cells([cell])
        return cell

    def cell(self) -> Cell:
        return self.as_cell(self.word())

    def cells(self) -> list[Cell]:
        return [self.as_cell(word) for word in self.words() if word]

    def adjacent_pairs(self) -> list[tuple[Cell, Cell]]:
        """Every two of the cells that are side by side in the grid, in the order listed."""
        cells = dict.fromkeys(self.cells())
        pairs = [(a, b) for a, b in combinations(cells, 2) if b in self.grid.around(a)]
        if not pairs:
            raise InputError("no two of its cells are side by side")
        return pairs

    def line(self) -> tuple[Cell, ...]:
        """A row or column, named as `R3` or `C3`."""
        if self.shift != (0, 0):
            raise InputError("an outside clue cannot be moved by Replicate")
        found = re.fullmatch(r"([RC])(\d{1,2})", word := self.word(), re.IGNORECASE)
        if found:
            along = self.grid.row if found[1] in "Rr" else self.grid.column
            if cells := along(int(found[2])):
                return cells
        raise InputError(f"{excerpt(word)} is not a row or column of the {self.grid}")

    def named_lists(self) -> Iterator[tuple[str, list[str]]]:
        """Lists of cells. An empty argument or a `_name` starts a new one."""
        name, cells = "", list[str]()
        for word in [*self.words(), ""]:
            if word and not word.startswith("_"):
                cells.append(word)
                continue
            if len(cells) > _LONGEST_LIST:
                raise InputError(f"a list is past the limit of {_LONGEST_LIST:,} cells")
            if cells:
                yield name, cells
            name, cells = word[1:] if word else name, []


Reader = Callable[[Arguments], Iterable[Rule]]
