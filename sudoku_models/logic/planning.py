"""Choosing the steps to tell: digit after digit, each by the shortest way that is found.

Clues and irregular regions make many pencil marks that nothing uses. So logic works ahead on a copy
until a digit comes, and tells only what that digit rests on.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from math import inf
from operator import attrgetter
from typing import Self

from ..core.bits import highest, members
from ..core.deadline import NEVER, Deadline, OutOfTime
from .clues.gathering import clues_of
from .deductions import EVERYTHING, Deduction, Move, Said, Single, dead_end, moves_of, tell, trim
from .findings import Finding, finding
from .openings import openings
from .registry import Strategy
from .running import Prover, climb, rungs, settle
from .state import State
from .step import CONTRADICTION, SINGLES, Step
from .store import DomainStore

_ONE_CLUE, _QUICK, _DEAR = 2.4, 3.9, 5.0
"""Ratings. Up to the second, all of a strategy's steps are made at once, and it may serve to find a
shorter way. A step past the third counts double."""
_EASY_ENOUGH, _GRIND = 3.0, 8.0
"""Efforts. Past the first a search looks further ahead, and past the second others follow it."""
_MOST_ROUNDS_AHEAD, _MOST_DROPPED = 4, 40
_MOST_AT_ONCE, _CHAINS = 4, 6.0
"""A harder strategy makes so many steps at once, unless they are chains or trials."""
_GRACE_SECONDS = 0.2


class _Search:
    """One search for a way to a digit. It leaves `state` as it is, and places nothing."""

    def __init__(self, state: State, prove: Prover | None, effort: float = inf) -> None:
        self._state, self._ahead, self._prove = state, state.copy(), prove
        self.moves: list[Move] = []
        self.way: list[Move] = []
        self.effort = effort
        """That of `way`, or else the effort to beat."""
        self.has_arrived = False
        self._reached = 0
        self.ratings: dict[int, float] = {}
        """That of each deduction's strategy, by the deduction's id."""

    def run(self, strategies: Sequence[Strategy], *, wide: bool = False) -> Self:
        """Go on until a digit comes. A `wide` round uses every strategy, and not just one."""
        while not self.has_arrived and self.round(strategies, wide=wide):
            pass
        return self

    def round(self, strategies: Sequence[Strategy], *, wide: bool = False) -> bool:
        """Make the deductions of the easiest strategy that has anything new."""
        ahead, is_new = self._ahead, False
        if end := dead_end(ahead):
            return self._make(end, ahead.left, 1)
        start = ahead.copy() if wide else ahead
        for rung in rungs(start, strategies, self._prove and self._learn):
            left, found = start.left, rung.deductions(start)
            new = (each for each in found if not each.places(ahead) & self._reached)
            is_all = rung.rating <= _QUICK and (self.moves or rung.rating >= _ONE_CLUE)
            most = _MOST_AT_ONCE if _QUICK < rung.rating < _CHAINS else 1
            batch = list(islice(new, None if is_all else most))
            is_new |= bool(sum(self._make(each, left, rung.rating) for each in batch))
            if is_new and not wide:
                break
        return is_new

    def _learn(self) -> None:
        assert self._prove
        self._prove()
        for name in ("unique", "barred", "solution", "has_several_solutions"):
            setattr(self._ahead, name, getattr(self._state, name))

    def _make(self, deduction: Deduction, left: int, rating: float) -> bool:
        ahead, board = self._ahead, self._ahead.board
        if ahead.failed:
            return False
        if places := deduction.places(ahead):
            self.ratings[id(deduction)] = rating
            self._consider([*self.moves, Move(deduction, left, 0, is_goal=True)])
            self._reached |= places
            return True
        [move] = moves_of(ahead, [deduction])
        if not (move.removed or ahead.failed):
            return False
        self.ratings[id(deduction)] = rating
        self.moves.append(move := move._replace(left=left))
        if ahead.failed or _decides_a_layer(ahead, move.removed):
            self._consider([*self.moves[:-1], move._replace(is_goal=True)])
        elif isinstance(deduction, Finding):
            for cell in members(board.cells_of(move.removed)):
                if (lone := ahead.alive & (mask := board.cell_masks[cell])).bit_count() == 1:
                    single = Single(cell, mask, highest(lone))
                    self.ratings[id(single)] = 0
                    self._consider([*self.moves, Move(single, ahead.left, 0, is_goal=True)])
        return True

    def _consider(self, moves: list[Move]) -> None:
        way, effort, state = [], 0.0, self._state
        self.has_arrived = True
        state.deadline.check()
        for move in trim(moves, ~state.left):
            way.append(move)
            effort += _effort(state, move.deduction, self.ratings[id(move.deduction)])
            if effort >= self.effort:
                return
        self.way, self.effort = way[::-1], effort

    def as_strategies(self, moves: Iterable[Move]) -> list[Strategy]:
        """For each of some of its moves, a strategy that makes it again where it applies."""
        by_source = {getattr(each.deduction, "clue", None) or id(each): each for each in moves}
        return [
            Strategy("", self.ratings[id(each.deduction)], partial(_again, each))
            for each in by_source.values()
        ]


def _again(move: Move, state: State) -> list[Deduction]:
    deduction, left = move.deduction, state.left
    if isinstance(deduction, Finding):
        clue = deduction.clue
        found = None if clue.assumed & left else finding(state, clue)
        return [found] if found else []
    premises = deduction.premises(move.left, EVERYTHING, ~left) & ~move.left
    is_new = move.removed & left or deduction.places(state) & state.alive
    return [deduction] if is_new and not premises & left else []


class _Planner:
    """It finds the way to one digit after another."""

    def __init__(self, state: State, strategies: Sequence[Strategy], prove: Prover | None) -> None:
        self._state, self._strategies, self._prove = state, strategies, prove
        self._hardest = _ONE_CLUE
        """The highest rating that could not be avoided so far. A shorter way stays in its level."""
        self._spare: list[Strategy] = []
        """Deductions that were dear to find, and that no digit has needed yet."""
        self.first = _Search(state, prove)
        """The latest search that took the easiest step each time."""

    def way(self) -> list[Move]:
        """The moves to the next digit, or none if logic is stuck."""
        best = self.first = _Search(self._state, self._prove)
        best.run(sorted([*self._spare, *self._strategies], key=attrgetter("rating")))
        dear = [each for each in best.moves if best.ratings[id(each.deduction)] > _QUICK]
        self._spare = best.as_strategies(dear) if dear else self._spare
        self._hardest = max([self._hardest, *best.ratings.values()])
        if not _EASY_ENOUGH < best.effort < inf:
            return best.way
        ceiling = _QUICK if self._hardest > _ONE_CLUE else _ONE_CLUE
        easier = [each for each in self._strategies if each.rating <= ceiling]
        for _ in range(_MOST_ROUNDS_AHEAD):
            if best.effort <= _EASY_ENOUGH or not best.round(easier):
                break
        if best.effort > _GRIND:
            wide = _Search(self._state, self._prove, best.effort)
            wide.run(easier + best.as_strategies(dear), wide=True)
            best = self._without_detours(wide if wide.way else best)
        return best.way

    def _without_detours(self, best: _Search) -> _Search:
        """Leave out each deduction in turn, and see if the others get to a digit sooner."""
        singles = [each for each in self._strategies if each.name in SINGLES]
        pool = best.as_strategies(
            move for move in best.way if not isinstance(move.deduction, Single)
        )
        for dropped in sorted(pool, key=attrgetter("rating"), reverse=True)[:_MOST_DROPPED]:
            fewer = [each for each in pool if each is not dropped]
            search = _Search(self._state, self._prove, best.effort).run(singles + fewer)
            if search.way:
                best, pool = search, fewer
        return best


def _effort(store: DomainStore, deduction: Deduction, rating: float) -> float:
    """How much a person has to take in. Small clues are cheap, and sums over many cells dear."""
    if not isinstance(deduction, Finding):
        return rating + deduction.size() - 1 if rating < _DEAR else 2 * rating
    clue = deduction.clue
    cells = store.board.count_cells(store.alive & clue.mask)
    return (1 + cells + len(clue.houses) + len(clue.stated)) / 2 + max(rating - _ONE_CLUE, 0)


def _decides_a_layer(store: DomainStore, removed: int) -> bool:
    unknowns = store.literals.unknowns_in(removed)
    return any(each.subject and len(store.ranges[each]) == 1 for each in unknowns)


def next_digit(
    state: State, strategies: Sequence[Strategy], prove: Prover | None = None, or_mark: bool = False
) -> tuple[Step, ...]:
    """Make the steps that lead to one more digit, or to a contradiction.

    With `or_mark`, a cell of a layer or a wall will do. There are none if logic is stuck.
    """
    start, planner, steps = state.copy(), _Planner(state, strategies, prove), list[Step]()
    while state.placed == start.placed and not state.failed and (way := planner.way()):
        steps += tell(state, way)
        if or_mark or state.filled:
            break
    return with_needs(start, steps)


def solve(state: State, strategies: Sequence[Strategy], prove: Prover | None) -> Iterator[Step]:
    """Make the steps of a whole explanation. On `OutOfTime`, those found so far come first."""
    is_irregular = state.derived(_is_irregular)
    if state.failed or not (is_irregular or clues_of(state).all):
        try:
            climb(state, strategies, prove)
        finally:
            yield from _whole_log(state)
        return
    yield from openings(state, strategies)
    planner = _Planner(state, strategies, prove)
    while not state.failed and not state.finished:
        try:
            way = planner.way()
        except OutOfTime:
            state.deadline = Deadline(_GRACE_SECONDS)
            yield from tell(state, planner.first.way or planner.first.moves)
            raise
        yield from tell(state, way or planner.first.moves)
        if not way:
            return
    settle(ahead := state.copy())
    moves = list(moves_of(state.copy(), ahead.log))
    wanted = 0 if ahead.failed else ~state.literals.derived
    yield from tell(state, list(trim(moves, ~state.left, wanted))[::-1])


def _is_irregular(store: DomainStore) -> bool:
    """Whether some house is neither a line nor a box."""
    sides = (zip(*store.board.region(house).cells, strict=True) for house in store.board.houses)
    return any(len(set(rows)) * len(set(columns)) != len(rows) for rows, columns in sides)


def _start_of(state: State) -> State:
    start = state.origin.copy()
    start.deadline = NEVER
    return start


def _whole_log(state: State) -> Iterator[Step]:
    start = _start_of(state)
    return (step for each in state.log for step in tell(start, [Move(each, 0, EVERYTHING)]))


def steps_of(state: State) -> tuple[Step, ...]:
    """Word each logged deduction, and find the earlier ones that it rests on."""
    return with_needs(_start_of(state), _whole_log(state))


def contradiction(state: State) -> str:
    """The sentence with which a failed state's log ends."""
    start = _start_of(state)
    list(moves_of(start, state.log[:-1]))
    return str(state.log[-1].step(start))


