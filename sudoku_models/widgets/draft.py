"""A puzzle being played or set. Each edit gives a new draft, so the old one serves for undoing."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Unpack

from ..core.cells import Cell, Region, RegionMap, letters
from ..core.errors import InputError
from ..core.grid import Grid, default_box
from ..core.puzzle import Puzzle, PuzzleKeys
from ..core.rule import Rule
from ..core.wording import counted
from ..rules import EqualSums

_Paint = dict[Cell, str]
"""The label of each cell that is in a region."""


def empty_puzzle(size: int | Sequence[int]) -> Puzzle:
    """An empty grid, with boxes if any tile it."""
    bare = Puzzle(size=size, regions="none")
    return bare.replace(regions="boxes") if default_box(bare.grid.rows, bare.grid.columns) else bare


@dataclass(frozen=True)
class Draft:
    puzzle: Puzzle
    painted: RegionMap | None = None
    """Regions that are not yet a layout. Until they are, `puzzle` keeps the one that it had."""
    lacking: str = ""
    """Why they are not."""
    told: frozenset[str] = frozenset()
    """The sentences of the hints taken. A puzzle cannot hold a total that one of them found."""

    def changed(self, **keys: Unpack[PuzzleKeys]) -> "Draft":
        return replace(self, puzzle=self.puzzle.replace(**keys))

    def with_givens(self, cells: Sequence[Cell], digit: int | None) -> "Draft":
        """Typing the digit that the cells already hold takes it away, as does None."""
        return self.changed(
            givens=_toggled(self.puzzle.givens, cells, digit),
            entries=_toggled(self.puzzle.entries, cells, None),
            candidates=self._marks_outside(cells),
        )

    def with_entries(self, cells: Sequence[Cell], digit: int | None) -> "Draft":
        free = [cell for cell in cells if cell not in self.puzzle.givens]
        entries = _toggled(self.puzzle.entries, free, digit)
        return self.changed(entries=entries, candidates=self._marks_outside(free))

    def with_mark(self, cells: Sequence[Cell], digit: int) -> "Draft":
        """Pencil a digit into the empty cells, or rub it out if they all have it."""
        puzzle = self.puzzle
        empty = [cell for cell in cells if cell not in puzzle.givens and cell not in puzzle.entries]
        marks = {cell: set(puzzle.candidates.get(cell, ())) for cell in empty}
        everywhere = all(digit in digits for digits in marks.values())
        marks = {
            c: digits - {digit} if everywhere else digits | {digit} for c, digits in marks.items()
        }
        kept = {cell: sorted(digits) for cell, digits in marks.items() if digits}
        return self.changed(candidates={**self._marks_outside(empty), **kept})

    def _marks_outside(self, cells: Sequence[Cell]) -> dict[Cell, tuple[int, ...]]:
        return {cell: left for cell, left in self.puzzle.candidates.items() if cell not in cells}

    def with_rule(self, rule: Rule) -> "Draft":
        return self.changed(rules=(*self.puzzle.rules, rule))

    def without_rule(self, number: int) -> "Draft":
        return self.changed(rules=[r for n, r in enumerate(self.puzzle.rules) if n != number])

    def with_layout(self, word: str) -> "Draft":
        """With `boxes`, or with regions `none`."""
        return Draft(self.puzzle.replace(regions=word))

    def with_regions_painted(self, cells: Sequence[Cell], erase: bool) -> "Draft":
        grid = self.puzzle.grid
        regions = self.painted if self.painted is not None else tuple(_lettered(grid))
        paint = _stroke(_paint_of(regions), cells, erase)
        if not paint:
            return self.with_layout("none")
        painted = _map_of(grid, paint)
        if bare := len(grid.cells) - len(paint):
            return Draft(self.puzzle, painted, f"{counted(bare, 'cell')} still to paint")
        try:
            return Draft(self.puzzle.replace(regions=painted))
        except InputError as error:
            return Draft(self.puzzle, painted, str(error).removeprefix("regions: "))

    @property
    def sums(self) -> EqualSums | None:
        """The rule whose regions are painted."""
        return next((rule for rule in self.puzzle.rules if isinstance(rule, EqualSums)), None)

    def with_sums_painted(self, cells: Sequence[Cell], erase: bool, distinct: bool) -> "Draft":
        old, rules = self.sums, list(self.puzzle.rules)
        place = rules.index(old) if old else len(rules)
        paint = _stroke(_paint_of(old.regions if old else ()), cells, erase)
        keys = dict(old or ()) | {"regions": _map_of(self.puzzle.grid, paint), "distinct": distinct}
        rules[place : place + 1] = [EqualSums(**keys)] if paint else []
        return self.changed(rules=rules)


def _toggled(
    digits: Mapping[Cell, int], cells: Sequence[Cell], digit: int | None
) -> dict[Cell, int]:
    others = {cell: held for cell, held in digits.items() if cell not in cells}
    if digit is None or all(digits.get(cell) == digit for cell in cells):
        return others
    return others | dict.fromkeys(cells, digit)


def _lettered(grid: Grid) -> Iterator[Region]:
    """Boxes get letters once they are painted over."""
    for number, (label, cells) in enumerate(grid.regions):
        yield Region(label if isinstance(grid.layout, RegionMap) else letters(number), cells)


def _paint_of(regions: RegionMap | Sequence[Region]) -> _Paint:
    paint: _Paint = {}
    for label, cells in regions:
        for cell in cells:
            if paint.setdefault(cell, label) != label:
                raise InputError(f"regions that overlap cannot be painted, and two share {cell}")
    return paint


def _stroke(paint: _Paint, cells: Sequence[Cell], erase: bool) -> _Paint:
    """A stroke extends the region that it starts in, or starts one. A tap on a region rubs out."""
    if not cells:
        return paint
    if erase or (len(cells) == 1 and cells[0] in paint):
        return {cell: label for cell, label in paint.items() if cell not in cells}
    unused = (label for label in map(letters, count()) if label not in paint.values())
    return paint | dict.fromkeys(cells, paint.get(cells[0]) or next(unused))


def _map_of(grid: Grid, paint: _Paint) -> RegionMap:
    members: dict[str, list[Cell]] = {}
    for cell, label in sorted(paint.items()):
        members.setdefault(label, []).append(cell)
    regions = tuple(Region(label, tuple(cells)) for label, cells in members.items())
    return RegionMap(regions, (grid.rows, grid.columns))
