"""The entries of a log: deductions that are put into words only if someone reads them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..core.bits import has, highest, member_list, members, union
from ..core.wording import capitalized, listed
from .board import House
from .clues.clue import WholeClue
from .clues.gathering import clues_of
from .phrases import with_totals
from .step import CONTRADICTION, SINGLES, Pattern, Step
from .store import DomainStore
from .telling import make_step, rules_at, with_result

EVERYTHING = -1
"""The set of all literals."""


class Deduction(ABC):
    """It stays true as candidates fall, so it can be worded in any position with its premises."""

    @abstractmethod
    def make(self, store: DomainStore) -> None:
        """Change the position as it did when it was found."""

    @abstractmethod
    def premises(self, left: int, wanted: int, settled: int) -> int:
        """Literals whose absence from `left` lets it rule out `wanted`, given that of `settled`."""

    @abstractmethod
    def step(self, store: DomainStore, wanted: int = EVERYTHING) -> Step | None:
        """In words, for the sake of `wanted`. None if nothing is left of it in this position."""

    def places(self, store: DomainStore) -> int:
        """The candidates that it places."""
        return 0

    def size(self) -> int:
        """How many deductions it counts as."""
        return 1

    def clues(self) -> Sequence[WholeClue]:
        """The clues that it takes whole."""
        return ()

    def claims(self, store: DomainStore, step: Step) -> set[str]:
        """Those of its clues' claims that its step spells out."""
        return {
            c.claim
            for c in self.clues()
            if with_totals(store, c.wording.claim, c.mask)[0] in step.text
        }

    def joined(self, other: "Deduction") -> "Deduction | None":
        """One deduction for both, if they are so alike that one sentence can say them."""
        return None


@dataclass(frozen=True)
class Said(Deduction):
    """A step that a strategy has already worded."""

    said: Step

    def make(self, store: DomainStore) -> None:
        DomainStore.apply(store, self.said)

    def places(self, store: DomainStore) -> int:
        return store.board.bits(self.said.placements)

    def premises(self, left: int, wanted: int, settled: int) -> int:
        return self.said.premises

    def step(self, store: DomainStore, wanted: int = EVERYTHING) -> Step | None:
        said, place = self.said, self.places(store) & ~store.placed
        if not (place or said.removes & store.left or said.technique == CONTRADICTION):
            return None
        before = said.position
        if not said.reason or (before == store.position() and before.known == store.known):
            return said
        return with_result(store, said, place, said.removes)


@dataclass(slots=True)
class Single(Deduction):
    """A choice with one candidate left, or, as `candidate` None, with none.

    With no `technique`, it takes the easiest name that fits it.
    """

    choice: int
    mask: int
    candidate: int | None
    technique: str = ""

    def make(self, store: DomainStore) -> None:
        if self.candidate is None:
            store.failed = True
        else:
            store.place(self.candidate)

    def places(self, store: DomainStore) -> int:
        return 0 if self.candidate is None else 1 << self.candidate

    def premises(self, left: int, wanted: int, settled: int) -> int:
        return self.mask

    def fits(self, store: DomainStore, technique: str) -> bool:
        board = store.board
        if (house := board.choice_houses[self.choice]) is None:
            return technique == "naked-single"
        if technique == "full-house":
            return (store.placed & house.mask).bit_count() == board.size - 1
        if technique == "last-digit":
            # Under a supposition, it would hide the houses through which the others went.
            digit = board.digit_mask_of(highest(self.mask))
            return (store.counts & digit).bit_count() == 1 and not store.is_supposed
        return technique == "hidden-single"

    def step(self, store: DomainStore, wanted: int = EVERYTHING) -> Step | None:
        board, house = store.board, store.board.choice_houses[self.choice]
        if store.placed & self.mask:
            return None
        symbol = board.symbol_of(highest(self.mask))
        uses = [house.source] if house else rules_at(board, self.choice)[:1]
        if self.candidate is None or not has(store.alive, self.candidate):
            lack = f"{board.cells(self.mask)[0]} has no digit left"
            lack = f"{symbol} has no cell left in {house.name}" if house else lack
            reason, houses = lack + _credit(store, self.mask), [house] if house else []
            return make_step(
                store, CONTRADICTION, reason, premises=self.mask, houses=houses, uses=uses
            )
        technique = self.technique or next(each for each in SINGLES if self.fits(store, each))
        placement, premises, blockers, rating = board.candidate(self.candidate), self.mask, 0, None
        if house is None:
            text = f"{placement.cell} can only be {board.symbol_of(self.candidate)}"
            text += _credit(store, premises)
        elif technique == "full-house":
            text, premises = f"{placement} completes {house.name}", store.placed & house.mask
        elif technique == "last-digit":
            text, digit = (
                f"the last {symbol} goes in {placement.cell}",
                board.digit_mask_of(self.candidate),
            )
            premises = digit & ~board.excluded_by_any(store.placed & digit)
        else:
            blockers, others = _cross_hatching(store, house, self.candidate)
            text = (
                f"the {symbol} of {house.name} fits only {placement.cell}{_credit(store, others)}"
            )
            premises, rating = premises | blockers, 1.5 if house.axis else 1.2
        # Most steps are singles, so they go without the generality of `make_step`.
        on = board.candidates(blockers | (1 << self.candidate))
        return Step(
            technique,
            capitalized(board.grid.worded(f"{text}.")),
            (placement,),
            rating=rating,
            pattern=Pattern(tuple([c for c, _ in on]), (board.region(house),) if house else (), on),
            uses=tuple(uses),
            position=store.position(),
            known=store.known,
            premises=premises,
            reason=text,
            focus=house.name if house else "",
        )


