"""A split into a few cases, each of which leads at once to the same result."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from ...core.bits import bits_of, has, member_list, union
from ...core.wording import listed
from ..clues.arguing import Argument, argue_for_digits, argue_for_ways, holdings
from ..clues.clue import MOST_WAYS, WholeClue
from ..clues.gathering import clues_of, needed_digits, open_clues
from ..clues.sums import FEW_CELLS, short_sums
from ..deductions import EVERYTHING, Deduction, Move, join, premises_of, trim
from ..probing import Probe
from ..refutation import Branch, Supposition
from ..registry import strategy
from ..state import State
from ..step import Step
from ..store import DomainStore
from ..telling import LONGEST_REASON, make_step, rules_at

_MOST_DEDUCTIONS = 2
"""In one case. Any more would not be "at once"."""
_MOST_TRIED, _MOST_RESULTS = 40, 12


class _Split(NamedTuple):
    focus: str
    lanes: dict[int, str]
    """Each case's lane in the probe, with its name."""
    argue: Callable[[DomainStore], Argument]
    """Why one of them is true."""
    clue: WholeClue | None = None
    """Set if they are the ways to fill a clue, of which some may turn out to be impossible."""


@strategy("cases", 5.3)
def cases(state: State) -> Iterator[Deduction]:
    """Remove what goes in each way to fill a clue, or wherever a digit that is needed lies.

    A way that breaks something at once counts for any result. A single candidate that does so is
    a trial, and is left to those.
    """
    if not clues_of(state).all:
        return
    suppositions: list[Supposition] = []
    splits = [*_of_clues(state, suppositions), *_of_choices(state)]
    probe = Probe(state, state.alive, clues_of(state).all, suppositions)
    failed, literals, seen = 0, member_list(state.alive), 0
    for lanes in islice(probe.rounds(), _MOST_DEDUCTIONS):
        failed |= lanes
        hopeful = []
        for split in splits:
            standing = bits_of(split.lanes) & ~failed
            if standing and (split.clue or standing.bit_count() == len(split.lanes)):
                common = [each for each in literals if not probe.open[each] & standing]
                hopeful += [(split, common)] if common else []
        hopeful.sort(key=lambda pair: len(pair[0].lanes) / len(pair[1]))
        for split, common in hopeful[:_MOST_TRIED]:
            state.deadline.check()
            fresh = [each for each in common if not has(seen, each)]
            found = _Cases(state, probe, split, fresh[:_MOST_RESULTS])
            if found.false:
                seen |= found.false
                yield found


def _of_clues(state: State, suppositions: list[Supposition]) -> Iterator[_Split]:
    """By the ways that a clue's rule tells apart, and then digit by digit."""
    sums = [each for each in short_sums(state) if len(each.sum.terms) <= FEW_CELLS]
    for clue in [*open_clues(state), *sums]:
        own = state.alive & clue.mask
        masks = state.literals.masks_in(own)
        for in_order in (False, True):
            if len(ways := clue.ways(state.left, state.placed, in_order=in_order)) > 1:
                lanes = dict(enumerate(ways, state.literals.count + len(suppositions)))
                for literals in ways.values():
                    lone = [each for mask in masks if (each := mask & literals).bit_count() == 1]
                    suppositions.append(Supposition(own & ~literals, union(lone)))
                yield _Split(
                    clue.name, lanes, partial(argue_for_ways, clue=clue, in_order=in_order), clue
                )


def _of_choices(state: State) -> Iterator[_Split]:
    """By the digits of a cell, or the spots of a digit that a house or a clue needs."""
    board = state.board
    choices = [
        (mask & state.alive, house.name if house else "", partial(_argue_for_choice, number=number))
        for number, (mask, house) in enumerate(zip(board.choices, board.choice_houses, strict=True))
    ]
    for clue, spots in needed_digits(state):
        choices.append((spots, clue.name, partial(argue_for_digits, clue=clue, spots=spots)))
    for spots, focus, argue in choices:
        if 1 < spots.bit_count() <= MOST_WAYS:
            lanes = {each: str(board.candidate(each)) for each in member_list(spots)}
            yield _Split(focus or str(board.cells(spots)[0]), lanes, argue)


