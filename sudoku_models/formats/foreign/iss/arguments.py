"""The arguments of one item, as its reader takes them."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from ....core.cells import Cell
from ....core.errors import InputError, excerpt
from ....core.wording import listed
from .layout import Layout
from .syntax import read_cell, read_number

_LONGEST_LIST = 1_000
CHOICES = {"by": {"R": "row", "C": "column"}, "direction": {"1": "rising", "-1": "falling"}}
"""ISS's words for the values of two of our keys."""


class Arguments:
    """Each method takes what it reads off the front, so that nothing left over goes unseen.

    `shift` is how far a `Replicate` has moved the cells.
    """

    def __init__(self, words: list[str], layout: Layout, shift: tuple[int, int] | None) -> None:
        self.rest, self.layout, self.shift = words.copy(), layout, shift
        self.grid = layout.empty.grid

    def value_of(self, key: str) -> Any:
        """The value of one of a rule's keys."""
        match key:
            case "cells":
                return self.cells()
            case "cell" | "index":
                return self.cell()
            case "bulb":
                return [self.cell()]
            case "digits":
                return self.numbers()
            case "by" | "direction":
                return CHOICES[key][self.choice(*CHOICES[key])]
        return self.number()

    def word(self) -> str:
        return self.rest.pop(0) if self.rest else ""

    def words(self) -> list[str]:
        taken, self.rest = self.rest, []
        return taken

    def choice(self, *options: str) -> str:
        if (word := self.word()) not in options:
            raise InputError(f"expected {listed(options, 'or')}, got {excerpt(word)}")
        return word

    def number(self, usual: str = "") -> int:
        return read_number(self.word() or usual)

    def numbers(self) -> list[int]:
        """One argument with `_` between numbers."""
        return list(map(read_number, self.word().split("_")))

    def as_cell(self, word: str) -> Cell:
        cell = self.layout.cells.get(word)
        if cell is None or self.shift:
            cell = (cell or read_cell(word)).shifted(*self.shift or (0, 0))
            self.grid.require_cells([cell])
        return cell

    def cell(self) -> Cell:
        return self.as_cell(self.word())

    def cells(self) -> list[Cell]:
        words = self.words()
        usual: list[Any] = list(map(self.layout.cells.get, words))
        return usual if all(usual) and not self.shift else [self.as_cell(w) for w in words if w]

    def groups(self) -> list[list[Cell]]:
        """Lists of cells with `-` between them."""
        runs = groupby(filter(None, self.words()), "-".__eq__)
        return [list(map(self.as_cell, run)) for is_gap, run in runs if not is_gap]

    def line(self) -> tuple[Cell, ...]:
        """A row or column, named as `R3` or `C3`."""
        if self.shift:
            raise InputError("an outside clue cannot be moved by Replicate")
        if found := re.fullmatch(r"([RC])(\d{1,2})", word := self.word().upper()):
            along = self.grid.row if found[1] == "R" else self.grid.column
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
