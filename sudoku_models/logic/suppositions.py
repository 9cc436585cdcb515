"""Supposing a candidate, and boiling a contradiction down to the deductions that lead to it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ..core.cells import Cell
from ..core.filling import Filling
from ..core.network import Network
from ..core.primitives import AllDifferent, Table, Unknown
from ..engine.bits import members
from .state import Entry, State
from .step import CONTRADICTION, Link, Step
from .strategies.arithmetic import sweep_primitives

_MOST_CLAUSES = 400


def has_clues(state: State) -> bool:
    """Whether there are rules that the counts do not know."""
    return state.board.network.derived(_goes_beyond_exclusion)


def _goes_beyond_exclusion(network: Network) -> bool:
    return not all(
        (isinstance(each, AllDifferent) or (isinstance(each, Table) and len(each.scope) == 2))
        and not each.when
        and all(isinstance(variable, Cell) for variable in each.scope)
        for each in network.constraints
    )


def supposed(state: State, candidate: int) -> State:
    """A copy with the candidate placed, and all that follows plainly."""
    trial = state.copy()
    trial.place(candidate)
    follow(trial)
    return trial


def follow(trial: State) -> None:
    """Run singles and the primitives' filters to their end."""
    trial.run_singles()
    if trial.failed or not has_clues(trial):
        return
    while not trial.failed and sweep_primitives(trial):
        pass
    # Filters can leave a rule's own unknowns open, and so miss that the digits break it.
    puzzle = trial.puzzle
    if trial.filled and (broken := puzzle.broken_by(Filling(puzzle.grid, trial.digits()))):
        reason = f"the full grid breaks {broken[0]}"
        trial.apply(trial.step(CONTRADICTION, reason, premises=trial.board.everything))


@dataclass(frozen=True)
class Refuted:
    """A log entry: a candidate, and the log of the trial in which it met a contradiction."""

    candidate: int
    log: list[Entry]
    technique: str = "forcing-net"
    rating: float | None = None

    def __call__(self, state: State) -> Step:
        return Refutation(state, self).step()


@dataclass
class _Deduction:
    """One entry of a trial's log: what it rests on, what it does, and how it is put."""

    removed: int
    premises: int = 0
    placed: int = 0
    step: Step | None = None
    inner: "Refutation | tuple[State, Refuted] | None" = None
    unknowns: set[Unknown] = field(default_factory=set)


class Refutation:
    """The part of a failed trial that matters."""

    def __init__(self, state: State, refuted: Refuted) -> None:
        self._state, self._refuted = state, refuted
        *earlier, end = _replayed(state, refuted)
        self.premises, self.unknowns, kept = end.premises, end.unknowns, [end]
        for each in reversed(earlier):
            narrowed = {unknown for unknown, _ in each.step.narrowed} if each.step else set()
            if each.removed & self.premises or narrowed & self.unknowns or each is earlier[0]:
                if isinstance(each.inner, tuple):
                    each.inner = inner = Refutation(*each.inner)
                    each.premises, each.unknowns = inner.premises, inner.unknowns
                each.removed &= self.premises & ~each.placed
                self.premises |= each.premises
                self.unknowns |= each.unknowns
                kept.append(each)
        self._deductions = kept[::-1]
        self.size: int = sum(
            each.inner.size if isinstance(each.inner, Refutation) else 1 for each in kept
        )
        """The number of deductions, those of inner trials included."""

    def step(self) -> Step:
        on = off = 0
        for each in self._deductions:
            on, off = on | each.placed, off | each.removed
        return self._state.step(
            self._refuted.technique,
            self._worded(_MOST_CLAUSES),
            remove=1 << self._refuted.candidate,
            premises=self.premises,
            unknowns=self.unknowns,
            on=on,
            off=off,
            chains=[self._links(off)],
            rating=self._refuted.rating,
        )

    def _links(self, off: int) -> Iterator[Link]:
        board = self._state.board
        for each in self._deductions:
            if not each.placed:
                continue
            node = board.candidates(each.placed)
            if others := off & each.premises:
                yield Link(board.candidates(others), node, strong=True)
            yield from (Link(node, (gone,), False) for gone in board.candidates(each.removed))

    def _worded(self, room: int) -> str:
        """The argument in full, or in outline where it has more deductions than `room`."""
        board = self._state.board
        first, *middle, end = self._deductions
        assert end.step
        supposition, outcome = board.candidates(first.placed)[0], _clause(end.step)
        if not room:
            return f"if {supposition}, {self.size - 2} deductions show that {outcome}"
        clauses = []
        for each in middle:
            if isinstance(each.inner, Refutation):
                false = board.candidate(each.inner._refuted.candidate)
                inside = each.inner._worded(room if self.size <= room else 0)
                clauses.append(f"{false.removal} [{inside}]")
            elif each.step:
                clauses.append(f"[{_clause(each.step)}]")
            else:
                clauses.append(str(board.candidates(each.placed)[0]))
        then = f"then {', '.join(clauses)}, and " if clauses else ""
        return f"if {supposition}, {then}{outcome}"


def _clause(step: Step) -> str:
    return step.text[0].lower() + step.text[1:].removesuffix(".")


def _replayed(state: State, refuted: Refuted) -> Iterator[_Deduction]:
    board, trial = state.board, state.copy()
    before = trial.alive
    trial.place(refuted.candidate)
    yield _Deduction(before ^ trial.alive, placed=1 << refuted.candidate)
    for entry in refuted.log:
        before = trial.alive
        if isinstance(entry, Refuted):
            yield _Deduction(1 << entry.candidate, inner=(trial.copy(), entry))
            trial.remove(1 << entry.candidate)
        elif isinstance(entry, int):
            trial.place(candidate := board.counters.owner[entry])
            choice = board.choice(entry // board.stride)
            yield _Deduction(before ^ trial.alive, choice, 1 << candidate)
        else:
            trial.apply(step := entry if isinstance(entry, Step) else entry(trial))
            yield _Deduction(before ^ trial.alive, step.premises, 0, step, None, {*step.unknowns})


def by_narrowest_choice(state: State) -> Iterator[int]:
    """The open candidates, starting with those of two-way choices, whose loss places a digit."""
    counters, seen = state.board.counters, set()
    for width in (2, 3):
        for bit in members(counters.at_most(state.counts, width)):
            if (candidate := counters.owner[bit]) not in seen:
                seen.add(candidate)
                yield candidate
    yield from (candidate for candidate in members(state.alive) if candidate not in seen)
