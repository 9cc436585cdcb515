"""A puzzle: a grid, its rules, and the digits known so far."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, Literal, Protocol, Self, TypedDict, Unpack

from .cells import SYMBOLS, Cell, CellLike, Region, by_cell
from .deadline import NEVER, Deadline
from .display import Displayable
from .errors import InputError, excerpt, located
from .fields import OneCell
from .filling import Filling, FillingLike, as_filling, read_digit
from .grid import Grid
from .labels import Labels
from .lowering import lower
from .network import Network, numbered
from .objective import Objective, exact
from .primitives import Primitive, Table
from .rule import Distinct, Rule, fit_each
from .spec import Spec, grid_keys
from .wording import listed


class PuzzleKeys(TypedDict, total=False):
    """The keys of a spec, with the types that they take in Python."""

    name: str
    description: str
    size: int | Sequence[int]
    digits: Iterable[int] | None
    regions: str | Iterable[Any]
    box: Sequence[int] | None
    lines: bool | Literal["rows", "columns"]
    subgrids: str | Iterable[CellLike] | None
    holes: str | Iterable[CellLike] | None
    worths: Iterable[int] | None
    multipliers: str | None
    layers: Mapping[str, Mapping[str, Any]] | None
    givens: FillingLike
    entries: FillingLike
    candidates: str | Mapping[Any, Any] | Sequence[Any]
    rules: Iterable[Rule | Mapping[str, Any]]
    objective: Objective | Mapping[str, Any] | None
    labels: Labels | Mapping[str, Sequence[str]] | None
    warnings: Iterable[str]


class _Position(Protocol):
    @property
    def digits(self) -> Mapping[Cell, int]: ...
    @property
    def candidates(self) -> Mapping[Cell, tuple[int, ...]]: ...


class _Step(Protocol):
    """What `Puzzle.after` reads of a step."""

    @property
    def position(self) -> _Position | None: ...
    @property
    def placements(self) -> Iterable[tuple[Cell, int]]: ...
    @property
    def eliminations(self) -> Iterable[tuple[Cell, int]]: ...


@dataclass(frozen=True)
class Clue:
    """A given, an entry, or a cell's pencil marks: the digits that one cell may hold."""

    kind: str
    cell: Cell
    digits: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self.kind} {self.cell}={''.join(SYMBOLS[digit] for digit in self.digits)}"


