"""A puzzle: a grid, its rules, and the digits known so far."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, Protocol, Self, TypedDict, Unpack

from .cells import SYMBOLS, Cell, CellLike
from .deadline import NEVER, Deadline
from .display import Displayable
from .errors import InputError, located
from .filling import Filling, FillingLike, as_filling
from .grid import Grid
from .known import Subject, as_known, known_rules
from .labels import Labels
from .limits import MAX_NESTING
from .network import Network, numbered
from .objective import Objective, exact
from .pencil_marks import as_candidates, marks_beyond_sight
from .rule import Rule, fit_each, within_limits
from .rulebook import Rulebook, rulebook_for
from .soft import Breach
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
    known: Mapping[Any, Any]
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
    @property
    def known(self) -> Mapping[Subject, tuple[int, ...]]: ...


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
    known: Mapping[Subject, tuple[int, ...]]
    """The values that a player has left to cells of layers, to joins and to totals. They bind."""
    objective: Objective | None
    labels: Labels | None
    name: str
    description: str
    warnings: tuple[str, ...]
    _shared: Rulebook = field(compare=False)
    """The lowered rules, which puzzles of one variant share."""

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
        with located("known"):
            known = as_known(grid, spec.known) if spec.known else {}
        added = {cell: digit for cell, digit in entries.items() if givens.get(cell) != digit}
        vars(self).update(
            grid=grid,
            rules=spec.rules,
            givens=givens,
            entries=Filling(grid, added),
            candidates=candidates,
            known=known,
            objective=spec.objective,
            labels=spec.labels,
            name=spec.name,
            description=spec.description,
            warnings=spec.warnings,
            _shared=rulebook_for(grid, (*spec.rules, *known_rules(known)), spec.objective),
        )
        for name in known:
            if isinstance(name, str) and name not in self.network().reported:
                raise InputError(f"known: {name!r} is not a cell of a layer, a join or a total")

    @classmethod
    def _on(cls, grid: Grid) -> Self:
        """A puzzle with no rules or givens on a grid."""
        return cls(**grid_keys(grid), labels=grid.labels)

    def __hash__(self) -> int:
        return hash((self.grid, self.rules, self.givens, self.entries))

    def __repr__(self) -> str:
        title = f" {self.name!r}" if self.name else ""
        return f"<Puzzle{title}: {self.grid}, {len(self.givens)} givens, {len(self.rules)} rules>"

    def _with(self, **fields: Any) -> Self:
        """A copy with some fields set as they are. Unlike `replace`, it validates nothing."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), **fields)
        return twin

    def with_name(self, name: str) -> Self:
        """A copy under another name, unless that is empty."""
        return self._with(name=name) if name else self

    def with_warnings(self, *warnings: str) -> Self:
        """A copy with more warnings, each once."""
        if not warnings:
            return self
        return self._with(warnings=tuple(dict.fromkeys(self.warnings + warnings)))

    def with_givens(self, givens: FillingLike) -> Self:
        """The same variant with other givens and no player's marks. It shares the lowered rules."""
        filled, blank = as_filling(self.grid, givens), Filling(self.grid, {})
        book = rulebook_for(self.grid, self.rules, self.objective) if self.known else self._shared
        return self._with(givens=filled, entries=blank, candidates={}, known={}, _shared=book)

    def with_rules(
        self, rules: Iterable[Rule], givens: FillingLike = "", warnings: Iterable[str] = ()
    ) -> Self:
        """The same grid and objective with other rules and givens. It is quicker than `replace`."""
        own = tuple(rules)
        within_limits(own, levels=MAX_NESTING + 1)
        fit_each(own, self.grid)
        book = rulebook_for(self.grid, own, self.objective)
        return self.with_givens(givens)._with(rules=own, warnings=tuple(warnings), _shared=book)

    def without_costs(self) -> Self:
        """Just what must hold: no objective and no soft rule. It has the same solutions."""
        if not self.optimises:
            return self
        return self.replace(rules=[r for r in self.rules if not r.is_soft], objective=None)

    def after(self, step: _Step) -> Self:
        """The position after a step: digits become entries, and eliminations pencil marks.

        What it has found of layers and totals is kept as `known`.
        """
        if step.position is None:
            raise InputError("the step has no position; take it from hint or explain")
        digits = {**step.position.digits, **dict(step.placements)}
        ruled_out = set(step.eliminations)
        left = {
            cell: [digit for digit in before if (cell, digit) not in ruled_out]
            for cell, before in step.position.candidates.items()
        }
        given = {layer.at(cell) for layer in self.grid.layers for cell, _ in layer.givens}
        found = {**self.known, **step.known}
        return self.replace(
            entries=digits,
            candidates=marks_beyond_sight(self.grid, digits, left),
            known={subject: values for subject, values in found.items() if subject not in given},
        )

    def replace(self, /, **changes: Unpack[PuzzleKeys]) -> Self:
        """A copy with some spec keys changed."""
        keys = grid_keys(self.grid) | {key: getattr(self, key) for key in _PLAIN_KEYS}
        if "regions" in changes or "size" in changes:
            keys.pop("box", None)
        twin = type(self)(**{**keys, **changes})
        is_same_variant = all(getattr(twin, key) == getattr(self, key) for key in _LOWERED_KEYS)
        return twin._with(_shared=self._shared) if is_same_variant else twin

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
        digits: dict[str, dict[Cell, Any]] = defaultdict(dict)
        for clue in clues:
            digits[clue.kind][clue.cell] = (
                clue.digits if clue.kind == "candidates" else clue.digits[0]
            )
        book = Rulebook(self.grid, (), None)
        source = rules if isinstance(rules, Mapping) else self.named_rules
        book.groups, book.others = (), {name: source[name] for name in rules}
        return self._with(
            givens=Filling(self.grid, digits["given"]),
            entries=Filling(self.grid, digits["entry"]),
            candidates=digits["candidates"],
            known={},
            _shared=book,
        )

    @property
    def has_marks(self) -> bool:
        """Whether a player has added anything: entries, pencil marks, or what is `known`."""
        return bool(self.entries or self.candidates or self.known)

    @property
    def optimises(self) -> bool:
        """Whether it asks for the best grid: it has an objective or a soft rule."""
        return self.objective is not None or any(rule.is_soft for rule in self.rules)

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

    def score(self, digits: FillingLike) -> Fraction:
        """The objective's value on a full grid, worsened by the soft rules that it breaks."""
        return sum(self.breakdown(digits).values(), Fraction())

    def breakdown(self, digits: FillingLike) -> dict[str, Fraction]:
        """What each part of the objective, and each broken soft rule, adds to a grid's `score`."""
        objective, digits = self.objective or Objective(), self._full(digits)
        parts, sign = objective.breakdown(digits), -1 if objective.sense == "max" else 1
        paid = [(breach.rule, sign * breach.cost) for breach in self.breaches(digits)]
        return parts | numbered(paid, taken=parts)

    def breaches(self, digits: FillingLike) -> list[Breach]:
        """The soft rules that a full grid breaks, with where and at what cost."""
        found, digits = [], self._full(digits)
        for name, rule in self._shared.others.items():
            if rule.is_soft and not rule.holds(digits):
                misses = list(rule.misses(digits))
                units = sum(units for _, units in misses) if rule.penalty_each else 1
                cost = units * exact(rule.penalty or rule.penalty_each or 0)
                where = dict.fromkeys(self.grid.worded(place) for place, _ in misses)
                found.append(Breach(name, cost, tuple(where)))
        return found

    def _full(self, digits: FillingLike) -> Filling:
        full = digits if isinstance(digits, Filling) else as_filling(self.grid, digits)
        if not full.complete:
            raise InputError("only a full grid, with any layers, has a score")
        return full

    def to_spec(self) -> dict[str, Any]:
        """The spec as plain data, without the keys that have their default values."""
        keys = {"name": self.name, "description": self.description, **grid_keys(self.grid)}
        keys |= {
            "holes": None,  # the givens show them
            "givens": self.givens.to_spec(),
            "entries": self.entries.to_spec() if self.entries else "",
            "warnings": list(self.warnings),
            "candidates": {str(cell): list(digits) for cell, digits in self.candidates.items()},
            "known": {str(subject): list(values) for subject, values in self.known.items()},
            "rules": [rule.to_spec() for rule in self.rules],
        }
        keys = {key: value for key, value in keys.items() if value or value is False}
        if self.objective:
            keys["objective"] = {"sense": self.objective.sense, **self.objective.to_spec()}
        if self.labels:
            keys["labels"] = self.labels.to_spec()
        return keys


_LOWERED_KEYS = ("grid", "rules", "objective", "known")
_PLAIN_KEYS = [key for key in Spec.model_fields if key in Puzzle.__annotations__]
