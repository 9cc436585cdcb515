"""A puzzle: a grid, its rules, and the digits known so far."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, Protocol, Self, TypedDict, Unpack

from .cells import SYMBOLS, Cell, CellLike
from .deadline import NEVER, Deadline
from .display import Displayable
from .errors import InputError, located
from .filling import Filling, FillingLike, as_filling
from .grid import Grid
from .labels import Labels
from .network import Network
from .objective import Objective, exact
from .pencil_marks import as_candidates, marks_beyond_sight
from .rule import Rule, fit_each
from .rulebook import Rulebook, rulebook_for
from .spec import Spec
from .spec_writing import grid_keys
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
            candidates = as_candidates(grid, spec.candidates)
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
            _lowered=rulebook_for(grid, spec.rules, spec.objective),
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
        left = {
            cell: [digit for digit in before if (cell, digit) not in ruled_out]
            for cell, before in step.position.candidates.items()
        }
        return self.replace(entries=digits, candidates=marks_beyond_sight(self.grid, digits, left))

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
        vars(twin)["_lowered"] = book = Rulebook(self.grid, (), None)
        source = rules if isinstance(rules, Mapping) else self.named_rules
        book.groups, book.others = (), {name: source[name] for name in rules}
        return twin

    @property
    def _shared(self) -> Rulebook:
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