@dataclass(frozen=True, init=False, repr=False)
class Puzzle(Displayable):
    """A frozen puzzle, made from the same keys as a TOML spec.

    >>> Puzzle(size=4, givens="1.../..2./.3../...4").givens["r2c3"]
    2
    """

    grid: Grid
    rules: tuple[Rule, ...]
    """The rules beyond the grid's own rows, columns and regions."""
    givens: Filling
    entries: Filling
    """Digits that a player has added. They bind like givens, and are blamed first."""
    candidates: Mapping[Cell, tuple[int, ...]]
    """A player's pencil marks, for the cells that have any. They bind too."""
    objective: Objective | None
    labels: Labels | None
    name: str
    description: str
    warnings: tuple[str, ...]

    def __init__(self, /, **keys: Unpack[PuzzleKeys]) -> None:
        spec = Spec.read(dict(keys))
        grid = spec.grid()
        fit_each(spec.rules, grid)
        if spec.objective is not None:
            with located("objective"):
                spec.objective.fit(grid)
        with located("givens"):
            givens = as_filling(grid, spec.givens)
        with located("entries"):
            entries = as_filling(grid, spec.entries)
        with located("candidates"):
            candidates = _as_candidates(grid, spec.candidates)
        added = {cell: digit for cell, digit in entries.items() if givens.get(cell) != digit}
        vars(self).update(
            grid=grid,
            rules=spec.rules,
            givens=givens,
            entries=Filling(grid, added),
            candidates=candidates,
            objective=spec.objective,
            labels=spec.labels,
            name=spec.name,
            description=spec.description,
            warnings=spec.warnings,
            _lowered=_lowered_for(grid, spec.rules, spec.objective),
        )

    @classmethod
    def _on(cls, grid: Grid) -> Self:
        """A puzzle with no rules or givens on a grid."""
        return cls(**grid_keys(grid), labels=grid.labels)

    def __hash__(self) -> int:
        return hash((self.grid, self.rules, self.givens, self.entries))

    def __repr__(self) -> str:
        title = f" {self.name!r}" if self.name else ""
        return f"<Puzzle{title}: {self.grid}, {len(self.givens)} givens, {len(self.rules)} rules>"

    def with_givens(self, givens: FillingLike) -> Self:
        """The same variant with other givens and no player's marks. It shares the lowered rules."""
        twin = object.__new__(type(self))
        blank = Filling(self.grid, {})
        filled = as_filling(self.grid, givens)
        vars(twin).update(vars(self), givens=filled, entries=blank, candidates={})
        return twin

    def after(self, step: _Step) -> Self:
        """The position after a step: digits become entries, and eliminations pencil marks."""
        if step.position is None:
            raise InputError("the step has no position; take it from hint or explain")
        digits = {**step.position.digits, **dict(step.placements)}
        ruled_out = set(step.eliminations)
        in_sight: dict[Cell, set[int]] = {cell: set() for cell in self.grid.cells}
        for _, cells in self.grid.groups:
            placed = [digits[cell] for cell in cells if cell in digits]
            for cell in cells:
                in_sight[cell].update(placed)
        marks = {}
        for cell, before in step.position.candidates.items():
            plain = [digit for digit in self.grid.digits if digit not in in_sight[cell]]
            left = [digit for digit in plain if digit in before and (cell, digit) not in ruled_out]
            if cell not in digits and left != plain:
                marks[cell] = left
        return self.replace(entries=digits, candidates=marks)

    def replace(self, /, **changes: Unpack[PuzzleKeys]) -> Self:
        """A copy with some spec keys changed."""
        keys = grid_keys(self.grid) | {key: getattr(self, key) for key in _PLAIN_KEYS}
        if "regions" in changes or "size" in changes:
            keys.pop("box", None)
        twin = type(self)(**{**keys, **changes})
        if (twin.grid, twin.rules, twin.objective) == (self.grid, self.rules, self.objective):
            vars(twin)["_lowered"] = self._shared
        return twin

    def replace_in_rules(self, /, **changes: Any) -> Self:
        """A copy with some keys changed in each rule that has them all: `encoding="flow"`."""
        fitting = [changes.keys() <= type(rule).model_fields.keys() for rule in self.rules]
        if not any(fitting):
            raise InputError(f"no rule of the puzzle has the key {listed(map(repr, changes))}")
        return self.replace(
            rules=[
                type(rule)(**{**dict(rule), **changes}) if fits else rule
                for rule, fits in zip(self.rules, fitting, strict=True)
            ]
        )

    def _part(self, rules: Iterable[str] | Mapping[str, Rule], clues: Iterable[Clue]) -> Self:
        """A stand-in for the pipeline that binds only some clues, and rules given or named."""
        kept = list(clues)
        twin = self.with_givens(self.givens)
        for kind, key in (("given", "givens"), ("entry", "entries")):
            digits = {clue.cell: clue.digits[0] for clue in kept if clue.kind == kind}
            vars(twin)[key] = Filling(self.grid, digits)
        vars(twin)["candidates"] = {c.cell: c.digits for c in kept if c.kind == "candidates"}
        vars(twin)["_lowered"] = lowered = _Lowered(self.grid, (), None)
        source = rules if isinstance(rules, Mapping) else self.named_rules
        lowered.groups, lowered.others = (), {name: source[name] for name in rules}
        return twin

    @property
    def _shared(self) -> "_Lowered":
        return vars(self)["_lowered"]  # type: ignore[no-any-return]

    @property
    def named_rules(self) -> Mapping[str, Rule]:
        """Every rule under a name of its own, starting with the rows, columns and regions."""
        return self._shared.rules

    def network(self, deadline: Deadline = NEVER) -> Network:
        """The rules as primitives."""
        return self._shared.network(deadline)

    def clues(self) -> Iterator[Clue]:
        """The givens, then the entries, then the pencil marks."""
        yield from (Clue("given", cell, (digit,)) for cell, digit in self.givens.items())
        yield from (Clue("entry", cell, (digit,)) for cell, digit in self.entries.items())
        yield from (Clue("candidates", cell, digits) for cell, digits in self.candidates.items())

    def broken_by(self, digits: Filling) -> list[str]:
        """The names of the hard rules and the clues that a full grid breaks."""
        if len(digits.layers) < len(self.grid.layers):
            names = listed(layer.name for layer in self.grid.layers)
            raise InputError(f"the digits alone cannot be checked without the layers: {names}")
        broken = self._shared.broken_by(digits)
        # Comparing the givens as a set is the quick way through for most puzzles.
        if self.entries or self.candidates or not self.givens.items() <= digits.items():
            broken += [str(clue) for clue in self.clues() if digits[clue.cell] not in clue.digits]
        return broken

    def score(self, digits: Filling) -> Fraction:
        """The objective's value on a full grid, worsened by the soft rules that it breaks."""
        objective = self.objective or Objective()
        paid = sum(exact(r.penalty) for r in self.rules if r.penalty and not r.holds(digits))
        return objective.score(digits) + (-paid if objective.sense == "max" else paid)

    def to_spec(self) -> dict[str, Any]:
        """The spec as plain data, without the keys that have their default values."""
        keys = {"name": self.name, "description": self.description, **grid_keys(self.grid)}
        keys |= {
            "holes": None,  # the givens show them
            "givens": self.givens.to_spec(),
            "entries": self.entries.to_spec() if self.entries else "",
            "warnings": list(self.warnings),
            "candidates": {str(cell): list(digits) for cell, digits in self.candidates.items()},
            "rules": [rule.to_spec() for rule in self.rules],
        }
        keys = {key: value for key, value in keys.items() if value or value is False}
        if self.objective:
            keys["objective"] = {"sense": self.objective.sense, **self.objective.to_spec()}
        if self.labels:
            keys["labels"] = self.labels.to_spec()
        return keys


