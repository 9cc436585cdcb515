"""A step: one deduction, in words and as a picture."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..core.cells import SYMBOLS, Cell, Region
from ..core.display import Displayable
from ..core.primitives import Unknown
from ..core.puzzle import Puzzle
from ..engine.board import Candidate as Candidate
from ..engine.board import digits_by_cell

CONTRADICTION = "contradiction"
LONGEST_SENTENCE = 300


class Link(NamedTuple):
    """One link of a chain, between candidates or groups of them.

    Across a strong link, `start` being off turns `end` on. Across a weak one, `start` being on
    turns `end` off.
    """

    start: tuple[Candidate, ...]
    end: tuple[Candidate, ...]
    strong: bool


@dataclass(frozen=True)
class Pattern:
    """What a picture of a step highlights."""

    cells: tuple[Cell, ...] = ()
    houses: tuple[Region, ...] = ()
    on: tuple[Candidate, ...] = ()
    """The candidates that make the pattern, or that a chain turns on."""
    off: tuple[Candidate, ...] = ()
    """The candidates that a chain turns off, or a pattern's second colour, such as fins."""
    chains: tuple[tuple[Link, ...], ...] = ()


@dataclass(frozen=True)
class Position(Displayable):
    """A puzzle part of the way through: the digits placed, and the candidates left."""

    puzzle: Puzzle
    bits: int = field(repr=False)
    """The candidates, numbered as on the puzzle's `Board`."""
    placed: int = field(repr=False)
    layers: dict[str, dict[Cell, int]] = field(default_factory=dict, repr=False, compare=False)
    """The cells of each layer that are decided."""

    @property
    def candidates(self) -> dict[Cell, tuple[int, ...]]:
        """The digits left in every cell, placed or not."""
        return digits_by_cell(self.puzzle.grid, self.bits)

    @property
    def digits(self) -> dict[Cell, int]:
        """The digits placed so far, givens included."""
        placed = digits_by_cell(self.puzzle.grid, self.placed)
        return {cell: found[0] for cell, found in placed.items() if found}

    def to_json(self) -> list[str]:
        """A string of digits for each cell."""
        return ["".join(SYMBOLS[digit] for digit in left) for left in self.candidates.values()]


@dataclass(frozen=True)
class Step(Displayable):
    """One deduction. A strategy makes it with `State.step`."""

    technique: str
    text: str
    placements: tuple[Candidate, ...] = ()
    eliminations: tuple[Candidate, ...] = ()
    """What it removes, beyond the candidates that a placed digit excludes."""
    needs: tuple[int, ...] = ()
    """The indices of the earlier steps that it rests on."""
    rating: float | None = None
    """Its difficulty, where that is not just its technique's."""
    pattern: Pattern = field(default=Pattern(), repr=False)
    narrowed: tuple[tuple[Unknown, tuple[int, ...]], ...] = field(
        default=(), repr=False, compare=False
    )
    """The values that it leaves to unknowns."""
    premises: int = field(default=0, repr=False, compare=False)
    """The candidates whose absence it relies on, as a set of bits. Live ones are ignored."""
    unknowns: tuple[Unknown, ...] = field(default=(), repr=False, compare=False)
    """The unknowns whose remaining values it relies on."""
    position: Position | None = field(default=None, repr=False, compare=False)
    """The position just before it."""
    uses: tuple[str, ...] = ()
    """The names of the rules and houses that it argues from. Empty means the whole puzzle."""
    parts: tuple["Step", ...] = field(default=(), repr=False)
    """The inner deductions of a longer argument, in order. They may hold only on a supposition."""
    reason: str = field(default="", repr=False, compare=False)
    """Its text without the result, for saying it again in another position."""
    source: object = field(default=None, repr=False, compare=False)
    """While logic runs, the deduction that can make just a part of it."""

    def __str__(self) -> str:
        return self.text

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"source": None}

    def changed(self, **fields: Any) -> "Step":
        """`dataclasses.replace`, which would take longer than finding most steps."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), **fields)
        return twin

    def outline(self, indent: str = "    ") -> list[str]:
        """The texts of its parts, each indented by its depth."""
        return [indent + line for part in self.parts for line in (part.text, *part.outline())]

    def to_json(self) -> dict[str, Any]:
        return {
            "technique": self.technique,
            "placements": [str(candidate) for candidate in self.placements],
            "eliminations": [candidate.removal for candidate in self.eliminations],
            "text": self.text,
            "needs": list(self.needs),
            "uses": list(self.uses),
            "parts": [part.to_json() for part in self.parts],
        }
