"""What a report shows, said once for the terminal and the notebook alike."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from .cells import Cell, Region
from .display import Displayable
from .filling import Filling
from .puzzle import Puzzle


@dataclass(frozen=True)
class Blame:
    """What a report finds fault with, for a picture or a program to mark."""

    cells: tuple[Cell, ...] = ()
    """The cells of the givens, entries and pencil marks."""
    rules: tuple[Region, ...] = ()
    """The rules, or their pieces, each with the cells that it is about."""

    @classmethod
    def on(cls, puzzle: Puzzle, names: Collection[str]) -> Self:
        """The blame on the clues and the rules that have these names."""
        rules = [(name, rule) for name, rule in puzzle.named_rules.items() if name in names]
        return cls(
            tuple(clue.cell for clue in puzzle.clues() if str(clue) in names),
            tuple(cls.region(name, rule.named_cells()) for name, rule in rules),
        )

    @staticmethod
    def region(name: str, variables: Iterable[object]) -> Region:
        """Only the grid's own cells can be marked, not unknowns or a layer's cells."""
        return Region(name, tuple(dict.fromkeys(each for each in variables if type(each) is Cell)))


NO_BLAME = Blame()


@dataclass(frozen=True)
class View:
    """Some words, and the grid that they are about."""

    words: str
    subject: Displayable | None = None
    """A puzzle, a position or a step."""
    solutions: tuple[Filling, ...] = ()
    """Fillings of the puzzle, each shown as a grid of its own."""
    framed: tuple[Cell, ...] = ()
    """Cells to draw the eye to, such as those in which two solutions differ."""
    blame: Blame = NO_BLAME
    title: str | None = None
    """None stands for the subject's own."""
    caption: str | None = None
    """What a picture says, if not the `words`. Under a step, it is by default the step's text."""
    notes: tuple[str, ...] = ()
    """Small print, under a picture of `shares` or a table of `rows`."""
    shares: Mapping[Cell, Mapping[int, float]] | None = None
    """Each digit's share of each cell, as in an LP relaxation."""
    runs: Mapping[str, Sequence[tuple[float, bool]]] | None = None
    """For a chart: the seconds of each method's runs, each with whether it finished."""
    rows: Sequence[Mapping[str, object]] = ()
    """A table, for a notebook. The `words` have it as text."""
