"""Following many suppositions at once, a round of deductions at a time.

Each supposition is a *lane*, numbered like its literal. A round draws on the round before alone, so
what a lane finds, and when, owes nothing to the order of the cells or of the clues.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ..core.bits import below, bits_of, has, highest, member_list, union
from ..diagram.supports import Diagram
from .board import House
from .clues.clue import WholeClue
from .deductions import Deduction, Move, Single
from .findings import Confinement, Finding, confinements
from .refutation import Refutation, Supposition
from .store import DomainStore

_MOST_EDGES_TO_CONFINE = 1_000
_MOST_ENDINGS = 3


class _Place(NamedTuple):
    """Where a digit may be confined: the spots that some other candidates all see."""

    confinement: Confinement
    elsewhere: list[int]
    """The digit's other spots in the holder."""
    victims: list[int]


class _Round(NamedTuple):
    """What was found, each with its lanes."""

    endings: list[tuple[int, Deduction]]
    singles: list[tuple[int, int, int]]
    """With the choice and the candidate."""
    losses: list[tuple[int, WholeClue, dict[int, int]]]
    """With the lanes in which each literal goes."""
    confinements: list[tuple[int, _Place]]


class Probe:
    """It follows singles, and, given `clues`, whole clues and the digits that anything confines.

    Each of the literals in `lanes` is supposed true. Each of the `cases` gets a lane too, from
    `first_case` on. With `one_digit`, a lane follows only its own digit from house to house.
    """

    def __init__(
        self,
        store: DomainStore,
        lanes: int,
        clues: Sequence[WholeClue] = (),
        cases: Sequence[Supposition] = (),
        *,
        one_digit: bool = False,
    ) -> None:
        self._store, self._board = store.copy(), store.board
        board, alive, literals = store.board, store.alive, store.literals
        self._left = left = store.left
        self.first_case, self._cases = literals.count, cases
        self._running = lanes | (below(len(cases)) << self.first_case)
        self.open = [0] * literals.count
        """For each literal, the lanes in which it is still open."""
        self._placed = [0] * literals.count
        for literal in member_list(left):
            self.open[literal] = self._running & ~literals.rivals(literal)
            self._placed[literal] = 1 << literal
        for lane, case in enumerate(cases, self.first_case):
            for literal in member_list(self._losses(case)):
                self.open[literal] ^= 1 << lane
            for literal in member_list(case.true):
                self._placed[literal] |= 1 << lane
        self._choices = [
            (
                number,
                mask,
                member_list(mask & alive),
                board.digit_mask_of(highest(mask)) if one_digit else -1,
            )
            for number, mask in enumerate(board.choices)
            if mask & alive and (board.choice_houses[number] or not one_digit)
        ]
        self._confines, self._one_digit = bool(clues), one_digit
        self._clues = [
            (clue, diagram, member_list(clue.spoken & left))
            for clue in clues
            if clue.mask & left & ~store.placed and (diagram := clue.within(left))
        ]
        self._alive = alive
        self._victims: dict[int, list[int]] = {}
        self._changed = left
        self._rounds: list[_Round] = []

    def rounds(self) -> Iterator[int]:
        """Go on until nothing follows, giving the lanes that fail in each round."""
        while self._running:
            self._store.deadline.check()
            found = _Round([], [], [], [])
            self._in_choices(found)
            self._in_clues(found)
            self._rounds.append(found)
            failed = union([lanes for lanes, _ in found.endings])
            self._make(found, self._running & ~failed)
            yield failed

    def endings(self, lane: int) -> list[Deduction]:
        """The contradictions that a lane has met."""
        found = [end for each in self._rounds for lanes, end in each.endings if has(lanes, lane)]
        return found[:_MOST_ENDINGS]

    def refutations(self, literal: int, technique: str, rating: float) -> list[Refutation]:
        """The ways in which a lane has failed."""
        moves = (partial(self.moves, literal, each) for each in self.endings(literal))
        return [Refutation(self._store, literal, each, technique, rating) for each in moves]

    def _losses(self, supposition: Supposition) -> int:
        return self._left & (supposition.false | self._board.excluded_by_any(supposition.true))

    def _in_choices(self, found: _Round) -> None:
        open_lanes, placed, changed = self.open, self._placed, self._changed
        for number, mask, literals, followed in self._choices:
            if not mask & changed:
                continue
            running, some, several = self._running & followed, 0, 0
            for literal in literals:
                several |= some & open_lanes[literal]
                some |= open_lanes[literal]
            if empty := running & ~some:
                found.endings.append((empty, Single(number, mask, None)))
            if lone := running & some & ~several:
                for literal in literals:
                    if lanes := lone & open_lanes[literal] & ~placed[literal]:
                        placed[literal] |= lanes
                        found.singles.append((lanes, number, literal))
            if self._confines and (house := self._board.choice_houses[number]) and literals[2:]:
                self._confine(found, house, mask, running & several)

    def _in_clues(self, found: _Round) -> None:
        open_lanes, running = self.open, self._running
        for clue, diagram, literals in self._clues:
            if not clue.mask & self._changed:
                continue
            self._store.deadline.check()
            standing, supported = diagram.supported_lanes(open_lanes, running)
            if standing != running:
                found.endings.append((running ^ standing, Finding(clue, 0)))
            lost = {
                literal: lanes
                for literal in literals
                if (lanes := standing & open_lanes[literal] & ~supported.get(literal, 0))
            }
            if lost:
                found.losses.append((union(lost.values()), clue, lost))
            if diagram.size <= _MOST_EDGES_TO_CONFINE and not clue.houses:
                self._in_needed_digits(found, clue, diagram, standing)

    def _in_needed_digits(
        self, found: _Round, clue: WholeClue, diagram: Diagram, lanes: int
    ) -> None:
        for digit in self._board.digit_masks:
            if (mask := digit & clue.mask) and self._places_of(clue, mask):
                without = self.open.copy()
                for literal in member_list(mask & self._left):
                    without[literal] = 0
                self._confine(found, clue, mask, lanes & ~diagram.completable(without, lanes))

    def _confine(self, found: _Round, holder: House | WholeClue, digit: int, needing: int) -> None:
        open_lanes = self.open
        if not needing:
            return
        for place in self._places_of(holder, digit):
            lanes = needing
            for literal in place.elsewhere:
                lanes &= ~open_lanes[literal]
            if lanes and (lanes := lanes & union([open_lanes[each] for each in place.victims])):
                found.confinements.append((lanes, place))

    def _places_of(self, holder: House | WholeClue, digit: int) -> list[_Place]:
        store, spots = self._store, digit & self._alive
        return store.recall(
            (_Place, id(holder), digit),
            (holder, self._alive & self._board.digit_mask_of(highest(digit))),
            lambda: [
                _Place(each, member_list(spots & ~each.spots), member_list(each.false))
                for each in confinements(store, holder, digit)
            ],
        )

    def _make(self, found: _Round, standing: int) -> None:
        lost: dict[int, int] = {}
        for lanes, _, candidate in found.singles:
            if candidate not in self._victims:
                digit = self._board.digit_mask_of(candidate) if self._one_digit else -1
                self._victims[candidate] = member_list(
                    self._board.excludes[candidate] & self._left & digit
                )
            for literal in self._victims[candidate]:
                lost[literal] = lost.get(literal, 0) | lanes
        for _, _, by_literal in found.losses:
            for literal, lanes in by_literal.items():
                lost[literal] = lost.get(literal, 0) | lanes
        for lanes, place in found.confinements:
            for literal in place.victims:
                lost[literal] = lost.get(literal, 0) | lanes
        self._running = self._changed = 0
        for literal, lanes in lost.items():
            if gone := self.open[literal] & lanes & standing:
                self.open[literal] ^= gone
                self._running |= gone
                self._changed |= 1 << literal

    def moves(self, number: int, ending: Deduction | None = None) -> list[Move]:
        """One lane's deductions. Two singles of one round may clash, which ends it early."""
        board, lane = self._board, 1 << number
        is_case = number >= self.first_case
        first = (
            self._cases[number - self.first_case]
            if is_case
            else Supposition.of(self._store, number)
        )
        moves = [Move(first, self._left, self._losses(first), is_goal=True)]
        left = self._left ^ moves[0].removed
        for found in self._rounds:
            if any(lanes & lane for lanes, _ in found.endings):
                break
            start, deductions = left, list[tuple[Deduction, int]]()
            for lanes, choice, candidate in found.singles:
                if lanes & lane:
                    single = partial(Single, choice, board.choices[choice])
                    if not has(left, candidate):
                        return [*moves, Move(single(None), left, 0, is_goal=True)]
                    moves.append(Move(single(candidate), start, left & board.excludes[candidate]))
                    left ^= moves[-1].removed
            for lanes, clue, by_literal in found.losses:
                if lanes & lane:
                    false = bits_of([each for each, own in by_literal.items() if own & lane])
                    deductions.append((Finding(clue, false), false))
            for lanes, place in found.confinements:
                if lanes & lane:
                    deductions.append((place.confinement, place.confinement.false))
            for deduction, false in deductions:
                moves.append(Move(deduction, start, left & false))
                left &= ~false
        return [*moves, Move(ending, left, 0, is_goal=True)] if ending else moves
