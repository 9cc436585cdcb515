"""Why a puzzle has no solution."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from math import inf
from typing import Any, NamedTuple, Unpack

from ..core.cells import Region
from ..core.deadline import Deadline, OutOfTime
from ..core.filling import Filling
from ..core.grid import Grid
from ..core.primitives import Primitive, Table
from ..core.puzzle import Clue, Puzzle
from ..core.report import Report, Status
from ..core.rule import AnyRule, Rule
from ..core.view import Blame, View
from ..core.wording import Wording
from ..formats.reading import Source, load
from ..logic import planning
from ..logic.registry import ladder
from ..logic.running import run_basic
from ..logic.state import State
from ..logic.step import CONTRADICTION, Step
from ..logic.strategies.nets import NESTED
from .options import ONE_THREAD, Options, Settings, settings_from
from .query import Query
from .sum_conflicts import sum_conflict

_LONGEST_ARGUMENT = 16
_STEPS_TRIED = 40
_LETTERS_A_PIECE = 40


@dataclass(frozen=True)
class Conflict(Report):
    """The outcome of `why`."""

    puzzle: Puzzle = field(repr=False)
    status: Status
    """`none` where there is a conflict, `solved` where there is a solution, or `timeout`."""
    names: tuple[str, ...] = ()
    """Rules and givens that cannot all hold."""
    minimal: bool = False
    """Whether each of them is proved to be needed. Only the time limit prevents that."""
    argument: tuple[Step, ...] = ()
    """A short proof by logic from the `pieces` alone, where there is one."""
    pieces: tuple[str, ...] = ()
    """The conflict in the smallest parts that have a name, such as one region of a rule."""
    blame: Blame = field(default=Blame(), repr=False)
    """The `pieces` as cells."""
    spare_pieces: bool = field(default=False, repr=False)
    """Whether the argument is short only because it takes more pieces than a conflict needs."""

    @property
    def timed_out(self) -> bool:
        return self.status is not Status.SOLVED and not self.minimal

    def __str__(self) -> str:
        if self.status is Status.SOLVED:
            return "There is no conflict: the puzzle has a solution."
        if self.status is Status.TIMEOUT:
            return "Undecided: the time limit was reached."
        if not self.minimal:
            needed = "time ran out, so some may not be needed"
        else:
            needed = "the argument uses each" if self.spare_pieces else "each is needed"
        lines = [f"No solution. These cannot all hold ({needed}):"]
        lines += [f"  {self.puzzle.grid.worded(name)}" for name in self.pieces or self.names]
        if self.argument:
            lines.append("The puzzle fails like this:")
        for step in self.argument:
            lines += [f"  {step.text}", *step.outline()]
        return "\n".join(lines)

    def view(self) -> View:
        return View(str(self), self.puzzle, blame=self.blame)

    def details(self) -> dict[str, Any]:
        return {
            "conflict": list(self.names),
            "pieces": list(self.pieces),
            "minimal": self.minimal,
            "argument": " ".join(step.text for step in self.argument) or None,
        }


def why(puzzle: Source, **options: Unpack[Options]) -> Conflict:
    """Find rules and givens that cannot all hold, each of them needed.

    >>> why("11../..../..../....").names
    ('row 1', 'given r1c1=1', 'given r1c2=1')
    """
    settings = settings_from(options)
    deadline = Deadline(settings.time_limit)
    return conflict_in(load(puzzle), deadline, settings)


def conflict_in(puzzle: Puzzle, deadline: Deadline, settings: Settings = ONE_THREAD) -> Conflict:
    """`why`, within the deadline of a larger task."""
    try:
        if Query(puzzle, deadline, settings).solution():
            return Conflict(puzzle, Status.SOLVED)
    except OutOfTime:
        return Conflict(puzzle, Status.TIMEOUT)
    return _Inquiry(puzzle, deadline, settings).conflict()


@dataclass(frozen=True, eq=False)
class _Piece:
    """The primitives of one rule that share a label."""

    name: str
    rule: str
    constraints: tuple[Primitive, ...]

    def __str__(self) -> str:
        return self.name

    @property
    def region(self) -> Region:
        scope = [variable for each in self.constraints for variable in each.scope]
        return Blame.region(self.name, scope)


class _Fragment(Rule):
    """Some of the primitives of a `whole` rule. No plain check can tell whether they hold."""

    whole: AnyRule
    primitives: Any

    def constraints(self, grid: Grid) -> Iterable[Primitive]:
        return tuple(self.primitives)

    def holds(self, digits: Filling) -> bool:
        return True

    def wording(self, grid: Grid) -> Iterable[Wording]:
        return self.whole.wording(grid)


_Part = _Piece | Clue


class _Argument(NamedTuple):
    parts: list[_Part]
    steps: tuple[Step, ...]
    is_one_sum: bool = False


def _length(argument: _Argument) -> float:
    """How much there is to read. Nothing beats one plain sum."""
    if argument.is_one_sum:
        return 0
    lines = [line for step in argument.steps for line in (step.text, *step.outline())]
    return sum(map(len, lines)) + _LETTERS_A_PIECE * len(argument.parts) if lines else inf


def _primitives(part: _Part) -> Sequence[Primitive]:
    if isinstance(part, _Piece):
        return part.constraints
    return [Table((part.cell,), frozenset((digit,) for digit in part.digits))]


class _Inquiry:
    """Takes parts out of a puzzle that has no solution, for as long as it still has none."""

    def __init__(self, puzzle: Puzzle, deadline: Deadline, settings: Settings) -> None:
        self._puzzle, self._deadline, self._settings = puzzle, deadline, settings
        self._parts: list[_Part] = [*_pieces(puzzle), *puzzle.clues()]
        """The fewest so far that cannot all hold."""
        self._sizes = Counter(map(_rule_or_clue, self._parts))
        self._is_about_sums = False

    def conflict(self) -> Conflict:
        everything, minimal = self._parts, False
        arguments = [_Argument(everything, ())]
        with suppress(OutOfTime):
            is_clash = State(self._puzzle, self._deadline).failed
            if not is_clash and (summed := self._by_sums(everything)):
                arguments.append(summed)
                self._is_about_sums = True
            # Keeping to an argument keeps the set one that a person can see.
            if ending := self._contradiction(everything):
                self._shrink(lambda parts: self._contradiction(parts) == ending)
                arguments.append(self._by_logic(self._parts))
            elif not self._puzzle.givens:  # with givens it would name them all
                arguments.append(self._by_logic(everything))
            start = min(arguments, key=_length)
            # A rule is needed only if it is so beside all of each other rule.
            names = set(map(_rule_or_clue, start.parts if start.steps else self._parts))
            self._parts = [part for part in everything if _rule_or_clue(part) in names]
            self._shrink(self._impossible, _rule_or_clue)
            self._shrink(self._impossible)
            minimal = True
            arguments.insert(0, self._by_logic(self._parts))
        shown, argument, _ = min(arguments, key=_length)
        shown = shown if argument else self._parts
        blame = Blame(
            tuple(part.cell for part in shown if isinstance(part, Clue)),
            tuple(part.region for part in shown if isinstance(part, _Piece)),
        )
        kept = tuple(dict.fromkeys(map(_rule_or_clue, self._parts)))
        pieces, spare = tuple(map(str, shown)), shown != self._parts
        return Conflict(self._puzzle, Status.NONE, kept, minimal, argument, pieces, blame, spare)

    def _shrink(
        self, impossible: Callable[[Sequence[_Part]], bool], name: Callable[[_Part], str] = str
    ) -> None:
        """Drop the later half of the names, or else a half of that, until each one is needed."""
        runs = [list(dict.fromkeys(map(name, self._parts)))]
        while runs:
            dropped = set(run := runs.pop())
            rest = [part for part in self._parts if name(part) not in dropped]
            if impossible(rest):
                self._parts = rest
            elif half := len(run) // 2:
                runs += [run[:half], run[half:]]

    def _with_only(self, parts: Sequence[_Part]) -> Puzzle:
        """Houses and implied sums are derived afresh from just these parts."""
        kept: dict[str, list[_Piece]] = defaultdict(list)
        for part in parts:
            if isinstance(part, _Piece):
                kept[part.rule].append(part)
        rules = {name: self._puzzle.named_rules[name] for name in kept}
        for name, pieces in kept.items():
            if len(pieces) < self._sizes[name]:
                primitives = [each for piece in pieces for each in piece.constraints]
                rules[name] = _Fragment.model_construct(whole=rules[name], primitives=primitives)
        return self._puzzle._part(rules, [part for part in parts if isinstance(part, Clue)])

    def _impossible(self, parts: Sequence[_Part]) -> bool:
        if self._is_about_sums and self._by_sums(parts):
            return True
        query = Query(self._with_only(parts), self._deadline, self._settings)
        query.ask(1, task="refute")
        if not query.settled:
            raise OutOfTime
        return not query.count

    def _by_sums(self, parts: Sequence[_Part]) -> _Argument | None:
        grid = self._puzzle.grid
        pieces = {part: _primitives(part) for part in parts}
        if found := sum_conflict(grid, pieces, self._deadline):
            used = [part for part in parts if part in found.owners]
            return _Argument(used, (found.step,), found.is_plain)
        return None

    def _by_logic(self, parts: list[_Part]) -> _Argument:
        """Logic's argument, from only the pieces that it names if those are enough."""
        whole = _Argument(parts, self._steps_to_fail(parts))
        used = {name for step in whole.steps for name in step.uses}
        fewer = [it for it in parts if isinstance(it, Clue) or used & {it.name, it.rule}]
        if used and fewer != parts and (steps := self._steps_to_fail(fewer)):
            return _Argument(fewer, steps)
        return whole

    def _steps_to_fail(self, parts: list[_Part]) -> tuple[Step, ...]:
        """The steps to a contradiction, if logic soon reaches one by a short way."""
        state = State(self._with_only(parts), self._deadline)
        if state.failed:
            return planning.steps_of(state)
        start, strategies = state.copy(), [each for each in ladder() if each.rating < NESTED]
        steps = list(islice(planning.solve(state, strategies, None), _STEPS_TRIED))
        if not steps or steps[-1].technique != CONTRADICTION:
            return ()
        needed = planning.leading_somewhere(start.copy(), planning.with_needs(start.copy(), steps))
        return planning.with_needs(start, needed) if len(needed) <= _LONGEST_ARGUMENT else ()

    def _contradiction(self, parts: Sequence[_Part]) -> str | None:
        """The last words of basic logic, which is quick enough to ask many times."""
        run_basic(state := State(self._with_only(parts), self._deadline))
        return planning.contradiction(state) if state.failed else None


def _pieces(puzzle: Puzzle) -> Iterator[_Piece]:
    """The hard rules in pieces. Where two have one label, each says which rule it is of."""
    grouped: dict[tuple[str, str], list[Primitive]] = defaultdict(list)
    for name, rule in puzzle.named_rules.items():
        if not rule.is_soft:
            primitives = list(rule.constraints(puzzle.grid))
            for each in primitives:
                grouped[name, each.label or name].append(each)
            if not primitives:  # such as a known total, which lowering binds
                grouped[name, name] = []
    uses = Counter(label for _, label in grouped)
    for (name, label), constraints in grouped.items():
        own_name = label if uses[label] == 1 or label == name else f"{label} of {name}"
        yield _Piece(own_name, name, tuple(constraints))


def _rule_or_clue(part: _Part) -> str:
    return part.rule if isinstance(part, _Piece) else str(part)
