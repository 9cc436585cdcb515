"""Deductions from a whole clue, or from the digits that a clue or a house must hold."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..core.deadline import Deadline
from ..core.wording import listed
from ..engine.bits import highest, members, union
from ..engine.board import Board, House
from .clues.arguing import Argument, argued
from .clues.clue import Clue
from .deductions import EVERYTHING, Deduction, Forced, facts_of
from .state import State
from .step import CONTRADICTION, Step
from .strategies._telling import names_used, sentence_parts

_MOST_SPOTS = 5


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
        remove=remove & ~board.excluded_by_any(place),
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
    generous: bool = False
    """Whether its step places the digits, if by then each has one spot left."""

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
        if self.generous and isinstance(holder, Clue) and (step := _placed(state, holder, spots)):
            return step
        if isinstance(holder, Clue):
            argument, technique, houses = holding(state, holder, lacking), "clue-pointing", []
        else:
            reason = f"{holder.name} must have {_holdings(state, spots, 0)}"
            argument = Argument(reason, self.digits & digits & ~spots, [holder.source], 0)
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


def _placed(state: State, clue: Clue, spots: int) -> Step | None:
    """The step by which a clue fills some spots, if it leaves their cells no other digit."""
    board = state.board
    others = board.mask_of(members(board.cells_of(spots))) & state.alive & ~spots
    if spots.bit_count() > len(by_digit(board, spots)) or not others:
        return None
    supported = clue.supported(clue.facts.left(state), state.deadline)
    if supported is None or others & supported or spots & state.placed:
        return None
    step = Finding(clue, others).step(state, others)
    return step if step and board.bits(step.placements) == spots else None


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