def single(store: DomainStore, bit: int) -> Single:
    """The single that a bit of the counts stands for."""
    counters = store.board.counters
    choice = counters.choice_of(bit)
    return Single(choice, store.board.choices[choice], counters.owner[bit])


def dead_end(store: DomainStore) -> Single | None:
    """The contradiction, if a cell has no digit left or a digit no cell in some house."""
    choice = store.board.counters.empty(store.counts)
    return None if choice is None else Single(choice, store.board.choices[choice], None)


def _cross_hatching(store: DomainStore, house: House, spot: int) -> tuple[int, int]:
    """The placed digits from which a person sees a hidden single, and the spots that they miss."""
    board, digit = store.board, store.board.digit_mask_of(spot)
    others = (house.mask & digit & ~board.cells_with(store.placed)) ^ (1 << spot)
    views = {each: board.excludes[each] for each in member_list(store.placed & digit)}
    blockers = 0
    while views := {each: view & others for each, view in views.items() if view & others}:
        best = max(views, key=lambda blocker: views[blocker].bit_count())
        blockers |= 1 << best
        others ^= views[best]
    return blockers, others | (0 if not board.ties else house.mask & digit)


def _credit(store: DomainStore, candidates: int) -> str:
    """A phrase for the clues by which placed digits, and no plain repeat, exclude candidates."""
    board, found = store.board, dict[str, None]()
    lost = candidates & ~store.left & ~board.cells_with(store.placed) if board.ties else 0
    for candidate in members(lost):
        cell, rank = divmod(candidate, board.stride)
        if not store.placed & board.mask_of_set(board.peers[cell]) & board.digit_masks[rank]:
            for other, refused, table in board.ties.get(cell, ()):
                if refused[rank] & board.ranks_at(store.placed, other):
                    found[clues_of(store).of(table).name] = None
                    break
    return f", by {listed(found)}" if found else ""


class Move(NamedTuple):
    """A deduction where it was made."""

    deduction: Deduction
    left: int
    """The literals that were open before it."""
    removed: int
    is_goal: bool = False


def moves_of(store: DomainStore, log: Iterable[Deduction]) -> Iterator[Move]:
    """Make the deductions of a log again."""
    for deduction in log:
        before = store.left
        deduction.make(store)
        yield Move(deduction, before, before & ~store.left, store.failed)


def trim(moves: Sequence[Move], settled: int, wanted: int = 0) -> Iterator[Move]:
    """The goals, the moves that remove any of `wanted`, and all that those rest on, last first.

    Each keeps just the part of its result that is needed. The absence of `settled` needs no move.
    """
    for move in reversed(moves):
        own = move.removed if move.is_goal else move.removed & wanted
        if own or move.is_goal:
            wanted |= move.deduction.premises(move.left, own, settled) & ~move.left
            yield move._replace(removed=own)


def premises_of(moves: Iterable[Move], start: int, settled: int) -> int:
    """What some trimmed moves rest on in the position that had the literals `start`."""
    premises, removed = 0, 0
    for move in moves:
        premises |= move.deduction.premises(start & ~removed, move.removed, settled | removed)
        removed |= move.removed
    return premises & ~start


def join(deductions: Iterable[Deduction]) -> list[Deduction]:
    """Make each one with the one before it, where they are alike."""
    found: list[Deduction] = []
    for each in deductions:
        if found and (both := found[-1].joined(each)):
            found[-1] = both
        else:
            found.append(each)
    return found


def tell(store: DomainStore, moves: Sequence[Move]) -> Iterator[Step]:
    """Word some moves and make them, up to any contradiction."""
    wanted = union([move.removed for move in moves])
    for deduction in join(move.deduction for move in moves):
        store.deadline.check()
        if not store.failed and (step := deduction.step(store, wanted)):
            store.apply(step)
            store.claims |= deduction.claims(store, step)
            yield step