_PLAIN_KEYS = [key for key in Spec.model_fields if key in Puzzle.__annotations__]


class _Lowered:
    """What puzzles with the same grid and rules work out once and share."""

    def __init__(self, grid: Grid, rules: tuple[Rule, ...], objective: Objective | None) -> None:
        self._source = grid, rules, objective
        self._network: Network | None = None
        # Every puzzle has these groups, so they skip the making of a rule for each.
        self.groups = grid.groups
        named = [(rule.title, rule) for rule in (*_layer_rules(grid), *rules)]
        self.others = numbered(named, taken=dict(self.groups))

    def __reduce__(self) -> tuple[Any, ...]:
        return _lowered_for, self._source

    @cached_property
    def rules(self) -> dict[str, Rule]:
        return {group.label: _group_rule(group) for group in self.groups} | self.others

    def broken_by(self, digits: Filling) -> list[str]:
        broken = [name for name, cells in self.groups if len(set(digits.at(cells))) < len(cells)]
        for name, rule in self.others.items():
            if rule.penalty is None and not rule.holds(digits):
                broken.append(name)
        return broken

    def network(self, deadline: Deadline) -> Network:
        if self._network is None:
            grid, _, objective = self._source
            self._network = lower(grid, self.others, objective, deadline, self.groups)
        return self._network


def _lowered_for(grid: Grid, rules: tuple[Rule, ...], objective: Objective | None) -> _Lowered:
    """Plain grids share their tables however they were made, even in a worker process."""
    return _Lowered(grid, rules, objective) if rules or objective else _bare(grid)


@lru_cache(maxsize=8)
def _bare(grid: Grid) -> _Lowered:
    return _Lowered(grid, (), None)


@lru_cache(maxsize=512)
def _group_rule(group: Region) -> Rule:
    return Distinct.model_construct(name=group.label, cells=group.cells)


def _layer_rules(grid: Grid) -> Iterator[Rule]:
    """The layers' own rows, columns, regions and givens."""
    for layer in grid.layers:
        for label, cells in layer.grid.groups:
            yield _group_rule(Region(f"{layer.name}'s {label}", tuple(map(layer.at, cells))))
        for cell, digit in layer.givens:
            name = f"given {layer.at(cell)}={SYMBOLS[digit]}"
            yield _LayerGiven.model_construct(name=name, cell=layer.at(cell), digit=digit)


class _LayerGiven(Rule):
    cell: OneCell
    digit: int

    def constraints(self, grid: Grid) -> Iterator[Primitive]:
        yield Table((self.cell,), frozenset({(self.digit,)}))

    def holds(self, digits: Filling) -> bool:
        return digits[self.cell] == self.digit


def _as_candidates(grid: Grid, value: object) -> dict[Cell, tuple[int, ...]]:
    """Read a mapping from cell to digits, or one group of digits a cell in reading order."""
    if isinstance(value, str):
        value = value.split()
    if isinstance(value, list | tuple):
        if not value:
            return {}
        if len(value) != len(grid.cells):
            raise InputError(f"found {len(value)} cells, but the {grid} has {len(grid.cells)}")
        value = dict(zip(grid.cells, value, strict=True))
    if not isinstance(value, Mapping):
        raise InputError(f"expected digits by cell, got {excerpt(value)}")
    with grid.naming.in_force():
        written_in = by_cell(value)
    marks = {}
    for cell, written in written_in.items():
        grid.require_own_cells([cell])
        with located(str(cell)):
            digits = [read_digit(grid, str(token)) for token in _one_by_one(written, grid)]
        marks[cell] = tuple(sorted({digit for digit in digits if digit is not None}))
    return dict(sorted(marks.items()))


def _one_by_one(marks: object, grid: Grid) -> Iterable[object]:
    """A cell's marks are symbols run together, unless they are parted, or are one number."""
    if not isinstance(marks, Iterable):
        return [marks] if marks in grid.digits else str(marks)
    if isinstance(marks, str) and grid.labels:
        parts = [part.strip() for part in marks.split(",")]
        if all(grid.naming.digit(part) is not None for part in parts):
            return parts
    if isinstance(marks, str) and len(words := marks.replace(",", " ").split()) > 1:
        return words
    return marks