def with_needs(store: DomainStore, steps: Iterable[Step]) -> tuple[Step, ...]:
    """Make some steps, and give each its position and its `needs` among them."""
    found, removals = list[Step](), list[int]()
    for step in steps:
        needs = [earlier for earlier, removed in enumerate(removals) if removed & step.premises]
        before, position = store.left & ~store.placed, store.position()
        store.apply(step)
        removals.append(before & ~(store.left & ~store.placed))
        found.append(step.changed(needs=tuple(needs), position=position, known=store.known))
    return tuple(found)


def leading_somewhere(store: DomainStore, steps: Sequence[Step]) -> list[Step]:
    """The steps that the placed digits, or the contradiction, cannot do without."""
    is_refuted, wanted, kept = steps[-1].technique == CONTRADICTION if steps else False, 0, []
    moves = moves_of(store, map(Said, steps))
    for step, move in reversed(list(zip(steps, moves, strict=True))):
        assert step.position
        is_placing = step.placements or step.known != step.position.known
        if move.is_goal or move.removed & wanted or (is_placing and not is_refuted):
            kept.append(step)
            # What a placed digit excludes needs no other reason.
            seen = 0 if is_refuted else store.board.excluded_by_any(step.position.placed)
            wanted |= step.premises & ~move.left & ~seen
    return kept[::-1]


def ancestors(steps: Sequence[Step], *numbers: int) -> list[int]:
    """The indices of some steps and of all that they rest on, in order."""
    wanted = set(numbers)
    for earlier in range(max(numbers, default=-1), -1, -1):
        if earlier in wanted:
            wanted.update(steps[earlier].needs)
    return sorted(wanted)
