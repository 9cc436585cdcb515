"""A puzzle being played or set. Each edit gives a new draft, so the old one serves for undoing."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import TypeVar, Unpack

from ..core.cells import Cell, Region, RegionMap, as_regions, letters
from ..core.errors import InputError
from ..core.grid import Grid, default_box
from ..core.known import Subject
from ..core.primitives import AllDifferent
from ..core.puzzle import Puzzle, PuzzleKeys
from ..core.rule import Rule
from ..core.wording import counted
from ..formats.writing import convert
from ..logic.state import State
from ..render.layout import Contents
from ..rules import EqualSums

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")
_Paint = dict[Cell, str]
"""The label of each cell that is in a region."""


def empty_puzzle(size: int | Sequence[int]) -> Puzzle:
    """An empty grid, with boxes if any tile it."""
    bare = Puzzle(size=size, regions="none")
    return bare.replace(regions="boxes") if default_box(bare.grid.rows, bare.grid.columns) else bare


@dataclass(frozen=True)
class PuzzleDraft:
    puzzle: Puzzle
    painted: RegionMap | None = None
    """Regions that are not yet a layout. Until they are, `puzzle` keeps the one that it had."""
    lacking: str = ""
    """Why they are not."""

    @property
    def painted_map(self) -> str:
        return str(self.painted.to_spec()) if self.painted else ""

    @property
    def spec(self) -> str:
        """The puzzle as TOML, with any half-painted regions in a comment."""
        lines = self.painted_map.splitlines()
        comment = [f"# {line}\n" for line in ("The regions so far:", *lines) if lines]
        try:
            return "".join([*comment, convert(self.puzzle)])
        except InputError as error:
            return f"# There is no spec: {error}"

    @property
    def summary(self) -> str:
        """A few words by which to tell drafts apart."""
        puzzle = self.puzzle
        parts = {
            "given": puzzle.givens,
            "region": self.painted or puzzle.grid.regions,
            "rule": puzzle.rules,
            "digit": puzzle.entries,
            "mark": [*puzzle.candidates, *puzzle.known],
        }
        return ", ".join(counted(len(part), noun) for noun, part in parts.items() if part)

    def with_keys(self, **keys: Unpack[PuzzleKeys]) -> "PuzzleDraft":
        return replace(self, puzzle=self.puzzle.replace(**keys))

    def with_givens(self, cells: Sequence[Cell], digit: int | None) -> "PuzzleDraft":
        """Typing the digit that the cells already hold takes it away, as does None."""
        return self.with_keys(
            givens=_cycle(self.puzzle.givens, cells, [digit]),
            entries=_without(self.puzzle.entries, cells),
            candidates=_without(self.puzzle.candidates, cells),
        )

    def with_entries(self, cells: Sequence[Cell], digit: int | None) -> "PuzzleDraft":
        """A digit that is written goes from the pencil marks of the cells that see it."""
        puzzle = self.puzzle
        free = [cell for cell in cells if cell not in puzzle.givens]
        entries, marks = _cycle(puzzle.entries, free, [digit]), _without(puzzle.candidates, free)
        if marks:
            for peer in _peers(puzzle, entries.keys() & free) & marks.keys():
                marks[peer] = tuple(each for each in marks[peer] if each != digit)
        return self.with_keys(entries=entries, candidates={c: m for c, m in marks.items() if m})

    def with_mark(self, cells: Sequence[Cell], digit: int) -> "PuzzleDraft":
        """Pencil a digit into the empty cells, or rub it out if they all have it."""
        written = Contents.of(self.puzzle)
        marks = {c: set(written.marks.get(c, ())) for c in cells if c not in written.digits}
        everywhere = all(digit in digits for digits in marks.values())
        marks = {c: own - {digit} if everywhere else own | {digit} for c, own in marks.items()}
        return self.with_keys(candidates={c: m for c, m in {**written.marks, **marks}.items() if m})

    def with_marks_filled(self, cells: Iterable[Cell]) -> "PuzzleDraft":
        """Pencil into those of some cells that are bare the digits that they do not see."""
        unseen = Contents.of(State(self.puzzle.replace(candidates={})).position()).marks
        filled = {cell: unseen[cell] for cell in cells if cell in unseen}
        return self.with_keys(candidates={**filled, **self.puzzle.candidates})

    def with_known(self, names: Sequence[str], values: Sequence[int]) -> "PuzzleDraft":
        """Give some cells or joins of a layer the next of `values`, or after the last, none."""
        known = {str(subject): own for subject, own in self.puzzle.known.items()}
        return self.with_keys(known=_cycle(known, names, [(value,) for value in values]))

    def with_totals(self, known: Mapping[Subject, Sequence[int]]) -> "PuzzleDraft":
        """With the totals among `known` in place of its own."""
        layers = {s: own for s, own in self.puzzle.known.items() if not isinstance(s, str)}
        return self.with_keys(known=layers | {s: known[s] for s in known if isinstance(s, str)})

    def with_rules_at(self, place: int, *rules: Rule) -> "PuzzleDraft":
        """With some rules, or none, in place of one. Past the end, they are added."""
        old = self.puzzle.rules
        return self.with_keys(rules=[*old[:place], *rules, *old[place + 1 :]])

    def with_layout(self, word: str) -> "PuzzleDraft":
        """With `boxes`, with regions `none`, or with boxes that are `lettered`, to reshape."""
        if word != "lettered":
            return PuzzleDraft(self.puzzle.replace(regions=word))
        boxes = self.with_layout("boxes").puzzle.grid.regions
        return self._with_paint({c: letters(n) for n, box in enumerate(boxes) for c in box.cells})

    def with_map(self, regions: str) -> "PuzzleDraft":
        return self._with_paint(_paint_of(as_regions(regions))) if regions else self

    def with_regions_painted(self, cells: Sequence[Cell], erase: bool) -> "PuzzleDraft":
        """Boxes make way for the first stroke."""
        regions = self.painted or self.puzzle.grid.layout
        paint = _paint_of(regions) if isinstance(regions, RegionMap) else {}
        return self._with_paint(_stroke(paint, cells, erase))

    def _with_paint(self, paint: _Paint) -> "PuzzleDraft":
        if not paint:
            return self.with_layout("none")
        painted = _map_of(self.puzzle.grid, paint)
        if bare := len(self.puzzle.grid.cells) - len(paint):
            return PuzzleDraft(self.puzzle, painted, f"{counted(bare, 'cell')} still to paint")
        try:
            return PuzzleDraft(self.puzzle.replace(regions=painted))
        except InputError as error:
            return PuzzleDraft(self.puzzle, painted, str(error).removeprefix("regions: "))

    @property
    def sums(self) -> EqualSums | None:
        """The rule whose regions are painted."""
        return next((rule for rule in self.puzzle.rules if isinstance(rule, EqualSums)), None)

    def with_sums_painted(
        self, cells: Sequence[Cell], erase: bool, distinct: bool
    ) -> "PuzzleDraft":
        old, rules = self.sums, self.puzzle.rules
        paint = _stroke(_paint_of(old.regions if old else ()), cells, erase)
        keys = dict(old or ()) | {"regions": _map_of(self.puzzle.grid, paint), "distinct": distinct}
        new = [EqualSums(**keys)] if paint else []
        return self.with_rules_at(rules.index(old) if old else len(rules), *new)


def _without(table: Mapping[_Key, _Value], keys: Sequence[_Key]) -> dict[_Key, _Value]:
    return {key: value for key, value in table.items() if key not in keys}


def _cycle(
    table: Mapping[_Key, _Value], keys: Sequence[_Key], values: Sequence[_Value | None]
) -> dict[_Key, _Value]:
    """Give the keys the value after the one that they share, or else the first. None removes."""
    held = (n for n, value in enumerate(values, 1) if all(table.get(k) == value for k in keys))
    value = [*values, None][next(held, 0)]
    return _without(table, keys) | ({} if value is None else dict.fromkeys(keys, value))


def _peers(puzzle: Puzzle, cells: set[Cell]) -> set[Cell]:
    """The cells that must differ from one of some cells."""
    groups = (c for c in puzzle.network().constraints if isinstance(c, AllDifferent) and not c.when)
    seen = {peer for group in groups if cells & {*group.variables} for peer in group.variables}
    return {cell for cell in puzzle.grid.cells if cell in seen}


def _paint_of(regions: Iterable[Region]) -> _Paint:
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
