"""A command's INPUT, with the options that say how to read it."""

from collections.abc import Iterator
from dataclasses import dataclass

from .. import formats
from ..core.errors import InputError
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
        return map(_warned, formats.load_all(self.source, variant=self.variant, format=self.format))

    def load(self) -> Puzzle:
        return _warned(formats.load(self.source, variant=self.variant, format=self.format))


def _warned(puzzle: Puzzle) -> Puzzle:
    for warning in puzzle.warnings:
        note(f"warning: {warning}")
    return puzzle
