"""A command's INPUT, with the options that say how to read it."""

from collections.abc import Iterator
from dataclasses import dataclass

from .. import formats
from ..core.cells import Cell
from ..core.errors import InputError, located
from ..core.puzzle import Puzzle
from . import options as o
from .output import note


@dataclass(frozen=True)
class Input:
    source: o.Input
    variant: o.Variant = None
    format: o.Format = None

    def read(self) -> Iterator[Puzzle | InputError]:
        """Each puzzle, or the error in its place. Its warnings are the caller's to print."""
        return formats.read(self.source, variant=self.variant, format=self.format)

    def load_all(self) -> Iterator[Puzzle]:
        return map(_warn, formats.load_all(self.source, variant=self.variant, format=self.format))

    def load(self) -> Puzzle:
        return _warn(formats.load(self.source, variant=self.variant, format=self.format))


def digits_in(source: str, puzzle: Puzzle, role: str) -> dict[Cell, int]:
    """The digits of a second grid that goes with a puzzle, such as a player's."""
    with located(role):
        bare = _warn(formats.load(source, variant=puzzle.with_givens("").replace(warnings=())))
        if bare.grid.cells != puzzle.grid.cells:
            raise InputError(f"it is a {bare.grid}, but the puzzle has a {puzzle.grid}")
    return {**bare.givens, **bare.entries}


def _warn(puzzle: Puzzle) -> Puzzle:
    for warning in puzzle.warnings:
        note(f"warning: {warning}")
    return puzzle