def _argue_for_choice(state: DomainStore, number: int) -> Argument:
    mask, house = state.board.choices[number], state.board.choice_houses[number]
    if house:
        reason = f"{house.name} must have {holdings(state, mask & state.alive)}"
        return Argument(reason, mask, [house.source])
    digits = state.board.symbols(state.ranks[number])
    reason = f"{state.board.grid.cells[number]} is {listed(digits, 'or')}"
    return Argument(reason, mask, rules_at(state.board, number)[:1])


class _Cases(Deduction):
    """A split, with those of its `common` losses that every case reaches in a few deductions."""

    def __init__(self, state: State, probe: Probe, split: _Split, common: list[int]) -> None:
        self._split, self._settled, self._placed = split, ~state.left, state.placed
        self._trails = [probe.moves(lane, *probe.endings(lane)[:1]) for lane in split.lanes]
        self.false = 0
        is_trial = not split.clue and any(map(_fails, self._trails))
        for literal in common if not is_trial and self._is_short(0) else ():
            if self._is_short(self.false | (1 << literal)):
                self.false |= 1 << literal
        if self.false:
            self._argument = split.argue(state)

    def _ways(self, wanted: int) -> Iterator[Iterator[Move]]:
        """The moves by which each case reaches `wanted`, or its contradiction, last first."""
        for moves in self._trails:
            yield trim(moves, self._settled, 0 if _fails(moves) else wanted)

    def _is_short(self, wanted: int) -> bool:
        ways = (list(islice(way, 4 * _MOST_DEDUCTIONS)) for way in self._ways(wanted))
        return all(
            isinstance(way[-1].deduction, Supposition)
            and len(join(move.deduction for move in way[:-1])) <= _MOST_DEDUCTIONS
            for way in ways
        )

    def make(self, store: DomainStore) -> None:
        store.remove(self.false)

    def premises(self, left: int, wanted: int, settled: int) -> int:
        ways = (list(way)[::-1] for way in self._ways(wanted & self.false))
        return self._argument.premises | union(
            premises_of(way, ~self._settled, settled) for way in ways
        )

    def step(self, store: DomainStore, wanted: int = EVERYTHING) -> Step | None:
        if not (remove := self.false & wanted & store.left):
            return None
        split, cases = self._split, zip(self._split.lanes.values(), self._ways(remove), strict=True)
        argument = split.argue(store) if store.placed == self._placed else self._argument
        branches, alike = list[Branch](), dict[str, list[str]]()
        for name, way in cases:
            moves = list(way)[::-1]
            case = moves[0].deduction
            assert isinstance(case, Supposition)
            # The steps told before this one may have ruled out more than logic had.
            if not _is_open(store, case, split.clue):
                continue
            branches.append(Branch(store, moves))
            text = branches[-1].in_one_text() or _direct(store, case, remove if split.clue else 0)
            alike.setdefault(text, []).append(name)
        parts = [f"with {listed(names, 'or')}: {text}" for text, names in alike.items()]
        standing = "that stands" if any(each.failed for each in branches) else "below"
        reason = f"{argument.reason}. In each case {standing},"
        if len(store.board.grid.worded(reason)) > LONGEST_REASON:
            reason, parts = f"in each case {standing},", [argument.reason, *parts]
        return make_step(
            store,
            "cases",
            reason,
            remove=remove,
            premises=argument.premises | union(each.premises for each in branches),
            on=union(each.on for each in branches),
            off=union(each.off for each in branches) & ~remove,
            uses=[*argument.uses, *(name for each in branches for name in each.uses)],
            exclusions=[(on, off | remove) for each in branches for on, off in each.exclusions],
            parts=parts,
            focus=split.focus,
        )


def _is_open(store: DomainStore, case: Supposition, clue: WholeClue | None) -> bool:
    is_filled = clue is None or clue.supported(store.left & ~case.false) is not None
    return is_filled and not case.true & ~store.left


def _direct(store: DomainStore, case: Supposition, remove: int) -> str:
    """The words for a case that needs no deduction: its digits that exclude any of `remove`."""
    digits = store.board.candidates(case.true & store.board.excluded_by_any(remove))
    return f"That has {listed(digits)}" if digits else "That follows directly"


def _fails(moves: list[Move]) -> bool:
    return len(moves) > 1 and moves[-1].is_goal
