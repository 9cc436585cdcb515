"""Deductions from a whole clue, or from the digits that a clue or a house must hold."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..core.bits import highest, member_list, members, union
from .board import House
from .clues.arguing import Argument, argue_against, argue_for_digits, holdings
from .clues.clue import WholeClue
from .deductions import EVERYTHING, Deduction, Single, dead_end
from .step import CONTRADICTION, Step
from .store import DomainStore
from .telling import make_step


class Finding(Deduction):
    """Some literals that a clue rules out, or, with none, that it cannot hold."""

    def __init__(self, clue: WholeClue, false: int) -> None:
        self.clue, self.false = clue, false

    def clues(self) -> Sequence[WholeClue]:
        return self.clue.stated

    def claims(self, store: DomainStore, step: Step) -> set[str]:
        return {self.clue.claim} if self.clue.houses else super().claims(store, step)

    def make(self, store: DomainStore) -> None:
        store.remove(self.false)
        store.failed |= not self.false

    def premises(self, left: int, wanted: int, settled: int) -> int:
        return self.clue.assumed | self.clue.premises(left, wanted, settled)

    def step(self, store: DomainStore, wanted: int = EVERYTHING) -> Step | None:
        """A cell that it leaves one digit gets that digit."""
        clue, left = self.clue, store.left
        supported = clue.supported(left)
        if supported is None or not self.false:
            return _contradiction(store, clue)
        if not (false := left & wanted & (self.false | (clue.spoken & ~supported))):
            return None
        if not all(mask & left & ~false for mask in store.literals.masks_in(false)):
            return _contradiction(store, clue)
        argument = argue_against(store, clue, false)
        kept = (mask & left & ~argument.false for mask in store.literals.masks_in(argument.false))
        place = union([each for each in kept if each.bit_count() == 1]) & store.alive
        return _step(store, clue, clue.technique, argument, place)


def finding(store: DomainStore, clue: WholeClue) -> Finding | None:
    """All that a clue rules out, if that is anything."""
    store.deadline.check()
    if (supported := clue.supported(store.left)) is None:
        return Finding(clue, 0)
    false = store.left & clue.spoken & ~supported
    return Finding(clue, false) if false else None


def _step(
    store: DomainStore, clue: WholeClue, technique: str, argument: Argument, place: int = 0
) -> Step:
    return make_step(
        store,
        technique,
        argument.reason,
        place=place,
        remove=argument.false & ~store.board.excluded_by_any(place),
        premises=argument.premises,
        houses=clue.houses,
        on=store.left & clue.mask & ~argument.false,
        uses=argument.uses,
        summary=f"take {clue.name} as set out below",
        result=None if place else argument.result,
        focus=clue.name,
    )


def _contradiction(store: DomainStore, clue: WholeClue) -> Step | None:
    """That a clue cannot hold, unless a cell of it is empty."""
    for cell in members(clue.cell_set):
        if not store.left & (mask := store.board.cell_masks[cell]):
            return Single(cell, mask, None).step(store)
    return _step(store, clue, CONTRADICTION, argue_against(store, clue, 0))


@dataclass(frozen=True)
class Confinement(Deduction):
    """A house or a clue must have each of some digits in `spots`, which then excludes `false`."""

    holder: House | WholeClue
    digits: int
    """Every candidate of those digits in the holder."""
    spots: int
    false: int

    def clues(self) -> Sequence[WholeClue]:
        return self.holder.stated if isinstance(self.holder, WholeClue) else ()

    def joined(self, other: Deduction) -> Deduction | None:
        if not isinstance(other, Confinement) or other.holder is not self.holder:
            return None
        if other.digits & self.digits:
            return None
        both = self.digits | other.digits, self.spots | other.spots, self.false | other.false
        return Confinement(self.holder, *both)

    def make(self, store: DomainStore) -> None:
        store.remove(self.false)

    def premises(self, left: int, wanted: int, settled: int) -> int:
        if isinstance(holder := self.holder, House):
            return self.digits & ~self.spots
        return holder.assumed | union(
            holder.premises(left & ~spots, 0, settled | spots)
            for spots in holder.board.by_digit(self.spots)
        )

    def step(self, store: DomainStore, wanted: int = EVERYTHING) -> Step | None:
        board, holder = store.board, self.holder
        if not all(each & store.left for each in board.by_digit(self.spots)):
            if isinstance(holder, WholeClue):
                return _contradiction(store, holder)
            return end.step(store) if (end := dead_end(store)) else None
        if not (needed := self.false & wanted & store.alive):
            return None
        is_joined = len(board.by_digit(self.digits)) > 1
        digits = board.mask_of_ranks(board.ranks_of(needed)) if is_joined else EVERYTHING
        spots, remove = self.spots & digits & store.left, self.false & digits & store.alive
        if isinstance(holder, WholeClue):
            argument, houses = argue_for_digits(store, holder, self.spots & digits), []
        else:
            reason, houses = f"{holder.name} must have {holdings(store, spots)}", [holder]
            argument = Argument(reason, self.digits & digits & ~spots, [])
        place = union([each for each in board.by_digit(spots) if each.bit_count() == 1])
        return make_step(
            store,
            "clue-pointing" if isinstance(holder, WholeClue) else "wide-pointing",
            argument.reason,
            place=place & store.alive,
            remove=remove & ~board.excluded_by_any(place),
            premises=argument.premises,
            houses=houses,
            on=spots,
            uses=argument.uses,
            exclusions=[(each, remove) for each in board.by_digit(spots)],
            summary=f"{holder.name} must hold {holdings(store, spots, holder.mask)}",
            focus=holder.name,
        )


def confinements(
    store: DomainStore, holder: House | WholeClue, digit: int
) -> Iterator[Confinement]:
    """Each set of a digit's spots in a holder, two or more, that some other candidates all see."""
    board, spots = store.board, digit & store.alive
    if spots.bit_count() < 2 or digit & store.placed:
        return
    once = twice = 0
    for spot in member_list(spots):
        once, twice = once | board.excludes[spot], twice | (once & board.excludes[spot])
    victims: dict[int, int] = {}
    for candidate in member_list(
        store.alive & twice & board.digit_mask_of(highest(spots)) & ~digit
    ):
        seen = board.excludes[candidate] & spots
        victims[seen] = victims.get(seen, 0) | (1 << candidate)
    yield from (Confinement(holder, digit, seen, false) for seen, false in victims.items())
