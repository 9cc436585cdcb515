"""Following many suppositions at once, a round of deductions at a time.

Each supposition is a *lane*, numbered like its fact. A round draws on the round before alone, so
what a lane finds, and when, owes nothing to the order of the cells or of the clues.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ..engine.bits import bits_of, has, highest, member_list, union
from ..engine.board import House
from .clues.clue import Clue
from .clues.ways import Ways
from .deductions import Deduction, Forced, Supposition, facts_of
from .findings import Confinement, Finding
from .refutation import Refutation
from .state import State
from .trimming import Move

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
    losses: list[tuple[int, Clue, dict[int, int]]]
    """With the lanes in which each fact goes."""
    confinements: list[tuple[int, _Place]]


class Probe:
    """Singles, whole clues, and digits that a house or a clue confines.

    Each of the facts in `lanes` is supposed true, or else false.
    """

    def __init__(
        self, state: State, clues: Sequence[Clue], lanes: int, *, true: bool = True
    ) -> None:
        self._state, self._board, self._facts = state, state.board, facts_of(state)
        self._left = left = self._facts.left(state)
        self.open = [0] * self._facts.count
        """For each fact, the lanes in which it is still open."""
        self._placed = [0] * self._facts.count
        for fact in member_list(left):
            self.open[fact] = lanes & ~(self._rivals(fact) if true else 1 << fact)
            self._placed[fact] = 1 << fact if true else 0
        alive = state.alive
        self._choices = [
            (number, mask, member_list(mask & alive))
            for number, mask in enumerate(self._board.choices)
            if mask & alive
        ]
        self._clues = [
            (clue, ways, member_list(clue.spoken & left))
            for clue in clues
            if clue.mask & left & ~state.placed and (ways := clue.ways_within(left))
        ]
        self._places: dict[tuple[object, int], list[_Place]] = {}
        self._victims: dict[int, list[int]] = {}
        self._running, self._changed = lanes, left
        self._rounds: list[_Round] = []

    def rounds(self) -> Iterator[int]:
        """Go on until nothing follows, giving the lanes that fail in each round."""
        while self._running:
            self._state.deadline.check()
            found = _Round([], [], [], [])
            self._in_choices(found)
            self._in_clues(found)
            self._rounds.append(found)
            failed = union([lanes for lanes, _ in found.endings])
            self._make(found, self._running & ~failed)
            yield failed

    def refutations(self, fact: int, technique: str, rating: float) -> list[Refutation]:
        """The ways in which a lane has failed."""
        endings = (
            [ending for lanes, ending in each.endings if has(lanes, fact)] for each in self._rounds
        )
        number, found = next(each for each in enumerate(endings) if each[1])
        moves = self._moves(fact, self._rounds[:number])
        deadline = self._state.deadline
        if isinstance(last := moves[-1].deduction, Forced) and last.candidate is None:
            return [Refutation(fact, moves.copy, deadline, technique, rating)]
        left = self._left & ~union([move.removed for move in moves])
        trails = [[*moves, Move(each, left, 0, ~self._left)] for each in found[:_MOST_ENDINGS]]
        return [Refutation(fact, each.copy, deadline, technique, rating) for each in trails]

    def _rivals(self, fact: int) -> int:
        if has(self._board.everything, fact):
            return self._board.excludes[fact]
        return self._facts.masks[self._facts.meaning[fact][0]] ^ (1 << fact)

    def _in_choices(self, found: _Round) -> None:
        open_lanes, placed, running, changed = self.open, self._placed, self._running, self._changed
        for number, mask, facts in self._choices:
            if not mask & changed:
                continue
            self._state.deadline.check()
            some = several = 0
            for fact in facts:
                several |= some & open_lanes[fact]
                some |= open_lanes[fact]
            if empty := running & ~some:
                found.endings.append((empty, Forced(number, mask, None)))
            if lone := running & some & ~several:
                for fact in facts:
                    if lanes := lone & open_lanes[fact] & ~placed[fact]:
                        placed[fact] |= lanes
                        found.singles.append((lanes, number, fact))
            if (house := self._board.choice_houses[number]) and len(facts) > 2:
                self._confine(found, house, mask, running & several)

    def _in_clues(self, found: _Round) -> None:
        open_lanes, running = self.open, self._running
        for clue, ways, facts in self._clues:
            if not clue.mask & self._changed:
                continue
            self._state.deadline.check()
            standing, supported = ways.supported_lanes(open_lanes, running)
            if standing != running:
                found.endings.append((running ^ standing, Finding(clue, 0)))
            lost = {
                fact: lanes
                for fact in facts
                if (lanes := standing & open_lanes[fact] & ~supported.get(fact, 0))
            }
            if lost:
                found.losses.append((union(lost.values()), clue, lost))
            if ways.size <= _MOST_EDGES_TO_CONFINE and not clue.houses:
                self._in_needed_digits(found, clue, ways, standing)

    def _in_needed_digits(self, found: _Round, clue: Clue, ways: Ways, lanes: int) -> None:
        for digit in self._board.digit_masks:
            if self._places_of(clue, mask := digit & clue.mask):
                without = self.open.copy()
                for fact in member_list(mask & self._left):
                    without[fact] = 0
                self._confine(found, clue, mask, lanes & ~ways.completable(without, lanes))

    def _confine(self, found: _Round, holder: House | Clue, digit: int, needing: int) -> None:
        open_lanes = self.open
        if not needing:
            return
        for place in self._places_of(holder, digit):
            lanes = needing
            for fact in place.elsewhere:
                lanes &= ~open_lanes[fact]
            if lanes and (lanes := lanes & union([open_lanes[each] for each in place.victims])):
                found.confinements.append((lanes, place))

    def _places_of(self, holder: House | Clue, digit: int) -> list[_Place]:
        if (key := (id(holder), digit)) not in self._places:
            alive = self._state.alive
            self._places[key] = [
                _Place(each, member_list(digit & alive & ~each.spots), member_list(each.false))
                for each in confinements(self._state, holder, digit)
            ]
        return self._places[key]

    def _make(self, found: _Round, standing: int) -> None:
        lost: dict[int, int] = {}
        for lanes, _, candidate in found.singles:
            if candidate not in self._victims:
                self._victims[candidate] = member_list(self._board.excludes[candidate] & self._left)
            for fact in self._victims[candidate]:
                lost[fact] = lost.get(fact, 0) | lanes
        for _, _, by_fact in found.losses:
            for fact, lanes in by_fact.items():
                lost[fact] = lost.get(fact, 0) | lanes
        for lanes, place in found.confinements:
            for fact in place.victims:
                lost[fact] = lost.get(fact, 0) | lanes
        self._running = self._changed = 0
        for fact, lanes in lost.items():
            if gone := self.open[fact] & lanes & standing:
                self.open[fact] ^= gone
                self._running |= gone
                self._changed |= 1 << fact

    def _moves(self, fact: int, rounds: list[_Round]) -> list[Move]:
        """One lane's deductions. Two singles of one round may clash, which ends it early."""
        board, settled, lane = self._board, ~self._left, 1 << fact
        moves = [Move(Supposition(fact), self._left, self._left & self._rivals(fact), settled)]
        left = self._left ^ moves[0].removed
        for found in rounds:
            start, deductions = left, list[tuple[Deduction, int]]()
            for lanes, choice, candidate in found.singles:
                if lanes & lane:
                    forced = partial(Forced, choice, board.choices[choice])
                    if not has(left, candidate):
                        return [*moves, Move(forced(None), left, 0, settled)]
                    removed = left & board.excludes[candidate]
                    moves.append(Move(forced(candidate), start, removed, settled))
                    left ^= removed
            for lanes, clue, by_fact in found.losses:
                if lanes & lane:
                    false = bits_of([each for each, own in by_fact.items() if own & lane])
                    deductions.append((Finding(clue, false), false))
            for lanes, place in found.confinements:
                if lanes & lane:
                    deductions.append((place.confinement, place.confinement.false))
            for deduction, false in deductions:
                moves.append(Move(deduction, start, left & false, settled))
                left &= ~false
        return moves


def confinements(state: State, holder: House | Clue, digit: int) -> Iterator[Confinement]:
    """Each set of a digit's spots in a holder, two or more, that some other candidates all see."""
    board, spots = state.board, digit & state.alive
    if spots.bit_count() < 2 or digit & state.placed:
        return
    victims: dict[int, int] = {}
    for candidate in member_list(state.alive & board.digit_mask_of(highest(spots)) & ~digit):
        if (seen := board.excludes[candidate] & spots).bit_count() > 1:
            victims[seen] = victims.get(seen, 0) | (1 << candidate)
    yield from (Confinement(holder, digit, seen, false) for seen, false in victims.items())
