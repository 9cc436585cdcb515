"""Deductions that are not yet in words, and can say what any part of their result rests on."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from ..core.deadline import Deadline
from ..core.primitives import Unknown
from ..core.wording import capitalized, listed
from ..engine.bits import has, highest, members
from ..engine.board import Board
from .clues.clue import Clue
from .clues.facts import Facts
from .clues.gathering import clues_of
from .results import concluded
from .state import State, rules_at
from .statements import statements
from .step import CONTRADICTION, Pattern, Step

EVERYTHING = -1
"""The set of all facts."""
SUPPOSITION = "supposition"


def facts_of(state: State) -> Facts:
    return state.board.network.derived(Facts)


class Deduction(ABC):
    """It stays true as candidates fall, so it can be worded in any position with its premises."""

    def size(self) -> int:
        """How many deductions it counts as."""
        return 1

    @property
    def result(self) -> int:
        """A set of facts with all that it was found to rule out."""
        return EVERYTHING

    def clues(self) -> Sequence[Clue]:
        """The clues that it takes whole."""
        return ()

    def joined(self, other: "Deduction") -> "Deduction | None":
        """One deduction for both, if they are so alike that one sentence can say them."""
        return None

    def pattern(self, state: State) -> int:
        """The candidates that its words point at, and that should still be open when it is told."""
        return 0

    @abstractmethod
    def make(self, state: State) -> None:
        """Change the position as it did when it was found."""

    @abstractmethod
    def premises(self, left: int, wanted: int, settled: int, deadline: Deadline) -> int:
        """Facts whose absence from `left` lets it rule out `wanted`, given that of `settled`."""

    @abstractmethod
    def step(self, state: State, wanted: int = EVERYTHING) -> Step | None:
        """In words, for the sake of `wanted`. None if nothing is left of it in this position."""


def joined(deductions: Iterable[Deduction]) -> list[Deduction]:
    """Each made one with the one before it, where they are alike."""
    found: list[Deduction] = []
    for each in deductions:
        if found and (both := found[-1].joined(each)):
            found[-1] = both
        else:
            found.append(each)
    return found


@dataclass(frozen=True)
class Said(Deduction):
    """A step that a strategy has already worded."""

    said: Step
    unknowns: int
    """The facts of the unknowns that it relies on."""

    def pattern(self, state: State) -> int:
        return state.board.bits((*self.said.pattern.on, *self.said.pattern.off))

    def make(self, state: State) -> None:
        state.apply(self.said)

    def premises(self, left: int, wanted: int, settled: int, deadline: Deadline) -> int:
        return self.said.premises | self.unknowns

    def step(self, state: State, wanted: int = EVERYTHING) -> Step | None:
        board, said = state.board, self.said
        placements = board.candidates(board.bits(said.placements) & ~state.placed)
        eliminations = board.candidates(board.bits(said.eliminations) & state.alive)
        narrowed = tuple(
            (unknown, kept)
            for unknown, values in said.narrowed
            if len(kept := tuple(v for v in state.ranges[unknown] if v in values))
            < len(state.ranges[unknown])
        )
        if not (placements or eliminations or narrowed or said.technique == CONTRADICTION):
            return None
        moved = said.changed(
            placements=placements,
            eliminations=eliminations,
            narrowed=narrowed,
            position=state.position(),
        )
        return concluded(moved, state) if said.reason else moved


@dataclass(frozen=True)
class Supposition(Deduction):
    fact: int

    def make(self, state: State) -> None:
        variable, value = facts_of(state).meaning[self.fact]
        state.hold(variable, [value])

    def premises(self, left: int, wanted: int, settled: int, deadline: Deadline) -> int:
        return 0

    def step(self, state: State, wanted: int = EVERYTHING) -> Step:
        variable, value = facts_of(state).meaning[self.fact]
        reason = f"suppose {said_true(state, self.fact)}"
        if isinstance(variable, Unknown):
            return _plain(state, SUPPOSITION, reason).changed(narrowed=((variable, (value,)),))
        return _plain(state, SUPPOSITION, reason, self.fact)


def said_true(state: State, fact: int) -> str:
    variable, value = facts_of(state).meaning[fact]
    if isinstance(variable, Unknown):
        return next(statements(state, [(variable, (value,))]))[0]
    return str(state.board.candidate(fact))


def _plain(state: State, technique: str, reason: str, candidate: int | None = None) -> Step:
    """A step whose reason says all. Nets have many, so it goes without `State.step`."""
    text = state.board.grid.worded(reason)
    placed = () if candidate is None else (state.board.candidate(candidate),)
    pattern = Pattern(tuple([cell for cell, _ in placed]), on=placed)
    return Step(technique, capitalized(f"{text}."), placed, pattern=pattern, reason=reason)


@dataclass(frozen=True)
class Forced(Deduction):
    """A choice with one candidate left, or, as `candidate` None, with none."""

    choice: int
    mask: int
    candidate: int | None

    def make(self, state: State) -> None:
        if self.candidate is None:
            state.failed = True
        else:
            state.place(self.candidate)

    def premises(self, left: int, wanted: int, settled: int, deadline: Deadline) -> int:
        return self.mask

    def step(self, state: State, wanted: int = EVERYTHING) -> Step | None:
        board = state.board
        if state.placed & self.mask:
            return None
        by = credit(state, self.mask)
        if self.candidate is None or not has(state.alive, self.candidate):
            step = state.dead_end(self.choice)
            assert step
            return concluded(step.changed(reason=step.reason + by), state) if by else step
        cell, digit = board.candidate(self.candidate)
        symbol, house = board.grid.symbol(digit), board.choice_houses[self.choice]
        uses = [house.source] if house else rules_at(board, self.choice)[:1]
        if house is None:
            step = _plain(state, "naked-single", f"{cell} must be {symbol}{by}", self.candidate)
        else:
            reason = f"{house.name} must have its {symbol} in {cell}{by}"
            step = _plain(state, "hidden-single", reason, self.candidate)
            step = step.changed(pattern=replace(step.pattern, houses=(board.region(house),)))
        return step.changed(premises=self.mask, uses=tuple(uses))


def placing(board: Board, candidates: Iterable[int]) -> Iterator[Forced]:
    """The naked singles of some candidates that are alone in their cells."""
    return (Forced(board.cell_of(each), board.cell_mask_of(each), each) for each in candidates)


def credit(state: State, candidates: int) -> str:
    """A phrase for the clues by which placed digits, and no plain repeat, exclude candidates."""
    board, on_pair = state.board, clues_of(state).on_pair
    if not on_pair:
        return ""
    found: dict[str, None] = {}
    for candidate in members(candidates & ~state.left):
        cell, rivals = board.cell_of(candidate), board.excludes[candidate] & state.placed
        seen = board.mask_of(members(board.peers[cell])) & board.digit_mask_of(candidate)
        if rivals and not rivals & (seen | board.cell_masks[cell]):
            rival = highest(rivals)
            names, pair = (
                board.sources(candidate, rival),
                board.cells((1 << candidate) | (1 << rival)),
            )
            found[next(c.name for c in on_pair[frozenset(pair)] if c.uses[0] in names)] = None
    if len(found) > 2:
        return ", by the clues around it"
    return f", by {listed(found)}" if found else ""
