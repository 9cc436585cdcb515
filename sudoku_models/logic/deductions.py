"""Deductions that are not yet in words, and can say what any part of their result rests on."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from ..core.deadline import Deadline
from ..core.primitives import Unknown
from ..core.wording import capitalized, listed
from ..engine.bits import has, highest, members, union
from ..engine.board import Board, House
from .clues.arguing import Argument, argued
from .clues.clue import Clue
from .clues.facts import Facts
from .clues.gathering import clues_of
from .results import concluded, statements
from .state import State, rules_at
from .step import CONTRADICTION, Pattern, Step
from .strategies._telling import names_used, sentence_parts

EVERYTHING = -1
"""The set of all facts."""
SUPPOSITION = "supposition"
_MOST_SPOTS = 5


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
        return next(statements(state.board.network, [(variable, (value,))]))[0]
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
    found: dict[str, None] = {}
    for candidate in members(candidates & ~state.left if on_pair else 0):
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


@dataclass(frozen=True)
class Finding(Deduction):
    """Some facts that a clue rules out, or, with none, that it cannot hold."""

    clue: Clue
    false: int
    generous: bool = False
    """Whether its step also makes what follows from the same grounds."""

    @property
    def result(self) -> int:
        return self.false

    def clues(self) -> Sequence[Clue]:
        return self.clue.stated

    def make(self, state: State) -> None:
        self.clue.facts.remove(state, self.false)
        state.failed |= not self.false

    def premises(self, left: int, wanted: int, settled: int, deadline: Deadline) -> int:
        return self.clue.assumed | self.clue.grounds(left, wanted, settled, deadline)

    def step(self, state: State, wanted: int = EVERYTHING) -> Step | None:
        clue, facts = self.clue, self.clue.facts
        left = facts.left(state)
        supported = clue.supported(left, state.deadline)
        false = left & wanted & (self.false | (clue.spoken & ~(supported or 0)))
        masks = map(facts.masks.__getitem__, facts.variables(false))
        if supported is None or not self.false or not all(m & left & ~false for m in masks):
            return _contradiction(state, clue)
        if not false:
            return None
        argument = argued(state, clue, left, false, generous=self.generous)
        step = clue_step(state, clue, clue.technique, argument)
        return step.changed(source=Finding(clue, argument.false))


def clue_step(state: State, clue: Clue, technique: str, argument: Argument) -> Step:
    """The step for an argument. A cell that it leaves one digit gets that digit."""
    board, facts = state.board, clue.facts
    left, remove, place = facts.left(state), argument.false & state.alive, 0
    for cell in members(board.cells_of(remove)):
        if (rest := board.cell_masks[cell] & left & ~remove).bit_count() == 1:
            place, remove = place | rest, remove & ~board.cell_masks[cell]
    return state.step(
        technique,
        argument.reason,
        place=place,
        remove=remove,
        narrow=facts.narrowed(left, argument.false),
        premises=argument.premises & board.everything,
        unknowns=facts.unknowns_in(argument.premises | argument.false),
        houses=clue.houses,
        on=state.left & clue.mask & ~argument.false,
        uses=argument.uses,
        parts=sentence_parts(state, technique, argument.details, argument.uses),
    )


@dataclass(frozen=True)
class Confinement(Deduction):
    """A house or a clue must have each of some digits in `spots`, which then excludes `false`."""

    holder: House | Clue
    digits: int
    """Every candidate of those digits in the holder."""
    spots: int
    false: int

    def clues(self) -> Sequence[Clue]:
        return self.holder.stated if isinstance(self.holder, Clue) else ()

    def joined(self, other: Deduction) -> Deduction | None:
        if not isinstance(other, Confinement) or other.holder is not self.holder:
            return None
        if other.digits & self.digits:
            return None
        both = self.digits | other.digits, self.spots | other.spots, self.false | other.false
        return Confinement(self.holder, *both)

    def make(self, state: State) -> None:
        state.remove(self.false)

    def premises(self, left: int, wanted: int, settled: int, deadline: Deadline) -> int:
        if isinstance(holder := self.holder, House):
            return self.digits & ~self.spots
        return holder.assumed | union(
            holder.grounds(left & ~spots, 0, settled | spots, deadline)
            for spots in by_digit(holder.facts.board, self.spots)
        )

    def step(self, state: State, wanted: int = EVERYTHING) -> Step | None:
        board, holder = state.board, self.holder
        if not all(each & state.left for each in by_digit(board, self.spots)):
            return _contradiction(state, holder if isinstance(holder, Clue) else None)
        if not self.false & wanted & state.alive:
            return None
        digits = board.mask_of_ranks(board.ranks_of(self.false & wanted & state.alive))
        lacking, remove = self.spots & digits, self.false & digits & state.alive
        spots = lacking & state.left
        if isinstance(holder, Clue):
            argument, technique, houses = holding(state, holder, lacking), "clue-pointing", []
        else:
            reason = f"{holder.name} must have {_holdings(state, spots, 0)}"
            argument = Argument(reason, self.digits & digits & ~lacking, [holder.source], 0)
            technique, houses = "claiming" if holder.axis else "pointing", [holder]
        covers = names_used(board, [], [(each, remove) for each in by_digit(board, spots)])
        step = state.step(
            technique,
            argument.reason,
            remove=remove,
            premises=argument.premises & board.everything,
            unknowns=facts_of(state).unknowns_in(argument.premises),
            houses=houses + [house for house in board.houses if house.source in covers],
            on=spots,
            uses=argument.uses + covers,
            parts=sentence_parts(state, technique, argument.details, argument.uses),
        )
        return step.changed(source=Confinement(holder, self.digits & digits, lacking, remove))


def _contradiction(state: State, clue: Clue | None) -> Step | None:
    """That a clue cannot hold, unless a cell of it is empty. With no clue, some choice is."""
    board, left = state.board, facts_of(state).left(state)
    choice = board.counters.empty(state.counts)
    if clue is not None:
        choice = next((c for c in members(clue.cell_set) if not left & board.cell_masks[c]), None)
    if choice is not None:
        return Forced(choice, board.choices[choice], None).step(state)
    assert clue
    step = clue_step(state, clue, CONTRADICTION, argued(state, clue, left, 0))
    return step.changed(source=Finding(clue, 0))


def holding(state: State, clue: Clue, spots: int) -> Argument:
    """Why a clue has each digit of some candidates in one of them."""
    lacking, left = by_digit(state.board, spots), clue.facts.left(state)
    argument = argued(state, clue, left, 0, lacking=lacking)
    reason = f"{argument.reason}. It must hold {_holdings(state, spots & left, clue.mask)}"
    return argument._replace(reason=reason, premises=argument.premises | (spots & ~left))


def by_digit(board: Board, candidates: int) -> list[int]:
    return [own for digit in board.digit_masks if (own := candidates & digit)]


def _holdings(state: State, spots: int, anywhere: int) -> str:
    """Digits with their cells. Those go unsaid if they are many, or all of `anywhere`."""
    board, alike = state.board, dict[str, list[str]]()
    for own in by_digit(board, spots):
        cells = board.cells(own)
        where = f" in {listed(cells, 'or')}" if len(cells) <= _MOST_SPOTS else ""
        is_anywhere = own == (anywhere & board.digit_mask_of(highest(own)))
        alike.setdefault("" if is_anywhere else where, []).append(
            board.symbol(board.rank_of(highest(own)))
        )
    if len(alike) > 2:
        return listed(digit for digits in alike.values() for digit in digits)
    return listed(listed(digits) + where for where, digits in alike.items())
