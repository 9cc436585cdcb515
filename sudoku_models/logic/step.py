"""A step: one deduction, in words and as a picture."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..core.cells import SYMBOLS, Cell, LayerCell, Region
from ..core.display import Displayable
from ..core.known import Subject
from ..core.puzzle import Puzzle
from ..core.wording import listed
from .board import Board, digits_by_cell
from .board import Candidate as Candidate
from .nudges import what_to_look_for

CONTRADICTION = "contradiction"
TRIAL_ENDINGS = "-net", "-refutation"
SINGLES = "full-house", "last-digit", "hidden-single", "naked-single"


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
    known: Mapping[Subject, tuple[int, ...]] = field(
        default_factory=dict, repr=False, compare=False
    )
    """The values left to those cells of layers, joins and totals of which something is known."""

    @property
    def layers(self) -> dict[str, dict[Cell, int]]:
        """The cells of each layer that are decided."""
        found: dict[str, dict[Cell, int]] = {each.name: {} for each in self.puzzle.grid.layers}
        for cell, values in self.known.items():
            if isinstance(cell, LayerCell) and len(values) == 1:
                found[cell.layer][Cell(cell.row, cell.column)] = values[0]
        return found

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


@dataclass(frozen=True, repr=False)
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
    pattern: Pattern = Pattern()
    uses: tuple[str, ...] = ()
    """The names of the rules and houses that it argues from. Empty means the whole puzzle."""
    parts: tuple["Step", ...] = ()
    """The inner deductions of a longer argument, in order. They may hold only on a supposition."""
    position: Position | None = field(default=None, compare=False)
    """The position just before it."""
    known: Mapping[Subject, tuple[int, ...]] = field(default_factory=dict, compare=False)
    """What is known of layers and totals once it is made."""
    removes: int = field(default=0, compare=False)
    """The set of the literals that it rules out: `eliminations`, and values of unknowns."""
    premises: int = field(default=0, compare=False)
    """The set of the literals whose absence it relies on. Live ones are ignored."""
    reason: str = field(default="", compare=False)
    """Its text without the result, for saying it again in another position."""
    focus: str = field(default="", compare=False)
    """The clue that it starts from, if any."""

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        results = [*map(str, self.placements), *(each.removal for each in self.eliminations)]
        return f"<Step {self.technique}: {' '.join(results) or self.text}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(self.text)

    @property
    def is_trial(self) -> bool:
        """Whether it supposes something and follows that to a contradiction."""
        return self.technique.endswith(TRIAL_ENDINGS)

    @property
    def nudges(self) -> tuple[str, str]:
        """Where to look, and then what to look for. Neither gives a digit away."""
        houses = [house.label for house in self.pattern.houses]
        cells = self.pattern.cells or [cell for cell, _ in self.eliminations]
        where = self.focus or listed(houses or dict.fromkeys(cells)) or "the whole grid"
        return self._in_labels(f"Look at {where}."), what_to_look_for(self.technique)

    @property
    def details(self) -> str:
        """How a hidden single is spotted: the free cells, and what rules out all but one."""
        if self.technique != "hidden-single" or not self.position:
            return ""
        board, [house] = self.position.puzzle.network().derived(Board), self.pattern.houses
        (cell, digit), *seen_from = sorted(self.pattern.on, key=lambda c: c not in self.placements)
        filled = self.position.digits
        free = [each for each in house.cells if each not in filled]
        others = board.bits((each, digit) for each in free if each != cell)
        seen = others & board.excluded_by_any(board.bits(seen_from))
        text = f"The free cells of {house.label} are {listed(free)}."
        if seen:
            sources = listed(each.cell for each in seen_from)
            text += f" Cross-hatching from {sources} rules out {listed(board.cells(seen))}."
        if rest := board.cells(others ^ seen):
            text += f" {listed(rest)} can no longer be {board.grid.symbol(digit)}."
        return self._in_labels(text)

    def _in_labels(self, text: str) -> str:
        return self.position.puzzle.grid.worded(text) if self.position else text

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
            "details": self.details,
            "needs": list(self.needs),
            "uses": list(self.uses),
            "parts": [part.to_json() for part in self.parts],
        }
