"""A supposition that fails, boiled down to the deductions that lead to the contradiction."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from ..core.deadline import Deadline
from ..core.wording import counted, listed
from ..engine.bits import has, union
from .deductions import EVERYTHING, Deduction, Supposition, facts_of, joined, said_true
from .findings import Finding
from .results import LONGEST_REASON
from .state import Entry, State
from .step import CONTRADICTION, Link, Step
from .strategies._telling import names_used
from .trimming import Kept, Move, made, trimmed

_MOST_PARTS = 400
"""Past this many deductions, the inner nets are given without theirs."""
_MOST_QUOTED = 3


@dataclass(frozen=True)
class Refuted:
    """A log entry: a fact, and the log of the trial in which it met a contradiction."""

    fact: int
    log: Sequence[Entry]
    technique: str = "forcing-net"
    rating: float | None = None

    def __call__(self, state: State) -> list["Refutation"]:
        trial = state.copy()

        def moves() -> list[Move]:
            settled = ~facts_of(trial).left(trial)
            entries = [lambda _: [Supposition(self.fact)], *self.log]
            return [Move(*each, settled) for each in made(trial, entries)]

        return [Refutation(self.fact, moves, state.deadline, self.technique, self.rating)]


@dataclass(eq=False)
class Refutation(Deduction):
    """The moves start with the supposition and end with the contradiction."""

    fact: int
    moves: Callable[[], list[Move]]
    deadline: Deadline
    technique: str = "forcing-net"
    rating: float | None = None

    def backwards(self) -> Iterator[Kept]:
        """The moves that matter, from the contradiction back, each worked out when it is read."""
        first, *middle, last = self.moves()
        ends = [first._replace(is_goal=True), *middle, last._replace(is_goal=True)]
        return trimmed(ends, self.deadline)

    @cached_property
    def kept(self) -> list[Kept]:
        return list(self.backwards())[::-1]

    def size(self) -> int:
        return sum([each.move.deduction.size() for each in self.kept])

    def make(self, state: State) -> None:
        facts_of(state).remove(state, 1 << self.fact)

    def premises(self, left: int, wanted: int, settled: int, deadline: Deadline) -> int:
        return union([each.premises for each in self.kept]) & ~left

    def step(self, state: State, wanted: int = EVERYTHING) -> Step | None:
        board, facts = state.board, facts_of(state)
        if not has(left := facts.left(state), self.fact):
            return None
        trial, parts, removed = state.copy(), list[Step](), list[int]()
        needed = union([each.wanted for each in self.kept])
        for deduction in joined(each.move.deduction for each in self.kept):
            before = trial.left
            if (part := deduction.step(trial, needed)) is not None:
                trial.apply(part)
                parts.append(part)
                removed.append(before ^ trial.left)
            if trial.failed:
                break
        premises = union([part.premises for part in parts])
        placed = [board.bits(part.placements) for part in parts]
        removed = [gone & premises for gone in removed]
        exclusions = names_used(board, [], zip(placed, removed, strict=True))
        is_true, is_short = has(state.placed, self.fact), self.size() <= _MOST_PARTS
        return state.step(
            CONTRADICTION if is_true else self.technique,
            self._reason(state, parts),
            remove=1 << self.fact,
            narrow=facts.narrowed(left, 1 << self.fact),
            premises=premises,
            unknowns=dict.fromkeys(each for part in parts for each in part.unknowns),
            on=union(placed),
            off=union(removed),
            chains=[_links(state, parts, placed, removed)],
            rating=self.rating,
            uses=[*(name for part in parts for name in part.uses), *exclusions],
            parts=[_bare(part, whole=is_short) for part in parts],
        )

    def _reason(self, state: State, parts: list[Step]) -> str:
        *middle, end = parts[1:]
        outcome = (
            f"{end.source.clue.name} cannot hold" if isinstance(end.source, Finding) else end.reason
        )
        placements = [each for part in middle for each in part.placements]
        clues = dict.fromkeys(p.source.clue.name for p in middle if isinstance(p.source, Finding))
        if len(middle) == len(clues) == 1 and not placements:
            outcome = f"because of {listed(clues)}, {outcome}"
        elif len(placements) > _MOST_QUOTED or (middle and not placements):
            outcome = f"{counted(len(middle), 'deduction')} later {outcome}"
        else:
            outcome = listed([*placements, outcome])
        reason = f"if {said_true(state, self.fact)}, then {outcome}"
        if len(state.board.grid.worded(reason)) > LONGEST_REASON:
            return f"if {said_true(state, self.fact)}, there is a contradiction"
        return reason


def smallest_first(state: State, refutations: Iterable[Refutation]) -> Iterator[Step]:
    return filter(None, (each.step(state) for each in sorted(refutations, key=Refutation.size)))


def _bare(part: Step, *, whole: bool) -> Step:
    """A part without what ties it to the trial, and without its own parts unless it is `whole`."""
    if part.position is None:
        return part
    return part.changed(position=None, source=None, parts=part.parts if whole else ())


def _links(
    state: State, parts: list[Step], placed: list[int], removed: list[int]
) -> Iterator[Link]:
    board, off = state.board, union(removed)
    for part, on, gone in zip(parts, placed, removed, strict=True):
        if on:
            if others := off & part.premises:
                yield Link(board.candidates(others), part.placements, strong=True)
            yield from (Link(part.placements, (each,), False) for each in board.candidates(gone))
